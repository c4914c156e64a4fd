"""What the loop remembers of each item, and the order of writing that makes a kill at any moment safe."""

import errno
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from workbench.files import kind_of, remove
from workbench.files.disk import read_regular_file
from workbench.files.folders import locked
from workbench.files.journal import Journal
from workbench.files.records import RECORDS, author, inside, move_into_place, now, read_record, write_atomically
from workbench.loop.items import Item, digest
from workbench.model import Blocked, Verdict

VERSION = 1
FOLDER = f"{RECORDS}/loop"
ACCEPTED = f"{RECORDS}/accepted.jsonl"
"""Who accepted which output. It lies outside `FOLDER`, so that git carries it to other checkouts."""
REPLACED = f"{FOLDER}/replaced"
DRAFTS = f"{FOLDER}/drafts"
_FIRST_FIELDS = ("verdict", "layer", "feedback", "text")
"""What the first release reads of an attempt. It takes a record with any other key there for a damaged one."""

ISOLATION = "isolation"
"""The step at which a contaminated attempt stops."""

Maker = Literal["rules", "model", "hand"]


@dataclass(frozen=True)
class Attempt:
    verdict: Verdict
    layer: str = ""
    """The layer, or the step, that stopped it."""
    feedback: str = ""
    text: str = ""
    """The candidate, redacted, for showing how it differs from the last."""
    cause: str = ""
    """The one line of the feedback that says most."""
    made_by: Maker = "model"
    seconds: float = 0
    """How long the draft command or the generator took."""
    tokens_in: int = 0
    tokens_out: int = 0

    @property
    def summary(self) -> str:
        return f"{self.layer}: {self.feedback}" if self.layer else self.feedback


@dataclass(frozen=True)
class Verification:
    """States that the output with this digest passed every layer, given these inputs."""

    output: str
    inputs: str
    reads: tuple[str, ...] = ()
    """The files that gate layers read or that the output or a command imports, and the items of the outputs in `uses`.

    They are part of `inputs`.
    """
    made_by: Maker = "model"
    made_from: str = ""
    """The digest of what the generator was given."""
    uses: tuple[tuple[str, str], ...] = ()
    """The other outputs that it was verified with, each with its digest, which is empty if it was absent."""
    skipped: tuple[str, ...] = ()
    """The layers whose `when` did not hold."""
    unchecked: tuple[tuple[str, str], ...] = ()
    """Each thing that a layer said it had not checked, after that layer's id."""


@dataclass(frozen=True)
class Acceptance:
    digest: str
    by: str
    at: str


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
    found: str | None = None
    """The digest of the file at the output's path when the last run began. Empty if there was none."""
    found_by_hand: bool = False
    stopped_by: str = ""
    """The layer, or the step, at which the item failed or is blocked."""
    cause: str = ""

    def is_by_hand(self, data: bytes | None) -> bool:
        """Whether this output is a person's: they accepted it, or it was written after the loop first ran the item."""
        if not (data and data.strip()):
            return False
        if verification := self.verification_of(data):
            return verification.made_by == "hand"
        has_run = bool(self.inputs or self.verifications)
        return self.found_by_hand or (has_run and self.found != digest(data))

    def verification_of(self, data: bytes | None) -> Verification | None:
        return next((one for one in self.verifications if data is not None and one.output == digest(data)), None)


def _verification(seal: dict[str, Any]) -> Verification:
    return Verification(
        seal["output"],
        seal["inputs"],
        tuple(seal["reads"]),
        seal.get("made_by", "model" if seal["generated"] else "hand"),
        seal.get("made_from", ""),
        tuple((path, content) for path, content in seal.get("uses", ())),
        tuple(seal.get("skipped", ())),
        tuple((layer, what) for layer, what in seal.get("unchecked", ())),
    )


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
            details = data.get("attempt_details") or [{}] * len(data["attempts"])
            stored = zip(data["attempts"], details, strict=True)
            return ItemRecord(
                data["inputs"],
                Verdict(data["verdict"]),
                data["reason"],
                tuple(Attempt(**{**one, **more, "verdict": Verdict(one["verdict"])}) for one, more in stored),
                tuple(data["unsupported"]),
                tuple(map(_verification, data["seals"])),
                data.get("found"),
                data.get("found_by_hand", False),
                data.get("stopped_by", ""),
                data.get("cause", ""),
            )
        return ItemRecord(found_by_hand=item.output in self._accepted)

    @cached_property
    def _accepted(self) -> set[str]:
        return set(self.acceptances())

    def write(self, item: Item, record: ItemRecord) -> list[str]:
        """Returns the paths that it wrote."""
        data = {"version": VERSION, "item": item.path, "output": item.output, **asdict(record)}
        data["seals"] = [{**one, "generated": one["made_by"] != "hand"} for one in data.pop("verifications")]
        details = data["attempt_details"] = data["attempts"]
        data["attempts"] = [{key: one.pop(key) for key in _FIRST_FIELDS} for one in details]
        write_atomically(self.root / self.path_of(item), json.dumps(data).encode())
        return [self.path_of(item)]

    def adopt(
        self, item: Item, record: ItemRecord, verification: Verification, data: bytes
    ) -> tuple[ItemRecord, list[str]]:
        """The record goes first and vouches for both files, so whichever a kill leaves in place is known.

        Raises `FileExistsError` rather than replace a file by hand.
        """
        # A file by hand is never written, even if it has been saved again since it was read.
        old = data if verification.made_by == "hand" else self.output(item)
        if old is None and kind_of(self.root / item.output) in ("file", "other"):
            raise FileExistsError(errno.EEXIST, "a file that cannot be read is there. Mend it, or delete it.")
        if old != data and record.is_by_hand(old):
            raise FileExistsError(errno.EEXIST, "a file was saved there during the run, and is kept.")
        earlier = record.verification_of(old)
        record = replace(record, verifications=(verification, earlier) if earlier else (verification,))
        return record, [*self.write(item, record), *(self.place(item, data) if old != data else ())]

    def put_back(self, item: Item, data: bytes | None) -> list[str]:
        """Make the output what it was, after something else wrote there. That may have been a person, so it is kept."""
        there = self.output(item)
        written = [self.keep_replaced(item, there)] if there is not None and there != data else []
        if data is None:
            with suppress(OSError):
                remove(self.root / item.output)
        return [*written, *(self.place(item, data) if data is not None else ())]

    def keep_replaced(self, item: Item, data: bytes) -> str:
        path = f"{REPLACED}/{digest(data)[:8]}-{Path(item.output).name}"
        write_atomically(self.root / path, data)
        return path

    def keep_draft(self, item: Item, data: bytes) -> str:
        """Keep a draft that failed, for a person to start from. One that is there may have been edited, and stays."""
        path = f"{DRAFTS}/{digest(data)[:8]}-{Path(item.output).name}"
        if not kind_of(self.root / path):
            write_atomically(self.root / path, data)
        return path

    def place(self, item: Item, data: bytes) -> list[str]:
        """Written whole among the records, then renamed, so that not even a temporary file is left among outputs."""
        ready = self.root / FOLDER / "ready"
        write_atomically(ready, data)
        move_into_place(ready, self.root / item.output)
        return [item.output]

    def acceptances(self) -> dict[str, Acceptance]:
        """The latest for each output."""
        records, _ = Journal(self.root / ACCEPTED).read()
        fields = ("digest", "by", "at")
        return {str(one.get("output")): Acceptance(*(str(one.get(key, "")) for key in fields)) for one in records}

    def accept(self, item: Item, data: bytes) -> list[str]:
        record = {"item": item.path, "output": item.output, "digest": digest(data), "by": author(self.root)}
        Journal(inside(self.root, ACCEPTED)).append({**record, "at": now()})
        return [ACCEPTED]

    def failed_with(self, config: str, project: str) -> set[str]:
        """The items that are known to fail while the project's files have this digest."""
        data = read_record(self._failures_of(config), VERSION)
        return set(data.get("failed", ())) if data.get("project") == project else set()

    def note_failed(self, config: str, project: str, items: set[str]) -> None:
        data = {"version": VERSION, "project": project, "failed": sorted(items)}
        write_atomically(self._failures_of(config), json.dumps(data).encode())

    def _failures_of(self, config: str) -> Path:
        return self.root / FOLDER / "failures" / f"{digest(os.fsencode(config))}.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other loops off the project. The root is not what is locked, since a link or a freeze would wait."""
        if not kind_of(ignore := self.root / FOLDER / ".gitignore"):
            write_atomically(ignore, b"*\n")
        with locked(ignore.parent, "Another loop is running on this project. Wait for it to end."):
            yield
