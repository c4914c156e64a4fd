exchanges:
  - request: {method: POST, path: /common/selectCodeList, json: {dma_commonCode: {GRP_CD: ORDER, DATA_PREFIX: dlt_commonCode}}}
    response:
      json:
        dlt_commonCodeORDER: [{COM_CD: NEW, CODE_NM: 접수}, {COM_CD: SENT, CODE_NM: 출고}]
  - request: {method: POST, path: /orders/find, json: {dma_filter: {CUSTOMER: "", STATE: ""}}}
    response:
      json:
        dlt_order:
          - {ORDER_NO: A-101, CUSTOMER: 한빛문구, STATE: NEW, DUE: "20250310", AMOUNT: 128000}
          - {ORDER_NO: A-102, CUSTOMER: 솔밭서점, STATE: SENT, DUE: "20250304", AMOUNT: 54000}
          - {ORDER_NO: A-103, CUSTOMER: 한빛문구, STATE: SENT, DUE: "20250228", AMOUNT: 9900}
  - request: {method: POST, path: /orders/find, json: {dma_filter: {CUSTOMER: 한빛문구, STATE: ""}}}
    response:
      json:
        dlt_order:
          - {ORDER_NO: A-101, CUSTOMER: 한빛문구, STATE: NEW, DUE: "20250310", AMOUNT: 128000}
          - {ORDER_NO: A-103, CUSTOMER: 한빛문구, STATE: SENT, DUE: "20250228", AMOUNT: 9900}
  - request:
      method: POST
      path: /orders/save
      json:
        dlt_order:
          - {chk: "", ORDER_NO: A-101, CUSTOMER: 한빛문구, STATE: NEW, DUE: "20250310", AMOUNT: 130000, rowStatus: U}
    response: {json: {rsMsg: {statusCode: S, statusMsg: 저장했습니다.}}}
