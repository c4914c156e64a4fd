title: 잠이 오지 않는 밤
draft: true
draft_reason: 마지막 이야기를 아직 쓰는 중입니다.
forbidden:
  - 생각을 비우
  - 예민해서
  - 약을 끊
rules:
  - id: 처방하지-않기
    description: 약에 관한 조언을 하지 않는다.
    tokens: [약을 끊]
