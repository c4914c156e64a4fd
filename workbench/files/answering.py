"""A module of the workbench, run in a process of its own, whose one function answers questions."""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_NICENESS = 5
"""The screen comes first, yet on a busy machine the answer still comes."""


class NoAnswer(Exception):
    """The process has ended, or was stopped."""


class AnsweringProcess:
    """It ends with this process. One thread at a time may ask, and any may stop it."""

    def __init__(self, module: str) -> None:
        """The module calls `answer_with` when it is run."""
        # -P keeps the files of the project under review off the import path.
        argv = [sys.executable, "-P", "-m", module]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(argv, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, self._child.pid, _NICENESS)
        atexit.register(self.stop)

    def ask(self, *arguments: object) -> Any:
        """What the module's function returns for these arguments, or `NoAnswer`. Both ways, values are pickled."""
        assert self._child.stdin is not None
        assert self._child.stdout is not None
        try:
            pickle.dump(arguments, self._child.stdin)
            self._child.stdin.flush()
            return pickle.load(self._child.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            raise NoAnswer from None

    def stop(self) -> None:
        atexit.unregister(self.stop)
        with suppress(OSError), self._child:
            self._child.kill()


def answer_with(function: Callable[..., object]) -> None:
    """Answer each question on standard input. Whatever else is printed meanwhile, as by a plug-in, is dropped."""
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answers:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        while True:
            try:
                arguments = pickle.load(sys.stdin.buffer)
            except EOFError:
                return
            pickle.dump(function(*arguments), answers)
            answers.flush()
