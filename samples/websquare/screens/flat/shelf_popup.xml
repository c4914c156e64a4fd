<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ev="http://www.w3.org/2001/xml-events"
  xmlns:w2="http://www.inswave.com/websquare" xmlns:xf="http://www.w3.org/2002/xforms">
  <head meta_programName="분류 선택">
    <xf:model>
      <w2:dataCollection baseNode="map">
        <w2:dataList id="dlt_shelf" baseNode="list" repeatNode="map">
          <w2:columnInfo>
            <w2:column id="CODE" name="코드" dataType="text"/>
            <w2:column id="NAME" name="분류" dataType="text"/>
            <w2:column id="DEPTH" name="단계" dataType="number"/>
          </w2:columnInfo>
        </w2:dataList>
      </w2:dataCollection>
      <xf:submission id="sbm_list" action="/shelves/list" method="post" mediatype="application/json" mode="asynchronous"
        target='data:json,dlt_shelf'/>
    </xf:model>
    <script type="text/javascript"><![CDATA[
scwin.onpageload = function() {
  scwin.opener = com.getParameter();
  com.executeSubmission(sbm_list);
};

scwin.btn_choose_onclick = function() {
  com.closePopup(scwin.opener.callbackFn, trv_shelf.getSelectedLabel());
};
]]></script>
  </head>
  <body ev:onpageload="scwin.onpageload">
    <w2:treeview id="trv_shelf" dataType="listed">
      <w2:itemset nodeset="data:dlt_shelf">
        <w2:label ref="NAME"/>
        <w2:value ref="CODE"/>
        <w2:depth ref="DEPTH"/>
      </w2:itemset>
    </w2:treeview>
    <w2:anchor id="btn_choose" ev:onclick="scwin.btn_choose_onclick"><xf:label>선택</xf:label></w2:anchor>
  </body>
</html>
