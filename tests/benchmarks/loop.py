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


def run(folder):
    for count in (160, 640, 1280):
        items = {f"screens/s{n}.yml": f"names: [save_{n}, load_{n}]\n" for n in range(count)}
        root = Sandbox(folder / str(count)).write({"workbench.yml": CONFIG, "tokens.txt": "hurry\n", **items}).root
        seconds = process(["/bin/sh", "-c", '"$0" loop run --root "$1" 2>/dev/null', *WORKBENCH, root]).seconds
        yield Figure(
            f"Loop of {count} items",
            f"{seconds / count * 1000:.1f} ms an item",
            "whole process; cat as the generator, two gate layers",
        )
