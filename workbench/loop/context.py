"""What the items of one run share."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from workbench.loop.outputs import Outputs
from workbench.loop.status import LoopView
from workbench.model.wording import listed

T = TypeVar("T")
Say = Callable[[str], None]


class Contaminated(Exception):
    """A program may have seen or changed what it should not have."""


@dataclass
class RunContext:
    """A job holds `lock` except while it waits for a program, so nothing else in the loop needs a lock of its own."""

    view: LoopView
    outputs: Outputs
    project_changes: Callable[[], list[str]]
    """The paths of the project that have changed since it was last asked."""
    say: Say
    cancel: threading.Event
    lock: threading.Lock = field(default_factory=threading.Lock)
    _changed: list[str] = field(default_factory=list)

    @property
    def environment(self) -> dict[str, str]:
        """For every program but the generator. It lacks the model's key, since layers run generated code."""
        generator = self.view.options.generator
        key = generator and generator.openai and generator.openai.api_key_env
        return {name: value for name, value in os.environ.items() if name != key} | {"PYTHONDONTWRITEBYTECODE": "1"}

    @contextmanager
    def unlocked(self) -> Iterator[None]:
        self.lock.release()
        try:
            yield
        finally:
            self.lock.acquire()

    def run(self, program: Callable[[], T]) -> T:
        """Let other jobs go on while a program runs. Raises `Contaminated` if the project changes meanwhile."""
        before = len(self._changed)
        with self.unlocked():
            result = program()
        self._changed += self.project_changes()
        if self.cancel.is_set():
            raise KeyboardInterrupt
        if changed := self._changed[before:]:
            raise Contaminated(f"the project changed while it ran: {listed(sorted(set(changed)))}")
        return result
