"""Asks a model over the chat completions API. It is offered no tools."""

import json
import os
import re
import threading
from contextlib import suppress
from typing import Any

from workbench.config.loop import ChatOptions
from workbench.evidence.redaction import MASK
from workbench.loop.generating.streams import REST, Refusal, Reply

PAUSES = (1.0, 2.0, 4.0, 8.0)
"""The seconds before each retry, unless the server asks for others."""
_LONGEST_PAUSE = 60
_MOST_BYTES = 64 * 2**20
_ABOUT_THE_PROMPT = (400, 413, 422)
_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>\s*", re.DOTALL)


def ask(
    options: ChatOptions, timeout: int, prompt: str, so_far: str, values: dict[str, str], cancel: threading.Event | None
) -> Reply:
    """With `so_far`, ask for the rest of that answer. Raises `Refusal`."""
    messages = [{"role": "user", "content": prompt}]
    if values:
        task = f"You write the file {values['output']} from {values['item']}. This is attempt {values['attempt']}."
        messages.insert(0, {"role": "system", "content": f"{task} Answer with the whole file in one code fence."})
    if so_far:
        messages += [{"role": "assistant", "content": so_far}, {"role": "user", "content": REST}]
    settings = {"max_tokens": options.max_tokens, "temperature": options.temperature}
    request = {"model": options.model, "messages": messages} | {k: v for k, v in settings.items() if v is not None}
    key = _key(options)
    try:
        return _read(_send(options, json.dumps(request).encode(), key, timeout, cancel or threading.Event()))
    except Refusal as refusal:  # A server may quote the key that it refuses.
        raise Refusal(refusal.state, refusal.why.replace(key, MASK) if key else refusal.why) from None


def _key(options: ChatOptions) -> str:
    if options.api_key_env is None:
        return ""
    key = os.environ.get(options.api_key_env, "").strip()
    if not re.fullmatch(r"[!-~]+", key):
        raise Refusal("blocked", f"has no key. Set the environment variable {options.api_key_env} to it")
    return key


def _send(options: ChatOptions, body: bytes, key: str, timeout: int, cancel: threading.Event) -> bytes:
    from workbench.files.http import Unreachable, post

    url = options.base_url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    headers = {"Content-Type": "application/json", "User-Agent": "workbench"}
    headers |= {"Authorization": f"Bearer {key}"} if key else {}
    for pause in (*PAUSES, None):
        asked = ""
        try:
            reply = post(url, body, headers, timeout=timeout, most=_MOST_BYTES, cancel=cancel)
        except Unreachable as error:
            raise Refusal("blocked", f"cannot be reached at {url}: {error}") from None
        except TimeoutError:
            raise Refusal("failed", f"timed out after {timeout} seconds") from None
        except OSError as error:
            trouble = f"broke off its answer: {error}"
        else:
            if reply.status == 200:
                return reply.body
            trouble, asked = f"answered {reply.status} at {url}: {_message(reply.body)}", reply.retry_after
            if reply.status not in (408, 429) and reply.status < 500:
                raise Refusal("failed" if reply.status in _ABOUT_THE_PROMPT else "blocked", trouble)
        if pause is None or cancel.wait(min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else pause):
            break
    raise Refusal("blocked", f"was asked {len(PAUSES) + 1} times, and {trouble}")


def _message(body: bytes) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(body)["error"]["message"])
    return " ".join(body.decode(errors="replace").split())


def _read(body: bytes) -> Reply:
    try:
        completion = json.loads(body)
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        message, ended = choice["message"], choice.get("finish_reason")
        text = _THOUGHTS.sub("", _text(message.get("content")))
        tokens = int(usage.get("prompt_tokens") or 0), int(usage.get("completion_tokens") or 0)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refusal("blocked", f"did not answer as the chat completions API does: {_message(body)}") from None
    if message.get("tool_calls") or message.get("function_call") or ended in ("tool_calls", "function_call"):
        raise Refusal("contaminated", "called a tool, though none was offered")
    if message.get("refusal") or ended in ("content_filter", "error", "abort"):
        raise Refusal("failed", f"did not finish: {message.get('refusal') or ended}")
    if ended == "length" and not text:
        raise Refusal("failed", "reached its token limit before it wrote anything. Raise max_tokens")
    return Reply([text], cut=ended == "length", tokens_in=tokens[0], tokens_out=tokens[1])


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return "" if content is None else "".join([content])
