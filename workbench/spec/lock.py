"""The lock file: a spec's rules under ids that last."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from typing import Any

from workbench.model import Blocked, Cause, Location
from workbench.model.errors import too_new
from workbench.model.message import Message
from workbench.sources.formats.json import parse_json
from workbench.sources.source import Source
from workbench.spec.headings import heading_paths
from workbench.spec.slices import MAY_BE_MARKDOWN

VERSION = 2
RETIRED = "retired"
CONFIRMED = "confirmed"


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
    lead_in: str = ""
    mark: str = ""
    """Its step number and check box."""
    formula: str = ""
    headings: str = ""
    """Those above it. They follow from its section, and are not stored with it."""
    has_own_id: bool = False
    title: str = ""
    targets: tuple[str, ...] = ()
    was: str | None = None
    """What it said when its links were made, as long as they have not all been confirmed."""
    confirmed: tuple[str, ...] = ()
    """The cases whose links are confirmed against the present wording."""
    reworded_at: str = ""
    """When a freeze last changed its meaning, in ISO 8601."""
    reworded_after_build: str = ""
    """The last build that had a result then. A result on a later one is newer, even without a date."""
    earlier: tuple[str, ...] = ()
    """The digests of its earlier meanings, in order."""
    is_late: bool = False
    """Whether it came into a section that was already excluded. That exclusion does not hold for it."""

    @property
    def wording(self) -> str:
        """A rule means what it does under its parents or in its row, so those are part of its wording."""
        return f"{self.context} › {self.text}" if self.context else self.text

    @property
    def meaning(self) -> str:
        """Its wording, with all else that decides what it asks for."""
        marked = f"{self.mark} {self.text}" if self.mark else self.text
        targets = " ".join(f"<{address}>" for address in self.targets)
        parts = (self.title, self.headings, self.lead_in, self.context, marked, self.formula, targets)
        return " › ".join(filter(None, parts))

    @property
    def surroundings(self) -> tuple[str, ...]:
        """The parts of its meaning that a version 1 lock does not hold."""
        return self.lead_in, self.mark, self.formula, self.title, *self.targets

    @property
    def rewording(self) -> tuple[str, str]:
        """What it said and what it says, less the headings if those are the same."""
        above = "".join(f"{part} › " for part in (self.title, self.headings) if part)
        was = self.was or self.meaning
        is_above_both = was.startswith(above)
        return (was[len(above) :], self.meaning[len(above) :]) if is_above_both else (was, self.meaning)

    @property
    def digest(self) -> str:
        """Of its meaning. It begins with the digest of what a version 1 lock holds."""
        return f"{self.version_1_digest}-{_digest(*self.surroundings)[:6]}"

    @property
    def version_1_digest(self) -> str:
        return _digest(self.headings, self.wording)


def _digest(*texts: str) -> str:
    return sha256("\n".join(texts).encode()).hexdigest()[:10]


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
    version: int = VERSION
    """That of the file. Version 1 holds no rule's `surroundings`."""

    markdown: tuple[str, ...] = ()
    """The text files that version 1 read as Markdown. They are read so for good, or their rules would be others."""

    def sections_named(self, name: str) -> list[str]:
        """The ids of the sections that have this id or, failing that, this heading."""
        by_id = [section.id for section in self.sections if section.id == name]
        return by_id or [section.id for section in self.sections if section.heading == name]

    def history(self) -> dict[str, list[str]]:
        """By id, all that a later freeze keeps: the digests of its meanings, its confirmations, its retirement."""
        kept = {
            rule.id: [*rule.earlier, rule.version_1_digest if self.version == 1 else rule.digest]
            for rule in self.rules
            if not self.imported
        }
        for one in self.confirmations:
            kept.setdefault(one.rule, []).append(f"{CONFIRMED} {one.at}")
        for name in self.retired:
            kept.setdefault(name, []).append(RETIRED)
        return kept

    def dumps(self) -> str:
        """One record a line, and no line numbers, so that an edit to the spec is a small diff."""
        records = ("sections", "rules", "confirmations")
        lists = {name: [_record(item) for item in getattr(self, name)] for name in records}
        lists["retired"] = [json.dumps(name, ensure_ascii=False) for name in self.retired]
        if self.markdown:
            lists["markdown"] = [json.dumps(path, ensure_ascii=False) for path in self.markdown]
        blocks = [f'  "version": {self.version}']
        for name, lines in lists.items():
            body = "\n" + ",\n".join(f"    {line}" for line in lines) + "\n  " if lines else ""
            blocks.append(f'  "{name}": [{body}]')
        return "{\n" + ",\n".join(blocks) + "\n}\n"


def confirm(lock: Lock, chosen: Mapping[str, Iterable[str]], links: Mapping[str, set[str]], by: str, at: str) -> Lock:
    """Record that a person held these links of reworded rules against the new wording."""
    rules, records = [], list(lock.confirmations)
    for rule in lock.rules:
        if rule.id not in chosen or rule.was is None:
            rules.append(rule)
            continue
        cases = tuple(sorted(chosen[rule.id]))
        records.append(Confirmation(rule.id, cases, rule.wording, by, at))
        done = {*rule.confirmed, *cases}
        settled = done >= links.get(rule.id, set())
        rules.append(replace(rule, was=None, confirmed=()) if settled else replace(rule, confirmed=tuple(sorted(done))))
    return replace(lock, rules=tuple(rules), confirmations=tuple(records))


def _record(item: LockedSection | LockedRule | Confirmation) -> str:
    given = {name: value for name, value in asdict(item).items() if value not in (None, "", ()) and value is not False}
    given.pop("headings", None)
    return json.dumps(given, ensure_ascii=False)


def read_lock(source: Source) -> Lock:
    data, where = parse_json(source), Location(source.path)
    if isinstance(data, dict) and (why := too_new(Message("the lock"), data.get("version"), VERSION)):
        raise Blocked(Cause.UNREADABLE, why, where)
    try:
        lock = _parse(data)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        what = Message("a record lacks {error}", error=error) if isinstance(error, KeyError) else str(error)
        raise Blocked(
            Cause.MALFORMED, Message("not a lock that `workbench freeze` wrote: {what}", what=what), where
        ) from None
    seen: set[str] = set()
    for rule in lock.rules:
        if rule.id in seen:
            raise Blocked(
                Cause.MALFORMED, Message("the id {rule} is there twice, perhaps after a merge", rule=rule.id), where
            )
        seen.add(rule.id)
    if not lock.rules:
        raise Blocked(Cause.EMPTY, Message("the lock has no rules"), where)
    return lock


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise TypeError(Message("{value} is not text", value=repr(value)))
    return str(value)


def _parse(data: Any) -> Lock:
    if any("rule_id" in rule for rule in data["rules"]):
        return _parse_slices(data)
    if data["version"] not in (1, VERSION):
        raise TypeError(Message("{version} is not a version", version=repr(data["version"])))
    sections = [
        LockedSection(_text(s["id"]), _text(s.get("heading", "")), int(_text(s["level"])), _text(s["spec"]))
        for s in data["sections"]
    ]
    paths = heading_paths(sections)
    rules = [_parse_rule(record, paths) for record in data["rules"]]
    if data["version"] == 1:
        rules = [replace(r, earlier=(_digest(r.headings, r.was),)) if r.was else r for r in rules]
    confirmations = [
        Confirmation(_text(c["rule"]), tuple(map(_text, c.get("cases", ()))), c["wording"], c["by"], c["at"])
        for c in data.get("confirmations", ())
    ]
    retired = tuple(map(_text, data.get("retired", ())))
    version, markdown = int(data["version"]), tuple(map(_text, data.get("markdown", ())))
    if version == 1:
        markdown = tuple(dict.fromkeys(one.spec for one in sections if MAY_BE_MARKDOWN.search(one.spec)))
    return Lock(tuple(sections), tuple(rules), retired, tuple(confirmations), version=version, markdown=markdown)


def _parse_rule(record: dict[str, Any], paths: dict[str, str]) -> LockedRule:
    texts = ("context", "lead_in", "mark", "formula", "title", "was", "reworded_at", "reworded_after_build")
    given: dict[str, Any] = {name: _text(record[name]) for name in texts if name in record}
    given |= {name: tuple(map(_text, record[name])) for name in ("targets", "confirmed", "earlier") if name in record}
    given |= {name: bool(record[name]) for name in ("has_own_id", "is_late") if name in record}
    section = _text(record["section"])
    return LockedRule(_text(record["id"]), section, _text(record["text"]), headings=paths.get(section, ""), **given)


def _parse_slices(data: Any) -> Lock:
    headings = {
        _text(s.get("sec_id", s.get("id", ""))): _text(s.get("heading") or s.get("title") or "")
        for s in data.get("sections", ())
        if isinstance(s, dict)
    }
    rules = [LockedRule(_text(r["rule_id"]), _text(r.get("sec_id") or "R-0"), _text(r["text"])) for r in data["rules"]]
    names = dict.fromkeys((*filter(None, headings), *(rule.section for rule in rules)))
    sections = tuple(LockedSection(name, headings.get(name, ""), 1, "") for name in names)
    return Lock(sections, tuple(rules), imported=True, version=1)
