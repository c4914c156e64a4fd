"""The kind `confined`: keys that may stand in one place only."""

from collections.abc import Iterator
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Content
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import JUNK, changed
from workbench.gates.strictness import Checked
from workbench.model import Blocked, Cause, Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import plural
from workbench.sources.nodes import Mapping, Node
from workbench.sources.selector import Selector


class Confined(Gate):
    """What `select` finds sits directly on something that `to` finds, where code will read it."""

    limit = Message("Only the place is checked, not the value.")

    in_: Annotated[Content, Checked]
    select: Selector
    to: Selector

    def can_use_part_of(self, field: str) -> bool:
        return True

    def found(self) -> list[Node]:
        return [node for part in self.in_.parts for node in part.find(self.select)]

    def check(self) -> Outcome:
        found = self.found()
        if not found:
            raise Blocked(
                Cause.NO_KEY,
                Message("no file of {input} has {what}", input=self.in_.name, what=self.select),
                self.in_.location,
            )
        places = {node for part in self.in_.parts for node in part.find(self.to)}
        findings = [
            Finding(
                node.key_location,
                Message(
                    "{key} is out of place, so nothing reads it. It belongs on {place}", key=node.key, place=self.to
                ),
            )
            for node in found
            if node.parent not in places
        ]
        return judged(
            findings,
            claim=Message(
                "each of {values} at {select} is in its place", values=plural(len(found), "value"), select=self.select
            ),
            checked={Message("files"): len(self.in_.parts), Message("values"): len(found)},
        )

    def mutations(self) -> Iterator[Mutation]:
        found = self.found()[0]
        expected = [Expected(found.source.path, "out of place")]

        def ways() -> Iterator[Mutant]:
            stray = {str(found.key): found.data}
            if found.parent and (above := found.parent.parent) and isinstance(above.data, list):
                yield Mutant(changed(self.in_, {above: [*above.data, stray]}), expected)
            if isinstance(holder := found.parent, Mapping):
                yield Mutant(changed(self.in_, {holder: {**holder.data, JUNK: stray}}), expected)
            if isinstance(root := found.root, Mapping):
                yield Mutant(changed(self.in_, {root: {**root.data, JUNK: stray}}), expected)
                yield Mutant(changed(self.in_, {root: {**root.data, **stray}}), expected)

        yield Mutation(Message("put {key} in another place in {path}", key=found.key, path=found.source.path), ways())
