<screen id="search">
  <model>
    <collection id="criteria">
      <field id="customer" value="C-104"/>
      <field id="status" value="open"/>
    </collection>
    <submission id="find_orders" method="post" action="/orders/search" ref="criteria"/>
  </model>
  <view>
    <button submit="find_orders"><label>Find orders</label></button>
  </view>
</screen>
