"""A project's own commands and wrappers, for a hook that has no time to load its configuration."""

# ruff: noqa: PTH

import os
import zlib
from contextlib import suppress

from workbench.evidence.claims.tools import Tools
from workbench.evidence.hooks import log


def tools_near(folder: str) -> Tools:
    """From the nearest workbench.yml. It is parsed once for each content, and the answer kept with the turns."""
    while folder and not os.path.isfile(file := os.path.join(folder, "workbench.yml")):
        folder = "" if folder == (above := os.path.dirname(folder)) else above
    if not folder:
        return Tools()
    with open(file, "rb") as opened:
        data = opened.read()
    if b"evidence" not in data:
        return Tools()
    kept = log.path_of("tools", str(len(data)), f"{zlib.crc32(data)}-{zlib.adler32(data)}")
    for record in filter(None, log.read(kept)):
        return Tools(*record["tools"])
    from workbench.evidence.settings import tools_in_file

    tools = tools_in_file(file, data)
    with suppress(OSError):
        log.append(kept, {"tools": list(tools)})
    return tools
