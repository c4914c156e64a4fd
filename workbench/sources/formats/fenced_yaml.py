"""The first fenced YAML block of a Markdown file."""

import re
from collections.abc import Sequence

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.edits import Changes
from workbench.sources.formats.base import Format
from workbench.sources.formats.markdown import markdown_events
from workbench.sources.formats.yaml import YamlFormat, read_yaml
from workbench.sources.nodes import Node
from workbench.sources.source import ByteOffsets, Source


class FencedYamlFormat(YamlFormat):
    suffixes = ()

    def read(self, source: Source) -> list[Node]:
        offsets = ByteOffsets(source.text)
        inside: list[tuple[int, int]] | None = None
        for name, value, start, end in markdown_events(source):
            if inside is None:
                block = value.get("CodeBlock") if name == "Start" and isinstance(value, dict) else None
                if isinstance(block, dict) and re.match(r"ya?ml\b", block["Fenced"], re.IGNORECASE):
                    inside = []
            elif name == "Text":
                inside.append((offsets.character(start), offsets.character(end)))
            else:
                return _read_block(source, inside) if inside else []
        raise Blocked(Cause.NO_KEY, Message("the document has no fenced YAML block"), Location(source.path))

    def edit(self, source: Source, roots: Sequence[Node], changes: Changes) -> str | bytes:
        """In place, so that the Markdown around the block stays."""
        return Format.edit(self, source, roots, changes)


def _read_block(source: Source, ranges: list[tuple[int, int]]) -> list[Node]:
    """The `>` of a quote around the block becomes indentation, so that every value keeps its place."""
    text = source.text
    first = at = text.rfind("\n", 0, ranges[0][0]) + 1
    parts = [text[:first]]
    for start, end in ranges:
        parts += text[at:start].replace(">", " "), text[start:end]
        at = end
    unquoted = "".join(parts) + text[at:]
    return read_yaml(source if unquoted == text else Source(source.path, unquoted), first, at)
