version: 1
gate: release-ready
checks:
  - {id: tests, type: command, command: [python3, -B, -m, unittest], timeout_seconds: 60}
  - {id: readme, type: file, path: README.md, freshness: none, min_bytes: 1}
