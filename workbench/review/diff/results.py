"""Holds one result against its earlier self: the verdict, findings, missing inputs and counts."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping

from workbench.gates.registry import kind_named
from workbench.gates.strictness import CheckedAndCounted, marked_as_checked
from workbench.model import Location
from workbench.model.message import Message
from workbench.model.wording import listed, quoted
from workbench.review.diff.model import Change, Json, Level, weaker

_RANK = {"PASS": 0, "UNPROVEN": 1, "BLOCKED": 2, "FAIL": 3}
_EXCLUDED = ("excluded files", "excluded folders")
_HELD = ("deferred", "halted")
_NOT_EFFORT = ("values", "counts", "covered", "uncovered", "suspect", "excluded", "known_bypass")
"""Counts that fall when content is edited or mended. Against a report with no basis, no other count may fall."""


def result_changes(old: Json, new: Json, paths: Collection[str], basis: Json | None) -> Iterator[Change]:
    """`paths` are the files that are read now, and `basis` is the new one if the old side has one too."""
    yield from _verdict(old, new)
    yield from _findings(old, new)
    yield from _missing(old, new, paths)
    yield from _exempted(old, new, basis is not None)
    yield from _counts(old, new, basis)


def new_result(new: Json) -> Iterator[Change]:
    level: Level = "note" if new["verdict"] == "PASS" else "worse"
    why = Message(": {reason}", reason=new["reason"]) if new["missing"] else ""
    yield Change(level, "result-added", Message("new, and {verdict}{why}", verdict=new["verdict"], why=why))
    for finding in new["findings"]:
        yield Change("worse", "finding-new", finding["message"], place_of(finding))


def unread_matches(
    old: Json, new: Json, matched: Collection[tuple[str, str, int]], texts: Mapping[str, str | None]
) -> Iterator[Change]:
    """Findings that went away while their text did not, as when it moves under a skip or out of a selection."""
    if new["verdict"] not in ("PASS", "FAIL"):
        return

    def seen(result: Json, path: str) -> int:
        return sum(one["path"] == path for one in (*result["findings"], *result["exempted"]))

    for path, text in texts.items():
        own = [(typed, count) for name, typed, count in matched if name == path]
        mended = sum(max(0, count - (text or "").count(typed)) for typed, count in own)
        if seen(old, path) - seen(new, path) > mended:
            what = listed(quoted(typed) for typed, _ in own)
            yield weaker(
                "skip-widened",
                Message("{what} is still in {path}, but the gate no longer reads it there", what=what, path=path),
            )
    more_excluded = any(new["skipped"].get(reason, 0) > old["skipped"].get(reason, 0) for reason in _EXCLUDED)
    if more_excluded and (gone := sorted({path for path, _, _ in matched} - texts.keys())):
        yield weaker(
            "exclusion-widened",
            Message("{paths} had findings and is gone, and more files are excluded", paths=listed(gone)),
        )


def place_of(entry: Json) -> Location | None:
    if "column" in entry:
        return Location(*(entry[name] for name in Location._fields))
    return Location(entry["path"], entry["line"], 1, entry["line"], 1) if entry["path"] else None


def _verdict(old: Json, new: Json) -> Iterator[Change]:
    was, now = old["verdict"], new["verdict"]
    if was == now:
        return
    if was == "FAIL" and now != "PASS":
        yield weaker(
            "failure-hidden",
            Message("FAIL → {now}: the failure is out of sight, not mended. {reason}", now=now, reason=new["reason"]),
        )
    elif _RANK[now] > _RANK[was]:
        yield Change("worse", "verdict", f"{was} → {now}")
    elif (was, now) == ("BLOCKED", "PASS"):
        lacked = [f"{one['input']} ({', '.join(filter(None, (one['cause'], one['path'])))})" for one in old["missing"]]
        message = Message("BLOCKED → PASS. Ask where this came from: {inputs}", inputs=listed(dict.fromkeys(lacked)))
        yield Change("ask", "input-appeared", message)
    else:
        yield Change("better", "verdict", f"{was} → {now}")


def unmatched(
    old: list[Json],
    new: list[Json],
    key: Callable[[Json], Hashable],
    may_pair: Callable[[Json], bool] = lambda _: True,
) -> tuple[list[Json], list[Json]]:
    """What is left of each list once entries with the same key are paired off, one to one."""
    waiting: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, entry in enumerate(old):
        if may_pair(entry):
            waiting[key(entry)].append(index)
    paired, fresh = set(), []
    for entry in new:
        if same := waiting[key(entry)]:
            paired.add(same.pop())
        else:
            fresh.append(entry)
    return [entry for index, entry in enumerate(old) if index not in paired], fresh


def _findings(old: Json, new: Json) -> Iterator[Change]:
    fixed, fresh = unmatched(old["findings"], new["findings"], lambda one: one["fingerprint"])
    for finding in fresh:
        yield Change("worse", "finding-new", finding["message"], place_of(finding))
    if new["verdict"] in ("PASS", "FAIL"):
        for finding in fixed:
            yield Change("better", "finding-gone", finding["message"], place_of(finding))


def _missing(old: Json, new: Json, paths: Collection[str]) -> Iterator[Change]:
    gone, fresh = unmatched(old["missing"], new["missing"], lambda gap: (gap["input"], gap["path"], gap["cause"]))
    gone, fresh = unmatched(gone, fresh, lambda gap: (gap["input"], gap["path"]))
    gone, fresh = unmatched(gone, fresh, lambda gap: (gap["cause"], gap["path"], gap["detail"]))
    _, fresh = unmatched(
        gone,
        fresh,
        lambda gap: gap["input"],
        lambda gap: gap["cause"] == "undeclared" or (gap["cause"] != "no-file" and gap["path"] not in paths),
    )
    # A gate that was held back never said what else it lacked.
    was_held = any(gap["cause"] in _HELD for gap in old["missing"])
    for gap in fresh:
        if gap["cause"] == "deferred":
            yield weaker(
                "deferral-added", Message("a deferral now applies: {detail}", detail=gap["detail"]), place_of(gap)
            )
        else:
            level: Level = "note" if was_held and gap["cause"] != "halted" else "worse"
            yield Change(
                level,
                "input-missing",
                Message("{input} is now missing: {detail}", input=gap["input"], detail=gap["detail"]),
                place_of(gap),
            )


def _exempted(old: Json, new: Json, has_basis: bool) -> Iterator[Change]:
    for one in unmatched(old["exempted"], new["exempted"], lambda one: one["message"].split(" is excluded: ")[0])[1]:
        message = one["message"]
        if " is excluded: " in message:
            if old["verdict"] in ("PASS", "FAIL") or not has_basis:
                yield weaker(
                    "exclusion-widened", Message("{rule} is now excluded from coverage", rule=message.split()[0])
                )
        elif has_basis and " is exempt: " in message and " is exempt: marked " not in message:
            yield Change("note", "exempted", message, place_of(one))
        else:
            yield weaker("exemption-widened", message, place_of(one))


def _counts(old: Json, new: Json, basis: Json | None) -> Iterator[Change]:
    if not new["checked"]:
        return
    fell = {
        name: Message("{name} checked fell from {count} to {now}", name=name, count=count, now=now)
        for name, count in old["checked"].items()
        if (now := new["checked"].get(name, 0)) < count and (basis is None or name != "checks")
    }
    rose = [reason for reason, count in new["skipped"].items() if count > old["skipped"].get(reason, 0)]
    hidden = [text for name, text in fell.items() if name in ("values", "files", "rules")]
    if hidden and rose:
        yield weaker(
            "skip-widened", Message("{fall}, and more is left out: {reasons}", fall=hidden[0], reasons=listed(rose))
        )
    if basis is None or any(_is_counted(check["kind"]) for check in basis["declared"]):
        for name, text in fell.items():
            if basis or name not in _NOT_EFFORT:
                yield weaker("fewer-files" if name == "files" else "less-checked", text)
    if basis is None and old["kind"] != new["kind"]:
        yield weaker("check-removed", Message("the kind went from {was} to {now}", was=old["kind"], now=new["kind"]))


def _is_counted(kind: str) -> bool:
    """Whether a count that falls is a weakening: where the kind says so, or does not say what it checks."""
    markers = marked_as_checked(kind_named(kind)).values()
    return not markers or any(isinstance(marker, CheckedAndCounted) for marker in markers)
