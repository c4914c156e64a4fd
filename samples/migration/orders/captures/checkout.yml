exchanges:
  - request:
      method: POST
      path: /api/orders
      json: {"sku": "TEA-01", "quantity": 5}
    response:
      status: 200
      json: {"order": "A-18"}
