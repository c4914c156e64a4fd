"""The app's one way to work in the background."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from textual.widget import Widget

from workbench.model import WorkbenchError
from workbench.model.wording import printable

T = TypeVar("T")


class Job:
    """Work that a widget has done again and again on another thread, one run at a time.

    Runs are numbered, and only the newest counts: an older one is skipped if it has not begun, and its result is
    dropped if it has. Work must not touch a widget. Its result comes to the owner as a message.
    """

    def __init__(self, owner: Widget, *, delays_exit: bool = False) -> None:
        self.is_running = False
        self._owner = owner
        self._delays_exit = delays_exit
        self._number = 0
        self._key: object = None
        self._turn = asyncio.Lock()

    def start(self, work: Callable[[], T], then: Callable[[T], object], *, key: object = None) -> None:
        """Call `then` with the result of `work`. With the `key` of the run before, there is nothing new to do."""
        if key is None or key != self._key:
            self._number += 1
            self._key, self.is_running = key, True
            run: Callable[[], Any] = partial(self._run, self._number, work, then)
            self._owner.run_worker(run, description="job")

    async def _run(self, number: int, work: Callable[[], T], then: Callable[[T], object]) -> None:
        async with self._turn:
            if number != self._number:
                return
            # Textual's own threads would make quitting wait for a comparison, or for an engine that has stopped.
            future: Future[Callable[[], object]] = Future()
            future.set_running_or_notify_cancel()
            threading.Thread(target=self._work, args=(work, then, future), daemon=not self._delays_exit).start()
            self._owner.call_later(self._deliver, number, await asyncio.wrap_future(future))

    def _work(self, work: Callable[[], T], then: Callable[[T], object], future: Future[Callable[[], object]]) -> None:
        try:
            future.set_result(partial(then, work()))
        except Exception as error:
            text = printable(error_text(error))
            future.set_result(partial(self._owner.notify, text, severity="error", markup=False, timeout=15))

    def _deliver(self, number: int, use_result: Callable[[], object]) -> None:
        if number == self._number:
            self.is_running = False
            use_result()


def error_text(error: Exception) -> str:
    return str(error) if isinstance(error, WorkbenchError | OSError) else f"Internal error: {error!r}"
