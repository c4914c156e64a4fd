"""Shares work among forked copies of this process."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")
Answer = TypeVar("Answer")

_job: tuple[Callable[[Any], Any], Sequence[Any]]
"""In a forked process, the function and its arguments. They are inherited, so only answers are pickled."""


def cores_to_fork_on() -> int:
    """One wherever forking is unsafe: off Linux, or beside other threads."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" and threading.active_count() == 1 else 1


def map_forked(function: Callable[[T], Answer], arguments: Sequence[T], processes: int) -> Iterator[Answer]:
    """Like `map`, but it ends early if processes cannot be started or one of them dies."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    with (
        suppress(BrokenProcessPool, OSError, NotImplementedError),
        ProcessPoolExecutor(processes, get_context("fork"), _start, (function, arguments)) as executor,
    ):
        yield from executor.map(_answer, range(len(arguments)))


def _start(function: Callable[[T], Any], arguments: Sequence[T]) -> None:
    global _job  # noqa: PLW0603 - the only state that an executor lets a worker keep
    _job = function, arguments
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A process whose parent was killed would otherwise wait for more work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _answer(number: int) -> Any:
    function, arguments = _job
    return function(arguments[number])
