"""Ten and a hundred times the corpus."""

import re

from tests.benchmarks.content import PHRASE, SCENE, saves
from tests.benchmarks.generated import generate
from tests.benchmarks.measure import WORKBENCH, Figure, Terminal, process, spread


def run(folder):
    for times in (1, 10, 100):
        root = generate(folder / str(times), times)
        cost = process([*WORKBENCH, "check", "--root", root], codes=(1,))
        yield Figure(f"Cold check at {times}×", f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB", "one whole process")
    yield from live(root)


def live(root):
    with Terminal(root) as terminal:
        terminal.until("watching")
        failing = int(re.findall(r"✗ (\d+) FAIL", terminal.last)[-1])
        times = saves(terminal, root / SCENE, PHRASE, failing, count=40, quiet=0.6)
        size = terminal.megabytes()
    yield Figure(
        "Save to repainted verdict at 100×",
        f"{spread(times)}; the app holds {size:.0f} MB",
        "as on the corpus, 40 saves",
    )
