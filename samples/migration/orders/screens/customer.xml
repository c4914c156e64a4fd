<screen id="customer">
  <model>
    <collection id="profile">
      <field id="code" value="C-104"/>
      <field id="region" value="north"/>
    </collection>
    <submission id="load_regions" method="get" action="/regions" on="load"/>
    <submission id="save_customer" method="put" action="/customers" ref="profile"/>
  </model>
  <view>
    <button submit="save_customer"><label>Save customer</label></button>
  </view>
</screen>
