"""Holds the way from an input's files to its values against the earlier way: globs, steps, and what was read."""

import re
from collections.abc import Iterable, Iterator

from workbench.files.globs import Glob
from workbench.model import Location
from workbench.model.message import Message
from workbench.model.wording import listed, plural
from workbench.review.diff.model import Change, Context, Json, weaker
from workbench.review.diff.options import shown, unproven_change

_ANY_NAME = "\ue000" * 9
"""What a wildcard matches, and no name that anybody writes."""


def source_changes(old: Json, new: Json) -> Iterator[Change]:
    """Each old pattern is held against the new source that reads it, or else against the one most like it."""
    for source in old["sources"]:
        for pattern in source.get("files") or [None]:
            alike = [one for one in new["sources"] if pattern and _is_covered(pattern, one.get("files", ()))]
            demands = (list(_demands(source, one, new["name"])) for one in alike or new["sources"])
            yield from min(demands, key=len, default=[])


def _demands(old: Json, new: Json, name: str) -> Iterator[Change]:
    before, after = old.get("steps", []), new.get("steps", [])
    # A condition may be dropped. Every other step has to stay as it is.
    if [step for step in before if step in after or not step.startswith("where: ")] != after:
        yield unproven_change(name, "; ".join(before) or None, "; ".join(after) or None)
    for schema in old.get("schemas", ()):
        if schema not in new.get("schemas", ()):
            yield unproven_change(
                Message("the schema of {name}", name=name), schema, "; ".join(new.get("schemas", ())) or None
            )
    if max(new.get("at_least", 1), 1) < old.get("at_least", 1):
        message = Message(
            "at_least of {name} went from {was} to {now}",
            name=name,
            was=old["at_least"],
            now=shown(new.get("at_least")),
        )
        yield weaker("threshold-lowered", message)


def file_changes(old: Json, new: Json, context: Context) -> Iterator[Change]:
    name, renames = new["name"], context.renames
    is_named = "read" in new and "read" in old
    lost = [path for path in old["read"] if renames.get(path, path) not in new["read"]] if is_named else []
    if new["files"] < old["files"]:
        which = Message(": no longer {paths}", paths=listed(lost)) if lost else ""
        yield weaker(
            "fewer-files",
            Message(
                "{name} reads {files}, down from {was}{which}",
                name=name,
                files=plural(new["files"], "file"),
                was=old["files"],
                which=which,
            ),
        )
    elif lost:
        yield weaker("fewer-files", Message("{name} no longer reads {paths}", name=name, paths=listed(lost)))
    has_all_files = not lost and (is_named or not old["files"])
    may_be_moved = has_all_files and (new["gaps"] >= old["gaps"] or new["files"] > old["files"])
    for change in glob_changes(name, old["sources"], new["sources"], context, may_be_moved=may_be_moved):
        if not (lost and change.kind == "fewer-files"):
            yield change
    for was, before in old.get("selected", {}).items():
        if after := new.get("selected", {}).get(path := renames.get(was, was)):
            selected, unread, rejected = after
            has_shrunk = selected < before[0] and unread > before[1]
            if has_shrunk or (path in context.fewer_findings and rejected > before[2]):
                yield weaker(
                    "skip-widened",
                    Message("content of {path} no longer passes the filter of {name}", path=path, name=name),
                    Location(path),
                )


def glob_changes(
    name: str, old: list[Json], new: list[Json], context: Context, *, may_be_moved: bool
) -> Iterator[Change]:
    """A glob may be widened. It may follow its files to another place if it keeps its wildcards and leaves none."""

    def uncovered(sources: list[Json], others: list[Json], key: str) -> list[str]:
        wider = [pattern for source in others for pattern in source.get(key, ())]
        return [pattern for source in sources for pattern in source.get(key, ()) if not _is_covered(pattern, wider)]

    def is_move(gone: list[str], come: list[str]) -> bool:
        is_vacated = not any(context.now.matches(Glob(pattern)).paths for pattern in gone)
        return may_be_moved and is_vacated and _shapes(gone) == _shapes(come)

    dropped, added = uncovered(old, new, "files"), uncovered(new, old, "files")
    if dropped and not any(is_move(dropped, come) for come in (added, added[: len(dropped)])):
        yield weaker("fewer-files", Message("not all of {globs} is read any more", globs=listed(dropped)))
    # Source by source, since what one of them excludes, another may have read.
    for source in new:
        earlier = [one for one in old if not uncovered([one], [source], "files")] or old
        for one in (_moved(one, _folder(source)) for one in earlier) if dropped else earlier:
            excluded, freed = uncovered([source], [one], "exclude"), uncovered([one], [source], "exclude")
            if excluded and (dropped or not (context.can_experiment and is_move(freed, excluded))):
                yield weaker(
                    "exclusion-widened", Message("{name} now excludes {globs}", name=name, globs=listed(excluded))
                )


def _folder(source: Json) -> str:
    """What the first glob of a source begins with, up to the last slash before a wildcard."""
    return re.sub(r"[^/]*([*?\[{].*)?$", "", next(iter(source.get("files", ())), ""), count=1)


def _moved(source: Json, folder: str) -> Json:
    """A source's exclusions, as they are and as they would be if its folder were this one."""
    was, excluded = _folder(source), source.get("exclude", [])
    return {"exclude": [*excluded, *(folder + one.removeprefix(was) for one in excluded if one.startswith(was))]}


def _is_covered(pattern: str, others: Iterable[str]) -> bool:
    """Whether the other globs match every path that this one can. In doubt they do not."""
    if pattern in (others := list(others)):
        return True
    globs = [Glob(other) for other in others]
    for written in Glob(pattern).alternatives:
        deep = written.replace("**", "/".join([_ANY_NAME] * 9))
        samples = [path.replace("*", _ANY_NAME) for path in (written.replace("**/", ""), deep)]
        is_plain = not re.search(r"[?\[]", written)
        if not any(written in glob.alternatives or (is_plain and all(map(glob.matches, samples))) for glob in globs):
            return False
    return True


def _shapes(patterns: list[str]) -> list[list[str]]:
    """Of each pattern, the names that have a wildcard."""
    written = (one for pattern in patterns for one in Glob(pattern).alternatives)
    return sorted(re.findall(r"[^/]*[*?\[][^/]*", one) for one in written)
