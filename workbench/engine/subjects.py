"""Finds the subjects: the files for each of which the gates run once."""

from pathlib import PurePosixPath
from typing import NamedTuple

from workbench.config.model import Config
from workbench.config.references import PROJECT, Subject
from workbench.engine.workspace import Workspace
from workbench.files.globs import Glob, natural, nfc
from workbench.model import Blocked, Cause, Finding, Location, Missing
from workbench.model.message import Message


class Subjects(NamedTuple):
    found: tuple[Subject, ...]
    missing: tuple[Missing, ...]
    near_misses: tuple[Finding, ...]


def find_subjects(config: Config, workspace: Workspace) -> Subjects:
    options = config.subjects
    if options is None:
        return Subjects((), (), ())
    paths: set[str] = set()
    errors: list[Blocked] = []
    near: dict[str, Glob] = {}
    for glob in options.files:
        matches = workspace.matches(glob, options.exclude)
        paths.update(matches.paths)
        near.update(dict.fromkeys(matches.near, glob))
        errors += matches.errors
        if not matches.paths:
            hints = (*matches.near, *matches.similar)
            errors.append(Blocked(Cause.NO_FILE, Message("no subject file matches"), Location(glob.text), hints))
    found = {PROJECT.name: PROJECT}
    for path in sorted(paths, key=natural):
        name = nfc(PurePosixPath(path).stem)
        if any(glob.matches(path) for glob in options.exclude):
            continue
        if name in found:
            taken = found[name].file or Message("the project itself")
            errors.append(
                Blocked(
                    Cause.MALFORMED,
                    Message('the subject name "{name}" is taken by {taken}', name=name, taken=taken),
                    Location(path),
                )
            )
        found.setdefault(name, Subject(name, path))
    del found[PROJECT.name]
    if not found and not errors:
        errors.append(
            Blocked(Cause.NO_FILE, Message("exclude leaves no subject"), config.node.values["subjects"].location)
        )
    unread = [
        Finding(Location(path), Message("near miss: it is not a subject, because it does not match {glob}", glob=glob))
        for path, glob in near.items()
        if path not in paths and not any(one.matches(path) for one in options.exclude)
    ]
    return Subjects(tuple(found.values()), tuple(error.missing("subjects") for error in errors), tuple(unread))
