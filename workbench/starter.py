"""Writes a first configuration from the files in a folder. It declares no input that is not there."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from workbench.config.model import VERSION
from workbench.engine.workspace import Workspace
from workbench.files import kind_of
from workbench.files.disk import Disk, real_path
from workbench.files.folders import own_files
from workbench.files.globs import Glob, natural, nfc
from workbench.files.records import write_atomically
from workbench.model import Blocked, WorkbenchError
from workbench.sources.formats import formats_for
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence

_LIST_WORDS = "forbidden|banned|(?:block|deny|black)[-_ ]?list|금칙|금지"
_LIST_NAME = re.compile(rf"{_LIST_WORDS}|^tokens$", re.IGNORECASE)
_WORTH_PARSING = re.compile(rf"{_LIST_WORDS}|tokens|must_block", re.IGNORECASE)
_PLAIN_KEY = re.compile(r"[\w -]+")


class FoundList(NamedTuple):
    path: str
    select: str
    is_whole_file: bool


@dataclass
class Survey:
    """What a folder holds. Paths are relative to it."""

    files: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Folders that are vendored, linked or unreadable. Hidden ones are not listed: no glob enters them."""
    token_lists: list[FoundList] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)

    @property
    def not_content(self) -> list[str]:
        return list(dict.fromkeys([*(one.path for one in self.token_lists if one.is_whole_file), *self.sentences]))

    @property
    def content(self) -> list[str]:
        others = set(self.not_content)
        return [path for path in self.files if path not in others]

    @property
    def data(self) -> list[str]:
        return [path for path in self.files if _is_data(path)]


def write_starter(root: Path, config_file: Path) -> Survey:
    """Create the configuration file, and no other."""
    if kind_of(config_file):
        raise WorkbenchError(f"{config_file} already exists, and init never overwrites. Edit it, or use --config.")
    for folder in (root, config_file.parent):
        if kind_of(folder) != "folder":
            raise WorkbenchError(f"{folder} is not a folder.")
    found = survey(root)
    own, real_root = real_path(config_file), real_path(root)
    inside = [own.relative_to(real_root).as_posix()] if own.is_relative_to(real_root) else []
    text = "\n".join(_lines(found, inside)) + "\n"
    write_atomically(config_file, text.encode())
    return found


def survey(root: Path) -> Survey:
    paths, left_out = own_files(root)
    readable = [path for path in paths if _is_readable_format(PurePosixPath(path).name)]
    found = Survey(sorted(readable, key=natural), left_out)
    workspace = Workspace(Disk(root))
    for path in found.files:
        _classify(path, workspace, found)
    return found


def _is_data(path: str) -> bool:
    return any(not (one.is_prose or one.is_read_on_use) for one in formats_for(path))


def _is_readable_format(name: str) -> bool:
    return "." in name and any(not (one.is_binary and one.is_read_on_use) for one in formats_for(name))


def _classify(path: str, workspace: Workspace, found: Survey) -> None:
    named = bool(_LIST_NAME.search(nfc(PurePosixPath(path).stem)))
    if not _is_data(path):
        if named and any(one.is_plain_text for one in formats_for(path)):
            found.token_lists.append(FoundList(path, "$[*]", True))
        return
    try:
        roots = workspace.document(path).roots if named or _WORTH_PARSING.search(workspace.source(path).text) else []
    except Blocked:  # It stays among the data files, where the gates report it.
        return
    if len(roots) != 1:
        return
    if roots[0].get("must_block") is not None:
        found.sentences.append(path)
    if named and _is_list_of_text(roots[0]):
        found.token_lists.append(FoundList(path, "$[*]", True))
    found.token_lists += [FoundList(path, select, named) for select in _lists_under(roots[0], "$")]


def _is_list_of_text(node: Node) -> bool:
    return isinstance(node, Sequence) and all(isinstance(item, Scalar) for item in node.items)


def _lists_under(node: Node, path: str) -> Iterator[str]:
    for key, value in node.values.items() if isinstance(node, Mapping) else ():
        if _PLAIN_KEY.fullmatch(key):
            below = f"{path}.{key}" if key.isascii() and key.isidentifier() else f"{path}['{key}']"
            if _LIST_NAME.search(key) and _is_list_of_text(value):
                yield f"{below}[*]"
            yield from _lists_under(value, below)


def _patterns(paths: Iterable[str], left_out: list[str]) -> list[str]:
    """Globs that take in these files and later ones like them, and enter no folder that was left out."""
    shallow = {PurePosixPath(), *(parent for folder in left_out for parent in PurePosixPath(folder).parents)}
    patterns = []
    for path in map(PurePosixPath, paths):
        top = next((folder for folder in reversed(path.parents) if folder not in shallow), None)
        folder = PurePosixPath(_escaped(str(top)), "**") if top else PurePosixPath(_escaped(str(path.parent)))
        patterns.append(str(folder / f"*{path.suffix}"))
    return list(dict.fromkeys(patterns))


def _escaped(path: str) -> str:
    """A byte of a name that is not UTF-8 cannot be written in YAML, so a wildcard stands for it."""
    return re.sub("[\ud800-\udfff]", "?", Glob.escape(nfc(path)))


def _quoted(text: str) -> str:
    written = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in written)


def _list(key: str, texts: list[str]) -> Iterator[str]:
    if texts:
        yield f"    {key}:"
        yield from (f"      - {_quoted(text)}" for text in texts)


def _lines(found: Survey, own: list[str]) -> Iterator[str]:
    yield "# Written by `workbench init` from file and key names. Check that each input is what it looks like."
    yield "# A gate whose input is not declared is BLOCKED, never PASS: `workbench why` says what is missing."
    yield from (f"# Not searched: {_quoted(folder)}" for folder in found.left_out)
    yield f"version: {VERSION}\n\ninputs:"
    names = ["tokens"] + [f"tokens_{number}" for number in range(2, len(found.token_lists) + 1)]
    yield from _inputs(found, own, names)
    yield "\ngates:"
    yield from _gates(found, names)


def _inputs(found: Survey, own: list[str], names: list[str]) -> Iterator[str]:
    if found.content:
        yield "  # The text to check. Narrow this to what your readers see.\n  content:"
        yield from _list("files", _patterns(found.content, found.left_out))
        yield from _list("exclude", [_escaped(path) for path in (*own, *found.not_content)])
    else:
        yield "  # No YAML, JSON, Markdown or text to check was found. Declare `content` with the key `files`."
    if found.data:
        yield "  data:"
        yield from _list("files", _patterns(found.data, found.left_out))
        yield from _list("exclude", [_escaped(path) for path in own])
    if found.token_lists:
        yield "  # Phrases that must not appear."
        for name, one in zip(names, found.token_lists, strict=True):
            yield f"  {name}: {{files: {_quoted(_escaped(one.path))}, select: {_quoted(one.select)}}}"
    else:
        yield "  # No token list was found. Put the forbidden phrases in a text file, one a line,"
        yield "  # and declare it as `tokens` with the key `files`."
    if found.sentences:
        yield "  # Sentences that the tokens must block, and must let through.\n  sentences:"
        yield from _list("files", [_escaped(path) for path in found.sentences])
    else:
        yield "  # No example sentences were found. Write a YAML file with the lists must_block and must_pass,"
        yield "  # and declare it as `sentences` with the key `files`."


def _gates(found: Survey, names: list[str]) -> Iterator[str]:
    def use(key: str, name: str, is_declared: bool) -> str:
        return f"    {key}: {name}" + ("" if is_declared else f" # BLOCKED until `{name}` is declared under inputs.")

    tokens = use("tokens", names[0] if len(names) == 1 else f"[{', '.join(names)}]", bool(found.token_lists))
    if found.data:
        yield "  - id: parses\n    title: Each YAML and JSON file is well-formed\n    kind: parses\n    in: data\n"
    yield "  - id: forbidden\n    title: No forbidden phrase is in the content\n    kind: forbid"
    yield tokens
    yield use("in", "content", bool(found.content))
    if inline := [one.select for one in found.token_lists if not one.is_whole_file]:
        yield "    # The token lists themselves, where they stand among the content."
        yield from _list("skip", list(dict.fromkeys(inline)))
    yield "    # For English, add to both gates: match: {ignore_case: true, whole_words: true}\n"
    yield "  - id: sentences\n    title: The tokens block what they must, and no more\n    kind: cases"
    yield tokens
    yield use("cases", "sentences", bool(found.sentences))
