"""Runs a generator in an empty folder until its answer is whole."""

import os
import threading
from typing import Literal, NamedTuple

from workbench.config.loop import GeneratorOptions
from workbench.evidence.redaction import redact
from workbench.files import process
from workbench.files.folders import temporary_folder
from workbench.loop.generating.fences import parse
from workbench.loop.generating.joining import join
from workbench.loop.generating.streams import Reply, read

LARGEST = 16 * 2**20
CONTINUATIONS = 8
_PROBLEM_LENGTH = 2000
_PRESETS = {
    "claude": (
        *("claude", "-p", "--tools", "", "--strict-mcp-config", "--disallowedTools", "mcp__*", "--safe-mode"),
        *("--no-session-persistence", "--output-format", "stream-json", "--verbose"),
    ),
    "codex": (
        *("codex", "exec", "--json", "--ephemeral", "--sandbox", "read-only", "--skip-git-repo-check"),
        *("--ignore-user-config", "--ignore-rules", "--disable", "hooks", "--disable", "shell_tool"),
        *("-c", 'web_search="disabled"'),
    ),
}
_REST = (
    "\n\nYour answer was cut off. Continue from exactly where it stops, and write only the rest."
    " Your answer so far:\n\n"
)

GeneratedState = Literal["whole", "failed", "blocked", "contaminated"]


class Generated(NamedTuple):
    state: GeneratedState
    text: str
    """The assembled file."""
    problem: str
    """Why it is not whole, redacted."""


def generate(
    options: GeneratorOptions, prompt: str, *, suffix: str, cancel: threading.Event | None = None
) -> Generated:
    text = ""
    for _ in range(1 + CONTINUATIONS):
        reply = _ask(options, prompt + _REST + text if text else prompt, cancel)
        if isinstance(reply, Generated):
            return reply
        if not any(reply.messages) and not reply.cut:
            return _refuse("failed", "was cut off and sent no more" if text else "gave an empty answer")
        for index, message in enumerate(reply.messages):
            text = join(text, message, suffix, resumed=index == 0 or _is_open(text, suffix))
        try:
            if len(text.encode()) > LARGEST:
                return _refuse("failed", "gave an answer of more than 16 MB")
        except UnicodeEncodeError:
            return _refuse("failed", "gave an answer that is not UTF-8")
        parsed = parse(text, suffix)
        if not reply.cut and not parsed.unclosed:
            if not parsed.text.strip():
                return _refuse("failed", f"gave an empty answer: it holds no {suffix} file")
            return Generated("whole", parsed.text, "")
    return _refuse("failed", f"was still cut off after {CONTINUATIONS} requests for the rest")


def _is_open(text: str, suffix: str) -> bool:
    return parse(text, suffix).unclosed is not None


def _argv(options: GeneratorOptions) -> tuple[str, ...]:
    if not options.preset:
        return options.command
    model = ("--model", options.model) if options.model else ()
    return (*_PRESETS[options.preset], *model, *(("-",) if options.preset == "codex" else ()))


def _ask(options: GeneratorOptions, prompt: str, cancel: threading.Event | None) -> Reply | Generated:
    argv = _argv(options)
    with temporary_folder("workbench-generator-") as folder:
        env = {**os.environ, "PWD": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
        env.pop("OLDPWD", None)
        stdin = prompt.encode(errors="replace")
        # A stream holds the answer twice, escaped.
        done = process.run(
            argv, cwd=folder, timeout=options.timeout_seconds, stdin=stdin, env=env, keep=4 * LARGEST, cancel=cancel
        )
    if done.start_error:
        return _refuse("blocked", f"cannot start: {argv[0]}: {done.start_error}")
    # Bytes that are not UTF-8 stay as surrogates, so that tool use around them is still seen.
    reply = read(done.stdout.decode(errors="surrogateescape"), options.preset or options.stream)
    if reply.tool:
        return _refuse("contaminated", f"had or used tools: its stream shows {reply.tool}")
    if done.cancelled:
        return _refuse("blocked", "was cancelled")
    if done.timed_out:
        return _refuse("failed", f"timed out after {options.timeout_seconds} seconds")
    if done.stdout_truncated:
        return _refuse("failed", "gave an answer of more than 16 MB")
    if done.exit_code:
        # A cut can split a secret, which redaction then misses.
        said = "" if done.stderr_truncated else redact(done.stderr.decode(errors="replace")).strip()
        detail = said[-_PROBLEM_LENGTH // 2 :] or reply.error
        return _refuse("failed", f"exited with {done.exit_code}" + (f": {detail}" if detail else ""))
    return _refuse("failed", f"failed: {reply.error}") if reply.error else reply


def _refuse(state: GeneratedState, why: str) -> Generated:
    printable = f"The generator {why}".encode(errors="replace").decode()
    return Generated(state, "", redact(printable)[:_PROBLEM_LENGTH])
