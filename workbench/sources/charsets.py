"""The encoding that a file declares for itself."""

import codecs
import re

_XML = re.compile(rb"""\s*<\?xml[^>]*?\sencoding\s*=\s*["']([\w.-]+)""")
_PO = re.compile(rb'^(?:msgstr\s*)?"(?:[^"\n]*\\n)?Content-Type:[^"\n]*?charset=\s*([\w.-]+)', re.MULTILINE | re.I)
# Windows programs declare the first and write the second, which has more characters.
_SUPERSETS = {"euc_kr": "cp949", "shift_jis": "cp932", "gb2312": "gb18030"}


def declared_encoding(path: str, data: bytes) -> str | None:
    """From an XML declaration or a PO header. None for UTF-8, the default, and for a placeholder such as `CHARSET`."""
    declared = _PO.search(data) if path.lower().endswith((".po", ".pot")) else _XML.match(data)
    if declared is None:
        return None
    try:
        name = codecs.lookup(declared[1].decode()).name
        fits = declared[1].decode().encode(name) == declared[1]  # UTF-16 cannot be declared in single bytes.
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name) if fits and name not in ("utf-8", "ascii") else None
