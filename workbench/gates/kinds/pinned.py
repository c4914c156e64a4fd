"""The kind `pinned`: keys that must keep a given value."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Content, Input, same_value
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import JUNK, changed
from workbench.gates.strictness import Checked, MoreIsStricter
from workbench.model import Blocked, Cause, Finding, Outcome, judged
from workbench.model.wording import plural
from workbench.sources.edits import REMOVE
from workbench.sources.nodes import Mapping, Node
from workbench.sources.selection import Part
from workbench.sources.selector import Selector


class Pins(Input):
    expected = "a mapping of each key to the value that it must have"

    def take(self, part: Part) -> None:
        for node in part.nodes:
            if not isinstance(node, Mapping):
                raise Blocked(Cause.MALFORMED, f"{node.path} is a {node.noun}, not a mapping", node.key_location)

    @property
    def values(self) -> list[Node]:
        return [value for part in self.parts for node in part.nodes for value in node.children]

    def compared_entries(self) -> dict[str, list[str]]:
        written = partial(json.dumps, ensure_ascii=False, sort_keys=True, default=str)
        return {"pin": [f"{pin.key}: {written(pin.data)}" for pin in self.values]}


class Pinned(Gate):
    """Each key of a mapping occurs in each file, and always with the mapping's value."""

    limit = "Keys that the mapping does not name are not checked."

    values: Annotated[Pins, MoreIsStricter(noun="pin")]
    in_: Annotated[Content, Checked]
    on: Selector | None = None

    def can_use_part_of(self, field: str) -> bool:
        return True

    def check(self) -> Outcome:
        pins, parts = self.values.values, self.in_.parts
        return judged(
            (finding for part in parts for pin in pins for finding in self._findings(part, pin)),
            claim=f"{plural(len(pins), 'key')} of {self.values.name} hold their value in {plural(len(parts), 'file')}",
            checked={"keys": len(pins), "files": len(parts)},
        )

    def _occurrences(self, part: Part, key: str) -> list[Node]:
        holders = part.find(self.on) if self.on else (below for node in part.nodes for below in node.walk())
        return [value for holder in holders if (value := holder.get(key)) is not None]

    def _findings(self, part: Part, pin: Node) -> Iterator[Finding]:
        found = self._occurrences(part, str(pin.key))
        if not found:
            where = f" on {self.on}" if self.on else ""
            yield Finding(part.document.location, f"this file lacks {pin.key}: {_shown(pin)}{where}")
        for node in found:
            if not same_value(node.data, pin.data):
                yield Finding(node.location, f"{pin.key} is {_shown(node)}, not {_shown(pin)}")

    def mutations(self) -> Iterator[Mutation]:
        pins = self.values.values
        first, last = self.in_.parts[0], self.in_.parts[-1]
        for verb, part, pin, data in (("change", first, pins[0], JUNK), ("remove", last, pins[-1], REMOVE)):
            found = self._occurrences(part, str(pin.key))
            changes = dict.fromkeys(found, data)
            if data is REMOVE:
                # Another key keeps the file from being empty, which would block the gate instead.
                changes |= {one.parent: {JUNK: JUNK} for one in found if one.parent and len(one.parent.children) == 1}
            mutant = Mutant(changed(self.in_, changes), [Expected(part.document.path, str(pin.key))])
            yield Mutation(f"{verb} {pin.key} in {part.document.path}", [mutant])


def _shown(node: Node) -> str:
    return json.dumps(node.data, ensure_ascii=False)
