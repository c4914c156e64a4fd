"""One hook process: it records a command, or decides whether the agent may stop."""

import json
import sys
from typing import Any

from workbench.evidence.hooks import log
from workbench.evidence.hooks.events import record_of, text_of


def serve(host: str, *, strict: bool = True) -> int:
    """Both hosts take exit code 1 as a hook that failed: they show its message, and go on."""
    try:
        event = json.loads(sys.stdin.buffer.read())
        if not isinstance(event, dict) or not isinstance(event.get("hook_event_name"), str):
            raise ValueError("it has no hook_event_name")
    except (ValueError, RecursionError) as error:
        sys.stderr.write(f"workbench: standard input is not a hook event ({error}), so nothing was checked.\n")
        return 1
    try:
        if reply := handle(host, event, strict=strict):
            sys.stdout.write(json.dumps(reply) + "\n")
    except Exception as error:
        sys.stderr.write(f"workbench: this event was not recorded or checked: {error}\n")
        return 1
    return 0


def handle(host: str, event: dict[str, Any], *, strict: bool = True) -> dict[str, str] | None:
    """`strict`: block on every claim that is not PASS, even where a notice would do."""
    session = text_of(event.get("session_id")) or None
    turn = text_of(event.get("turn_id" if host == "codex" else "prompt_id")) or None
    path = log.path_of(host, session, turn)
    about = {"host": host, "session": session, "turn": turn, "cwd": text_of(event.get("cwd"))}
    if event["hook_event_name"] == "Stop":
        from workbench.evidence.hooks.stop import on_stop

        return on_stop(event, path, about, strict=strict)
    is_tool_use = event["hook_event_name"] in ("PostToolUse", "PostToolUseFailure")
    if is_tool_use and session and turn and (record := record_of(host, event)):
        if host == "codex" and event.get("agent_id"):  # Its turn is its own, and the parent's is not named.
            log.append(log.subagents_path(host, session), record)
        else:
            log.append(path, {**about, **record})
    return None
