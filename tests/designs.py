"""Designs that can be expanded, for tests to break."""

KOREAN = """\
## 기본기능 검증 항목

| 중분류 | 소분류 | 검증단계 | 검증 내용 |
|---|---|---|---|
| 진입 | 우편함 화면 | 정상 | 로비에서 우편함이 열리는지 |

## 분류 그룹핑 트리

1. **우편함** (대분류)
   1.1 보상 수령 (중분류)
       - 단건 수령 [HIGH] [PC/모바일]
         → 정상-1: 보상이 가방에 들어오는지
         → 부정-1: 가방이 차면 수령이 막히는지 [J:기획확인]

## 검증단계 사전 배분표

| 대분류 | 중분류 | 소분류 | 리스크 | 정상 | 부정 | 예외 | 소계 | 비고 |
|---|---|---|---|---|---|---|---|---|
| 우편함 | 보상 수령 | 단건 수령 | HIGH | 1 | 1 | 0 | 2 | |
"""

ENGLISH = """\
## Basic function checks

| Category | Sub-category | Stage | Check |
|---|---|---|---|
| Entry | Mailbox screen | Normal | The mailbox opens from the lobby |

## Category tree

1. **Mailbox** (Area)
   1.1 Rewards (Category)
       - Single claim [HIGH] [PC/Mobile]
         → Normal-1: The reward arrives in the bag

## Stage allotment

| Area | Category | Sub-category | Risk | Normal | Negative | Exception | Subtotal |
|---|---|---|---|---|---|---|---|
| Mailbox | Rewards | Single claim | HIGH | 1 | 0 | 0 | 1 |
"""

DEFECTIVE = KOREAN.replace(" [HIGH]", "").replace("[J:기획확인]", "[긴급]")

PROJECT = {
    "workbench.yml": """
        version: 1
        inputs:
          design: {files: design.md}
        gates:
          - {id: design, kind: design, in: design, round_trips: 1}
          - {id: later, kind: pattern, pattern: TODO, in: design, after: design}
    """,
    "design.md": DEFECTIVE,
}
