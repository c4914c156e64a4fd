"""What the loop remembers of each item, and the order of writing that makes a kill at any moment safe."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from workbench.files import kind_of, remove
from workbench.files.disk import read_regular_file
from workbench.files.folders import locked
from workbench.files.records import RECORDS, inside, move_into_place, read_record, write_atomically
from workbench.loop.items import Item, digest
from workbench.model import Blocked, Verdict

VERSION = 1
FOLDER = f"{RECORDS}/loop"


@dataclass(frozen=True)
class Attempt:
    verdict: Verdict
    layer: str = ""
    """The layer, or the step, that stopped it."""
    feedback: str = ""
    text: str = ""
    """The candidate, redacted, for showing how it differs from the last."""


@dataclass(frozen=True)
class Verification:
    """States that the output with this digest passed every layer, given these inputs."""

    output: str
    inputs: str
    reads: tuple[str, ...] = ()
    """The files that gate layers read. They are part of `inputs`."""
    generated: bool = True
    """False for a file that a person edited and the loop only verified."""


@dataclass(frozen=True)
class ItemRecord:
    inputs: str = ""
    """The digest of the inputs at the last run."""
    verdict: Verdict = Verdict.UNPROVEN
    reason: str = ""
    attempts: tuple[Attempt, ...] = ()
    unsupported: tuple[str, ...] = ()
    verifications: tuple[Verification, ...] = ()
    """The newest first. The one before it stays, for as long as its file may still be in place."""

    def verification_of(self, data: bytes | None) -> Verification | None:
        return next((one for one in self.verifications if data is not None and one.output == digest(data)), None)


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        inside(root, FOLDER)

    @staticmethod
    def path_of(item: Item) -> str:
        return f"{FOLDER}/{digest(os.fsencode(f'{item.path}:{item.output}'))}.json"

    def output(self, item: Item) -> bytes | None:
        with suppress(Blocked):
            return read_regular_file(self.root / item.output, item.output)
        return None

    def read(self, item: Item) -> ItemRecord:
        """A record that is absent or damaged vouches for nothing."""
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            data = read_record(self.root / self.path_of(item), VERSION)
            attempts = tuple(Attempt(**{**one, "verdict": Verdict(one["verdict"])}) for one in data["attempts"])
            stored = ((one["output"], one["inputs"], tuple(one["reads"]), one["generated"]) for one in data["seals"])
            verifications = tuple(Verification(*fields) for fields in stored)
            verdict, unsupported = Verdict(data["verdict"]), tuple(data["unsupported"])
            return ItemRecord(data["inputs"], verdict, data["reason"], attempts, unsupported, verifications)
        return ItemRecord()

    def write(self, item: Item, record: ItemRecord) -> list[str]:
        """Returns the paths that it wrote."""
        data = {"version": VERSION, "item": item.path, "output": item.output, **asdict(record)}
        data["seals"] = data.pop("verifications")
        write_atomically(self.root / self.path_of(item), json.dumps(data).encode())
        return [self.path_of(item)]

    def adopt(
        self, item: Item, record: ItemRecord, verification: Verification, data: bytes
    ) -> tuple[ItemRecord, list[str]]:
        """The record goes first and vouches for both files, so whichever a kill leaves in place is known."""
        old, written = self.output(item), []
        earlier = record.verification_of(old)
        if old is not None and old != data and not (earlier and earlier.generated):
            written.append(self._keep_replaced(item, old))
        record = replace(record, verifications=(verification, earlier) if earlier else (verification,))
        return record, [*written, *self.write(item, record), *(self.place(item, data) if old != data else ())]

    def put_back(self, item: Item, data: bytes | None) -> list[str]:
        """Make the output what it was, after something else wrote there. That may have been a person, so it is kept."""
        now = self.output(item)
        written = [self._keep_replaced(item, now)] if now is not None and now != data else []
        if data is None:
            with suppress(OSError):
                remove(self.root / item.output)
        return [*written, *(self.place(item, data) if data is not None else ())]

    def _keep_replaced(self, item: Item, data: bytes) -> str:
        path = f"{FOLDER}/replaced/{digest(data)[:8]}-{Path(item.output).name}"
        write_atomically(self.root / path, data)
        return path

    def place(self, item: Item, data: bytes) -> list[str]:
        """Written whole among the records, then renamed, so that not even a temporary file is left among outputs."""
        ready = self.root / FOLDER / "ready"
        write_atomically(ready, data)
        move_into_place(ready, self.root / item.output)
        return [item.output]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other loops off the project."""
        with locked(self.root, "Another loop is running on this project. Wait for it to end."):
            if not kind_of(ignore := self.root / FOLDER / ".gitignore"):
                write_atomically(ignore, b"*\n")
            yield
