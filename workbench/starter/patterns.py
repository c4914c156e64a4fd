"""Short globs that take in exactly some files, and later ones like them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from workbench.files.globs import Glob, nfc

_FEW_EXCLUSIONS = 4
"""Up to this many are worth a glob that also takes in files in new folders."""


class Patterns(NamedTuple):
    files: list[str]
    exclude: list[str]


class _Wildcard(NamedTuple):
    folder: str
    is_deep: bool
    suffix: str
    name: str = ""
    """If only files of this name are meant."""

    def __str__(self) -> str:
        last = escaped(self.name) or f"*{escaped(self.suffix)}"
        return posixpath.join(escaped(self.folder), "**" if self.is_deep else "", last)

    def enters(self, path: str) -> bool:
        return self.is_deep and path.startswith(f"{self.folder}/")

    def takes(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        return (folder == self.folder or self.enters(path)) and self.name in ("", name)


def escaped(path: str) -> str:
    """A byte of a name that is not UTF-8 cannot be written in YAML, so a wildcard stands for it."""
    return re.sub("[\ud800-\udfff]", "?", Glob.escape(nfc(path)))


def patterns_for(wanted: Sequence[str], unwanted: Collection[str], foreign_folders: Sequence[str]) -> Patterns:
    used_folders = {folder for path in wanted for folder in _folders_of(path)}
    groups = defaultdict(list)
    for path in wanted:
        groups[path.split("/")[0] if "/" in path else "", PurePosixPath(path).suffix].append(path)
    patterns = Patterns([], [])
    for (top, suffix), paths in groups.items():
        alike = [path for path in unwanted if path.endswith(_spellings(suffix)) and path.startswith(top)]
        options = [
            Patterns(list(map(str, wildcards)), _exclusions(wildcards, alike, foreign_folders, used_folders))
            for wildcards in _ways_to_match(top, suffix, paths)
        ]
        is_widest_short = len(options[0].exclude) <= _FEW_EXCLUSIONS
        best = options[0] if is_widest_short else min(options, key=lambda one: len(one.files) + len(one.exclude))
        patterns.files.extend(best.files)
        patterns.exclude.extend(one for one in best.exclude if one not in patterns.exclude)
    return patterns


def folder_patterns(wanted: Sequence[str], unwanted: Collection[str]) -> Patterns:
    """A wildcard for each folder and suffix."""
    wildcards = dict.fromkeys(_Wildcard(posixpath.dirname(path), False, PurePosixPath(path).suffix) for path in wanted)
    taken = (path for path in unwanted if any(one.takes(path) and path.endswith(one.suffix) for one in wildcards))
    return Patterns(list(map(str, wildcards)), list(map(escaped, taken)))


def _spellings(suffix: str) -> tuple[str, ...]:
    """A file with the other spelling is a near miss, unless it is excluded."""
    return (".yml", ".yaml") if suffix in (".yml", ".yaml") else (suffix,)


def _ways_to_match(top: str, suffix: str, paths: Sequence[str]) -> Iterable[list[_Wildcard]]:
    """The widest first."""
    folders = list(dict.fromkeys(map(posixpath.dirname, paths)))
    names = dict.fromkeys(map(posixpath.basename, paths))
    shared = posixpath.commonpath(folders)
    yield [_Wildcard(top, bool(top), suffix)]
    yield [_Wildcard(shared, bool(top), suffix)]
    yield [_Wildcard(folder, False, suffix) for folder in folders]
    if len(names) <= _FEW_EXCLUSIONS:
        yield [_Wildcard(shared, bool(top), suffix, name) for name in names]


def _exclusions(
    wildcards: Sequence[_Wildcard], unwanted: Sequence[str], foreign_folders: Sequence[str], used_folders: set[str]
) -> list[str]:
    """Files are excluded by their folder where it holds none that is wanted, and several that are not."""
    by_place = defaultdict(list)
    for path in unwanted:
        if any(one.takes(path) for one in wildcards):
            by_place[next((one for one in _folders_of(path) if one not in used_folders), path)].append(path)
    places = [posixpath.commonpath(paths) for paths in by_place.values()]
    places += [folder for folder in foreign_folders if any(one.enters(folder) for one in wildcards)]
    return list(map(escaped, places))


def _folders_of(path: str) -> list[str]:
    """From the top down."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]
