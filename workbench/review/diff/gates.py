"""Holds the basis of one result against its earlier basis."""

from collections.abc import Iterable, Iterator

from workbench.review.diff.inputs import added_exclusions, input_changes
from workbench.review.diff.model import Change, Json, weaker
from workbench.review.diff.options import option_changes, shown, unproven_change

_MOST_CANDIDATES = 40


def gate_changes(old: Json, new: Json) -> Iterator[Change]:
    if old == new:
        return
    if old["after"] != new["after"]:
        yield unproven_change("after", old["after"], new["after"])
    for deferral in new["deferrals"]:
        if deferral not in old["deferrals"] and deferral["when"] is not False:
            when = "always" if deferral["when"] is True else f"when {shown(deferral['when'])}"
            unless = f", unless there is {deferral['unless']}" if deferral["unless"] else ""
            yield weaker("deferral-added", f"the gate is now deferred {when}{unless}")
    if old["for_each"] and new["for_each"]:
        yield from input_changes("for_each", old["for_each"], new["for_each"], {"kind": "", "options": {}})
    elif old["for_each"] or new["for_each"]:
        yield unproven_change("for_each", *(side["for_each"] and side["for_each"]["name"] for side in (old, new)))
    declared = list(_paired(old["declared"], new["declared"], "was removed, or is of another kind"))
    yield from declared
    said = any(change.kind == "check-removed" for change in declared)
    for change in _paired(old["checks"], new["checks"], "no longer applies"):
        if not (said and change.kind == "check-removed"):
            yield change


def weakenings(changes: Iterable[Change]) -> int:
    return sum(change.level == "weaker" for change in changes)


def _paired(old: list[Json], new: list[Json], fate: str) -> Iterator[Change]:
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
            about = f" of {shown(held)}" if held else ""
            yield weaker("check-removed", f"a {check['kind']} check{about} {fate}")
            continue
        options = [(list(_check_changes(check, one)), one) for one in candidates]
        changes, best = min(options, key=lambda pair: (weakenings(pair[0]), len(pair[0])))
        free.remove(best)
        yield from changes


def _check_changes(old: Json, new: Json) -> Iterator[Change]:
    kind = new["kind"]
    if new["when"] not in (None, old["when"]):
        yield unproven_change("when", old["when"], new["when"])
    yield from option_changes(kind, old["options"], new["options"])
    for field in {**old["inputs"], **new["inputs"]}:
        was, now = old["inputs"].get(field), new["inputs"].get(field)
        if was and now:
            yield from input_changes(field, was, now, new)
        elif (kind, field) == ("coverage", "exclusions"):
            yield from added_exclusions({}, now or {})
        elif was:
            yield weaker("input-removed", f"the gate no longer takes {field}")
        elif kind != "coverage":
            yield unproven_change(field, None, now["name"])
