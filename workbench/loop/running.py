"""A whole run: which items to work on, and what to keep."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from workbench.config.loop_layers import CommandLayer
from workbench.config.model import Config
from workbench.engine.project import Project
from workbench.files import process
from workbench.files.folders import NOT_COPIED, temporary_folder, temporary_home
from workbench.files.scan import FolderScan
from workbench.files.staging import Staging
from workbench.loop.attempts import Bench, Work, Worked
from workbench.loop.items import Item
from workbench.loop.layers import shortened
from workbench.loop.standing import LoopReport, Survey
from workbench.loop.state import FOLDER, Record, Seal, Store
from workbench.model import Verdict, WorkbenchError
from workbench.model.wording import plural

Say = Callable[[str], None]


def run_loop(project: Project, config: Config, say: Say, cancel: threading.Event | None = None) -> LoopReport:
    """Work on each item that is not verified for its present inputs."""
    with _running(project, config, say, cancel) as run:
        for item in run.survey.items:
            if item not in run.current:
                run.keep(item, run.work(item))
        return run.report()


def regress(
    project: Project, config: Config, say: Say, cancel: threading.Event | None = None, *, verify_only: bool = False
) -> LoopReport:
    """Work again on each item that had passed, and adopt the new outputs only if all still do."""
    with _running(project, config, say, cancel) as run:
        passed = [item for item in run.survey.items if run.records[item].seals]
        if not passed:
            return LoopReport((), run.survey.trouble or "No item has passed yet, so there is nothing to regress.")
        store, worked = run.survey.store, {}
        for item in passed:
            existing = (store.output(item) or b"") if verify_only else None
            if existing is not None and not existing.strip():
                worked[item] = Worked(
                    replace(run.records[item], verdict=Verdict.BLOCKED, reason="The output is gone or empty.")
                )
            else:
                worked[item] = run.work(item, existing)
        broken = {item: one.record for item, one in worked.items() if one.seal is None}
        for item, one in worked.items():
            if verify_only:
                # The attempts stay those that made the output. One that now fails is no longer vouched for.
                record = replace(one.record, attempts=run.records[item].attempts)
                run.keep(item, one._replace(record=record if one.seal else replace(record, seals=_broken(record))))
            elif not broken:
                run.keep(item, one)
        standings = (
            replace(one, verdict=broken[one.item].verdict, reason=broken[one.item].reason, record=broken[one.item])
            if one.item in broken
            else one
            for one in run.report().items
            if one.item in worked
        )
        left_out = tuple(item.path for item in run.survey.items if item not in worked)
        return LoopReport(tuple(standings), regressed=tuple(item.path for item in broken), left_out=left_out)


def _broken(record: Record) -> tuple[Seal, ...]:
    return tuple(replace(seal, inputs="") for seal in record.seals)


@contextmanager
def _running(project: Project, config: Config, say: Say, cancel: threading.Event | None) -> Iterator["_Run"]:
    if temporary_home().is_relative_to(project.root):
        raise WorkbenchError("The temporary folder is inside the project. Set TMPDIR to a folder outside it.")
    with Store(project.root).locked(), process.interruptible(), ExitStack() as stack:
        yield _Run(Survey(project, config), stack, say, cancel)


class _Run:
    def __init__(self, survey: Survey, stack: ExitStack, say: Say, cancel: threading.Event | None) -> None:
        self.survey = survey
        self.store = survey.store
        self.say = say
        self.records = {item: self.store.read(item) for item in survey.items}
        self.current = {
            item for item in survey.items if survey.standing(item, self.records[item]).verdict is Verdict.PASS
        }
        self._kept = {item: self.store.output(item) for item in survey.items}
        """What stands at each output's path, to put back if a generator writes there."""
        self._project = FolderScan(survey.project.root, NOT_COPIED)
        self._staging: Staging | None = None
        if any(isinstance(layer, CommandLayer) for layer in survey.config.layers):
            outputs = {item.output: self._kept[item] if item in self.current else None for item in survey.items}
            folder = stack.enter_context(temporary_folder("workbench-staging-"))
            self._staging = Staging(survey.project.root, folder, {**outputs, FOLDER: None})
        self._bench = Bench(survey, self._staging, self._intrusions, say, cancel)
        if self.current:
            say(f"{plural(len(self.current), 'item')} already verified.")

    def work(self, item: Item, existing: bytes | None = None) -> Worked:
        work = Work(self._bench, item, self.records[item])
        try:
            worked = work.run(existing)
        except KeyboardInterrupt:
            self._intrusions()
            raise
        except Exception as error:
            why = str(error) if isinstance(error, WorkbenchError) else f"The loop crashed on this item: {error!r}"
            worked = Worked(replace(work.record, verdict=Verdict.BLOCKED, reason=shortened(why)))
        if self._staging:
            self._staging.settle(item.output, worked.data if worked.seal else None)
        why = worked.record.reason.partition("\n")[0]
        self.say(f"{item.path}: {worked.record.verdict} {why}")
        return worked

    def keep(self, item: Item, worked: Worked) -> None:
        record = worked.record
        try:
            if worked.seal:
                record, written = self.store.adopt(item, record, worked.seal, worked.data)
                self._kept[item] = worked.data
            else:
                written = self.store.write(item, record)
        except OSError as error:
            record = replace(
                record, verdict=Verdict.BLOCKED, reason=f"{item.output} cannot be written: {error.strerror}"
            )
            written = self.store.write(item, record)
        self.records[item] = record
        self._project.accept(written)

    def report(self) -> LoopReport:
        """Against the files as they are now, which may have been edited during the run."""
        now = Survey(self.survey.project, self.survey.config)
        return LoopReport(tuple(now.standing(item, self.records.get(item)) for item in now.items), now.trouble)

    def _intrusions(self) -> list[str]:
        """What has changed in the project. The loop's own outputs and records are put back; nothing else is touched."""
        changed = self._project.changes()
        touched = set(changed)
        for item in self.survey.items if changed else ():
            if item.output in touched:
                changed += self.store.put_back(item, self._kept[item])
            if self.store.path_of(item) in touched:
                self.store.write(item, self.records[item])
        self._project.accept(changed)
        return sorted(touched)
