"""Changes to a file's text, so that what `prove` plants goes through the same reader as a real edit would."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from workbench.sources.nodes import Node
from workbench.sources.source import Source

REMOVE: Any = object()
"""In place of a node's new data: take the node out."""

Changes = Mapping[Any, Any]
"""New plain data for some nodes, or REMOVE."""


class Planted(NamedTuple):
    """A file with phrases planted in it."""

    content: str | bytes
    offsets: Sequence[int | None]
    """Where each phrase begins in the content, if that is known."""


def spliced(source: Source, edits: Iterable[tuple[int, int, str]]) -> str:
    """The text with ranges replaced. Of two that overlap, the first stands."""
    pieces: list[str] = []
    at = 0
    for start, end, text in sorted(edits):
        if start >= at:
            pieces += source.text[at:start], text
        at = max(at, end)
    return "".join(pieces) + source.text[at:]


def span_of(node: Node) -> tuple[int, int]:
    """The node's range, less the blanks at its end."""
    return node.start, node.start + len(node.source.text[node.start : node.end].rstrip())


def plant_at(
    source: Source,
    span: tuple[int, int],
    phrases: Sequence[str],
    around: tuple[str, str, str],
    escape: Callable[[str], str] = str,
) -> Planted:
    """Write the phrases over a range. `around` is what stands before, between and after them, as it is stored."""
    opening, between, closing = around
    stored = [escape(phrase) for phrase in phrases]
    offsets, at = [], span[0] + len(opening)
    for phrase, written in zip(phrases, stored, strict=True):
        invisible = phrase.removesuffix(phrase.lstrip("\u200b\ufeff\xad"))  # A match begins after these.
        offsets.append(at + len(escape(invisible)) if invisible else at)
        at += len(written) + len(between)
    return Planted(spliced(source, [(*span, opening + between.join(stored) + closing)]), offsets)
