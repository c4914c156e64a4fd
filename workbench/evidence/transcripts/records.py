"""Lines of JSON, and the shapes expected of their fields."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

TranscriptRecord = dict[str, Any]

LONGEST_LINE = 12 << 20
"""Parsing takes up to nine times a line's size in memory."""


class Malformed(Exception):
    """A line is no record, or a known record has the wrong shape."""


def lines(file: BinaryIO) -> Iterator[bytes]:
    """Each line, of which an overlong one is cut just past the limit."""
    while line := file.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = file.readline(LONGEST_LINE + 1)
        yield line


def parse(line: bytes) -> TranscriptRecord:
    if len(line) > LONGEST_LINE:
        raise Malformed(f"it is longer than {LONGEST_LINE >> 20} MB")
    try:
        record = json.loads(line.removeprefix(b"\xef\xbb\xbf").decode())
    except (ValueError, RecursionError):
        raise Malformed("it is not valid JSON in UTF-8") from None
    if not isinstance(record, dict):
        raise Malformed("it is not a JSON object")
    return record


def parse_all(line: bytes) -> list[TranscriptRecord]:
    """The records of a line. Two writers that append at once can leave several on one."""
    try:
        return [parse(line)]
    except Malformed:
        if len(line) > LONGEST_LINE or b"}{" not in line:
            raise
    records, decoder = [], json.JSONDecoder()
    try:
        rest = line.decode().strip()
        while rest.startswith("{"):
            record, end = decoder.raw_decode(rest)
            records.append(record)
            rest = rest[end:]
    except (ValueError, RecursionError):
        raise Malformed("it is not valid JSON in UTF-8") from None
    if rest:
        raise Malformed("it is not valid JSON in UTF-8")
    return records


def text(record: TranscriptRecord, key: str) -> str:
    value = record.get(key)
    if not isinstance(value, str):
        raise Malformed(f'"{key}" is not text')
    return value


def optional(record: TranscriptRecord, key: str) -> str:
    return "" if record.get(key) is None else text(record, key)


def table(record: TranscriptRecord, key: str) -> TranscriptRecord:
    value = record.get(key)
    if not isinstance(value, dict):
        raise Malformed(f'"{key}" is not an object')
    return value


def code(record: TranscriptRecord, key: str) -> int | None:
    value = record.get(key)
    if value is not None and type(value) is not int:
        raise Malformed(f'"{key}" is not a whole number')
    return value


def blocks(record: TranscriptRecord, key: str) -> list[TranscriptRecord]:
    value = record.get(key)
    if isinstance(value, str):
        return [{"type": "text", "text": value}]
    if not isinstance(value, list) or not all(isinstance(block, dict) for block in value):
        raise Malformed(f'"{key}" is neither text nor a list of blocks')
    return value


def prose(record: TranscriptRecord, key: str) -> str:
    return "\n".join(text(block, "text") for block in blocks(record, key) if "text" in block)
