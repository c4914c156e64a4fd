"""The `loop:` section of workbench.yml."""

import re
from dataclasses import dataclass
from typing import Literal

from workbench.files.globs import Glob
from workbench.model.message import Message
from workbench.sources.nodes import Node
from workbench.sources.options import Positive
from workbench.sources.selector import Selector


@dataclass(frozen=True, kw_only=True)
class Program:
    command: tuple[str, ...]
    timeout_seconds: Positive = 60


@dataclass(frozen=True, kw_only=True)
class ChatOptions:
    """A server that speaks the chat completions API."""

    base_url: str
    model: str
    api_key_env: str | None = None
    """The name of the environment variable that holds the key."""
    max_tokens: Positive | None = None
    temperature: float | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", self.base_url):
            raise ValueError(
                Message("base_url is an address such as http://127.0.0.1:8080/v1, with no password or query")
            )
        if self.api_key_env and not re.fullmatch(r"[A-Za-z_]\w*", self.api_key_env, re.ASCII):
            raise ValueError(Message("api_key_env is the name of an environment variable, not the key itself"))


@dataclass(frozen=True, kw_only=True)
class GeneratorOptions:
    command: tuple[str, ...] = ()
    preset: Literal["claude", "codex"] | None = None
    openai: ChatOptions | None = None
    model: str | None = None
    stream: Literal["text", "claude", "codex"] | None = None
    """How a command's output is read. By default, as whichever it looks like."""
    timeout_seconds: Positive = 600

    def __post_init__(self) -> None:
        if sum(map(bool, (self.command, self.preset, self.openai))) != 1:
            raise ValueError(Message("A generator has one of command, preset and openai"))
        if (self.model and not self.preset) or (self.stream and not self.command):
            raise ValueError(Message("model goes with a preset, and stream with a command"))


@dataclass(frozen=True, kw_only=True)
class LoopOptions:
    items: tuple[Glob, ...]
    output: str
    verify: tuple[Node, ...]
    draft: Program | None = None
    generator: GeneratorOptions | None = None
    depends: tuple[Glob, ...] = ()
    prompt: tuple[str, ...] = ()
    prepare: Program | tuple[str, ...] | None = None
    attempts: Positive = 3
    unsupported: Selector | None = None
    """Where a prepared item lists the features that need a person."""

    def __post_init__(self) -> None:
        if not (self.draft or self.generator):
            raise ValueError(Message("A loop needs a draft, a generator, or both"))
