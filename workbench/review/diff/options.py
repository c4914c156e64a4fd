"""Which changes to a check's options are known to be harmless or stricter. Every other one is a weakening."""

from collections.abc import Iterator
from typing import Any

from workbench.model.wording import listed
from workbench.review.diff.model import Change, Json, weaker
from workbench.review.diff.values import UNKNOWN, canonical

_SCANS = ("forbid", "pattern")
_CATCHERS = (*_SCANS, "caught", "cases", "examples")
_ALLOWANCES = {
    **{(kind, name): "skip-widened" for kind in _SCANS for name in ("skip", "skip_keys")},
    **{(kind, "match.exempt"): "exemption-widened" for kind in _CATCHERS},
    ("coverage", "reasons"): "exclusion-widened",
    ("require", "any"): "option-changed",
}
"""Lists in which each entry lets more through."""
_FLOORS = (("count", "at_least"), ("count", "equals"), ("mentions", "at_least"), ("require", "files"))
_CEILINGS = (("count", "at_most"), ("design", "round_trips"))
_LONGEST = 160


def option_changes(kind: str, old: Json, new: Json) -> Iterator[Change]:
    unknown = {name for side in (old, new) for name, value in side.items() if value == UNKNOWN}
    for name in {**old, **new}:
        was, now = old.get(name), new.get(name)
        if was == now or name.partition(".")[0] in unknown or _is_stricter(kind, name, was, now, new):
            continue
        if (kind, name) in _ALLOWANCES and isinstance(now, list):
            if added := [entry for entry in now if entry not in (was or ())]:
                yield weaker(_ALLOWANCES[kind, name], f"{name} gained {listed(map(shown, added))}")
        elif (kind, name) in (*_FLOORS, *_CEILINGS):
            yield weaker("threshold-lowered", f"{name} went from {shown(was)} to {shown(now)}")
        elif kind in _SCANS and name in ("marker", "keep_keys"):
            what = "exemption-widened" if name == "marker" else "skip-widened"
            yield weaker(what, f"{name} went from {shown(was)} to {shown(now)}")
        else:
            yield unproven_change(name, was, now)


def unproven_change(name: str, was: object, now: object) -> Change:
    return weaker("option-changed", f"{name} went from {shown(was)} to {shown(now)}, which may let more through")


def shown(value: object) -> str:
    text = "nothing" if value is None or value == [] else value if isinstance(value, str) else canonical(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _is_stricter(kind: str, name: str, was: Any, now: Any, options: Json) -> bool:
    place = kind, name
    if place in (*_FLOORS, *_CEILINGS) and isinstance(was, int) and isinstance(now, int):
        return now > was if place in _FLOORS else now < was
    if kind in _SCANS:
        return bool(
            (name == "keep_keys" and set(was) <= set(now))
            or (name in ("marker", "match.whole_words") and not now)
            # Ignoring case also widens each exemption.
            or (name == "match.ignore_case" and now and not options.get("match.exempt"))
        )
    if kind == "count":
        return name in ("at_least", "at_most", "equals") and was is None
    if kind == "mentions":
        return (name == "at_least" and now is None) or (name == "beside" and was is None)
    if kind == "require":
        return (
            (name == "key_only" and not now)
            or (name == "files" and now == "each" and was in ("last", 1))
            or (name == "where" and now is None and options.get("files") == "each")
        )
    return False
