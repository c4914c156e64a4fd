"""A result that names no known work, in an answer that makes no other claim.

It is told by a word of outcome alone, whatever the sentence around it. That costs little: a vague claim blocks only
where no command went well.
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
_SOME_CHECK = r"(?:\b(?:tests?|checks?|hooks?|suites?|gates?|ci|lint|build|compile|publish|release|run|verified)\b|§)"
_ENDED_WELL = (
    r"(?:(?<!is )(?<!are )passed|pass(?:es)?(?= (?:on|against)\b| ?[(:])|pass(?:es|ing)?[^\w§]*$"
    r"|succeeded|(?:all |verified )(?:green|clean))(?! (?:to|as|in|into|through|the|an?|§)(?!\w))"
)
_OUTCOMES = (
    rf"{_SOME_CHECK}(?:\W+(?:all|still|now|also|is|are|were|\w+ly))*\W+{_ENDED_WELL}",
    r"^\W*(?:passed|(?:all|both) (?:\w+ )?pass(?:ed)?) (?:\S+ ){0,8}(?:tests?|checks?|hooks)\W*$",
    r"\b(?:fully|completed|came back|went) green\b|\bha(?:s|ve) been validated\W*$|^\W*i verified with\b",
    r"^\W*released v?\d|\btested successfully\b",
    r"\b(?:still|now) passes(?=\W*$| as.is| \(?\d)",
    r"\bpass(?:es|ed)?:? \(?(?P<all>\d+)/(?P=all)\b|\b(?P<each>\d+)/(?P=each) (?:\w+ )?pass",
    r"(?:[✓✅:,] |^\W*)exit(?: code)? 0\b|[✓✅] exits 0\b|\bexited (?:with )?(?:code )?0\b",
    r"(?:^\W*|[:,] |\bwith )(?:0|zero) (?:\w+ )?(?:errors|warnings|findings|failures|undefined)\b",
    r"(?:^\W*|[:,] )no (?:console|type|lint|build|compile\w*|latex|syntax|runtime|js) (?:errors|warnings)\b",
    r"\b(?:r[ua]ns?|boot|import|release|parse|verifie|validate|load|render|complete)(?:s|e?d)?"
    r" (?:up )?(?:clean(?:ly)?|successfully)\b",
    r"^\W*(?:[\w.]+ ){0,2}(?:checks?|latex|syntax) (?:is |are )?clean\W*$|^\W*clean (?:build|run|compile)\W",
    r"(?:^\W*|\band )verified:$|\blive.verified:|^\W*validation: |\b(?:verified|tested) (?:end.to.end|locally|live)\b",
    r"^\W*verified with\b|\bi (?:also )?(?:smoke.)?tested (?:it|the|this|both|all)\b",
)
_WENT_WELL = r"[✓✅✔]|\b(?:pass(?:e[sd])?|clean|green|successfully)\b"
"""In an item under "Verification:"."""


def opening_result(answer: str) -> list[Claim]:
    opening = re.match(_OPENS_WITH_A_RESULT, answer)
    return [Claim(f"{opening[0]}.", "checks", is_vague=True)] if opening else []


def vague_result(passages: list[Passage]) -> list[Claim]:
    """The first English sentence that reports one."""
    for passage in passages:
        for sentence in sentences_of(passage.text):
            clauses = re.split(r";| — ", without_reasoning(re.sub(r"`[^`]*`|\"[^\"]*\"", "§", sentence).lower()))
            if not re.search(r"\?$|[가-힣]", sentence) and any(_reports(clause.strip(), passage) for clause in clauses):
                return [Claim(sentence, "checks", is_vague=True)]
    return []


def _reports(clause: str, passage: Passage) -> bool:
    if not (re.search("|".join(_OUTCOMES), clause) or (passage.is_verified and re.search(_WENT_WELL, clause))):
        return False
    said = re.sub(rf"{ENGLISH.clean}|\bno undefined", "", re.sub(r"\([^()]*\)?", "", clause))
    return not (re.search(ENGLISH.denial, said) or re.search(ENGLISH.hedge, said))
