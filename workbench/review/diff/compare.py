"""Holds one run against another."""

from collections.abc import Iterator
from contextlib import suppress

from workbench.model import Blocked, WorkbenchError
from workbench.review.diff.gates import gate_changes, weakenings
from workbench.review.diff.model import LEVELS, Change, Comparison, Key, Side, Text, weaker
from workbench.review.diff.results import hidden_findings, new_result, result_changes
from workbench.sources.decoding import decode

_MOST_RENAMINGS = 20


def compare(old: Side, new: Side) -> Comparison:
    found: dict[Change, dict[Key, None]] = {}
    try:
        for key, change in _changes(old, new):
            found.setdefault(change, {})[key] = None
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        if old.files is not None:
            raise
        raise WorkbenchError(f"{old.name} is damaged ({error!r}). Write it again with `workbench check`.") from None
    changes = {change: list(found[change]) for change in sorted(found, key=lambda one: LEVELS.index(one.level))}
    texts = () if old.files is None else tuple(_texts(old.files, new.files or {}))
    return Comparison(old.name, len(new.results), changes, texts, old.notes)


def _changes(old: Side, new: Side) -> Iterator[tuple[Key, Change]]:
    names = [{key[axis] for key in new.results} for axis in (0, 1)]
    subjects, gates = (_renamed(old, new, axis) for axis in (0, 1))
    seen = set()
    for key in old.results:
        now = subjects.get(key[0], key[0]), gates.get(key[1], key[1])
        if now in new.results:
            seen.add(now)
            for was, name in zip(key, now, strict=True):
                if was != name:
                    yield now, Change("note", "renamed", f"{was} is now called {name}")
            yield from ((now, change) for change in _between(old, key, new, now))
        elif now[1] in names[1] and now[0] in names[0]:
            yield key, weaker("gate-removed", f"the gate {key[1]} no longer runs here")
        elif now[1] in names[1]:
            yield key, weaker("subject-removed", f"the subject {key[0]} was removed")
        else:
            yield key, weaker("gate-removed", f"the gate {key[1]} was removed")
    for key, result in new.results.items():
        if key not in seen:
            yield from ((key, change) for change in new_result(result))


def _between(old: Side, was: Key, new: Side, now: Key) -> Iterator[Change]:
    basis = None
    if old.bases is not None and new.bases is not None:
        basis = new.bases[now]
        yield from gate_changes(old.bases[was], basis)
        matched = old.bases[was].get("matched", ())
        texts = {path: _decoded(path, new.files[path]) for path, _, _ in matched if new.files and path in new.files}
        yield from hidden_findings(old.results[was], new.results[now], matched, texts)
    yield from result_changes(old.results[was], new.results[now], new.files or (), basis)


def _renamed(old: Side, new: Side, axis: int) -> dict[str, str]:
    """The subjects (axis 0) or gates (axis 1) that are gone, and for which a new one does all the same work."""
    before, after = (dict.fromkeys(key[axis] for key in side.results) for side in (old, new))
    gone, come = [name for name in before if name not in after], [name for name in after if name not in before]
    renamed: dict[str, str] = {}
    if old.bases is None or max(len(gone), len(come)) > _MOST_RENAMINGS:
        return renamed
    for name in gone:
        keys = [key for key in old.results if key[axis] == name]
        for other in come:
            pairs = [(key, (key[0], other) if axis else (other, key[1])) for key in keys]
            if all(
                now in new.results
                and old.results[was]["verdict"] == new.results[now]["verdict"]
                and not weakenings(_between(old, was, new, now))
                for was, now in pairs
            ):
                renamed[name] = other
                come.remove(other)
                break
    return renamed


def _texts(old: dict[str, bytes], new: dict[str, bytes]) -> Iterator[Text]:
    gone = {path: data for path, data in old.items() if path not in new}
    by_content = {data: path for path, data in gone.items()}
    for path, data in sorted(new.items()):
        if path in old:
            if old[path] != data:
                yield Text(path, "changed", _decoded(path, old[path]), _decoded(path, data))
        elif was := by_content.pop(data, None):
            del gone[was]
            yield Text(path, "renamed", None, None, was)
        else:
            yield Text(path, "added", None, _decoded(path, data))
    for path, data in sorted(gone.items()):
        yield Text(path, "removed", _decoded(path, data), None)


def _decoded(path: str, data: bytes) -> str | None:
    with suppress(Blocked):
        return decode(path, data).text
    return None
