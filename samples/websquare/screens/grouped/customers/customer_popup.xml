<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ev="http://www.w3.org/2001/xml-events"
  xmlns:w2="http://www.inswave.com/websquare" xmlns:xf="http://www.w3.org/2002/xforms">
  <head meta_programName="거래처 선택">
    <xf:model>
      <w2:dataCollection baseNode="map">
        <w2:dataList id="dlt_customer" baseNode="list" repeatNode="map">
          <w2:columnInfo>
            <w2:column id="CODE" name="코드" dataType="text"/>
            <w2:column id="NAME" name="거래처" dataType="text"/>
          </w2:columnInfo>
        </w2:dataList>
      </w2:dataCollection>
      <xf:submission id="sbm_list" action="/customers/list" method="post" mediatype="application/json" mode="asynchronous"
        target='data:json,{"id":"dlt_customer","key":"customers"}'/>
    </xf:model>
    <script type="text/javascript"><![CDATA[
scwin.onpageload = function() {
  com.sbm.execute(sbm_list);
};

scwin.btn_choose_onclick = function() {
  var row = grd_customer.getFocusedRowIndex();
  if (row == -1) {
    com.win.alert("거래처를 고르세요.");
    return;
  }
  com.win.closePopup(com.data.getParameter("callbackFn"), dlt_customer.getRowJSON(row));
};
]]></script>
  </head>
  <body ev:onpageload="scwin.onpageload">
    <w2:gridView id="grd_customer" dataList="data:dlt_customer" readOnly="true" ev:oncelldblclick="scwin.btn_choose_onclick">
      <w2:header>
        <w2:row>
          <w2:column id="head_CODE" value="코드"/>
          <w2:column id="head_NAME" value="거래처"/>
        </w2:row>
      </w2:header>
      <w2:gBody>
        <w2:row>
          <w2:column id="CODE"/>
          <w2:column id="NAME"/>
        </w2:row>
      </w2:gBody>
    </w2:gridView>
    <xf:trigger id="btn_choose" type="button" ev:onclick="scwin.btn_choose_onclick"><xf:label>선택</xf:label></xf:trigger>
  </body>
</html>
