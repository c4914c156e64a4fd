"""Where in a repository a command runs: the packages that its options pick, and the folder that it enters."""

import re
from collections.abc import Iterable
from itertools import pairwise

from workbench.evidence.claims.tools import Words

_PICK_A_PACKAGE = {
    "npm": ("-w", "--workspace"),
    "pnpm": ("--filter", "-F"),
    "yarn": ("workspace",),
    "bun": ("--filter",),
    "turbo": ("--filter", "-F"),
    "cargo": ("-p", "--package"),
    "mvn": ("-pl", "--projects"),
    "vitest": ("--project",),
    "playwright": ("--project",),
}
_ENTER_A_FOLDER = ("-C", "--prefix", "--dir", "--cd", "--cwd", "--directory", "--manifest-path")
_PACKAGE_FOLDER = r"(?:^|/)(?:packages|apps|crates|services|libs|modules)/[^/]+/?$"


def options_for_packages(program: str) -> Words:
    return _PICK_A_PACKAGE.get(program, ())


def packages_of(words: Words) -> frozenset[str]:
    """The last part of each name, so that `@shop/web`, `./apps/web` and `web` are one package."""
    picked = _values(words, options_for_packages("".join(words[:1])))
    return frozenset(filter(None, map(last_name, picked)))


def folder_of(words: Words) -> str:
    """The folder that an option makes it run in, as `make -C api` does."""
    return "".join(_values(words, _ENTER_A_FOLDER)[:1]).removesuffix("/Cargo.toml")


def _values(words: Words, options: Words) -> list[str]:
    split = [part for word in words for part in word.split("=", 1)]
    return [word for option, word in pairwise(split) if option in options]


def last_name(path: str) -> str:
    """Empty for a folder that has no name of its own, such as `..` or a variable."""
    name = path.strip("'\"./").rpartition("/")[2]
    return "" if "$" in name else name


def is_package_folder(folder: str) -> bool:
    return bool(re.search(_PACKAGE_FOLDER, folder))


def are_other_folders(one: str, other: str) -> bool:
    names = last_name(one), last_name(other)
    return all(names) and names[0] != names[1]


def takes_in_packages(picked: frozenset[str], wanted: Iterable[str]) -> bool:
    """A run that picks none has them all."""
    return not picked or picked.issuperset(wanted)
