"""The token lab: try a sentence or a token, and look into each token. It works only while it is open."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from workbench.engine.session import Session, Snapshot
from workbench.matching import fold
from workbench.model import Verdict, WorkbenchError
from workbench.model.wording import listed, plural, reveal
from workbench.reports import lab as report
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.review.lab.background import Latest, gather_live
from workbench.review.lab.korean import is_korean, probe
from workbench.review.lab.materials import DeclaredRule, TokenList
from workbench.review.lab.overview import overview
from workbench.review.lab.search import Lab
from workbench.review.lab.sentences import try_sentence
from workbench.review.lab.tokens import profile
from workbench.review.lab.trial import try_token
from workbench.tui.tabs.listing import ListTab
from workbench.tui.widgets.rows import Look, Row

_ARROW = "->"
_OVERVIEW, _SENTENCE, _TRIAL = "overview", "try_sentence", "try_token"
_TITLES = {_OVERVIEW: "Overview", _SENTENCE: "Try a sentence", _TRIAL: "Try a token"}


class TokensTab(ListTab):
    FILTERS = ("all", "lacking in a list")
    HINTS: ClassVar = {_SENTENCE: "sentence", _TRIAL: "token", "view": "exemptions", "search": "search"}
    PROMPTS: ClassVar = {
        _SENTENCE: "Type a sentence to see which tokens catch it",
        _TRIAL: f"Type a new token, or OLD {_ARROW} NEW to narrow one",
    }
    DEFAULT_CSS = "TokensTab > Rows { width: 38%; max-width: 56; }"

    def __init__(self, name: str, session: Session) -> None:
        super().__init__(name, session)
        self.lab: Lab | None = None
        self.typed = dict.fromkeys(self.PROMPTS, "")
        self._asked = self._run = 0
        """The run whose inputs were last asked for, and the one that the lab holds."""
        self._gathering, self._answering, self._probing = Latest(), Latest(), Latest()
        self._seen: set[tuple[str, ...]] = set()
        self._question: object = None
        self._answer: tuple[object, list[Line]] = (None, [])

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.is_settled and snapshot.runs != self._asked:
            self._asked = snapshot.runs
            future = self._gathering.submit(lambda: Lab(gather_live(self.session)))
            self.when_done(future, partial(self._take, snapshot.runs))
        super().show(snapshot)

    def _take(self, run: int, lab: Lab) -> None:
        self.lab = lab if self.lab is None or self.lab.exemptions else Lab(lab.materials, exemptions=False)
        self._run = run
        if self.display:
            self.redraw()

    @property
    def _stale(self) -> bool:
        return not self.snapshot.is_settled or self._run != self.snapshot.runs

    def rows(self) -> Iterator[Row]:
        lab = self.lab
        if lab is None or not (lab.lists or lab.rules):
            return
        yield from (Row(key, None) for key in _TITLES if not self.narrowing)
        holders: list[TokenList | DeclaredRule] = [
            *sorted(lab.lists, key=lambda one: one.name not in lab.family),
            *lab.rules,
        ]
        for holder in holders:
            key = (type(holder).__name__, holder.label)
            if key not in self._seen:
                self._seen.add(key)
                self.folded.add(key)
            expected = [one for one in lab.expected_in(holder) if not one.gaps]
            rows = []
            for form in dict.fromkeys(fold(entry.text) for entry in holder.entries):
                lacking = any(form not in one.forms for one in expected)
                if (lacking or self.filter == "all") and self.found(form, holder.label):
                    rows.append(Row((*key, form), form, key, lacking))
            blocked = isinstance(holder, TokenList) and bool(holder.gaps)
            if rows or (blocked and self.found(holder.label)):
                yield from (Row(key, holder, needs_attention=blocked), *rows)

    def look(self, row: Row) -> Look:
        if isinstance(row.key, str):
            off = row.key == _OVERVIEW and self.lab is not None and not self.lab.exemptions
            note = "exemptions off" if off else reveal(self.typed.get(row.key, ""))
            return Look([strong(f" {_TITLES[row.key]} "), Span(note, "accent")], (), self._stale)
        if isinstance(row.item, str):
            return Look([Span(f"   {row.item}")], [Span(" lacking" * row.needs_attention, "unproven")], self._stale)
        size = muted(f" {len({fold(entry.text) for entry in row.item.entries})}")
        right = [Span(" "), badge(Verdict.BLOCKED)] if row.needs_attention else [size]
        return Look([self.fold_mark(row), Span(row.item.label)], right, self._stale)

    def nothing(self) -> Iterator[Line]:
        if self.lab is None:
            yield line("The token lists are read once the gates have run.")
        else:
            yield from (line(report.NO_LISTS), *report.caveat_lines(self.lab, inputs=True))

    def details(self, row: Row) -> list[Line]:
        """The last answer for this row, while another thread works out the current one."""
        lab, typed = self.lab, self.typed.get(str(row.key), "")
        if lab is not None and (question := (lab, row.key, typed)) != self._question:
            self._question = question

            def deliver(answer: tuple[list[Line], str]) -> None:
                if question != self._question:
                    return
                lines, token = answer
                caveats = list(report.caveat_lines(lab, inputs=True)) if token else []
                waiting = [BLANK, line(muted("Probing Korean forms…"))] if is_korean(token) else []
                self._answer = (row.key, [*report.mode_lines(lab), *lines, *waiting, *caveats])
                self.show_details()
                if waiting:
                    replaces = typed.rpartition(_ARROW)[0] or None
                    future = self._probing.submit(lambda: list(report.probe_lines(probe(lab, token, replaces))))
                    self.when_done(future, lambda probes: deliver(([*lines, *probes, *caveats], "")))

            self.when_done(self._answering.submit(lambda: self._work_out(lab, row, typed)), deliver)
        return self._answer[1] if self._answer[0] == row.key else [line(muted("Working…"))]

    def _work_out(self, lab: Lab, row: Row, typed: str) -> tuple[list[Line], str]:
        """The lines, and the token that they are about."""
        if row.key == _OVERVIEW:
            return list(report.overview_lines(lab, overview(lab))), ""
        if isinstance(row.item, str):
            return list(report.profile_lines(profile(lab, row.item))), row.item
        if row.item is not None:
            return list(_holder_lines(row.item)), ""
        if not fold(typed):
            return [line(f"{self.PROMPTS[str(row.key)]}."), line(muted("Enter begins."))], ""
        if row.key == _SENTENCE:
            return list(report.sentence_lines(lab, try_sentence(lab, typed))), ""
        old, arrow, new = typed.rpartition(_ARROW)
        try:
            return list(report.token_trial_lines(try_token(lab, new.strip(), old if arrow else None))), new.strip()
        except WorkbenchError as error:
            return [line(str(error))], ""

    def start_trying(self, action: str) -> tuple[str, Callable[[str], None]]:
        """The text to go on from, and what to call as it changes."""

        def changed(text: str) -> None:
            self.typed[action] = text
            self._select(self.list.find(action) or 0)

        row = self.list.current
        if action == _TRIAL and row and isinstance(row.item, str):
            self.typed[action] = f"{row.item} {_ARROW} {row.item}"
        self.search, self.filter = "", self.FILTERS[0]
        self.redraw()
        changed(self.typed[action])
        return self.typed[action], changed

    def do_enter(self) -> None:
        if (row := self.list.current) and row.key in self.PROMPTS:
            self.post_message(self.Typing(str(row.key)))
        else:
            super().do_enter()

    def do_try_sentence(self) -> None:
        self.post_message(self.Typing(_SENTENCE))

    def do_try_token(self) -> None:
        self.post_message(self.Typing(_TRIAL))

    def do_view(self) -> None:
        """Switch the exemptions off or on."""
        if self.lab:
            self.lab = Lab(self.lab.materials, exemptions=not self.lab.exemptions)
            self.redraw()


def _holder_lines(holder: TokenList | DeclaredRule) -> Iterator[Line]:
    at = holder.entries[0].location if holder.entries else None
    size = plural(len({fold(entry.text) for entry in holder.entries}), "token")
    yield line(strong(holder.label), f"  {size}" if at else "", muted(f"  {at}" if at else ""), location=at)
    if isinstance(holder, DeclaredRule):
        yield line("A declared rule.")
    else:
        yield from report.list_gap_lines(holder)
        yield from (line(f"Searched for by {listed(gates)}.") for gates in holder.uses.values() if gates)
