order: first
text: 빨리 회복하세요. Call 555-0100.
steps: [hurry, hurry, sleep]
alarm: {latch: 1, tokens: [wait]}
rules:
  - {id: calm}
  - {id: short, by: code}
