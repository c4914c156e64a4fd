"""The kind `schema`: data held against a JSON Schema."""

from collections.abc import Iterator
from typing import Annotated, Any

from workbench.gates.base import Gate
from workbench.gates.inputs import Content
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import JUNK, changed
from workbench.gates.strictness import Checked
from workbench.model import Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import plural
from workbench.sources.schema import JsonSchema


class Schema(Gate):
    """Each document or selected value fits a JSON Schema."""

    limit = Message("Whatever the schema leaves open is not checked.")

    in_: Annotated[Content, Checked]
    schema: JsonSchema

    def can_use_part_of(self, field: str) -> bool:
        return True

    def check(self) -> Outcome:
        nodes = self.in_.nodes
        findings = [finding for node in nodes for finding in self.schema.violations(node)]
        findings += [
            Finding(part.document.location, Message("the file is empty, which the schema does not allow"))
            for part in self.in_.parts
            if not part.nodes and not self.schema.accepts(None)
        ]
        return judged(
            findings,
            claim=Message("the schema holds for {values}", values=plural(len(nodes), "value")),
            checked={Message("files"): len(self.in_.parts), Message("values"): len(nodes)},
        )

    def mutations(self) -> Iterator[Mutation]:
        node = self.in_.nodes[0]
        refused = (data for data in _violations(self.schema.data, node.data) if not self.schema.accepts(data))
        ways = (Mutant(changed(self.in_, {node: data}), [Expected(node.source.path)]) for data in refused)
        yield Mutation(Message("break the schema at {keys} in {path}", keys=node.path, path=node.source.path), ways)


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
