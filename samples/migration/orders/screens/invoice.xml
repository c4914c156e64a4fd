<screen id="invoice">
  <model>
    <collection id="billing">
      <field id="order" value="A-17"/>
    </collection>
    <submission id="issue_invoice" method="post" action="/invoices" ref="billing"/>
  </model>
  <view>
    <button submit="issue_invoice"><label>Issue invoice</label></button>
    <printer tray="2"/>
  </view>
</screen>
