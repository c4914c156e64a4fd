import json
from collections import Counter
from contextlib import suppress

import click

from workbench.cli.options import FILE, FOLDER, format_option
from workbench.cli.output import complain, show, write
from workbench.engine.project import Project
from workbench.evidence.audit import SCHEMA, audit
from workbench.evidence.claims.tools import Tools
from workbench.evidence.settings import tools_in_file
from workbench.model import Verdict, WorkbenchError
from workbench.reports.claims import claim_lines
from workbench.reports.lines import badge, indented, line, muted, strong, tally

_NO_CLAIMS = "No claims were found in this transcript, so nothing was checked."
_LIMIT = "PASS means that a matching command ended well in that turn. Claims worded in other ways are not found."


@click.group("claims")
def command() -> None:
    """Hold an agent's claims against what ran."""


@command.command("audit")
@click.argument("transcript", type=FILE)
@click.option("--root", type=FOLDER, metavar="DIR", help="A project whose workbench.yml names more commands.")
@click.option("--config", type=FILE, metavar="FILE", help="Default: the nearest workbench.yml, if there is one.")
@format_option()
def audit_command(transcript: str, root: str | None, config: str | None, format_: str) -> int:
    """Judge each claim in a Codex rollout or a Claude Code transcript."""
    counts: Counter[Verdict] = Counter()
    opening, damaged = f'{{"schema": {SCHEMA}, "turns": [\n', 0
    # Each turn is written as it is judged, so that memory does not grow with the transcript.
    for turn in audit(transcript, _tools(root, config)):
        counts.update(Verdict(claim["verdict"]) for claim in turn["claims"])
        damaged += bool(turn["damage"])
        if format_ == "json":
            write(opening + json.dumps(turn, ensure_ascii=False))
            opening = ",\n"
        elif turn["claims"] or turn["damage"]:
            damage = [line(badge(Verdict.BLOCKED), f"  {turn['damage']}")] if not turn["claims"] else []
            claims = [one for claim in turn["claims"] for one in claim_lines(claim)]
            show([line(strong(f"Turn {turn['id']}")), *indented([*damage, *claims], 2)])
    # A damaged turn may have lost the very answer that held a false claim.
    verdict = Verdict.overall([*counts, *([Verdict.BLOCKED] if damaged else [])])
    if format_ == "json":
        summary = json.dumps({one.value: counts[one] for one in Verdict})
        write(f'{opening if opening[0] == "{" else ""}\n], "verdict": "{verdict}", "summary": {summary}}}\n')
        if not counts:
            complain(_NO_CLAIMS)
    else:
        show([line(*tally(counts), "Overall: ", badge(verdict)), line(muted(_LIMIT))] if counts else [line(_NO_CLAIMS)])
    return verdict.exit_code


def _tools(root: str | None, config: str | None) -> Tools:
    project = None
    with suppress(*(() if config else (WorkbenchError,))):
        project = Project.find(root, config)
    return tools_in_file(project.config_path, project.config_source().text.encode()) if project else Tools()
