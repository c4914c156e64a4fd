"""A project's files as the engine sees them: read once, and read again when they change."""

import hashlib
import posixpath
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from workbench.engine.tracker import Key, Tracker
from workbench.files import globs
from workbench.files.base import Files
from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.decoding import decode
from workbench.sources.document import Document
from workbench.sources.formats import format_named, own_format
from workbench.sources.formats.base import Format
from workbench.sources.no_reader import refuse_office_file, unknown_format
from workbench.sources.source import BinarySource, Source

T = TypeVar("T")


class _BytesOf(NamedTuple):
    path: str
    tag: str = "bytes"


class _DigestOf(NamedTuple):
    path: str
    tag: str = "digest"


class _SourceOf(NamedTuple):
    path: str
    encoding: str | None
    may_guess: bool
    tag: str = "source"


class _DocumentOf(NamedTuple):
    path: str
    format: Format | None
    encoding: str | None
    may_guess: bool
    tag: str = "document"


class _ListingOf(NamedTuple):
    path: str
    tag: str = "listing"


class _MatchesOf(NamedTuple):
    glob: globs.Glob
    exclude: tuple[globs.Glob, ...]
    tag: str = "matches"


class _TreeOf(NamedTuple):
    path: str
    left_out: tuple[str, ...]
    tag: str = "tree"


_Probe = _BytesOf | _ListingOf | _MatchesOf | _TreeOf
Answers = dict[Key, object]


class Workspace:
    pools = True
    """Whether files that many subjects share are indexed. It changes no result."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.may_guess = True
        self.tracker = Tracker()
        self.kept_parsed: Container[str] = ()
        """The files that `release` leaves alone."""
        self._sources: WeakValueDictionary[str, Source] = WeakValueDictionary()
        self._trees: set[Key] = set()

    def read_as_version(self, version: int) -> None:
        """Version 1 of the configuration guesses formats and encodings, and later ones do not."""
        self.may_guess = version == 1

    def _get(self, key: Key, compute: Callable[[], T], *, probe: bool = False) -> T:
        def attempt() -> T | Blocked:
            try:
                return compute()
            except Blocked as error:
                return error.copy()

        bulky = isinstance(key, _DocumentOf) and key.path not in self.kept_parsed
        value = self.tracker.get(key, attempt, probe=probe, bulky=bulky)
        if isinstance(value, Blocked):
            raise value.copy()
        return value

    def data(self, path: str) -> bytes:
        return self._get(_BytesOf(path), lambda: self.files.read(path), probe=True)

    def digest(self, path: str) -> str:
        """The SHA-256 of a file, in hex."""
        return self._get(_DigestOf(path), lambda: hashlib.sha256(self.data(path)).hexdigest())

    def source(self, path: str, encoding: str | None = None) -> Source:
        def read() -> Source:
            source = self._sources[path] = self._decoded(path, encoding)
            return source

        return self._get(_SourceOf(path, encoding, self.may_guess), read)

    def _decoded(self, path: str, encoding: str | None) -> Source:
        return decode(path, self.data(path), encoding, may_guess=self.may_guess)

    def record(self, path: str) -> Source | None:
        """One of the workbench's own records, which need not exist."""
        found = self.matches(globs.Glob(globs.Glob.escape(path)))
        if found.errors:
            raise found.errors[0].copy()
        return self.source(found.paths[0], "utf-8") if found.paths else None

    def release(self, keep: int) -> None:
        """Let go of the parsed files and inputs that were not used lately. They are made again when needed."""
        for value in self.tracker.release(keep):
            if isinstance(value, Document):
                value.forget_derived()  # It may live on in a pool.

    def paths_read(self) -> list[str]:
        return sorted(key.path for key in self.tracker.keys(_BytesOf))

    def paths_behind(self, key: Key) -> set[str]:
        """The files that a cell of the tracker was computed from."""
        return {source.path for source in self.tracker.sources(key) if isinstance(source, _BytesOf)}

    def answers_behind(self, key: Key, shown: Container[str]) -> Answers:
        """What the files said to each question that a cell rests on, and how those in `shown` were decoded."""
        sources = self.tracker.sources(key, past_probes=False)
        asked = [
            one for one in sources if isinstance(one, _Probe) or (isinstance(one, _SourceOf) and one.path in shown)
        ]
        return {question: self._answer(question) for question in asked}

    def gives(self, answers: Answers) -> bool:
        """Whether these files give the answers that another workspace got. The cell being computed rests on them."""
        return all(self._answer(question) == answer for question, answer in answers.items())

    def _answer(self, question: Key) -> object:
        try:
            match question:
                case _BytesOf(path):
                    return self.digest(path)
                case _ListingOf(path):
                    return self.folder(path)
                case _MatchesOf(glob, exclude):
                    return self.matches(glob, exclude)
                case _SourceOf(path, encoding):
                    return self.source(path, encoding).path
        except Blocked as error:
            return error.copy()
        return object()  # A work tree is not compared, and so equals nothing.

    def already_read(self, path: str) -> Source | None:
        """The text that the gates saw, for showing a finding in place. Any thread may ask."""
        source = self._sources.get(path)
        return None if isinstance(source, BinarySource) and not source.text else source

    def document(
        self,
        path: str,
        format: str | None = None,
        encoding: str | None = None,
        columns: tuple[str, ...] = (),
        *,
        any_suffix: bool = False,
    ) -> Document:
        """The file in the named format, or else in the one that its suffix and root element choose.

        `any_suffix` is for a caller with readers of its own, which takes any other file as plain text.
        """
        chosen = format_named(format, columns) if format else own_format(path, lambda: self.source(path, encoding).text)
        if chosen is None:
            self.data(path)  # That a file is absent says more than its suffix does.
            refuse_office_file(path, Cause.UNREADABLE if self.may_guess else Cause.UNKNOWN_FORMAT)
            if not (self.may_guess or any_suffix):
                raise unknown_format(path)

        def read() -> Document:
            if chosen is None:
                return Document(self.source(path, encoding), format_named("text"), has_reader=False)
            if not chosen.is_binary:
                return Document(self.source(path, encoding), chosen)
            source = self._sources[path] = BinarySource(path, self.data(path))
            return Document(source, chosen)

        return self._get(_DocumentOf(path, chosen, encoding, self.may_guess), read)

    def folder(self, path: str) -> globs.Folder:
        def listing() -> globs.Folder:
            names = self.files.list(path)
            by_form = {globs.nfc(name): (name, is_folder) for name, is_folder in sorted(names.items())}
            if len(by_form) < len(names):
                detail = Message("two names in this folder differ only in Unicode form (NFC and NFD). Remove one.")
                raise Blocked(Cause.UNREADABLE, detail, Location(path or "."))
            return by_form

        return self._get(_ListingOf(path), listing, probe=True)

    def matches(self, glob: globs.Glob, exclude: tuple[globs.Glob, ...] = ()) -> globs.Matches:
        def expand() -> globs.Matches:
            found = globs.expand(glob, self.folder, self.files.real, exclude)
            if found.excluded_folders and not found.paths:
                # A pattern that matches nothing is a missing input, and one that matches only excluded files is not.
                return globs.expand(glob, self.folder, self.files.real)
            return found

        # A probe, so that an editor's temporary file in the folder undoes nothing.
        return self._get(_MatchesOf(glob, exclude), expand, probe=True)

    def fingerprint(self, file: str, root: str, left_out: tuple[str, ...]) -> str:
        """Of the work tree at `root`, which is relative to the file's folder."""
        from workbench.files.fingerprint import fingerprint

        path = posixpath.join(posixpath.dirname(file), root)
        self._trees.add(key := _TreeOf(path, left_out))
        return self._get(key, lambda: fingerprint(self.files.tree(path, left_out)), probe=True)

    def refresh(self, paths: Iterable[str] | None = None) -> list[Key]:
        """Look again at these paths and all below them, or at everything. Returns what is no longer valid."""
        if paths is None:
            return self.tracker.recheck([*self.tracker.keys(_BytesOf), *self.tracker.keys(_ListingOf), *self._trees])
        linked = self.files.linked()
        suspects = {*self._trees, *map(_BytesOf, linked), *map(_ListingOf, linked)}
        folders, parents = [], set()
        for path in paths:
            suspects.add(_BytesOf(path))
            if _ListingOf(path) in self.tracker:
                folders.append(f"{path}/" if path else "")
            parents.add(_ListingOf(path.rpartition("/")[0]))
        if prefixes := tuple(folders):
            suspects.update(key for key in self.tracker.keys(_BytesOf) if key.path.startswith(prefixes))
            suspects.update(key for key in self.tracker.keys(_ListingOf) if f"{key.path}/".startswith(prefixes))
        changed = self.tracker.recheck(suspects | parents)
        # A file may have come in new folders, or gone with them, unless its own holds the same names as before.
        unsure = parents.intersection(changed) | {key for key in parents if not self._holds_names(key)}
        return changed + self.tracker.recheck(_ListingOf(above) for key in unsure for above in _folders_above(key.path))

    def _holds_names(self, listing: _ListingOf) -> bool:
        with suppress(Blocked):
            return listing in self.tracker and bool(self.folder(listing.path))
        return False


def _folders_above(path: str) -> Iterator[str]:
    while path:
        path = path.rpartition("/")[0]
        yield path
