"""The YAML at the top of a Markdown or MDX file."""

import re
from collections.abc import Iterator

from workbench.model import Blocked, Cause
from workbench.sources.formats.yaml import read_yaml
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.paragraph_builder import ParagraphBuilder
from workbench.sources.paragraphs import Paragraph
from workbench.sources.source import Source

_BLOCK = re.compile(
    r"""---[ \t]*\n((?:[ \t]*(?:#.*)?\n)*+[\w"'][^\n:]*:\s(?s:.*?))^(?:---|\.\.\.)[ \t]*$\n?""", re.MULTILINE
)
_NEEDS_YAML = re.compile(r"''|\\|(?<!\S)#")
_BETWEEN_VALUES = re.compile(r"(?P<apart>\n\s*- +|\n[ \t]*\n\s*)|(?P<wrap>\n[ \t]*)|(?<!\S)#.*")


def front_matter_end(source: Source) -> int:
    block = _BLOCK.match(source.text)
    return block.end() if block else 0


def read_front_matter(source: Source) -> tuple[list[Paragraph], int]:
    """Its paragraphs, and where the rest of the file begins.

    Keys stay beside their decoded values, so that a gate can ask for `draft: true`.
    """
    block = _BLOCK.match(source.text)
    if block is None:
        return [], 0
    at, end = block.span(1)
    try:
        roots = read_yaml(source, at, end)
    except Blocked as error:
        if error.cause is Cause.TOO_LARGE or _NEEDS_YAML.search(block[1]):
            raise
        return [], 0  # With no escape and no comment in it, it says what was typed.
    text = ParagraphBuilder(source)
    for scalar, not_prose in sorted(_scalars(roots), key=lambda pair: pair[0].start):
        if scalar.start < at or not scalar.text:  # An alias repeats a value that has been read.
            continue
        start, stop = scalar.start, scalar.end
        if source.text[start : start + len(scalar.text)] != scalar.text:
            start, stop = scalar.places.file_range(0, len(scalar.text))
        _add_syntax(text, at, start)
        _add_value(text, scalar, start, not_prose)
        at = stop
    _add_syntax(text, at, max(at, end - 1))
    return text.finish(), block.end()


def _scalars(roots: list[Node]) -> Iterator[tuple[Scalar, str]]:
    for node in (node for root in roots for node in root.walk()):
        if isinstance(node, Scalar):
            yield node, ""
        elif isinstance(node, Mapping):
            yield from ((key, "keys") for key in node.keys.values())


def _add_value(text: ParagraphBuilder, value: Scalar, start: int, not_prose: str) -> None:
    if text.source.text.startswith(value.text, start):
        text.copy(start, start + len(value.text), not_prose)
        return
    for index, character in enumerate(value.text):
        text.add(character, *value.places.file_range(index, index + 1), not_prose)


def _add_syntax(text: ParagraphBuilder, start: int, end: int) -> None:
    for match in _BETWEEN_VALUES.finditer(text.source.text, start, end):
        text.copy(start, match.start(), "keys")
        if match["apart"]:
            text.flush()
        elif match["wrap"]:
            text.add(" ", *match.span(), "keys")
        start = match.end()
    text.copy(start, end, "keys")
