"""Holds a check's options against their earlier values. Only what the kind's markers allow is harmless."""

from collections.abc import Iterator
from typing import Any

from workbench.gates.registry import kind_named
from workbench.gates.strictness import Marker, MoreIsLooser, MoreIsStricter, markers_of
from workbench.model.message import Message
from workbench.model.wording import listed
from workbench.review.diff.model import Change, Json, weaker
from workbench.review.diff.values import UNKNOWN, canonical, plain_options
from workbench.sources.options import options_of

_LONGEST = 160


def markers_in(check: Json, name: str) -> list[Marker]:
    """The markers of a field that count under this check's options."""
    markers = markers_of(kind_named(check["kind"]), name)
    try:
        return [marker for marker in markers if marker.when(check["options"])]
    except (KeyError, TypeError):  # An option that a marker asks about has no value here.
        return [marker for marker in markers if marker.when is Marker().when]


def option_changes(old: Json, new: Json) -> Iterator[Change]:
    """Of two checks of one kind."""
    before, after = old["options"], new["options"]
    unknown = {name for side in (before, after) for name, value in side.items() if value == UNKNOWN}
    for name in {**before, **after}:
        was = before[name] if name in before else _default(new["kind"], name)
        now = after.get(name)
        if was != now and name.partition(".")[0] not in unknown:
            markers = markers_in(new, name)
            if not any(marker.allows(was, now) for marker in markers):
                yield _weakening(name, was, now, markers)


def _default(kind_name: str, name: str) -> Any:
    """The value of an option that a kind did not have yet when a report was written."""
    kind, head = kind_named(kind_name), name.partition(".")[0]
    return dict(plain_options(kind, head, getattr(kind, options_of(kind)[head].field, None))).get(name)


def _weakening(name: str, was: Any, now: Any, markers: list[Marker]) -> Change:
    kind = next((marker.weakening for marker in markers if marker.weakening), "")
    if isinstance(now, list) and any(isinstance(marker, MoreIsLooser) for marker in markers):
        added = [entry for entry in now if entry not in (was or ())]
        return weaker(
            kind or "option-changed", Message("{name} gained {entries}", name=name, entries=listed(map(shown, added)))
        )
    is_number = not isinstance(was, bool) and any(isinstance(value, int | float) for value in (was, now))
    if is_number and any(isinstance(marker, MoreIsLooser | MoreIsStricter) for marker in markers):
        kind = kind or "threshold-lowered"
    return (
        weaker(kind, Message("{name} went from {was} to {now}", name=name, was=shown(was), now=shown(now)))
        if kind
        else unproven_change(name, was, now)
    )


def unproven_change(name: str, was: object, now: object) -> Change:
    return weaker(
        "option-changed",
        Message(
            "{name} went from {was} to {now}, which may let more through", name=name, was=shown(was), now=shown(now)
        ),
    )


def shown(value: object) -> str:
    if value is None or value == []:
        return Message("nothing")
    text = value if isinstance(value, str) else canonical(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
