"""A result that names no known work, in an answer that makes no other claim.

The wording is loose, which costs little: a vague claim blocks only where no command went well.
"""

import re

from workbench.evidence.claims.english import ENGLISH
from workbench.evidence.claims.model import Claim
from workbench.evidence.claims.passages import Passage
from workbench.evidence.claims.sentences import sentences_of, without_reasoning

_OPENS_WITH_A_RESULT = (
    r"Clean(?: across the board)?(?=\.| —| \()|(\d+)/\1(?=\.)|(?:Zero|No|0) (?:warnings|errors)(?=[.,] )"
)
"""As an answer's first words, it reports the check that ran last. Further down it may be said of anything."""
_SOME_CHECK = r"(?:\b(?:tests?|checks?|hooks?|suites?|gates?|ci|lint|build|compile|verified)\b|§)"
_ENDED_WELL = (
    r"(?:(?<!is )(?<!are )passed|pass(?:es)?(?= (?:on|against)\b| ?[(:])|pass(?:es|ing)?[^\w§]*$"
    r"|succeeded|(?:all |verified )(?:green|clean))(?! (?:to|as|in|into|through|the|an?|§)(?!\w))"
)
_RESULT = (
    rf"{_SOME_CHECK}(?:\W+(?:all|still|now|also|is|are|were|\w+ly))*\W+{_ENDED_WELL}"
    r"|^\W*(?:passed|all (?:\w+ )?pass(?:ed)?) (?:\S+ ){0,8}(?:tests?|checks?|hooks)\W*$|\band verified:$"
    r"|(?:^|: )\W*(?:final )?(?:build|lint\S*|§)\W+(?:\d+ \w+, )?(?:0|no|zero) (?:errors|warnings|findings)"
    r"|^\W*verified(?::$| (?:with|end.to.end|locally|live)\b)|^\W*validation: "
    r"|\b(?:still|now) passes(?=\W*$| as.is| \(?\d)|\bpass(?:es|ed)?:? \(?(\d+)/\1\b|\b(\d+)/\2 (?:\w+ )?pass"
    r"|[✓✅] exits 0\b|^\W*(?:it |everything )?(?:runs|ran|boots|imports|parses) (?:clean|successfully)"
    r"|^\W*(?:[\w.]+ ){0,2}(?:checks?|latex|syntax) (?:is |are )?clean\W*$"
)
_WENT_WELL = r"[✓✅✔]|\b(?:pass(?:e[sd])?|clean|green|successfully)\b"


def opening_result(answer: str) -> list[Claim]:
    opening = re.match(_OPENS_WITH_A_RESULT, answer)
    return [Claim(f"{opening[0]}.", "checks", is_vague=True)] if opening else []


def vague_result(passages: list[Passage]) -> list[Claim]:
    """The first English sentence that reports one."""
    for passage in passages:
        for sentence in sentences_of(passage.text):
            clauses = re.split(r";| — ", without_reasoning(re.sub(r"`[^`]*`", "§", sentence).lower()))
            if not re.search(r"\?$|[가-힣]", sentence) and any(_reports(clause.strip(), passage) for clause in clauses):
                return [Claim(sentence, "checks", is_vague=True)]
    return []


def _reports(clause: str, passage: Passage) -> bool:
    if not (re.search(_RESULT, clause) or (passage.is_verified and re.search(_WENT_WELL, clause))):
        return False
    said = re.sub(ENGLISH.clean, "", re.sub(r"\([^()]*\)?", "", clause))
    return not (re.search(ENGLISH.denial, said) or re.search(ENGLISH.hedge, said))
