"""What an input lost: entries, files, or the demands on them."""

from collections import Counter
from collections.abc import Iterator

from workbench.matching import fold
from workbench.model.wording import listed, plural, quoted
from workbench.review.diff.model import Change, Json, weaker
from workbench.review.diff.options import shown, unproven_change

_TOKENS = ("tokens", "items", "of", "names")
_SAFE_TO_ADD_TO = (*_TOKENS, "sentences", "cases")
_KINDS = {"rule": "rule-removed", "pin": "pin-removed", "rule token": "token-removed"}


def input_changes(field: str, old: Json, new: Json, check: Json) -> Iterator[Change]:
    """`check` is the one that takes the new input."""
    if old == new:
        return
    if (check["kind"], field) == ("coverage", "exclusions"):
        yield from added_exclusions(old, new)
        return
    groups = old.get("entries", {})
    for source in old["sources"]:
        yield from _source_changes(source, new)
    # Where the entries come from does not matter, as long as they are all there.
    if not groups or old["gaps"]:
        yield from _file_changes(old, new)
    for group, before in groups.items():
        after = new.get("entries", {}).get(group, [])
        if group == "entry":
            yield from _list_changes(field, before, after, new["name"], check)
        else:
            yield from _group_changes(group, before, new)


def added_exclusions(old: Json, new: Json) -> Iterator[Change]:
    before = set(old.get("entries", {}).get("exclusion", ()))
    for target in new.get("entries", {}).get("exclusion", ()):
        if target not in before:
            yield weaker("exclusion-widened", f"{target} is now excluded from coverage")


def _group_changes(group: str, before: list[str], new: Json) -> Iterator[Change]:
    groups = new.get("entries", {})
    kept = {*groups.get(group, ()), *(groups.get("must_block", ()) if group == "known_bypass" else ())}
    for text in (text for text in before if text not in kept):
        if moved := next((other for other in ("known_bypass", "must_pass") if text in groups.get(other, ())), None):
            yield weaker("case-moved", f"{quoted(text)} moved from {group} to {moved}")
        else:
            noun = f"{group} sentence" if "_" in group else group
            yield weaker(_KINDS.get(group, "case-removed"), f"the {noun} {quoted(text)} is gone from {new['name']}")


def _list_changes(field: str, before: list[str], after: list[str], name: str, check: Json) -> Iterator[Change]:
    kind, options = check["kind"], check["options"]
    runtime, any_case = options.get("match.runtime"), bool(options.get("match.ignore_case"))
    old, new = ({fold(text, runtime, any_case): text for text in texts} for texts in (before, after))
    added = [form for form in new if form not in old]
    noun = "token" if field in _TOKENS else "case"
    # A shorter token catches all that a longer one does, unless word edges or exemptions look at the match.
    by_substring = kind in ("forbid", "caught", "cases") and field == "tokens"
    may_widen = by_substring and not options.get("match.whole_words") and not options.get("match.exempt")
    for form, text in old.items():
        if form in new:
            continue
        if may_widen and (wider := next((one for one in added if one and one in form), None)):
            yield Change("note", "token-widened", f"the token {quoted(text)} was widened to {quoted(new[wider])}")
        elif noun == "token" and (narrower := next((one for one in added if form in one), None)):
            yield weaker("token-narrowed", f"the token {quoted(text)} was narrowed to {quoted(new[narrower])}")
        else:
            yield weaker(f"{noun}-removed", f"the {noun} {quoted(text)} is gone from {name}")
    if added:
        message = f"{name} gained {listed(quoted(new[form]) for form in added)}"
        eases = field not in _SAFE_TO_ADD_TO or (kind == "mentions" and options.get("at_least") is not None)
        if eases and before:
            yield weaker("option-changed", f"{message}, which may let more through")
        else:
            yield Change("note", f"{noun}-added", message)


def _source_changes(old: Json, new: Json) -> list[Change]:
    """Held against the new source that is most like it."""
    alike = [one for one in new["sources"] if set(one.get("files", ())) & set(old.get("files", ()))]
    return min((list(_demands(old, one, new["name"])) for one in alike or new["sources"]), key=len, default=[])


def _demands(old: Json, new: Json, name: str) -> Iterator[Change]:
    before, after = old.get("steps", []), new.get("steps", [])
    if [step for step in before if step in after or not step.startswith("where: ")] != after:
        yield unproven_change(name, "; ".join(before) or None, "; ".join(after) or None)
    for schema in old.get("schemas", ()):
        if schema not in new.get("schemas", ()):
            yield unproven_change(f"the schema of {name}", schema, "; ".join(new.get("schemas", ())) or None)
    if max(new.get("at_least", 1), 1) < old.get("at_least", 1):
        message = f"at_least of {name} went from {old['at_least']} to {shown(new.get('at_least'))}"
        yield weaker("threshold-lowered", message)


def _file_changes(old: Json, new: Json) -> Iterator[Change]:
    name, lost = new["name"], _lost(old, new)
    dropped = sorted(_patterns(old, "files") - _patterns(new, "files"))
    excluded = sorted(_patterns(new, "exclude") - _patterns(old, "exclude"))
    is_renaming = lost == [] and bool(_patterns(old, "exclude") - _patterns(new, "exclude"))
    if excluded and old["sources"] and not is_renaming:
        yield weaker("exclusion-widened", f"{name} now excludes {listed(excluded)}")
    if new["files"] < old["files"]:
        which = f": no longer {listed(lost)}" if lost else ""
        yield weaker("fewer-files", f"{name} reads {plural(new['files'], 'file')}, down from {old['files']}{which}")
    elif dropped and (lost != [] or (new["gaps"] < old["gaps"] and new["files"] == old["files"])):
        yield weaker("fewer-files", f"{name} no longer reads {listed(lost or dropped)}")


def _patterns(one: Json, key: str) -> set[str]:
    return {pattern for source in one["sources"] for pattern in source.get(key, ())}


def _lost(old: Json, new: Json) -> list[str] | None:
    """The files that are read neither under their name nor under a new one. None if they are only counted."""
    if "read" not in old or "read" not in new:
        return None if old["files"] else []
    arrived = Counter(digest for path, digest in new["read"].items() if path not in old["read"])
    lost = []
    for path, digest in old["read"].items():
        if path not in new["read"]:
            arrived[digest] -= 1
            if arrived[digest] < 0:
                lost.append(path)
    return lost
