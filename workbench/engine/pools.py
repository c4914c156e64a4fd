"""Reads once, for all subjects, a large set of files that each of them takes in."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from workbench.config.model import Config, GateSpec, InputOptions, InputSpec, InputUse
from workbench.engine.workspace import Workspace
from workbench.files.globs import Glob, natural, nfc
from workbench.gates.token_index import Pool, Remainder, TokenIndex
from workbench.model import Blocked
from workbench.sources.nodes import Scalar
from workbench.sources.selection import Part

POOLED_FROM = 32
"""The number of files from which an index pays for itself."""
_WHOLE_FILE_OPTIONS = frozenset(("files", "exclude", "format", "encoding", "columns"))


class PoolOf(NamedTuple):
    spec: InputSpec
    tag: str = "pool"


class Pooled(NamedTuple):
    pool: Pool
    names: list[tuple[str, str]]
    """The path of each file that was not excluded for all subjects, in NFC and as it is, sorted."""
    positions: dict[str, int]
    errors: dict[str, Blocked]
    empty: frozenset[Part]
    excluded: int

    def matching(self, glob: Glob) -> Iterator[str]:
        for pattern in glob.alternatives:
            prefix = re.split(r"[*?\[]", pattern)[0]
            for index in range(bisect_left(self.names, (prefix,)), len(self.names)):
                name, path = self.names[index]
                if not name.startswith(prefix):
                    break
                if glob.matches(path):
                    yield path

    def without(self, paths: set[str]) -> tuple[Remainder, frozenset[Part]]:
        """The parts that remain, and those that go."""
        parts = self.pool.parts
        cuts = sorted(self.positions[path] for path in paths if path in self.positions)
        return Remainder(parts, cuts), frozenset(parts[cut] for cut in cuts)


class Pools:
    def __init__(self, config: Config, workspace: Workspace) -> None:
        self.config = config
        self.workspace = workspace
        self.expected_tokens: list[str] = []
        self.keeps_text = True
        self._indexes: dict[InputSpec, dict[Hashable, TokenIndex]] = {}

    def is_pooled(self, spec: InputSpec) -> bool:
        """Whether all subjects read the same many whole files, in the same way."""
        if not (self.config.subjects and self.workspace.pools):
            return False
        known, by_subject = spec.options.known, spec.options.waiting
        if not (known.keys() <= _WHOLE_FILE_OPTIONS and by_subject.keys() <= {"exclude"}):
            return False
        if any(glob.literal for glob in known["files"]):
            return False
        for_all = excluded_for_all(spec)
        return sum(len(self.workspace.matches(glob, for_all).paths) for glob in known["files"]) >= POOLED_FROM

    def token_lists(self, gate: GateSpec) -> list[InputUse]:
        """The token lists with which a gate searches a pool."""
        if gate.for_each or gate.per_project:
            return []
        found = []
        for check in gate.checks:
            text, tokens = check.options.known.get("in_"), check.options.known.get("tokens")
            if isinstance(text, InputUse) and isinstance(tokens, InputUse):
                spec = self.config.input(text.members[0])
                if spec and self.is_pooled(spec):
                    found.append(tokens)
        return found

    def read(self, spec: InputSpec, options: InputOptions) -> Pooled:
        return self.workspace.tracker.get(PoolOf(spec), lambda: self._read(spec, options))

    def _read(self, spec: InputSpec, options: InputOptions) -> Pooled:
        for_all = excluded_for_all(spec)
        matches = [self.workspace.matches(glob, for_all).paths for glob in options.files]
        found = matches[0] if len(matches) == 1 else sorted(set(chain(*matches)), key=natural)
        paths = [path for path in found if not any(glob.matches(path) for glob in for_all)]
        parts, errors = [], {}
        for path in paths:
            try:
                parts.append(Part(self.workspace.document(path, options.format, options.encoding, options.columns)))
            except Blocked as error:
                errors[path] = error.copy()
        return Pooled(
            Pool(tuple(parts), self._indexes.setdefault(spec, {}), self.expected_tokens, self.keeps_text),
            sorted((nfc(path), path) for path in paths),
            {part.document.path: index for index, part in enumerate(parts)},
            errors,
            frozenset(part for part in parts if part.document.is_empty),
            len(found) - len(paths),
        )


@lru_cache(maxsize=256)
def excluded_for_all(spec: InputSpec) -> tuple[Glob, ...]:
    """The patterns under `exclude` that hold no reference."""
    node = spec.options.node.get("exclude")
    if node is None:
        return ()
    return tuple(Glob(one.text) for one in node.walk() if isinstance(one, Scalar) and "${" not in one.text)
