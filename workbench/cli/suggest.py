from collections.abc import Iterator
from typing import Any

import click

from workbench.cli.deciding import coverage_gates
from workbench.cli.options import format_option, gate_option, project_options, subject_option
from workbench.cli.output import complain, show, show_json
from workbench.engine.project import Project
from workbench.model import ExitCode, ResultKey
from workbench.model.report import SCHEMA
from workbench.reports.lines import Line, Span, line, muted, strong
from workbench.review.linking import GateBlocked, matrix_of
from workbench.spec.coverage import Matrix
from workbench.spec.likely_cases import LikelyCases, Texts


@click.command("suggest")
@click.option("--top", type=click.IntRange(min=1), default=5, metavar="N", help="Cases for each rule. Default: 5.")
@click.option("--all", "every", is_flag=True, help="Also the rules that are covered or excluded.")
@subject_option
@gate_option
@format_option()
@project_options
def command(
    project: Project, top: int, every: bool, subjects: tuple[str, ...], gates: tuple[str, ...], format_: str
) -> int:
    """List the cases that read like each rule with no case. They count only once linked."""
    engine, code = project.engine(), ExitCode.PASS
    rules: list[dict[str, Any]] = []
    for task in coverage_gates(engine, subjects, gates):
        try:
            rules += _rules(task.key, matrix_of(engine.result(task)), top, every=every)
        except GateBlocked as error:
            complain(str(error))
            code = ExitCode.NOT_PROVEN
    if format_ == "json":
        show_json({"schema": SCHEMA, "rules": rules})
    elif rules:
        show([*_lines(rules), line(muted("None of these counts until `workbench link RULE CASE`."))])
    elif code == ExitCode.PASS:
        show([line("Each frozen rule has a case or is excluded.")])
    return code


def _rules(key: ResultKey, matrix: Matrix, top: int, *, every: bool) -> Iterator[dict[str, Any]]:
    likely = LikelyCases(Texts.of(matrix))
    for name, rule in matrix.lines.items():
        if every or rule.state in ("uncovered", "suspect"):
            found = ((matrix.cases[index], score) for index, score in likely.of(matrix, name, top))
            cases = [{"case": case.id, "score": round(score, 4), "title": case.title} for case, score in found]
            yield {"id": name, "text": rule.rule.text, "subject": key[0], "gate": key[1], "suggestions": cases}


def _lines(rules: list[dict[str, Any]]) -> Iterator[Line]:
    names = [f"{rule['subject']} {rule['gate']}  " for rule in rules]
    has_several_gates = len(set(names)) > 1
    for name, rule in zip(names, rules, strict=True):
        yield line(muted(name if has_several_gates else ""), strong(f"{rule['id']} "), rule["text"])
        for one in rule["suggestions"]:
            yield line(muted(f"{one['score']:.2f} "), Span(f"{one['case']} ", "accent"), one["title"], indent=2)
        if not rule["suggestions"]:
            yield line(muted("No case reads like it."), indent=2)
