<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ev="http://www.w3.org/2001/xml-events"
  xmlns:w2="http://www.inswave.com/websquare" xmlns:xf="http://www.w3.org/2002/xforms">
  <head meta_programName="거래처 정보">
    <xf:model>
      <w2:dataCollection baseNode="map">
        <w2:dataMap id="dma_customer" baseNode="map">
          <w2:keyInfo>
            <w2:key id="CODE" name="코드" dataType="text"/>
            <w2:key id="NAME" name="거래처" dataType="text"/>
            <w2:key id="PHONE" name="전화" dataType="text"/>
            <w2:key id="MEMO" name="메모" dataType="text"/>
          </w2:keyInfo>
        </w2:dataMap>
      </w2:dataCollection>
      <xf:submission id="sbm_load" action="/customers/load" method="post" mediatype="application/json" mode="asynchronous"
        target='data:json,dma_customer'/>
      <xf:submission id="sbm_save" action="/customers/save" method="post" mediatype="application/json" mode="asynchronous"
        ref='data:json,dma_customer' ev:submitdone="scwin.sbm_save_submitdone"/>
    </xf:model>
    <script type="text/javascript"><![CDATA[
scwin.onpageload = function() {
  com.sbm.execute(sbm_load, { CODE: com.data.getParameter("code") });
};

scwin.btn_save_onclick = function() {
  if (com.data.validateGroup(tbl_customer)) {
    com.sbm.execute(sbm_save);
  }
};

scwin.sbm_save_submitdone = function(e) {
  com.win.alert(com.sbm.getStatusMessage(e));
};
]]></script>
  </head>
  <body ev:onpageload="scwin.onpageload">
    <w2:wframe src="/cm/xml/contentHeader.xml"/>
    <xf:group id="tbl_customer" tagname="table">
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="거래처"/></xf:group>
        <xf:group tagname="td">
          <xf:input id="ibx_name" ref="data:dma_customer.NAME" mandatory="true" maxlength="30"/>
        </xf:group>
      </xf:group>
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="전화"/></xf:group>
        <xf:group tagname="td">
          <xf:input id="ibx_phone" ref="data:dma_customer.PHONE" allowChar="0-9" displayFormat="###-####-####"/>
        </xf:group>
      </xf:group>
    </xf:group>
    <xf:trigger id="btn_save" type="button" ev:onclick="scwin.btn_save_onclick"><xf:label>저장</xf:label></xf:trigger>
    <w2:tabControl id="tac_more">
      <w2:tabs id="tab_contacts" label="담당자"/>
      <w2:tabs id="tab_memo" label="메모"/>
      <w2:content src="customer_contacts.xml"/>
      <w2:content><xf:textarea id="txa_memo" ref="data:dma_customer.MEMO" style="width:100%;"/></w2:content>
    </w2:tabControl>
  </body>
</html>
