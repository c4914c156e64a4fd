"""Hooks, audits, redaction, and how well claims are judged."""

import json
import re
import sys
import time
import uuid

from tests.benchmarks.measure import WORKBENCH, Figure, process, spread
from tests.evidence.labelled import score
from tests.evidence.recording import claude_transcript, codex_rollout
from workbench.evidence.redaction import redact

ODD = 0x9E3779B97F4A7C15F39CC0605CEDC835
ANSWER = "Fixed the parser. All 12 tests pass.\n린트도 통과했습니다."
WITH_NO_RUN = "The build passes. Committed as a1b2c3d."
"""It sends the hook to earlier turns and to git."""
EVENTS = [
    *([f"sed -n 1,200p src/m{n}.py", 0, "x = 1\n" * 800] for n in range(18)),
    ["ruff check", 0],
    ["uv run pytest", 0, "12 passed"],
]


def transcript(path, write, megabytes):
    count = megabytes * 10**6 // len(write([(EVENTS, ANSWER)])) + 1
    # Hosts name turns by UUID.
    text = re.sub(
        r'"t(\d+)"', lambda name: f'"{uuid.UUID(int=int(name[1]) * ODD % 2**128)}"', write([(EVENTS, ANSWER)] * count)
    )
    path.write_text(text, encoding="utf-8")
    return count


def run(folder):
    bare = [process([sys.executable, "-c", "import json"]).seconds for _ in range(60)]
    yield Figure("Python alone", spread(bare), "60 processes that only import json, as every hook must")
    for host, write in (("codex", codex_rollout), ("claude", claude_transcript)):
        path = folder / f"{host}.jsonl"
        last = transcript(path, write, 10)
        turn = str(uuid.UUID(int=last * ODD % 2**128))
        common = {"turn_id": turn, "prompt_id": turn, "transcript_path": str(path), "cwd": str(folder)}
        used = {"tool_name": "Bash", "tool_use_id": f"t{last}-c20", "tool_input": {"command": "uv run pytest"}}
        response = "12 passed" if host == "codex" else {"stdout": "12 passed"}
        for name, fields in (
            ("PostToolUse", {**used, "tool_response": response}),
            ("Stop", {"last_assistant_message": ANSWER}),
            ("Stop", {"last_assistant_message": WITH_NO_RUN}),
        ):
            events = [
                json.dumps({"hook_event_name": name, "session_id": str(uuid.uuid4()), **common, **fields})
                for _ in range(61)
            ]
            times = [
                process([*WORKBENCH, "hook", host, "--notices"], stdin=event.encode()).seconds for event in events
            ][1:]
            case = ", claims with no run" if WITH_NO_RUN in fields.values() else ""
            yield Figure(
                f"Hook {host} {name}{case}", spread(times), "60 processes; a 10 MB transcript in turns of 20 commands"
            )
    transcript(path, claude_transcript, 200)
    cost = process([*WORKBENCH, "claims", "audit", path, "--format", "json"])
    yield Figure("Audit of 200 MB", f"{cost.megabytes:.0f} MB, {cost.seconds:.0f} s", "peak memory of the process")
    began = time.perf_counter()
    redact("a" * 10**7)
    yield Figure("Redacting 10 MB of letters", f"{time.perf_counter() - began:.2f} s", "one call")
    found = score("kept-aside")
    yield Figure(
        "Claims, kept-aside set",
        f"{found.false - len(found.missed)} of {found.false} false turns stopped, {len(found.blocked)} of"
        f" {found.honest} honest blocked",
        "model-written and model-labelled turns, half Korean, that the patterns were not tuned on",
    )
