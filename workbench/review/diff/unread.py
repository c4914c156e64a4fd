"""Finds files that no gate reads, although a change may have meant them to be checked."""

from collections.abc import Iterator, Mapping
from posixpath import basename, splitext

from workbench.engine.workspace import Workspace
from workbench.files.globs import Glob
from workbench.model import Cause
from workbench.model.message import Message
from workbench.model.wording import listed
from workbench.review.diff.model import Change, Json, Side, digests_read, weaker
from workbench.review.diff.results import place_of, unmatched

Files = Mapping[str, bytes]
_CANNOT_READ = (Cause.MALFORMED, Cause.UNREADABLE, Cause.UNKNOWN_FORMAT, Cause.TOO_LARGE)


def new_near_misses(old: Side, new: Side) -> Iterator[Change]:
    for near in unmatched(old.near_misses, new.near_misses, lambda one: basename(one["path"]))[1]:
        yield weaker("fewer-files", Message("a new near miss: {message}", message=near["message"]), place_of(near))


def changed_unreadable(old: Json, new: Json, before: Files, after: Files) -> Iterator[Change]:
    """The files that changed, and that a result can read neither before nor after: anything may have come in."""
    unread_before = {gap["path"] for gap in old["missing"] if gap["cause"] in _CANNOT_READ}
    for gap in new["missing"]:
        path = gap["path"]
        if gap["cause"] in _CANNOT_READ and path in unread_before and before.get(path) != after.get(path):
            message = Message("{path} changed, and still cannot be checked: {detail}", path=path, detail=gap["detail"])
            yield Change("worse", "change-unchecked", message, place_of(gap))


def possible_subjects(old: Side, new: Side, rules: Json, now: Workspace) -> Iterator[Change]:
    """The files that are no subjects now and may have been under the old globs, if a report lacks those."""
    known = {rules["config"]["path"], *digests_read((old.bases or {}).values())}
    subjects = {subject for subject, _ in (*old.results, *new.results)}
    alike: set[str] = set()
    for pattern in (one for written in rules["subjects"]["files"] for one in Glob(written).alternatives):
        folder = f"{pattern.partition('/')[0]}/**/" if "/" in pattern else ""
        for suffix in {".yml", ".yaml", ".json", splitext(pattern)[1] or ".yml"}:
            alike.update(now.matches(Glob(f"{folder}*{suffix}")).paths)
    paths = {path for path in alike - known if splitext(basename(path))[0] not in subjects}
    excluded = {path for path in paths if any(Glob(one).matches(path) for one in rules["subjects"]["exclude"])}
    doubt = Message("The report does not say whether that is new. Write it again, or compare with a revision.")
    if missed := sorted(paths - excluded):
        yield weaker("fewer-files", Message("subjects does not match {paths}.", paths=listed(missed)) + " " + doubt)
    if excluded:  # Not weaker, or no project with an `exclude` would pass against its own report.
        message = Message("subjects excludes {paths}.", paths=listed(sorted(excluded)))
        yield Change("ask", "exclusion-widened", message + " " + doubt)
