"""Ten and a hundred times the corpus."""

import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from tests.benchmarks.content import PHRASE, SCENE, saves
from tests.benchmarks.generated import generate
from tests.benchmarks.measure import WORKBENCH, Figure, Terminal, spread


def run(folder):
    for times in (1, 10, 100):
        root = generate(folder / str(times), times)
        seconds, megabytes = cold_check(root)
        yield Figure(
            f"Cold check at {times}×",
            f"{seconds:.1f} s, {megabytes:.0f} MB",
            "one run; the peak of the proportional set sizes of its processes, added up, sampled five times a second",
        )
    yield from live(root)


def cold_check(root):
    began, peak = time.perf_counter(), 0
    check = subprocess.Popen([*WORKBENCH, "check", "--root", root], stdout=subprocess.DEVNULL)
    with ThreadPoolExecutor() as threads:
        ended = threads.submit(lambda: (check.wait(), time.perf_counter()))
        while not wait([ended], timeout=0.2).done:
            with suppress(OSError, IndexError):  # A process ended while it was being looked at.
                peak = max(peak, family_megabytes(check.pid))
    code, end = ended.result()
    assert code == 1, f"check exited with {code}"
    return end - began, peak


def family_megabytes(pid):
    own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
    return own + sum(map(family_megabytes, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def live(root):
    with Terminal(root) as terminal:
        first = terminal.until("watching") - terminal.began
        failing = int(re.findall(r"✗ (\d+) FAIL", terminal.last)[-1])
        times = saves(terminal, root / SCENE, PHRASE, failing, count=40, quiet=0.6)
        size = terminal.megabytes("VmHWM")
        terminal.drain(5)
        before = terminal.cpu_seconds()
        time.sleep(20)
        idle = (terminal.cpu_seconds() - before) / 20
    yield Figure(
        "The app at 100×", f"first run {first:.0f} s, peak {size:.0f} MB, idle {idle:.1%} of a core", "one run"
    )
    yield Figure(
        "Save to repainted verdict at 100×",
        spread(times),
        "as on the corpus, 40 saves",
    )
