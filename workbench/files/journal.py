"""Append-only files with one JSON object a line. Any number of processes may add to one at once.

A hook process writes one after each command, so the errors are imported only when there is one to raise.
"""

import fcntl
import json
import os
from typing import Any

from workbench.files import AnyPath, kind_of, make_private, open_regular

VERSION = 1
_CURRENT = b'{"version": %d,' % VERSION


class Journal:
    def __init__(self, path: AnyPath, *, private: bool = False) -> None:
        """A private journal is state: it is for the owner only, and a write does not wait for the disk."""
        self.path = path
        self._private = private

    def read(self) -> tuple[list[dict[str, Any]], list[int]]:
        """The records in order, and the numbers of lines that cannot be read, such as one that a crash cut short."""
        records, damaged = [], []
        for number, line in enumerate(self._lines(), 1):
            if record := self._parse(line):
                records.append(record)
            elif line.strip():
                damaged.append(number)
        return records, damaged

    def append(self, *records: dict[str, Any]) -> None:
        """Add a whole line for each record, or nothing. A journal with a line of a newer version is refused."""
        for line in self._lines():
            if not line.startswith(_CURRENT):
                self._parse(line)
        text = "\n".join(json.dumps({"version": VERSION, **record}, ensure_ascii=False) for record in records)
        try:
            self._write(text.encode(errors="backslashreplace") + b"\n")
        except OSError as error:
            raise self._cannot_write(error) from None

    def _write(self, data: bytes) -> None:
        folder = os.path.dirname(os.path.abspath(self.path))
        if self._private:
            make_private(folder)
        else:
            os.makedirs(folder, exist_ok=True)
        descriptor = os.open(self.path, os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o600 if self._private else 0o666)
        with open(descriptor, "a+b", buffering=0) as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            size = file.seek(0, os.SEEK_END)
            if size and os.pread(descriptor, 1, size - 1) != b"\n":
                data = b"\n" + data
            try:
                while data:
                    data = data[file.write(data) :]
                if not self._private:
                    os.fsync(descriptor)
            except OSError:
                file.truncate(size)
                raise

    def _lines(self) -> list[bytes]:
        try:
            with open_regular(self.path) as file:
                fcntl.flock(file, fcntl.LOCK_SH)
                return file.readlines()
        except OSError as error:
            if isinstance(error, FileNotFoundError) and kind_of(self.path) is None:
                return []
            raise self._cannot_read(error) from None

    def _parse(self, line: bytes) -> dict[str, Any] | None:
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            return None
        if not isinstance(record, dict) or not isinstance(record.get("version"), int):
            return None
        if record["version"] != VERSION:
            from workbench.model.errors import refuse_newer

            refuse_newer(self.path, record["version"], VERSION)
        return record

    def _cannot_read(self, error: OSError) -> Exception:
        from workbench.model import WorkbenchError
        from workbench.model.message import Message

        return WorkbenchError(Message("{path} cannot be read: {reason}.", path=self.path, reason=error.strerror))

    def _cannot_write(self, error: OSError) -> Exception:
        from workbench.model import WorkbenchError
        from workbench.model.message import Message

        return WorkbenchError(
            Message("{path} cannot be written: {reason}. Nothing was added.", path=self.path, reason=error.strerror)
        )
