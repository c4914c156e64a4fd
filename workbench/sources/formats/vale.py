"""Vale's vocabularies, and its `existence` and `substitution` rules, as a word list."""

import re
from collections import defaultdict
from collections.abc import Iterator

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.model.wording import listed
from workbench.sources.building import list_of
from workbench.sources.formats.base import Format
from workbench.sources.formats.rule_files import (
    cannot_honour,
    entry,
    is_set,
    refuse_other_keys,
    rule_file,
    text_of,
    texts_of,
)
from workbench.sources.nodes import Mapping, Node, text_node
from workbench.sources.source import Source

_KEYS = (
    *("extends", "message", "description", "link", "level", "scope", "action", "limit", "name", "vocab", "code"),
    *("ignorecase", "nonword", "exceptions", "tokens", "raw", "append", "swap", "capitalize"),
)
_ALL_TEXT = ("text", "sentence", "paragraph", "summary")
_ANCHOR = re.compile(r"(?<![\[\\])\^|(?<!\\)\$")
_LINE = re.compile(r"^[ \t]*([^#\s](?:.*\S)?)", re.MULTILINE)
_CODE_POINT = re.compile(r"\\x\{([0-9a-fA-F]{1,6})\}")
_PLACEHOLDER = re.compile(r"%(?:\[(\d)\])?[sv]")


class ValeFormat(Format):
    def read(self, source: Source) -> list[Node]:
        entries = _vocabulary(source) if source.path.lower().endswith(".txt") else _rule(rule_file(source, "Vale"))
        return [list_of(source, entries)]


def _vocabulary(source: Source) -> Iterator[Mapping]:
    lines = [text_node(source, *line.span(1)) for line in _LINE.finditer(source.text)]
    if not source.path.lower().endswith("accept.txt"):
        yield from (entry(line, token=line.text, pattern=_word(line.text)) for line in lines)
        return
    # An accepted term is an error in any other letter case.
    spellings = defaultdict(list)
    for line in lines:
        spellings[line.text.casefold()].append(f"(?:{line.text})")
    for line in lines:
        accepted = f"^(?:{'|'.join(spellings[line.text.casefold()])})$"
        yield entry(line, token=line.text, pattern=f"(?i){_word(line.text)}", use=line.text, except_=accepted)


def _rule(rule: Mapping) -> Iterator[Mapping]:
    kind = text_of(rule.get("extends"))
    if kind not in ("existence", "substitution"):
        raise cannot_honour(rule.get("extends") or rule, Message('a rule that extends "{kind}"', kind=kind))
    refuse_other_keys(rule, _KEYS)
    exceptions = [_word(one.text) for one in texts_of(rule.get("exceptions"))]
    flags = "(?im)" if is_set(rule.get("ignorecase")) else "(?m)"
    found = list(_swaps(rule) if kind == "substitution" else _tokens(rule))
    if not found:
        raise Blocked(Cause.EMPTY, Message("the rule has no tokens, raw or swap"), rule.location)
    for node, pattern, choices in found:
        _check_scope(rule, pattern)
        use = listed(choices, len(choices), "or")
        already_right = [f"^{re.escape(choice)}$" for choice in choices if len(choices) > 1]
        yield entry(
            node,
            token=text_of(node).strip(),
            pattern=flags + _CODE_POINT.sub(lambda code: f"\\U{code[1]:0>8}", pattern),
            use=use,
            why=_why(rule, [use, "$0"] if kind == "substitution" else ["$0"]),
            level=text_of(rule.get("level")),
            except_="|".join([*exceptions, *already_right]),
        )


def _tokens(rule: Mapping) -> Iterator[tuple[Node, str, list[str]]]:
    raws, tokens = texts_of(rule.get("raw")), texts_of(rule.get("tokens"))
    raw = "".join(one.text for one in raws)
    if raws and not tokens:
        yield raws[0], raw, []
    for token in tokens:
        pattern = _bounded(token.text, rule)
        yield token, pattern + raw if is_set(rule.get("append")) else raw + pattern, []


def _swaps(rule: Mapping) -> Iterator[tuple[Node, str, list[str]]]:
    swap = rule.get("swap")
    for pairs in [] if swap is None else [swap] if isinstance(swap, Mapping) else swap.children:
        if not isinstance(pairs, Mapping):
            raise Blocked(Cause.MALFORMED, Message("swap takes pairs of a pattern and its replacement"), pairs.location)
        for name, key in pairs.keys.items():
            choices = re.split(r"(?<!\\)\|", text_of(pairs.values[name]))
            yield key, _bounded(key.text, rule), [choice.replace("\\|", "|") for choice in choices]


def _check_scope(rule: Mapping, pattern: str) -> None:
    for scope in texts_of(rule.get("scope")):
        if scope.text not in _ALL_TEXT:
            raise cannot_honour(scope, Message('the scope "{scope}"', scope=scope.text))
        if scope.text == "sentence" and _ANCHOR.search(pattern):
            raise cannot_honour(scope, Message("a ^ or $ that means the edge of a sentence"))


def _why(rule: Mapping, values: list[str]) -> str:
    in_order = iter(values)

    def value(placeholder: re.Match[str]) -> str:
        return values[(int(placeholder[1]) - 1) % len(values)] if placeholder[1] else next(in_order, "$0")

    message = _PLACEHOLDER.sub(value, text_of(rule.get("message")))
    return " ".join(f"{message} {text_of(rule.get('description'))} {text_of(rule.get('link'))}".split())


def _bounded(pattern: str, rule: Mapping) -> str:
    return f"(?:{pattern})" if is_set(rule.get("nonword")) else _word(pattern)


def _word(pattern: str) -> str:
    return rf"\b(?:{pattern})\b"
