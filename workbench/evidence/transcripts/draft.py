"""A turn while it is being read, and what the two hosts' readers share."""

from collections.abc import Callable

from workbench.evidence.transcripts.records import Malformed, TranscriptRecord, parse_all
from workbench.evidence.turns import OUTPUT_KEPT, Command, CommandState, Edit, Report, Turn

MOST_EVENTS = 80_000
MOST_TEXT = 6_000_000
"""Characters of output that one turn holds, and as many of command lines."""
_REPORTS_KEPT = 8
_REPORT_LENGTH = 8000


class Draft:
    def __init__(self, turn_id: str | None, began: str = "") -> None:
        self.id = turn_id
        self.began = self.now = began
        self.events: list[Command | Edit | None] = []
        self.times: list[str] = []
        self.slots: dict[str, int] = {}
        """Where in `events` each call is."""
        self.processes: dict[str, int] = {}
        """Where in `events` each process that outlived its call is."""
        self.late_exit_codes: dict[str, int] = {}
        self.heard_from_background = False
        self.reports: list[Report] = []
        self.answer = ""
        self.damage = ""
        self._written = self._printed = self._oldest = 0

    def add(self, event: Command | Edit, time: str = "") -> int:
        if event.id in self.slots:
            return self.slots[event.id]
        self._written += len(event.line) if isinstance(event, Command) else sum(map(len, event.paths))
        if len(self.events) >= MOST_EVENTS or self._written > MOST_TEXT:
            raise Malformed("the turn has more commands than can be held")
        self.slots[event.id] = len(self.events)
        self.events.append(event)
        self.times.append(time or self.now)
        return len(self.events) - 1

    def command(self, slot: int | None) -> Command | None:
        event = None if slot is None else self.events[slot]
        return event if isinstance(event, Command) else None

    def settle(self, slot: int, state: CommandState, code: int | None, output: str, lenient: bool = False) -> None:
        if old := self.command(slot):
            output = output[-OUTPUT_KEPT:]
            self.events[slot] = Command(old.id, old.line, state, code, output, lenient)
            self._printed += len(output) - len(old.output)
            self._oldest = min(self._oldest, slot)
        while self._printed > MOST_TEXT:
            self._forget_oldest_output()

    def break_off(self, slot: int, output: str) -> None:
        """The command was stopped, or failed without an exit code."""
        self.settle(slot, "unknown", None, output)
        if command := self.command(slot):
            self.events[slot] = command._replace(broke_off=True)

    def hear(self, report: str) -> None:
        place = len(self.events) - self.events.count(None)
        self.reports = [*self.reports[1 - _REPORTS_KEPT :], Report(place, report[:_REPORT_LENGTH])]

    def sort_by_time(self) -> None:
        order = sorted(range(len(self.events)), key=self.times.__getitem__)
        self.events = [self.events[slot] for slot in order]
        self.times.sort()

    def _forget_oldest_output(self) -> None:
        if (old := self.command(self._oldest)) and old.output:
            self._printed -= len(old.output)
            # The output may have said that no test ran, so a success without it proves nothing.
            without_output = Command(old.id, old.line, "unknown", broke_off=True)
            self.events[self._oldest] = old._replace(output="") if old.exit_code else without_output
        self._oldest += 1

    def turn(self, session: str | None) -> Turn:
        events = tuple(event for event in self.events if event)
        late = tuple(self.late_exit_codes.items())
        turn = Turn(self.id, session, events, self.answer, self.damage, late, self.heard_from_background)
        return turn._replace(reports=tuple(self.reports))


class Reader:
    """Takes lines one by one, and puts each finished turn in `done`."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.session: str | None = None
        self.draft = Draft(None)
        self.done: list[Turn] = []
        self.past: set[str] = set()
        self.earlier: Callable[[str], bool] = self.past.__contains__
        """Whether an id is that of an earlier turn, or of a command that one left running."""

    def feed(self, line: bytes, where: str) -> None:
        try:
            for record in () if line.isspace() else parse_all(line):
                self.take(record)
        except Malformed as error:
            self.draft.damage = self.draft.damage or f"{where} cannot be read: {error}"

    def begin(self, turn_id: str | None, time: str = "") -> None:
        """Finish the turn being read, and start another."""
        old, self.draft = self.draft, Draft(turn_id, time)
        if old.id or old.events or old.answer or old.damage:
            self.done.append(old.turn(self.session))
            self.past.add(old.id or "")
            self.past.update(e.id for e in old.events if isinstance(e, Command) and e.state == "running")

    def take(self, record: TranscriptRecord) -> None:
        raise NotImplementedError

    def turn_named(self, record: TranscriptRecord) -> object:
        raise NotImplementedError
