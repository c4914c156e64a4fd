exchanges:
  - request:
      method: POST
      path: /api/refunds
      json: {"order": "A-17", "reason": "damaged", "approval": "desk"}
    response:
      status: 200
      json: {"refund": "R-1"}
