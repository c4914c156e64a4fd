exchanges:
  - request:
      method: GET
      path: /api/regions
    response:
      status: 200
      json: {"regions": ["north", "south"]}
  - request:
      method: PUT
      path: /api/customers
      json: {"code": "C-104", "region": "north"}
    response:
      status: 200
      json: {"saved": true}
