"""The loop's own cost."""

from tests.benchmarks.measure import WORKBENCH, Figure, process
from tests.support import Sandbox

CONFIG = """
version: 1
loop:
  items: "screens/*.yml"
  output: "out/${item.stem}.py"
  generator: {command: [cat]}
  verify:
    - {id: names, kind: mentions, names: {from: item, select: "$.names[*]"}}
    - {id: gentle, kind: forbid, tokens: {files: tokens.txt}}
"""
NODE = """
version: 2
loop:
  items: "screens/*.txt"
  output: "src/screens/${item.stem}.mjs"
  draft: {command: [cat]}
  depends: [src/runtime]
  verify: [{id: smoke, command: [sh, -c, '! grep broken "$0"', "${output}"]}]
"""


def run(folder):
    yield from cost_of_an_item(folder)
    yield nothing_changed(folder / "node")


def nothing_changed(folder):
    files = {f"node_modules/p{n // 100}/f{n}.js": "" for n in range(20_000)}
    files |= {f"src/runtime/m{n}.mjs": f'import "./m{n + 1}.mjs";\n' for n in range(200)}
    files |= {f"src/pages/p{n // 50}/f{n}.tsx": "" for n in range(2_000)}
    files |= {f"screens/s{n}.txt": 'import "../runtime/m0.mjs";\n' if n % 3 else "broken\n" for n in range(45)}
    command = _loop_run(Sandbox(folder).write({"workbench.yml": NODE, **files}).root)
    seconds = min(process(command, codes=(1,)).seconds for _ in range(4))
    method = "whole process, best of 3; 45 items of which 15 fail, 2,200 source files, 20,000 in node_modules"
    return Figure("Loop with nothing changed", f"{seconds:.2f} s", method)


def _loop_run(root):
    return ["/bin/sh", "-c", '"$0" loop run --root "$1" 2>/dev/null', *WORKBENCH, root]


def cost_of_an_item(folder):
    for count in (160, 640, 1280):
        items = {f"screens/s{n}.yml": f"names: [save_{n}, load_{n}]\n" for n in range(count)}
        root = Sandbox(folder / str(count)).write({"workbench.yml": CONFIG, "tokens.txt": "hurry\n", **items}).root
        seconds = process(_loop_run(root)).seconds
        yield Figure(
            f"Loop of {count} items",
            f"{seconds / count * 1000:.1f} ms an item",
            "whole process; cat as the generator, two gate layers",
        )
