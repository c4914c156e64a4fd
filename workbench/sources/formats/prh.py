"""The rules of prh, the proofreading helper, as a word list."""

import posixpath
import re

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.building import list_of
from workbench.sources.formats.base import Format
from workbench.sources.formats.rule_files import entry, is_set, refuse_other_keys, rule_file, text_of, texts_of
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.source import Source

_KEYS = ("expected", "pattern", "patterns", "options", "regexpMustEmpty", "specs", "spec", "prh")
_SLASHED = re.compile(r"/(.*)/([gimsuy]*)", re.DOTALL)
_CODE_POINT = re.compile(r"\\u\{([0-9a-fA-F]{1,6})\}")
_TO_FULL_WIDTH = 0xFEE0


class PrhFormat(Format):
    def read(self, source: Source) -> list[Node]:
        root = rule_file(source, "prh")
        refuse_other_keys(root, ("version", "rules", "meta", "imports"))
        rules = root.get("rules")
        entries = map(_entry, rules.children if rules else [])
        return [list_of(source, entries)]

    def imports(self, source: Source) -> list[tuple[str, Node]]:
        listed = rule_file(source, "prh").get("imports")
        found: list[tuple[str, Node]] = []
        for item in [listed] if isinstance(listed, Scalar) else listed.children if listed else []:
            refuse_other_keys(item, ("path", "disableImports"))
            for path in texts_of(item.get("path") or item):
                found.append((posixpath.normpath(posixpath.join(posixpath.dirname(source.path), path.text)), path))
        return found


def _entry(rule: Node) -> Mapping:
    refuse_other_keys(rule, _KEYS)
    expected = rule if isinstance(rule, Scalar) else rule.get("expected")
    patterns = texts_of(rule.get("pattern")) or texts_of(rule.get("patterns"))
    if not isinstance(expected, Scalar) or not (patterns or expected.text):
        raise Blocked(Cause.MALFORMED, Message('a rule needs "expected"'), rule.location)
    choices = [_regex(one.text) for one in patterns] or [_any_case_or_width(expected.text)]
    pattern = "|".join(choices)
    if (options := rule.get("options")) and is_set(options.get("wordBoundary")):
        pattern = rf"\b(?:{pattern})\b"
    return entry(
        patterns[0] if patterns else expected,
        token=" | ".join(one.text for one in patterns) or expected.text,
        # In JavaScript, \b, \d and \w know only ASCII.
        pattern=f"(?m){pattern}" if "\\p{" in pattern else f"(?am){pattern}",
        use=text_of(expected),
        why=text_of(rule.get("prh")),
        unless_group=text_of(rule.get("regexpMustEmpty")).removeprefix("$"),
    )


def _regex(text: str) -> str:
    slashed = _SLASHED.fullmatch(text)
    if slashed is None:
        return re.escape(text)
    pattern = _CODE_POINT.sub(lambda code: f"\\U{code[1]:0>8}", slashed[1])
    return f"(?i:{pattern})" if "i" in slashed[2] else f"(?:{pattern})"


def _any_case_or_width(text: str) -> str:
    def spellings(char: str) -> str:
        if not (char.isascii() and char.isalnum()):
            return re.escape(char)
        narrow = sorted({char.upper(), char.lower()})
        return f"[{''.join(narrow)}{''.join(chr(ord(one) + _TO_FULL_WIDTH) for one in narrow)}]"

    return "".join(map(spellings, text))
