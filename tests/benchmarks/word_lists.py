"""Many matches, many tokens, and the same tokens in Vale, if `vale` is on the path."""

import json
import random
import re
import shutil

import yaml

from tests.benchmarks.content import CORPUS
from tests.benchmarks.measure import WORKBENCH, Figure, paired, process
from tests.support import Sandbox

CONFIG = "version: 2\ngates:\n- {id: g, kind: forbid, tokens: {files: tokens.txt}, in: {files: '%s'}}\n"


def run(folder):
    project = Sandbox(folder / "many").write({"workbench.yml": CONFIG % "a.yml", "tokens.txt": "buy now"})
    project.write({"a.yml": "a: " + "please buy now ok " * 50_000})
    cost = process([*WORKBENCH, "check", "--root", project.root], codes=(1,))
    yield Figure("50,000 matches in one YAML value", f"{cost.seconds:.1f} s", "whole process, printing each finding")

    chance = random.Random(1)
    tokens = ["".join(chance.choices("abcdefghijklmnop", k=12)) + " now" for _ in range(5000)]
    project.write({"a.yml": "text: hello there", "tokens.txt": "\n".join(tokens)})
    cost = process([*WORKBENCH, "prove", "--root", project.root])
    yield Figure("prove with 5,000 tokens", f"{cost.seconds:.1f} s", "whole process")

    if vale := shutil.which("vale"):
        yield _against_vale(Sandbox(folder / "docs").copy(CORPUS / "docs"), vale)


def _against_vale(project, vale):
    settings = (CORPUS / "backend/src/main/resources/application.yml").read_text(encoding="utf-8")
    listed = next(yaml.safe_load_all(settings))["safety"]["forbidden-tokens"]["list"]
    tokens = [token.strip() for token in listed.split(",") if token.strip()]
    rule = {"extends": "existence", "message": "%s", "level": "error", "nonword": True}
    project.write(
        {
            "workbench.yml": CONFIG % "**/*.md",
            "tokens.txt": "\n".join(tokens),
            ".vale.ini": "StylesPath = styles\n[*.md]\nBasedOnStyles = House\n",
            "styles/House/Tokens.yml": json.dumps({**rule, "tokens": list(map(re.escape, tokens))}, ensure_ascii=False),
        }
    )
    theirs, ours, ratio = paired(
        lambda: process([vale, "--config", project.root / ".vale.ini", "--output", "line", project.root], codes=(1,)),
        lambda: process([*WORKBENCH, "check", "--root", project.root], codes=(1,)),
        pairs=5,
    )
    value = f"{ours:.2f} s, {ratio:.1f}× as fast as Vale's {theirs:.2f} s"
    return Figure(f"{len(tokens)} tokens over the corpus's docs", value, "median of 5 pairs of whole processes")
