"""Linking, excluding and undoing from the Coverage tab."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from workbench.files.records import author
from workbench.model import ResultKey, WorkbenchError
from workbench.model.message import Message
from workbench.model.wording import listed, plural
from workbench.reports.decisions import what_was_done
from workbench.review import linking
from workbench.spec.coverage import Matrix
from workbench.spec.decisions import Decision
from workbench.tui.tabs.grids import GridTab
from workbench.tui.tabs.reason_dialog import ReasonDialog

_HANGUL = re.compile("[가-힣]")


class _Step(NamedTuple):
    gate: ResultKey
    made: list[Decision]
    before: list[Decision]
    """The decisions that would put everything back."""


class Linker:
    """Writes at once, in the order of the keys. The engine then reads the record like any other saved file."""

    def __init__(self, tab: GridTab) -> None:
        self._tab = tab
        self._steps: list[_Step] = []
        self._unread: dict[tuple[str, str, str], tuple[Decision, int | None]] = {}
        """What was written, by record, rule and case, with the line that the engine had for it at the time."""

    @cached_property
    def _author(self) -> str:
        return author(self._tab.session.project.root)

    def unread(self, matrix: Matrix, rule: str, case: str) -> Decision | None:
        """A decision that is written, and that the matrix does not have yet. Keys can come faster than a run."""
        key = (matrix.decisions.path, rule, case)
        if key in self._unread and self._unread[key][1] != matrix.decisions.lines.get((rule, case)):
            del self._unread[key]
        return self._unread[key][0] if key in self._unread else None

    def toggle_link(self, gate: ResultKey, rule: str, position: int) -> None:
        """A suspect link is made anew, for the wording that is on the screen."""
        matrix = self._matrix(gate)
        case, line = matrix.cases[position].id, matrix.lines.get(rule)
        unread = self.unread(matrix, rule, case)
        if unread and not unread.takes_back:
            self._do(gate, [unread.taken_back()])
        elif not unread and line and position in line.cases:
            self._do(gate, [linking.unlink(matrix, rule, case)])
        else:
            self._do(gate, [linking.link(matrix, rule, case)])

    def toggle_exclusion(self, gate: ResultKey, target: str) -> None:
        """`target` is a rule or a section."""
        matrix = self._matrix(gate)
        if target in matrix.lines and matrix.lines[target].exclusion:
            self._do(gate, linking.include(matrix, target))
            return
        rules = [line.rule for line in linking.to_exclude(matrix, target)]
        question = Message("Why does {target} need no case?  {text}", target=target, text=rules[0].text)
        if target not in matrix.lines:
            names = listed(rule.id for rule in rules)
            question = Message(
                "Why does {target} need no cases? This excludes {rules}: {names}.",
                target=target,
                rules=plural(len(rules), "rule"),
                names=names,
            )

        def exclude(answer: tuple[str, str] | None) -> None:
            if answer:
                try:
                    self._matrix(gate)  # It may have become BLOCKED while the question was open.
                    self._do(gate, linking.exclude(matrix, target, *answer))
                except WorkbenchError as error:
                    self._tab.app.say(str(error), "error")

        is_korean = bool(_HANGUL.search(rules[0].text))
        reasons = sorted(matrix.reasons, key=lambda reason: bool(_HANGUL.search(reason)) != is_korean)
        self._tab.app.push_screen(ReasonDialog(question, reasons), exclude)

    def undo(self) -> tuple[ResultKey, str]:
        """Take back the last step. Returns the gate and the rule that it was about."""
        if not self._steps:
            raise WorkbenchError(Message("There is nothing to undo."))
        gate, made, before = self._steps[-1]
        matrix = self._matrix(gate)
        if any(self._standing(matrix, one) != (None if one.takes_back else one) for one in made):
            self._steps.pop()
            raise WorkbenchError(
                Message("Someone has changed {rule} since, so that step was not undone.", rule=made[0].rule)
            )
        self._write(matrix, before)
        self._steps.pop()
        self._tab.app.say(Message("Undone: {step}", step=next(what_was_done(matrix, made))))
        return gate, made[0].rule

    def _matrix(self, gate: ResultKey) -> Matrix:
        snapshot = self._tab.snapshot
        if snapshot.problems or (snapshot.paused and snapshot.is_stale(gate)):
            raise WorkbenchError(
                Message("What is shown is out of date, so nothing was recorded. Let the gates run first.")
            )
        result = snapshot.report.by_key.get(gate)
        if result is None:
            raise WorkbenchError(Message("Only the rules of a coverage gate can be linked or excluded."))
        return linking.matrix_of(result)

    def _standing(self, matrix: Matrix, about: Decision) -> Decision | None:
        last = self.unread(matrix, *about.key) or matrix.decisions.standing.get(about.key)
        return None if last is None or last.takes_back else last

    def _do(self, gate: ResultKey, decisions: Sequence[Decision]) -> None:
        matrix = self._matrix(gate)
        before = [self._standing(matrix, one) or one.taken_back() for one in decisions]
        self._steps.append(_Step(gate, self._write(matrix, decisions), before))
        _, *surprises = what_was_done(matrix, decisions)
        for sentence in surprises:
            self._tab.app.say(sentence, "warning")
        self._tab.describe()

    def _write(self, matrix: Matrix, decisions: Sequence[Decision]) -> list[Decision]:
        record = matrix.decisions
        signed = linking.record(self._tab.session.project, record.path, decisions, self._author)
        self._unread |= {(record.path, *one.key): (one, record.lines.get(one.key)) for one in signed}
        self._tab.session.change(lambda: None, {record.path})  # The watcher would tell it later.
        return signed
