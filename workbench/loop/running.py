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
from workbench.loop.attempts import ItemResult, ItemRun, RunContext
from workbench.loop.items import Item
from workbench.loop.layers import shortened
from workbench.loop.state import FOLDER, ItemRecord, Store
from workbench.loop.status import LoopReport, LoopView
from workbench.model import Verdict, WorkbenchError
from workbench.model.wording import plural

Say = Callable[[str], None]


def run_loop(project: Project, config: Config, say: Say, cancel: threading.Event | None = None) -> LoopReport:
    """Work on each item that is not verified for its present inputs."""
    with _running(project, config, say, cancel) as run:
        for item in run.view.items:
            if item not in run.current:
                run.keep(item, run.work(item))
        return run.report()


def regress(
    project: Project, config: Config, say: Say, cancel: threading.Event | None = None, *, verify_only: bool = False
) -> LoopReport:
    """Work again on each item that had passed, and adopt the new outputs only if all still do."""
    with _running(project, config, say, cancel) as run:
        passed = [item for item in run.view.items if run.records[item].verifications]
        if not passed:
            return LoopReport((), run.view.trouble or "No item has passed yet, so there is nothing to regress.")
        store, results = run.view.store, {}
        for item in passed:
            existing = (store.output(item) or b"") if verify_only else None
            if existing is not None and not existing.strip():
                gone = replace(run.records[item], verdict=Verdict.BLOCKED, reason="The output is gone or empty.")
                results[item] = ItemResult(gone)
            else:
                results[item] = run.work(item, existing)
        broken = {item: one.record for item, one in results.items() if one.verification is None}
        for item, one in results.items():
            if verify_only:
                # The attempts stay those that made the output. One that now fails is no longer vouched for.
                record = replace(one.record, attempts=run.records[item].attempts)
                run.keep(item, one._replace(record=record if one.verification else _outdated(record)))
            elif not broken:
                run.keep(item, one)
        statuses = {one.item: one for one in run.report().items if one.item in results}
        for item in statuses.keys() & broken.keys():
            record = broken[item]
            statuses[item] = replace(statuses[item], verdict=record.verdict, reason=record.reason, record=record)
        left_out = tuple(item.path for item in run.view.items if item not in results)
        return LoopReport(tuple(statuses.values()), regressed=tuple(item.path for item in broken), left_out=left_out)


def _outdated(record: ItemRecord) -> ItemRecord:
    return replace(record, verifications=tuple(replace(one, inputs="") for one in record.verifications))


@contextmanager
def _running(project: Project, config: Config, say: Say, cancel: threading.Event | None) -> Iterator["_LoopRun"]:
    if temporary_home().is_relative_to(project.root):
        raise WorkbenchError("The temporary folder is inside the project. Set TMPDIR to a folder outside it.")
    with Store(project.root).locked(), process.interruptible(), ExitStack() as stack:
        yield _LoopRun(LoopView(project, config), stack, say, cancel)


class _LoopRun:
    def __init__(self, view: LoopView, stack: ExitStack, say: Say, cancel: threading.Event | None) -> None:
        self.view = view
        self.store = view.store
        self.say = say
        self.records = {item: self.store.read(item) for item in view.items}
        self.current = {item for item in view.items if view.status(item, self.records[item]).verdict is Verdict.PASS}
        self._kept = {item: self.store.output(item) for item in view.items}
        """What stands at each output's path, to put back if a generator writes there."""
        self._project = FolderScan(view.project.root, NOT_COPIED)
        self._staging: Staging | None = None
        if any(isinstance(layer, CommandLayer) for layer in view.config.layers):
            outputs = {item.output: self._kept[item] if item in self.current else None for item in view.items}
            folder = stack.enter_context(temporary_folder("workbench-staging-"))
            self._staging = Staging(view.project.root, folder, {**outputs, FOLDER: None})
        self._context = RunContext(view, self._staging, self._project_changes, say, cancel)
        if self.current:
            say(f"{plural(len(self.current), 'item')} already verified.")

    def work(self, item: Item, existing: bytes | None = None) -> ItemResult:
        run = ItemRun(self._context, item, self.records[item])
        try:
            result = run.run(existing)
        except KeyboardInterrupt:
            self._project_changes()
            raise
        except Exception as error:
            why = str(error) if isinstance(error, WorkbenchError) else f"The loop crashed on this item: {error!r}"
            result = ItemResult(replace(run.record, verdict=Verdict.BLOCKED, reason=shortened(why)))
        if self._staging:
            self._staging.settle(item.output, result.data if result.verification else None)
        why = result.record.reason.partition("\n")[0]
        self.say(f"{item.path}: {result.record.verdict} {why}")
        return result

    def keep(self, item: Item, result: ItemResult) -> None:
        record = result.record
        try:
            if result.verification:
                record, written = self.store.adopt(item, record, result.verification, result.data)
                self._kept[item] = result.data
            else:
                written = self.store.write(item, record)
        except OSError as error:
            reason = f"{item.output} cannot be written: {error.strerror}"
            record = replace(record, verdict=Verdict.BLOCKED, reason=reason)
            written = self.store.write(item, record)
        self.records[item] = record
        self._project.accept(written)

    def report(self) -> LoopReport:
        """Each item's status against the files as they are now, which may have been edited during the run."""
        now = LoopView(self.view.project, self.view.config)
        return LoopReport(tuple(now.status(item, self.records.get(item)) for item in now.items), now.trouble)

    def _project_changes(self) -> list[str]:
        """What has changed in the project. The loop's own outputs and records are put back; nothing else is touched."""
        changed = self._project.changes()
        touched = set(changed)
        for item in self.view.items if changed else ():
            if item.output in touched:
                changed += self.store.put_back(item, self._kept[item])
            if self.store.path_of(item) in touched:
                self.store.write(item, self.records[item])
        self._project.accept(changed)
        return sorted(touched)
