"""Masks credentials in text before it is stored or shown.

Hook processes import this, so a pattern is compiled only when a substring says that it may match. Time is linear: each
pattern starts at a literal, and a run of unbounded length either ends in a match or stops before the next start.
"""

import re

MASK = "[REDACTED]"

_NAMES = {
    "pass": r"pass(?:word|wd|phrase|(?<=_pass))",
    "_pwd": r"_pwd",
    "secret": r"secret(?:[_-]?key(?:[_-]base)?)?",
    "token": r"token",
    "credential": r"credentials?",
    "key": r"(?:api|access|private|signing|encryption|account|master|client)[_-]?key(?:-data)?",
    "auth": r"auth(?:(?<=_auth)|(?<=\"auth)(?=\"))",
}
"""How the name of a credential ends, by the substring that announces it."""

_SHAPES = {
    "AKIA": r"[A-Z0-9]{16}",
    "ASIA": r"[A-Z0-9]{16}",
    "AIza": r"[\w-]{30}",
    **dict.fromkeys(("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), r"\w{16}"),
    **dict.fromkeys(("glpat-", "glrt-", "gldt-", "ya29."), r"[\w-]{16}"),
    **dict.fromkeys(("xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-"), r"[\w-]{10}"),
    **dict.fromkeys(("sk_live_", "sk_test_", "rk_live_", "whsec_"), r"[A-Za-z0-9]{16}"),
    **dict.fromkeys(("npm_", "hf_"), r"[A-Za-z0-9]{30}"),
    "sk-": r"[\w-]{20}",
    "pypi-AgE": r"[\w-]{20}",
    "eyJ": r"[\w-]{6,}+\.[\w-]{2,}+\.(?:[\w-]*+\.(?=[\w-]))*+",
    "hooks.slack.com/services/": r"[\w/]{20,}+",
}
"""What follows the prefix of a token that is known by its look alone."""

_PRIVATE_KEY = r"(?s)-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z0-9 ]{0,50}-----|\Z)"
_URI_PASSWORD = r"(://[^\s:/\"'\[]*+:)[^\s/\"]+(?=@)"
_HEADER = r"""(?i)((?:authorization|cookie)(?:\\?["'])?[ \t]*+[:=](?![:=])[ \t]*+(?:\\?["'])?+)"""
_HEADER_VALUE = r"""(?:[^\r\n"'\\=]++|="[^\s";]++"|=)++"""
_BEARER = r"(?i)(bearer[ \t]++)(?=[a-z._~+/-]{0,40}\d|[\w.~+/-]{24})[\w.~+/-]{8,}+=*+"
_USER = r"""(curl\b(?:(?!curl)[^\n|;])*?\s(?:-u|--user)[ =]?["']?[^\s:"']{0,100}+:)[^\s"']++"""

# A quoted value that is cut off runs to the end of its line.
_VALUE = (
    r"""(?:(?<=\\")(?:[^\\\r\n]++|\\(?!"))++|(?<=[^\\]")(?:[^"\\\r\n]++|\\.?)++|(?<=')[^'\r\n]++"""
    r"""|(?<!["'])(?:[^\s"';&|,\\]++|,(?=[^\s"'])|\\(?!["']))++)"""
)
_OPENING = r"""(?:\\?"|')?+"""
_HARMLESS = r"(?!(?:true|false|null|none|passed|failed|skipped|ok|str|string)(?![^\s,;)}])|[{\[](?:[\s\"'\]}]|\Z))"
# After "token:" a short word is a parser's message or a count.
_SEPARATOR = r"""(?:\\?["']\]?)?[ \t]*+(?::=|=>|=(?!=)|(?<!token):(?!:)|:(?=[ \t]*+(?:["']|[^\s:"'=\[]{12})))[ \t]*+"""


def redact(text: str) -> str:
    """The text with each credential replaced by MASK. Redacting it again changes nothing."""
    if "PRIVATE KEY" in text:
        text = re.sub(_PRIVATE_KEY, MASK, text)
    for prefix, rest in _SHAPES.items():
        if prefix in text:
            start = re.escape(prefix)
            # A JWT has no bound on its first part, so it may not start inside a run that another has scanned.
            word = r"[\w-]" if prefix == "eyJ" else "[A-Za-z0-9]"
            text = re.sub(rf"(?a){start}(?:(?<!{word}{start})|(?<=\\[nt]{start})){rest}[\w-]*+", MASK, text)
    lowered = text.lower()
    if "://" in text and "@" in text:
        text = _mask(_URI_PASSWORD, text)
    before = text
    if "curl" in text and "-u" in text:
        text = _mask(_USER, text)
    if "bearer" in lowered:
        text = _mask(_BEARER, text)
    if "authorization" in lowered or "cookie" in lowered:
        text = _mask(_HEADER + _HEADER_VALUE, text)
    if names := _names(lowered):
        if "--" in text:
            text = _mask(rf"(?i)({_option(names)}[ \t]++(?![-<>]){_OPENING}){_VALUE}", text)
        if "=" in text or ":" in text:
            text = _mask(rf"(?i)((?:{names}){_SEPARATOR}{_HARMLESS}{_OPENING}){_VALUE}", text)
    if "://" in text and "@" in text and text != before:
        # A mask can cover the slash that kept a password from being seen.
        text = _mask(_URI_PASSWORD, text)
    return text


def redact_arguments(argv: list[str] | tuple[str, ...]) -> list[str]:
    """Each argument redacted, and the one after an option such as `--password` masked whole."""
    redacted = [redact(argument) for argument in argv]
    for index in range(1, len(argv)):
        option, value = argv[index - 1].lower(), argv[index]
        if not option.startswith("-") or value.startswith("--"):
            continue
        if (names := _names(option)) and re.fullmatch(_option(names), option):
            redacted[index] = MASK
        elif option in ("-u", "--user") and ":" in value and argv[0].endswith("curl"):
            redacted[index] = f"{redact(value.partition(':')[0])}:{MASK}"
    return redacted


def _names(lowered: str) -> str:
    return "|".join(pattern for hint, pattern in _NAMES.items() if hint in lowered)


def _option(names: str) -> str:
    return rf"--(?<![\w-]--)(?!no-)[\w-]{{0,40}}?(?:{names}|pass(?<=-pass))"


def _mask(pattern: str, text: str) -> str:
    """Keep the first group of each match and mask the rest."""
    return re.sub("(?a)" + pattern, lambda match: match[1] + MASK, text)
