<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="cart_empty">장바구니가 비어 있습니다.</string>
    <string name="sale_banner">오늘만 <b>최저가</b> 보장!</string>
</resources>
