"""Holds the tokens, cases, rules or exclusions of an input against its earlier ones, as its markers say."""

from collections.abc import Iterator

from workbench.gates.strictness import Checked, Marker, MoreIsLooser, MoreIsStricter, Ranked, ShorterIsStricter, Tried
from workbench.gates.word_lists.inputs import ADVICE
from workbench.matching import fold
from workbench.model.message import Message
from workbench.model.wording import listed, quoted
from workbench.review.diff.model import Change, Context, Json, weaker
from workbench.review.diff.options import markers_in

_NOUNS = (Message("token"), Message("rule"), Message("pin"), Message("check"))
_LABELS: dict[str, str] = {noun: noun for noun in (*_NOUNS, Message("case"))}
_GROUPS = {"rule token": Message("rule token"), "pattern token": Message("pattern token")}
"""A group whose name ends in one of these is reported under it, whatever the marker calls its entries."""


def entry_changes(field: str, old: Json, new: Json, check: Json, context: Context) -> Iterator[Change]:
    """`old` and `new` are the input, and `check` is the new check that takes it."""
    markers, name = markers_in(check, field), new["name"]
    directed = [marker for marker in markers if isinstance(marker, MoreIsStricter | MoreIsLooser | Tried)]
    if not directed and any(isinstance(marker, Checked) for marker in markers):
        return
    marker = next(iter(directed), Marker())
    may_grow = isinstance(marker, MoreIsStricter)
    if isinstance(marker, Tried):
        may_grow = context.can_experiment or any(one["name"] in context.token_lists for one in check["inputs"].values())
    was, now = old.get("entries", {}), new.get("entries", {})
    for group in {**was, **now} if was or isinstance(marker, MoreIsLooser) else ():
        before, after = (_by_form(side.get(group, ()), group, check) for side in (was, now))
        added = {form: text for form, text in after.items() if form not in before}
        noun = next((one for one in _NOUNS if one == group.split()[-1]), getattr(marker, "noun", _NOUNS[0]))
        for form, text in before.items():
            if form in after or isinstance(marker, MoreIsLooser):
                continue
            if relevelled := _level_change(text, group, now, name):
                yield relevelled
            else:
                moved = _move(text, group, now, markers) if group != "entry" else _reshaping(text, form, added, markers)
                label = _LABELS.get(noun, noun) if group in ("entry", noun) else _GROUPS.get(group, group)
                gone = weaker(
                    marker.weakening or f"{noun}-removed",
                    Message("the {label} {text} is gone from {name}", label=label, text=quoted(text), name=name),
                )
                yield moved if moved and (noun == "token") == (group == "entry") else gone
        message = Message("{name} gained {entries}", name=name, entries=listed(map(quoted, added.values())))
        if added and not may_grow and (before or not old.get("gaps")):
            yield weaker(
                marker.weakening or "option-changed", Message("{change}, which may let more through", change=message)
            )
        elif added and group == "entry":
            yield Change("note", f"{noun}-added", message)


def _level_change(text: str, group: str, groups: Json, name: str) -> Change | None:
    """What became of a token that has left its group, if it is at the other level now."""
    if text in groups.get(ADVICE, ()):
        return weaker(
            "level-lowered", Message("the token {text} of {name} is now only advice", text=quoted(text), name=name)
        )
    if group == ADVICE and any(text in texts for texts in groups.values()):
        return Change(
            "note", "level-raised", Message("the token {text} of {name} is now an error", text=quoted(text), name=name)
        )
    return None


def _by_form(texts: list[str], group: str, check: Json) -> dict[str, str]:
    """Plain entries are the same if the check's matching cannot tell them apart."""
    if group != "entry":
        return {text: text for text in texts}
    options = check["options"]
    return {fold(text, options.get("match.runtime"), bool(options.get("match.ignore_case"))): text for text in texts}


def _reshaping(text: str, form: str, added: dict[str, str], markers: list[Marker]) -> Change | None:
    """What became of a token, if a shorter or a longer one took its place."""
    shorter = next((added[one] for one in added if one and one in form), None)
    if shorter and any(isinstance(marker, ShorterIsStricter) for marker in markers):
        return Change(
            "note",
            "token-widened",
            Message("the token {text} was widened to {shorter}", text=quoted(text), shorter=quoted(shorter)),
        )
    longer = next((added[one] for one in added if form in one), None)
    return (
        weaker(
            "token-narrowed",
            Message("the token {text} was narrowed to {longer}", text=quoted(text), longer=quoted(longer)),
        )
        if longer
        else None
    )


def _move(text: str, group: str, groups: Json, markers: list[Marker]) -> Change | None:
    """What became of an entry, if it is in another group now."""
    other = next((name for name, texts in groups.items() if text in texts), None)
    ranks = [marker for marker in markers if isinstance(marker, Ranked)]
    if not other or not ranks:
        return None
    is_stricter = any(marker.allows(group, other) for marker in ranks)
    return Change(
        "note" if is_stricter else "weaker",
        "case-moved",
        Message("{text} moved from {group} to {other}", text=quoted(text), group=group, other=other),
    )
