"""Makes one rule of each id that a spec defines, with its body."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from workbench.matching import Regex
from workbench.model import Finding, Location
from workbench.model.message import Message
from workbench.spec.slicing.collector import Draft
from workbench.spec.slicing.definitions import Definition, Passage, definitions, passages_of, says_something
from workbench.spec.slicing.language import is_normative, makes_exception
from workbench.spec.slicing.meaning import attach_unnumbered
from workbench.spec.slicing.statements import DataRow, Statement
from workbench.spec.slicing.uncounted import uncounted_items
from workbench.spec.slicing.written_ids import begins_with_mistyped_id, ids_in

_TEMPLATE_MARK = re.compile(r"\((?:mandatory|required|필수)\)$")
"""After a heading, it says that a template's section must be filled in."""


class _Place(NamedTuple):
    definition: Definition
    path: str
    passages: Sequence[Passage]
    """All those of its file."""

    @property
    def row(self) -> DataRow | None:
        return self.passages[self.definition.passages.start].row

    @property
    def location(self) -> Location:
        return Location.of_line(self.path, self.passages[self.definition.passages.start].first.line)


def with_own_ids(drafts: Sequence[Draft], pattern: Regex) -> list[Draft]:
    """Text outside the ids' bodies stays a rule if it is normative or an exception. The rest is unnumbered."""
    files = {draft.source.path: passages_of(draft) for draft in drafts}
    places = [_Place(one, path, passages) for path, passages in files.items() for one in definitions(passages, pattern)]
    parts, faults = _choose(places)
    chosen = {id(place) for found in parts.values() for place in found}
    # A body that begins later lies inside an earlier one, and takes its passages from it.
    owners = {(place.path, at): place for place in places if id(place) in chosen for at in place.definition.passages}
    bodies: defaultdict[int, list[int]] = defaultdict(list)
    for (_, at), place in sorted(owners.items(), key=lambda pair: pair[0]):
        bodies[id(place)].append(at)
    known = {*parts, *(name for place in places for name in place.definition.further_ids)}
    statements = {path: list(_unnumbered(path, passages, owners, pattern, known)) for path, passages in files.items()}
    named_along: set[str] = set()
    for first, *details in parts.values():
        rule = _rule(first, bodies[id(first)])
        statements[first.path].append(rule)
        others = [name for name in first.definition.other_ids if name not in parts and name not in named_along]
        statements[first.path] += [replace(rule, own_id=name) for name in dict.fromkeys(others)]
        named_along.update(others)
        for name, text in first.definition.beside:
            if name not in parts and name not in named_along:
                statements[first.path].append(replace(rule, own_id=name, text=text))
                named_along.add(name)
        for place in details:
            detail = _rule(place, bodies[id(place)])
            rule.text, rule.formula = f"{rule.text} {detail.text}".strip(), f"{rule.formula} {detail.formula}".strip()
            rule.targets += detail.targets
            statements[place.path].append(replace(detail, skipped_as="part-of-an-earlier-rule"))
    for in_file in statements.values():
        in_file.sort(key=lambda one: (one.section, one.line, one.block))
        attach_unnumbered(in_file)
    return [
        replace(
            draft,
            statements=statements[draft.source.path],
            faults=tuple(fault for fault in faults if fault.location.path == draft.source.path),
            uncounted=list(uncounted_items(files[draft.source.path], statements[draft.source.path], pattern)),
        )
        for draft in drafts
    ]


def _choose(places: Sequence[_Place]) -> tuple[dict[str, list[_Place]], list[Finding]]:
    """For each id its definition and what goes on with it, and a finding for each second definition."""
    by_id: defaultdict[str, list[_Place]] = defaultdict(list)
    for place in places:
        by_id[place.definition.id].append(place)
    parts, faults = {}, []
    for name, found in by_id.items():
        sure = [place for place in found if not place.definition.is_doubtful]
        first, *later = sure or found[:1]
        parts[name] = [first]
        for place in later:
            relations = {_relation(earlier, place) for earlier in parts[name]}
            if "twice" in relations:
                message = Message(
                    "{name} is defined a second time. Give one of the two another id. The first is in {path}.",
                    name=name,
                    path=first.path,
                )
                faults.append(Finding(place.location, message))
            if relations != {"mention"}:
                parts[name].append(place)
    return parts, faults


def _relation(first: _Place, second: _Place) -> Literal["twice", "detail", "mention"]:
    """A row of an overview and a titled passage are one rule. A row of a table of another kind only traces it."""
    forms = {first.definition.form, second.definition.form}
    if first.row and second.row:
        if first.row.labels == second.row.labels:
            return "twice"
        return "detail" if says_something(second.row) or _words(second.row) > _words(first.row) else "mention"
    if forms == {"row", "title"}:
        return "detail" if first.row or says_something(second.row) else "mention"
    if forms == {"row", "text"} and not says_something(first.row or second.row):
        return "detail" if first.row else "mention"
    return "twice"


def _words(row: DataRow) -> int:
    """Of its longest cell."""
    return max(len(cell.text.split()) for cell in row.cells)


def _rule(place: _Place, body: Sequence[int]) -> Statement:
    definition, passages = place.definition, place.passages
    head = passages[definition.passages.start]
    rest = [passages[at] for at in body if at not in (definition.passages.start, definition.id_at)]
    statements = [one for at in (definition.passages.start, *body) for one in passages[at].statements]
    texts = [definition.text, *(_with_mark(passage) for passage in rest)]
    if head.heading and rest and definition.text[-1:].isalnum():
        texts[0] += ":"
    return replace(
        head.first,
        text=" ".join(filter(None, texts)) or definition.id,
        context=head.row.context if head.row else head.first.context,
        origin="table-row" if head.row else head.first.origin,
        end_line=max(one.end_line for one in statements),
        formula=" ".join(dict.fromkeys(one.formula for one in statements if one.formula)),
        targets=_targets(head, [passages[at] for at in body if at != definition.passages.start]),
        own_id=definition.id,
        skipped_as="",
        cut_from="",
    )


def _targets(head: Passage, body: Sequence[Passage]) -> tuple[str, ...]:
    """In order. The statements of a passage may all have the same ones, which count once."""
    each = (dict.fromkeys(one.targets for one in passage.statements) for passage in (head, *body))
    return tuple(address for of_passage in each for targets in of_passage for address in targets)


def _with_mark(passage: Passage) -> str:
    return passage.text if passage.row else f"{passage.first.mark} {passage.text}".strip()


def _unnumbered(
    path: str, passages: Sequence[Passage], owners: dict[tuple[str, int], _Place], pattern: Regex, known: set[str]
) -> Iterator[Statement]:
    """Text with an id that is defined nowhere may be its definition, in a form that is not recognised."""
    numbered_section = None
    for at, passage in enumerate(passages):
        if (path, at) in owners:
            numbered_section = passage.first.section
            continue
        starts = [cell.text for cell in passage.row.cells[:2]] if passage.row else [passage.text]
        has_stray_id = any(begins_with_mistyped_id(text, pattern) for text in starts)
        has_stray_id |= any(name not in known for name in ids_in(passage.text, pattern))
        for one in passage.statements:
            # What follows "The server MUST:" binds as much as those words do.
            text = _TEMPLATE_MARK.sub("", one.text) if one.is_heading else one.text
            is_bound = has_stray_id or any(map(is_normative, (text, one.lead_in, "" if one.row else one.context)))
            is_bound |= one.section == numbered_section and makes_exception(one.text)
            if one.skipped_as != "heading":
                yield one if one.skipped_as or is_bound else replace(one, skipped_as="unnumbered")
