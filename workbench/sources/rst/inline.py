"""The inline markup of reStructuredText, with Sphinx's roles. Docutils says what is markup."""

import re
from collections.abc import Iterable, Mapping

from docutils import nodes

from workbench.sources.paragraph_builder import ParagraphBuilder
from workbench.sources.paragraphs import Paragraph
from workbench.sources.source import Source

_ESCAPE = re.compile(r"\\(?:[ \n]|(.))?")
_ESCAPE_OR_ACCELERATOR = re.compile(r"\\(?:[ \n]|(.))?|&(?=\w)")
_TITLED = re.compile(r"(.*?\S)\s*(?<!\\)<[^<>]+>", re.DOTALL)
_CODE_ROLE = re.compile(
    r"(?:py|c|cpp|js|rst|http):.*|code|literal|math|file|samp|command|program|kbd|envvar|option|regexp|makevar|token"
    r"|keyword|func|meth|class|mod|attr|data|exc|obj|const|type|member|macro|confval|setting|mimetype|manpage|raw-.*"
)
_LINK_ROLE = re.compile(r"(?:.*:)?(?:doc|ref|numref|download|any)")
_UNSPACED = "[\u3040-\u30ff\u3400-\u9fff가-힣]"
_LETTER_AT_MARK = re.compile(f"{_UNSPACED}(?=[`*]|:[a-z][a-z:]{{1,20}}:`)|(?:(?<=[`*])|(?<=`_)|(?<=`__)){_UNSPACED}")


class Role(nodes.Inline, nodes.Element):
    """Interpreted text of any role. No role is run."""


def with_edges(text: str) -> str:
    """What docutils is given: a hyphen for each Korean, Japanese or Chinese letter that touches a mark.

    By default docutils sees no markup that a particle follows. Authors write it so, and some projects turn it on.
    """
    return _LETTER_AT_MARK.sub("-", text)


def inline_paragraphs(
    source: Source, parsed: Iterable[nodes.Node], substitutions: Mapping[str, str]
) -> list[Paragraph]:
    """What a reader sees of a text, given the nodes that docutils made of it `with_edges`."""
    parsed_text = with_edges(source.text)
    text, copied, at = ParagraphBuilder(source), 0, 0
    for node in parsed:
        if not isinstance(node, nodes.Element):
            at += len(str(node))  # An escape keeps its length: docutils puts a null for the backslash.
            continue
        raw = node.rawsource
        is_embedded_target = isinstance(node, nodes.target) and not raw.startswith("_")
        start = -1 if is_embedded_target else parsed_text.find(raw, max(copied, at - 2))
        if start < 0 or not raw or isinstance(node, nodes.problematic):
            continue
        text.unescape(copied, start, _ESCAPE, _unescaped)
        copied = at = start + len(raw)
        _add_markup(text, node, start, substitutions)
    text.unescape(copied, len(source.text), _ESCAPE, _unescaped)
    return text.finish()


def _unescaped(escape: re.Match[str]) -> str:
    return escape[1] or ""


def _add_markup(text: ParagraphBuilder, node: nodes.Element, start: int, substitutions: Mapping[str, str]) -> None:
    end = start + len(node.rawsource)
    raw = text.source.text[start:end]
    if isinstance(node, nodes.literal):
        text.copy(start + 2, end - 2, "code")
    elif isinstance(node, nodes.emphasis | nodes.strong):
        width = 2 if isinstance(node, nodes.strong) else 1
        text.unescape(start + width, end - width, _ESCAPE, _unescaped)
    elif raw[0] == "|":
        name = " ".join(raw.rstrip("_")[1:-1].lower().split())
        text.add(substitutions.get(name, raw), start, end, "" if name in substitutions else "keys")
    elif raw.count("`") > 1:
        _add_quoted(text, start + raw.index("`") + 1, start + raw.rindex("`"), node.get("role"))
    elif isinstance(node, nodes.reference):
        text.copy(start, start + len(raw.rstrip("_")))


def _add_quoted(text: ParagraphBuilder, start: int, end: int, role: str | None) -> None:
    """A link or a role. Of `title <target>` a reader sees the title."""
    titled = text.source.text[end - 1] == ">" and _TITLED.fullmatch(text.source.text, start, end)
    if role is None and text.source.text[start] == "<" and text.source.text[end - 1] == ">":
        text.copy(start + 1, end - 1, "URLs")  # A link with no title shows its target.
        return
    if titled and role not in ("", "code", "literal", "math", "samp", "file", "command"):
        end = titled.end(1)
    if role and _CODE_ROLE.fullmatch(role):
        text.copy(start + (text.source.text[start] in "~!"), end, "code")
    elif role and not titled and _LINK_ROLE.fullmatch(role):
        text.copy(start, end, "keys")
    else:
        is_label = role in ("guilabel", "menuselection")
        text.unescape(start, end, _ESCAPE_OR_ACCELERATOR if is_label else _ESCAPE, _unescaped)
