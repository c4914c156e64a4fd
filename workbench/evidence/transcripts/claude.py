"""The turns of a Claude Code transcript."""

import os
import re
import shlex

from workbench.evidence.shell_tools import EDITORS, is_mcp, line_of, mcp_result
from workbench.evidence.transcripts.draft import Reader
from workbench.evidence.transcripts.records import TranscriptRecord, blocks, code, lines, optional, prose, table, text
from workbench.evidence.turns import OUTPUT_KEPT, Command, Edit
from workbench.files import kind_of, names_in, open_regular

_NO_PROMPTS = ("<task-notification>", "<local-command-", "<bash-stdout>", "[Request interrupted", "Stop hook feedback:")
_FROM_A_TEAMMATE = "<teammate-message"
_REFUSAL = r"The user doesn't want|<tool_use_error>|Permission (?:to|for) |PreToolUse:|Claude requested permission"
_NOTICE = (
    r"\s*<task-notification>\s*(?:<task-id>([^<]*)</task-id>\s*)?(?:<tool-use-id>([^<]*)</tool-use-id>\s*)?"
    r"(?:<(?!status|summary)[\w-]+>[^<]*</[\w-]+>\s*)*<status>(\w+)</status>\s*<summary>(.*)</summary>"
)


class Claude(Reader):
    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.message: object = None
        self.background: set[str] = set()
        self.behind_mcp: set[str] = set()
        self.queued: set[str] = set()
        """Notices that wait for their turn."""
        self.calls_by_task: dict[str, str] = {}
        self.lines_by_alias: dict[str, str] = {}
        """Some versions end a result with `[rerun: b1]`, and the agent may then give that name in place of a line."""
        self.subagents: list[tuple[str, str, str]] | None = None
        self.has_sidechains = False
        """Whether subagents' records stand among the agent's own."""

    def turn_named(self, record: TranscriptRecord) -> str:
        return optional(record, "promptId") if record.get("type") == "user" and not record.get("isSidechain") else ""

    def begin(self, turn_id: str | None, time: str = "") -> None:
        if self.draft.began:
            self._add_subagents(until=time)
        if self.subagents:
            self.draft.reports.clear()
        elif self.has_sidechains:  # A teammate is a session of its own, so its records are never among these.
            self.draft.reports[:] = [one for one in self.draft.reports if one.text.startswith(_FROM_A_TEAMMATE)]
        super().begin(turn_id, time)
        self.message = None
        self.background.clear()

    def take(self, record: TranscriptRecord) -> None:
        kind = text(record, "type")
        if kind == "user":
            if self._enter(record):
                self._user(record)
        elif kind == "assistant":
            self._assistant(record)
        elif kind == "progress":
            self._progress(record)
        elif kind == "queue-operation" and str(record.get("content")).startswith("<task-notification>"):
            self.queued.add(text(record, "content"))
        elif kind == "attachment":
            attachment = table(record, "attachment")
            if attachment.get("commandMode") == "task-notification":
                self._notice(prose(attachment, "prompt"))
        if kind in ("user", "assistant"):
            self.session = optional(record, "sessionId") or self.session

    def _progress(self, record: TranscriptRecord) -> None:
        """Some versions copy each record of a subagent into the parent's transcript."""
        data = record.get("data")
        inner = data.get("message") if isinstance(data, dict) and data.get("type") == "agent_progress" else None
        if isinstance(inner, dict) and isinstance(inner.get("message"), dict):
            self.take({**inner, "isSidechain": True})

    def _enter(self, record: TranscriptRecord) -> bool:
        """Move to the turn of a user line. False if that turn is over."""
        named, time = self.turn_named(record), optional(record, "timestamp")
        if named and named != self.draft.id:
            if self.earlier(named):
                return False
            self.begin(named, time)
            if _has_results(record):
                self.draft.damage = "the prompt that began the turn is missing from the transcript"
        elif not named and _is_prompt(record):
            self.begin(optional(record, "uuid") or None, time)
        return True

    def _user(self, record: TranscriptRecord) -> None:
        message = table(record, "message")
        results = [block for block in blocks(message, "content") if block.get("type") == "tool_result"]
        details = record.get("toolUseResult")
        for block in results:
            self._result(block, details if isinstance(details, dict) and len(results) == 1 else {})
        if isinstance(details, dict) and details.get("agentId") and details.get("status") == "completed" and results:
            self.draft.hear(prose(results[0], "content"))
        elif isinstance(message.get("content"), str) and message["content"].startswith(_FROM_A_TEAMMATE):
            self.draft.hear(message["content"])
        origin = record.get("origin")
        # Where no origin is recorded, a permission mode marks a prompt that someone sent, or a notice that was queued.
        is_queued = isinstance(message.get("content"), str) and message["content"] in self.queued
        sent = origin is not None or ("permissionMode" in record and not is_queued)
        from_host = origin.get("kind") == "task-notification" if isinstance(origin, dict) else not sent
        if from_host and not results:
            self._notice(prose(message, "content"))

    def _assistant(self, record: TranscriptRecord) -> None:
        draft, message = self.draft, table(record, "message")
        main = not record.get("isSidechain")
        self.has_sidechains = self.has_sidechains or not main
        for block in blocks(message, "content"):
            if block.get("type") == "text" and main and message.get("model") != "<synthetic>":
                continues = draft.answer and self.message is not None and message.get("id") == self.message
                draft.answer = (draft.answer + "\n" if continues else "") + text(block, "text")
                self.message = message.get("id")
            elif block.get("type") == "tool_use":
                if main:
                    draft.answer = ""
                self._call(block, optional(record, "timestamp"))

    def _call(self, block: TranscriptRecord, time: str) -> None:
        name, call = text(block, "name"), text(block, "id")
        given = table(block, "input") if name == "Bash" or isinstance(block.get("input"), dict) else {}
        if rerun := self.lines_by_alias.get(str(given.get("rerun"))):
            given = {"command": rerun, **given}
        if line := text(given, "command") if name == "Bash" else line_of(name, given):
            self.draft.add(Command(call, line, "running"), time)
            if is_mcp(name):
                self.behind_mcp.add(call)
            if given.get("run_in_background"):
                self.background.add(call)
        elif editor := EDITORS.get(name.rpartition("__")[2]):
            self.draft.add(Edit(call, tuple(filter(None, [optional(given, editor)]))), time)
        elif name in ("TaskOutput", "BashOutput"):
            self.background.add(call)
        elif name == "Read" and str(given.get("file_path")).endswith(".output"):  # Of a command in the background.
            self.draft.add(Command(call, f"Read {shlex.quote(given['file_path'])}", "running"), time)

    def _result(self, block: TranscriptRecord, details: TranscriptRecord) -> None:
        draft, call = self.draft, text(block, "tool_use_id")
        slot, failed = draft.slots.get(call), block.get("is_error")
        if slot is None:
            if call in self.background and not failed:
                self._poll(details)
            return
        if not (command := draft.command(slot)):
            if failed:
                draft.events[slot] = None
            return
        said = prose(block, "content")
        if alias := re.search(r"\[rerun: (\w+)\]\Z", said[-40:]):
            self.lines_by_alias[alias[1]] = command.line
        task = optional(details, "backgroundTaskId")
        if failed:
            if match := re.match(r"(?:Error: )?Exit code (-?[1-9]\d{0,17})(?:\n|\Z)", said):
                draft.settle(slot, "ended", int(match[1]), said[match.end() :])
            elif re.match(_REFUSAL, said):
                draft.settle(slot, "refused", None, said)
            else:
                draft.break_off(slot, said)
        elif call in self.behind_mcp:
            exit_code, output = mcp_result(said)
            draft.settle(slot, "unknown" if exit_code is None else "ended", exit_code, output)
        elif details.get("interrupted"):
            draft.break_off(slot, said)
        elif task or call in self.background or (not details and re.match(r"Command [^\n]{0,80}background", said)):
            self.background.add(call)
            if task:
                draft.processes[task] = slot
                self.calls_by_task[task] = call
        else:
            output = "\n".join(filter(None, (optional(details, "stdout"), optional(details, "stderr"))))
            output = output or (optional(table(details, "file"), "content") if "file" in details else said)
            output = output[:OUTPUT_KEPT] if details.get("persistedOutputPath") else output
            # The host explains an exit code of 1 that it reports as success.
            draft.settle(slot, "ended", 1 if details.get("returnCodeInterpretation") else 0, output, True)

    def _poll(self, details: TranscriptRecord) -> None:
        task = table(details, "task") if details.get("task") else details
        slot = self.draft.processes.get(optional(task, "task_id") or optional(task, "shellId"))
        if slot is not None:
            output = optional(task, "output") or optional(task, "stdout") + optional(task, "stderr")
            self._outcome(slot, optional(task, "status"), code(task, "exitCode"), output)

    def _notice(self, notice: str) -> None:
        if not notice.lstrip().startswith("<task-notification>") or not (match := re.match(_NOTICE, notice, re.S)):
            return
        task, call, status, summary = match.groups()
        call = self.calls_by_task.get(task, call)
        self.draft.heard_from_background = True
        if status == "completed" and "<result>" in notice:
            self.draft.hear(notice.partition("<result>")[2].partition("</result>")[0])
        slot = self.draft.slots.get(call) if call else self.draft.processes.get(task)
        # The summary quotes a description that the model chose, so only its end is the host's.
        found = None if "</summary>" in summary else re.search(r"exit code (-?\d{1,18})\)?\Z", summary)
        if slot is not None and (not call or call in self.background):
            self._outcome(slot, status, int(found[1]) if found else None, "")
        elif slot is None and call and found and (status == "completed" or int(found[1])):
            self.draft.late_exit_codes[call] = int(found[1])

    def _outcome(self, slot: int, status: str, exit_code: int | None, output: str) -> None:
        command = self.draft.command(slot)
        if not command or status not in ("completed", "failed", "killed", "stopped"):
            return
        if exit_code == 0 and status != "completed":
            exit_code = None
        exit_code = command.exit_code or (command.exit_code if exit_code is None else exit_code)
        if exit_code is None and status != "completed":
            self.draft.break_off(slot, output or command.output)
        else:
            self.draft.settle(slot, "unknown" if exit_code is None else "ended", exit_code, output or command.output)

    def _add_subagents(self, until: str) -> None:
        """Merge in, by their timestamps, what subagents did during the turn."""
        draft, until = self.draft, until or "~"
        count = len(draft.events)
        try:
            if self.subagents is None:
                self.subagents = _spans(os.path.join(os.path.splitext(self.path)[0], "subagents"))
            for path, first, last in self.subagents:
                if first < until and last >= draft.began:
                    self._read_subagent(path, until)
        except OSError as error:
            draft.damage = draft.damage or f"a subagent's transcript cannot be read: {error}"
        if len(draft.events) > count:
            draft.sort_by_time()

    def _read_subagent(self, path: str, until: str) -> None:
        reader = _Subagent(self, until)
        with open_regular(path) as file:
            for number, line in enumerate(lines(file), 1):
                # A subagent may still be writing its last line.
                if line.endswith((b"\n", b"}")):
                    reader.feed(line, f"line {number} of {os.path.basename(path)}")


class _Subagent(Claude):
    """Writes into its parent's turn what happened within that turn."""

    def __init__(self, parent: Claude, until: str) -> None:
        super().__init__(parent.path)
        self.draft, self.until = parent.draft, until

    def take(self, record: TranscriptRecord) -> None:
        if self.draft.began <= optional(record, "timestamp") < self.until:
            super().take({**record, "isSidechain": True})


def _is_prompt(record: TranscriptRecord) -> bool:
    if any(record.get(flag) for flag in ("isSidechain", "isMeta", "isCompactSummary")) or _has_results(record):
        return False
    return not prose(record["message"], "content").lstrip().startswith(_NO_PROMPTS)


def _has_results(record: TranscriptRecord) -> bool:
    return any(block.get("type") == "tool_result" for block in blocks(table(record, "message"), "content"))


def _spans(folder: str) -> list[tuple[str, str, str]]:
    """Each subagent's file with its first and last timestamp, or with open ends where they are not near the edges."""
    spans = []
    for name in names_in(folder):
        path = os.path.join(folder, name)
        if name.endswith(".jsonl") and kind_of(path) == "file":
            with open_regular(path) as file:
                head = file.read(8192)
                file.seek(max(0, file.seek(0, os.SEEK_END) - 8192))
                times = [re.findall(rb'"timestamp": ?"([\w:.+-]+)"', part) for part in (head, file.read(8192))]
            spans.append((path, min(times[0], default=b"").decode(), max(times[1], default=b"~").decode()))
    return spans
