"""Lists that are kept as one text, such as `first, second, third`."""

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.nodes import Node, Scalar


def split_at(node: Node, separator: str) -> list[Scalar]:
    """The pieces of a scalar, each at its own place. A separator at the very end adds none."""
    if not isinstance(node, Scalar):
        detail = Message(
            "{path} is a {noun}, not text to split at {separator}",
            path=node.path,
            noun=node.noun,
            separator=quoted(separator),
        )
        raise Blocked(Cause.MALFORMED, detail, node.key_location)
    if node.is_empty:
        raise Blocked(Cause.EMPTY, Message("{path} is empty", path=node.path), node.key_location)
    pieces: list[Scalar] = []
    at = 0
    texts = node.text.split(separator)
    for text in texts if texts[-1].strip() else texts[:-1]:
        entry = text.strip(" \t\n")
        if not entry:
            here = node.locate(at, at + 1)
            raise Blocked(
                Cause.MALFORMED,
                Message("{path} has an empty entry before a {separator}", path=node.path, separator=quoted(separator)),
                here,
            )
        start = at + text.find(entry)
        piece = node.slice(start, start + len(entry))
        piece.parent, piece.key = node, len(pieces)
        pieces.append(piece)
        at += len(text) + len(separator)
    return pieces
