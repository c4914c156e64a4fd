"""Opening a transcript, telling its host, and reading all of its turns or one."""

import json
import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from workbench.evidence.transcripts.draft import Reader
from workbench.evidence.transcripts.records import LONGEST_LINE, Malformed, lines, optional, parse, parse_all, table
from workbench.evidence.turns import Events, Turn
from workbench.files import kind_of, open_regular

_LOOK_BACK = 300_000
"""Bytes."""


class UnreadableTranscript(Exception):
    """The file is missing, is no regular file, or is in neither host's format."""


def read_turns(path: str) -> Iterator[Turn]:
    with _open(path) as file:
        reader = _reader(path, file)
        file.seek(0)
        for number, line in enumerate(lines(file), 1):
            reader.feed(line, f"line {number}")
            yield from reader.done
            reader.done.clear()
        reader.begin(None)
        yield from reader.done


def read_turn(path: str, turn_id: str) -> Turn | None:
    """One turn of a file that is still being written, found without parsing the others."""
    with _open(path) as file:
        reader = _reader(path, file)
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            start = _start(data, reader, turn_id) if turn_id else None
            if start is None:
                return None
            reader.earlier = lambda name: data.find(_quoted(name), 0, start) >= 0 and name != turn_id
            file.seek(start)
            _read_one(file, reader, start)
    return next((turn._replace(offset=start) for turn in reader.done if turn.id == turn_id), None)


def read_before(path: str, offset: int | None) -> Events:
    """The events before a turn's offset, or the end, as far back as the record is whole and a hook has time to read."""
    with _open(path) as file:
        reader = _reader(path, file)
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            end = len(data) if offset is None else offset
            start = data.find(b"\n", end - _LOOK_BACK, end) + 1 if end > _LOOK_BACK else 0
            for line in data[start or max(0, end - _LOOK_BACK) : end].splitlines():
                reader.feed(line or b" ", "a line")
    reader.begin(None)
    events: Events = ()
    for turn in reader.done:
        events = turn.added_to(events)
    return events


def _read_one(file: BinaryIO, reader: Reader, offset: int) -> None:
    for line in lines(file):
        if not line.endswith(b"\n") and len(line) <= LONGEST_LINE:
            try:
                parse_all(line)
            except Malformed:
                break
        reader.feed(line, f"the line at byte {offset}")
        if reader.done:
            return
        offset += len(line)
    reader.begin(None)


def _quoted(name: str) -> bytes:
    return json.dumps(name).encode()


def _start(data: mmap.mmap, reader: Reader, turn_id: str) -> int | None:
    """Where the first line of the turn begins."""
    # Without its closing quote, which is all over the file, the search skips ahead much further.
    end, needle = 0, _quoted(turn_id)[:-1]
    while (found := data.find(needle, end)) >= 0:
        start = data.rfind(b"\n", 0, found) + 1
        end = data.find(b"\n", found) + 1 or len(data)
        try:
            if turn_id in map(reader.turn_named, parse_all(data[start : min(end, start + LONGEST_LINE + 1)])):
                return start
        except Malformed as error:
            if data[end - 1 : end] == b"\n":
                reader.done.append(Turn(turn_id, reader.session, (), "", f"its first line cannot be read: {error}"))
                return start
    return None


@contextmanager
def _open(path: str) -> Iterator[BinaryIO]:
    if kind_of(path) is None:
        raise UnreadableTranscript(f"{path} does not exist. Give the path of a session's .jsonl file.")
    if kind_of(path) != "file":
        raise UnreadableTranscript(f"{path} is not a regular file. Give the path of a session's .jsonl file.")
    try:
        with open_regular(path) as file:
            yield file
    except OSError as error:
        raise UnreadableTranscript(f"{path} cannot be read: {error.strerror}.") from None


def _reader(path: str, file: BinaryIO) -> Reader:
    """The reader for the first record that only one host writes. Only that host's module is imported."""
    for _, line in zip(range(1000), lines(file), strict=False):
        try:
            record = parse(line)
            kind = record.get("type")
            if kind in ("session_meta", "event_msg", "response_item", "turn_context"):
                from workbench.evidence.transcripts.codex import Codex

                payload, reader = table(record, "payload"), Codex(path)
                if kind == "session_meta":
                    reader.session = optional(payload, "id") or optional(payload, "session_id") or None
                return reader
            # Headless output has records of the same names, with `session_id` and without turns.
            spoken = kind in ("user", "assistant") and isinstance(record.get("message"), dict)
            if (spoken and "session_id" not in record) or (kind and "sessionId" in record):
                from workbench.evidence.transcripts.claude import Claude

                return Claude(path)
        except Malformed:
            continue
    raise UnreadableTranscript(
        f"{path} is neither a Codex rollout nor a Claude Code transcript. "
        "Give the session's .jsonl file as the host wrote it: UTF-8, one JSON record a line."
    )
