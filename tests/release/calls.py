"""Command lines whose exit code and JSON the release gave, and every later release must give."""

from pathlib import Path
from typing import NamedTuple

PROJECTS = Path(__file__).parent / "projects"
"""What a user wrote."""
RECORDED = Path(__file__).parent / "recorded"
"""What the release wrote and printed. `record.py` makes it."""


class Call(NamedTuple):
    project: str
    line: str
    """Run in the project's folder, with `--format json`."""
    edit: tuple[str, str, str] | None = None
    """A file, a text in it, and what replaces that text first."""


CALLS = {
    "check-kinds": Call("kinds", "check"),
    "check-options": Call("options", "check"),
    "check-pass": Call("kinds", "check --subject good --gate forbid --gate count --quiet"),
    "check-blocked": Call("kinds", "check --subject absent --gate parses"),
    "check-unproven": Call("coverage", "check --root . --config workbench.yml --allow-outside-root"),
    "why": Call("options", "why"),
    "try-sentence": Call("kinds", "try 'Do hurry' --subject good --no-exemptions"),
    "try-token": Call("kinds", "try --token hurry --subject good"),
    "try-add": Call("kinds", "try --add Rest --subject good"),
    "try-replace": Call("kinds", "try --replace hurry 'hurry up' --subject good"),
    "prove": Call("kinds", "prove --subject good"),
    "diff-same": Call("notes", "diff --against report.json"),
    "diff-weaker": Call("notes", "diff --against report.json", ("tokens.yml", ", 정신 차려", "")),
    "diff-worse": Call("notes", "diff --against HEAD", ("help.md", "a friend", "555-0100")),
    "note": Call("notes", "note"),
    "slice": Call("coverage", "slice spec.md --encoding utf-8"),
    "freeze": Call("coverage", "freeze", ("spec.md", "30일", "60일")),
    "freeze-confirm": Call("coverage", "freeze --confirm-all"),
    "freeze-missing": Call("kinds", "freeze --subject absent --gate coverage"),
    "grid": Call("coverage", "grid"),
    "verify-pass": Call("kinds", "verify --contract good/proof/completion-verifier.yml --strict"),
    "verify-fail": Call("kinds", "verify --config bad/proof/completion-verifier.yml"),
    "claims-audit": Call("options", "claims audit rollout.jsonl"),
    "hook-status": Call("notes", "hook status --project"),
    "loop-run": Call("loop", "loop run"),
    "loop-regress": Call("loop", "loop regress --verify-only", ("out/calm.txt", "rest", "hurry")),
    "loop-report": Call("loop", "loop report"),
}
