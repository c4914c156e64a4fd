"""Which of a host's tools run a shell line or edit files, and how a shell behind MCP reports its end."""

import json
import re
from typing import Any

EDITORS = {"Edit": "file_path", "Write": "file_path", "MultiEdit": "file_path", "NotebookEdit": "notebook_path"}
"""Claude Code's editing tools, each with the field that names its file."""
_SHELLS = ("Bash", "PowerShell", "exec_command", "shell")
_MCP_SHELL = r"(?i)bash|shell|terminal|cmd|command|exec|process|(?:_|\b)run\b"
_CODE_FIELDS = ("exitCode", "exit_code", "returncode", "returnCode", "return_code")


def is_mcp(tool: str) -> bool:
    return tool.startswith("mcp__")


def line_of(tool: str, given: dict[str, Any]) -> str:
    """The shell line of a tool call, or nothing if the tool is no shell."""
    line = given.get("command", given.get("cmd"))
    if given.get("language") in ("shell", "bash", "sh"):
        line = given.get("code")
    elif isinstance(batch := given.get("commands"), list):
        line = "\n".join(str(one.get("command", "") if isinstance(one, dict) else one) for one in batch)
    is_shell = tool in _SHELLS or (is_mcp(tool) and re.search(_MCP_SHELL, tool))
    return line if is_shell and isinstance(line, str) else ""


def patched(patch: str) -> tuple[str, ...]:
    """The files that a Codex patch changes."""
    paths = re.findall(r"(?m)^\s?\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)", patch)
    return tuple(dict.fromkeys(path.strip() for path in paths))


def mcp_result(response: object) -> tuple[int | None, str]:
    """The exit code and the output. A code counts only as a field of the server's own object, beside the output."""
    if isinstance(response, dict) and "content" in response:
        response = response.get("structuredContent") or response["content"]
    if isinstance(response, list):
        response = "\n".join(str(block.get("text", "")) for block in response if isinstance(block, dict))
    fields = response
    if isinstance(response, str):
        try:
            fields = json.loads(response)
        except (ValueError, RecursionError):
            return None, response
    if not isinstance(fields, dict):
        return None, str(response or "")
    streams = [fields[name] for name in ("stdout", "stderr", "output") if isinstance(fields.get(name), str)]
    if not streams:
        return None, str(response)
    codes = (fields[name] for name in _CODE_FIELDS if type(fields.get(name)) is int)
    return next(codes, None), "\n".join(filter(None, streams))
