"""What the hooks remember: one append-only file for each turn, for the owner only, outside any repository.

It is on the path of every hook process, so it uses `os` rather than the slower to import `pathlib`.
"""

# ruff: noqa: PTH

import fcntl
import json
import os
import time
import zlib
from contextlib import suppress
from typing import Any

VERSION = 1
KEPT_DAYS = 14
KEPT_TURNS = 1000

Record = dict[str, Any]


class UnreadableLog(Exception):
    pass


def folder() -> str:
    base = os.environ.get("XDG_STATE_HOME", "")
    return os.path.join(base if base.startswith("/") else os.path.expanduser("~/.local/state"), "workbench", "turns")


def make_folder(path: str) -> None:
    if not os.path.isdir(path):
        make_folder(os.path.dirname(path))
        with suppress(FileExistsError):
            os.mkdir(path, 0o700)


def path_of(host: str, session: str | None, turn: str | None) -> str:
    """Ids come from outside, so only their safe characters and a checksum go into the name."""
    ids = f"{session}\0{turn}"
    safe = "".join(char if char.isascii() and char.isalnum() else "-" for char in ids)[:150]
    return os.path.join(folder(), f"{host}-{safe}-{zlib.crc32(ids.encode(errors='replace')):08x}.jsonl")


def append(path: str, record: Record) -> None:
    make_folder(os.path.dirname(path))
    line = json.dumps({"version": VERSION, "at": time.time(), **record}).encode() + b"\n"
    with open(os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o600), "r+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if first := file.readline():
            with suppress(ValueError):
                _refuse_newer(path, json.loads(first))
            file.seek(-1, os.SEEK_END)
            line = line if file.read(1) == b"\n" else b"\n" + line
        file.write(line)


def read(path: str) -> list[Record | None]:
    """The records in order. None stands for a line that cannot be read."""
    records: list[Record | None] = []
    with suppress(FileNotFoundError), open(path, "rb") as file:
        fcntl.flock(file, fcntl.LOCK_SH)
        for line in file:
            try:
                record = json.loads(line)
            except ValueError:
                record = None
            _refuse_newer(path, record)
            records.append(record if isinstance(record, dict) else None)
    return records


def _refuse_newer(path: str, record: object) -> None:
    if isinstance(record, dict) and isinstance(version := record.get("version"), int) and version > VERSION:
        raise UnreadableLog(f"{path} has version {version}, and this workbench reads up to {VERSION}: upgrade")


def newest_first() -> list[tuple[float, str]]:
    found = []
    with suppress(FileNotFoundError), os.scandir(folder()) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                found.append((entry.stat().st_mtime, entry.path))
    return sorted(found, reverse=True)


def prune() -> None:
    oldest = time.time() - KEPT_DAYS * 86_400
    for index, (changed, path) in enumerate(newest_first()):
        if changed < oldest or index >= KEPT_TURNS:
            with suppress(FileNotFoundError):
                os.unlink(path)
