from collections import Counter
from collections.abc import Iterator

import click

from workbench.cli.options import format_option, gate_option, project_options, subject_option
from workbench.cli.output import show, show_json
from workbench.engine.project import Project
from workbench.model import ExitCode, Report, ResultKey, Verdict
from workbench.model.message import joined
from workbench.reports.lines import BLANK, Line, indented, line, muted, strong
from workbench.reports.proofs import proof_badge, trial_lines
from workbench.review.prove import Proof, prove

Proofs = dict[ResultKey, Proof]


@click.command("prove")
@subject_option
@gate_option
@format_option()
@project_options
def command(project: Project, subjects: tuple[str, ...], gates: tuple[str, ...], format_: str) -> int:
    """Plant violations in memory, and show that each passing gate can go red."""
    engine = project.engine()
    report = engine.run(subjects, gates)
    proofs = {r.key: prove(engine, engine.tasks()[r.key]) for r in report.results if r.verdict is Verdict.PASS}
    counts = Counter(proof.status for proof in proofs.values())
    summary = {status: counts[status] for status in ("killed", "survived", "unsupported")}
    if format_ == "json":
        data = report.to_json()
        for entry, result in zip(data["results"], report.results, strict=True):
            entry.update(proofs[result.key].to_json() if result.key in proofs else {"proof": None, "mutations": []})
        show_json({**data, "proofs": summary})
    else:
        show(_lines(report, proofs, summary))
    return ExitCode.FAIL if counts["survived"] or not proofs else ExitCode.PASS


def _lines(report: Report, proofs: Proofs, summary: dict[str, int]) -> Iterator[Line]:
    for key, proof in proofs.items():
        yield line(proof_badge(proof), "  ", strong(" ".join(key)))
        yield from indented(trial_lines(proof, only_survivors=len(proofs) > 20), 2)
    yield BLANK if proofs else line("No gate passes, so nothing was proved.")
    others = len(report.results) - len(proofs)
    totals = "{killed} can fail, {survived} missed a planted fault, {unsupported} cannot be tested".format(**summary)
    yield line(f"{totals}; {others} not passing, so not tried.")
    caveat = "A planted fault shows that the gate can fail, not that it catches everything."
    yield line(muted(joined(" ", [caveat, *report.notices])))
