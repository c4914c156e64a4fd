"""A large spec against a large sheet."""

import random
import statistics
import time

from tests.benchmarks.measure import WORKBENCH, Figure, Terminal, process, spread
from tests.support import Sandbox
from workbench.spec.suggestions import SuggestionIndex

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


def suggestions():
    """Words are drawn as in real text, a few of them often, so that most cases share something with each rule."""
    chance = random.Random(1)
    letters = ("etaoinshrdlucmf", "가나다라마바사아자차카타파하은는이을를에서로한된")
    words = ["".join(chance.choices(letters[n % 2], k=chance.randint(2, 9 - n % 2 * 4))) for n in range(5000)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    cases = [" ".join(chance.choices(words, weights, k=40)) for _ in range(5000)]
    rules = [" ".join(chance.choices(words, weights, k=25)) for _ in range(100)]
    began = time.perf_counter()
    index = SuggestionIndex(cases, rules)
    yield Figure("Indexing 5,000 cases", f"{time.perf_counter() - began:.1f} s", "40 generated words a case")
    seconds = []
    for rule in rules:
        began = time.perf_counter()
        index.closest(rule, 5)
        seconds.append(time.perf_counter() - began)
    yield Figure("Suggestions for one rule", spread(seconds), "100 rules of 25 words, once indexed")


def links(folder, size):
    root = frozen(folder, size, size)
    sheet = root / "cases.csv"
    sheet.write_text(sheet.read_text(encoding="utf-8").replace(",R-1.1\n", ",\n"), encoding="utf-8")
    marks, totals = [], []
    with Terminal(root) as terminal:
        terminal.until("watching")
        terminal.press("3")
        terminal.until("Cases that may check it")
        for seconds, texts in ((marks, ("[o]", "[ ]")), (totals, (f"{size}/{size} cov", f"{size - 1}/{size} cov"))):
            for text in texts * 5:
                terminal.drain(0.4)
                seconds.append(terminal.time(lambda: terminal.press(" "), text))
    method = "10 links and unlinks in the real app, from the key to the drawn text"
    yield Figure(f"A link's mark, {size:,} rules and cases", spread(marks), method)
    yield Figure(f"A link's new totals, {size:,} rules and cases", spread(totals), method)


def run(folder):
    yield from suggestions()
    for size in (200, 2000):
        yield from links(folder / f"links-{size}", size)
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
