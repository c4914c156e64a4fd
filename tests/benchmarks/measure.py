"""Timing whole processes, and the app in a pseudo-terminal."""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path
from typing import NamedTuple

WORKBENCH = (str(Path(sys.executable).with_name("workbench")),)
# A child's peak memory starts from its parent's, so a small process in between does the measuring.
_MEASURE = """
import os, sys, time
began = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_OPEN, 1, os.devnull, 1, 0)])
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - began, usage.ru_maxrss)
"""


class Figure(NamedTuple):
    name: str
    value: str
    method: str


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def process(command, *, codes=(0,), stdin=b""):
    """Wall time and peak memory of one process, which must end with one of these codes."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", _MEASURE, *map(str, command)], input=stdin, stdout=subprocess.PIPE, check=True
    )
    code, seconds, kilobytes = done.stdout.split()
    assert int(code) in codes, f"{command} exited with {int(code)}"
    return Cost(float(seconds), int(kilobytes) / 1024)


def paired(first, second, pairs):
    """The median seconds of each and the median of their ratios, run by turns after one warm-up."""
    times = [(first().seconds, second().seconds) for _ in range(pairs + 1)][1:]
    return (*map(statistics.median, zip(*times, strict=True)), statistics.median(a / b for a, b in times))


def spread(seconds):
    ordered = sorted(seconds)
    p95 = ordered[-(-len(ordered) * 95 // 100) - 1]
    return f"median {statistics.median(ordered) * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms"


class Terminal:
    """The real app in a 160×50 pseudo-terminal."""

    def __init__(self, root):
        self.screen, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 160, 0, 0))
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            [*WORKBENCH, "open", "--root", str(root)],
            stdin=child,
            stdout=child,
            stderr=child,
            env={**os.environ, "TERM": "xterm-256color", "COLUMNS": "160", "LINES": "50"},
            start_new_session=True,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def until(self, text, patience=600):
        """The moment at which the app next writes this text."""
        seen = b""
        while text.encode() not in seen:
            assert select.select([self.screen], [], [], patience)[0], f"the app never showed {text!r}"
            seen = seen[-1000:] + os.read(self.screen, 1 << 16)
        self.last = seen[: seen.index(text.encode())].decode(errors="replace")
        return time.perf_counter()

    def drain(self, quiet=0.15):
        while select.select([self.screen], [], [], quiet)[0]:
            os.read(self.screen, 1 << 16)

    def until_alone(self):
        """Wait until the proofs in the background have ended, and their process with them."""
        self.drain(2)
        while any(path.read_text() for path in Path(f"/proc/{self.process.pid}/task").glob("*/children")):
            self.drain(1)

    def time(self, act, text):
        """Seconds from an act to the text that it causes."""
        began = time.perf_counter()
        act()
        return self.until(text) - began

    def press(self, keys):
        os.write(self.screen, keys.encode())

    def megabytes(self, field="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
