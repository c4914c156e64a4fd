"""The `loop:` section of workbench.yml."""

from dataclasses import dataclass
from typing import Literal

from workbench.files.globs import Glob
from workbench.sources.nodes import Node
from workbench.sources.options import Positive
from workbench.sources.selector import Selector


@dataclass(frozen=True, kw_only=True)
class Program:
    command: tuple[str, ...]
    timeout_seconds: Positive = 60


@dataclass(frozen=True, kw_only=True)
class GeneratorOptions:
    command: tuple[str, ...] = ()
    preset: Literal["claude", "codex"] | None = None
    model: str | None = None
    stream: Literal["text", "claude", "codex"] | None = None
    """How a command's output is read. By default, as whichever it looks like."""
    timeout_seconds: Positive = 600

    def __post_init__(self) -> None:
        if bool(self.command) == bool(self.preset):
            raise ValueError("A generator has either a command or a preset")
        if (self.model and not self.preset) or (self.stream and self.preset):
            raise ValueError("model goes with a preset, and stream with a command")


@dataclass(frozen=True, kw_only=True)
class LoopOptions:
    items: tuple[Glob, ...]
    output: str
    generator: GeneratorOptions
    verify: tuple[Node, ...]
    prompt: tuple[str, ...] = ()
    prepare: Program | tuple[str, ...] | None = None
    attempts: Positive = 3
    unsupported: Selector | None = None
    """Where a prepared item lists the features that need a person."""
