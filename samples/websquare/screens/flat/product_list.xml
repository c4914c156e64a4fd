<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ev="http://www.w3.org/2001/xml-events"
  xmlns:w2="http://www.inswave.com/websquare" xmlns:xf="http://www.w3.org/2002/xforms">
  <head meta_programName="상품 관리">
    <xf:model>
      <w2:dataCollection baseNode="map">
        <w2:dataMap id="dma_filter" baseNode="map">
          <w2:keyInfo>
            <w2:key id="NAME" name="상품명" dataType="text"/>
          </w2:keyInfo>
        </w2:dataMap>
        <w2:dataList id="dlt_product" baseNode="list" repeatNode="map">
          <w2:columnInfo>
            <w2:column id="CODE" name="코드" dataType="text"/>
            <w2:column id="NAME" name="상품명" dataType="text"/>
            <w2:column id="SHELF" name="분류" dataType="text"/>
            <w2:column id="ON_SALE" name="판매" dataType="text"/>
            <w2:column id="PRICE" name="가격" dataType="number"/>
          </w2:columnInfo>
        </w2:dataList>
      </w2:dataCollection>
      <xf:submission id="sbm_find" action="/products/find" method="post" mediatype="application/json" mode="asynchronous"
        ref='data:json,dma_filter' target='data:json,dlt_product' ev:submitdone="scwin.sbm_find_submitdone"/>
      <xf:submission id="sbm_save" action="/products/save" method="post" mediatype="application/json" mode="asynchronous"
        ref='data:json,{"id":"dlt_product","action":"modified","key":"products"}' ev:submitdone="scwin.sbm_save_submitdone"/>
    </xf:model>
    <script type="text/javascript"><![CDATA[
scwin.onpageload = function() {
  com.setEnterKeyEvent(tbl_filter, scwin.btn_find_onclick);
  scwin.btn_find_onclick();
};

scwin.btn_find_onclick = function() {
  com.executeSubmission(sbm_find);
};

scwin.sbm_find_submitdone = function(e) {
  grd_product.setFocusedCell(0, "NAME");
};

scwin.btn_shelf_onclick = function() {
  com.openPopup("/ui/shelf_popup.xml", { width: 320 }, { callbackFn: "scwin.moveToShelf" });
};

scwin.moveToShelf = function(shelf) {
  ibx_shelf.setValue(shelf);
};

scwin.btn_save_onclick = function() {
  if (dlt_product.getModifiedIndex().length == 0) {
    com.alert("바뀐 상품이 없습니다.");
  } else if (com.validateGroup(tbl_product)) {
    com.confirm("상품을 저장할까요?", function(isYes) {
      if (isYes) com.executeSubmission(sbm_save);
    });
  }
};

scwin.sbm_save_submitdone = function(e) {
  if (com.getResultCode(e) == "S") {
    dlt_product.reform();
    com.alert("상품을 저장했습니다.");
  }
};
]]></script>
  </head>
  <body ev:onpageload="scwin.onpageload">
    <w2:wframe src="/cm/common/wf_titleFav.xml"/>
    <xf:group id="tbl_filter" tagname="table">
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="상품명"/></xf:group>
        <xf:group tagname="td">
          <xf:input id="ibx_filter" ref="data:dma_filter.NAME"/>
        </xf:group>
      </xf:group>
    </xf:group>
    <w2:anchor id="btn_find" ev:onclick="scwin.btn_find_onclick"><xf:label>조회</xf:label></w2:anchor>
    <w2:anchor id="btn_save" ev:onclick="scwin.btn_save_onclick"><xf:label>저장</xf:label></w2:anchor>
    <w2:gridView id="grd_product" dataList="data:dlt_product" readOnly="true" rowStatusVisible="true">
      <w2:header>
        <w2:row>
          <w2:column id="head_CODE" value="코드"/>
          <w2:column id="head_NAME" value="상품명"/>
          <w2:column id="head_SHELF" value="분류"/>
          <w2:column id="head_PRICE" value="가격"/>
        </w2:row>
      </w2:header>
      <w2:gBody>
        <w2:row>
          <w2:column id="CODE"/>
          <w2:column id="NAME"/>
          <w2:column id="SHELF"/>
          <w2:column id="PRICE" displayFormat="#,###" textAlign="right"/>
        </w2:row>
      </w2:gBody>
    </w2:gridView>
    <xf:group id="tbl_product" tagname="table">
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="상품명"/></xf:group>
        <xf:group tagname="td">
          <xf:input id="ibx_name" ref="data:dlt_product.NAME" mandatory="true"/>
        </xf:group>
      </xf:group>
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="분류"/></xf:group>
        <xf:group tagname="td">
          <xf:input id="ibx_shelf" ref="data:dlt_product.SHELF" readOnly="true"/>
          <w2:anchor id="btn_shelf" ev:onclick="scwin.btn_shelf_onclick"><xf:label>바꾸기</xf:label></w2:anchor>
        </xf:group>
      </xf:group>
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="가격"/></xf:group>
        <xf:group tagname="td">
          <xf:input id="ibx_price" ref="data:dlt_product.PRICE" allowChar="0-9" displayFormat="#,###"/>
        </xf:group>
      </xf:group>
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="판매"/></xf:group>
        <xf:group tagname="td">
          <xf:select1 id="rad_sale" ref="data:dlt_product.ON_SALE" appearance="full">
            <xf:choices>
              <xf:item><xf:label>판매 중</xf:label><xf:value>Y</xf:value></xf:item>
              <xf:item><xf:label>중지</xf:label><xf:value>N</xf:value></xf:item>
            </xf:choices>
          </xf:select1>
        </xf:group>
      </xf:group>
    </xf:group>
  </body>
</html>
