<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ev="http://www.w3.org/2001/xml-events"
  xmlns:w2="http://www.inswave.com/websquare" xmlns:xf="http://www.w3.org/2002/xforms">
  <head meta_programName="가격 이력">
    <xf:model>
      <w2:dataCollection baseNode="map">
        <w2:dataMap id="dma_page" baseNode="map">
          <w2:keyInfo>
            <w2:key id="SINCE" name="시작일" dataType="date"/>
            <w2:key id="PAGE" name="쪽" dataType="number"/>
          </w2:keyInfo>
        </w2:dataMap>
        <w2:dataList id="dlt_price" baseNode="list" repeatNode="map">
          <w2:columnInfo>
            <w2:column id="DAY" name="날짜" dataType="date"/>
            <w2:column id="NAME" name="상품명" dataType="text"/>
            <w2:column id="PRICE" name="가격" dataType="number"/>
          </w2:columnInfo>
        </w2:dataList>
      </w2:dataCollection>

    </xf:model>
    <script type="text/javascript"><![CDATA[
scwin.onpageload = function() {
  scwin.showPage(1);
};

scwin.btn_find_onclick = function() {
  scwin.showPage(1);
};

scwin.showPage = function(page) {
  dma_page.set("PAGE", page);
  var options = {
    id: "sbm_history",
    action: "/prices/history",
    ref: "data:json,dma_page",
    target: 'data:json,{"id":"dlt_price","key":"prices"}',
    submitDoneHandler: function(e) {
      pgl_pages.setCount(e.responseJSON.paging.pages);
      pgl_pages.setSelectedIndex(page);
    }
  };
  com.executeSubmission_dynamic(options);
};
]]></script>
  </head>
  <body ev:onpageload="scwin.onpageload">
    <w2:wframe src="/cm/common/wf_titleFav.xml"/>
    <xf:group id="tbl_filter" tagname="table">
      <xf:group tagname="tr">
        <xf:group tagname="th" style="width:120px;"><w2:textbox label="시작일"/></xf:group>
        <xf:group tagname="td">
          <w2:inputCalendar id="cal_since" ref="data:dma_page.SINCE" calendarValueType="yearMonthDate"/>
        </xf:group>
      </xf:group>
    </xf:group>
    <w2:anchor id="btn_find" ev:onclick="scwin.btn_find_onclick"><xf:label>조회</xf:label></w2:anchor>
    <w2:gridView id="grd_price" dataList="data:dlt_price" readOnly="true">
      <w2:header>
        <w2:row>
          <w2:column id="head_DAY" value="날짜"/>
          <w2:column id="head_NAME" value="상품명"/>
          <w2:column id="head_PRICE" value="가격"/>
        </w2:row>
      </w2:header>
      <w2:gBody>
        <w2:row>
          <w2:column id="DAY" displayFormat="yyyy-MM-dd"/>
          <w2:column id="NAME"/>
          <w2:column id="PRICE" displayFormat="#,###" textAlign="right"/>
        </w2:row>
      </w2:gBody>
    </w2:gridView>
    <w2:pageList id="pgl_pages" pageSize="5" ev:onclick="scwin.showPage"/>
  </body>
</html>
