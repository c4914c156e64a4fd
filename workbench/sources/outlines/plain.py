"""The outline of plain text: its paragraphs."""

from collections.abc import Iterable

from workbench.sources.nodes import Scalar
from workbench.sources.outlines.blocks import Block, Outline
from workbench.sources.outlines.formatting import Run


def plain_outline(paragraphs: Iterable[Scalar]) -> Outline:
    return [Block([Run(one.text)], one.location.line, one.location.end_line) for one in paragraphs]
