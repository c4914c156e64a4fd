"""`python -m checks LAYER SCREEN OUTPUT [URL]` runs one layer. It exits with 0, with 1 for a FAIL, or with BLOCKED."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from rules.ir import Screen
from rules.project import ROOT
from rules.screen import read_screen
from rules.syntax import parse
from rules.tsx import write_tsx

from checks.contract import missing_from
from checks.marks import marks_in

BLOCKED = 3
"""The layers' `blocked_exit_code`."""
_PACKAGES = ("typescript", "esbuild", "react", "react-dom", "fflate", "@happy-dom/global-registrator")


def main() -> int:
    parser = argparse.ArgumentParser(prog="checks", description=__doc__)
    parser.add_argument("layer", choices=("types", "contract", "smoke", "derived", "captured"))
    parser.add_argument("screen", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("url", nargs="?", default="", help="the replay, for the layer `captured`")
    arguments = parser.parse_args()
    output = arguments.output.resolve()
    if arguments.layer == "contract":
        missing = missing_from(output.read_text("utf-8"), read_screen(arguments.screen))
        print("".join(f"Error: {line}\n" for line in missing), end="")
        return 1 if missing else 0
    if advice := _missing_tools():
        print(advice)
        return BLOCKED
    if not output.read_bytes().strip():
        print("Error: the output is empty.")
        return 1
    if arguments.layer == "types":
        return _check_types(output)
    return _run_in_node(arguments.layer, read_screen(arguments.screen), output, arguments.url)


def _run_in_node(layer: str, screen: Screen, output: Path, url: str) -> int:
    """The smoke test also holds an output that a person or a model has changed against the rules' own."""
    draft = write_tsx(screen) if layer == "smoke" else None
    source = output.read_text("utf-8")
    written = [mark.why for mark in marks_in(parse(source)) if mark.is_done] if "DONE(manual)" in source else []
    given = json.dumps({"ir": {**screen, "written": written}, "draft": None if draft == source else draft})
    command = ["node", "checks/run.js", layer, str(output), url]
    return 1 if subprocess.run(command, input=given.encode(), cwd=ROOT, check=False).returncode else 0


def _missing_tools() -> str:
    if not shutil.which("node"):
        return "Node is not installed. Install Node 20 or later, then run `npm install` in the project's folder."
    if not all((ROOT / "node_modules" / package).is_dir() for package in _PACKAGES):
        return "The packages are not installed. Run `npm install` in the project's folder, with Node 20 or later."
    return ""


def _check_types(output: Path) -> int:
    """Only this screen and what it imports, so that it neither waits for the others nor fails with them."""
    if any(f"@ts-{word}" in output.read_text("utf-8") for word in ("nocheck", "ignore", "expect-error")):
        print("Error: the screen turns the type check off with a @ts- comment.")
        return 1
    with tempfile.TemporaryDirectory() as folder:
        settings = str(Path(folder, "tsconfig.json"))
        extended = {"extends": str(ROOT / "tsconfig.json"), "files": [str(output)], "include": []}
        Path(settings).write_text(json.dumps(extended))
        command = ["node", "node_modules/typescript/bin/tsc", "--singleThreaded", "--pretty", "false", "-p", settings]
        # tsc is a Go program, and would spend nearly half of so short a run on collecting garbage.
        done = subprocess.run(command, cwd=ROOT, env={**os.environ, "GOGC": "off"}, check=False)
        return 1 if done.returncode else 0


sys.exit(main())
