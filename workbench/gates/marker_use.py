"""Where a gate's marker stands, and which of those places free a match."""

from collections.abc import Iterable

from workbench.gates.token_index import Share
from workbench.model import Location
from workbench.model.message import Message
from workbench.sources.nodes import Scalar
from workbench.sources.selection import Part, Selection


def markers_in(selection: Selection, marker: str) -> frozenset[str]:
    """A name for each line of the files that holds the marker."""
    if not isinstance(selection, Share):
        return _markers_in(selection.parts, marker)
    known = selection.pool.marked_lines
    if marker not in known:
        known[marker] = _markers_in(selection.pool.parts, marker)
    return known[marker]


def markers_freeing(passage: Scalar, at: Location, marker: str) -> list[str]:
    """Those on the lines of a freed match, or else the one nearest to the start of its value."""
    marked = passage.source.lines_with(marker)
    lines = [line for line in range(at.line, at.end_line + 1) if line in marked]
    if marked and not lines:
        first = passage.location.line
        lines = [min(marked, key=lambda line: (abs(line - first), line))]
    return [_name(marker, at.path, line) for line in lines]


def _markers_in(parts: Iterable[Part], marker: str) -> frozenset[str]:
    sources = (part.document.source for part in parts if marker in part.document.source.text)
    return frozenset(_name(marker, source.path, line) for source in sources for line in source.lines_with(marker))


def _name(marker: str, path: str, line: int) -> str:
    return Message("the marker {marker} at {path}:{line}", marker=marker, path=path, line=line)
