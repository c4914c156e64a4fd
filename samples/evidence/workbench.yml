version: 2
evidence:
  transcripts: "transcripts/*.jsonl"
gates:
  - id: verified
    title: The contract passed on this very tree
    kind: receipt
    in: {files: .completion-verifier/receipt.json}
