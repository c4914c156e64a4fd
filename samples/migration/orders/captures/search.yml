exchanges:
  - request:
      method: POST
      path: /api/orders/search
      json: {"customer": "C-104", "status": "open"}
    response:
      status: 200
      json: {"orders": ["A-17"]}
