"""A large spec against a large sheet."""

import statistics

from tests.benchmarks.measure import WORKBENCH, Figure, Terminal, process, spread
from tests.support import Sandbox

CONFIG = """
version: 1
gates:
  - {id: covered, kind: coverage, spec: {files: spec.md}, cases: {files: cases.csv}, rules: {files: lock.json}}
"""
PER_SECTION = 50


def frozen(folder, rules, cases):
    spec = "".join(
        (f"\n## 기능 {n // PER_SECTION + 1}\n\n" if n % PER_SECTION == 0 else "")
        + f"- 아이템 {n}번은 강화에 실패하면 내구도가 {n % 9 + 1} 줄어야 한다.\n"
        for n in range(rules)
    )
    ids = [f"R-{n // PER_SECTION + 1}.{n % PER_SECTION + 1}" for n in range(rules)]
    sheet = "".join(f"TC-{n},아이템 {n}번의 내구도를 확인한다,{' '.join(ids[n::cases])}\n" for n in range(cases))
    project = Sandbox(folder).write({"workbench.yml": CONFIG, "spec.md": spec, "cases.csv": f"ID,Title,Rules\n{sheet}"})
    process([*WORKBENCH, "freeze", "--root", project.root])
    return project.root


def run(folder):
    root = frozen(folder / "small", 2000, 2000)
    seconds = statistics.median(process([*WORKBENCH, "check", "--root", root]).seconds for _ in range(5))
    yield Figure("Check of 2,000 rules and 2,000 linked cases", f"{seconds:.2f} s", "whole process, median of 5")
    with Terminal(frozen(folder / "large", 10_000, 5000)) as terminal:
        terminal.until("watching")
        terminal.drain()
        opened = terminal.time(lambda: terminal.press("3"), "TC-1")
        pages = []
        for _ in range(50):
            terminal.drain(0.05)
            pages.append(terminal.time(lambda: terminal.press("\x1b[6~"), "번은"))
        peak = terminal.megabytes("VmHWM")
    method = "the real app in a 160×50 pseudo-terminal, from the key to the drawn cells"
    yield Figure("Grid of 10,000 × 5,000, opening once checked", f"{opened * 1000:.0f} ms", method)
    yield Figure("Scrolling a page", spread(pages), f"50 pages; {method}")
    yield Figure("Peak memory", f"{peak:.0f} MB", "the same process's high-water mark")
