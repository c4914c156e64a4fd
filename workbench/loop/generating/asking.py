"""Asks a generator until its answer is whole. A program runs in an empty folder."""

import os
import threading
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from workbench.config.loop import GeneratorOptions
from workbench.config.loop_layers import filled
from workbench.evidence.redaction import redact
from workbench.files import process
from workbench.files.folders import temporary_folder
from workbench.loop.generating import chat
from workbench.loop.generating.fences import parse
from workbench.loop.generating.joining import join
from workbench.loop.generating.streams import REST, Refusal, Reply, read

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
_TOLD = {"WORKBENCH_ITEM": "item", "WORKBENCH_OUTPUT": "output", "WORKBENCH_ATTEMPT": "attempt"}


class Generated(NamedTuple):
    state: Literal["whole", "failed", "blocked", "contaminated"]
    text: str
    """The assembled file."""
    problem: str
    """Why it is not whole, redacted."""
    tokens_in: int = 0
    tokens_out: int = 0


def told(values: Mapping[str, str]) -> dict[str, str]:
    """The environment variables that tell a draft command or a generator its item and attempt."""
    return {name: values[key] for name, key in _TOLD.items() if key in values}


def generate(
    options: GeneratorOptions,
    prompt: str,
    *,
    suffix: str,
    values: dict[str, str] | None = None,
    cancel: threading.Event | None = None,
) -> Generated:
    """`values` are what the references to the item and the attempt stand for."""
    replies: list[Reply] = []

    def ask(so_far: str) -> Reply:
        if options.openai:
            replies.append(chat.ask(options.openai, options.timeout_seconds, prompt, so_far, values or {}, cancel))
        else:
            whole = f"{prompt}\n\n{REST} Your answer so far:\n\n{so_far}" if so_far else prompt
            replies.append(_ask_program(options, whole, values or {}, cancel))
        return replies[-1]

    try:
        answer = Generated("whole", _whole_file(ask, suffix), "")
    except Refusal as refusal:
        printable = f"The generator {refusal.why}".encode(errors="replace").decode()
        answer = Generated(refusal.state, "", redact(printable)[:_PROBLEM_LENGTH])
    tokens_in, tokens_out = sum(one.tokens_in for one in replies), sum(one.tokens_out for one in replies)
    return answer._replace(tokens_in=tokens_in, tokens_out=tokens_out)


def _whole_file(ask: Callable[[str], Reply], suffix: str) -> str:
    text = ""
    for _ in range(1 + CONTINUATIONS):
        reply = ask(text)
        if not any(reply.messages) and not reply.cut:
            raise Refusal("failed", "was cut off and sent no more" if text else "gave an empty answer")
        for index, message in enumerate(reply.messages):
            text = join(text, message, suffix, resumed=index == 0 or _is_open(text, suffix))
        try:
            if len(text.encode()) > LARGEST:
                raise Refusal("failed", "gave an answer of more than 16 MB")
        except UnicodeEncodeError:
            raise Refusal("failed", "gave an answer that is not UTF-8") from None
        parsed = parse(text, suffix)
        if not reply.cut and not parsed.unclosed:
            if not parsed.text.strip():
                raise Refusal("failed", f"gave an empty answer: it holds no {suffix} file")
            return parsed.text
    raise Refusal("failed", f"was still cut off after {CONTINUATIONS} requests for the rest")


def _is_open(text: str, suffix: str) -> bool:
    return parse(text, suffix).unclosed is not None


def _argv(options: GeneratorOptions) -> tuple[str, ...]:
    if not options.preset:
        return options.command
    model = ("--model", options.model) if options.model else ()
    return (*_PRESETS[options.preset], *model, *(("-",) if options.preset == "codex" else ()))


def _ask_program(
    options: GeneratorOptions, prompt: str, values: dict[str, str], cancel: threading.Event | None
) -> Reply:
    argv = [filled(word, values) for word in _argv(options)]
    with temporary_folder("workbench-generator-") as folder:
        env = {**os.environ, **told(values), "PWD": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
        env.pop("OLDPWD", None)
        stdin = prompt.encode(errors="replace")
        # A stream holds the answer twice, escaped.
        done = process.run(
            argv, cwd=folder, timeout=options.timeout_seconds, stdin=stdin, env=env, keep=4 * LARGEST, cancel=cancel
        )
    if done.start_error:
        raise Refusal("blocked", f"cannot start: {argv[0]}: {done.start_error}")
    # Bytes that are not UTF-8 stay as surrogates, so that tool use around them is still seen.
    reply = read(done.stdout.decode(errors="surrogateescape"), options.preset or options.stream)
    if reply.tool:
        raise Refusal("contaminated", f"had or used tools: its stream shows {reply.tool}")
    if done.cancelled:
        raise Refusal("blocked", "was cancelled")
    if done.timed_out:
        raise Refusal("failed", f"timed out after {options.timeout_seconds} seconds")
    if done.stdout_truncated:
        raise Refusal("failed", "gave an answer of more than 16 MB")
    if done.exit_code:
        # A cut can split a secret, which redaction then misses.
        said = "" if done.stderr_truncated else redact(done.stderr.decode(errors="replace")).strip()
        detail = said[-_PROBLEM_LENGTH // 2 :] or reply.error
        raise Refusal("failed", f"exited with {done.exit_code}" + (f": {detail}" if detail else ""))
    if reply.error:
        raise Refusal("failed", f"failed: {reply.error}")
    return reply
