"""Review notes in the Gates tab."""

from collections.abc import Iterator
from functools import partial

from workbench.engine.engine import Engine
from workbench.files import Stamp, stamp
from workbench.model import Location, Result, ResultKey, WorkbenchError
from workbench.model.message import Message
from workbench.model.wording import plural
from workbench.reports.explain import result_name
from workbench.reports.lines import BLANK, Line, Span, indented, line, muted
from workbench.reports.notes import note_lines
from workbench.review.notes import PATH, Note, add_note, inputs_fingerprint, read_notes
from workbench.tui.dialogs import Prompt
from workbench.tui.jobs import Job
from workbench.tui.tabs.base import Tab


class NoteBook:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._project = tab.session.project
        self._stamp: Stamp | None = None
        self._trouble = ""
        self._inputs: Job[str] = Job(tab, tab.redraw_if_open)
        self.by_result: dict[ResultKey, list[Note]] = {}

    def reload(self) -> None:
        """Pick up notes that anyone has added."""
        now = stamp(self._project.root / PATH)
        if now == self._stamp:
            return
        self._stamp, self.by_result = now, {}
        try:
            found = read_notes(self._project)
        except WorkbenchError as error:
            self._trouble = str(error)
        else:
            damaged = found.damaged_lines
            self._trouble = (
                Message("{lines} of {path} cannot be read.", lines=plural(damaged, "line"), path=PATH)
                if damaged
                else ""
            )
            for note in found.notes:
                self.by_result.setdefault((note.subject, note.gate), []).append(note)
        self._tab.redraw_if_open()

    def lines(self, result: Result) -> Iterator[Line]:
        if self._trouble:
            yield from (BLANK, line(Span(self._trouble, "blocked")))
        notes = self.by_result.get(result.key, ())
        if notes and (inputs := self._fingerprint(result)) is not None:
            yield from (BLANK, line(muted(Message("Notes, which change no verdict"))))
            for note in notes:
                yield from indented(note_lines(note, outdated=note.inputs != inputs), 2)

    def _fingerprint(self, result: Result) -> str | None:
        def work() -> str:
            with self._tab.app.background_engine() as engine:
                task = engine.tasks().get(result.key)
                return inputs_fingerprint(engine, task) if task else ""

        key = (id(result), result)  # An equal result may rest on other inputs.
        self._inputs.start(work, key=key)
        return self._inputs.result_for(key)

    def ask(self, result: Result, place: Location | None) -> None:
        """With the place of one of its findings, the note is about that finding."""
        finding = next((name for name, one in result.fingerprints.items() if one.location == place), "")

        def write(text: str, engine: Engine) -> None:
            task = engine.tasks().get(result.key)
            if task is None or engine.result(task) != result:
                raise WorkbenchError(
                    Message("The result changed while you wrote, so this note was not recorded: {text}", text=text)
                )
            add_note(self._project, engine, task, text, finding)

        def record(text: str | None) -> None:
            if text is not None:
                Job[None](self._tab, self.reload).start(self._tab.session.ask(partial(write, text)).result)

        about = Message("the finding at {place}", place=place) if finding else result_name(result.key)
        self._tab.app.push_screen(Prompt(Message("A note on {about}. It changes no verdict.", about=about)), record)
