"""What a style guide puts around a phrase for the eye: emphasis, a link, a tag, brackets, a cross."""

import re

from workbench.gates.word_lists.entries import ENCLOSED
from workbench.sources.nodes import Scalar

_DECORATED = re.compile(
    r"""(?<![\w*~])(?P<mark>\*\*\*|\*|~~|__?)(?P<stressed>(?:[^\W_]|\*\*\w|`)[^~]{0,200}?)"""
    r"""(?<=[^\s_])(?P=mark)(?![A-Za-z0-9*~_])"""
    r"""|<(?P<tag>[bisu]|em|strong|del|code|mark|span|a)(?: [^<>]*)?>(?P<tagged>[^<>]+)</(?P=tag)>"""
    r"""|\[(?P<linked>[^][]+)\]\([^()\s]*[./#][^()\s]*\)"""
    r"""|^'(?P<quoted>[^']+)'$|[「『](?P<bracketed>[^「」『』]+)[」』]"""
    r"""|^[❌❎✗✘✖×🚫⛔]\ufe0f?\s*(?=\S)|\s*[❌❎✗✘🚫⛔]\ufe0f?$|\s\([Xx×]\)$|(?P<space>&nbsp;)"""
    rf"""|(?P<literal>{ENCLOSED.pattern})"""
)
_KEPT = ("stressed", "tagged", "linked", "quoted", "bracketed", "literal")
_LAYERS = 3


def without_decoration(node: Scalar) -> Scalar:
    """A phrase in double quotes or backticks stays as it is."""
    text = node.text
    for _ in range(_LAYERS):
        text = _DECORATED.sub(_kept, text).strip()
    return node.with_text(text) if text != node.text and any(map(str.isalnum, text)) else node


def _kept(match: re.Match[str]) -> str:
    return " " if match["space"] else next(filter(None, match.group(*_KEPT)), "")
