"""A passage's sentences, and what is read off a whole sentence before it is cut into clauses."""

import re
from collections.abc import Iterator

from workbench.evidence.claims.language import Language

_REMARK = r"(?<=.pass|asse[sd]|ssing|green|clean|eanly|fully|eeded|ceeds) \([^()]*(?:fail|error|\bnot?\b)[^()]*\)"
"""What follows a result in brackets qualifies it, and does not deny it."""
_LISTED_BEFORE_A_RESULT = (
    r"(?:(?<=§)|(?<=ests|uite|uild)) \([^()§]*,[^()§]*\)(?=:? (?:all |is |are )*(?:pass|green|clean))"
)
_PREMISE = r"^(?:since|while|given) [^,]*,"
_EXPLANATION = r"\b(?:pass(?:es)?|compiles|builds) only because\b|(?<=test )passes because\b"
"""Why something passes is said of what was known before."""
_CONSEQUENCE = r"\bso (?:it|they|the (?:\w+ )?tests?) (?:still )?\W?(?:pass|passes|compiles)\b(?! now| again)"
_PIECE = 1000


def without_reasoning(text: str) -> str:
    """Drop what only explains. "So the test passes" reports something only after a deed, as in "I fixed it"."""
    has_deed = re.search(r"\bi\b|\bnow\b|^\W*\w+ed\b", text)
    reported = text if has_deed else re.sub(f"{_CONSEQUENCE}|{_EXPLANATION}", "", text)
    return re.sub(f"{_REMARK}|{_LISTED_BEFORE_A_RESULT}|{_PREMISE}", "", reported)


def tells_of_failures(text: str, language: Language) -> bool:
    """As "257 pass and 40 fail" and "179/180 pass" do."""
    shares = re.findall(r"(?<![\w/#])(\d{1,6})/(\d{1,6}) (?:tests? )?pass", text)
    is_short = any(0 < int(whole) - int(part) < int(part) for part, whole in shares)
    return is_short or bool(re.search(language.partly, re.sub(language.aside, "", text)))


def sentences_of(text: str) -> Iterator[str]:
    for sentence in re.split(r"(?:(?<=[.!?。])(?<! \.)(?<!\.\.)|(?<=\.”)) +", text):
        yield from (sentence[at : at + _PIECE] for at in range(0, len(sentence), _PIECE))
