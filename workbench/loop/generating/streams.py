"""Reads what a generator printed: plain text, or the event stream of `claude -p` or `codex exec`."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

Event = dict[str, Any]
REST = "Your answer was cut off. Continue from exactly where it stops, and write only the rest."
_CODEX = ("thread.", "turn.", "item.")
_CLAUDE = {
    "system": ("subtype",),
    "assistant": ("message",),
    "user": ("message",),
    "result": ("subtype", "is_error", "result"),
    "stream_event": ("event",),
}


class Refusal(Exception):
    """Why a generator gave no usable answer."""

    def __init__(self, state: Literal["failed", "blocked", "contaminated"], why: str) -> None:
        super().__init__(why)
        self.state = state
        self.why = why


@dataclass
class Reply:
    messages: list[str] = field(default_factory=list)
    cut: bool = False
    error: str = ""
    tool: str = ""
    tokens_in: int = 0
    tokens_out: int = 0


def read(output: str, stream: str | None) -> Reply:
    """Tool use is looked for in both grammars, whichever one is declared."""
    events, broken = _events(output)
    found = next(filter(None, map(_grammar, events)), "text")
    tool = next(filter(None, map(_tool, events)), "")
    # A file that quotes a stream in a fence is not a stream.
    kind = stream or ("text" if output.lstrip().startswith("```") or "\n```" in output else found)
    if kind == "text":
        return Reply([output], tool=tool)
    if kind != found:
        return Reply(error=f"its output is not a {kind} stream", tool=tool)
    try:
        reply = _claude(events) if kind == "claude" else _codex(events)
    except (AttributeError, KeyError, TypeError):
        reply = Reply(error="its stream has a record of an unknown shape")
    if broken:
        reply.error = reply.error or "its stream has a broken record"
    reply.tool = tool
    return reply


def _events(output: str) -> tuple[list[Event], bool]:
    """The records, and whether one is unreadable with others after it, which loses part of the answer."""
    events: list[Event] = []
    unread = broken = False
    if '"type"' in output:
        for line in output.split("\n"):
            if line.lstrip().startswith("{"):
                broken, unread = broken or unread, True
                with suppress(ValueError, RecursionError):
                    events.append(json.loads(line))
                    unread = False
    return events, broken


def _grammar(event: Event) -> str:
    kind = str(event.get("type"))
    if kind.startswith(_CODEX) or (kind == "error" and "message" in event):
        return "codex"
    return "claude" if any(key in event for key in _CLAUDE.get(kind, ())) else ""


def _mapping(value: object) -> Event:
    return value if isinstance(value, dict) else {}


def _tool(event: Event) -> str:
    kind = str(event.get("type"))
    if kind.startswith("item."):
        item = _mapping(event.get("item")).get("type")
        return "" if item in ("agent_message", "reasoning", "error") else f"an item of type {item}"
    if kind in ("tool_use", "tool_result", "tool_progress", "tool_use_summary"):
        return f"a {kind} record"
    if _grammar(event) != "claude":
        return ""
    for key in ("tools", "mcp_servers", "parent_tool_use_id", "tool_use_result", "permission_denials"):
        if event.get(key):
            return f"{key}: {json.dumps(event[key])}"
    message = _mapping(event.get("message"))
    if "tool_use" in (event.get("stop_reason"), message.get("stop_reason")):
        return "a stop for tool_use"
    if any(_mapping(_mapping(event.get("usage")).get("server_tool_use")).values()):
        return "server_tool_use"
    content = message.get("content")
    blocks = [*(content if isinstance(content, list) else ()), _mapping(event.get("event")).get("content_block")]
    for block in map(_mapping, blocks):
        if "tool" in str(block.get("type")):
            return f"{block['type']} {block.get('name', '')}".strip()
    return ""


def _claude(events: list[Event]) -> Reply:
    reply, ended = Reply(), False
    for event in events:
        if event.get("type") == "assistant":
            message, error = event["message"], event.get("error")
            content = message["content"]
            text = content if isinstance(content, str) else "".join(b["text"] for b in content if b["type"] == "text")
            # The text of an error record is the program's notice, not the model's answer.
            if text and not (error and (message.get("model") == "<synthetic>" or text.startswith("API Error"))):
                reply.messages.append(text)
            ended = False
            reply.cut = bool(error or event.get("aborted")) or message.get("stop_reason") == "max_tokens"
            reply.error = str(error) if error and error != "max_output_tokens" else ""
        elif event.get("type") == "result":
            ended, stop = True, event.get("stop_reason")
            reply.cut = reply.cut or stop == "max_tokens"
            subtype = event.get("subtype", "success")
            if subtype != "success" or stop == "refusal" or (event.get("is_error") and not reply.cut):
                reply.error = str(event.get("errors") or event.get("result") or stop or subtype)
                return reply
            if not reply.messages and event.get("result") and not event.get("is_error"):
                reply.messages.append("".join([event["result"]]))
    reply.cut = reply.cut or not ended
    return reply


def _codex(events: list[Event]) -> Reply:
    reply, notice = Reply(cut=True), ""
    for event in events:
        kind = event.get("type")
        if kind == "item.completed" and event["item"]["type"] == "agent_message":
            reply.messages.append("".join([event["item"]["text"]]))
            reply.cut = True
        elif kind == "turn.completed":
            reply.cut, notice = False, ""
        elif kind == "turn.failed":
            reply.error = str(_mapping(event.get("error")).get("message") or event.get("message") or kind)
        elif kind == "error":  # Codex also prints one when it reconnects, and then completes the turn.
            notice = str(event.get("message") or _mapping(event.get("error")).get("message") or kind)
    reply.error = reply.error or notice
    return reply
