"""Holds one run against another."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from workbench.config.references import PROJECT
from workbench.engine.workspace import Workspace
from workbench.gates.registry import kind_named
from workbench.gates.strictness import MoreIsStricter, Tried, checked_inputs, marked_as_checked, markers_of
from workbench.model import Blocked, ConfigError, ResultKey, WorkbenchError
from workbench.model.message import Message
from workbench.review.diff.experiment import Experiment
from workbench.review.diff.gates import gate_changes, weakenings
from workbench.review.diff.inputs import glob_changes
from workbench.review.diff.model import (
    LEVELS,
    Change,
    Comparison,
    Context,
    FileChange,
    Json,
    Side,
    digests_read,
    weaker,
)
from workbench.review.diff.renames import old_input_names, renamed_files, under_new_paths, with_old_fingerprints
from workbench.review.diff.results import new_result, result_changes, unread_matches
from workbench.review.diff.unread import changed_unreadable, new_near_misses, possible_subjects
from workbench.sources.decoding import decode

_MOST_RENAMINGS = 20
_SUBJECT, _GATE = 0, 1
_NOT_RUN = Message("The old rules cannot be run on the new content, so nothing is shown as hidden by this change.")


def compare(old: Side, new: Side, now: Workspace) -> Comparison:
    """`now` holds the files that the new side was run on."""
    found: dict[Change, dict[ResultKey, None]] = {}
    try:
        comparer = _Comparer(old, new, now)
        for key, changes in comparer.changes().items():
            for change in _without_false_gains(changes):
                found.setdefault(change, {})[key] = None
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        if old.files is not None:
            raise
        raise WorkbenchError(f"{old.name} is damaged ({error!r}). Write it again with `workbench check`.") from None
    by_level = {change: list(found[change]) for change in sorted(found, key=lambda one: LEVELS.index(one.level))}
    texts = () if old.files is None else tuple(_texts(old.files, new.files or {}, comparer.old_paths))
    notes = old.notes if comparer.experiment else (_NOT_RUN, *old.notes)
    return Comparison(old.name, len(new.results), by_level, texts, notes)


def _without_false_gains(changes: list[Change]) -> list[Change]:
    """A weakened result gets no credit: what it no longer reports may only be out of its sight."""
    return [change for change in changes if change.level != "better"] if weakenings(changes) else changes


class _Comparer:
    def __init__(self, old: Side, new: Side, now: Workspace) -> None:
        self.old, self.new = old, new
        self.old_bases, self.new_bases = old.bases or {}, new.bases or {}
        token_lists = frozenset(name for basis in self.old_bases.values() for name in _token_lists(basis))
        self.experiment = None
        if old.rules:
            with suppress(ConfigError):
                self.experiment = Experiment(old.rules, self.old_bases, token_lists, now)
        self.context = Context(now, self.experiment is not None, token_lists, renamed_files(old, new, now))
        self.old_paths = {path: was for was, path in self.context.renames.items()}

    def changes(self) -> dict[ResultKey, list[Change]]:
        old, new = self.old, self.new
        subjects, gates = self._renamed(_SUBJECT), self._renamed(_GATE)
        names = [{key[axis] for key in new.results} for axis in (_SUBJECT, _GATE)]
        found = {}
        for key in old.results:
            now = subjects.get(key[_SUBJECT], key[_SUBJECT]), gates.get(key[_GATE], key[_GATE])
            if now in new.results:
                renamings = [
                    Message("{was} is now called {name}", was=was, name=name)
                    for was, name in zip(key, now, strict=True)
                    if was != name
                ]
                found[now] = [*(Change("note", "renamed", text) for text in renamings), *self._between(key, now)]
            elif now[_GATE] not in names[_GATE]:
                found[key] = [weaker("gate-removed", Message("the gate {gate} was removed", gate=key[_GATE]))]
            elif now[_SUBJECT] not in names[_SUBJECT]:
                found[key] = [
                    weaker("subject-removed", Message("the subject {subject} was removed", subject=key[_SUBJECT]))
                ]
            else:
                found[key] = [weaker("gate-removed", Message("the gate {gate} no longer runs here", gate=key[_GATE]))]
        found |= {key: list(new_result(result)) for key, result in new.results.items() if key not in found}
        found.setdefault((PROJECT.name, "subjects"), []).extend(self._subject_changes())
        found.setdefault((PROJECT.name, "files"), []).extend(new_near_misses(old, new))
        if self.experiment:
            self._add_hidden(found, self.experiment, gates)
        return found

    def _subject_changes(self) -> Iterator[Change]:
        old, new = self.old, self.new
        if old.rules and new.rules:
            globs = [old.rules["subjects"]], [new.rules["subjects"]]
            yield from glob_changes("subjects", *globs, self.context, may_be_moved=True)
        elif new.rules:
            yield from possible_subjects(old, new, new.rules, self.context.now)

    def _add_hidden(self, found: dict[ResultKey, list[Change]], experiment: Experiment, gates: dict[str, str]) -> None:
        """`gates` has the new names of renamed gates. A result whose basis is as it was can hide nothing."""
        for key, task in experiment.tasks().items():
            now = key[_SUBJECT], gates.get(key[_GATE], key[_GATE])
            if key not in self.old_bases or self.old_bases[key] != self.new_bases.get(now):
                reported = self.new.results[now]["findings"] if now in self.new.results else []
                changes = found.setdefault(now, [])
                changes += experiment.hidden(task, reported, is_weakened=weakenings(changes) > 0)

    def _between(self, was: ResultKey, now: ResultKey) -> Iterator[Change]:
        renames, files = self.context.renames, self.new.files or {}
        old = under_new_paths(self.old.results[was], renames)
        old_names = old_input_names(self.old_bases[was], self.new_bases[now]) if was in self.old_bases else {}
        new = with_old_fingerprints(self.new.report.by_key[now], old, self.old_paths, old_names)
        basis = None
        if was in self.old_bases:
            old_basis, basis = self.old_bases[was], self.new_bases[now]
            before, after = (Counter(one["path"] for one in result["findings"]) for result in (old, new))
            context = self.context._replace(fewer_findings=frozenset(before - after))
            if self.experiment and old_basis != basis:
                context = context._replace(
                    can_experiment=was[_SUBJECT] == now[_SUBJECT] and self.experiment.covers(was)
                )
            yield from gate_changes(old_basis, basis, context)
            yield from _unexplained_gains(old_basis, basis, context)
            matched = [(renames.get(path, path), text, count) for path, text, count in old_basis.get("matched", ())]
            texts = {path: _decoded(path, files[path]) for path, _, _ in matched if path in files}
            yield from unread_matches(old, new, matched, texts)
        yield from result_changes(old, new, files, basis)
        if self.old.files is not None:
            yield from changed_unreadable(old, new, self.old.files, files)

    def _renamed(self, axis: int) -> dict[str, str]:
        """The subjects or gates that are gone, and for which a new one does all the same work."""
        before, after = (dict.fromkeys(key[axis] for key in side.results) for side in (self.old, self.new))
        gone, come = [name for name in before if name not in after], [name for name in after if name not in before]
        renamed: dict[str, str] = {}
        if not self.old_bases or max(len(gone), len(come)) > _MOST_RENAMINGS:
            return renamed
        for name in gone:
            keys = [key for key in self.old.results if key[axis] == name]
            for other in come:
                if all(self._does_as_much(key, (key[0], other) if axis else (other, key[1])) for key in keys):
                    renamed[name] = other
                    come.remove(other)
                    break
        return renamed

    def _does_as_much(self, was: ResultKey, now: ResultKey) -> bool:
        is_alike = now in self.new.results and self.old.results[was]["verdict"] == self.new.results[now]["verdict"]
        return is_alike and not weakenings(self._between(was, now))


def _token_lists(basis: Json) -> Iterator[str]:
    for check in basis["checks"]:
        with suppress(ValueError):  # The plug-in of an old gate may be gone.
            markers = {field: markers_of(kind_named(check["kind"]), field) for field in check["inputs"]}
            if not any(isinstance(marker, Tried) for own in markers.values() for marker in own):
                yield from (check["inputs"][field]["name"] for field in markers if MoreIsStricter() in markers[field])


def _unexplained_gains(old: Json, new: Json, context: Context) -> Iterator[Change]:
    """Where a kind does not say what it checks, a finding that left an unchanged file was let off by another file."""
    before, after = digests_read([old]), digests_read([new])
    kinds = [kind_named(check["kind"]) for check in new["checks"] if len(check["inputs"]) > 1]
    if any(checked_inputs(kind) and not marked_as_checked(kind) for kind in kinds):
        for path in sorted(context.fewer_findings):
            if path in before and before[path] == after.get(path):
                yield weaker(
                    "finding-hidden",
                    Message("hidden by this change: a finding in {path}, which is as it was", path=path),
                )


def _texts(old: dict[str, bytes], new: dict[str, bytes], old_paths: dict[str, str]) -> Iterator[FileChange]:
    for path, data in sorted(new.items()):
        was = old_paths.get(path, path)
        if was not in old:
            yield FileChange(path, "added", None, _decoded(path, data))
            continue
        if was != path:
            yield FileChange(path, "renamed", None, None, was)
        if old[was] != data:
            yield FileChange(path, "changed", _decoded(was, old[was]), _decoded(path, data))
    for path in sorted(old.keys() - new.keys() - set(old_paths.values())):
        yield FileChange(path, "removed", _decoded(path, old[path]), None)


def _decoded(path: str, data: bytes) -> str | None:
    with suppress(Blocked):
        return decode(path, data).text
    return None
