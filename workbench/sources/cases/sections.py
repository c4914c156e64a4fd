"""Cases in Markdown that stand under a heading of their own, such as `### UT-001: Locks the account`."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.cases.header import IDS, RESULTS, TITLES, fold, is_rules_label, read_header
from workbench.sources.cases.model import Case, CaseColumns
from workbench.sources.cases.table import case_of

_HEADING = re.compile(
    r"(?:\d+(?:\.\d+)*\.? +|(?i:test ?case):? +)?"
    r"\[?((?:(?:[A-Z][A-Z0-9]*[-_])+|TC)\d+(?:[-.]\d+)*[a-z]?)\]?(?:[\s:.–—-]+(.*))?"
)
_USUAL_ID = re.compile(r"(?:TC|TS|UT|IT|ST|AT|E2E|TEST|UAT)[-_]|TC\d")
_RESULT_AFTER_TITLE = re.compile(
    r"(?:[✅❌⚠⏭\[(–—]\ufe0f? ?|- ){1,3}(PASS(?:ED)?|FAIL(?:ED)?|BLOCKED|SKIP(?:PED)?|NOT RUN)[\])]?$"
)
_FIELD = re.compile(r"([^:：\n]{1,30})[:：]\s*(.*)", re.DOTALL)


@dataclass
class Section:
    """A heading that begins with an id, or a table of fields that has one, and what stands under it."""

    id: str
    title: str
    level: int
    location: Location
    fields: list[tuple[str, str]] = field(default_factory=list)

    @classmethod
    def under(cls, heading: str, level: int, location: Location) -> "Section | None":
        match = _HEADING.fullmatch(heading)
        if match and (result := _RESULT_AFTER_TITLE.search(title := match[2] or "")):
            return cls(match[1], title[: result.start()].rstrip(), level, location, [("Test result", result[1])])
        return match and cls(match[1], match[2] or "", level, location)

    @classmethod
    def of_fields(cls, fields: list[tuple[str, str]], location: Location) -> "Section | None":
        """Where a table of fields gives a case's id. It lasts until the next case, whatever headings come between."""
        values = {fold(label): value for label, value in fields}
        name = next((value for label, value in values.items() if label in IDS[0]), "")
        title = next((value for label, value in values.items() if label in TITLES[0] | TITLES[1]), "")
        others = [(label, value) for label, value in fields if value not in (name, title)]
        return cls(name, title, 0, location, others) if _USUAL_ID.match(name) else None

    def awaits_result(self, subheading: str, line: str) -> bool:
        """Whether this line is the first under a subheading such as `Status`, and so no label even in bold."""
        return fold(subheading) in RESULTS and ":" not in line and all(label != subheading for label, _ in self.fields)

    def add_line(self, text: str, subheading: str = "") -> None:
        pieces = text.split(" | ")
        for piece in pieces if all(map(_FIELD.fullmatch, pieces)) else [text]:
            match = _FIELD.fullmatch(piece)
            self.fields.append((match[1].strip(), match[2]) if match else (subheading or "Text", piece))

    def as_case(self) -> Case:
        fields: dict[str, str] = {}
        for label, value in self.fields:
            fields[label] = f"{fields[label]}\n{value}".strip() if label in fields else value
        labels, cells = ["\0id", "\0title", *fields], [self.id, self.title, *fields.values()]
        rules = tuple(filter(is_rules_label, fields))
        header = read_header(labels, [cells], CaseColumns(id="\0id", title="\0title", rules=rules), self.location)
        case = case_of(header, cells, self.location)
        # Among steps and expectations, a bare "Result: fails" is what should happen.
        return replace(case, runs=tuple(run for run in case.runs if _is_outcome(run.message)))


def _is_outcome(text: str) -> bool:
    return bool(text) and text not in ("성공", "실패")


def with_sections(listed: tuple[Case, ...], sections: list[Section]) -> tuple[Case, ...]:
    """A section tells more of the case that a table lists under its id, or is a case if its id looks like one."""
    cases = list(listed)
    positions = {case.id: index for index, case in reversed(list(enumerate(cases)))}
    totals, seen = Counter(section.id for section in sections), Counter[str]()
    for section in sections:
        if section.id in positions:
            at = positions[section.id]
            if namesakes := cases[at].namesakes:
                fitting = [at, *(positions[name] for name in namesakes)]
                in_turn = fitting[seen[section.id]] if totals[section.id] == len(fitting) else None
                at = _described_by(section, {one: cases[one].title for one in fitting}, in_turn)
                seen[section.id] += 1
            case, more = cases[at], section.as_case()
            cases[at] = replace(
                case,
                references=tuple(dict.fromkeys(case.references + more.references)),
                details=case.details + more.details,
                inactive=case.inactive or more.inactive,
                runs=case.runs + more.runs,
            )
        elif _USUAL_ID.match(section.id):
            cases.append(section.as_case())
    return tuple(cases)


def _described_by(section: Section, titles: dict[int, str], in_turn: int | None) -> int:
    """Of cases that share an id, the one with the section's title. If each has a section, their order tells too."""
    titled = [at for at, title in titles.items() if title and fold(title) == fold(section.title)]
    if len(titled) == 1:
        return titled[0]
    if in_turn is None:
        detail = Message(
            "several cases have the id {case}, so it is not known whose section this is. Give them different ids,"
            " or write the case's title in the heading.",
            case=quoted(section.id),
        )
        raise Blocked(Cause.MALFORMED, detail, section.location)
    return in_turn
