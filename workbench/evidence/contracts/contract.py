"""What `completion-verifier.yml` says."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from workbench.evidence.redaction import redact, redact_arguments
from workbench.files.disk import read_regular_file, real_path
from workbench.gates.kinds.receipt import CONTRACT_FILE
from workbench.model import Blocked, ConfigError, Problem, WorkbenchError
from workbench.model.wording import printable
from workbench.sources.decoding import decode
from workbench.sources.nodes import Node, Scalar, Sequence
from workbench.sources.options import UNREAD, Natural, OptionReader, Positive, read_mapping

FILE_NAME = CONTRACT_FILE
_DAY = 86_400


class CheckId(str):
    def __new__(cls, text: str) -> "CheckId":
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,63}", text):
            raise ValueError("An id is a lower-case letter, then up to 63 more of a-z, 0-9, _ and -")
        return super().__new__(cls, text)


class Arguments(tuple[str, ...]):
    """A program and its arguments, each as it was typed."""


@dataclass(frozen=True, kw_only=True)
class CommandCheck:
    id: CheckId
    type: Literal["command"]
    command: Arguments
    timeout_seconds: Positive

    def __post_init__(self) -> None:
        if self.timeout_seconds > _DAY:
            raise ValueError(f"timeout_seconds can be at most {_DAY}")

    def __str__(self) -> str:
        return f"{self.id}: {shlex.join(redact_arguments(self.command))} (at most {self.timeout_seconds} s)"


@dataclass(frozen=True, kw_only=True)
class FileCheck:
    id: CheckId
    type: Literal["file"]
    path: str
    freshness: Literal["run", "none"]
    min_bytes: Natural = 0

    def __post_init__(self) -> None:
        if self.path.startswith("/") or ".." in PurePosixPath(self.path).parts or "\0" in self.path:
            raise ValueError("path must be relative, and stay inside the contract's folder")

    def __str__(self) -> str:
        return f"{self.id}: the file {redact(self.path)} (freshness {self.freshness}, min_bytes {self.min_bytes})"


ContractCheck = CommandCheck | FileCheck


@dataclass(frozen=True, kw_only=True)
class _ContractFile:
    version: Literal[1]
    gate: str
    checks: tuple[ContractCheck, ...]


@dataclass(frozen=True)
class Contract:
    path: Path
    gate: str
    checks: tuple[ContractCheck, ...]
    data: bytes
    """The file as it was read."""

    @property
    def folder(self) -> Path:
        return self.path.parent


class _ContractReader(OptionReader):
    def __init__(self) -> None:
        super().__init__()
        self._ids: set[str] = set()

    def read(self, annotation: Any, node: Node) -> Any:
        if annotation is Arguments:
            words = [item.text for item in node.children if isinstance(item, Scalar)]
            if not isinstance(node, Sequence) or not words or len(words) < len(node.items) or not words[0]:
                return self.complain(node, '"command" takes a list of arguments, such as [make, test]. No shell runs.')
            return Arguments(words)
        if annotation == ContractCheck:
            kind = node.get("type")
            if kind is None or kind.data not in ("command", "file"):
                return self.complain(kind or node, 'A check has "type: command" or "type: file".')
            return self.read_record(CommandCheck if kind.data == "command" else FileCheck, node)
        value = super().read(annotation, node)
        if annotation is CheckId and value is not UNREAD:
            if value in self._ids:
                return self.complain(node, f'Two checks have the id "{value}".')
            self._ids.add(value)
        return value


def load_contract(path: str | Path) -> Contract:
    file, reader = Path(path), _ContractReader()
    try:
        data = read_regular_file(file, str(path))
        written = reader.read_record(_ContractFile, read_mapping(decode(str(path), data, None)))
        reader.finish()
    except Blocked as error:
        raise WorkbenchError(f"The contract {path} cannot be used: {error.detail}.") from None
    except ConfigError as error:
        raise ConfigError(Problem(one.location, redact(one.message)) for one in error.problems) from None
    return Contract(real_path(file.parent) / file.name, written.gate, written.checks, data)


def describe(contract: Contract) -> list[str]:
    """One line for each check, with its command."""
    return [printable(str(check).replace("\n", "\\n")) for check in contract.checks]
