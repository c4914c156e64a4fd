"""An answer as Markdown: the lines that speak for the agent, each with what its heading or lead-in says of it.

A full parser takes longer to import than a hook may run, and only the kind of each line matters here.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_ITEM = r"(?:[-*+•]|\d+[.)]) +"
_PLAN = (
    r"(?i)\b(?:next steps?|to ?do|plan|propos\w+|remaining|options?|pros|cons|criteria|scenarios?|expected|examples?"
    r"|to (?:verify|test|reproduce)|how it works|flow|not (?:run|verified|done))\b[^.]{0,24}\W*$"
    r"|(?:다음 단계|할 일|남은 \w+|계획|제안|예시|완료 조건|방법)\W*$"
)
_INTENT = (
    r"(?i)^\W*(?:when|if|once) .*:$|(?:\b(?:will|would|should|can only)|'ll) (?:\w+ ){0,2}(?:verify|check|confirm"
    r"|ensure|run|be)\W*:\W*$"
)
_IS_MET = r"(?i)(?<!not )(?<!be )\b(?:met|satisfied|verified|passed|as expected)\W*$"
"""Turns a heading of criteria into one of results."""
_RESULT_LINE = (
    r"(?i)[✅✓✔] *(?:all |\d+ )*(?:tests?|lint\w*|build)\b.{0,40}"
    r"|(?:tests?|lint|build|typecheck|테스트|빌드|린트): +(?:\S+ )?(?:PASS|통과|성공).*"
)
"""An answer may set its results in a fence, for the look of it."""
GO_RESULT = r"ok\s+\S+\s+(?:[\d.]+s|\(cached\))"
_PROPOSAL = r"(?s)<proposed_plan>.*?(?:</proposed_plan>|\Z)"
_PLAN_ON_ONE_LINE = r"(?i)(?:next steps?|to ?do|(?:acceptance )?criteria|다음 단계|할 일|완료 조건): +\S"
_VERIFICATION = (
    r"(?i)\W*(?:(?:all|local|final|i|what i) )?"
    r"(?:verification|verified|validation|validated|checks?|checked|test(?:ed|s|ing)|ran|passed|commands run|검증|확인)"
    r"(?: (?:with|by|via|locally|run|and|commands?|evidence|results?|passed|pass|done|performed|completed?|결과|완료"
    r"|통과))*\W*$"
    r"|i (?:also )?(?:verified|validated|tested) (?:\w+ ){1,3}with:$"
)
_VERIFIED_WITH = (
    r"(?i)(?:(?:verification|validation|verified|validated|passed|checks|tests|검증)(?: passed| run| 완료)?:"
    r"|all (?:green|clean|pass(?:ed|ing)?):"
    r"|(?:i )?(?:verified|validated)(?: \w+)? (?:with|via):?) +(?=`)"
)
_FAILED = r"(?i)\bfail|\bnot\b|blocked|실패|못"


class Passage(NamedTuple):
    """A paragraph's line, a list item, a heading or a table's row. No subject carries from one to the next."""

    text: str
    is_verified: bool = False
    """Whether it is listed under "Verification:", which says of each command that it succeeded."""
    is_listed: bool = False
    """Whether it is a heading, an item or a row, where a bare "Clean" is a label and no report."""
    label: str = ""
    """The words with which it begins, where its list of verifications is on the same line."""


def passages_of(answer: str) -> Iterator[Passage]:
    fence, is_plan, is_verified, lists_commands = "", False, False, False
    lines = re.sub(_PROPOSAL, "", answer).splitlines()
    for raw, following in zip(lines, (*lines[1:], ""), strict=False):
        stripped = raw.strip()
        text = re.sub(rf"^(?:#+ +)?(?:{_ITEM})?", "", stripped).replace("**", "").strip("| ")
        if fence:
            if stripped.startswith(fence):
                fence = ""
            elif is_verified and lists_commands and stripped and "`" not in stripped and stripped[0] != "#":
                yield Passage(f"`{stripped.removeprefix('$ ')}`", is_verified=True, is_listed=True)
            elif not is_plan and re.fullmatch(_RESULT_LINE, stripped):
                yield Passage(stripped, is_listed=True)
        elif text.startswith(("```", "~~~")):
            fence = text[:3] if text.count(text[:3]) == 1 else ""
            lists_commands = text[3:] in ("bash", "sh", "shell", "zsh")
        elif inline := "`" in text and not is_plan and re.match(_VERIFIED_WITH, text):
            yield Passage(text, is_verified=True, label=inline[0])
        elif text and text[0] != ">" and not re.match(_PLAN_ON_ONE_LINE, text):
            if re.match(_ITEM, stripped) or stripped[0] == "|" or re.fullmatch("`[^`]+`", stripped):
                is_explained = _indent(following) > _indent(raw) and re.search(_FAILED, following)
                if not is_plan or text.startswith("[x]"):
                    yield Passage(text, is_verified and not is_explained, is_listed=True)
            else:
                is_heading = stripped[0] == "#"
                leads_in = is_heading or text.endswith(":") or stripped.endswith("**") or len(text.split()) <= 5
                is_plan = leads_in and _announces_a_plan(text.rpartition(". ")[2])
                is_verified = bool(re.match(_VERIFICATION, text.rpartition(". ")[2]))
                if not (is_verified and re.match(rf"\s*{_ITEM}", following) and text[:3].lower() != "all"):
                    yield Passage(text, is_listed=is_heading)


def _announces_a_plan(lead_in: str) -> bool:
    return bool(re.search(_PLAN, lead_in) or re.search(_INTENT, lead_in)) and not re.search(_IS_MET, lead_in)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
