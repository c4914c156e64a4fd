"""What ties cases to rules, excuses rules, and ties results to cases."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.matching import Regex, fold
from workbench.model import Blocked, Cause, Location
from workbench.sources import nodes
from workbench.sources.cases.model import Case, CaseRun
from workbench.sources.nodes import Mapping, Node, Scalar

# Test names cannot hold a hyphen or a dot, so R_2_1 is as well.
_OUR_ID = re.compile(r"(?<![A-Za-z0-9])R[-_](\d+)[._](\d+)(?![0-9A-Za-z]|\.\d)", re.IGNORECASE)
_WORD = re.compile(r"[a-z]+|\d+|[^\W\d_a-z]+")
_PARAMETERS = re.compile(r"\[.*\]$")
_STRUCK = re.compile(r"~~.*?~~|^~~.*|^[^~]*~~$")
_LONGEST_ID = 6


class Link(NamedTuple):
    rule: str
    case: str | None
    """None for an entry of a links file that lists no case."""
    location: Location


class Exclusion(NamedTuple):
    target: str
    by_section: bool
    reason: str
    detail: str
    location: Location


class RuleNames:
    """Tells the references that mean a rule from ticket keys and other tags."""

    def __init__(self, known: Collection[str], pattern: Regex | None) -> None:
        self.known = known
        self.pattern = pattern

    def in_text(self, text: str) -> list[str]:
        text = _STRUCK.sub("", text)
        if self.pattern is None:
            return [f"R-{match[1]}.{match[2]}" for match in _OUR_ID.finditer(text)]
        spans = self.pattern.spans(text)
        return [text[a:b] for a, b in spans if not re.search("[A-Za-z0-9]", text[max(0, a - 1) : a] + text[b : b + 1])]

    def in_reference(self, reference: str) -> list[str]:
        return [reference] if self.pattern is None and reference in self.known else self.in_text(reference)


def links_in_file(roots: Iterable[Node]) -> list[Link]:
    """From `[{rule_id, tc_ids}]`, the same under `coverage`, or a map of each rule to its cases."""
    links = []
    for root in roots:
        body = root.get("coverage") or root
        if isinstance(body, Mapping):
            entries: list[tuple[Scalar, Node]] = [(body.keys[name], value) for name, value in body.values.items()]
        else:
            entries = [(_scalar(_field(entry, "rule_id")), _field(entry, "tc_ids")) for entry in _records(body)]
        for rule, cases in entries:
            case_nodes = cases.children if isinstance(cases, nodes.Sequence) else [cases]
            named = [_scalar(case) for case in case_nodes]
            links += [Link(rule.name.strip(), case.name.strip(), case.location) for case in named]
            if not named:
                links.append(Link(rule.name.strip(), None, rule.location))
    return links


def exclusions_in_file(roots: Iterable[Node]) -> list[Exclusion]:
    """From `[{rule_id or section, reason, detail}]`, also under `exclusions`."""
    found = []
    for root in roots:
        for entry in _records(root.get("exclusions") or root):
            section = None if entry.get("rule_id") else entry.get("section") or entry.get("sec_id")
            reason, detail = (_scalar(n).name if n and n.data else "" for n in map(entry.get, ("reason", "detail")))
            target = _scalar(section or _field(entry, "rule_id"))
            found.append(Exclusion(target.name.strip(), section is not None, fold(reason), detail, target.location))
    return found


def _records(node: Node) -> list[Node]:
    if not isinstance(node, nodes.Sequence):
        raise Blocked(Cause.MALFORMED, f"{node.path} is a {node.noun}, not a list", node.location)
    return node.items


def _field(entry: Node, name: str) -> Node:
    if (value := entry.get(name)) is None:
        raise Blocked(Cause.MALFORMED, f'{entry.path} has no "{name}"', entry.location)
    return value


def _scalar(node: Node) -> Scalar:
    if not isinstance(node, Scalar) or node.is_empty:
        raise Blocked(Cause.MALFORMED, f"{node.path} should be text", node.location)
    return node


def runs_by_case(cases: Sequence[Case], runs: Iterable[CaseRun]) -> Iterator[tuple[int | None, CaseRun]]:
    """Each run with the position of each case that it is a run of, or with None."""
    exact: defaultdict[str, list[int]] = defaultdict(list)
    by_title: defaultdict[str, list[int]] = defaultdict(list)
    by_words: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, case in enumerate(cases):
        exact[case.id].append(index)
        by_title[fold(case.title)].append(index)
        # A bare number or word in a test's name may mean anything, so only an id with both counts there.
        if re.search(r"\d", case.id) and re.search(r"[^\W\d_]", case.id):
            by_words[_words(case.id)].append(index)
    for run in runs:
        names = [*run.case_ids, f"{run.classname}.{run.name}", run.name]
        found = [index for name in names for index in exact.get(name) or exact.get(_other_spelling(name)) or []]
        if (
            not found
            and len(same := by_title.get(fold(run.name)) or by_title[fold(_PARAMETERS.sub("", run.name))]) == 1
            and not run.case_ids
        ):
            found = list(same)
        indexes = dict.fromkeys(found or _named_in(_words(_PARAMETERS.sub(r" x \g<0>", run.name)), by_words))
        yield from ((index, run) for index in indexes or [None])


def _other_spelling(name: str) -> str:
    """TestRail writes case 12 as `C12` too."""
    if name.isdigit():
        return f"C{name}"
    return name[1:] if re.fullmatch(r"C\d+", name) else name


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def _named_in(words: tuple[str, ...], by_words: dict[tuple[str, ...], list[int]]) -> Iterator[int]:
    """Ids among the words. One that another number follows is a different id: TC-1-2 is not TC-1."""
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _LONGEST_ID) + 1):
            if not (end < len(words) and words[end].isdigit()):
                yield from by_words.get(words[start:end], ())
