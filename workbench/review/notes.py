"""Review notes. Nothing that decides a verdict or an exit code ever reads them."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, fields

from workbench.engine.engine import Engine, Task
from workbench.engine.project import Project
from workbench.files.journal import Journal
from workbench.files.records import RECORDS, author, inside, now
from workbench.model import Blocked, WorkbenchError
from workbench.model.message import Message
from workbench.model.wording import suggestion
from workbench.sources.nodes import Node, Scalar

PATH = f"{RECORDS}/notes.jsonl"


@dataclass(frozen=True)
class Note:
    subject: str
    gate: str
    finding: str
    """The fingerprint of the finding, or nothing for a note on the whole result."""
    about: str
    """The verdict or the finding's message at the time."""
    text: str
    by: str
    at: str
    inputs: str


@dataclass(frozen=True)
class Notes:
    notes: list[Note]
    damaged_lines: int


def _journal(project: Project) -> Journal:
    return Journal(inside(project.root, PATH, allow_outside=project.allow_outside))


def read_notes(project: Project) -> Notes:
    entries, damaged = _journal(project).read()
    names = [field.name for field in fields(Note)]
    whole = [entry for entry in entries if all(isinstance(entry.get(name), str) for name in names)]
    return Notes([Note(*(entry[name] for name in names)) for entry in whole], len(damaged) + len(entries) - len(whole))


def add_note(project: Project, engine: Engine, task: Task, text: str, finding: str = "") -> Note:
    result = engine.result(task)
    if not text.strip():
        raise WorkbenchError(Message("The note is empty, so nothing was recorded."))
    if finding and finding not in result.fingerprints:
        advice = suggestion(finding, result.fingerprints)
        raise WorkbenchError(
            Message(
                "{gate} has no finding {finding}. {advice}", gate=" ".join(task.key), finding=finding, advice=advice
            )
        )
    about = result.fingerprints[finding].message if finding else result.verdict.value
    note = Note(*task.key, finding, about, text.strip(), author(project.root), now(), inputs_fingerprint(engine, task))
    _journal(project).append(asdict(note))
    return note


def is_outdated(engine: Engine, note: Note) -> bool:
    task = engine.tasks().get((note.subject, note.gate))
    return task is None or inputs_fingerprint(engine, task) != note.inputs


def inputs_fingerprint(engine: Engine, task: Task) -> str:
    """Of the files that a result was computed from, and of the configuration of its gate and inputs."""
    digest = hashlib.sha256(json.dumps(list(_configuration(engine, task.gate.node, set())), sort_keys=True).encode())
    for path in engine.files_read(task):
        with suppress(Blocked):
            # Line ends differ between checkouts of one commit.
            content = hashlib.sha256(engine.workspace.data(path).replace(b"\r\n", b"\n")).digest()
            digest.update(path.encode(errors="backslashreplace") + b"\0" + content)
    return digest.hexdigest()[:32]


def _configuration(engine: Engine, node: Node, seen: set[str]) -> Iterator[object]:
    yield node.data
    for name in sorted(
        {below.text for below in node.walk() if isinstance(below, Scalar)} & engine.config.inputs.keys()
    ):
        if name not in seen:
            seen.add(name)
            yield from _configuration(engine, engine.config.inputs[name].options.node, seen)
