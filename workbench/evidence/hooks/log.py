"""What the hooks remember: one journal for each turn, for the owner only, outside any repository."""

import os
import time
import zlib
from typing import Any

from workbench.files import names_in, remove, stamp, state_home
from workbench.files.journal import Journal

KEPT_DAYS = 14
KEPT_TURNS = 1000

HookRecord = dict[str, Any]


def folder() -> str:
    return os.path.join(state_home(), "turns")


def path_of(host: str, session: str | None, turn: str | None) -> str:
    """Ids come from outside, so only their safe characters and a checksum go into the name."""
    ids = f"{session}\0{turn}"
    return os.path.join(folder(), f"{host}-{_safe(ids)}-{zlib.crc32(ids.encode(errors='replace')):08x}.jsonl")


def subagents_path(host: str, session: str | None) -> str:
    """One journal for all of a session's subagents, in which the end of each of the parent's turns is marked."""
    return path_of(f"{host}-subagents", session, "")


def paths_in_session(host: str, session: str) -> list[str]:
    """The journals whose names fit the session, oldest first. Their records say whether they are its own."""
    return [path for _, path in reversed(newest_first(f"{host}-{_safe(session)}"))]


def _safe(ids: str) -> str:
    return "".join(char if char.isascii() and char.isalnum() else "-" for char in ids)[:150]


def append(path: str, record: HookRecord) -> None:
    Journal(path, private=True).append({"at": time.time(), **record})


def newest_first(prefix: str = "") -> list[tuple[int, str]]:
    """Each turn's journal whose name begins so, after the time of its last change in nanoseconds."""
    turns = folder()
    paths = (f"{turns}/{name}" for name in names_in(turns) if name.startswith(prefix))
    return sorted(((found.modified_ns, path) for path in paths if (found := stamp(path))), reverse=True)


def prune() -> None:
    oldest = time.time_ns() - KEPT_DAYS * 86_400 * 10**9
    for index, (changed, path) in enumerate(newest_first()):
        if changed < oldest or index >= KEPT_TURNS:
            remove(path)
