"""What the engine found for one input."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.model import Finding, Missing, Step
from workbench.sources.document import Document, values_under
from workbench.sources.nodes import Node, Scalar
from workbench.sources.selector import Selector
from workbench.sources.source import Source


class Part(NamedTuple):
    """One file's share of an input: all of it, or the nodes that were selected."""

    document: Document
    selected: tuple[Node, ...] | None = None
    itemised: bool = False
    """Whether each node is one entry (`$.a[*]`), rather than a value that holds entries (`$.a`)."""

    @property
    def nodes(self) -> Sequence[Node]:
        return self.document.roots if self.selected is None else self.selected

    @property
    def passages(self) -> Sequence[Scalar]:
        return self.document.passages if self.selected is None else values_under(self.selected)

    @property
    def is_empty(self) -> bool:
        return self.document.is_empty if self.selected is None else all(n.is_empty for n in self.selected)

    def find(self, selector: Selector) -> list[Node]:
        """The matches, with each selected node as `$`."""
        return selector.in_document(self.document) if self.selected is None else selector.find(self.selected)

    def check_lists(self, selector: Selector) -> None:
        selector.check_lists(self.nodes, self.document if self.selected is None else None)


@dataclass(frozen=True, eq=False)
class Selection:
    name: str
    parts: Sequence[Part] = ()
    missing: tuple[Missing, ...] = ()
    """What could not be had. With parts as well, the input is only partly there."""
    trace: tuple[Step, ...] = ()
    skipped: Mapping[str, int] = field(default_factory=dict)
    near_misses: tuple[Finding, ...] = ()
    fingerprint: Callable[[str, str, tuple[str, ...]], str] | None = None
    """The engine's probe of a work tree. It takes a file, the tree's root as seen from it, and paths to leave out."""
    read_record: Callable[[str], Source | None] | None = None
    """The engine's reader of a record that the workbench keeps beside a file. It gives None if there is none yet."""
