"""What English and Korean wording says about a piece of text."""

import re
import unicodedata
from collections.abc import Iterator

_KEYWORD = re.compile(r"(?<![A-Za-z])(?:MUST|SHALL)(?![A-Za-z])")
_NORMATIVE = re.compile(
    r"(?<![A-Za-z])(?:MAY|OPTIONAL|RECOMMENDED|(?i:must|shall|should|required|cannot|can['’]t|may (?:not|only)"
    r"|never|forbidden|prohibited|mandatory|not (?:allowed|permitted)|ha(?:s|ve) to))(?![A-Za-z])"
    r"|해야|[어여아돼져춰려쳐켜]야|[가-힣]야 ?(?:한다|합니다|함|된다)|불가|금지|필수|반드시|수 ?없|안 ?(?:된다|됩니다"
    r"|됨)"
    r"|않는다|않습니다|못한다"
)
_EXCEPTION = re.compile(
    r"^\W*(?:단 ?[,:]|다만|예외|그러나|하지만|(?i:however|but|exceptions?)\b)|\b(?i:except|unless|only (?:if|when))\b"
    r"|제외(?:한다|된다|합니다|됩니다|함)|예외로|에 한(?:한다|합니다|함)"
)
_PRESENT = re.compile(r"[한된는준진린킨인난운낸른]다(?![가-힣])|[합됩]니다|수 있")
_KOREAN_END = re.compile(
    r"(?:[한된는준진린킨인난운낸른있없었았했였않같이하]다|니다|[세해어아]요)"
    r"[.!?)\"'”’]*(?:$| )"
)
_STOP = re.compile(r"[.!?][\"'”’)\]]*(?:\s+|$)|[。！？]\s*|(?<=다)\.(?=[가-힣])")
_NO_STOP = re.compile(
    r"(?:(?<![\w.])(?i:e\.g|i\.e|a\.k\.a|vs|cf|approx|fig|mrs?|dr|incl|u\.s)|\.\.|\d{4}\. ?\d\d?\. ?\d\d?)\.$"
)
_NUMBERING = re.compile(r"\s*(?:[\d.\s]+|[A-Za-z가나다라마]\.\s*)")
_CODE_SIGN = re.compile(r"""[{}<>=;|"`_\\\u2190-\u21ff\u2500-\u257f]|//|/\*|--|\w\(|: |^\s*[#*$%]|\S {3}""")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def has_keyword(text: str) -> bool:
    """MUST or SHALL, which makes a rule wherever it stands."""
    return bool(_KEYWORD.search(text))


def is_normative(text: str) -> bool:
    return bool(_NORMATIVE.search(text))


def makes_exception(text: str) -> bool:
    return bool(_EXCEPTION.search(text))


def binds_in_code(line: str) -> bool:
    """Whether a line of a code block is a requirement: it has MUST or SHALL, or is normative and only words."""
    return has_keyword(line) or (is_normative(line) and len(line.split()) > 2 and not _CODE_SIGN.search(line))


def is_sentence(text: str) -> bool:
    """Whether tidy text holds a sentence, as against a name or a value."""
    if " " in text and _KOREAN_END.search(text):
        return True
    if text.count(" ") < 2:
        return False
    stopped = any(text[start:end].rstrip(" \"'”’)").endswith((".", "!", "?", "。")) for start, end in sentences(text))
    return (stopped and any(map(str.isalpha, text))) or (has_keyword(text) and text.count(" ") > 2)


def prescribes(text: str) -> bool:
    """Whether text says how things are to be, as against what once happened."""
    return is_normative(text) or bool(_PRESENT.search(text))


def sentences(text: str) -> Iterator[tuple[int, int]]:
    """Ranges that together are the whole text. A line end counts as a space, so rewrapping moves no cut."""
    start = 0
    for stop in _STOP.finditer(text):
        at, end = stop.span()
        if end == len(text):
            break
        before = " ".join(text[max(start, at - 40) : at + 1].split())
        following = text[end]
        if (
            _NO_STOP.search(before)
            or (at - start < 20 and _NUMBERING.fullmatch(text, start, end))
            or (before[-2:-1].isdigit() and following.isdigit())
            or (following.islower() and (stop[0].rstrip() != "." or before.endswith("etc.")))
        ):
            continue
        yield start, end
        start = end
    yield start, len(text)
