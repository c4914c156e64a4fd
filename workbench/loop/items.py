"""What the loop works on, and what each item's verification rests on."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from workbench.config.loop import LoopOptions
from workbench.config.loop_layers import filled, item_values
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace
from workbench.files.disk import real_path
from workbench.files.folders import NOT_COPIED
from workbench.files.globs import natural, nfc
from workbench.files.records import RECORDS
from workbench.model import Blocked, Cause, WorkbenchError
from workbench.model.wording import listed, suggestion


@dataclass(frozen=True)
class Item:
    path: str
    output: str

    @property
    def values(self) -> dict[str, str]:
        return {**item_values(self.path), "output": self.output, "python": sys.executable}


def find_items(project: Project, options: LoopOptions, workspace: Workspace) -> list[Item]:
    """Raises `Blocked` if a pattern has no file."""
    paths: set[str] = set()
    for glob in options.items:
        matches = workspace.matches(glob)
        for error in matches.errors:
            raise error.copy()
        if not matches.paths:
            raise Blocked(Cause.NO_FILE, f"no item matches {glob}", near=matches.near)
        paths.update(matches.paths)
    outputs = {path: filled(options.output, item_values(path)) for path in sorted(paths, key=natural)}
    items = [Item(path, _output(project, output)) for path, output in outputs.items()]
    taken = dict.fromkeys((*paths, *options.prompt, project.config_path), "is an input of the loop")
    for item in items:
        if item.output in taken:
            raise WorkbenchError(f"The output of {item.path}, {item.output}, {taken[item.output]}. Change `output`.")
        taken[item.output] = f"is also that of {item.path}"
    return items


def chosen_items(items: list[Item], names: Iterable[str]) -> list[Item]:
    """The items that a person named: by path, by output, or by a file name or stem that only one has."""
    found: set[Item] = set()
    for name in (nfc(os.path.normpath(one)) for one in names):
        exact = [item for item in items if name in (nfc(item.path), nfc(item.output))]
        fitting = exact or [item for item in items if name in _short_names(item)]
        if not fitting:
            raise WorkbenchError(f"No item is called {name}. {suggestion(name, (item.path for item in items))}")
        if len(fitting) > 1:
            raise WorkbenchError(f"{name} fits {listed(item.path for item in fitting)}. Give the whole path.")
        found.add(fitting[0])
    return [item for item in items if item in found]


def _short_names(item: Item) -> tuple[str, str]:
    path = PurePosixPath(nfc(item.path))
    return path.name, path.stem


def _output(project: Project, path: str) -> str:
    """Relative to the root, with no link on the way, so that it means the same in the staging copy."""
    real = os.path.relpath(real_path(project.root / path), project.root)
    parts = real.split("/")
    if parts[0] in (".", "..") or any(part in (*NOT_COPIED, RECORDS) for part in parts):
        raise WorkbenchError(f"The output {path} must be a file in the project, outside {listed(NOT_COPIED, 3)}.")
    return real


def digest(data: bytes | None) -> str:
    """Empty for a file that is absent."""
    return "" if data is None else hashlib.sha256(data).hexdigest()[:32]


def inputs_digest(workspace: Workspace, settings: object, paths: Iterable[str]) -> str:
    """A digest of some settings and some files. A path that is no readable file counts as absent."""

    def content(path: str) -> str:
        try:
            return workspace.digest(path)[:32]
        except Blocked:
            return ""

    files = {path: found for path in paths if (found := content(path))}
    return digest(json.dumps([settings, files], sort_keys=True).encode())
