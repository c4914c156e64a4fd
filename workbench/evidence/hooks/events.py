"""From a host's hook events, and its transcript, to a turn."""

import re
from typing import Any

from workbench.evidence.hooks.log import HookRecord
from workbench.evidence.redaction import redact
from workbench.evidence.shell_tools import EDITORS, is_mcp, line_of, mcp_result, patched
from workbench.evidence.turns import OUTPUT_KEPT, Command, CommandState, Edit

_LINE_KEPT = 20_000
_MARGIN = 20_000
"""How much more is redacted than kept, so that a secret is not cut in two and left unrecognised."""


def text_of(value: object) -> str:
    return value if isinstance(value, str) else ""


def record_of(host: str, event: dict[str, Any]) -> HookRecord | None:
    """What to remember of a PostToolUse or PostToolUseFailure event."""
    given = event["tool_input"] if isinstance(event.get("tool_input"), dict) else {}
    name, line = text_of(event.get("tool_use_id")), text_of(given.get("command"))
    failed = event["hook_event_name"] == "PostToolUseFailure"
    tool = text_of(event.get("tool_name"))
    if tool.rpartition("__")[2] in (*EDITORS, "apply_patch") and not failed:
        paths = [text_of(given.get(key)) for key in ("file_path", "notebook_path") if key in given]
        paths += patched(line) if line else ()
        return {"edit": [name, [redact(path) for path in paths]]}
    if not (line := line_of(tool, given)):
        return None
    response = event.get("tool_response")
    state: CommandState = "unknown"
    code, output = None, text_of(response)
    broke_off = failed
    if failed:
        output = text_of(event.get("error"))
        if first := re.match(r"Exit code (-?\d{1,9})(?:\n|$)", output):
            state, code = "ended", int(first[1]) or 1
    elif is_mcp(tool):
        code, output = mcp_result(response)
        state = "unknown" if code is None else "ended"
    elif host == "claude" and isinstance(response, dict):
        output = "\n".join(filter(None, map(text_of, (response.get("stdout"), response.get("stderr")))))
        if response.get("backgroundTaskId") or given.get("run_in_background"):
            state = "running"
        elif response.get("interrupted"):
            broke_off = True
        else:  # The host explains an exit code of 1 that it reports as success.
            state, code = "ended", 1 if response.get("returnCodeInterpretation") else 0
    # The end of a line decides whose exit code it has, so a line that is cut short proves nothing.
    if len(line) > _LINE_KEPT:
        line = f"{line[:_LINE_KEPT]} ("
    output = redact(output[-OUTPUT_KEPT - _MARGIN :])[-OUTPUT_KEPT:]
    record: HookRecord = {"command": [name, redact(line), state, code, output, code == 0]}
    return {**record, "broke_off": True} if broke_off and code is None else record


def events_of(records: list[HookRecord]) -> list[Command | Edit]:
    events: list[Command | Edit] = []
    for record in records:
        if "command" in record:
            events.append(Command(*record["command"])._replace(broke_off=bool(record.get("broke_off"))))
        elif "edit" in record:
            events.append(Edit(record["edit"][0], tuple(record["edit"][1])))
    return events


def merged(recorded: list[Command | Edit], transcribed: tuple[Command | Edit, ...]) -> tuple[Command | Edit, ...]:
    """The transcript knows exit codes and the order of starting; it may lag, so the hooks' own record fills it in."""
    events = list(transcribed)
    places = {event.id: index for index, event in enumerate(events) if event.id}
    claimed = {places[event.id] for event in recorded if event.id in places}
    late: list[tuple[int, Command | Edit]] = []
    after = -1
    for event in recorded:
        at = places.get(event.id)
        if at is None:
            # A host may give one command different ids in the two places.
            at = next((i for i in range(after + 1, len(events)) if i not in claimed and _same(event, events[i])), None)
        if at is None:
            late.append((after, event))
            continue
        claimed.add(at)
        after = max(after, at)
        if isinstance(event, Command) and (event.state == "ended" or _lacks_output(events[at])):
            events[at] = event
    # What the transcript lacks altogether came after all that it has, unless a later record says otherwise.
    order = [*enumerate(events), *((len(events) if at == after else at + 0.5, event) for at, event in late)]
    return tuple(event for _, event in sorted(order, key=lambda pair: pair[0]))


def _lacks_output(transcribed: Command | Edit) -> bool:
    """A script's command may be named in the transcript with nothing of what it printed."""
    if not isinstance(transcribed, Command):
        return False
    return transcribed.state == "unknown" and not transcribed.output.strip() and not transcribed.broke_off


def _same(recorded: Command | Edit, transcribed: Command | Edit) -> bool:
    if isinstance(recorded, Command) and isinstance(transcribed, Command):
        return recorded.line in (transcribed.line, redact(transcribed.line))
    return isinstance(recorded, Edit) and isinstance(transcribed, Edit) and recorded.paths == transcribed.paths
