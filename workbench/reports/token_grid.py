"""The grid of a content project: token lists and declared rules against sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from workbench.gates.inputs import Entry
from workbench.matching import MatchRules, fold
from workbench.model import Location, Missing
from workbench.model.message import Message, joined
from workbench.model.wording import plural
from workbench.reports.grid import COVERED, EXCLUDED, UNCOVERED, Column, Grid, GridRow, Group, Mark
from workbench.reports.lines import Line, Role, line, muted, strong
from workbench.review.lab.materials import SHARED, DeclaredRule, TokenList
from workbench.review.lab.search import Lab

_BLOCKED = Mark("?", "BLOCKED", "blocked")
_EXAMPLE = Mark("e", Message("example"), "accent")
_FREED = Mark("-", Message("exempt"), "muted")
_OVER = Mark("✗", Message("overblocks"), "fail")
_GROUPS: dict[str, tuple[str, Role, Mark]] = {
    "must_block": ("B", "strong", Mark("✓", Message("blocks"), "pass")),
    "must_pass": ("P", "accent", _OVER),
    "known_bypass": ("K", "unproven", Mark("!", Message("now caught"), "unproven")),
    "example": ("E", "muted", _EXAMPLE),
}
_COVERED_MEANS = Message("covered means that the token catches a sentence that must be blocked")
_GROUP_WORDS = {
    "must_block": Message("must be blocked"),
    "must_pass": Message("must pass"),
    "known_bypass": Message("known to slip through"),
    "example": Message("example"),
}


def token_grid(lab: Lab) -> Grid | None:
    """None for a project that declares neither rules nor sentences."""
    return _TokenGridBuilder(lab).grid() if lab.materials.wants_grid else None


class _TokenGridBuilder:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.sentences = sorted(lab.sentences, key=lambda one: list(_GROUPS).index(one.group))
        self.lists = [one for one in lab.lists if one.name in lab.family or any(s.tokens is one for s in lab.sentences)]
        self.places: defaultdict[str, dict[str, Location | None]] = defaultdict(dict)
        self.columns: list[Column] = []
        holders: list[TokenList | DeclaredRule] = [*self.lists, *lab.rules]
        tokens = [entry.text for one in holders for entry in one.entries]
        matchers = {rules: lab.matcher(tokens, rules) for rules in {one.rules for one in self.sentences}}
        self.cells: dict[MatchRules, dict[str, dict[int, Mark]]] = {rules: {} for rules in matchers}
        counts: Counter[str] = Counter()
        for index, one in enumerate(self.sentences):
            letter, role, mark = _GROUPS[one.group]
            counts[letter] += 1
            self.columns.append(Column(f"{letter}{counts[letter]}", f"{one.group}: {one.text}", role, one.text))
            for hit in matchers[one.rules].hits(one.text) if tokens else ():
                cells = self.cells[one.rules].setdefault(one.rules.fold(hit.token), {})
                cells[index] = cells.get(index, _FREED) if hit.exemption else mark

    def grid(self) -> Grid:
        groups = [
            Group(one.label, "", [*self.missing_rows(one.label, one.missing), *self.rows(one.label, one.entries)])
            for one in self.lists
        ]
        shared = sum(one.subject == SHARED for one in self.lists)
        groups[shared:shared] = [Group(rule.label, "", self.rule_rows(rule)) for rule in self.lab.rules]
        unread = [
            row
            for subject, missing_input in self.lab.missing
            for row in self.missing_rows(f"{subject} {missing_input.input}", [missing_input])
        ]
        groups += [Group(Message("Not read"), "", unread)] if unread else []
        missing = len(unread) + sum(len(one.missing) for one in self.lists)
        present = {one.group for one in self.sentences}
        notes = [
            joined(", ", (f"{_GROUPS[group][0]}: " + _GROUP_WORDS[group] for group in _GROUPS if group in present))
            or Message("no sentences")
        ]
        notes += [_COVERED_MEANS]
        notes += [Message("{inputs} BLOCKED", inputs=plural(missing, "input"))] if missing else []
        notices = [_COVERED_MEANS]
        title = Message("tokens")
        return Grid(
            title, None, groups, self.columns, notes, self.describe_row, self.describe_cell, title, notices, notes[0]
        )

    def missing_rows(self, owner: str, missing: Iterable[Missing]) -> Iterator[GridRow]:
        for missing_input in missing:
            self.places[text := owner + ": " + str(missing_input)][owner] = missing_input.location
            yield GridRow(text, text, _BLOCKED, {})

    def rule_rows(self, rule: DeclaredRule) -> list[GridRow]:
        if rule.entries:
            return self.rows(rule.label, rule.entries)
        text: str = Message("{rule} has no tokens", rule=rule.label)
        if rule.other_means:
            text += Message(", and relies on {means}", means=", ".join(rule.other_means))
        self.places[text][rule.label] = rule.location
        return [GridRow(text, text, EXCLUDED if rule.other_means else UNCOVERED, {})]

    def rows(self, owner: str, entries: Iterable[Entry]) -> list[GridRow]:
        rows = []
        for entry in {fold(entry.text, "jvm"): entry for entry in entries}.values():
            found = (by_form.get(rules.fold(entry.text), {}) for rules, by_form in self.cells.items())
            cells = {index: mark for some in found for index, mark in some.items()}
            states = ((_OVER, _OVER), (_GROUPS["must_block"][2], COVERED), (_EXAMPLE, _EXAMPLE))
            state = next((state for mark, state in states if mark in cells.values()), UNCOVERED)
            self.places[text := entry.text.strip(" \n")][owner] = entry.location
            rows.append(GridRow(text, text, state, cells))
        return rows

    def describe_row(self, row: GridRow) -> Iterator[Line]:
        yield line(strong(row.text + " "), row.state.span)
        for owner, at in self.places[row.id].items():
            yield line(owner, muted(f"  {at}" if at else ""), hang=2, location=at)

    def describe_cell(self, row: GridRow | None, column: int) -> Iterator[Line]:
        one, mark = self.sentences[column], row.cells.get(column) if row else None
        state = mark.span if mark else muted(Message("not caught by this token") if row else "")
        name, group = strong(f"{self.columns[column].id} "), muted("(" + _GROUP_WORDS[one.group] + ")  ")
        yield line(name, one.text + " ", group, state, muted(f"  {one.location}"), hang=3, location=one.location)
