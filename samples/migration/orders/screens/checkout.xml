<screen id="checkout">
  <model>
    <collection id="basket">
      <field id="sku" value="TEA-01"/>
      <field id="quantity" value="2"/>
    </collection>
    <submission id="place_order" method="post" action="/orders" ref="basket"/>
  </model>
  <view>
    <button submit="place_order"><label>Place order</label></button>
  </view>
</screen>
