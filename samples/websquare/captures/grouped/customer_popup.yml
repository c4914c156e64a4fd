exchanges:
  - request: {method: POST, path: /customers/list}
    response:
      json:
        customers: [{CODE: C-1, NAME: 한빛문구}, {CODE: C-2, NAME: 솔밭서점}, {CODE: C-3, NAME: 나루공방}]
