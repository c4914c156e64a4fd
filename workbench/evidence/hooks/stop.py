"""Whether the agent may end its turn."""

from contextlib import suppress
from typing import Any

from workbench import model
from workbench.evidence.claims.finding import claims_in
from workbench.evidence.claims.model import Claim
from workbench.evidence.claims.tools import Tools
from workbench.evidence.hooks import log
from workbench.evidence.hooks.events import events_of, merged, text_of
from workbench.evidence.turns import Turn
from workbench.files.journal import Journal

BLOCKS = 3
"""How often a turn is blocked with nothing new, before it may end with a warning."""
MOST_BLOCKS = 12
"""How often it is blocked in all, since Codex sets no limit of its own."""


def on_stop(event: dict[str, Any], path: str, about: log.HookRecord) -> dict[str, str] | None:
    answer = event.get("last_assistant_message")
    if not isinstance(answer, str):
        turn = _transcribed(event, about)
        if turn is None or not turn.id:
            return {"systemMessage": "workbench: the agent's answer cannot be read, so its claims were not checked."}
        answer = turn.answer
    try:
        records, damaged_lines = Journal(path).read()
        damage = "a line of the hooks' own record is damaged" if damaged_lines else ""
    except model.WorkbenchError as error:
        records, damage = [], str(error)
    claims = claims_in(answer)
    judged = _judge(event, about, records, damage, claims) if claims else []
    open_claims = [one for one in judged if one["verdict"] != "PASS"]
    # Rewording the same claim, or running something that bears on none, is nothing new.
    state = sorted({f"{c['kind']} {c['verdict']} {[e['id'] for e in c['evidence']]}" for c in open_claims})
    stops = [record for record in records if "claims" in record]
    if not (about["session"] and about["turn"]):  # Such turns share one file: count from the last that ended.
        stops = stops[max((i + 1 for i, stop in enumerate(stops) if not stop["blocked"]), default=0) :]
    blocks = [stop["state"] for stop in stops if stop["blocked"]]
    block = bool(open_claims) and blocks.count(state) < BLOCKS and len(blocks) < MOST_BLOCKS
    try:
        if judged or stops:
            log.append(path, {**about, "claims": judged, "state": state, "blocked": block})
    except model.WorkbenchError:
        block = block and not event.get("stop_hook_active")  # With no count kept, once is all that is safe.
    with suppress(OSError):
        log.prune()
    listing = "\n".join(f'- {one["verdict"]}: "{one["text"]}" {one["reason"]}' for one in open_claims)
    if block:
        advice = "Run what is asked and answer again, or correct the answer so that it says only what happened."
        return {"decision": "block", "reason": f"This turn's commands do not prove these claims:\n{listing}\n{advice}"}
    warning = f"workbench warning: the turn ends with claims still not proven:\n{listing}"
    return {"systemMessage": warning} if listing else None


def _transcribed(event: dict[str, Any], about: log.HookRecord) -> Turn | None:
    """This turn as the transcript has it. One that cannot be read comes back with no id, and says why."""
    if not (path := text_of(event.get("transcript_path"))) or not about["turn"]:
        return None
    from workbench.evidence.transcripts.reading import UnreadableTranscript, read_turn

    try:
        return read_turn(path, about["turn"])
    except UnreadableTranscript as error:
        return Turn(None, None, (), "", str(error))


def _judge(
    event: dict[str, Any], about: log.HookRecord, records: list[log.HookRecord], damage: str, claims: list[Claim]
) -> list[dict[str, Any]]:
    from workbench.evidence.claims.judging import judge
    from workbench.evidence.hooks.project_tools import tools_near

    try:
        events = events_of(records)
        transcribed = _transcribed(event, about)
        if about["host"] == "codex":  # Its events carry no exit code: only the transcript has them.
            damage = damage or (transcribed.damage if transcribed else "")
        in_order = merged(events, transcribed.events if transcribed else ())
        turn = Turn(about["turn"], about["session"], in_order, "", damage)
        judgements = judge(turn, claims, tools_near(about["cwd"]))
    except Exception as error:
        # A hook that fails lets the turn end, so whatever goes wrong here has to become BLOCKED.
        judgements = judge(Turn(about["turn"], about["session"], (), "", str(error) or repr(error)), claims, Tools())
    return [judgement.to_json() for judgement in judgements]
