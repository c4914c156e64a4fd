"""Finds the file among an answer's code fences. A Markdown parser would end it at a fence of its own."""

import re
from typing import NamedTuple

_LINE = r"^(?P<indent> {0,3})(?P<mark>`{3,}|~{3,})[ \t]*(?P<language>[\w+#-]*)[^`\n]*(?:\n|\Z)"
FENCE = re.compile(_LINE, re.M)
_PYTHON = re.compile(
    _LINE + r"""|\#[^\n]*|(?P<q>"{3}|'{3})(?:\\.|[^\\])*?(?:(?P=q)|(?P<unended>\\?\Z))"""
    r"""|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'""",
    re.M | re.S,
)
_C_LIKE = re.compile(_LINE + r"""|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'""", re.M | re.S)
_MARKDOWN = ("md", "markdown", "mdx")
_PYTHONS = ("py", "python", "python3", "pyi")
_SCRIPTS = ("js", "javascript", "jsx", "mjs", "cjs", "ts", "typescript", "tsx")
_SHELLS = ("sh", "bash", "shell", "zsh", "console")
_FAMILIES = (_MARKDOWN, _PYTHONS, _SCRIPTS, _SHELLS, ("yml", "yaml"), ("txt", "text", "plaintext"))
_USAGE = re.compile(r"\s*(\$ |>>> |(python3?|pip3?|npm|node) [\w./-])")
_CHAT = re.compile(r"\s*(here|sure|certainly|okay|below|of course)\b", re.I)


class Block(NamedTuple):
    language: str
    mark: str
    body: str
    closed: bool


class Parsed(NamedTuple):
    text: str
    unclosed: Block | None = None
    fenced: bool = False


def names(suffix: str) -> tuple[str, ...]:
    """The labels that a fence of this kind of file goes by."""
    name = suffix.lstrip(".").lower()
    return next((family for family in _FAMILIES if name in family), (name,))


def is_markdown(suffix: str) -> bool:
    return names(suffix) is _MARKDOWN


def parse(text: str, suffix: str) -> Parsed:
    own = names(suffix)
    first = FENCE.search(text) if "```" in text or "~~~" in text else None
    if not first:
        return Parsed(text)
    if own is _MARKDOWN and not _wraps_markdown(text, first):
        last = _blocks(text, first, ())[-1]
        return Parsed(text, None if last.closed else last)
    if own is not _MARKDOWN:
        if not first["language"] and first["mark"][0] == "~" and "```" not in text and first.start():
            return Parsed(text)  # Tildes under a title.
        if not _starts_as_chat(text, first) and not _next(text, 0, own):
            return Parsed(text)
    blocks = _blocks(text, first, own)
    labels = [block.language for block in blocks]
    if not any(label in own for label in labels):
        # Without a label of its own the file is in bare fences, or goes by a name that is not known here.
        other = (label for label in labels if label not in _SHELLS)
        own = () if "" in labels or own is _PYTHONS else (next(other, ""),)
    kept = [b.body for b in blocks if b.language in own or not (b.language or _USAGE.match(b.body))]
    return Parsed("".join(kept), None if blocks[-1].closed else blocks[-1], fenced=True)


def _starts_as_chat(text: str, first: re.Match[str]) -> bool:
    return bool(_CHAT.match(text)) or not text[: first.start()].strip()


def _wraps_markdown(text: str, first: re.Match[str]) -> bool:
    before = text[: first.start()].strip()
    if re.search(r"^(#|---)", before, re.M) or before.count("\n") > 4:
        return False
    if first["language"].lower() in _MARKDOWN:
        return True
    if first["language"] or not _starts_as_chat(text, first):
        return False
    # A document may itself open with a bare fence. A wrapper is announced, reaches the end, or is never closed.
    block = _blocks(text, first, _MARKDOWN)[0]
    return bool(before) or not block.closed or not text[first.end() + len(block.body) :].strip("`~ \r\n")


def _next(text: str, start: int, own: tuple[str, ...]) -> re.Match[str] | None:
    """The next fence outside the code's strings and comments."""
    scanner = _C_LIKE if own is _SCRIPTS else FENCE
    if own is _PYTHONS:
        scanner = _PYTHON
    for token in scanner.finditer(text, start):
        if token["mark"]:
            return token
        if scanner is _PYTHON and token["unended"] is not None:
            # A string that never ends is a syntax error if a fence is left over to close the block.
            rest = list(FENCE.finditer(text, token.start()))
            return rest[-1] if len(rest) % 2 and not rest[-1]["language"] else None
    return None


def closes(fence: re.Match[str], mark: str) -> bool:
    return fence["mark"].startswith(mark) and fence[0].strip() == fence["mark"]


def _blocks(text: str, first: re.Match[str], own: tuple[str, ...]) -> list[Block]:
    blocks: list[Block] = []
    opener: re.Match[str] | None = first
    while opener:
        language = opener["language"].lower()
        end = _end(text, opener, own if language in own or not language else ())
        body = text[opener.end() : end.start() if end else None]
        if opener["indent"]:
            body = re.sub(f"(?m)^{opener['indent']}", "", body)
        blocks.append(Block(language, opener["mark"], body, end is not None))
        opener = end if not end or end["language"] else FENCE.search(text, end.end())
    return blocks


def _end(text: str, opener: re.Match[str], own: tuple[str, ...]) -> re.Match[str] | None:
    """The fence that closes a block, or that opens it again."""
    inner, position, mark = "", opener.end(), opener["mark"]
    while fence := _next(text, position, own):
        position = fence.end()
        if inner:
            inner = "" if closes(fence, inner) else inner
        elif closes(fence, mark):
            after = FENCE.search(text, position)
            if own is not _MARKDOWN or len(mark) > 3 or not after or not closes(after, mark):
                return fence
            inner = fence["mark"]
        elif own is not _MARKDOWN and fence["mark"] == mark and fence["language"].lower() in own:
            return fence
        elif own and fence["mark"] == mark:
            inner = mark
    return None
