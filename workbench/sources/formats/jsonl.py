"""JSON Lines: a list, with one value on each line."""

import re
from collections.abc import Sequence
from typing import ClassVar

from workbench.model.message import Message
from workbench.sources.building import list_of
from workbench.sources.edits import REMOVE, Changes
from workbench.sources.formats.json import JSON_VALUE, JsonFormat, json_tree, parse_json
from workbench.sources.nodes import Node
from workbench.sources.sizes import check_count
from workbench.sources.source import Source

_LINE = re.compile(r"\S.*")


class JsonlFormat(JsonFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("jsonl", "ndjson")
    may_be_blank = True
    searches_keys = False

    def read(self, source: Source) -> list[Node]:
        check_count(source, JSON_VALUE, Message("values"))
        records = []
        for line in _LINE.finditer(source.text):
            parse_json(source, *line.span())
            records.append(json_tree(source, *line.span()))
        return [list_of(source, records)] if records else []

    def edit(self, source: Source, roots: Sequence[Node], changes: Changes) -> str | bytes:
        if any(node.is_slice for node in changes):
            return super().edit(source, roots, changes)
        records = (one for root in roots if root not in changes for one in root.children)
        return "".join(f"{self.rewritten(one, changes)}\n" for one in records if changes.get(one) is not REMOVE)
