"""A whole run: which items to work on, and what to keep."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial

from workbench.config.model import Config
from workbench.engine.project import Project
from workbench.files import process
from workbench.files.folders import NOT_COPIED, temporary_folder, temporary_home
from workbench.files.scan import FolderScan
from workbench.files.staging import Staging
from workbench.loop.attempts import ItemResult, ItemRun, Steps
from workbench.loop.baseline import Baseline
from workbench.loop.context import RunContext, Say
from workbench.loop.isolation import ProjectGuard
from workbench.loop.items import Item, chosen_items
from workbench.loop.outputs import Outputs
from workbench.loop.report import LoopReport
from workbench.loop.rounds import work_through
from workbench.loop.state import FOLDER, ItemRecord, Store
from workbench.loop.status import LoopView
from workbench.model import Verdict, WorkbenchError
from workbench.model.wording import plural

_PASSES = 3
"""How often a run turns to the items whose PASS went stale because it replaced an output that they use."""


def run_loop(
    project: Project,
    config: Config,
    say: Say,
    cancel: threading.Event | None = None,
    *,
    names: Sequence[str] = (),
    jobs: int = 1,
    retry: bool = False,
) -> LoopReport:
    """Work on each item, or each named one, that is not verified for its present inputs."""
    with _running(project, config, say, cancel, jobs) as run:
        items = chosen_items(run.view.items, names) if names else run.view.items
        known = run.store.failed_with(project.config_path, run.guard.project_digest())
        to_do = [item for item in items if item not in run.current]
        if verified := len(items) - len(to_do):
            say(f"{plural(verified, 'item')} already verified.")
        spared = [] if names or retry else [item for item in to_do if item.path in known]
        if spared:
            to_do = [item for item in to_do if item.path not in known]
            say(f"{plural(len(spared), 'item')} failed before, and no file has changed since. --retry tries again.")
        if not to_do:
            return run.report(items)
        for _ in range(_PASSES):
            run.work(to_do, ItemRun.steps, run.keep)
            report = run.report(items)
            to_do = [one.item for one in report.items if one.verdict is Verdict.UNPROVEN and run.uses_others(one.item)]
            if run.has_passed_any:  # What they lacked may now be there.
                to_do, spared = [*to_do, *spared], []
            if not to_do or run.guard.has_seen_changes:
                break
        run.note_failed(set() if run.has_passed_any else known)
        return report


def accept(project: Project, config: Config, say: Say, names: Sequence[str]) -> LoopReport:
    """Verify outputs that a person wrote or edited, and record who accepted each that passes."""
    with _running(project, config, say, None, 1) as run:
        items = chosen_items(run.view.items, names)

        def keep(item: Item, result: ItemResult) -> None:
            if not (run.guard.kept[item.output] or b"").strip():
                run.records[item] = result.record  # For this report only: the stored one says why the item failed.
                return
            run.keep_checked(item, result)
            if result.verification:
                run.guard.accept(run.store.accept(item, result.data))

        run.work(items, partial(ItemRun.steps, as_hand=True), keep)
        return run.report(items)


def regress(
    project: Project,
    config: Config,
    say: Say,
    cancel: threading.Event | None = None,
    *,
    verify_only: bool = False,
    jobs: int = 1,
) -> LoopReport:
    """Work again on each item that had passed, and adopt the new outputs only if all still do."""
    with _running(project, config, say, cancel, jobs) as run:
        passed = {item for item in run.view.items if run.records[item].verifications}
        present = {item for item in run.view.items if verify_only and run.store.output(item)}
        items = [item for item in run.view.items if item in passed or item in run.by_hand or item in present]
        if not items:
            return LoopReport((), run.view.trouble or "No item has passed yet, so there is nothing to regress.")
        results: dict[Item, ItemResult] = {}
        run.work(items, partial(ItemRun.steps, verify_only=verify_only, afresh=True), results.__setitem__)
        broken = {item: results[item].record for item in items if item in passed and not results[item].verification}
        for item in items:
            if verify_only:
                run.keep_checked(item, results[item])
                if item in broken:  # Its attempts are those of an earlier run, not what failed now.
                    broken[item] = replace(broken[item], attempts=())
            elif not broken:
                run.keep(item, results[item])
        statuses = [
            replace(one, verdict=record.verdict, reason=record.reason, record=record)
            if (record := broken.get(one.item))
            else one
            for one in run.report(items).items
        ]
        left_out = tuple(item.path for item in run.view.items if item not in results)
        return LoopReport(tuple(statuses), regressed=tuple(item.path for item in broken), left_out=left_out)


@contextmanager
def _running(
    project: Project, config: Config, say: Say, cancel: threading.Event | None, jobs: int
) -> Iterator["_LoopRun"]:
    if temporary_home().is_relative_to(project.root):
        raise WorkbenchError("The temporary folder is inside the project. Set TMPDIR to a folder outside it.")
    with Store(project.root).locked(), process.interruptible(), ExitStack() as stack:
        yield _LoopRun(LoopView(project, config), stack, say, cancel or threading.Event(), jobs)


class _LoopRun:
    def __init__(self, view: LoopView, stack: ExitStack, say: Say, cancel: threading.Event, jobs: int) -> None:
        self.view = view
        self.store = view.store
        self._stack = stack
        self._say = say
        self._jobs = jobs
        self.records = {item: self.store.read(item) for item in view.items}
        scan = stack.enter_context(closing(FolderScan(view.project.root, NOT_COPIED)))
        self.guard = ProjectGuard(view, scan, self.records, say)
        statuses = [view.status(item, self.records[item]) for item in view.items]
        self.current = {one.item for one in statuses if one.verdict is Verdict.PASS}
        self.by_hand = {one.item for one in statuses if one.made_by == "hand"}
        self._outputs = Outputs(view.imports, dict(self.guard.kept))
        for item in self.current:
            self._outputs.stage([item.output, *self._used_by(item)])
        self._context = RunContext(view, self._outputs, self.guard.changes, say, cancel)
        self._baseline = Baseline(self._context)
        self._will_fail_again: dict[str, bool] = {}
        self._has_worked = False
        self.has_passed_any = False

    def _used_by(self, item: Item) -> list[str]:
        verification = self.records[item].verification_of(self.guard.kept[item.output])
        return [path for path, _ in verification.uses if path in self.guard.kept] if verification else []

    def uses_others(self, item: Item) -> bool:
        return item in self.records and bool(self._used_by(item))

    def work(
        self,
        items: list[Item],
        steps: Callable[[ItemRun], Steps[ItemResult]],
        keep: Callable[[Item, ItemResult], None],
    ) -> None:
        outputs, self._has_worked = self._outputs, True
        runs = {item: ItemRun(self._context, self._baseline, item, self.records[item]) for item in items}
        outputs.unfinished = dict.fromkeys(item.output for item in items)
        while self.view.commands and len(outputs.stagings) < min(self._jobs, len(items)):
            folder = self._stack.enter_context(temporary_folder("workbench-staging-"))
            staging = Staging(self.view.project.root, folder, {**outputs.staged, FOLDER: None})
            outputs.stagings.append(self._stack.enter_context(closing(staging)))

        def finish(item: Item, result: ItemResult) -> None:
            del outputs.unfinished[item.output]
            if result.verification:
                self.has_passed_any = True
                outputs.standing[item.output] = result.data
                outputs.stage([item.output, *(path for path, _ in result.verification.uses)])
            record = result.record
            self._will_fail_again[item.path] = record.verdict is Verdict.FAIL and not runs[item].has_asked_generator
            why = ": ".join(filter(None, (record.stopped_by, record.cause)))
            self._say(f"{item.path}: {record.verdict} {why}".rstrip())
            keep(item, result)

        try:
            work_through(self._context, {item: steps(run) for item, run in runs.items()}, self._jobs, finish)
        except KeyboardInterrupt:
            self.guard.changes()
            raise

    def keep(self, item: Item, result: ItemResult) -> None:
        record = result.record
        try:
            if result.verification:
                copies = self._copy_of_earlier_file(item, result)
                record, written = self.store.adopt(item, record, result.verification, result.data)
                written += copies
                self.guard.kept[item.output] = result.data
            else:
                written = self.store.write(item, record)
                if result.data:
                    written.append(self.store.keep_draft(item, result.data))
                    self._say(f"To mend the draft by hand, copy {written[-1]} to {item.output}.")
        except OSError as error:
            reason = f"{item.output} cannot be written: {error.strerror}"
            record = replace(record, verdict=Verdict.BLOCKED, reason=reason)
            written = self.store.write(item, record)
        self.records[item] = record
        self.guard.accept(written)

    def _copy_of_earlier_file(self, item: Item, result: ItemResult) -> list[str]:
        """Keep a file that was there before the loop first ran, if it is about to be replaced. Returns its path."""
        old, record = self.store.output(item), result.record
        if not old or old == result.data or record.verification_of(old) or record.is_by_hand(old):
            return []
        path = self.store.keep_replaced(item, old)
        self._say(f"{item.output} was there before the loop ran. It is kept in {path}; `loop accept` protects it.")
        return [path]

    def keep_checked(self, item: Item, result: ItemResult) -> None:
        """Keep the result of verifying an output again. One that now fails is no longer vouched for."""
        self.keep(item, result if result.verification else ItemResult(_outdated(result.record)))

    def note_failed(self, known: set[str]) -> None:
        """Remember the failures that no model had a part in, and that the same files would therefore give again."""
        if not self.guard.has_seen_changes:
            failed = {path for path, will in (dict.fromkeys(known, True) | self._will_fail_again).items() if will}
            self.store.note_failed(self.view.project.config_path, self.guard.project_digest(), failed)

    def report(self, items: list[Item]) -> LoopReport:
        """These items' status against the files as they are now, which may have been edited during the run."""
        now = LoopView(self.view.project, self.view.config) if self._has_worked else self.view
        left_out = set(self.view.items).difference(items)
        statuses = tuple(now.status(item, self.records.get(item)) for item in now.items if item not in left_out)
        return LoopReport(statuses, now.trouble, not_chosen=len(left_out))


def _outdated(record: ItemRecord) -> ItemRecord:
    return replace(record, verifications=tuple(replace(one, inputs="") for one in record.verifications))
