"""The layers of a loop, as configuration. A gate layer becomes an ordinary gate once its item is known."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from workbench.gates.registry import kind_named
from workbench.gates.roles import FindsNames
from workbench.model.message import Message
from workbench.model.wording import quoted, suggestion
from workbench.sources.nodes import Mapping, Node, Scalar, text_node
from workbench.sources.options import OptionReader, Positive
from workbench.sources.selector import Condition, Selector

_REFERENCE = re.compile(r"\$\$\{|\$\{([^{}]*)\}")
"""`${name}`, or `$${` for the characters `${` themselves."""
OUTPUT, PREPARED = "output", "item"
"""The inputs that a gate layer has besides the project's."""
_OF_THE_PROJECT = ("id", "title", "per", "after")


@dataclass(frozen=True, kw_only=True)
class CommandLayer:
    id: str
    command: tuple[str, ...]
    replay: str | None = None
    timeout_seconds: Positive = 60
    when: Condition | None = None
    blocked_exit_code: Positive | None = None
    """The exit code with which the command says that it could not check."""
    pin: tuple[Selector, ...] = ()
    """The values of a request that must equal the captured ones."""
    once: bool = False
    allow: tuple[Literal["nulls", "empty_lists"], ...] = ()

    def __post_init__(self) -> None:
        if (self.pin or self.once or self.allow) and not self.replay:
            raise ValueError(Message("pin, once and allow go with replay"))

    @property
    def settings(self) -> object:
        """What a verification rests on. Stored digests hold its `repr`, so newer options count only once set."""
        later = {"when": self.when and str(self.when), "blocked_exit_code": self.blocked_exit_code}
        later |= {"pin": " ".join(map(str, self.pin)), "once": self.once, "allow": " ".join(self.allow)}
        first = {"id": self.id, "command": self.command, "replay": self.replay, "timeout_seconds": self.timeout_seconds}
        return first | {key: value for key, value in later.items() if value}


@dataclass(frozen=True)
class GateLayer:
    id: str
    node: Mapping
    """The gate, with the output as its `in` unless it names another."""
    when: Condition | None = None

    @property
    def settings(self) -> object:
        """What a verification rests on."""
        return [self.node.data, str(self.when)] if self.when else self.node.data


Layer = CommandLayer | GateLayer


def item_values(path: str) -> dict[str, str]:
    """What the references to an item stand for."""
    item = PurePosixPath(path)
    parts = {"item.name": item.name, "item.stem": item.stem, "item.folder": str(item.parent)}
    return {"item": path, "item.path": path, **parts}


ITEM_VALUES = tuple(item_values(""))
_IN_COMMANDS = (*ITEM_VALUES, "root", "python")


def filled(text: str, values: dict[str, str]) -> str:
    """The text with these references replaced. The configuration was checked for unknown ones on loading."""
    return _REFERENCE.sub(lambda match: "${" if match[1] is None else values.get(match[1], match[0]), text)


def read_layers(reader: OptionReader, loop: Node, gates: dict[str, Mapping]) -> tuple[Layer, ...]:
    for key, known in (("output", ITEM_VALUES), ("depends", ITEM_VALUES), ("prompt", ()), ("items", ())):
        _check_references(reader, loop.get(key), known)
    for maker in filter(None, (loop.get("draft"), loop.get("generator"))):
        _check_references(reader, maker.get("command"), (*_IN_COMMANDS, "attempt"))
        _check_references(reader, maker.get("openai"), ())
    _check_references(reader, loop.get("prepare"), _IN_COMMANDS)
    verify = loop.get("verify")
    assert verify is not None
    layers: list[Layer] = []
    for node in [verify] if isinstance(verify, Mapping | Scalar) else verify.children:
        layer = _layer(reader, node, gates)
        if isinstance(layer, CommandLayer | GateLayer):
            if any(other.id == layer.id for other in layers):
                reader.complain(node, Message("The layer id {id} is used twice.", id=quoted(layer.id)))
            layers.append(layer)
    return tuple(layers)


def _layer(reader: OptionReader, node: Node, gates: dict[str, Mapping]) -> object:
    if not isinstance(node, Mapping) or node.values.keys().isdisjoint(("kind", "all", "gate")):
        extra = ("url",) if node.get("replay") else ()
        _check_references(reader, node.get("command"), (*_IN_COMMANDS, "output", *extra))
        _check_references(reader, node.get("replay"), ITEM_VALUES)
        return reader.read(CommandLayer, node)
    name = node.get("id")
    if not isinstance(name, Scalar):
        return reader.complain(node, Message('The key "id" is required here.'))
    when = reader.read(Condition, node.values["when"]) if "when" in node.values else None
    gate = node.without("when")
    if named := node.get("gate"):
        if str(named.data) not in gates or len(gate.values) > 2:
            advice = suggestion(str(named.data), gates)
            return reader.complain(
                named, Message("A layer with gate has only an id, that of a gate, and when. {advice}", advice=advice)
            )
        gate = gates[str(named.data)].without(*_OF_THE_PROJECT, "in")
        gate.add(node.keys["id"].copy(), name.copy())
    _check_references(reader, gate, (*ITEM_VALUES, "output"))
    if gate.get("after") or gate.get("for_each"):
        return reader.complain(node, Message("A layer cannot have after or for_each."))
    if not any(isinstance(one, Scalar) and one.text in (OUTPUT, "${output}") for one in gate.walk()):
        if gate.get("in") or gate.get("all"):
            return reader.complain(
                node, Message("This layer never reads the input {output}, so it would verify nothing.", output=OUTPUT)
            )
        gate.add(text_node(node.source, node.start, node.start, "in"), name.with_text(OUTPUT))
    if _finds_names(gate) and not gate.get("match"):
        whole = Mapping(node.source, node.start, node.start)
        whole.add(name.with_text("whole_words"), Scalar(node.source, node.start, node.start, "true", True))
        gate.add(name.with_text("match"), whole)
    return GateLayer(name.text, gate, when)


def _finds_names(gate: Mapping) -> bool:
    try:
        return issubclass(kind_named(str(gate.data.get("kind"))), FindsNames)
    except ValueError:  # An unknown kind is reported when the layer is read as a gate.
        return False


def _check_references(reader: OptionReader, node: Node | None, known: tuple[str, ...]) -> None:
    for scalar in (one for one in (node.walk() if node else ()) if isinstance(one, Scalar)):
        for name in (match[1] for match in _REFERENCE.finditer(scalar.text)):
            if name is not None and name not in known:
                reader.complain(
                    scalar,
                    Message(
                        "${{{name}}} has no meaning here. {suggestion}", name=name, suggestion=suggestion(name, known)
                    ),
                )
