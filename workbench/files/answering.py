"""A module of the workbench, run in a process of its own, that answers each line with a line."""

import atexit
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

_NICENESS = 5
"""The screen comes first, yet on a busy machine the answer still comes."""


class AnsweringProcess:
    """It ends with this process. One thread at a time may ask, and any may stop it."""

    def __init__(self, module: str) -> None:
        """The module calls `answer_lines` when it is run."""
        # -P keeps the files of the project under review off the import path.
        argv = [sys.executable, "-P", "-m", module]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(argv, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, self._child.pid, _NICENESS)
        atexit.register(self.stop)

    def ask(self, line: str) -> str:
        """The answer, or nothing if the process has ended."""
        assert self._child.stdout is not None
        with suppress(OSError, ValueError):
            print(line, file=self._child.stdin, flush=True)
            return str(self._child.stdout.readline())
        return ""

    def stop(self) -> None:
        atexit.unregister(self.stop)
        with suppress(OSError), self._child:
            self._child.kill()


def answer_lines(answer: Callable[[str], str]) -> None:
    """Answer each line of standard input. Whatever else is printed meanwhile, as by a plug-in, is dropped."""
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as answers:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        for line in sys.stdin:
            print(answer(line), file=answers, flush=True)
