"""What ties cases to rules, and what excuses rules."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from workbench.matching import Regex, fold
from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import nodes
from workbench.sources.cases.header import without_denied, words
from workbench.sources.cases.model import Case
from workbench.sources.nodes import Mapping, Node, Scalar

# Test names cannot hold a hyphen or a dot, so R_2_1 is as well.
_OUR_ID = re.compile(r"(?<![A-Za-z0-9])R[-_](\d+)[._](\d+)(?![0-9A-Za-z]|\.\d)", re.IGNORECASE)
_SPACED_ID = re.compile(r"(?<![\w.-])[A-Za-z]{2,} \d+(?:[-.]\d+)*(?![\w-])")
_ENDING = re.compile(r"(?:[-.]\d+|-[A-Z](?![\w-]))+")
_PREFIX = re.compile(r"(?:(?<![^\W_])([^\W\d_][^\W_]*)-|(?<![^\W_])([A-Z][A-Z0-9]*)[_.])$")
_LINKING_PREFIX = re.compile(
    r"(?:tc|ts|ut|it|st|at|uat|sit|e2e|t|tests?|(?:test)?case|req(?:uirement)?s?|rules?|covers|verifies|테스트)\d*",
    re.IGNORECASE,
)
_LONGEST_PREFIX = 40
_STRUCK = re.compile(r"~~.*?~~|^~~.*|^[^~]*~~$")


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
        if "~~" in text:
            text = _STRUCK.sub("", text)
        text = without_denied(text)
        if self.pattern is None:
            ours = (match for match in _OUR_ID.finditer(text) if not _has_own_prefix(text, match.start()))
            return [f"R-{match[1]}.{match[2]}" for match in ours]
        spans = [(start, _end_of_id(text, end)) for start, end in self.pattern.spans(text)]
        spans = [(start, end) for start, end in spans if not _has_own_prefix(text, start)]
        return [text[a:b] for a, b in spans if not re.search("[A-Za-z0-9]", text[max(0, a - 1) : a] + text[b : b + 1])]

    def in_reference(self, reference: str) -> list[str]:
        return [reference] if self.pattern is None and reference in self.known else self.in_text(reference)


def _has_own_prefix(text: str, start: int) -> bool:
    """`ADMIN-FR-2` is another id, while `TC-FR-2` and `test_login_FR-2` are named after `FR-2`."""
    prefix = _PREFIX.search(text, max(0, start - _LONGEST_PREFIX), start) if start else None
    return prefix is not None and not _LINKING_PREFIX.fullmatch(prefix[1] or prefix[2])


def _end_of_id(text: str, end: int) -> int:
    """`BR-1.2` and `BR-1-A` do not name `BR-1`, though a pattern may fit only that much of them."""
    ending = _ENDING.match(text, end)
    return ending.end() if ending else end


def spaced_ids(case: Case) -> list[str]:
    """Those such as `BR 01` in its link cells, which its references hold as two words."""
    cells = (value for _, value in case.details if " " in value and {*words(value)} <= {*case.references})
    return [found for cell in cells for found in _SPACED_ID.findall(_STRUCK.sub("", cell))]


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
        raise Blocked(
            Cause.MALFORMED, Message("{path} is a {noun}, not a list", path=node.path, noun=node.noun), node.location
        )
    return node.items


def _field(entry: Node, name: str) -> Node:
    if (value := entry.get(name)) is None:
        raise Blocked(Cause.MALFORMED, Message('{path} has no "{name}"', path=entry.path, name=name), entry.location)
    return value


def _scalar(node: Node) -> Scalar:
    if not isinstance(node, Scalar) or node.is_empty:
        raise Blocked(Cause.MALFORMED, Message("{path} should be text", path=node.path), node.location)
    return node
