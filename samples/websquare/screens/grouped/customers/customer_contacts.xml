<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ev="http://www.w3.org/2001/xml-events"
  xmlns:w2="http://www.inswave.com/websquare" xmlns:xf="http://www.w3.org/2002/xforms">
  <head meta_programName="거래처 담당자">
    <xf:model>
      <w2:dataCollection baseNode="map">
        <w2:aliasDataMap id="adm_customer" scope="../dma_customer"/>
        <w2:dataList id="dlt_contact" baseNode="list" repeatNode="map">
          <w2:columnInfo>
            <w2:column id="NAME" name="이름" dataType="text"/>
            <w2:column id="EMAIL" name="이메일" dataType="text"/>
          </w2:columnInfo>
        </w2:dataList>
      </w2:dataCollection>
      <xf:submission id="sbm_contacts" action="/customers/contacts" method="post" mediatype="application/json" mode="asynchronous"
        ref='data:json,{"id":"adm_customer","key":"customer"}' target='data:json,dlt_contact'/>
    </xf:model>
    <script type="text/javascript"><![CDATA[
scwin.btn_find_onclick = function() {
  if (adm_customer.get("CODE") != "") {
    com.sbm.execute(sbm_contacts);
  }
};
]]></script>
  </head>
  <body ev:onpageload="scwin.onpageload">
    <xf:trigger id="btn_find" type="button" ev:onclick="scwin.btn_find_onclick"><xf:label>담당자 조회</xf:label></xf:trigger>
    <w2:gridView id="grd_contact" dataList="data:dlt_contact" readOnly="true" rowNumVisible="true">
      <w2:header>
        <w2:row>
          <w2:column id="head_NAME" value="이름"/>
          <w2:column id="head_EMAIL" value="이메일"/>
        </w2:row>
      </w2:header>
      <w2:gBody>
        <w2:row>
          <w2:column id="NAME"/>
          <w2:column id="EMAIL"/>
        </w2:row>
      </w2:gBody>
    </w2:gridView>
  </body>
</html>
