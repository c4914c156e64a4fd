"""What Codex writes as text: argument lists, result headers and code-mode scripts."""

import json
import re
import shlex
from typing import NamedTuple

from workbench.evidence.shell_tools import patched
from workbench.evidence.transcripts.records import Malformed, code, optional, parse, table
from workbench.evidence.turns import CommandState

# Patterns stay as text, so that a hook compiles only those that it uses.
_STATUS = r"(?:^|\n)Process (exited with code|running with session ID) (-?\d{1,18})(?:\nOriginal token count: \d+)?\Z"
_LITERAL = (
    r"""\s*\{[^{}]{0,400}?\b(?:cmd|command)["']?\s*:\s*"""
    r"""("(?:[^"\\]|\\.)*+"|'[^'\\]*'|`(?:[^`$]|\$(?!\{))*+`)\s*[,}]"""
)


class CommandResult(NamedTuple):
    state: CommandState
    exit_code: int | None
    output: str
    process: str = ""


def shell_line(argv: object) -> str:
    if isinstance(argv, str):
        return argv
    if not isinstance(argv, list) or not argv or not all(isinstance(word, str) for word in argv):
        raise Malformed("the command is neither text nor a list of words")
    if len(argv) == 3 and argv[1] in ("-lc", "-c") and argv[0].rpartition("/")[2] in ("sh", "bash", "zsh", "dash"):
        return str(argv[2])
    if argv[-2:-1] == ["-Command"] and re.search(r"(?i)(?:powershell|pwsh)(?:\.exe)?$", argv[0]):
        return str(argv[-1])
    return shlex.join(argv)


def result(written: str, echo_misleads: bool = False) -> CommandResult:
    """`echo_misleads`: the call holds "Output:", so an echo of it hides where the header ends."""
    if written.startswith("{"):
        record = parse(written.encode(errors="replace"))
        status = code(table(record, "metadata"), "exit_code")
        return CommandResult("unknown" if status is None else "ended", status, optional(record, "output"))
    header, found, output = written.partition("\nOutput:\n")
    if not found and written.endswith("\nOutput:"):
        header, found = written.removesuffix("\nOutput:"), "Output:"
    if not found:
        refused = re.match(r"(?:exec command |patch )?rejected\b|\w+ failed\b[^\n]{0,40}Rejected\(", written)
        return CommandResult("refused" if refused else "unknown", None, written)
    if match := re.match(r"Exit code: (-?\d{1,18})(?:\n|\Z)", header):
        return CommandResult("ended", int(match[1]), output)
    echoed = header.startswith("Command:")
    trusted = not echo_misleads if echoed else header.startswith(("Chunk ID:", "Wall time:", "Process "))
    if trusted and (match := re.search(_STATUS, header)):
        if match[1].startswith("exited"):
            return CommandResult("ended", int(match[2]), output)
        return CommandResult("running", None, output, match[2])
    return CommandResult("unknown", None, output)


def script_steps(script: str) -> list[str | tuple[str, ...] | None]:
    """A script's calls in order: a command's line, a patch's paths, or None for a line that it computes."""
    steps: list[str | tuple[str, ...] | None] = []
    parts = re.split(r"\btools\.(exec_command|shell_command|shell|apply_patch)\s*\(", script)
    for tool, rest in zip(parts[1::2], parts[2::2], strict=True):
        if tool == "apply_patch":
            steps.append(patched(script.replace("\\n", "\n")))
        elif match := re.match(_LITERAL, rest):
            try:
                steps.append(json.loads(match[1]) if match[1][0] == '"' else match[1][1:-1])
            except ValueError:
                steps.append(None)
        else:
            steps.append(None)
    return steps


def script_outputs(printed: str, count: int) -> list[str]:
    """What a script printed for each of its commands: a result object each, or else all of it for all of them."""
    outputs = []
    for line in printed.replace("}{", "}\n{").splitlines():
        try:
            record = parse(line.encode(errors="replace")) if line.startswith("{") else {}
        except Malformed:
            continue
        if isinstance(record.get("output"), str):
            # The script chose what to print, so the code stays text: it can count against a claim, and prove none.
            outputs.append(record["output"] + (f"\nexit code {record['exit_code']}" if record.get("exit_code") else ""))
    return outputs if len(outputs) == count else ["\n".join(outputs) or printed] * count
