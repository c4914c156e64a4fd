"""Runs other programs."""

import atexit
import hashlib
import os
import selectors
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

KEEP = 64 * 1024
CUT = b"\n[... output left out ...]\n"
_GRACE_SECONDS = 0.5
_POLL_SECONDS = 0.05
_groups: set[int] = set()


@dataclass(frozen=True)
class Finished:
    exit_code: int | None = None
    """Negative for a signal. None if the program did not start, or was stopped by a timeout or `cancel`."""
    timed_out: bool = False
    cancelled: bool = False
    start_error: str | None = None
    stdout: bytes = b""
    """Raw. A cut can split a secret, so whoever stores output redacts what `on_output` gets instead."""
    stderr: bytes = b""
    stdout_truncated: bool = False
    stderr_truncated: bool = False
    output_sha256: str = hashlib.sha256().hexdigest()
    """Of both streams, uncut, in the order of arrival."""


class Bounded:
    """The head and the tail of a stream, `keep` bytes in all."""

    def __init__(self, keep: int) -> None:
        self._keep = keep
        self._data = bytearray()
        self.truncated = False

    def add(self, data: bytes) -> None:
        self._data += data
        if (excess := len(self._data) - self._keep) > 0:
            del self._data[self._keep // 2 : self._keep // 2 + excess]
            self.truncated = True

    def __bytes__(self) -> bytes:
        half = self._keep // 2
        return bytes(self._data[:half] + (CUT if self.truncated else b"") + self._data[half:])


def run(
    argv: Sequence[str],
    *,
    cwd: str | Path,
    timeout: float,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    keep: int = KEEP,
    on_output: Callable[[str, bytes], None] | None = None,
    cancel: threading.Event | None = None,
) -> Finished:
    """Run a program in a process group of its own, with a time limit and bounded memory.

    `on_output` gets "stdout" or "stderr" with each raw chunk. Ctrl-C and SIGTERM raise `KeyboardInterrupt`.
    """
    if cancel and cancel.is_set():
        return Finished(cancelled=True)
    kept, digest = {"stdout": Bounded(keep), "stderr": Bounded(keep)}, hashlib.sha256()

    def take(stream: str, data: bytes) -> None:
        kept[stream].add(data)
        digest.update(data)
        if on_output:
            on_output(stream, data)

    with interruptible():
        pipe = subprocess.PIPE
        try:
            child = subprocess.Popen(
                argv, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except (OSError, ValueError) as error:
            return Finished(start_error=getattr(error, "strerror", None) or str(error))
        try:
            _groups.add(child.pid)
            threading.Thread(target=_feed, args=(child.stdin, stdin), daemon=True).start()
            stopped = _attend(child, time.monotonic() + timeout, take, cancel)
        except BaseException:
            _end(child)
            raise
        finally:
            _groups.discard(child.pid)
    out, err = kept.values()
    return Finished(
        exit_code=None if stopped else child.returncode,
        timed_out=stopped == "timeout",
        cancelled=stopped == "cancel",
        stdout=bytes(out),
        stderr=bytes(err),
        stdout_truncated=out.truncated,
        stderr_truncated=err.truncated,
        output_sha256=digest.hexdigest(),
    )


def _feed(pipe: IO[bytes], data: bytes) -> None:
    with suppress(BrokenPipeError), pipe:
        pipe.write(data)


def _attend(
    child: subprocess.Popen[bytes], deadline: float, take: Callable[[str, bytes], None], cancel: threading.Event | None
) -> str:
    """Read the child's output until it is over. Returns why it was stopped, if it was."""
    assert child.stdout is not None
    assert child.stderr is not None
    stopped = ""
    with child.stdout, child.stderr, selectors.DefaultSelector() as pipes:
        pipes.register(child.stdout, selectors.EVENT_READ, "stdout")
        pipes.register(child.stderr, selectors.EVENT_READ, "stderr")
        while child.poll() is None:
            if time.monotonic() >= deadline or (cancel and cancel.is_set()):
                stopped = "timeout" if time.monotonic() >= deadline else "cancel"
                _end(child)
            elif pipes.get_map():
                _read(pipes, take)
            else:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_POLL_SECONDS)
        deadline = time.monotonic() + _GRACE_SECONDS
        while pipes.get_map():
            is_late = time.monotonic() >= deadline
            _read(pipes, take)
            if is_late:  # The program is over, and something that it started still holds a pipe.
                _signal(child.pid, signal.SIGKILL)
                break
    return stopped


def _read(pipes: selectors.BaseSelector, take: Callable[[str, bytes], None]) -> None:
    for key, _ in pipes.select(_POLL_SECONDS):
        if data := os.read(key.fd, 2**20):
            take(key.data, data)
        else:
            pipes.unregister(key.fd)


def _end(child: subprocess.Popen[bytes]) -> None:
    try:
        _signal(child.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            child.wait(_GRACE_SECONDS)
    finally:
        _signal(child.pid, signal.SIGKILL)
        child.wait()


def _signal(group: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, number)


@atexit.register
def _end_all() -> None:
    for group in tuple(_groups):
        _signal(group, signal.SIGKILL)


@contextmanager
def interruptible() -> Iterator[None]:
    """Make SIGTERM and SIGHUP act as Ctrl-C. Only the main thread can, so wrap it when others call `run`."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [n for n in (signal.SIGTERM, signal.SIGHUP) if is_main and signal.getsignal(n) is signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        _end_all()
        raise
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def is_program(name: str | Path) -> bool:
    """Whether a path, or a name on the PATH, can be run."""
    return shutil.which(name) is not None


def run_in_terminal(argv: Sequence[str], cwd: Path) -> None:
    """Hand the terminal to a program, such as an editor, until it ends."""
    subprocess.run(argv, cwd=cwd, check=False)
