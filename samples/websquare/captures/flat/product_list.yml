exchanges:
  - request: {method: POST, path: /products/find, json: {dma_filter: {NAME: ""}}}
    response:
      json:
        dlt_product:
          - {CODE: P-1, NAME: 모눈 공책, SHELF: 공책, ON_SALE: "Y", PRICE: 2500}
          - {CODE: P-2, NAME: 만년필, SHELF: 필기구, ON_SALE: "N", PRICE: 48000}
  - request: {method: POST, path: /products/find, json: {dma_filter: {NAME: 공책}}}
    response:
      json:
        dlt_product: [{CODE: P-1, NAME: 모눈 공책, SHELF: 공책, ON_SALE: "Y", PRICE: 2500}]
  - request:
      method: POST
      path: /products/save
      json:
        products: [{CODE: P-1, NAME: 모눈 공책, SHELF: 공책, ON_SALE: "Y", PRICE: 2700, rowStatus: U}]
    response: {json: {rsMsg: {statusCode: S, message: 저장했습니다.}}}
