"""File patterns: `*`, `?` and `[…]` within a name, `**` for any folders, `{a,b}` for either."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.model.wording import nearest
from workbench.sources.expression import Expression

_BRACES = re.compile(r"(?<!\[)\{([^{}]*,[^{}]*)\}")
_ESCAPED = re.compile(r"\[([*?\[{])\]")
_WHOLE_FOLDER = re.compile(r"(/\*\*)?(/\*)?$")
_OFFICE_SUFFIX = re.compile(r"\.(?:xls|doc|ppt)[xmb]?$", re.IGNORECASE)
_SAME_FORMAT = {"yaml": "yml", "markdown": "md", "text": "txt", "htm": "html"}
_MOST_ALTERNATIVES = 1000

Folder = Mapping[str, tuple[str, bool | None]]
"""A `Listing` by NFC name, since macOS may store Korean names in NFD, with the real name beside each value."""


class Glob(Expression):
    def __init__(self, text: str) -> None:
        if "\0" in text:
            raise ValueError(Message("A file name cannot hold a NUL character"))
        super().__init__(text)
        self.alternatives = [posixpath.normpath(nfc(one)) for one in _expand_braces(text)]

    @staticmethod
    def escape(text: str) -> str:
        return re.sub(r"[*?\[{]", r"[\g<0>]", text)

    @cached_property
    def literal(self) -> str | None:
        """The one file that it names, if it has no wildcard."""
        return _literal(self.alternatives[0]) if len(self.alternatives) == 1 else None

    def matches(self, path: str) -> bool:
        """Whether it matches this path, or a folder that the path is in."""
        parts = nfc(path).split("/")
        return any(_covers(one.split("/"), parts) for one in self.alternatives)

    def matches_all_in(self, folder: str) -> bool:
        """Whether it matches whatever this folder holds, as `drafts`, `drafts/*` and `drafts/**` do."""
        parts = nfc(folder).split("/")
        return any(_covers(_WHOLE_FOLDER.sub("", one).split("/"), parts) for one in self.alternatives)


class Matches(NamedTuple):
    paths: tuple[str, ...]
    near: tuple[str, ...]
    """Files that differ from the pattern only in letter case, spelling of the suffix, or a leading dot."""
    similar: tuple[str, ...]
    """If nothing matched: names that look like the one that is missing."""
    errors: tuple[Blocked, ...]
    """Why some folders could not be listed."""
    excluded_folders: tuple[str, ...]
    """Folders that were not entered."""


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def natural(path: str) -> tuple[list[str | int], str]:
    """A sort key under which `scene10` follows `scene9`, and `scene9b` follows `scene9`."""
    pieces = re.split(r"([0-9]{1,100})", posixpath.splitext(path)[0])
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], path


def expand(
    glob: Glob, listing: Callable[[str], Folder], real: Callable[[str], str], exclude: tuple[Glob, ...] = ()
) -> Matches:
    """The files that match. A folder that `exclude` takes whole is not entered; single files are not left out."""
    search = _Search(listing, real, exclude)
    for pattern in glob.alternatives:
        parts = pattern.split("/")
        search.descend("/" if pattern.startswith("/") else "", [part for part in parts if part])
    return Matches(
        tuple(sorted(search.paths, key=natural)),
        tuple(sorted(search.near - search.paths, key=natural)),
        () if search.paths else tuple(search.similar()),
        tuple(search.errors),
        tuple(sorted(search.excluded_folders)),
    )


class _Search:
    def __init__(self, listing: Callable[[str], Folder], real: Callable[[str], str], exclude: tuple[Glob, ...]) -> None:
        self.listing = listing
        self.real = real
        self.exclude = exclude
        self.excluded_folders: set[str] = set()
        self.paths: set[str] = set()
        self.near: set[str] = set()
        self.dead_ends: list[tuple[str, str, Folder]] = []
        self.errors: dict[Blocked, None] = {}

    def descend(self, folder: str, parts: list[str], above: tuple[str, ...] = ()) -> None:
        part, rest = parts[0], parts[1:]
        if part == ".." and rest:
            return self.descend(posixpath.join(folder, part), rest)
        if folder and any(glob.matches_all_in(folder) for glob in self.exclude):
            self.excluded_folders.add(folder)
            return None
        try:
            entries = self.listing(folder)
        except Blocked as error:
            self.errors[error.copy()] = None
            return None
        if part == "**":
            return self.any_depth(folder, entries, rest or ["*"], above)
        name = _literal(part)
        if name is not None:
            found = [entries[name]] if name in entries else []
        else:
            found = [entry for key, entry in entries.items() if _fits(part, key)]
        wanted = [posixpath.join(folder, actual) for actual, is_folder in found if bool(is_folder) == bool(rest)]
        if rest:
            self.note_broken_links(folder, found, part)
        if not wanted:
            self.dead_ends.append((folder, name or part, entries))
        if rest:
            for path in wanted:
                self.descend(path, rest)
        else:
            self.paths.update(wanted)
            if name is None:
                self.near.update(
                    posixpath.join(folder, actual)
                    for key, (actual, is_folder) in entries.items()
                    if not is_folder and not _fits(part, key) and _nearly_fits(part, key)
                )
        return None

    def any_depth(self, folder: str, entries: Folder, rest: list[str], above: tuple[str, ...]) -> None:
        real = self.real(folder)
        if real in above:  # A link back up: everything below it is already being searched.
            return
        self.descend(folder, rest)
        self.note_broken_links(folder, entries.values(), "*")
        for name, is_folder in entries.values():
            if is_folder and not name.startswith("."):
                self.descend(posixpath.join(folder, name), ["**", *rest], (*above, real))

    def note_broken_links(self, folder: str, entries: Iterable[tuple[str, bool | None]], part: str) -> None:
        """Where a folder would be entered, such a link hides files. Under a bare `*`, `a.png` is no folder."""
        for name in (name for name, is_folder in entries if is_folder is None):
            path = posixpath.join(folder, name)
            is_no_folder = part == "*" and (name[0] == "." or posixpath.splitext(name)[1][1:].isalpha())
            if not (is_no_folder or any(glob.matches_all_in(path) for glob in self.exclude)):
                detail = Message("this link leads nowhere, so the files behind it cannot be read. Mend or remove it.")
                self.errors[Blocked(Cause.NO_FILE, detail, Location(path))] = None

    def similar(self) -> Iterator[str]:
        for folder, part, entries in self.dead_ends[:5]:
            for key in nearest(part, entries, 0.7):
                name, is_folder = entries[key]
                yield posixpath.join(folder, name) + ("/" if is_folder else "")


def _expand_braces(text: str) -> list[str]:
    done, waiting = [], [text]
    while waiting:
        one = waiting.pop()
        if braces := _BRACES.search(one):
            waiting += [one[: braces.start()] + choice + one[braces.end() :] for choice in braces[1].split(",")]
        else:
            done.append(one)
        if len(done) + len(waiting) > _MOST_ALTERNATIVES:
            raise ValueError(
                Message(
                    "The braces in {text} make more than {count} patterns",
                    text=text,
                    count=_MOST_ALTERNATIVES,
                )
            )
    return done[::-1]


def _literal(pattern: str) -> str | None:
    return None if re.search(r"[*?\[]", _ESCAPED.sub("", pattern)) else _ESCAPED.sub(r"\1", pattern)


def _fits(part: str, name: str) -> bool:
    if name.startswith("~$") and not part.startswith("~$") and _OFFICE_SUFFIX.search(name):
        return False  # The lock that Excel or Word keeps beside an open file.
    return (part[0] == "." or name[0] != ".") and fnmatchcase(name, part)


def _nearly_fits(part: str, name: str) -> bool:
    def loose(text: str) -> str:
        stem, dot, suffix = text.casefold().strip().rpartition(".")
        return stem + dot + _SAME_FORMAT.get(suffix, suffix)

    if name.startswith((".#", "._")):  # Editor locks and macOS metadata.
        return False
    name = loose(name).lstrip(".")
    return bool(name) and _fits(loose(part), name)


def _covers(pattern: list[str], parts: list[str]) -> bool:
    if not pattern:
        return True
    if pattern[0] == "**":
        return any(_covers(pattern[1:], parts[index:]) for index in range(len(parts)))
    return bool(parts) and fnmatchcase(parts[0], pattern[0]) and _covers(pattern[1:], parts[1:])
