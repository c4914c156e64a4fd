title: 떠나보낸 뒤에
forbidden:
  - 이제 그만 잊
  - 시간이 약
  - 산 사람은 살아야
rules:
  - id: 기한-두지-않기
    description: 슬픔에 기한을 정하지 않는다.
    tokens: [이제 그만 잊, 시간이 약]
  - id: 비교하지-않기
    description: 다른 사람의 슬픔과 견주지 않는다.
