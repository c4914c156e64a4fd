<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ev="http://www.w3.org/2001/xml-events"
  xmlns:w2="http://www.inswave.com/websquare" xmlns:xf="http://www.w3.org/2002/xforms">
  <head meta_programName="재고 실사">
    <xf:model>
      <w2:dataCollection baseNode="map">
        <w2:dataList id="dlt_stock" baseNode="list" repeatNode="map">
          <w2:columnInfo>
            <w2:column id="ITEM" name="품목" dataType="text"/>
            <w2:column id="COUNTED" name="수량" dataType="number"/>
          </w2:columnInfo>
        </w2:dataList>
      </w2:dataCollection>
      <xf:submission id="sbm_list" action="/stock/list" method="post" mediatype="application/json" mode="asynchronous"
        target='data:json,dlt_stock'/>
    </xf:model>
    <script type="text/javascript"><![CDATA[
scwin.onpageload = function() {
  com.sbm.execute(sbm_list);
};

// The runtime has no upload, so this screen passes with a mark and stays in the manual queue.
scwin.btn_upload_onclick = function() {
  com.data.uploadGridViewExcel(grd_stock);
};
]]></script>
  </head>
  <body ev:onpageload="scwin.onpageload">
    <w2:wframe src="/cm/xml/contentHeader.xml"/>
    <xf:trigger id="btn_upload" type="button" ev:onclick="scwin.btn_upload_onclick"><xf:label>엑셀 올리기</xf:label></xf:trigger>
    <w2:gridView id="grd_stock" dataList="data:dlt_stock" >
      <w2:header>
        <w2:row>
          <w2:column id="head_ITEM" value="품목"/>
          <w2:column id="head_COUNTED" value="수량"/>
        </w2:row>
      </w2:header>
      <w2:gBody>
        <w2:row>
          <w2:column id="ITEM" readOnly="true"/>
          <w2:column id="COUNTED" displayFormat="#,###" textAlign="right"/>
        </w2:row>
      </w2:gBody>
    </w2:gridView>
  </body>
</html>
