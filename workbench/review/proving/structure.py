"""Mutations for the kinds that check keys and shapes: remove, change or misplace one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from workbench.gates import Expected, Mutant, Mutation
from workbench.gates.kinds.confined import Confined
from workbench.gates.kinds.enforced import Enforced
from workbench.gates.kinds.parses import Parses
from workbench.gates.kinds.pinned import Pinned
from workbench.gates.kinds.require import Require
from workbench.gates.kinds.schema import Schema
from workbench.matching import Haystack, MatchRules, TokenMatcher
from workbench.model.wording import listed, quoted
from workbench.review.proving.counts import count
from workbench.review.proving.edits import JUNK, REMOVE, changed
from workbench.review.proving.lists import erased
from workbench.sources.nodes import Mapping, Node

_ODD_VALUES: tuple[Any, ...] = (
    JUNK,
    "",
    None,
    0,
    -(10**9),
    10**9,
    0.5,
    True,
    [],
    {},
    [JUNK] * 1000,
    JUNK * 1000,
    {JUNK: JUNK},
)


def require(gate: Require) -> Iterator[Mutation]:
    having = [part for part in gate.candidates() if gate.witnesses(part)]
    parts = having[gate.files - 1 :] if isinstance(gate.files, int) else having[-1:]
    expected = [Expected(says="at least") if isinstance(gate.files, int) else Expected(parts[0].document.path, "lacks")]
    witnesses = [witness for part in parts for witness in gate.witnesses(part)]
    nodes = [witness for witness in witnesses if isinstance(witness, Node)]

    def ways() -> Iterator[dict[str, str | None]]:
        if len(nodes) < len(witnesses):
            matcher = TokenMatcher([need.containing for need in gate.needs if need.containing], MatchRules())
            hits = (pair for part in parts for pair in matcher.search(Haystack.of_part(part)))
            yield erased((passage.source, passage.locate(hit.start, hit.end)) for passage, hit in hits)
            return
        yield changed(gate.in_, dict.fromkeys(nodes, REMOVE))
        # Removing it may leave the file empty, or take the file out of `where`.
        holders = {node.parent: node for node in nodes if isinstance(node.parent, Mapping)}
        stripped = {
            holder: {JUNK: JUNK, **{c.key: c.data for c in holder.children if c not in nodes}} for holder in holders
        }
        yield changed(gate.in_, {**dict.fromkeys(nodes, JUNK), **stripped})

    what, where = listed(map(str, gate.needs)), listed(part.document.path for part in parts)
    yield Mutation(f"remove {what} from {where}", (Mutant(files, expected) for files in ways()))


def enforced(gate: Enforced) -> Iterator[Mutation]:
    by_key = {key: rule for rule in gate.rules.items for key in gate.other_means(rule) or [gate.tokens]}
    for key, rule in by_key.items():
        name = quoted(gate.name_of(rule))
        files = changed(gate.rules, {value: REMOVE for value in rule.children if value.key == key})
        yield Mutation(f"remove {key} from the rule {name}", [Mutant(files, [Expected(rule.source.path, name)])])


def confined(gate: Confined) -> Iterator[Mutation]:
    found = gate.found()[0]
    expected = [Expected(found.source.path, "out of place")]

    def ways() -> Iterator[Mutant]:
        stray = {str(found.key): found.data}
        if found.parent and (above := found.parent.parent) and isinstance(above.data, list):
            yield Mutant(changed(gate.in_, {above: [*above.data, stray]}), expected)
        if isinstance(holder := found.parent, Mapping):
            yield Mutant(changed(gate.in_, {holder: {**holder.data, JUNK: stray}}), expected)
        if isinstance(root := found.root, Mapping):
            yield Mutant(changed(gate.in_, {root: {**root.data, JUNK: stray}}), expected)
            yield Mutant(changed(gate.in_, {root: {**root.data, **stray}}), expected)

    yield Mutation(f"put {found.key} in another place in {found.source.path}", ways())


def pinned(gate: Pinned) -> Iterator[Mutation]:
    pins = gate.values.values
    first, last = gate.in_.parts[0], gate.in_.parts[-1]
    for verb, part, pin, data in (("change", first, pins[0], JUNK), ("remove", last, pins[-1], REMOVE)):
        found = gate.occurrences(part, str(pin.key))
        # Another key keeps the file from being empty, which would block the gate instead.
        holders = {n.parent: {JUNK: JUNK} for n in found if data is REMOVE and n.parent and len(n.parent.children) == 1}
        mutant = Mutant(
            changed(gate.in_, dict.fromkeys(found, data) | holders), [Expected(part.document.path, str(pin.key))]
        )
        yield Mutation(f"{verb} {pin.key} in {part.document.path}", [mutant])


def parses(gate: Parses) -> Iterator[Mutation]:
    document = [part.document for part in gate.in_.parts if not part.document.is_prose][-1]
    text, at = document.source.text, document.roots[0].start if document.roots else 0
    broken = (f"{text[:at]}]{text[at:]}", f"{text}\n]\n")
    yield Mutation(
        f"put a stray ] in {document.path}", (Mutant({document.path: t}, [Expected(document.path)]) for t in broken)
    )


def schema(gate: Schema) -> Iterator[Mutation]:
    node = gate.in_.nodes[0]
    refused = (data for data in _violations(gate.schema.data, node.data) if not gate.schema.accepts(data))
    ways = (Mutant(changed(gate.in_, {node: data}), [Expected(node.source.path)]) for data in refused)
    yield Mutation(f"break the schema at {node.path} in {node.source.path}", ways)


def _violations(rules: Any, data: Any) -> Iterator[Any]:
    """Values near `data` that may break the schema, the smallest changes first."""
    rules = rules if isinstance(rules, dict) else {}
    mapping = data if isinstance(data, dict) else {}
    for key in rules.get("required", ()):
        yield {JUNK: JUNK, **{name: value for name, value in mapping.items() if name != key}}
    for key, inner in rules.get("properties", {}).items():
        yield from ({**mapping, key: value} for value in _violations(inner, mapping.get(key)))
    if isinstance(banned := rules.get("not"), dict):
        yield from (*banned.get("enum", ()), *([banned["const"]] if "const" in banned else ()))
        yield {**mapping, **dict.fromkeys(banned.get("required", ()), JUNK)}
    if isinstance(data, list) and data:
        yield from ([value, *data[1:]] for value in _violations(rules.get("items"), data[0]))
        yield [*data, data[0]]
    for inner in (*rules.get("allOf", ()), *(rules[key] for key in ("then", "else") if key in rules)):
        yield from _violations(inner, data)
    if mapping:
        yield {**mapping, JUNK: JUNK}
        yield from ({**mapping, key: value} for key in list(mapping)[:20] for value in _ODD_VALUES[:4])
    yield from _ODD_VALUES


MUTATIONS: dict[str, Callable[[Any], Iterable[Mutation]]] = {
    "confined": confined,
    "count": count,
    "enforced": enforced,
    "parses": parses,
    "pinned": pinned,
    "require": require,
    "schema": schema,
}
