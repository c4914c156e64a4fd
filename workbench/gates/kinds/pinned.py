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
from workbench.model.message import Message
from workbench.model.wording import plural
from workbench.sources.edits import REMOVE
from workbench.sources.nodes import Mapping, Node
from workbench.sources.selection import Part
from workbench.sources.selector import Selector


class Pins(Input):
    expected = Message("a mapping of each key to the value that it must have")

    def take(self, part: Part) -> None:
        for node in part.nodes:
            if not isinstance(node, Mapping):
                raise Blocked(
                    Cause.MALFORMED,
                    Message("{path} is a {noun}, not a mapping", path=node.path, noun=node.noun),
                    node.key_location,
                )

    @property
    def values(self) -> list[Node]:
        return [value for part in self.parts for node in part.nodes for value in node.children]

    def compared_entries(self) -> dict[str, list[str]]:
        written = partial(json.dumps, ensure_ascii=False, sort_keys=True, default=str)
        return {"pin": [f"{pin.key}: {written(pin.data)}" for pin in self.values]}


class Pinned(Gate):
    """Each key of a mapping occurs in each file, and always with the mapping's value."""

    limit = Message("Keys that the mapping does not name are not checked.")

    values: Annotated[Pins, MoreIsStricter(noun="pin")]
    in_: Annotated[Content, Checked]
    on: Selector | None = None

    def can_use_part_of(self, field: str) -> bool:
        return True

    def check(self) -> Outcome:
        pins, parts = self.values.values, self.in_.parts
        return judged(
            (finding for part in parts for pin in pins for finding in self._findings(part, pin)),
            claim=Message(
                "{keys} of {values} hold their value in {files}",
                keys=plural(len(pins), "key"),
                values=self.values.name,
                files=plural(len(parts), "file"),
            ),
            checked={Message("keys"): len(pins), Message("files"): len(parts)},
        )

    def _occurrences(self, part: Part, key: str) -> list[Node]:
        holders = part.find(self.on) if self.on else (below for node in part.nodes for below in node.walk())
        return [value for holder in holders if (value := holder.get(key)) is not None]

    def _findings(self, part: Part, pin: Node) -> Iterator[Finding]:
        found = self._occurrences(part, str(pin.key))
        if not found:
            message = Message(
                "this file lacks {key}: {value} on {place}" if self.on else "this file lacks {key}: {value}",
                key=pin.key,
                value=_shown(pin),
                place=self.on,
            )
            yield Finding(part.document.location, message)
        for node in found:
            if not same_value(node.data, pin.data):
                yield Finding(
                    node.location,
                    Message("{key} is {value}, not {pinned}", key=pin.key, value=_shown(node), pinned=_shown(pin)),
                )

    def mutations(self) -> Iterator[Mutation]:
        pins = self.values.values
        first, last = self.in_.parts[0], self.in_.parts[-1]
        for part, pin, data in ((first, pins[0], JUNK), (last, pins[-1], REMOVE)):
            found = self._occurrences(part, str(pin.key))
            changes = dict.fromkeys(found, data)
            if data is REMOVE:
                # Another key keeps the file from being empty, which would block the gate instead.
                changes |= {one.parent: {JUNK: JUNK} for one in found if one.parent and len(one.parent.children) == 1}
            mutant = Mutant(changed(self.in_, changes), [Expected(part.document.path, str(pin.key))])
            description = Message(
                "remove {key} in {path}" if data is REMOVE else "change {key} in {path}",
                key=pin.key,
                path=part.document.path,
            )
            yield Mutation(description, [mutant])


def _shown(node: Node) -> str:
    return json.dumps(node.data, ensure_ascii=False)
