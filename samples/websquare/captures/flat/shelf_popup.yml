exchanges:
  - request: {method: POST, path: /shelves/list}
    response:
      json:
        dlt_shelf:
          - {CODE: S-1, NAME: 문구, DEPTH: 1}
          - {CODE: S-2, NAME: 공책, DEPTH: 2}
          - {CODE: S-3, NAME: 필기구, DEPTH: 2}
          - {CODE: S-4, NAME: 포장, DEPTH: 1}
