<screen id="refund">
  <model>
    <collection id="claim">
      <field id="order" value="A-17"/>
      <field id="reason" value="damaged"/>
    </collection>
    <submission id="request_refund" method="post" action="/refunds" ref="claim"/>
  </model>
  <view>
    <button submit="request_refund"><label>Request refund</label></button>
  </view>
</screen>
