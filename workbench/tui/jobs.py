"""The app's one way to work in the background."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from textual.widget import Widget

from workbench.model import WorkbenchError
from workbench.model.message import Message, shown
from workbench.model.wording import printable

T = TypeVar("T")


class Job(Generic[T]):
    """Work that a widget has done again and again on another thread, one run at a time.

    Runs are numbered, and only the newest counts: an older one is skipped if it has not begun, and its result is
    dropped if it has. Work must not touch a widget. The owner gets a message, which sets `result` or shows the error,
    and then calls `on_done`.
    """

    def __init__(self, owner: Widget, on_done: Callable[[], object], *, delays_exit: bool = False) -> None:
        self.is_running = False
        self.result: T | None = None
        self._owner = owner
        self._on_done = on_done
        self._delays_exit = delays_exit
        self._number = 0
        self._key = self._result_key = object()
        self._turn = asyncio.Lock()

    def start(self, work: Callable[[], T], *, key: object = None) -> None:
        """`key` names the question that `work` answers. The same question is not asked twice in a row."""
        if key is None or key != self._key:
            self._number += 1
            self._key, self.is_running = key, True
            run: Callable[[], Any] = partial(self._run, self._number, work)
            self._owner.run_worker(run, description="job")

    def result_for(self, key: object) -> T | None:
        """The result, if it answers this question."""
        return self.result if key == self._result_key else None

    async def _run(self, number: int, work: Callable[[], T]) -> None:
        async with self._turn:
            if number == self._number:
                # Textual's own threads would make quitting wait for a comparison, or for an engine that has stopped.
                future: Future[T] = Future()
                future.set_running_or_notify_cancel()
                threading.Thread(target=_fulfil, args=(future, work), daemon=not self._delays_exit).start()
                with suppress(Exception):  # `_deliver` shows it.
                    await asyncio.wrap_future(future)
                self._owner.call_later(self._deliver, number, future)

    def _deliver(self, number: int, future: Future[T]) -> None:
        if number != self._number:
            return
        self.is_running = False
        if error := future.exception():
            self._owner.notify(printable(shown(error_text(error))), severity="error", markup=False, timeout=15)
        else:
            self.result, self._result_key = future.result(), self._key
        self._on_done()


def _fulfil(future: Future[T], work: Callable[[], T]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)


def error_text(error: BaseException) -> str:
    return (
        str(error)
        if isinstance(error, WorkbenchError | OSError)
        else Message("Internal error: {error}", error=repr(error))
    )
