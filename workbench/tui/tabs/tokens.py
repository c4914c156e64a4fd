"""The token lab: try a sentence or a token, and look into each token. It works only while it is open."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from workbench.engine.session import Snapshot
from workbench.matching import fold
from workbench.model import Verdict, WorkbenchError
from workbench.model.message import Message
from workbench.model.wording import listed, plural, reveal
from workbench.reports import lab as report
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.review.lab.korean import is_korean, probe
from workbench.review.lab.materials import DeclaredRule, TokenList, gather
from workbench.review.lab.overview import overview
from workbench.review.lab.search import Lab
from workbench.review.lab.sentences import try_sentence
from workbench.review.lab.tokens import profile
from workbench.review.lab.trial import try_token
from workbench.tui.jobs import Job
from workbench.tui.keys import bind, bindings_of
from workbench.tui.tabs.listing import ListTab
from workbench.tui.widgets.input_line import TabInput
from workbench.tui.widgets.rows import ListRow, RowText

_ARROW = "->"
_OVERVIEW, _SENTENCE, _TRIAL = "overview", "try_sentence", "try_token"
_TITLES = {_OVERVIEW: Message("Overview"), _SENTENCE: Message("Try a sentence"), _TRIAL: Message("Try a token")}
_PROMPTS = {
    _SENTENCE: Message("Type a sentence to see which tokens catch it"),
    _TRIAL: Message("Type a new token, or OLD {arrow} NEW to narrow one", arrow=_ARROW),
}


class TokensTab(ListTab):
    BINDINGS: ClassVar = [
        bind(_SENTENCE, "i insert", "Type a sentence to try", f"try('{_SENTENCE}')"),
        bind(_TRIAL, "t f2", "Try a new or narrowed token, without saving", f"try('{_TRIAL}')"),
        bind("view", "v =", "Switch the exemptions off and on"),
    ]
    FILTERS = (Message("all"), Message("lacking in a list"))
    HINTS: ClassVar = {
        _SENTENCE: Message("sentence"),
        _TRIAL: Message("token"),
        "view": Message("exemptions"),
        "search": Message("search"),
    }
    DEFAULT_CSS = "TokensTab > RowList { width: 38%; max-width: 56; }"

    def __init__(self) -> None:
        super().__init__()
        self.exemptions = True
        self.typed = dict.fromkeys(_PROMPTS, "")
        self._gathering: Job[Lab] = Job(self, self.redraw_if_open)
        self._answering: Job[tuple[object, list[Line], str]] = Job(self, self.show_details)
        self._probing: Job[list[Line]] = Job(self, self.show_details)

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.is_settled:
            self._gathering.start(partial(self._make_lab, self.exemptions), key=(snapshot.runs, self.exemptions))
        super().show(snapshot)

    def _make_lab(self, exemptions: bool) -> Lab:
        with self.app.background_engine() as engine:
            return Lab(gather(engine), exemptions=exemptions)

    @property
    def lab(self) -> Lab | None:
        return self._gathering.result

    @property
    def _stale(self) -> bool:
        return not (self.snapshot.is_settled and self._gathering.result_for((self.snapshot.runs, self.exemptions)))

    def rows(self) -> Iterator[ListRow]:
        lab = self.lab
        # These rows are there before the lab, so that a sentence can be typed at once.
        if not self.is_narrowed and (lab is None or lab.lists or lab.rules):
            yield from (ListRow(key, None) for key in _TITLES)
        if lab is None:
            return
        lists = sorted(lab.lists, key=lambda one: one.name not in lab.family)
        holders: list[TokenList | DeclaredRule] = [*lists, *lab.rules]
        for holder in holders:
            key = (type(holder).__name__, holder.label)
            self.fold_if_new([key])
            expected = [one for one in lab.expected_in(holder) if not one.missing]
            rows = []
            for form in dict.fromkeys(fold(entry.text) for entry in holder.entries):
                lacking = any(form not in one.forms for one in expected)
                if (lacking or self.filter == "all") and self.matches_search(form, holder.label):
                    rows.append(ListRow((*key, form), form, key, lacking))
            blocked = isinstance(holder, TokenList) and bool(holder.missing)
            if rows or (blocked and self.matches_search(holder.label)):
                yield from (ListRow(key, holder, needs_attention=blocked), *rows)

    def row_text(self, row: ListRow) -> RowText:
        if isinstance(row.key, str):
            off = row.key == _OVERVIEW and not self.exemptions
            note = Message("exemptions off") if off else reveal(self.typed.get(row.key, ""))
            return RowText([strong(" " + _TITLES[row.key] + " "), Span(note, "accent")], (), self._stale)
        if isinstance(row.item, str):
            return RowText(
                [Span(f"   {row.item}")],
                [Span(" " + Message("lacking") if row.needs_attention else "", "unproven")],
                self._stale,
            )
        size = muted(f" {len({fold(entry.text) for entry in row.item.entries})}")
        right = [Span(" "), badge(Verdict.BLOCKED)] if row.needs_attention else [size]
        return RowText([self.fold_mark(row), Span(row.item.label)], right, self._stale)

    def nothing(self) -> Iterator[Line]:
        if self.lab is None:
            yield line(Message("The token lists are read once the gates have run."))
        else:
            yield from (line(report.NO_LISTS), *report.caveat_lines(self.lab, inputs=True))

    def details(self, row: ListRow) -> Iterator[Line]:
        """The last answer for this row, while another thread works out the current one."""
        lab, typed = self.lab, self.typed.get(str(row.key), "")
        if lab is None:
            yield from self.nothing()
            return
        question = (lab, row.key, typed)
        self._answering.start(lambda: (row.key, *self._work_out(lab, row, typed)), key=question)
        answered, lines, token = self._answering.result or (None, [], "")
        if answered != row.key:
            yield line(muted(Message("Working…")))
            return
        yield from (*report.mode_lines(lab), *lines)
        if is_korean(token):
            if self._answering.result_for(question):
                replaces = typed.rpartition(_ARROW)[0] or None
                self._probing.start(lambda: list(report.probe_lines(probe(lab, token, replaces))), key=question)
            probes = self._probing.result_for(question)
            yield from [BLANK, line(muted(Message("Probing Korean forms…")))] if probes is None else probes
        if token:
            yield from report.caveat_lines(lab, inputs=True)

    def _work_out(self, lab: Lab, row: ListRow, typed: str) -> tuple[list[Line], str]:
        """The lines, and the token that they are about."""
        if row.key == _OVERVIEW:
            return [line(muted(self._introduction())), BLANK, *report.overview_lines(lab, overview(lab))], ""
        if isinstance(row.item, str):
            return list(report.profile_lines(profile(lab, row.item))), row.item
        if row.item is not None:
            return list(_holder_lines(row.item)), ""
        if not fold(typed):
            return [line(_PROMPTS[str(row.key)] + "."), line(muted(Message("Enter begins.")))], ""
        if row.key == _SENTENCE:
            return list(report.sentence_lines(lab, try_sentence(lab, typed))), ""
        old, arrow, new = typed.rpartition(_ARROW)
        try:
            return list(report.token_trial_lines(try_token(lab, new.strip(), old if arrow else None))), new.strip()
        except WorkbenchError as error:
            return [line(str(error))], ""

    def _introduction(self) -> str:
        key = self.app.keys.of(bindings_of(type(self))[_SENTENCE])[0]
        return Message("A token is a phrase that a gate looks for. Press {key} to try a sentence on them.", key=key)

    def action_try(self, action: str) -> None:
        """Have the person type a sentence or a token, and answer as they do."""

        def changed(text: str) -> None:
            self.typed[action] = text
            self._select(self.list.find(action) or 0)

        row = self.list.current
        if action == _TRIAL and row and isinstance(row.item, str):
            self.typed[action] = f"{row.item} {_ARROW} {row.item}"
        self.search, self.filter = "", self.FILTERS[0]
        self.redraw()
        changed(self.typed[action])
        self.screen.query_one(TabInput).open(self.typed[action], _PROMPTS[action], changed)

    def action_enter(self) -> None:
        if (row := self.list.current) and row.key in _PROMPTS:
            self.action_try(str(row.key))
        else:
            super().action_enter()

    def action_view(self) -> None:
        self.exemptions = not self.exemptions
        self.show(self.snapshot)


def _holder_lines(holder: TokenList | DeclaredRule) -> Iterator[Line]:
    at = holder.entries[0].location if holder.entries else None
    size = plural(len({fold(entry.text) for entry in holder.entries}), "token")
    yield line(strong(holder.label), "  " + size if at else "", muted(f"  {at}" if at else ""), location=at)
    if isinstance(holder, DeclaredRule):
        yield line(Message("A declared rule."))
    else:
        yield from (report.missing_line(holder.label, one) for one in holder.missing)
        yield from (
            line(Message("Searched for by {gates}.", gates=listed(gates))) for gates in holder.uses.values() if gates
        )
