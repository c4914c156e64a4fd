"""Reads once, for all subjects, a large set of files that each of them takes in."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator
from itertools import chain
from typing import NamedTuple

from workbench.config.model import InputOptions, InputSpec
from workbench.engine.workspace import Workspace
from workbench.files.globs import Glob, natural, nfc
from workbench.gates.pool import Index, Pool, Remainder
from workbench.model import Blocked
from workbench.sources.nodes import Scalar
from workbench.sources.selection import Part

POOLED_FROM = 32
"""The number of files from which an index pays for itself."""


class PoolOf(NamedTuple):
    spec: InputSpec
    tag: str = "pool"


class Pooled(NamedTuple):
    pool: Pool
    names: list[tuple[str, str]]
    """The path of each file that was not excluded for all subjects, in NFC and as it is, sorted."""
    positions: dict[str, int]
    refusals: dict[str, Blocked]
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
        parts, cuts = self.pool.parts, sorted(self.positions[path] for path in paths if path in self.positions)
        return Remainder(parts, cuts), frozenset(parts[cut] for cut in cuts)


class Pools:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.foreseen: list[str] = []
        self.keeps_text = True
        self._indexes: dict[InputSpec, dict[Hashable, Index]] = {}

    def is_pooled(self, spec: InputSpec) -> bool:
        """Whether all subjects read the same many whole files, in the same way."""
        known, waiting = spec.options.known, spec.options.waiting
        if (
            not self.workspace.pools
            or not known.keys() | waiting.keys() <= _WHOLE_FILES
            or waiting.keys() - {"exclude"}
        ):
            return False
        globs = known["files"]
        return (
            not any(g.literal for g in globs)
            and sum(len(self.workspace.matches(g).paths) for g in globs) >= POOLED_FROM
        )

    def read(self, spec: InputSpec, options: InputOptions) -> Pooled:
        return self.workspace.tracker.get(PoolOf(spec), lambda: self._read(spec, options))

    def _read(self, spec: InputSpec, options: InputOptions) -> Pooled:
        node = spec.options.node.get("exclude")
        typed = {one.text for one in (node.walk() if node else ()) if isinstance(one, Scalar) and "${" not in one.text}
        for_all = [Glob(text) for text in typed]
        matches = [self.workspace.matches(glob).paths for glob in options.files]
        found = matches[0] if len(matches) == 1 else sorted(set(chain(*matches)), key=natural)
        paths = [path for path in found if not any(glob.matches(path) for glob in for_all)]
        parts, refusals = [], {}
        for path in paths:
            try:
                parts.append(Part(self.workspace.document(path, options.format, options.encoding, options.columns)))
            except Blocked as error:
                refusals[path] = error.with_traceback(None)
        return Pooled(
            Pool(tuple(parts), self._indexes.setdefault(spec, {}), self.foreseen, self.keeps_text),
            sorted((nfc(path), path) for path in paths),
            {part.document.path: index for index, part in enumerate(parts)},
            refusals,
            frozenset(part for part in parts if part.document.is_empty),
            len(found) - len(paths),
        )


_WHOLE_FILES = frozenset(("files", "exclude", "format", "encoding", "columns"))
