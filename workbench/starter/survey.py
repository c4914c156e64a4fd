"""Sorts every file of a folder into what is read, and what is left out and why."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from workbench.config.model import VERSION
from workbench.engine.workspace import Workspace
from workbench.files.disk import Disk
from workbench.files.folders import own_files
from workbench.files.globs import natural
from workbench.files.ignored import ignored_among
from workbench.model import Blocked
from workbench.starter import linter_rules, not_content, vale_settings
from workbench.starter.candidates import Candidate
from workbench.starter.content import input_of
from workbench.starter.specs import FoundSpec, SpecSearch
from workbench.starter.word_lists import FoundList, has_sentences, lists_in

EMPTY = "empty files"
NO_READER = "no reader"
_IGNORED = "ignored by git"
_HIDDEN_LISTS = (".prh.yml", ".prh.yaml")


@dataclass
class Survey:
    """What a folder holds. Paths are relative to it."""

    phrases: Sequence[str]
    files: list[Candidate]
    foreign_folders: list[str]
    """Vendored, built, linked or unreadable. They are not entered."""
    hidden: list[str]
    """Files and folders whose names begin with a dot. No wildcard takes them in."""
    vale: list[vale_settings.ValeSettings]
    content: dict[str, list[Candidate]] = field(default_factory=lambda: defaultdict(list))
    """By the name of the input."""
    left_out: dict[str, list[Candidate]] = field(default_factory=lambda: defaultdict(list))
    """By the reason."""
    lists: list[FoundList] = field(default_factory=list)
    sentences: list[Candidate] = field(default_factory=list)
    specs: list[FoundSpec] = field(default_factory=list)
    without_gate: dict[str, list[Candidate]] = field(default_factory=dict)
    """What looks like a spec or its cases, by the reason that it is in no coverage gate."""

    def rules_of(self, linter: str) -> list[Candidate]:
        return [one.file for one in self.lists if one.format == linter]

    @property
    def linted(self) -> list[str]:
        """The names of the content that the rules of Vale and prh are tried on."""
        return [name for name in ("documents", "strings") if name in self.content] or list(self.content)


def survey(root: Path, phrases: Sequence[str]) -> Survey:
    workspace = Workspace(Disk(root))
    workspace.read_as_version(VERSION)
    paths, foreign_folders = own_files(root)
    hidden = _hidden_beside(paths, workspace)
    settings = [
        vale_settings.ValeSettings(Candidate(path, workspace))
        for path in (*paths, *hidden)
        if posixpath.basename(path) in vale_settings.NAMES
    ]
    styles = {path for one in settings for path in linter_rules.style_files(root, one)}
    paths += styles
    paths += [path for path in hidden if posixpath.basename(path) in _HIDDEN_LISTS]
    files = [Candidate(path, workspace) for path in sorted(set(paths), key=natural)]
    found = Survey(phrases, files, foreign_folders, [path for path in hidden if path not in paths], settings)
    ignored = ignored_among(root, paths) if any(path.endswith(".gitignore") for path in hidden) else set()
    if ignored.issuperset(paths):  # The root itself is ignored by a repository around it.
        ignored = set()
    # `vale sync` downloads styles, and projects tell git to ignore them.
    ignored -= {file.path for file in files if file.path in styles and linter_rules.linter_of(file)}
    for file in files:
        if reason := _IGNORED if file.path in ignored else _place(file, found):
            found.left_out[reason].append(file)
    _add_specs(found, ignored)
    return found


def _hidden_beside(paths: Sequence[str], workspace: Workspace) -> list[str]:
    folders = {"", *(str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1])}
    hidden = []
    for folder in sorted(folders):
        with suppress(Blocked):
            names = sorted(name for name, _ in workspace.folder(folder).values())
            hidden += [posixpath.join(folder, name) for name in names if name.startswith(".") and name != ".git"]
    return hidden


def _place(file: Candidate, found: Survey) -> str:
    """Add the file to what is read, or return why it is left out."""
    reason = not_content.reason_by_path(file)
    if reason in ("", not_content.TEST_DATA) and has_sentences(file):
        found.sentences.append(file)
        return ""
    if reason not in ("", not_content.TOOLS):
        return reason
    if linter := linter_rules.linter_of(file):
        reason = linter_rules.reason_to_leave_out(file, linter, found.vale)
        if not reason:
            found.lists.append(FoundList(file, format=linter))
        return reason
    lists = lists_in(file)
    found.lists += lists
    if any(one.is_whole_file for one in lists):
        return ""
    reason = reason or (not_content.reason_by_text(file) if input_of(file) else NO_READER)
    if reason:
        return "" if lists else reason
    if file.path.startswith(".") or "/." in file.path:
        return not_content.TOOLS
    if file.text is not None and not file.text.strip():
        return EMPTY
    found.content[input_of(file)].append(file)
    return ""


def _add_specs(found: Survey, ignored: set[str]) -> None:
    content = [file for files in found.content.values() for file in files]
    built = set(found.left_out.get(not_content.BUILT, ()))
    search = SpecSearch(content, [one for one in found.files if one.path not in ignored and one not in built])
    found.specs, found.without_gate = search.specs, search.passed_over()
    cases = {file for spec in found.specs for file in (*spec.cases, *spec.links)}
    for files in found.left_out.values():
        files[:] = [file for file in files if file not in cases]
