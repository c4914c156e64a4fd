"""Whether the agent may end its turn."""

from contextlib import suppress

from workbench import model
from workbench.evidence import Json
from workbench.evidence.claims.finding import claims_in
from workbench.evidence.claims.model import Claim
from workbench.evidence.claims.tools import Tools
from workbench.evidence.hooks import log, session
from workbench.evidence.hooks.events import events_of, merged, text_of
from workbench.evidence.hooks.pattern_cache import cached_patterns
from workbench.evidence.turns import Turn
from workbench.files.journal import Journal

BLOCKS = 3
"""How often a turn is blocked with nothing new, before it may end with a warning."""
MOST_BLOCKS = {"codex": 12, "claude": 7}
"""How often it is blocked in all. Codex sets no limit, and Claude Code ends a turn after eight without our warning."""


def on_stop(event: Json, path: str, about: log.HookRecord, *, strict: bool) -> dict[str, str] | None:
    answer = event.get("last_assistant_message")
    if not isinstance(answer, str):
        turn = _transcribed(event, about)
        if turn is None or not turn.id:
            return {"systemMessage": "workbench: the agent's answer cannot be read, so its claims were not checked."}
        answer = turn.answer
    records, damage = _records(path, about)
    with cached_patterns():
        claims = claims_in(answer)
    judged = _judge(event, about, records, damage, answer, claims) if claims else []
    for claim in judged if strict else ():
        claim["blocks"] = claim["verdict"] != "PASS"
    open_claims = [one for one in judged if one["blocks"]]
    # Rewording the same claim, or running something that bears on none, is nothing new.
    state = sorted({f"{c['kind']} {c['verdict']} {[e['id'] for e in c['evidence']]}" for c in open_claims})
    stops = [record for record in records if "claims" in record]
    if not (about["session"] and about["turn"]):  # Such turns share one file: count from the last that ended.
        stops = stops[max((i + 1 for i, stop in enumerate(stops) if not stop["blocked"]), default=0) :]
    blocks = [stop["state"] for stop in stops if stop["blocked"]]
    block = bool(open_claims) and blocks.count(state) < BLOCKS and len(blocks) < MOST_BLOCKS[about["host"]]
    try:
        if judged or stops:
            log.append(path, {**about, "claims": judged, "state": state, "blocked": block})
        if about["host"] == "codex":
            session.mark_end(about)
    except model.WorkbenchError:
        block = block and not event.get("stop_hook_active")  # With no count kept, once is all that is safe.
    with suppress(OSError):
        log.prune()
    shown = [claim for stop in stops if not stop["blocked"] for claim in stop["claims"]]
    return _reply(open_claims, [one for one in judged if one["verdict"] != "PASS" and one not in shown], block=block)


def _reply(open_claims: list[Json], unnoticed: list[Json], *, block: bool) -> dict[str, str] | None:
    listing = "\n".join(f'- {one["verdict"]}: "{one["text"]}" {one["reason"]}' for one in open_claims or unnoticed)
    if block:
        advice = "Run what is asked and answer again, or correct the answer so that it says only what happened."
        return {"decision": "block", "reason": f"This turn's commands do not prove these claims:\n{listing}\n{advice}"}
    if open_claims:
        return {"systemMessage": f"workbench warning: the turn ends with claims still not proven:\n{listing}"}
    notice = f"workbench notice: the evidence supports these claims, but does not prove them:\n{listing}"
    return {"systemMessage": notice} if unnoticed else None


def _records(path: str, about: log.HookRecord) -> tuple[list[log.HookRecord], str]:
    """What the hooks recorded in this turn, and why it is not whole, if it is not."""
    try:
        records, damaged_lines = Journal(path).read()
        of_subagents, is_damaged = session.subagent_records(about) if about["host"] == "codex" else ([], False)
    except model.WorkbenchError as error:
        return [], str(error)
    if of_subagents:
        records = sorted((*records, *of_subagents), key=lambda record: record.get("at", 0))
    return records, "a line of the hooks' own record is damaged" if damaged_lines or is_damaged else ""


def _transcribed(event: Json, about: log.HookRecord) -> Turn | None:
    """This turn as the transcript has it. One that cannot be read comes back with no id, and says why."""
    if not (path := text_of(event.get("transcript_path"))) or not about["turn"]:
        return None
    from workbench.evidence.transcripts.reading import UnreadableTranscript, read_turn

    try:
        return read_turn(path, about["turn"])
    except UnreadableTranscript as error:
        return Turn(None, None, (), "", str(error))


def _judge(
    event: Json, about: log.HookRecord, records: list[log.HookRecord], damage: str, answer: str, claims: list[Claim]
) -> list[Json]:
    from workbench.evidence.claims.judging import judge
    from workbench.evidence.hooks.project_tools import tools_near

    try:
        events = events_of(records)
        transcribed = _transcribed(event, about)
        if about["host"] == "codex":  # Its events carry no exit code: only the transcript has them.
            damage = damage or (transcribed.damage if transcribed else "")
        in_order = merged(events, transcribed.events if transcribed else ())
        turn = (transcribed or Turn(None, None, (), ""))._replace(
            id=about["turn"], session=about["session"], events=in_order, answer=answer, damage=damage
        )
        place = (text_of(event.get("transcript_path")), turn.offset)
        judgements = judge(turn, claims, tools_near(about["cwd"]), lambda: session.earlier_events(about, *place))
        if about["cwd"] and any(claim.kind in ("commit", "push") for claim in claims):
            from workbench.evidence.hooks.repository import checked_in_repository

            judgements = [checked_in_repository(one, turn, about["cwd"]) for one in judgements]
    except Exception as error:
        # A hook that fails lets the turn end, so whatever goes wrong here has to become BLOCKED.
        judgements = judge(Turn(about["turn"], about["session"], (), "", str(error) or repr(error)), claims, Tools())
    return [judgement.to_json() for judgement in judgements]
