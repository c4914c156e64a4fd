"""Remembers when a design halted the run and what it said then, and who sent it back.

None of this has a say in a verdict, which always comes from the files.
"""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from workbench.engine.project import Project
from workbench.files import kind_of, names_in, remove
from workbench.files.journal import Journal
from workbench.files.records import RECORDS, author, inside, now, read_record, state_folder, write_atomically
from workbench.model import Blocked, Finding, Location, Report, Result, ResultKey, Verdict, WorkbenchError
from workbench.model.message import Message
from workbench.sources.decoding import source_of

VERSION = 1
SEND_BACKS = f"{RECORDS}/send-backs.jsonl"


class Halt(NamedTuple):
    since: str
    texts: dict[str, str]
    """Each design file as it was at that moment."""


class HaltChanges(NamedTuple):
    begun: list[ResultKey]
    """Halts that are new to this process, whether they began now or in an earlier run."""
    ended: list[ResultKey]
    warnings: list[str]


def texts_of(result: Result) -> dict[str, str]:
    return dict(getattr(result.outcome.detail, "texts", {}))


def committed_texts(project: Project, paths: Iterable[str]) -> dict[str, str]:
    """Those of these designs that the last commit has. Unlike a halt's record, it is the same on every machine."""
    from workbench.files.git import Repository

    texts = {}
    with suppress(WorkbenchError), Repository(project.root) as repository:
        revision = repository.at(repository.commit("HEAD").id)
        for path in paths:
            with suppress(Blocked, UnicodeError):
                texts[path] = source_of(path, revision.read(path).decode()).text
    return texts


class Halts:
    """One file for each halt, so that runs of different gates cannot undo each other's records."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.open: dict[ResultKey, Halt] = {}

    def update(self, results: Iterable[Result]) -> HaltChanges:
        """Take note of current results. A halt begins at a design defect, and ends only at a PASS of that gate."""
        changes = HaltChanges([], [], [])
        try:
            stored = set(names_in(self._folder()))
        except (OSError, RuntimeError):
            stored = set()
        for result in results:
            key = result.key
            if not (result.outcome.halts or key in self.open or (stored and self._name(key) in stored)):
                continue
            was_open = key in self.open
            try:
                self._follow(result, changes)
            except (WorkbenchError, OSError, RuntimeError) as error:
                changes.warnings.append(
                    Message(
                        "The record of the halt at {gate} is not up to date: {error}", gate=result.gate, error=error
                    )
                )
            if result.verdict is Verdict.PASS:
                if self.open.pop(key, None):
                    changes.ended.append(key)
                continue
            if result.outcome.halts:
                self.open.setdefault(key, Halt(now(), texts_of(result)))
            if key in self.open and not was_open:
                changes.begun.append(key)
        return changes

    def _follow(self, result: Result, changes: HaltChanges) -> None:
        path = self._folder() / self._name(result.key)
        if halt := _read(path, changes):
            self.open[result.key] = halt
        if result.verdict is Verdict.PASS:
            remove(path)
        elif result.outcome.halts and not halt:
            halt = self.open.setdefault(result.key, Halt(now(), texts_of(result)))
            record = {"version": VERSION, "subject": result.subject, "gate": result.gate, **halt._asdict()}
            write_atomically(path, json.dumps(record).encode(), private=True)

    def _folder(self) -> Path:
        return state_folder(self.project.root) / "halts"

    def _name(self, key: ResultKey) -> str:
        return hashlib.sha256(json.dumps([self.project.config_path, *key]).encode()).hexdigest()[:20] + ".json"


def _read(path: Path, changes: HaltChanges) -> Halt | None:
    if kind_of(path) is None:
        return None
    record = read_record(path, VERSION)
    since, texts = record.get("since"), record.get("texts")
    if isinstance(since, str) and isinstance(texts, dict) and all(isinstance(text, str) for text in texts.values()):
        return Halt(since, texts)
    changes.warnings.append(
        Message("{path} is damaged, so the time of that halt and the design as it was then are not known.", path=path)
    )
    return None


class SendBack(NamedTuple):
    when: str
    by: str
    note: str


class SendBacks:
    """Notes to a design's author. They lie in the project, so that git takes them there."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def of(self, key: ResultKey) -> tuple[list[SendBack], list[int]]:
        """One gate's round trips, and the numbers of the lines that cannot be read."""
        entries, damaged = self._journal().read()
        own = [entry for entry in entries if (entry.get("subject"), entry.get("gate")) == key]
        return [SendBack(*(str(entry.get(name, "")) for name in SendBack._fields)) for entry in own], damaged

    def add(self, result: Result, note: str) -> None:
        if not note.strip():
            raise WorkbenchError(Message("A design goes back with a note that says what to change. Nothing was sent."))
        sent = SendBack(now(), author(self.project.root), note.strip())
        defects = [f"{f.location.path}:{f.location.line}: {f.message}" for f in result.outcome.findings]
        self._journal().append({"subject": result.subject, "gate": result.gate, **sent._asdict(), "defects": defects})

    def _journal(self) -> Journal:
        return Journal(inside(self.project.root, SEND_BACKS, allow_outside=self.project.allow_outside))


def with_send_backs(project: Project, report: Report) -> Report:
    """The report, in which each halted design has the notes that it was sent back with as advice."""
    if not report.halts:
        return report
    noted = {result.key: _with_notes(SendBacks(project), result) for result in report.halts}
    return replace(report, results=tuple(noted.get(one.key, one) for one in report.results), parts=())


def _with_notes(send_backs: SendBacks, result: Result) -> Result:
    at = Location(result.outcome.findings[0].location.path)
    try:
        trips, damaged = send_backs.of(result.key)
    except WorkbenchError as error:
        notes = [Finding(at, Message("the notes that it was sent back with cannot be read: {error}", error=error))]
    else:
        notes = [
            Finding(at, Message("sent back on {date} by {by}: {note}", date=trip.when[:10], by=trip.by, note=trip.note))
            for trip in trips
        ]
        notes += [Finding(Location.of_line(SEND_BACKS, line), Message("this note cannot be read")) for line in damaged]
    return replace(result, outcome=replace(result.outcome, advice=(*result.outcome.advice, *notes)))
