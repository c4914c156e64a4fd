"""The report that a QA lead signs: what it says, apart from how a page or a workbook shows it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from workbench import __version__
from workbench.engine.project import Project
from workbench.files.git import GitError, Repository, git
from workbench.files.records import now
from workbench.model import Result, Verdict
from workbench.reports.decisions import short_time, who_and_when
from workbench.reports.grid import COVERED, EXCLUDED, Grid, GridRow
from workbench.spec.coverage import Matrix

SIGNATURE_HEADER = ("Role", "Name", "Date", "Signature")
SIGNERS = ("Prepared by", "Approved by")


class Table(NamedTuple):
    title: str
    widths: dict[str, int]
    """Each column's heading, with its width in characters."""
    rows: Sequence[Sequence[str]]


class SignOff(NamedTuple):
    title: str
    verdict: Verdict
    facts: list[tuple[str, str]]
    totals: dict[str, int]
    tables: list[Table]
    """The gaps come first."""


def sign_off(project: Project, grid: Grid, result: Result) -> SignOff:
    matrix, outcome = result.outcome.detail, result.outcome
    assert isinstance(matrix, Matrix)
    specs = dict.fromkeys(placed.location.path for placed in matrix.reconciliation.placed.values())
    sheets = dict.fromkeys(case.location.path for case in matrix.cases)
    facts = [
        ("Verdict", f"{result.verdict.value}: {outcome.claim or outcome.reason}"),
        ("Gate", grid.title),
        ("Date", short_time(now())),
        ("Commit", _commit(project.root)),
        ("Spec", ", ".join(specs)),
        ("Cases", ", ".join(sheets) if len(sheets) <= 10 else f"{len(sheets)} files"),
        ("Left out", "; ".join(grid.notes) or "Nothing"),
        *(("Note", f"{one.location}: {one.message}") for one in outcome.advice),
        ("Limit", outcome.limit),
        ("Made with", f"workbench {__version__}"),
    ]
    states = Counter(row.state.word for row in grid.rows)
    totals = {"rules": len(grid.rows), "covered": 0, "uncovered": 0, "suspect": 0, "excluded": 0, **states}
    title = f"Coverage of {project.root.name}: {result.title or grid.title}"
    return SignOff(title, result.verdict, facts, totals | {"cases": len(matrix.cases)}, _tables(grid, matrix, result))


def _commit(root: Path) -> str:
    try:
        with Repository(root) as repository:
            commit = repository.commit("HEAD")
        has_changes = bool(git(root, "status", "--porcelain", "--", "."))
    except GitError as error:
        return f"None. {error}"
    if has_changes:
        return f"{commit.id} of {commit.date}, with changes that are not committed"
    return f"{commit.id} of {commit.date}"


def _tables(grid: Grid, matrix: Matrix, result: Result) -> list[Table]:
    gaps, exclusions, links = [], [], []
    for group in grid.groups:
        for row in group.rows:
            line = matrix.lines.get(row.id)
            text = line.rule.wording if line else row.text
            if row.state == EXCLUDED and line and line.exclusion:
                decision = line.decisions.get(None)
                by = who_and_when(decision) if decision else f"Written at {line.exclusion.location}"
                exclusions.append((row.id, text, line.exclusion.reason, line.exclusion.detail, by))
            elif row.state != COVERED:
                cases = ", ".join(f"{grid.columns[at].id} ({row.cells[at].word})" for at in sorted(row.cells))
                gaps.append((row.id, row.state.word, group.title, text, cases))
            links += [(row.id, text, *link) for link in _links(matrix, row)]
    confirmations = [
        (one.rule, ", ".join(one.cases), one.wording, who_and_when(one))
        for one in matrix.reconciliation.old.confirmations
    ]
    places = {line.placed.location for line in matrix.lines.values() if line.placed and line.state == "uncovered"}
    findings = [(str(one.location), one.message) for one in result.outcome.findings if one.location not in places]
    idle = [(grid.columns[at].id, grid.columns[at].title) for at in grid.idle_columns]
    return [
        Table("Gaps", {"Rule": 12, "State": 15, "Section": 20, "Text": 53, "Cases": 20}, gaps),
        Table("Other findings", {"Place": 30, "Finding": 90}, findings),
        Table("Exclusions", {"Rule": 12, "Text": 44, "Reason": 16, "Detail": 24, "Excluded by": 24}, exclusions),
        Table("Links", {"Rule": 12, "Text": 32, "Case": 13, "Title": 25, "State": 13, "Linked by": 25}, links),
        Table("Confirmations", {"Rule": 12, "Cases": 20, "For the wording": 64, "Confirmed by": 24}, confirmations),
        Table("Cases that cover nothing", {"Case": 20, "Title": 100}, idle),
    ]


def _links(matrix: Matrix, row: GridRow) -> Iterator[tuple[str, str, str, str]]:
    for at in sorted(row.cells):
        line, case = matrix.lines[row.id], matrix.cases[at]
        by = who_and_when(line.decisions[at]) if at in line.decisions else f"Written at {line.written[at]}"
        if at not in line.decisions and (respelled := matrix.respelled.get((row.id, at))):
            by += f", as {respelled.written}"
        yield case.id, case.title, row.cells[at].word, by
