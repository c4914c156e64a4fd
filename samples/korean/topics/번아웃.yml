title: 다 타 버린 것 같은 날
forbidden:
  - 힘내
  - 정신 차리
  - 의지가 약
rules:
  - id: 다그치지-않기
    description: 회복을 재촉하지 않는다.
    tokens: [힘내, 정신 차리]
  - id: 도움-안내
    description: 마지막 이야기에서 도움받을 곳을 알려 준다.
    enforcement: structural
    checked_by: helpline
