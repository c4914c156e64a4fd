"""What `workbench.yml` says. `load.py` reads it into these."""

from dataclasses import dataclass
from typing import Annotated, Literal

from workbench.config.late_options import Pending
from workbench.config.loop import LoopOptions
from workbench.config.loop_layers import Layer
from workbench.files.globs import Glob
from workbench.gates import Gate
from workbench.gates.strictness import NoEffect
from workbench.matching import Regex
from workbench.model.message import Message
from workbench.sources.decoding import Encoding
from workbench.sources.formats import format_named, format_names
from workbench.sources.nodes import Mapping, Node
from workbench.sources.options import Natural
from workbench.sources.schema import JsonSchema
from workbench.sources.selector import Condition, Selector

VERSION = 2
"""The newest version. Version 1 differs only in guessing formats and encodings."""
FILE_NAME = "workbench.yml"
ITEM = "item"
"""The name under which the parts of a `for_each` gate take the current item as an input."""


class FormatName(str):
    """The name of a format that is built in or installed."""

    def __new__(cls, name: str) -> "FormatName":
        return super().__new__(cls, format_named(name).name)


@dataclass(frozen=True, kw_only=True)
class InputOptions:
    files: tuple[Glob, ...] = ()
    from_: str | None = None
    values: Annotated[Node | None, NoEffect] = None
    """A list in place. `diff` compares its entries, as it does those of a file."""
    exclude: tuple[Glob, ...] = ()
    format: FormatName | None = None
    columns: tuple[str, ...] = ()
    markup: tuple[Regex, ...] = ()
    encoding: Encoding | None = None
    select: Selector | None = None
    split: str | None = None
    schema: JsonSchema | None = None
    where: Condition | None = None
    at_least: Natural | None = None

    def __post_init__(self) -> None:
        if sum(map(bool, (self.files, self.from_, self.values))) != 1:
            raise ValueError(Message("An input has either files or from, or its values in place"))
        if not self.files and (self.exclude or self.format or self.encoding):
            raise ValueError(Message("exclude, format and encoding go with files, not with from or values"))
        if self.markup and self.format not in ("text", "lines"):
            raise ValueError(Message("markup goes with format: text or format: lines"))
        needs_columns = isinstance(self.format, str) and format_named(self.format).needs_columns
        if needs_columns and not self.columns:
            raise ValueError(Message("format: {format} and columns go together", format=self.format))
        if self.columns and not needs_columns:
            names = [name for name in format_names() if format_named(name).needs_columns]
            raise ValueError(Message("format: {format} and columns go together", format=" or ".join(names)))


@dataclass(frozen=True, eq=False)
class InputSpec:
    name: str
    options: Pending[InputOptions]
    uses: frozenset[str]
    """Which of `subject` and `item` it depends on, not counting the input that it is taken `from`."""

    @property
    def parent(self) -> str | None:
        name: str | None = self.options.known.get("from_")
        return name


@dataclass(frozen=True, eq=False)
class InputUse:
    """Where a gate asks for an input: by name, written in place, or several joined."""

    members: tuple[str | InputSpec, ...]
    node: Node


@dataclass(frozen=True, kw_only=True)
class Deferral:
    reason: str
    when: Condition | bool = True
    unless: str | None = None


@dataclass(frozen=True, kw_only=True)
class GateOptions:
    """The keys that every gate has, whatever its kind."""

    id: str
    title: str = ""
    per: Literal["subject", "project"] = "subject"
    after: tuple[str, ...] = ()
    defer: Node | None = None
    for_each: Node | None = None


@dataclass(frozen=True)
class Check:
    """A gate's one check, or one of those under `all`."""

    kind: str
    options: Pending[Gate]
    when: Condition | None = None


@dataclass(frozen=True, eq=False)
class GateSpec:
    id: str
    title: str
    kind: str
    per_project: bool
    after: tuple[str, ...]
    deferrals: tuple[Pending[Deferral], ...]
    for_each: InputUse | None
    checks: tuple[Check, ...]
    node: Mapping

    def has_role(self, role: type) -> bool:
        """Whether the kind of any of its checks is a subclass of this class from `gates.roles`."""
        return any(issubclass(check.options.cls, role) for check in self.checks)


@dataclass(frozen=True, kw_only=True)
class SubjectOptions:
    files: tuple[Glob, ...]
    exclude: tuple[Glob, ...] = ()


@dataclass(frozen=True, kw_only=True)
class KnownCommands:
    """Commands that prove each kind of claim, besides those that the workbench knows."""

    tests: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    lint: tuple[str, ...] = ()
    typecheck: tuple[str, ...] = ()
    install: tuple[str, ...] = ()
    commit: tuple[str, ...] = ()
    push: tuple[str, ...] = ()
    deploy: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class EvidenceOptions:
    commands: KnownCommands = KnownCommands()
    wrappers: tuple[str, ...] = ()
    contracts: tuple[Glob, ...] = ()
    transcripts: tuple[Glob, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Sections:
    """The top level of the file."""

    version: Node
    subjects: SubjectOptions | None = None
    inputs: Node | None = None
    gates: Node | None = None
    evidence: EvidenceOptions | None = None
    loop: LoopOptions | None = None
    shared: Node | None = None
    """Read by nobody: a place for YAML anchors."""


@dataclass(frozen=True, eq=False)
class Config:
    node: Mapping
    subjects: SubjectOptions | None
    inputs: dict[str, InputSpec]
    gates: dict[str, GateSpec]
    evidence: EvidenceOptions
    loop: LoopOptions | None = None
    layers: tuple[Layer, ...] = ()

    @property
    def version(self) -> int:
        return int(self.node.data["version"])

    def input(self, member: str | InputSpec) -> InputSpec | None:
        """An input that is named or written in place. None if the name is not declared."""
        return self.inputs.get(member) if isinstance(member, str) else member

    def uses(self, spec: InputSpec) -> frozenset[str]:
        """Which of `subject` and `item` an input depends on."""
        if spec.parent == ITEM:
            return spec.uses | {ITEM}
        parent = self.inputs.get(spec.parent or "")
        return spec.uses | self.uses(parent) if parent else spec.uses
