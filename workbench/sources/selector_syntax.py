"""The JSONPath library, set up as selectors need it, and what they ask of a parsed segment."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import iregexp_check
import jsonpath_rfc9535 as jsonpath
import regex
from jsonpath_rfc9535.function_extensions import ExpressionType, FilterFunction
from jsonpath_rfc9535.segments import JSONPathRecursiveDescentSegment
from jsonpath_rfc9535.selectors import FilterSelector, IndexSelector, NameSelector, WildcardSelector

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.regex_timer import RegexTimer
from workbench.sources.sizes import check_repeats

# In I-Regexp, a dot that is neither escaped nor in a class matches all but the two line ends.
_DOT = re.compile(r"(\\.|\[(?:\\.|[^\]\\])*\])|\.", re.DOTALL)


@lru_cache(maxsize=256)
def _regex(pattern: str, whole: bool) -> tuple[Any, RegexTimer] | None:
    if not iregexp_check.check(pattern):
        return None
    try:
        check_repeats(pattern)
        compiled = regex.compile(_DOT.sub(lambda part: part[1] or r"[^\r\n]", pattern), 0 if whole else regex.VERSION1)
    except regex.error:
        return None
    except ValueError as error:
        raise Blocked(
            Cause.TOO_LARGE, Message("the regex {pattern} is too large: {error}", pattern=pattern, error=error)
        ) from None
    return compiled.fullmatch if whole else compiled.search, RegexTimer(pattern)


class _TimedRegex(FilterFunction):
    """The library's `match()` and `search()`, under the time limit."""

    arg_types = [ExpressionType.VALUE, ExpressionType.VALUE]  # noqa: RUF012
    return_type = ExpressionType.LOGICAL

    def __init__(self, *, whole: bool) -> None:
        self.whole = whole

    def __call__(self, text: object, pattern: object) -> bool:
        if not (isinstance(text, str) and isinstance(pattern, str)):
            return False
        if (timed := _regex(pattern, self.whole)) is None:
            return False
        search, timer = timed
        return timer.run(lambda: search(text, timeout=limits.REGEX_SECONDS), text) is not None


class _Environment(jsonpath.JSONPathEnvironment):
    def setup_function_extensions(self) -> None:
        super().setup_function_extensions()
        self.function_extensions.update(match=_TimedRegex(whole=True), search=_TimedRegex(whole=False))

    def validate_function_extension_signature(self, token: Any, args: list[Any]) -> list[Any]:
        # RFC 9535 makes a bad regex match nothing, which here would silently shrink what is checked.
        if token.value in ("match", "search") and len(args) == 2:
            pattern = getattr(args[1], "value", "")
            if isinstance(pattern, str) and not iregexp_check.check(pattern):
                raise ValueError(
                    Message(
                        "{pattern} is not an I-Regexp (RFC 9485): no \\d, \\w or \\s, no count above 9", pattern=pattern
                    )
                )
        return super().validate_function_extension_signature(token, args)


_ENVIRONMENT = _Environment()
_STRING_OR_NAME = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|(\.\.?)([^\W\d]\w*)""")


def _bracketed(match: re.Match[str]) -> str:
    """RFC 9535 allows `$.본문`, but the library reads such a name only as `$['본문']`."""
    if match[2] is None or match[2].isascii():
        return match[0]
    return f"{'..' if match[1] == '..' else ''}['{match[2]}']"


@lru_cache(maxsize=1024)
def segments_of(text: str) -> Sequence[Any]:
    try:
        return _ENVIRONMENT.compile(_STRING_OR_NAME.sub(_bracketed, normalize("NFC", text))).segments
    except (jsonpath.JSONPathError, RecursionError) as error:
        hint = Message(" A key with a hyphen or a space is written ['like-this'].") if "-" in text else ""
        raise ValueError(
            Message("{text} is not valid JSONPath: {error}.{hint}", text=text, error=error, hint=hint)
        ) from None


def searches(segment: Any) -> bool:
    return type(segment) is JSONPathRecursiveDescentSegment


def name_of(segment: Any) -> str | None:
    (first, *others) = segment.selectors
    return first.name if type(first) is NameSelector and not others else None


def is_wildcard(segment: Any) -> bool:
    return not searches(segment) and type(segment.selectors[0]) is WildcardSelector


def has_filter(segment: Any) -> bool:
    return any(isinstance(one, FilterSelector) for one in segment.selectors)


def picks_one(segment: Any) -> bool:
    return len(segment.selectors) == 1 and isinstance(segment.selectors[0], NameSelector | IndexSelector)


def start_at(value: Any, root: Any) -> jsonpath.JSONPathNode:
    return jsonpath.JSONPathNode(value=value, location=(), parent=None, root=root)
