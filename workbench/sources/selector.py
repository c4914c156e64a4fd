"""RFC 9535 JSONPath over located nodes."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any
from unicodedata import normalize

import iregexp_check
import jsonpath_rfc9535 as jsonpath
import regex
from jsonpath_rfc9535.function_extensions import ExpressionType, FilterFunction
from jsonpath_rfc9535.segments import JSONPathRecursiveDescentSegment
from jsonpath_rfc9535.selectors import FilterSelector, IndexSelector, NameSelector, WildcardSelector

from workbench.model import Blocked, Cause, Location
from workbench.model.wording import nearest
from workbench.sources import limits
from workbench.sources.document import Document
from workbench.sources.expression import Expression
from workbench.sources.nodes import Mapping, Node, Scalar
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
        raise Blocked(Cause.TOO_LARGE, f"the regex {pattern} is too large: {error}") from None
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
        return timer.run(lambda: search(text, timeout=limits.REGEX_SECONDS), len(text)) is not None


class _Environment(jsonpath.JSONPathEnvironment):
    def setup_function_extensions(self) -> None:
        super().setup_function_extensions()
        self.function_extensions.update(match=_TimedRegex(whole=True), search=_TimedRegex(whole=False))

    def validate_function_extension_signature(self, token: Any, args: list[Any]) -> list[Any]:
        # RFC 9535 makes a bad regex match nothing, which here would silently shrink what is checked.
        if token.value in ("match", "search") and len(args) == 2:
            pattern = getattr(args[1], "value", "")
            if isinstance(pattern, str) and not iregexp_check.check(pattern):
                raise ValueError(f"{pattern} is not an I-Regexp (RFC 9485): no \\d, \\w or \\s, no count above 9")
        return super().validate_function_extension_signature(token, args)


_ENVIRONMENT = _Environment()
_STRING_OR_NAME = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|(\.\.?)([^\W\d]\w*)""")


def _bracketed(match: re.Match[str]) -> str:
    """RFC 9535 allows `$.본문`, but the library reads such a name only as `$['본문']`."""
    if match[2] is None or match[2].isascii():
        return match[0]
    return f"{'..' if match[1] == '..' else ''}['{match[2]}']"


@lru_cache(maxsize=1024)
def _compile(text: str) -> Sequence[Any]:
    try:
        return _ENVIRONMENT.compile(_STRING_OR_NAME.sub(_bracketed, normalize("NFC", text))).segments
    except (jsonpath.JSONPathError, RecursionError) as error:
        hint = " A key with a hyphen or a space is written ['like-this']." if "-" in text else ""
        raise ValueError(f"{text} is not valid JSONPath: {error}.{hint}") from None


def _searches(segment: Any) -> bool:
    return type(segment) is JSONPathRecursiveDescentSegment


def _name(segment: Any) -> str | None:
    (first, *others) = segment.selectors
    return first.name if type(first) is NameSelector and not others else None


def _is_wildcard(segment: Any) -> bool:
    return not _searches(segment) and type(segment.selectors[0]) is WildcardSelector


class Selector(Expression):
    """A JSONPath query. The library parses it and evaluates filters; names are looked up directly."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._segments = _compile(text)

    @staticmethod
    def escape(text: str) -> str:
        """Make text safe inside a single-quoted name or string."""
        return text.replace("\\", "\\\\").replace("'", "\\'")

    @cached_property
    def is_search(self) -> bool:
        """Whether it looks for things, with `..` or a filter, rather than saying where they are."""
        return any(
            _searches(segment) or any(isinstance(one, FilterSelector) for one in segment.selectors)
            for segment in self._segments
        )

    @cached_property
    def is_singular(self) -> bool:
        """Whether it names one value."""
        return not self.is_search and all(
            len(segment.selectors) == 1 and isinstance(segment.selectors[0], NameSelector | IndexSelector)
            for segment in self._segments
        )

    def find(self, roots: Iterable[Node], document: Document | None = None) -> list[Node]:
        """The matches, with each root as `$`. Pass the document if the roots are its own: it has an index."""
        return self._follow(self._segments, roots, document)

    def in_document(self, document: Document) -> list[Node]:
        return document.derived(self, lambda: self.find(document.roots, document))

    def check_lists(self, roots: Sequence[Node], document: Document | None = None) -> None:
        """Refuse a single value where the query steps into a list, since `[*]` would pass over it."""
        for index, segment in enumerate(self._segments):
            if index and _is_wildcard(segment) and _name(self._segments[index - 1]) is not None:
                for node in self._follow(self._segments[:index], roots, document):
                    if isinstance(node, Scalar) and node.data is not None:
                        detail = f'{node.path} is a single value, not a list. Write each entry as "- entry".'
                        raise Blocked(Cause.MALFORMED, detail, node.key_location)

    def dead_ends(self, roots: Sequence[Node]) -> int:
        """How many entries a path such as `$.items[*].text` reaches that lack the rest of it."""
        last = max((index for index, segment in enumerate(self._segments) if _is_wildcard(segment)), default=-1)
        rest = self._segments[last + 1 :]
        if last < 0 or not rest or self.is_search:
            return 0
        entries = self._follow(self._segments[: last + 1], roots, None)
        return sum(not self._follow(rest, [entry], None) for entry in entries)

    def why_nothing(self, roots: Sequence[Node], where: Location) -> Blocked:
        """Where the query ran out, with the keys that come closest."""
        reached: Sequence[Node] = roots
        for index, segment in enumerate(self._segments):
            if found := self._follow(self._segments[: index + 1], roots, None):
                reached = found
                continue
            at = reached[0].key_location if reached and reached[0].parent else where
            if (name := _name(segment)) is not None:
                return _absent_key(name, reached, _searches(segment), at)
            if reached and all(node.is_empty for node in reached):
                return Blocked(Cause.EMPTY, f"{reached[0].path} is empty", at)
            break
        return Blocked(Cause.EMPTY, f"nothing matches {self.text}", where)

    @staticmethod
    def _follow(segments: Sequence[Any], roots: Iterable[Node], document: Document | None) -> list[Node]:
        found: list[Node] = []
        for root in roots:
            nodes = [root]
            for index, segment in enumerate(segments):
                name = _name(segment)
                if name is not None and not _searches(segment):
                    nodes = [child for node in nodes if (child := node.get(name)) is not None]
                elif name is not None and index == 0 and document is not None and len(document.roots) == 1:
                    nodes = document.by_key.get(name, [])
                elif len(segment.selectors) == 1 and _is_wildcard(segment):
                    nodes = [child for node in nodes for child in node.children]
                else:
                    nodes = [match for node in nodes for match in _resolve(segment, node, root)]
            found += nodes
        return list(dict.fromkeys(found))


def _resolve(segment: Any, node: Node, root: Node) -> Iterable[Node]:
    start = jsonpath.JSONPathNode(value=node.data, location=(), parent=None, root=root.data)
    for match in segment.resolve([start]):
        located: Any = node
        for key in match.location:
            located = located.get(key)
        yield located


def _absent_key(name: str, parents: Sequence[Node], anywhere: bool, at: Location) -> Blocked:
    holders = [below for node in parents for below in node.walk()] if anywhere else parents
    keys = {text: key for node in holders if isinstance(node, Mapping) for text, key in node.keys.items()}
    close = nearest(name, keys, 0.75)
    near = tuple(f'"{text}", line {keys[text].location.line}' for text in close)
    if not anywhere:  # The right key at the wrong indentation is as near a miss as a wrong spelling.
        moved = (node for parent in parents[:1] for node in parent.root.walk() if node.key == name)
        near += tuple(f"{node.path}, line {node.key_location.line}" for node in moved)[:2]
    if close and keys[close[0]].source.path == at.path:
        at = keys[close[0]].location
    path = f"the key {name}" if anywhere else f"{parents[0].path if parents else '$'}.{name}"
    return Blocked(Cause.NO_KEY, f"{path} is absent" + (f"; nearest is {near[0]}" if near else ""), at, near)


class Condition(Expression):
    """A JSONPath filter expression, such as `@.status == 'draft'`, in which `@` is the value tested."""

    escape = Selector.escape

    def __init__(self, text: str) -> None:
        super().__init__(text)
        segments = _compile(f"$[?{text}]")
        if len(segments) != 1 or len(segments[0].selectors) != 1:
            raise ValueError(f"{text} is not a single filter expression")
        self._segment = segments[0]

    def holds(self, data: Any) -> bool:
        start = jsonpath.JSONPathNode(value=[data], location=(), parent=None, root=data)
        return any(True for _ in self._segment.resolve([start]))
