version: 1
gate: ready
checks:
  - {id: greets, type: command, command: [grep, hello, greeting.txt], timeout_seconds: 30}
  - {id: present, type: file, path: greeting.txt, freshness: none, min_bytes: 1}
