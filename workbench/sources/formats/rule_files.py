"""What the formats of other tools' rules share. Each is read into the entries of a word list."""

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.building import row_of
from workbench.sources.formats.yaml import read_yaml
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence, text_node
from workbench.sources.source import Source


def entry(at: Node, **texts: str) -> Mapping:
    """An entry of a word list, at the place of the rule that it comes from."""
    given = {name.removesuffix("_"): text for name, text in texts.items() if text}
    return row_of(list(given), [text_node(at.source, at.start, at.end, text) for text in given.values()])


def rule_file(source: Source, tool: str) -> Mapping:
    roots = read_yaml(source)
    if len(roots) != 1 or not isinstance(roots[0], Mapping):
        raise Blocked(Cause.MALFORMED, Message("a file of {tool} is one YAML mapping", tool=tool), source.locate(0, 0))
    return roots[0]


def refuse_other_keys(rule: Node, known: tuple[str, ...]) -> None:
    for value in rule.children:
        if value.key not in known and not value.is_empty:
            raise cannot_honour(value, Message('the key "{key}"', key=value.key))


def cannot_honour(node: Node, what: str) -> Blocked:
    detail = Message("{what} cannot be honoured. Remove it, or `exclude` this file.", what=what)
    return Blocked(Cause.MALFORMED, detail, node.key_location)


def texts_of(node: Node | None) -> list[Scalar]:
    """One text or a list of them."""
    if node is None or node.data is None:
        return []
    texts = []
    for item in node.items if isinstance(node, Sequence) else [node]:
        if not isinstance(item, Scalar) or not item.text:
            raise Blocked(
                Cause.MALFORMED,
                Message("{path} is empty, or is not text. Put it in quotes.", path=item.path),
                item.location,
            )
        texts.append(item)
    return texts


def text_of(node: Node | None) -> str:
    return node.text if isinstance(node, Scalar) and node.data is not None else ""


def is_set(node: Node | None) -> bool:
    return text_of(node).lower() in ("true", "yes", "on")
