"""Collects the defects of one design document."""

import re
from collections import Counter

from workbench.matching import Regex, fold
from workbench.model import Finding, Location
from workbench.model.message import Message
from workbench.model.wording import quoted, suggestion
from workbench.sources.source import Source
from workbench.spec.design.profile import DesignProfile, among

_PLACEHOLDER = re.compile(
    r"(?<![A-Za-z])(?:TBD|TBA|TBC|FIXME)(?![A-Za-z])"
    r"|(?i:^\W*(?:tbd|t\.b\.d|to-?do)\W*$|^todo ?:|to be (?:determined|decided))"
    r"|^\W*(?:미정|작성 ?(?:예정|필요)|추후 ?(?:작성|결정|확정)(?: ?예정)?)\W*$|\(미정\)|\?\?\?|^[-.…?]+$"
)


class Audit:
    def __init__(self, source: Source, profile: DesignProfile) -> None:
        self.source = source
        self.profile = profile
        self.defects: list[Finding] = []
        self.checked: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()

    def defect(self, number: int, message: str) -> None:
        line = self.source.line(number)
        start = len(line) - len(line.lstrip())
        at = Location(self.source.path, number, start + 1, number, max(start, len(line.rstrip())) + 1)
        self.defects.append(Finding(at, message, fold(line)))

    def category(self, number: int, column: str, name: str) -> None:
        if not any(char.isalnum() for char in name):
            self.defect(number, Message("{column} is empty. Name it on every line.", column=column))
        elif _PLACEHOLDER.search(name):
            self.written(number, name)
        elif first_match(self.profile.wording.action, name):
            self.defect(
                number,
                Message(
                    "{column} {name} describes an action. Name the thing that is tested.",
                    column=column,
                    name=quoted(name),
                ),
            )

    def written(self, number: int, text: str) -> None:
        """A text that is still to be decided gives no case. In backticks, `TBD` is text on a screen."""
        if placeholder := _PLACEHOLDER.search(re.sub(r"`[^`]*`", "code", text)):
            self.defect(
                number,
                Message(
                    "{placeholder} stands for something not yet decided. Write it out.",
                    placeholder=quoted(placeholder[0]),
                ),
            )

    def one_of(self, number: int, noun: str, text: str, known: tuple[str, ...]) -> str | None:
        if (word := among(text, known)) is None:
            self.defect(
                number,
                Message(
                    "the {noun} {text} is unknown. {advice}",
                    noun=noun,
                    text=quoted(text),
                    advice=suggestion(text, known),
                ),
            )
        return word


def first_match(patterns: tuple[Regex, ...], text: str) -> str:
    return next((text[start:end] for pattern in patterns for start, end in pattern.spans(text)), "")
