"""Reads `workbench.yml`, and reports everything that is wrong with it at once."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from workbench.config.late_options import Pending, PendingReader
from workbench.config.loop_layers import OUTPUT, PREPARED, GateLayer, read_layers
from workbench.config.model import (
    ITEM,
    VERSION,
    Check,
    Config,
    Deferral,
    EvidenceOptions,
    GateOptions,
    GateSpec,
    InputOptions,
    InputSpec,
    InputUse,
    Sections,
)
from workbench.config.references import names_used
from workbench.files.globs import Glob
from workbench.gates.inputs import Input
from workbench.gates.registry import kind_named
from workbench.model.errors import too_new
from workbench.model.message import Message
from workbench.model.wording import nearest, quoted, suggestion
from workbench.sources.formats import formats_for
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.options import UNREAD, OptionReader, alternatives, options_of, read_mapping
from workbench.sources.selector import Condition
from workbench.sources.source import Source

_GATE_KEYS = tuple(options_of(GateOptions))


def load_config(source: Source) -> Config:
    """The configuration, or `ConfigError`."""
    return _Loader().load(read_mapping(source))


def load_layer(config: Config, layer: GateLayer, files: dict[str, str], fill: Callable[[str], str]) -> Config:
    """A configuration whose one gate is a loop's layer, with `files` as further inputs and references filled in."""
    loader, node = _Loader(), layer.node.copy()
    for scalar in node.walk():
        if isinstance(scalar, Scalar) and scalar.key != "id":
            # In a gate, `item` would mean the item of a for_each.
            renamed = {PREPARED: "prepared", "${output}": OUTPUT} if scalar.key != "files" else {}
            text = renamed.get(scalar.text) or fill(scalar.text)
            if text != scalar.text and scalar.parent:
                scalar.parent.data[scalar.key] = scalar.text = scalar.data = text
    inputs = dict(config.inputs)
    for name, path in files.items():
        known = "prepared" if name == PREPARED else name
        # What a command prints is text, and a layer has no place to name its format.
        options = {"files": (Glob(path),), "format": "text" if "." in path and not formats_for(path) else None}
        inputs[known] = InputSpec(known, Pending(InputOptions, layer.node, options, {}), frozenset())
    gate = loader.gate(node)
    loader.finish()
    assert gate is not None
    single = replace(config, subjects=None, inputs=inputs, gates={gate.id: gate})
    loader.check_gate(gate, single)
    loader.finish()
    return single


def input_form(annotation: Any) -> type[Input] | None:
    """The form in which a field of a gate takes an input, if it is an input."""
    first = alternatives(annotation)[0]
    return first if isinstance(first, type) and issubclass(first, Input) else None


def check_version(reader: OptionReader, root: Mapping) -> None:
    """Stop at once on a version that is not ours: its other keys may mean something else."""
    version = root.get("version")
    if version is None:
        return
    if type(version.data) is not int or not 1 <= version.data <= VERSION:
        otherwise = Message(
            "This workbench reads versions 1 to {newest}, not {version}. Write version: {newest}.",
            newest=VERSION,
            version=repr(version.data),
        )
        reader.complain(version, too_new(Message("This file"), version.data, VERSION) or otherwise)
    elif version.data > 1 and root.source.guessed_encoding:
        reader.complain(
            version, Message("This file is not valid UTF-8, and version 2 guesses no encoding. Save it as UTF-8.")
        )
    reader.finish()


class _Loader(PendingReader):
    def __init__(self) -> None:
        super().__init__()
        self.plain = OptionReader()
        self.plain.problems = self.problems

    def load(self, root: Mapping) -> Config:
        check_version(self, root)
        sections = self.plain.read_fields(Sections, root)
        inputs = self.named_inputs(sections.get("inputs"))
        has_other_work = not sections.keys().isdisjoint(("evidence", "loop")) and not root.data.get("gates")
        gates = {} if has_other_work else self.gates(sections.get("gates"), root)
        self.finish()
        config = Config(root, sections.get("subjects"), inputs, gates, sections.get("evidence") or EvidenceOptions())
        self.refuse_cycle(
            Message("inputs"), {name: ([spec.parent], spec.options.node) for name, spec in inputs.items()}
        )
        self.refuse_cycle(Message("gates"), {gate.id: (list(gate.after), gate.node) for gate in gates.values()})
        self.finish()
        for gate in gates.values():
            self.check_gate(gate, config)
        if loop := sections.get("loop"):
            layers = read_layers(self.plain, root.values["loop"], {gate.id: gate.node for gate in gates.values()})
            config = replace(config, loop=loop, layers=layers)
        self.finish()
        for layer in config.layers:
            if isinstance(layer, GateLayer):
                load_layer(config, layer, dict.fromkeys((OUTPUT, PREPARED), "x"), lambda text: text.replace("${", "{"))
        return config

    def read(self, annotation: Any, node: Node) -> Any:
        return self.input_use(node) if input_form(annotation) else super().read(annotation, node)

    def named_inputs(self, node: Node | None) -> dict[str, InputSpec]:
        declared = UNREAD if node is None or node.data is None else self.plain.read_dict(Node, node)
        if declared is UNREAD:
            return {}
        if ITEM in declared:
            self.complain(
                declared[ITEM],
                Message('"{item}" is the current item of for_each. Choose another name.', item=ITEM),
                at_key=True,
            )
        return {name: spec for name, value in declared.items() if (spec := self.input_spec(name, value))}

    def input_spec(self, name: str, node: Node) -> InputSpec | None:
        options = self.read_pending(InputOptions, node)
        if options and "from_" in options.waiting:
            self.complain(node, Message("from takes the name of an input, not a reference."))
        return InputSpec(name, options, frozenset(names_used(node))) if options else None

    def input_use(self, node: Node) -> InputUse:
        members: list[str | InputSpec] = []
        for member in node.items if isinstance(node, Sequence) and node.items else [node]:
            if isinstance(member, Mapping):
                name = member.data.get("from") or member.data.get("files")
                if spec := self.input_spec(name if isinstance(name, str) else str(node.key), member):
                    members.append(spec)
            elif isinstance(member, Scalar) and not member.is_empty and "${" not in member.text:
                members.append(member.text)
            else:
                self.complain(
                    member, Message('"{key}" takes the name of an input, or one written as {{files: …}}.', key=node.key)
                )
        return InputUse(tuple(members), node)

    def gates(self, node: Node | None, root: Mapping) -> dict[str, GateSpec]:
        if not isinstance(node, Sequence) or not node.items:
            self.complain(node or root, Message('"gates" must list at least one gate: with none, nothing is checked.'))
            return {}
        gates: dict[str, GateSpec] = {}
        for item in node.items:
            if not isinstance(item, Mapping):
                self.complain(item, Message("A gate is a mapping with an id and a kind, not a {noun}.", noun=item.noun))
            elif gate := self.gate(item):
                if first := gates.get(gate.id):
                    self.complain(
                        item,
                        Message(
                            "The id {id} is already used on line {line}.",
                            id=quoted(gate.id),
                            line=first.node.location.line,
                        ),
                    )
                gates.setdefault(gate.id, gate)
        return gates

    def gate(self, node: Mapping) -> GateSpec | None:
        before = len(self.problems)
        others = tuple(name for name in node.values if name not in _GATE_KEYS)
        fields = self.plain.read_fields(GateOptions, node, others)
        parts = node.get("all")
        if parts is None:
            checks = [self.check(node, _GATE_KEYS)]
        elif isinstance(parts, Sequence) and parts.items:
            checks = [self.check(part, ("when",)) for part in parts.items]
            for name in others:
                if name != "all":
                    advice = suggestion(name, _GATE_KEYS)
                    self.complain(
                        node.values[name],
                        Message("Unknown key {name} beside all. {advice}", name=quoted(name), advice=advice),
                        at_key=True,
                    )
        else:
            checks = [self.complain(parts, Message('"all" takes a list of checks, each with a kind.'))]
        defer, for_each = fields.get("defer"), fields.get("for_each")
        deferrals = []
        if defer:
            entries = defer.items if isinstance(defer, Sequence) else [defer]
            deferrals = [self.read_pending(Deferral, entry) for entry in entries]
        items = self.input_use(for_each) if for_each else None
        if len(self.problems) > before:
            return None
        options = GateOptions(**fields)
        done = tuple(check for check in checks if check)
        return GateSpec(
            id=options.id,
            title=options.title,
            kind="all" if parts else done[0].kind,
            per_project=options.per == "project",
            after=options.after,
            deferrals=tuple(deferral for deferral in deferrals if deferral),
            for_each=items,
            checks=done,
            node=node,
        )

    def check(self, node: Node, shared: tuple[str, ...]) -> Check | None:
        name = node.get("kind")
        if not isinstance(name, Scalar):
            typo = nearest("kind", node.values, 0.7) if isinstance(node, Mapping) and name is None else []
            if typo and (value := node.get(typo[0])):
                self.complain(
                    value, Message('Unknown key {name}. Did you mean "kind"?', name=quoted(typo[0])), at_key=True
                )
            else:
                self.complain(name or node, Message('The key "kind" is required here, with the name of a kind.'))
            return None
        kind = self.build(name, lambda: kind_named(name.text))
        if kind is UNREAD:
            return None
        when = node.get("when") if "when" in shared else None
        condition = self.plain.read(Condition, when) if when else None
        options = self.read_pending(kind, node, ("kind", *shared))
        if options and not any(isinstance(value, InputUse) for value in options.known.values()):
            self.complain(node, Message("This {name} gate names no input, so it would check nothing.", name=name.text))
        return Check(name.text, options, condition) if options else None

    def refuse_cycle(self, noun: str, needs: dict[str, tuple[list[Any], Mapping]]) -> None:
        try:
            TopologicalSorter({name: before for name, (before, _) in needs.items()}).prepare()
        except CycleError as error:
            cycle = error.args[1]
            self.complain(
                needs[cycle[0]][1],
                Message("These {noun} depend on each other: {cycle}.", noun=noun, cycle=" → ".join(cycle)),
            )

    def check_gate(self, gate: GateSpec, config: Config) -> None:
        """What can be told only with the whole file at hand."""
        once = gate.per_project or config.subjects is None
        for name in gate.after:
            if name not in config.gates:
                self.complain(
                    gate.node.values["after"],
                    Message(
                        "No gate {name}. {suggestion}", name=quoted(name), suggestion=suggestion(name, config.gates)
                    ),
                )
            elif gate.per_project and config.subjects and not config.gates[name].per_project:
                self.complain(
                    gate.node.values["after"],
                    Message("A project gate cannot wait for {name}, which runs per subject.", name=name),
                )
        uses = names_used(gate.node)
        for member in _members(gate):
            spec = config.inputs.get(member) if isinstance(member, str) else member
            if spec:
                uses |= config.uses(spec)
            elif member == ITEM:
                uses.add(ITEM)
        defers_by_subject = any(isinstance(deferral.known.get("when"), Condition) for deferral in gate.deferrals)
        applies_by_subject = gate.for_each is None and any(check.when for check in gate.checks)
        if once and ("subject" in uses or defers_by_subject or applies_by_subject):
            problem = Message(
                "The gate {gate} uses a subject, but it runs once for the project."
                if config.subjects
                else "The gate {gate} uses a subject, but it has none: there is no subjects key.",
                gate=quoted(gate.id),
            )
            self.complain(gate.node, problem)
        if ITEM in uses and gate.for_each is None:
            self.complain(gate.node, Message("The gate {id} uses an item, but has no for_each.", id=quoted(gate.id)))


def _members(gate: GateSpec) -> Iterator[str | InputSpec]:
    options = [value for check in gate.checks for value in check.options.known.values()]
    for use in (*options, gate.for_each):
        if isinstance(use, InputUse):
            yield from use.members
    yield from (deferral.known["unless"] for deferral in gate.deferrals if "unless" in deferral.known)
