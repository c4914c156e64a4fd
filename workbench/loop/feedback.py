"""Turns what a layer printed into feedback for a prompt, and into a cause that failures can be grouped by."""

import re

from workbench.evidence.redaction import redact

_MOST_CHARACTERS = 6000
_CAUSE_CHARACTERS = 200
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_FOREIGN_FRAME = re.compile(
    r"""^[ \t]*(?:at|❯)\ [^\n]*(?:node_modules/|\bnode:|\(<anonymous>\)|\(native\))[^\n]*\n
      | ^[ \t]*at\ (?:java|javax|jdk|sun|kotlin|org\.junit|org\.gradle)\.[^\n]*\n
      | ^([ ]+)File\ "(?:<frozen|[^"\n]*/(?:site-packages|dist-packages|lib/python3[.\d]*)/)[^\n]*\n(?:\1[ ][^\n]*\n)*
    """,
    re.MULTILINE | re.VERBOSE,
)
_VARYING = re.compile(
    r"\d+(?:\.\d+)? ?(?:ms|s|seconds)\b|\d\d:\d\d:\d\d\S*|0x[0-9a-f]+|(?:127\.0\.0\.1|node):\d+|_ms:? [\d.]+"
)
_ERROR = re.compile(r"(?:Error|Exception)(?: \[\w+\])?:|\berror\b[ :\[]")
_PLACE = re.compile(r"^(?:\(\w+\) )?\S+?(?:\(\d+,\d+\)|:\d+(?::\d+)?)(?::| -) ")
_PARTICULAR = re.compile(r"""(?<!\w)(?:"[^"]*"|'[^']*'|`[^`]*`)|\S*/\S+|\b\d+\b""")


def shortened(text: str) -> str:
    """Redacted, and without its middle if it is long."""
    text, half = redact(text).strip(), _MOST_CHARACTERS // 2
    return text if len(text) <= 2 * half else f"{text[:half]}\n[…]\n{text[-half:]}"


def without_noise(output: str) -> str:
    """A program's output without colours, and without the stack frames of dependencies and of the language itself."""
    return _FOREIGN_FRAME.sub("", _COLOUR.sub("", output) + "\n").removesuffix("\n")


def are_alike(one: str, other: str) -> bool:
    """Whether two outputs differ in nothing but times, ports and addresses."""
    return _VARYING.sub("", one) == _VARYING.sub("", other)


def cause_in(output: str) -> str:
    """The first line that states an error, or else the first line, without its place in a file."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    if not lines:
        return ""
    otherwise = lines[-1] if lines[0].startswith("Traceback") else lines[0]
    found = next((line for line in lines if _ERROR.search(line)), otherwise)
    return redact(_PLACE.sub("", found))[:_CAUSE_CHARACTERS]


def in_general(cause: str) -> str:
    """A cause without its quoted names, paths and numbers."""
    return _PARTICULAR.sub("…", cause)
