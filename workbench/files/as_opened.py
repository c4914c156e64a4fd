"""Keeps files and listings as they were first read, so that the project can be run again as it was then."""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any, TypeVar

from workbench.files.base import Files, Listing
from workbench.model import Blocked

T = TypeVar("T")


class Recording:
    """Answers as `files` do, and keeps the first answer to each question."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.first: dict[Hashable, Any] = {}

    def read(self, path: str) -> bytes:
        return self._answer(("read", path), lambda: self.files.read(path))

    def list(self, folder: str) -> Listing:
        return self._answer(("list", folder), lambda: self.files.list(folder))

    def tree(self, root: str, left_out: tuple[str, ...]) -> Mapping[str, str]:
        return self._answer(("tree", root, left_out), lambda: self.files.tree(root, left_out))

    def real(self, path: str) -> str:
        return self.files.real(path)

    def linked(self) -> Collection[str]:
        return self.files.linked()

    def _answer(self, question: Hashable, ask: Callable[[], T]) -> T:
        try:
            answer = ask()
        except Blocked as error:
            self.first.setdefault(question, error.copy())
            raise
        self.first.setdefault(question, answer)
        return answer


class AsOpened(Recording):
    """Gives a recording's first answers. What nobody has asked yet is read now, and kept. Any thread may use it."""

    def __init__(self, recording: Recording) -> None:
        super().__init__(recording.files)
        self.first = recording.first

    def _answer(self, question: Hashable, ask: Callable[[], T]) -> T:
        if question not in self.first:
            return super()._answer(question, ask)
        answer: T | Blocked = self.first[question]
        if isinstance(answer, Blocked):
            raise answer.copy()
        return answer
