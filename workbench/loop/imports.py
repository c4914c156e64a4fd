"""Finds the project's files and the other outputs that a JavaScript, TypeScript or Python file imports.

It goes by the look of an import. One too many only has an item verified again, and `depends` names what it misses.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress

from workbench.engine.workspace import Workspace
from workbench.files.folders import NOT_COPIED
from workbench.files.globs import nfc
from workbench.model import Blocked

_SCRIPTS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".vue", ".svelte")
_SCRIPT_IMPORT = re.compile(r"""\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\n]+)["'`]""")
_PYTHON_IMPORT = re.compile(
    r"(?:^|;)[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*|[\w., \t*]+)", re.MULTILINE
)
_FILE_NAME = re.compile(r"(?<![\w-])[\w-]+(?:\.\w+)+")
_END_OF_MODULE = re.compile(r"""(?<=[./'"])[\w-]+(?=['"])""")


def is_own(path: str) -> bool:
    """Whether a path lies outside `.git`, caches and installed packages."""
    return set(NOT_COPIED).isdisjoint(path.split("/"))


class Imports:
    def __init__(self, workspace: Workspace, outputs: Collection[str]) -> None:
        self._workspace = workspace
        self._outputs = outputs
        self._of_files: dict[str, set[str]] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for output in outputs:
            name = nfc(posixpath.basename(output))
            for known in {name, posixpath.splitext(name)[0]}:
                self._by_name[known].append(output)

    def reached(self, start: Iterable[str], content: Callable[[str], bytes | None]) -> set[str]:
        """These paths and all that they import, at any depth. `content` gives an output as it will be verified."""
        found, waiting = set(start), list(start)
        while waiting:
            path = waiting.pop()
            if not path.endswith((*_SCRIPTS, ".py")):
                continue
            imported = self._direct(path, content(path) or b"") if path in self._outputs else self._of_file(path)
            waiting += imported - found
            found |= imported
        return found

    def named_in(self, message: str) -> set[str]:
        """The outputs that a message names, by file name or as a quoted module."""
        names = {name for pattern in (_FILE_NAME, _END_OF_MODULE) for name in pattern.findall(nfc(message))}
        return {output for name in names for output in self._by_name.get(name, ())}

    def has_file(self, path: str) -> bool:
        """Whether it is one of the project's own files, and no output."""
        folder, name = posixpath.split(path)
        if path in self._outputs or path.startswith(("..", "/")) or not is_own(path):
            return False
        with suppress(Blocked):
            return not self._workspace.folder(folder).get(nfc(name), (name, True))[1]
        return False

    def real(self, path: str) -> str:
        """The output to which a path leads through a link, or else the path."""
        files = self._workspace.files
        real = files.real(path).removeprefix(f"{files.real('')}/")
        return real if real in self._outputs else path

    def _of_file(self, path: str) -> set[str]:
        if path not in self._of_files:
            self._of_files[path] = set()
            with suppress(Blocked):
                self._of_files[path] = self._direct(path, self._workspace.data(path))
        return self._of_files[path]

    def _direct(self, path: str, data: bytes) -> set[str]:
        read = self._python if path.endswith(".py") else self._script
        possible = map(posixpath.normpath, read(posixpath.dirname(path), data.decode(errors="replace")))
        return {self.real(one) for one in possible if one in self._outputs or self.has_file(one)}

    def _script(self, folder: str, text: str) -> Iterator[str]:
        for name in set(_SCRIPT_IMPORT.findall(text)):
            if name.startswith("."):
                target = posixpath.join(folder, name.partition("?")[0])
                # TypeScript imports `a.ts` as `./a.js`.
                stems = {target, f"{target}/index", re.sub(r"\.[cm]?jsx?$", "", target)}
                yield from (stem + suffix for stem in stems for suffix in ("", ".json", *_SCRIPTS))
            elif "/" in name:  # An alias or a workspace package, such as `@/screens/popup`.
                yield from self._by_name.get(nfc(posixpath.basename(name)), ())

    @staticmethod
    def _python(folder: str, text: str) -> Iterator[str]:
        for package, names in _PYTHON_IMPORT.findall(text):
            dots = len(package) - len(package.lstrip("."))
            roots = [posixpath.join(folder, *[".."] * (dots - 1))] if dots else [folder, "", "src"]
            for name in re.findall(r"[\w.]+|\*", names):
                parts = [part for part in f"{package}.{name}".split(".") if part]
                modules = (posixpath.join(root, *parts[: end + 1]) for root in roots for end in range(len(parts)))
                yield from (module + ending for module in modules for ending in (".py", "/__init__.py"))
