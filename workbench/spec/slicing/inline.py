"""Inline Markdown and HTML to the text that a reader sees, with its line ends and a few marks of structure."""

import html
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it.token import Token
from markdown_it.utils import EnvType

from workbench.sources.outlines.formatting import STRUCK_TAGS, Run, Target, inside_element, shifted, struck
from workbench.spec.slicing.blocks import MARKDOWN
from workbench.spec.slicing.language import has_keyword
from workbench.spec.slicing.marks import BLOCK, BREAK, CLOSE_LIST, HEADING, ITEM, MARKS, OPEN_LIST, OPEN_STEPS

HAS_MARKS, WITHOUT_MARKS = "has marks", "without marks"
"""Keys of the parser's `env`: whether a tag has raised, lowered or struck any text, and that none is to."""

_MARKUP = re.compile(r"[*`\[<&\\]|(?<![^\W_])_")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_ATTRIBUTE = re.compile(r"""\s([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?""")
_STYLING = re.compile(
    "a|b|i|u|em|strong|span|font|code|kbd|tt|mark|small|big|sub|sup|ins|abbr|wbr|col|colgroup|picture"
)
_BLOCKS = re.compile(
    "p|div|center|details|summary|blockquote|section|caption|fig(?:ure|caption)|d[ltd]|hr|pre|t(?:head|body|foot)"
)
# CommonMark leaves these as typed when a particle follows punctuation, as in **강화(+1)**는.
_UNPARSED_EMPHASIS = re.compile(r"(?<![A-Za-z0-9*/])(\*{1,3})(?=[^\s*])([^*]*[^\s*])\1(?=[가-힣])")
_DEEPEST = 50
_CLEAR = str.maketrans(dict.fromkeys(MARKS + "\n", " "))


@dataclass(slots=True)
class VisibleText:
    text: str
    hidden: list[tuple[str, int, int]] = field(default_factory=list)
    """A reason for each comment and image, with its first and last line, counted from 0."""
    slack: int = 0
    """Line ends that the parser drops, as in a wrapped code span. Text may lie this much lower."""
    targets: list[Target] = field(default_factory=list)


class _Open(NamedTuple):
    """A link or a styling tag whose end has yet to come."""

    tag: str
    look: Run
    start: int
    """The index of its first part."""


class _Formatter:
    """Follows links and styling tags, and marks the text inside each when it ends."""

    def __init__(self, visible: VisibleText, parts: list[str], env: EnvType) -> None:
        self.visible, self.parts, self.env = visible, parts, env
        self.open: list[_Open] = []
        self.ended: list[tuple[_Open, int]] = []

    def follow(self, token: Token) -> None:
        """Call it before the token's text is added to the parts."""
        given = {name: str(value) for name, value in token.attrs.items()}
        tag, is_end = token.tag, token.nesting < 0
        if token.type == "html_inline" and (found := _TAG.match(token.content)):
            tag, is_end, given = found[2].lower(), bool(found[1]), _attributes(token.content)
        elif token.type not in ("link_open", "link_close", "image"):
            return
        if tag == "img":
            around = [one.look.address for one in self.open if one.look.address]
            self.visible.targets.append(Target("", " ".join((*around, given.get("src", "")))))
        elif is_end and (at := next((one for one in reversed(self.open) if one.tag == tag), None)):
            self.open.remove(at)
            self.ended.append((at, len(self.parts)))
        elif not is_end and tag not in STRUCK_TAGS and len(self.open) < _DEEPEST:
            look = inside_element(Run(), tag, given, given.get("style", ""), is_inline=bool(_STYLING.fullmatch(tag)))
            if look.address or look.is_struck or look.shift or any(one.tag == tag for one in self.open):
                self.open.append(_Open(tag, look, len(self.parts) + 1))

    def finish(self) -> None:
        typed = list(self.parts)
        for (_, look, start), end in (*self.ended, *((one, len(typed)) for one in reversed(self.open))):
            text, plain = "".join(self.parts[start:end]), "".join(typed[start:end])
            if look.address and text.strip():
                self.visible.targets.append(Target(text, look.address))
            is_small_print = look.shift and plain.strip() == "".join(typed).strip()
            marked = text if is_small_print else shifted(text, look.shift)
            marked = struck(marked) if look.is_struck else marked
            if marked != text and WITHOUT_MARKS not in self.env:
                self.parts[start:end] = [marked, *[""] * (end - start - 1)]
                self.env[HAS_MARKS] = True


def read(raw: str, env: EnvType, *, name_images: bool = False) -> VisibleText:
    if not _MARKUP.search(raw):
        return VisibleText(raw)
    tokens: list[Token] = []
    MARKDOWN.inline.parse(raw, MARKDOWN, env, tokens)
    visible, line = VisibleText(""), 0
    parts: list[str] = []
    stars: list[str] = []
    formatter = _Formatter(visible, parts, env)
    for index, token in enumerate(tokens):
        formatter.follow(token)
        text = ""
        if token.type == "text":
            text = token.content
        elif token.type in ("text_special", "code_inline"):
            text = token.content.translate(_CLEAR)
        elif token.type in ("softbreak", "hardbreak"):
            text = "\n"
        elif token.type in ("em_open", "strong_open"):
            text = token.markup if _is_operator(tokens, index) else ""
            stars.append(text)
        elif token.type in ("em_close", "strong_close"):
            text = stars.pop()
        elif token.type == "link_open" and has_keyword(title := str(token.attrs.get("title", ""))):
            text = f"({title.translate(_CLEAR)}) "
        elif token.type in ("image", "html_inline"):
            reason, text = _embedded(token)
            ends = token.content.count("\n")
            if reason and not has_keyword(text) and not (name_images and reason == "image"):
                visible.hidden.append((reason, line, line + ends))
                text = ""
            elif reason:
                text = f" {text} "
            text += "\n" * (ends - text.count("\n"))
        line += text.count("\n")
        parts.append(text)
    formatter.finish()
    visible.text = "".join(parts)
    if "*" in visible.text:
        visible.text = _UNPARSED_EMPHASIS.sub(r"\2", visible.text)
    visible.slack = max(0, raw.count("\n") - line)
    return visible


def _attributes(tag: str) -> dict[str, str]:
    return {name.lower(): html.unescape("".join(values)) for name, *values in _ATTRIBUTE.findall(tag)}


def _is_operator(tokens: list[Token], index: int) -> bool:
    """The stars of `2*3*4` parse as emphasis, but the formula is not 234."""
    before = tokens[index - 1].content[-1:] if index else ""
    return (
        tokens[index].markup == "*"
        and before.isalnum()
        and (before.isascii() or tokens[index + 1].content[:1].isdigit())
    )


def _embedded(token: Token) -> tuple[str, str]:
    """Why a reader does not see this as text, if so, and its text."""
    raw = token.content
    if token.type == "image":
        title = str(token.attrs.get("title", ""))
        if has_keyword(title):
            return "image", f"{raw} ({title.translate(_CLEAR)})"
        return "image", raw or str(token.attrs["src"])[:200]
    if raw.startswith("<!--"):
        return "comment", raw[4:-3]
    tag = _TAG.match(raw)
    if not tag:
        return "", raw
    closing, name = bool(tag[1]), tag[2].lower()
    if name == "img":
        named = _attributes(raw)
        return "image", (named.get("alt") or named.get("src", "image")[:200]).translate(_CLEAR)
    if has_keyword(raw):
        return "", raw
    if name in ("ul", "ol", "table"):
        return "", CLOSE_LIST if closing else OPEN_STEPS if name == "ol" else OPEN_LIST
    if name in ("li", "tr"):
        return "", BLOCK if closing else ITEM
    if re.fullmatch("h[1-6]", name):
        return "", BLOCK if closing else HEADING * int(name[1])
    if name in ("s", "del", "strike"):
        return "", "~~"
    if name in ("br", "td", "th"):
        return "", BREAK
    if _BLOCKS.fullmatch(name):
        return "", BLOCK
    # Any other tag is likely a placeholder, as in /v2/<name>/tags.
    return "", "" if _STYLING.fullmatch(name) else raw
