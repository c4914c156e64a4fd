"""The turns of a Codex rollout."""

import re

from workbench.evidence.shell_tools import is_mcp, line_of, mcp_result, patched
from workbench.evidence.transcripts.codex_subagents import subagent_rollouts, timed_events
from workbench.evidence.transcripts.codex_text import result, script_outputs, script_steps, shell_line
from workbench.evidence.transcripts.draft import Reader
from workbench.evidence.transcripts.records import (
    Malformed,
    TranscriptRecord,
    code,
    optional,
    parse,
    prose,
    table,
    text,
)
from workbench.evidence.turns import Command, Edit

KINDS = ("session_meta", "event_msg", "response_item", "turn_context")
_SHELLS = ("exec_command", "shell", "shell_command", "container.exec", "local_shell")


class Codex(Reader):
    def __init__(self, path: str, ancestors: tuple[str, ...] = ()) -> None:
        super().__init__(path)
        self.ancestors = ancestors
        """The rollouts of the agents that started this one."""
        self.subagents: list[str] = []
        """The ids of the agents that this one has started."""
        self.has_spawned = False
        self._reset()

    def _reset(self) -> None:
        self.spawns: set[str] = set()
        self.behind_mcp: set[str] = set()
        self.script_slots: list[int] = []
        self.closed = False
        self.started_at = 0
        self.script = ""
        """The call id of the script that is running."""
        self.waiting: dict[str | None, list[int]] = {}
        """Commands that scripts name and no record has confirmed, by line; computed lines are under None."""
        self.script_edits: list[int] = []
        self.latest: dict[str, int] = {}
        self.polls: dict[str, str] = {}
        self.confirmed: set[int] = set()
        self.misleading: set[int] = set()

    def begin(self, turn_id: str | None, time: str = "") -> None:
        if self.has_spawned and self.draft.began:
            self._add_subagents(until=time or "~")
        super().begin(turn_id, time)
        self._reset()

    def _add_subagents(self, until: str) -> None:
        """Merge in, by their timestamps, what subagents did during the turn. Each has a rollout beside this one."""
        draft = self.draft
        # A forked rollout begins with a copy of its parent's turns, spawns included.
        named = [] if self.ancestors else self.subagents
        paths = [path for path in subagent_rollouts(self.path, self.session or "", named) if path not in self.ancestors]
        for path in paths:
            try:
                for turn, time, event in timed_events(Codex(path, (*self.ancestors, self.path))):
                    is_copied = turn and (turn == draft.id or self.earlier(turn))
                    if draft.began <= time < until and not is_copied:
                        draft.add(event, time)
            except (OSError, Malformed) as error:
                draft.damage = draft.damage or f"a subagent's rollout cannot be read: {error}"
        if paths:
            draft.sort_by_time()

    def turn_named(self, record: TranscriptRecord) -> str:
        if record.get("type") not in KINDS:
            return ""
        payload = table(record, "payload")
        passed = payload.get("internal_chat_message_metadata_passthrough")
        return optional(payload, "turn_id") or (optional(passed, "turn_id") if isinstance(passed, dict) else "")

    def take(self, record: TranscriptRecord) -> None:
        source = text(record, "type")
        if source not in KINDS:
            return
        payload = table(record, "payload")
        if source == "session_meta":
            self.session = self.session or optional(payload, "id") or optional(payload, "session_id") or None
            return
        kind = source if source == "turn_context" else text(payload, "type")
        named, time = self.turn_named(record), str(record.get("timestamp") or "")
        if named and named != self.draft.id:
            opens = kind in ("task_started", "turn_started", "turn_context")
            if not opens and (self.earlier(named) or (self.draft.id and not self.closed and not self.draft.damage)):
                return
            self.begin(named, time)
        elif not named and (kind == "task_started" or (kind == "user_message" and self._between_turns())):
            self.begin(None, time)
        self.draft.now = time
        if source == "event_msg":
            self._event(kind, payload)
        elif source == "response_item":
            self._response(kind, payload)

    def _between_turns(self) -> bool:
        """Files from before turn ids have only the prompt after an answer to mark a turn."""
        return self.draft.id is None and bool(self.draft.answer)

    def _event(self, kind: str, payload: TranscriptRecord) -> None:
        if kind in ("task_started", "turn_started"):
            began = payload.get("started_at")
            self.started_at = began if isinstance(began, int) else 0
        elif kind in ("task_complete", "turn_complete", "turn_aborted"):
            self.draft.answer = optional(payload, "last_agent_message") or self.draft.answer
            self.closed = True
        elif kind == "agent_message":
            self._say(payload, text(payload, "message"))
        elif kind == "exec_command_end":
            self._execution(text(payload, "call_id"), payload)
        elif kind == "patch_apply_end":
            self._change(text(payload, "call_id"), payload)
        elif kind == "item_completed":
            item = table(payload, "item")
            began = payload.get("started_at_ms")
            if item.get("type") == "CommandExecution":
                if not (isinstance(began, int) and 0 < began < self.started_at * 1000):
                    self._execution(text(item, "id"), item)
            elif item.get("type") == "FileChange":
                self._change(text(item, "id"), item)
            elif item.get("type") == "AgentMessage":
                self._say(item, prose(item, "content"))

    def _say(self, message: TranscriptRecord, words: str) -> None:
        if message.get("phase") != "commentary":
            self.draft.answer = words

    def _response(self, kind: str, payload: TranscriptRecord) -> None:
        if kind == "message" and payload.get("role") == "assistant":
            self._say(payload, prose(payload, "content"))
        elif kind in ("function_call", "custom_tool_call", "local_shell_call"):
            if self.closed and self.draft.damage:
                # The unreadable line may have been the start of another turn.
                return
            self.draft.answer = ""
            self._call(kind, text(payload, "call_id"), payload)
        elif kind in ("function_call_output", "custom_tool_call_output"):
            self._output(text(payload, "call_id"), payload)

    def _call(self, kind: str, call: str, payload: TranscriptRecord) -> None:
        name = "local_shell" if kind == "local_shell_call" else text(payload, "name")
        if kind == "custom_tool_call":
            if name == "apply_patch":
                self.draft.add(Edit(call, patched(text(payload, "input"))))
            elif name == "exec":
                self._script(call, text(payload, "input"))
        elif name == "wait" and self.script_slots:
            self.script = call
        elif name == "spawn_agent":
            self.spawns.add(call)
            self.has_spawned = True
        elif is_mcp(tool := optional(payload, "namespace") + name):
            if line := line_of(tool, parse(text(payload, "arguments").encode(errors="replace") or b"{}")):
                self.draft.add(Command(call, line, "running"))
                self.behind_mcp.add(call)
        elif name in (*_SHELLS, "write_stdin", "apply_patch"):
            written = "" if kind == "local_shell_call" else text(payload, "arguments")
            arguments = parse(written.encode(errors="replace")) if written else table(payload, "action")
            if name == "write_stdin":
                self.polls[call] = str(arguments.get("session_id"))
            elif name == "apply_patch":
                self.draft.add(Edit(call, patched(text(arguments, "input"))))
            else:
                argv = arguments.get("cmd", arguments.get("command"))
                line = shell_line(argv)
                if isinstance(argv, list) and argv[0] == "apply_patch":
                    self.draft.add(Edit(call, patched(argv[-1])))
                    return
                self.latest[line] = slot = self.draft.add(Command(call, line, "running"))
                if "Output:" in str(arguments) and "\\n" in str(arguments):
                    self.misleading.add(slot)

    def _script(self, call: str, script: str) -> None:
        self.script = call
        # A script that only polls prints more of the last command's output.
        self.script_slots = self.script_slots[-1:] if "write_stdin" in script and "exec_command" not in script else []
        for number, step in enumerate(script_steps(script)):
            name = f"{call}#{number}" if number else call
            if isinstance(step, tuple):
                self.script_edits.append(self.draft.add(Edit(f"{call}#{number}", step)))
            else:
                slot = self.draft.add(Command(name, script if step is None else step, "unknown"))
                self.confirmed.add(slot)
                self.script_slots.append(slot)
                self.waiting.setdefault(step, []).append(slot)

    def _script_output(self, printed: str) -> None:
        """What a script printed is all that is known of its commands, where no record has confirmed them."""
        header, _, output = printed.partition("Output:\n")
        for slot, own in zip(self.script_slots, script_outputs(output, len(self.script_slots)), strict=True):
            if (command := self.draft.command(slot)) and command.state == "unknown" and not command.broke_off:
                is_late_poll = "write_stdin failed: Unknown process id" in own  # The command had ended already.
                if header.startswith(("Script failed", "Script terminated", "aborted")) and not is_late_poll:
                    self.draft.break_off(slot, command.output + own)
                else:
                    self.draft.settle(slot, "unknown", None, command.output + own)

    def _output(self, call: str, payload: TranscriptRecord) -> None:
        draft = self.draft
        if call in self.spawns:
            self.subagents += re.findall(r'"agent_id": ?"([\w-]+)"', prose(payload, "output"))
        if call in self.behind_mcp:
            exit_code, output = mcp_result(payload.get("output"))
            draft.settle(draft.slots[call], "unknown" if exit_code is None else "ended", exit_code, output)
            return
        if call == self.script:
            self._script_output(prose(payload, "output"))
            self.script = ""
            self.script_edits.clear()
            self.waiting.pop(None, None)
            return
        slot = draft.processes.get(self.polls.pop(call)) if call in self.polls else draft.slots.get(call)
        if slot is None or slot in self.confirmed:
            return
        written = prose(payload, "output")
        outcome = result(written, slot in self.misleading)
        command = draft.command(slot)
        if command is None:
            if outcome.exit_code or outcome.state == "refused" or written.startswith("apply_patch verification failed"):
                draft.events[slot] = None
        elif command.state != "ended" and (command.id == call or outcome.state in ("ended", "running")):
            draft.settle(slot, outcome.state, outcome.exit_code, command.output + outcome.output)
            if outcome.process:
                draft.processes[outcome.process] = slot

    def _execution(self, name: str, item: TranscriptRecord) -> None:
        draft = self.draft
        line, status = shell_line(item.get("command")), code(item, "exit_code")
        output = optional(item, "aggregated_output") or optional(item, "stdout") + optional(item, "stderr")
        if item.get("source") == "unified_exec_interaction":
            # This reports a poll, whose code can be 0 while the process lives on.
            return
        slot = draft.slots.get(name)
        if slot is None:
            slot = self._expected(line, str(item.get("process_id")))
        if slot is None:
            if not self.script and self.earlier(name):
                return
            slot = draft.add(Command(name, line, "unknown"))
        if not (old := draft.command(slot)):
            return
        draft.slots[name] = slot
        draft.events[slot] = old._replace(id=name, line=line)
        self.confirmed.add(slot)
        if item.get("status") == "declined":
            draft.settle(slot, "refused", None, output)
        elif item.get("status") == "in_progress":
            draft.settle(slot, "running", None, output)
            self.confirmed.discard(slot)
        elif status is None:
            draft.settle(slot, old.state if old.state == "ended" else "unknown", old.exit_code, output)
            self.confirmed.discard(slot)
        elif status == 0 and (old.exit_code or item.get("status") == "failed"):
            raise Malformed("its exit code 0 contradicts a recorded failure")
        else:
            draft.settle(slot, "ended", status, output or old.output)

    def _expected(self, line: str, process: str) -> int | None:
        """The place of the call that began this execution under another id."""
        for slot in (self.draft.processes.get(process), self.latest.get(line)):
            if (command := self.draft.command(slot)) and command.line == line and slot not in self.confirmed:
                return slot
        slots = self.waiting.get(line) or self.waiting.get(None)
        return slots.pop(0) if slots else None

    def _change(self, name: str, item: TranscriptRecord) -> None:
        draft = self.draft
        changes = item.get("changes") or {}
        if isinstance(changes, list) and all(isinstance(change, dict) for change in changes):
            changes = {text(change, "path"): change for change in changes}
        if not isinstance(changes, dict):
            raise Malformed('"changes" does not list files')
        moved = [optional(change, "move_path") for change in changes.values() if isinstance(change, dict)]
        edit = Edit(name, (*changes, *filter(None, moved)))
        if self.script_edits and name not in draft.slots:
            draft.events[self.script_edits.pop(0)] = None
        slot = draft.add(edit)
        if item.get("success") is False or item.get("status") in ("failed", "declined"):
            draft.events[slot] = None
        elif edit.paths and not draft.command(slot):
            draft.events[slot] = edit
