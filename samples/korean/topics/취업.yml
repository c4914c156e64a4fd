title: 또 떨어진 날
forbiden:
  - 노력이 부족
  - 네 탓
  - 남들은 다
rules:
  - id: 탓하지-않기
    description: 결과를 읽는 사람의 잘못으로 돌리지 않는다.
    tokens: [노력이 부족, 네 탓]
