"""What MkDocs, Jekyll and Hugo add to Markdown, rewritten as CommonMark of the same length, so that places hold."""

import re

_ADMONITION = re.compile(
    rb"""^([ \t]*)(?:(?:!!!|\?\?\?\+?|===[+!]{0,2}) [\w \-]*+"(?P<title>.*)"[ \t]*$|(?:!!!|\?\?\?\+?) (?=\w))""",
    re.MULTILINE,
)
_TEMPLATE_TARGET = re.compile(rb"(\](?:\(|: ) ?)((?:[^\s(){}]{0,200}+\{\{?+%?+[^{}]{1,300}+\}\}?+)++)")
_TEMPLATE_COMMENT = re.compile(rb"\{%-? *comment *-?%\}(?:[^{]|\{(?!%-? *(?:end)?comment))*+\{%-? *endcomment *-?%\}")


def as_commonmark(data: bytes) -> bytes:
    if b"!!! " in data or b"???" in data or b'=== "' in data or b"===+" in data or b"===!" in data:
        data = _ADMONITION.sub(_as_list_item, data)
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
