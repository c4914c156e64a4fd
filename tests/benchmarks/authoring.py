"""Feedback while typing in an editor, and while a long proof runs."""

import random
import time

from tests.benchmarks.content import PHRASE, SCENE, copy_of_corpus, saves
from tests.benchmarks.measure import Figure, Terminal, spread
from tests.lsp.editor import Editor
from tests.support import Sandbox

GATE = "  - {{id: g{number}, kind: forbid, tokens: {{files: tokens.txt}}, in: {{files: {name}}}}}\n"


def run(folder):
    yield typing(copy_of_corpus(folder / "corpus"))
    yield saving_while_proving(Sandbox(folder / "tokens"))


def typing(project):
    clean, times = project.read(SCENE), []
    with Editor(project.root) as editor:
        editor.open(SCENE)
        for number in range(100):
            time.sleep(0.1)
            began = time.perf_counter()
            editor.type(SCENE, clean + (f"\nadded: {PHRASE}\n" if number % 2 == 0 else ""))
            times.append(time.perf_counter() - began)
    method = "100 unsaved changes to a scene of the corpus that add or remove a phrase, until its diagnostics arrive"
    return Figure("Key press to diagnostic", spread(times), method)


def saving_while_proving(project):
    """Twenty gates on a file that is never saved keep the prover busy throughout."""
    rng = random.Random(1)
    tokens = ["zz" + "".join(rng.choices("abcdefghijklmnop", k=12)) for _ in range(5000)]
    gates = [GATE.format(number=number, name="b.yml" if number else "a.yml") for number in range(21)]
    files = {"tokens.txt": "\n".join(tokens), "a.yml": "text: Rest\n", "b.yml": "text: Rest\n"}
    project.write({**files, "workbench.yml": ("version: 2\ngates:\n" + "".join(gates)).encode()})
    with Terminal(project.root) as terminal:
        terminal.until("watching")
        time.sleep(1.5)
        times = saves(terminal, project.root / "a.yml", tokens[0], failing=0, count=20, quiet=0.55)
    method = "20 saves, far enough apart that proofs of 21 gates with 5,000 tokens each go on between and during them"
    return Figure("Save to repainted verdict while proving", spread(times), method)
