exchanges:
  - request:
      method: POST
      path: /api/invoices
      json: {"order": "A-17"}
    response:
      status: 200
      json: {"invoice": "I-3"}
