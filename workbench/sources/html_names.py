"""What HTML's elements and attributes mean to a reader."""

import re

BLOCK_ELEMENT = re.compile(
    r"address|article|aside|blockquote|body|button|caption|center|d[dlt]|details|dialog|div|fieldset|figcaption|figure"
    r"|footer|form|h[1-6r]|head|header|hgroup|html|legend|li|main|menu|nav|noscript|[ou]l|optgroup|option|p|pre"
    r"|section|select|summary|t[dhr]|table|tbody|template|text|textarea|tfoot|thead|title|desc|iframe|audio|video"
)
VOID_ELEMENT = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")
ENDED_BY_NEXT = frozenset(("dd", "dt", "li", "option", "p", "td", "th", "tr"))
"""Elements that need no end tag before another of their name."""
CODE_ELEMENTS = frozenset(("code", "kbd", "pre", "samp", "tt", "var"))
URL_ATTRIBUTE = re.compile(r"(?:.*[-:])?(?:href|src|srcset|action|formaction|poster|cite|url|to)")
MAYBE_SHOWN_ATTRIBUTE = re.compile(r"[a-z-]*(?:heading|header|title|label|hint|content|tooltip|text|message)")
"""What a component of the page may show, in lower case: `matTooltip`, `helper-text`."""
MARKUP_ATTRIBUTE = re.compile(r"[^a-z].*|(?:v|x|ng|aria)-.*|class|style|id|name|for|rel|slot|part")
"""What holds names or code, even on a custom element."""
SHOWN_ATTRIBUTE = re.compile(
    r"(?:.*[-:])?(?:alt|title|label|placeholder|caption|text|summary|abbr|description|roledescription|valuetext"
    r"|tooltip|message|confirm)|data-(?:.*-)?content"
)
