"""The 29 gates on the lemuel-xr corpus."""

import sys
import time

from tests.benchmarks.measure import WORKBENCH, Figure, Terminal, paired, process, spread
from tests.support import SAMPLES, SHARED, Sandbox

CORPUS = SHARED / "corpora/lemuel-xr"
SCENE, PHRASE = "content/solomon/scene3.yml", "감사가 부족해요"
LOAD_YAML = """
import pathlib, sys, yaml
for path in pathlib.Path(sys.argv[1]).rglob("*.yml"):
    if path.name != "workbench.yml":
        list(yaml.load_all(path.read_text(encoding="utf-8"), Loader=yaml.SafeLoader))
"""


def copy_of_corpus(folder):
    assert CORPUS.is_dir(), "this benchmark needs ../shared/corpora/lemuel-xr"
    return Sandbox(folder).copy(CORPUS).copy(SAMPLES / "lemuel-xr")


def saves(terminal, scene, phrase, failing, count, quiet=0.15):
    """Seconds from each save, which adds or removes a forbidden phrase, to the verdict that it causes."""
    clean = scene.read_bytes()
    edits = [clean + f"\nadded: {phrase}\n".encode(), clean]
    times = []
    for number in range(count):
        terminal.drain(quiet)
        content = edits[number % 2]

        def save(content=content):
            scene.with_suffix(".tmp").write_bytes(content)
            scene.with_suffix(".tmp").replace(scene)

        times.append(terminal.time(save, f"✗ {failing + (number % 2 == 0)} FAIL"))
    return times


def run(folder):
    root = copy_of_corpus(folder / "corpus").root
    ours, baseline, ratio = paired(
        lambda: process([*WORKBENCH, "check", "--root", root], codes=(1,)),
        lambda: process([sys.executable, "-c", LOAD_YAML, root]),
        pairs=11,
    )
    yield Figure(
        "Whole-process check",
        f"{ours:.2f} s, {ratio:.2f}× the baseline of {baseline:.2f} s",
        "median of 11 pairs; the baseline only loads the same YAML files with pure-Python PyYAML",
    )
    proving, _, ratio = paired(
        lambda: process([*WORKBENCH, "prove", "--root", root]),
        lambda: process([*WORKBENCH, "check", "--root", root], codes=(1,)),
        pairs=3,
    )
    yield Figure("Whole-process prove", f"{proving:.1f} s, {ratio:.1f}× check", "median of 3 pairs; no mutant survives")
    with Terminal(root) as terminal:
        terminal.until("watching")
        times = saves(terminal, root / SCENE, PHRASE, failing=2, count=100)
    yield Figure(
        "Save to repainted verdict",
        spread(times),
        "100 atomic saves that turn G6 red or green, until the app writes the new total to a pseudo-terminal",
    )
    yield from _resting_and_working(root)


def _resting_and_working(root):
    frames = []
    for _ in range(9):
        with Terminal(root) as terminal:
            frames.append(terminal.until("Gates") - terminal.began)
    yield Figure("First frame", spread(frames), "9 starts, from the process's start to the drawn tab bar")
    with Terminal(root) as terminal:
        terminal.until("watching")
        terminal.until_alone()
        before = terminal.cpu_seconds()
        time.sleep(20)
        yield Figure(
            "Idle", f"{(terminal.cpu_seconds() - before) / 20:.2%} of a core", "CPU time over 20 s, after proofs"
        )
        sizes = []
        for _ in range(4):
            saves(terminal, root / SCENE, PHRASE, failing=2, count=500, quiet=0.002)
            sizes.append(f"{terminal.megabytes():.0f}")
    yield Figure("Memory after each 500 of 2,000 saves", f"{', '.join(sizes)} MB", "resident size of the app")
