exchanges:
  - request: {method: POST, path: /customers/load, json: {CODE: C-1}}
    response: {json: {dma_customer: {CODE: C-1, NAME: 한빛문구, PHONE: "01000000000", MEMO: 월말에 정산}}}
  - request:
      method: POST
      path: /customers/save
      json: {dma_customer: {CODE: C-1, NAME: 한빛문구, PHONE: "01000000000", MEMO: 분기마다 정산}}
    response: {json: {rsMsg: {statusCode: S, statusMsg: 거래처를 저장했습니다.}}}
