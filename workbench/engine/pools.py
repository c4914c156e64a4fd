"""Reads once, for all subjects, a large set of files that each of them takes in."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from workbench.config.model import Config, GateSpec, InputOptions, InputSpec, InputUse
from workbench.engine.workspace import Workspace
from workbench.files.globs import Glob, natural, nfc
from workbench.gates.token_index import Pool, Remainder, TokenIndex
from workbench.model import Blocked
from workbench.model.guesses import Guess
from workbench.sources.nodes import Scalar
from workbench.sources.selection import Part

POOLED_FROM = 32
"""The number of files from which an index pays for itself."""
_BATCH_FILES = 32
"""A pool is read in batches of this many files, so that a save asks again only for the files of one."""
_WHOLE_FILE_OPTIONS = frozenset(("files", "exclude", "format", "encoding", "columns"))


class PoolOf(NamedTuple):
    spec: InputSpec
    piece: Literal["whole", "listed"] | tuple[str, ...] = "whole"
    """The pool itself, the list of its files, or the batch of these paths."""
    tag: str = "pool"


class Listed(NamedTuple):
    """The files that are not excluded for all subjects."""

    paths: list[str]
    names: list[tuple[str, str]]
    """Each path in NFC and as it is, sorted."""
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


class _Batch(NamedTuple):
    parts: list[Part]
    errors: dict[str, Blocked]
    empty: list[Part]
    read_as: Counter[str]
    guesses: frozenset[Guess]


class Pooled(NamedTuple):
    pool: Pool
    positions: dict[str, int]
    errors: dict[str, Blocked]
    empty: frozenset[Part]
    listed: Listed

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
        listed = self.workspace.tracker.get(PoolOf(spec, "listed"), lambda: self._list(spec, options))
        paths = listed.paths
        batches = [
            self._batch(tuple(paths[start : start + _BATCH_FILES]), spec, options)
            for start in range(0, len(paths), _BATCH_FILES)
        ]
        parts = tuple(chain.from_iterable(batch.parts for batch in batches))
        pool = Pool(
            parts,
            sum((batch.read_as for batch in batches), Counter()),
            frozenset[Guess]().union(*(batch.guesses for batch in batches)),
            self._indexes.setdefault(spec, {}),
            self.expected_tokens,
            self.keeps_text,
        )
        return Pooled(
            pool,
            {part.document.path: index for index, part in enumerate(parts)},
            {path: error for batch in batches for path, error in batch.errors.items()},
            frozenset[Part]().union(*(batch.empty for batch in batches)),
            listed,
        )

    def _list(self, spec: InputSpec, options: InputOptions) -> Listed:
        for_all = excluded_for_all(spec)
        matches = [self.workspace.matches(glob, for_all).paths for glob in options.files]
        found = matches[0] if len(matches) == 1 else sorted(set(chain(*matches)), key=natural)
        paths = [path for path in found if not any(glob.matches(path) for glob in for_all)]
        return Listed(paths, sorted((nfc(path), path) for path in paths), len(found) - len(paths))

    def _batch(self, paths: tuple[str, ...], spec: InputSpec, options: InputOptions) -> _Batch:
        def read() -> _Batch:
            parts, errors = [], {}
            for path in paths:
                try:
                    parts.append(Part(self.workspace.document(path, options.format, options.encoding, options.columns)))
                except Blocked as error:
                    errors[path] = error.copy()
            documents = [part.document for part in parts]
            return _Batch(
                parts,
                errors,
                [part for part in parts if part.document.is_empty],
                Counter(document.format.name for document in documents),
                frozenset(guess for document in documents for guess in document.guesses),
            )

        return self.workspace.tracker.get(PoolOf(spec, paths), read)


@lru_cache(maxsize=256)
def excluded_for_all(spec: InputSpec) -> tuple[Glob, ...]:
    """The patterns under `exclude` that hold no reference."""
    node = spec.options.node.get("exclude")
    if node is None:
        return ()
    return tuple(Glob(one.text) for one in node.walk() if isinstance(one, Scalar) and "${" not in one.text)
