<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ev="http://www.w3.org/2001/xml-events"
  xmlns:w2="http://www.inswave.com/websquare" xmlns:xf="http://www.w3.org/2002/xforms">
  <head meta_programName="주문 관리">
    <xf:model>
      <w2:dataCollection baseNode="map">
        <w2:dataMap id="dma_filter" baseNode="map">
          <w2:keyInfo>
            <w2:key id="CUSTOMER" name="거래처" dataType="text"/>
            <w2:key id="STATE" name="상태" dataType="text"/>
          </w2:keyInfo>
        </w2:dataMap>
        <w2:dataList id="dlt_order" baseNode="list" repeatNode="map">
          <w2:columnInfo>
            <w2:column id="chk" name="선택" dataType="text" ignoreStatus="true"/>
            <w2:column id="ORDER_NO" name="주문번호" dataType="text"/>
            <w2:column id="CUSTOMER" name="거래처" dataType="text"/>
            <w2:column id="STATE" name="상태" dataType="text"/>
            <w2:column id="DUE" name="납기" dataType="date"/>
            <w2:column id="AMOUNT" name="금액" dataType="number"/>
          </w2:columnInfo>
        </w2:dataList>
      </w2:dataCollection>
      <xf:submission id="sbm_find" action="/orders/find" method="post" mediatype="application/json" mode="asynchronous"
        ref='data:json,dma_filter' target='data:json,dlt_order' ev:submitdone="scwin.sbm_find_submitdone"/>
      <xf:submission id="sbm_save" action="/orders/save" method="post" mediatype="application/json" mode="asynchronous"
        ref='data:json,{"id":"dlt_order","action":"modified"}' ev:submitdone="scwin.sbm_save_submitdone"/>
    </xf:model>
    <script type="text/javascript"><![CDATA[
scwin.onpageload = function() {
  com.data.setCommonCode([{ code: "ORDER", compID: "sbx_state, grd_order:STATE" }]);
  com.util.setGridViewDelCheckBox(grd_order);
  com.win.setEnterKeyEvent(tbl_filter, scwin.btn_find_onclick);
};

scwin.ondataload = function() {
  scwin.btn_find_onclick();
};

scwin.btn_find_onclick = function() {
  com.sbm.execute(sbm_find);
};

scwin.sbm_find_submitdone = function(e) {
  var sum = 0;
  for (i = 0; i < dlt_order.getRowCount(); i++) {
    sum += dlt_order.getCellData(i, "AMOUNT");
  }
  txt_sum.setValue(sum);
};

scwin.btn_add_onclick = function() {
  com.win.openPopup("/ui/customers/customer_popup.xml", { width: 480 }, { callbackFn: "scwin.addOrderFor" });
};

scwin.addOrderFor = function(customer) {
  var row = dlt_order.insertRow();
  dlt_order.setRowJSON(row, { CUSTOMER: customer.NAME, STATE: "NEW" }, true);
  grd_order.setFocusedCell(row, "AMOUNT", true);
};

scwin.btn_undo_onclick = function() {
  com.data.undoAll(dlt_order);
};

scwin.btn_excel_onclick = function() {
  com.data.downloadGridViewExcel(grd_order);
};

scwin.btn_save_onclick = function() {
  if (!com.data.isModified(dlt_order)) {
    com.win.alert("바뀐 주문이 없습니다.");
  } else if (com.data.validateGridView(grd_order, [{ id: "AMOUNT", mandatory: true }])) {
    com.win.confirm("주문 " + dlt_order.getModifiedIndex().length + "건을 저장할까요?", scwin.saveIfConfirmed);
  }
};

scwin.saveIfConfirmed = function(answer) {
  if (answer.clickValue) {
    com.sbm.execute(sbm_save);
  }
};

scwin.sbm_save_submitdone = function(e) {
  if (com.sbm.getResultCode(e) == gcm.MESSAGE_CODE.STATUS_SUCCESS) {
    dlt_order.reform();
    com.win.alert("주문을 저장했습니다.");
  }
};
]]></script>
  </head>
  <body ev:onpageload="scwin.onpageload">
    <w2:wframe src="/cm/xml/contentHeader.xml"/>
    <xf:group id="tbl_filter" tagname="table">
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="거래처"/></xf:group>
        <xf:group tagname="td">
          <xf:input id="ibx_customer" ref="data:dma_filter.CUSTOMER" placeholder="한빛문구"/>
        </xf:group>
      </xf:group>
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="상태"/></xf:group>
        <xf:group tagname="td">
          <xf:select1 id="sbx_state" ref="data:dma_filter.STATE" appearance="minimal" chooseOption="true" chooseOptionLabel="전체"/>
        </xf:group>
      </xf:group>
    </xf:group>
    <xf:trigger id="btn_find" type="button" ev:onclick="scwin.btn_find_onclick"><xf:label>조회</xf:label></xf:trigger>
    <xf:trigger id="btn_add" type="button" ev:onclick="scwin.btn_add_onclick"><xf:label>추가</xf:label></xf:trigger>
    <xf:trigger id="btn_undo" type="button" ev:onclick="scwin.btn_undo_onclick"><xf:label>되돌리기</xf:label></xf:trigger>
    <xf:trigger id="btn_excel" type="button" ev:onclick="scwin.btn_excel_onclick"><xf:label>엑셀</xf:label></xf:trigger>
    <xf:trigger id="btn_save" type="button" ev:onclick="scwin.btn_save_onclick"><xf:label>저장</xf:label></xf:trigger>
    <w2:textbox id="txt_sum" class="fr" dataType="number" displayFormat="합계 #,###원"/>
    <w2:gridView id="grd_order" dataList="data:dlt_order" rowStatusVisible="true" sortable="true">
      <w2:header>
        <w2:row>
          <w2:column id="chk" inputType="checkbox" width="40"/>
          <w2:column id="head_ORDER_NO" value="주문번호"/>
          <w2:column id="head_CUSTOMER" value="거래처"/>
          <w2:column id="head_STATE" value="상태"/>
          <w2:column id="head_DUE" value="납기"/>
          <w2:column id="head_AMOUNT" value="금액"/>
        </w2:row>
      </w2:header>
      <w2:gBody>
        <w2:row>
          <w2:column id="chk" inputType="checkbox"/>
          <w2:column id="ORDER_NO" readOnly="true"/>
          <w2:column id="CUSTOMER"/>
          <w2:column id="STATE" inputType="select"/>
          <w2:column id="DUE" inputType="calendar" displayFormat="yyyy-MM-dd"/>
          <w2:column id="AMOUNT" displayFormat="#,###" textAlign="right" allowChar="0-9"/>
        </w2:row>
      </w2:gBody>
    </w2:gridView>
  </body>
</html>
