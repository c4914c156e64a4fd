"""Holds the basis of one result against its earlier basis."""

from collections.abc import Iterable, Iterator

from workbench.gates.registry import kind_named
from workbench.gates.strictness import Checked, MoreIsLooser, MoreIsStricter, checked_inputs
from workbench.model import Location
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.review.diff.cases import case_changes
from workbench.review.diff.decisions import decision_changes
from workbench.review.diff.entries import entry_changes
from workbench.review.diff.inputs import file_changes, source_changes
from workbench.review.diff.locks import lock_changes
from workbench.review.diff.model import Change, Context, Json, weaker
from workbench.review.diff.options import markers_in, option_changes, shown, unproven_change
from workbench.review.diff.values import value_entries

_MOST_CANDIDATES = 40


def gate_changes(old: Json, new: Json, context: Context) -> Iterator[Change]:
    if old == new:
        return
    if old["after"] != new["after"]:
        yield unproven_change("after", old["after"], new["after"])
    for deferral in new["deferrals"]:
        if deferral not in old["deferrals"] and deferral["when"] is not False:
            when = (
                Message("always")
                if deferral["when"] is True
                else Message("when {condition}", condition=shown(deferral["when"]))
            )
            unless = Message(", unless there is {path}", path=deferral["unless"]) if deferral["unless"] else ""
            yield weaker("deferral-added", Message("the gate is now deferred {when}{unless}", when=when, unless=unless))
    if old["for_each"] and new["for_each"]:
        yield from source_changes(old["for_each"], new["for_each"])
        yield from file_changes(old["for_each"], new["for_each"], context)
    elif old["for_each"] or new["for_each"]:
        yield unproven_change("for_each", *(side["for_each"] and side["for_each"]["name"] for side in (old, new)))
    yield from decision_changes(old.get("decisions", []), new.get("decisions", []))
    yield from case_changes(old.get("cases", {}), new.get("cases", {}))
    yield from lock_changes(old.get("locks", []), new.get("locks", []))
    still_required = {digest for _, _, digest in new.get("required", ())}
    for path, label, digest in old.get("required", ()):
        if digest not in still_required:
            yield weaker(
                "check-removed",
                Message("{label} of {path} was removed or changed", label=quoted(label), path=path),
                Location(path),
            )
    declared = list(_paired(old["declared"], new["declared"], Message("was removed, or is of another kind"), context))
    yield from declared
    is_removal_said = any(change.kind == "check-removed" for change in declared)
    for change in _paired(old["checks"], new["checks"], Message("no longer applies"), context):
        if not (is_removal_said and change.kind == "check-removed"):
            yield change


def weakenings(changes: Iterable[Change]) -> int:
    return sum(change.level == "weaker" for change in changes)


def _paired(old: list[Json], new: list[Json], fate: str, context: Context) -> Iterator[Change]:
    """Each old check needs a new one of its own that does as much, in whatever order they stand."""
    free, changed = list(new), []
    for check in old:
        if check in free:
            free.remove(check)
        else:
            changed.append(check)
    for check in changed:
        candidates = [one for one in free if one["kind"] == check["kind"]][:_MOST_CANDIDATES]
        if not candidates:
            held = [text for one in check["inputs"].values() for text in one.get("entries", {}).get("entry", ())]
            about = " " + Message("of {entries}", entries=shown(held)) if held else ""
            yield weaker(
                "check-removed", Message("a {kind} check{about} {fate}", kind=check["kind"], about=about, fate=fate)
            )
            continue
        pairings = [(list(_check_changes(check, one, context)), one) for one in candidates]
        changes, best = min(pairings, key=lambda pair: (weakenings(pair[0]), len(pair[0])))
        free.remove(best)
        yield from changes


def _check_changes(old: Json, new: Json, context: Context) -> Iterator[Change]:
    if new["when"] not in (None, old["when"]):
        yield unproven_change("when", old["when"], new["when"])
    yield from option_changes(old, new)
    for field in {**old["inputs"], **new["inputs"]}:
        was, now = old["inputs"].get(field), new["inputs"].get(field)
        if was != now:
            yield from _input_changes(field, was, now, new, context)


def _input_changes(field: str, old: Json | None, new: Json | None, check: Json, context: Context) -> Iterator[Change]:
    markers = markers_in(check, field)
    is_allowlist = any(isinstance(marker, MoreIsLooser) for marker in markers)
    is_rule = field not in checked_inputs(kind_named(check["kind"]))
    if old is None and is_allowlist:
        old = {}
    if new is None:
        yield from (
            () if is_allowlist else [weaker("input-removed", Message("the gate no longer takes {field}", field=field))]
        )
        return
    if old is None:
        yield from (
            () if any(isinstance(one, Checked) for one in markers) else [unproven_change(field, None, new["name"])]
        )
        return
    if not is_allowlist:
        yield from source_changes(old, new)
        # Where the entries of a list come from does not matter, as long as they are all there.
        is_list = old.get("entries") and (is_rule or any(isinstance(marker, MoreIsStricter) for marker in markers))
        if not is_list or old["gaps"]:
            yield from file_changes(old, new, context)
    if is_rule and not (old.get("entries") or new.get("entries")):
        old, new = value_entries(old, new)
    if is_rule or markers:
        yield from entry_changes(field, old, new, check, context)
