"""The category tree: major and middle categories, sub-categories, and the leaves that become cases."""

import re
from collections import Counter
from dataclasses import dataclass, field

from workbench.model.message import Message
from workbench.model.wording import listed, quoted, suggestion
from workbench.spec.design.audit import Audit, first_match
from workbench.spec.design.parts import DesignPart
from workbench.spec.design.profile import ARROW, among, key, plain

_LEAF = re.compile(rf"(?:[-*+] ?)?(?:{ARROW}) ?(?P<rest>.*)")
_LEAF_BODY = re.compile(r"(?P<stage>[^:：]+?) ?[-–] ?(?P<number>\d+) ?[:：](?P<check>.*)")
_CATEGORY = re.compile(r"(?:# |[-*+] )?\d+(?:\\?\.\d+)*\\?[.)]? (?P<name>.*)\((?P<level>[^()]+)\)")
_SUB = re.compile(r"[-*+] (?P<rest>.*)")
_CODE_OR_TAG = re.compile(r"`[^`]*`|\[[^\[\]]*\]\([^()]*\)|\\?\[(?P<tag>[^\[\]]*?)\\?\]")


@dataclass
class SubCategory:
    line: int
    names: tuple[str, str, str]
    risk: str | None
    leaves: Counter[str | None] = field(default_factory=Counter)
    """By stage. None counts the leaves whose stage cannot be told."""
    checks: set[str] = field(default_factory=set)
    labels: set[tuple[str, str]] = field(default_factory=set)
    """The stage and number of each leaf."""


class CategoryTreeReader:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.profile = audit.profile
        self.columns = audit.profile.columns
        self.major: str | None = None
        self.middle: str | None = None
        self.current: SubCategory | None = None
        self.subs: list[SubCategory] = []
        self.unfilled: dict[str, tuple[int, str]] = {}
        """By level, the line and name of the open category, until something stands under it."""

    def read(self, part: DesignPart) -> list[SubCategory]:
        levels = (self.columns.major, self.columns.middle)
        for number, typed in part.rows:
            text = plain(typed)
            bare, tags = _untagged(text)
            if leaf := _LEAF.fullmatch(bare):
                self.leaf(number, leaf["rest"])
            elif (category := _CATEGORY.fullmatch(bare)) and (level := among(category["level"], levels)):
                self.category(number, level, category["name"].strip())
            elif sub := _SUB.fullmatch(f"{bare} "):
                self.sub(number, sub["rest"].strip(), tags)
            else:
                forms = Message(
                    '"1. name ({major})", "1.1 name ({middle})", "- name [risk] [platform]" or "→ leaf"',
                    major=levels[0],
                    middle=levels[1],
                )
                self.audit.defect(number, Message("this line fits no form of the tree. Write {forms}.", forms=forms))
                continue
            for tag in tags:
                self.tag(number, tag)
        self.close(*levels)
        for one in self.subs:
            if not one.leaves:
                self.audit.defect(
                    one.line, Message("{names} has no leaf (→), so it gives no case.", names=quoted(one.names[2]))
                )
        if not self.subs and not self.audit.checked["leaves"]:
            self.audit.defect(part.line, Message("the tree has no leaf (→), so it gives no case."))
        self.audit.checked[Message("sub-categories")] = len(self.subs)
        return self.subs

    def category(self, number: int, level: str, name: str) -> None:
        self.audit.category(number, level, name)
        if level == self.columns.major:
            self.close(self.columns.major)
        self.close(self.columns.middle)
        self.unfilled[level] = number, name
        self.current = None
        self.major, self.middle = (name, None) if level == self.columns.major else (self.major, name)

    def close(self, *levels: str) -> None:
        for level in levels:
            if level in self.unfilled:
                number, name = self.unfilled.pop(level)
                self.audit.defect(
                    number,
                    Message(
                        "{level} {name} has no {sub}, so it gives no case.",
                        level=level,
                        name=quoted(name),
                        sub=self.columns.sub,
                    ),
                )

    def sub(self, number: int, name: str, tags: list[str]) -> None:
        self.unfilled.clear()
        self.audit.category(number, self.columns.sub, name)
        for level, above in ((self.columns.major, self.major), (self.columns.middle, self.middle)):
            if above is None:
                self.audit.defect(number, Message("{name} has no {level} above it.", name=quoted(name), level=level))
        risks = {word for tag in tags if (word := among(tag, self.profile.risks))}
        platforms = {word for tag in tags if (word := among(tag, self.profile.platforms))}
        for noun, found, known in (
            (Message("risk"), risks, self.profile.risks),
            (Message("platform"), platforms, self.profile.platforms),
        ):
            if not found:
                choices = listed((f"[{word}]" for word in known), last="or")
                self.audit.defect(
                    number,
                    Message("{name} lacks its {noun}. Add {choices}.", name=quoted(name), noun=noun, choices=choices),
                )
        if len(risks) > 1:
            self.audit.defect(number, Message("{name} has more than one risk. Keep one.", name=quoted(name)))
        risk = risks.pop() if len(risks) == 1 else None
        self.current = SubCategory(number, (self.major or "", self.middle or "", name), risk)
        self.subs.append(self.current)

    def leaf(self, number: int, text: str) -> None:
        self.audit.checked[Message("leaves")] += 1
        stage = None
        if body := _LEAF_BODY.fullmatch(text):
            stage = self.audit.one_of(number, Message("stage"), body["stage"], self.profile.stages)
            text = body["check"].strip()
        if not body or not text:
            self.audit.defect(
                number,
                Message('this leaf fits no form. Write "→ {stage}-1: what to check".', stage=self.profile.stages[0]),
            )
        if re.search(rf"(?:{ARROW}) ?\S+ ?[-–] ?\d+ ?[:：]", text):
            self.audit.defect(number, Message("two leaves stand on this line. Give each its own line."))
        self.audit.written(number, text)
        wording = self.profile.wording
        if joint := first_match(wording.two_checks, text):
            message = Message("this leaf joins two checks with {joint}. Give each its own leaf.", joint=quoted(joint))
            self.audit.defect(number, message)
        if joint := first_match(wording.two_boundaries, text):
            message = Message(
                "this leaf joins two boundaries with {joint}. Give each its own leaf.", joint=quoted(joint)
            )
            self.audit.defect(number, message)
        if self.current is None:
            self.audit.defect(number, Message("this leaf has no {sub} above it.", sub=self.columns.sub))
        else:
            self.current.leaves[stage] += 1
            if body and text:
                self.repeats(self.current, number, text, (body["stage"], body["number"]))

    def repeats(self, sub: SubCategory, number: int, check: str, label: tuple[str, str]) -> None:
        name, same_check, same_label = quoted(sub.names[2]), key(check).rstrip("."), (key(label[0]), label[1])
        if same_check in sub.checks:
            self.audit.defect(
                number,
                Message(
                    "{name} has the leaf {check} twice. Keep one, or say how they differ.",
                    name=name,
                    check=quoted(check),
                ),
            )
        elif same_label in sub.labels:
            self.audit.defect(
                number,
                Message(
                    "{name} has two leaves numbered {label}. Give each its own number.",
                    name=name,
                    label="-".join(label),
                ),
            )
        sub.checks.add(same_check)
        sub.labels.add(same_label)

    def tag(self, number: int, tag: str) -> None:
        known = (*self.profile.tags, *self.profile.risks, *self.profile.platforms)
        name, colon, rest = key(tag).partition(":")
        if not among(name + colon if rest and among(name + colon, known) else tag, known) or (colon and not rest):
            advice = Message("Write something after the colon.") if colon and not rest else suggestion(tag, known)
            self.audit.defect(
                number, Message("the tag {tag} is unknown. {advice}", tag=quoted(f"[{tag}]"), advice=advice)
            )


def _untagged(text: str) -> tuple[str, list[str]]:
    """A line without its tags, and the tags. Brackets in code or of a link are text."""
    tags = [match["tag"].strip() for match in _CODE_OR_TAG.finditer(text) if match["tag"] is not None]
    bare = _CODE_OR_TAG.sub(lambda match: match[0] if match["tag"] is None else " ", text)
    return " ".join(bare.split()), tags
