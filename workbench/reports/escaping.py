"""Users' text stays text, in every format that would otherwise run or render it."""

import re

from workbench.model.wording import printable

_MARKDOWN = re.compile(r"[\\`*_\[\]|~$!#]")
_SHORTHAND = re.compile(r":(?=[a-z+\\_-][\w+\\-]*:)|\bGH(?=-\d)")
"""What GitHub would turn into an emoji or an issue link."""


def markdown(text: str) -> str:
    """One line with no markup, link, mention or table break in it."""
    text = printable(" ".join(text.split("\n"))).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = _MARKDOWN.sub(r"\\\g<0>", text)
    text = _SHORTHAND.sub(r"\g<0><!---->", text)
    return text.replace("@", "@<!---->").replace("://", "<!---->://").replace("www.", "www<!---->.")


def markdown_row(*cells: str) -> str:
    return f"| {' | '.join(map(markdown, cells))} |\n"


def markdown_header(*cells: str) -> str:
    return markdown_row(*cells) + "|---" * len(cells) + "|\n"


def spreadsheet(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe stands before it."""
    text = printable(text)
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text
