title: Rest
order: 1
text: 천천히 쉬어요
heard: They said hurry # quoted
steps: [sit, rest]
alarm: {latch: true, level: 2}
rules:
  - {id: calm, tokens: [hurry]}
  - {id: short, by: code, checked_by: count}
footer: Help is near
