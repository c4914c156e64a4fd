"""What MkDocs, Jekyll and Hugo add to Markdown, rewritten as CommonMark of the same length, so that places hold."""

import re

_ADMONITION = re.compile(
    rb"""^([ \t]*)(?:(?:!!!|\?\?\?\+?|===[+!]{0,2}) [\w \-]*+"(?P<title>.*)"[ \t]*$|(?:!!!|\?\?\?\+?) (?=\w))""",
    re.MULTILINE,
)
_DESCRIPTION = re.compile(rb":(?<![^\n ]:)   (?=\S)")
_WRAPPED_REFERENCE = re.compile(rb"\](\n[ \t]*)\[([^][\n]{1,200})\](?![:(\[])")
_DEFINITION = re.compile(rb"^[ \t]*\[([^][\n]{1,200})\]:", re.MULTILINE)
_TEMPLATE_TARGET = re.compile(rb"(\](?:\(|: ) ?)((?:[^\s(){}]{0,200}+\{\{?+%?+[^{}]{1,300}+\}\}?+)++)")
_TEMPLATE_COMMENT = re.compile(rb"\{%-? *comment *-?%\}(?:[^{]|\{(?!%-? *(?:end)?comment))*+\{%-? *endcomment *-?%\}")
_LONGEST_LABEL = 200


def as_commonmark(data: bytes) -> bytes:
    if b"!!! " in data or b"???" in data or b'=== "' in data or b"===+" in data or b"===!" in data:
        data = _ADMONITION.sub(_as_list_item, data)
    data = _with_whole_references(_DESCRIPTION.sub(_as_bullet, data))
    if b"{{" in data or b"{%" in data:
        data = _TEMPLATE_TARGET.sub(lambda link: link[1] + b"x" * len(link[2]), data)
        data = _TEMPLATE_COMMENT.sub(lambda comment: b"<!--".ljust(len(comment[0]) - 3) + b"-->", data)
    return data


def _as_list_item(opening: re.Match[bytes]) -> bytes:
    """What is indented under a list item is no code. The title becomes the item's heading."""
    marker = opening[1] + b"- # "
    if opening["title"] is not None:
        marker = marker.ljust(opening.start("title") - opening.start()) + opening["title"]
    return marker.ljust(len(opening[0]))


def _as_bullet(colon: re.Match[bytes]) -> bytes:
    """In a definition list, a line that begins with a colon has its further paragraphs indented. They are no code."""
    before = colon.string[max(0, colon.start() - _LONGEST_LABEL) : colon.start()].rpartition(b"\n")[2]
    if before.strip():
        return colon[0]
    # A tag or comment at the start of an item would begin a block of HTML, so a filler goes before it.
    return b"- x " if colon.string.startswith(b"<", colon.end()) else b"-   "


def _with_whole_references(data: bytes) -> bytes:
    """MkDocs allows a line break between `[text]` and `[label]`. It moves into the label, where CommonMark does."""
    if not _WRAPPED_REFERENCE.search(data):
        return data
    labels = {label.lower() for label in _DEFINITION.findall(data)}

    def joined(link: re.Match[bytes]) -> bytes:
        text = data[max(0, link.start() - _LONGEST_LABEL) : link.start()].rpartition(b"[")[2]
        is_one_link = link[2].lower() in labels and text.lower() not in labels
        return b"][" + link[1] + link[2] + b"]" if is_one_link else link[0]

    return _WRAPPED_REFERENCE.sub(joined, data)
