version: 2
loop:
  items: "library/forms/*.xml"
  output: "library/out/${item.stem}.py"
  prompt: [prompts/base.md, library/overlay.md]
  prepare: {command: [python3, "${root}/prepare.py", --dialect, b]}
  unsupported: "$.unsupported[*]"
  # A rule-based converter, not a model.
  generator: {command: [python3, "${root}/convert.py"]}
  attempts: 3
  verify:
    - {id: compiles, command: [python3, -m, compileall, -q, library/out]}
    - {id: names, kind: mentions, names: {from: item, select: "$.names[*]"}}
    - {id: replay, replay: "library/captures/${item.stem}.har", command: [python3, "${output}", "${url}"]}
