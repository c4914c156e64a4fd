"""Joins the next part of an answer to the text so far."""

import re

from workbench.loop.generating.fences import FENCE, Block, closes, is_markdown, names, parse

_LEAST_OVERLAP = 16
_RESUMING = re.compile(r"\s*(\Z|(here|sure|okay|continu\w+|resuming|the rest|picking up)\b[^=(\n]*\s*\Z)", re.I)


def join(text: str, part: str, suffix: str, *, resumed: bool) -> str:
    """`resumed` is for the reply to a request for the rest, which may repeat the end of `text`."""
    if not text:
        return part
    parsed, fence = parse(text, suffix), FENCE.search(part)
    if block := parsed.unclosed:
        if fence and _reopens(part, fence, block, suffix, wrapped=parsed.fenced):
            return _splice(text, part[fence.end() :], restarts=True)
        if fence and not fence.start() and not text.endswith(("\n", "`")):
            return f"{text}\n{part}"
        return _splice(text, part) if resumed else text + part
    if resumed and not parsed.fenced:
        rest = parse(part, suffix)
        if not rest.fenced:
            return _splice(text, part)
        if fence and not _RESUMING.match(text):
            if not rest.unclosed:
                return _splice(text, rest.text, restarts=True)
            return fence[0] + _splice(text, rest.text, restarts=True)
    ends_in_fence = FENCE.match(text, text.rfind("\n") + 1)
    apart = not text.endswith("\n") and (ends_in_fence or (fence and not fence.start()))
    return text + ("\n" if apart else "") + part


def _reopens(part: str, fence: re.Match[str], block: Block, suffix: str, *, wrapped: bool) -> bool:
    language, before = fence["language"].lower(), part[: fence.start()]
    announced = bool(_RESUMING.match(before))
    if language:
        is_ours = language == block.language or (wrapped and language in names(suffix))
        is_quoted = is_markdown(suffix) or any(quote in before + block.body[-200:] for quote in ('"""', "'''"))
        return is_ours and (announced or not is_quoted)
    if not (announced and wrapped and closes(fence, block.mark) and part[fence.end() :].strip()):
        return False
    # A bare fence that only closes the block has at most a sentence after it.
    after = part[fence.end() :]
    following = FENCE.search(after)
    if following:
        return not following["language"] or is_markdown(suffix)
    return not re.fullmatch(r"\s*[A-Z][^=\n]*[.!]\s*", after)


def _splice(text: str, part: str, *, restarts: bool = False) -> str:
    """Drop what `part` repeats. With `restarts` it is in a new fence, where a cut line may begin again."""
    line = text[text.rfind("\n") + 1 :]
    seed = part[:_LEAST_OVERLAP]
    start = text.find(seed, max(0, len(text) - len(part))) if len(seed) == _LEAST_OVERLAP else -1
    while start >= 0:
        if part.startswith(text[start : start + 256]) and part.startswith(text[start:]):
            # Text that already repeats itself here is data, such as equal rows, and no overlap.
            if text[start:].strip() and not text.endswith(text[start:], 0, start):
                return text[:start] + part
            break
        start = text.find(seed, start + 1)
    for start in range(max(0, len(text) - _LEAST_OVERLAP), len(text)):
        tail = text[start:]
        at_line_start = not start or text[start - 1] == "\n"
        if at_line_start and part.startswith(tail) and re.search(r"\w", tail) and not text.endswith(tail, 0, start):
            return text[:start] + part
    if restarts and line and part.startswith(line):
        return text + part[len(line) :]
    return text + part
