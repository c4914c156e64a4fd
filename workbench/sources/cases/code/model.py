"""What the reader of each language finds in a file of tests."""

import re
from dataclasses import dataclass, field

from tree_sitter import Node

from workbench.model.message import Message

SKIPPED = Message("skipped or disabled tests")
UNWRITTEN = Message("tests that are still to be written")
EXPECTED_TO_FAIL = Message("tests that are expected to fail")

_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")


@dataclass
class Definition:
    """A test, or a group of them: a file, a class or a `describe`."""

    node: Node
    """With its decorators or annotations."""
    name: str
    members: "list[Definition] | None" = None
    """None for a test."""
    body: Node | None = None
    title: str = ""
    """What a report shows in place of its name."""
    docstring: str = ""
    labels: list[str] = field(default_factory=list)
    """The texts in its markers and tags."""
    inactive: str = ""
    """Why it covers nothing, nor does any test in it."""


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def strings_in(code: str) -> list[str]:
    return [double or single for double, single in _STRING.findall(code)]


def child_of(node: Node | None, *types: str) -> Node | None:
    return next((child for child in node.named_children if child.type in types), None) if node else None
