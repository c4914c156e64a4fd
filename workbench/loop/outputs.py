"""What stands at each output's path while a run goes on, and the staging copies in which candidates are tried."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from workbench.files.staging import Staging
from workbench.loop.imports import Imports

Contents = dict[str, bytes | None]
"""Outputs by path. None stands for one that is absent."""


class Outputs:
    def __init__(self, imports: Imports, standing: Contents) -> None:
        self._imports = imports
        self.standing = standing
        """What the project has at each path, or will have once the run's results are adopted."""
        self.unfinished: dict[str, bytes | None] = {}
        """The outputs that the run still works on, each with its latest candidate."""
        self.staged: Contents = dict.fromkeys(standing)
        """What every candidate is verified beside: the verified outputs, and those that they use."""
        self.arrivals: list[str] = []
        """The paths in the order in which they were staged."""
        self.stagings: list[Staging] = []
        self._busy: set[Staging] = set()

    def content(self, path: str) -> bytes | None:
        return self.unfinished.get(path) or self.standing[path]

    def reached(self, paths: Iterable[str]) -> tuple[Contents, set[str]]:
        """These paths and what they import: the outputs among them with their contents, and the other files."""
        found = self._imports.reached(list(paths), self.content)
        outputs = {path: self.content(path) for path in sorted(found) if path in self.standing}
        return outputs, found - outputs.keys()

    def is_to_come(self, path: str) -> bool:
        """Whether an output that the staging copies lack exists, or may yet be made."""
        return self.staged[path] is None and (path in self.unfinished or self.standing[path] is not None)

    def stage(self, paths: Iterable[str]) -> None:
        contents = {path: self.content(path) for path in paths}
        self.staged.update(contents)
        self.arrivals += contents
        for staging in self.stagings:
            staging.keep(contents)

    @contextmanager
    def staging(self) -> Iterator[Staging | None]:
        """A copy that no other job uses. There is one for each job, or none if no layer runs a command."""
        free = next((one for one in self.stagings if one not in self._busy), None)
        if free is None:
            yield None
            return
        self._busy.add(free)
        try:
            yield free
        finally:
            self._busy.remove(free)
