"""One entry of a word list: a phrase, a regex, or a mapping with details."""

import re
from collections.abc import Mapping as Fields
from dataclasses import fields
from typing import Any, Literal

from workbench.gates.inputs import Entry, entries_of, is_text
from workbench.matching import Details, Regex, Token, details_of
from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.model.wording import quoted, suggestion
from workbench.sources.nodes import Mapping, Node, Scalar

KEYS = ("token", "pattern", "use", "why", "level", "except", "unless_group", "example")
_ADVICE = "advice warning warn suggestion info low minor 권고 권장 경고 주의 참고 제안 낮음 하"
_ERROR = "error critical high medium major forbidden banned 오류 금지 필수 차단 높음 보통 상 중"

ENCLOSED = re.compile(r'\*\*`([^`]+)`\*\*|`([^`]+)`|\*\*([^*]+)\*\*|"([^"]+)"|“([^”]+)”|‘([^‘’]+)’')
"""A phrase that is set apart, and so is meant letter for letter."""

SHORT_PHRASE = r"[\w'’-]+(?: [\w'’-]+){0,2}"
"""Up to three words."""
OPEN_START = re.compile(r"^(?:[~∼～〜…-]|\.\.\.) ?(?=\(?[가-힣])")
"""How a Korean style guide marks an ending or a particle: `~에 있어서`, `-하십시오`."""
GLOSS = re.compile(r"(?<=[가-힣])\((?:[\u4e00-\u9fff\uf900-\ufaff]+|[A-Za-z][a-z -]{2,})\)")
"""The Hanja or English after a Korean word: `익일(翌日)`."""

_OPEN_MIDDLE = re.compile(r"(?<= )[~∼～〜](?=\(?[가-힣])|[○◯]{2,}")
_SLASHED = re.compile(r"/(.+)/([gimsu]*)")
_REGEX_SYNTAX = re.compile(
    r"""(?!(?<=[^\W\d_])\\b(?:[^\W\d_]|(?<=^.\\b)$))  # No word ends between two letters, and "a\b" is no word.
    \\[bBdsSwW.](?![a-z]*\\[A-Z])
    | \(\?[:=!<i] | \.[*+] | \w\|\w | \([^()]*\|[^()]*\) | \{\d+,\d*\}
    | \[(?:(?P<letter>[^\W\d])(?i:(?P=letter)) | [^]]*(?:a-z|A-Z|0-9|가-힣)[^]]* | [ _-]+ | \^[^]\d]+)\]
    | [a-z]\[[a-z]{2,3}\][a-z] | [])][?+] | [ -]\?\w | [a-z]\?[a-z]++(?!=) | ^[\w-]+(?:s\?|\*)$ | ^\^\w | [a-z]\$$""",
    re.VERBOSE,
)


def entry_in(item: Node) -> Entry:
    """An item of a list in a data file or in the configuration."""
    if not isinstance(item, Mapping):
        [entry] = entries_of([item], itemised=True)
        return entry
    if item.values.keys().isdisjoint(("token", "pattern")):
        detail = Message(
            "{path} is a mapping, not text. If it is text with a colon, put it in quotes. An entry with"
            " details has the key token or pattern.",
            path=item.path,
        )
        raise Blocked(Cause.MALFORMED, detail, item.location)
    given = {}
    for name, value in item.values.items():
        if name not in KEYS:
            raise Blocked(
                Cause.MALFORMED,
                Message("nothing reads {name}. {suggestion}", name=quoted(name), suggestion=suggestion(name, KEYS)),
                value.key_location,
            )
        if not isinstance(value, Scalar):
            raise Blocked(
                Cause.MALFORMED,
                Message("{name} takes one text, not a {noun}", name=name, noun=value.noun),
                value.key_location,
            )
        if value.data is not None and value.text:
            given[name] = value
    node = given.get("pattern") or given.get("token")
    if node is None or not ("pattern" in given or is_text(node)):
        raise Blocked(
            Cause.MALFORMED, Message("{path} is empty. Fill it in or remove it.", path=item.path), item.location
        )
    return entry_at(node, {name: value.text for name, value in given.items()})


def entry_at(node: Scalar, given: Fields[str, str]) -> Entry:
    """The entry that these texts describe, under the names of `KEYS`."""
    try:
        details = Details(
            pattern=Regex(_unslashed(given["pattern"])) if "pattern" in given else None,
            use=given.get("use", ""),
            why=given.get("why", ""),
            level=_level(given.get("level") or "error"),
            except_=Regex(given["except"]) if "except" in given else None,
            unless_group=int(given.get("unless_group", 0)),
        )
        if not 0 <= details.unless_group <= (details.pattern.group_count if details.pattern else 0):
            raise ValueError(Message("the pattern has no group {number}", number=details.unless_group))
    except ValueError as error:
        raise Blocked(Cause.MALFORMED, str(error), node.location) from None
    return Entry(Token(given.get("token") or given["pattern"], details), node)


def entry_data(text: str) -> Any:
    """An entry as plain data, which `entry_in` reads back."""
    if not isinstance(text, Token):
        return text
    values = {field.name.removesuffix("_"): getattr(text.details, field.name) for field in fields(Details)}
    return {"token": str(text), **{name: str(value) for name, value in values.items() if value}}


def is_slashed_regex(text: str) -> bool:
    """Whether it is `/a regex/`, and can be no path."""
    match = _SLASHED.fullmatch(text)
    return bool(match and (match[2] or _REGEX_SYNTAX.search(match[1])))


def refuse_unread(entry: Entry) -> None:
    """Raise `Blocked` for a bare token that is written like something else, and so would never match."""
    text = entry.text.strip()
    if isinstance(entry.text, Token):
        return
    if _REGEX_SYNTAX.search(text) or _SLASHED.fullmatch(text):
        detail = Message(
            "{text} looks like a regex, and would be searched letter for letter. Write {{pattern: …}} or"
            ' {{token: …}}; in a text file or a cell, /regex/u or "text". A file of Vale or prh needs its'
            " `format:`.",
            text=quoted(text),
        )
        raise Blocked(Cause.MALFORMED, detail, entry.location)
    if mark := OPEN_START.search(text) or _OPEN_MIDDLE.search(text) or GLOSS.search(text):
        detail = Message(
            "{entry} would match only where {mark} is typed too. Leave that out, or use a pattern. If it is meant,"
            " write {{token: …}}, or double quotes in a text file or a cell.",
            entry=quoted(text),
            mark=quoted(mark[0].strip()),
        )
        raise Blocked(Cause.MALFORMED, detail, entry.location)


def identity_of(text: str) -> str:
    """All of an entry that decides what it matches."""
    details = details_of(text)
    # A match that is exactly the replacement is no finding, so one that the entry matches narrows it.
    frees = details.pattern.spans(details.use, True) if details.pattern else text.casefold() == details.use.casefold()
    conditions = {"except": details.except_, "unless group": details.unless_group, "but not": frees and details.use}
    sought = f"/{details.pattern}/" if details.pattern else str(text)
    return " ".join([sought, *(f"{name} {value}" for name, value in conditions.items() if value)])


def _unslashed(pattern: str) -> str:
    match = _SLASHED.fullmatch(pattern)
    if match is None:
        return pattern
    flags = re.sub("[gu]", "", match[2])
    return f"(?{flags}){match[1]}" if flags else match[1]


def _level(word: str) -> Literal["error", "advice"]:
    if word.casefold() in _ADVICE.split():
        return "advice"
    if word.casefold() in _ERROR.split():
        return "error"
    raise ValueError(Message("the level {word} is neither error nor advice", word=quoted(word)))
