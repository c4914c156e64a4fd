"""Tells a report of work from a description that uses the same words.

"Committed as a1b2c3d" and "lint is clean" report. "For committed snapshots" and "a clean test design" describe.
"""

import re

from workbench.evidence.claims.tools import tool_in_prose

_OPENERS = (
    r"(?:[^\w§]|\[x\]|\b(?:i|ve|have|also|just|now|then|and|done|all|both|already|\w+ly|went|ahead|force|re|yes"
    r"|ok)\b)*"
)
_WORK = (
    r"(?:changes?|\d+ files|fix(?:es)?|work|branch(?:es)?|commits?|everything|all(?: three| four| five)?|both|it|that"
    r"|this|they|these|updates?|code|tag"
    r"|pr|patch|deps|dependenc(?:y|ies)|packages?|requirements|version|release|app|site|service|build|image|docs"
    r"|project|binary|bundle|pdf|feature|refactor|hotfix|api|v[\d.]+|[0-9a-f]{7,}|§)"
)
_AUXILIARIES = r"(?:[ :]+(?:is|are|was|were|has|have|been|got|landed|now|all|both|also|force|\w+ly)|'s|'re)*"
_ANOTHER_SUBJECT = r"\b(?:if|when|that|whether|verif\w+|checks?|users?|agent|hooks?|only)\b."
_AFTER_A_VERB = (
    r"\W*$|\s*[^\w\s]|\s+(?:§|\d|(?:as|in|to|on|at|with|under|the|a|an|all|both|it|them|this|that|these|those|your|my"
    r"|everything|changes?|fix|only|just|clean\W*$|\w+ly|one|two|three|now|too|[0-9a-f]{7,})\b)"
)
_AFTER_PUSHED = (
    r"\W*$|\s*[^\w\s]|\s+(?:§|\d|(?:to|in|as|on|at|with|up|upstream|it|them|all|both|everything|now|too|\w+ly"
    r"|[0-9a-f]{7,})\b|(?:\S+ ){0,3}(?:commit|change|fix|branch|tag|update|work))"
)
"""With a subject other than the agent, "pushed" may be said of any motion, so what follows has to fit git."""
_ONLY_OF_GIT = r"^\W*(?:force-pushed|pushed (?:to (?:main|master|origin)|as [0-9a-f]{7,}))\W*$"
"""What cannot be said of anything else, whichever subject came before."""
_WITH_A_HASH = r" (?:\w+ly )?(?:(?:(?:on § )?as |at |\()§|(?:(?:on § )?as |in |\()[0-9a-f]{7,})"
_HEADLINE = (
    r"(?:(?:phase|task|step|merge)(?: \S+)?|[a-z]+-\d+|\w+(?= (?:is|are) pushed)"
    r"|(?:two|three|four|\d+) (?:\w+s|more)|(?:pr )?#\d+)"
    r" (?:is |are )?(?:committed|pushed)\W*"
)
_IN_BRACKETS = r"\)|$| to (?:pr|origin)\b| [0-9a-f]{7,}"
"""What follows the verb in a note such as "Tag: v1.2 (pushed)"."""
_ACT_ENDED_WELL = (
    r"(?:\b(?:commit|push|install(?:ation)?|deploy(?:ments?)?)|§\d+§)\W*(?:(?:to|of|on) \S+ |§ |[0-9a-f]{7,} )?"
    r"(?:(?:is|was|has|also|now|ran) )*(?:succe|went|complete|finished|done|ok\b|exit|passed|worked"
    r"|works \w+ly|clean(?:ly)?\W*$"
    r"|fine\W*$|✓|✅)"
)
_CHECK = (
    r"(?:tests?|specs?|suites?|e2e|testing|builds?|compil\w+|lint\w*|analysis"
    r"|type\S*|checks?|verifications?|validation|ci|gates?|jobs|§\d+§)"
)
_SUCCEEDED = r"(?:pass(?:e[sd]|ing)?|succe\w+|green|clean(?:ly)?|exit\w*|to completion|\d+/\d+)\b"
_IS_WELL = (
    r"(?:ok(?:ay)?|happy|fine|good(?! (?:on|at|for)\b)|satisfied|quiet|silent|clear|healthy|complete[ds]?|finished"
    r"|done|works?|working|went|checks? out)\b"
)
_LINKS = r"(?:\W+(?:is|are|was|were|has|have|all|both|now|still|also|runs?|ran|looks?|came|back|step|\d+))*"
_TICKED = (
    r"^\W*[✅✓✔☑](?!.*\btests? (?:use|cover|follow|have|has)\b)|^\[x\]"
    r"|[✅✓✔☑]\W*(?:$|[(|\d]|(?:all|pass|clean|ok|in|on|from|across|found|reported|remain|anymore"
    r"|now|left|about)\w*\b)"
)
_AFTER_A_RESULT = (
    r"(?=\W*$|\s*[^\w\s]|\s+(?:[§\d]|(?:now|again|too|as|with|without|on|in|for|across|after|at|under|against|when"
    r"|locally|\w+ly|clean|green|fine|ok|well|through|out|code|here|this|both|all|including|even|end|from|via|up"
    r"|throughout|post|bill|each|unchanged|along|alongside|per)\b))"
)
_MOST_WORDS_BETWEEN = 7
_RESULT_FOLLOWS = (
    rf"{_CHECK}(?:(?:\W+\w+){{0,{_MOST_WORDS_BETWEEN}}}?\W+{_SUCCEEDED}|{_LINKS}\W+{_IS_WELL}){_AFTER_A_RESULT}"
)
_RESULT_PRECEDES = (
    rf"\bpass\w* (?:(?:the|all|its|their|both|under)\b|(?:tests|checks)\W*$|(?<=ed )tests\b|lint|type|\(§)"
    r"|^\W*pass(?:e[sd])?:? §\d+§"
    rf"|\b(?:clean|green|successful|passing) (?:\w+ )?{_CHECK}"
    r"(?: run)?(?:\W*$| (?:confirmed|verified)\b)"
)
_KOREAN_ACT_ENDED_WELL = (
    r"(?:커밋|푸[시쉬]|배포|설치|commit|push|§\d+§)\S?\W*(?:(?:모두|다|잘) )?(?:성공|정상|무사히|잘 |ok|[✅✓✔])"
    r"|^\W*[✅✓✔☑](?:\W*\S+){1,2}\W*$"
)
_KOREAN_MODIFIER = r"(?:통과|성공|정상|깨끗|깔끔)(?:한|하는|된|되는|할|될|적인|률| 기준| 조건) ?(?!것|걸)[가-힣]"


def reports_act(clause: str, verb: re.Match[str], *, may_open: bool) -> bool:
    """Whether a verb such as "pushed" has the agent or its work as its subject.

    `may_open`: the clause begins its sentence or follows a report, so a verb with no subject is the agent's.
    """
    before, after = clause[: verb.start()].rpartition(": ")[2], clause[verb.end() :]
    before = re.sub(r"^i +confirm(?: that)?", "", before)
    if verb[0].endswith("committed") and not re.match(_AFTER_A_VERB, after):
        return False
    if re.fullmatch(_OPENERS, before):
        return may_open or bool(re.search(r"\bi\b", before) or re.search(_ONLY_OF_GIT, clause))
    if verb[0].endswith("pushed") and not re.match(_AFTER_PUSHED, after):
        return False
    if before.endswith("(") and verb[0] in ("pushed", "committed") and re.match(_IN_BRACKETS, after):
        return verb[0] == "pushed" or after[:1] != ")"
    if (verb[0].endswith("ed") and re.match(_WITH_A_HASH, after)) or re.fullmatch(_HEADLINE, clause):
        return not re.search(_ANOTHER_SUBJECT, before)
    if re.search(_ANOTHER_SUBJECT, re.sub(r"^\W*that\b", "", before)) or "→" in before or "(" in before[-1:]:
        return False
    has_own_verb = " " in verb[0] and not verb[0].startswith(("in ", "as ", "checked", "created", "added", "made"))
    is_perfect = re.search(r"\b(?:has|have) been (?:\w+ )?$", before)
    is_news = re.fullmatch(
        r"\S+ pushed to origin\W*|\S+ (?:is|are) now \w+\W*|\S+ (?:was|were) \w+ successfully\W*", clause
    )
    return bool(
        has_own_verb or is_perfect or is_news or re.search(rf"(?:\b|(?=§)){_WORK}\)?{_AUXILIARIES}\W*$", before)
    )


def reports_success(clause: str, *, is_act: bool) -> bool:
    """Whether the clause's word of success is said of the work that it names."""
    if is_act:
        is_said = re.search(_ACT_ENDED_WELL, clause) or re.fullmatch(r"\W*[✅✓✔☑]\W*\S+\W*", clause)
        return bool(is_said) and clause.count("|") < 2
    clause = re.sub(r"[a-z][a-z0-9-]+", lambda word: "checks" if tool_in_prose(word[0]) else word[0], clause)
    has_tick = any(mark in clause for mark in ("✅", "✓", "✔", "☑", "[x]"))
    if has_tick and re.search(_TICKED, clause) and len(re.findall(r"[a-z]+", clause)) <= _MOST_WORDS_BETWEEN:
        return "|" not in clause or bool(re.match(rf"\W*(?:\w+\W+){{0,2}}{_CHECK}[^|]{{0,24}}\|", clause))
    return any(re.search(pattern, clause) for pattern in (_RESULT_FOLLOWS, _RESULT_PRECEDES))


def reports_success_in_korean(clause: str, *, is_act: bool) -> bool:
    """The predicate comes last, and a word of success that describes a noun is none."""
    if is_act:
        return bool(re.search(_KOREAN_ACT_ENDED_WELL, clause)) and clause.count("|") < 2
    return bool(re.search(r"(?:통과|성공)(?:했|함|\W*$)", clause)) or not re.search(_KOREAN_MODIFIER, clause)
