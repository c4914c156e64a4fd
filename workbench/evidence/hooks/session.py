"""What the hooks saw of a session outside one turn's own journal: its subagents, and its earlier turns."""

from workbench.evidence.hooks import log
from workbench.evidence.hooks.events import events_of, merged
from workbench.evidence.turns import Events
from workbench.files.journal import Journal

_EARLIER_TURNS = 10
_EARLIER_EVENTS = 100


def subagent_records(about: log.HookRecord) -> tuple[list[log.HookRecord], bool]:
    """What subagents have done since another turn ended, and whether their journal is damaged."""
    records, damaged_lines = Journal(log.subagents_path(about["host"], about["session"])).read()
    ends = (index for index, record in enumerate(records) if record.get("ended", about["turn"]) != about["turn"])
    return [one for one in records[max(ends, default=-1) + 1 :] if "ended" not in one], bool(damaged_lines)


def mark_end(about: log.HookRecord) -> None:
    """Keep what subagents did in this turn from counting for the next."""
    if subagent_records(about)[0]:
        log.append(log.subagents_path(about["host"], about["session"]), {"ended": about["turn"]})


def earlier_events(about: log.HookRecord, transcript: str, offset: int | None) -> Events:
    """As far back as the record is whole. `offset` is where this turn begins in the transcript, if it is there."""
    records: list[log.HookRecord] = []
    for path in log.paths_in_session(about["host"], about["session"])[-_EARLIER_TURNS:]:
        found, damaged_lines = Journal(path).read()
        own = [one for one in found if one.get("session") == about["session"] and one.get("turn") != about["turn"]]
        records = [] if damaged_lines else [*records, *own]
    if records:
        of_subagents, _ = Journal(log.subagents_path(about["host"], about["session"])).read()
        records += [one for one in of_subagents if "edit" in one]
    recorded = events_of(sorted(records, key=lambda record: record["at"]))
    transcribed = _transcribed_before(transcript, offset) if transcript else ()
    # The transcript is read less far back, so what comes before its first event stays before it.
    known = {event.id for event in transcribed}
    start = next((index for index, event in enumerate(recorded) if event.id in known), 0)
    return (*recorded[:start], *merged(recorded[start:], transcribed))[-_EARLIER_EVENTS:]


def _transcribed_before(transcript: str, offset: int | None) -> Events:
    from workbench.evidence.transcripts.reading import UnreadableTranscript, read_before

    try:
        return read_before(transcript, offset)
    except UnreadableTranscript:
        return ()
