"""How long it takes to refuse what is past a limit."""

from tests.bad_input.oversized import OVERSIZED, prepare
from tests.benchmarks.measure import WORKBENCH, Figure, process
from tests.support import Sandbox


def run(folder):
    for number, name in enumerate(OVERSIZED):
        prepare(project := Sandbox(folder / str(number)), name)
        capped = 'ulimit -v 1000000; exec "$0" check --root "$1"'
        cost = process(["/bin/sh", "-c", capped, *WORKBENCH, project.root], codes=(3,))
        yield Figure(
            f"BLOCKED on {name}", f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB", "whole process, under a 1 GB cap"
        )
