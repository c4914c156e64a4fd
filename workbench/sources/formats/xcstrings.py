"""Xcode's string catalogs: JSON with every language in one file."""

import re
from typing import ClassVar

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.formats.json import JsonFormat
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.readings import Choice, Readings, ReadingWriter, Run
from workbench.sources.source import Source

_SUBSTITUTION = re.compile(r"%(?:\d+\$)?#@(\w+)@")


class XcstringsFormat(JsonFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("xcstrings",)
    searches_keys = False

    def read(self, source: Source) -> list[Node]:
        roots, writer = super().read(source), ReadingWriter(source)
        for root in roots:
            strings = root.get("strings")
            if not isinstance(strings, Mapping):
                raise Blocked(Cause.MALFORMED, Message('not a string catalog: it has no "strings"'), root.location)
            for other in root.children:
                other.unsearched = "" if other is strings else Message("settings")
            for key, entry in list(strings.values.items()):
                for node in list(entry.walk()):
                    if substitutions := node.get("substitutions"):
                        _substitute(node, substitutions, writer)
                _label(entry, key)
                if isinstance(entry, Mapping) and "source" not in entry.keys:
                    original = strings.keys[key].copy()
                    original.unsearched, original.string_key = _sort_of_key(entry, root.get("sourceLanguage")), key
                    entry.add(original.with_text("source"), original)
        return roots


def _sort_of_key(entry: Node, language: Node | None) -> str:
    """The app shows the key itself where the source language has no text for it."""
    localizations = entry.get("localizations")
    if isinstance(language, Scalar) and not (localizations and localizations.get(language.text)):
        return Message("source texts with no translation")
    return Message("keys and source texts")


def _label(entry: Node, key: str) -> None:
    comment = entry.get("comment")
    for node in entry.walk():
        if isinstance(node, Scalar):
            node.string_key, node.comment = key, comment.text if isinstance(comment, Scalar) else ""
            if isinstance(node.key, str) and node.key != "value":
                node.unsearched = Message("comments") if node is comment else Message("settings")


def _substitute(localization: Node, substitutions: Node, writer: ReadingWriter) -> None:
    """Write out each text that has a `%#@name@`, with the variants of that name in its place."""
    for value in [text for one in localization.children if one is not substitutions for text in _texts(one)]:
        parts: list[Run | Choice] = []
        at = 0
        for use in _SUBSTITUTION.finditer(value.text):
            if (named := substitutions.get(use[1])) and (variants := _texts(named)):
                used_at = value.places.file_range(*use.span())
                choice = Choice([[Run(one, 0, len(one.text), used_at)] for one in variants])
                parts += Run(value, at, use.start()), choice
                at = use.end()
        if parts and isinstance(unit := value.parent, Mapping):
            readings = writer.write([*parts, Run(value, at, len(value.text))], (value.start, value.end), Readings)
            readings.data = value.data
            unit.add(unit.keys["value"], readings)


def _texts(node: Node) -> list[Scalar]:
    return [one for one in node.walk() if isinstance(one, Scalar) and one.key == "value"]
