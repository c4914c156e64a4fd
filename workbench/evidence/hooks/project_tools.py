"""A project's own commands and wrappers, for a hook that has no time to load its configuration."""

import os
import zlib
from contextlib import suppress

from workbench.evidence.claims.tools import Tools
from workbench.evidence.hooks import log
from workbench.files import kind_of, open_regular
from workbench.files.journal import Journal


def tools_near(folder: str) -> Tools:
    """From the nearest workbench.yml. It is parsed once for each content, and the answer kept with the turns."""
    while folder and kind_of(file := os.path.join(folder, "workbench.yml")) != "file":
        folder = "" if folder == (above := os.path.dirname(folder)) else above
    if not folder:
        return Tools()
    with open_regular(file) as opened:
        data = opened.read()
    if b"evidence" not in data:
        return Tools()
    kept = log.path_of("tools", str(len(data)), f"{zlib.crc32(data)}-{zlib.adler32(data)}")
    records, _ = Journal(kept).read()
    if records:
        return Tools(*records[0]["tools"])
    from workbench.evidence.settings import tools_in_file
    from workbench.model import WorkbenchError

    tools = tools_in_file(file, data)
    with suppress(WorkbenchError):
        log.append(kept, {"tools": list(tools)})
    return tools
