"""The lock file: a spec's rules under ids that last."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from workbench.model import Blocked, Cause, Location
from workbench.model.errors import too_new
from workbench.sources.formats.json import parse_json
from workbench.sources.source import Source

VERSION = 1


@dataclass(frozen=True, slots=True)
class LockedSection:
    id: str
    heading: str
    level: int
    spec: str


@dataclass(frozen=True, slots=True)
class LockedRule:
    id: str
    section: str
    text: str
    context: str = ""
    was: str | None = None
    """The wording that its links were made against, as long as they have not all been confirmed."""
    confirmed: tuple[str, ...] = ()
    """The cases whose links are confirmed against the present wording."""

    @property
    def wording(self) -> str:
        """A rule means what it does under its parents or in its row, so those are part of its wording."""
        return f"{self.context} › {self.text}" if self.context else self.text


@dataclass(frozen=True, slots=True)
class Confirmation:
    rule: str
    cases: tuple[str, ...]
    wording: str
    by: str
    at: str


@dataclass(frozen=True)
class Lock:
    sections: tuple[LockedSection, ...] = ()
    rules: tuple[LockedRule, ...] = ()
    retired: tuple[str, ...] = ()
    """Ids of removed rules and sections. They are never given out again."""
    confirmations: tuple[Confirmation, ...] = ()
    imported: bool = False
    """Whether it is another tool's `slices.json`, which keeps no context and may keep markup."""

    def dumps(self) -> str:
        """One record a line, and no line numbers, so that an edit to the spec is a small diff."""
        records = ("sections", "rules", "confirmations")
        lists = {name: [_record(item) for item in getattr(self, name)] for name in records}
        lists["retired"] = [json.dumps(name, ensure_ascii=False) for name in self.retired]
        blocks = [f'  "version": {VERSION}']
        for name, lines in lists.items():
            body = "\n" + ",\n".join(f"    {line}" for line in lines) + "\n  " if lines else ""
            blocks.append(f'  "{name}": [{body}]')
        return "{\n" + ",\n".join(blocks) + "\n}\n"


def _record(item: LockedSection | LockedRule | Confirmation) -> str:
    given = {name: value for name, value in asdict(item).items() if value not in (None, "", ())}
    return json.dumps(given, ensure_ascii=False)


def read_lock(source: Source) -> Lock:
    data, where = parse_json(source), Location(source.path)
    if isinstance(data, dict) and (why := too_new("the lock", data.get("version"), VERSION)):
        raise Blocked(Cause.UNREADABLE, why, where)
    try:
        lock = _parse(data)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        what = f"a record lacks {error}" if isinstance(error, KeyError) else str(error)
        raise Blocked(Cause.MALFORMED, f"not a lock that `workbench freeze` wrote: {what}", where) from None
    seen: set[str] = set()
    for rule in lock.rules:
        if rule.id in seen:
            raise Blocked(Cause.MALFORMED, f"the id {rule.id} is there twice, perhaps after a merge", where)
        seen.add(rule.id)
    if not lock.rules:
        raise Blocked(Cause.EMPTY, "the lock has no rules", where)
    return lock


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise TypeError(f"{value!r} is not text")
    return str(value)


def _parse(data: Any) -> Lock:
    if any("rule_id" in rule for rule in data["rules"]):
        return _parse_slices(data)
    if data["version"] != VERSION:
        raise TypeError(f"{data['version']!r} is not a version")
    sections = [
        LockedSection(_text(s["id"]), _text(s.get("heading", "")), int(_text(s["level"])), _text(s["spec"]))
        for s in data["sections"]
    ]
    rules = [
        LockedRule(
            _text(r["id"]),
            _text(r["section"]),
            _text(r["text"]),
            _text(r.get("context", "")),
            _text(r["was"]) if "was" in r else None,
            tuple(map(_text, r.get("confirmed", ()))),
        )
        for r in data["rules"]
    ]
    confirmations = [
        Confirmation(_text(c["rule"]), tuple(map(_text, c.get("cases", ()))), c["wording"], c["by"], c["at"])
        for c in data.get("confirmations", ())
    ]
    return Lock(tuple(sections), tuple(rules), tuple(map(_text, data.get("retired", ()))), tuple(confirmations))


def _parse_slices(data: Any) -> Lock:
    headings = {
        _text(s.get("sec_id", s.get("id", ""))): _text(s.get("heading") or s.get("title") or "")
        for s in data.get("sections", ())
        if isinstance(s, dict)
    }
    rules = [LockedRule(_text(r["rule_id"]), _text(r.get("sec_id") or "R-0"), _text(r["text"])) for r in data["rules"]]
    names = dict.fromkeys((*filter(None, headings), *(rule.section for rule in rules)))
    sections = tuple(LockedSection(name, headings.get(name, ""), 1, "") for name in names)
    return Lock(sections, tuple(rules), imported=True)
