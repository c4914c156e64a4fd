"""Notices what changes in the project while a loop runs, and puts the loop's own files back."""

from collections.abc import Callable

from workbench.files import stamp
from workbench.files.folders import ENVIRONMENTS
from workbench.files.ignored import ignored_among
from workbench.files.records import RECORDS
from workbench.files.scan import FolderScan
from workbench.loop.items import Item, digest
from workbench.loop.state import FOLDER, REPLACED, ItemRecord
from workbench.loop.status import LoopView


class ProjectGuard:
    def __init__(
        self, view: LoopView, scan: FolderScan, records: dict[Item, ItemRecord], say: Callable[[str], None]
    ) -> None:
        self._view = view
        self._scan = scan
        self._records = records
        self._say = say
        self._by_record = {view.store.path_of(item): item for item in view.items}
        self.kept = {item.output: view.store.output(item) for item in view.items}
        """What stands at each output's path, to put back if a program writes there."""
        self.has_seen_changes = False

    def changes(self) -> list[str]:
        """The files that changed since it was last asked, less those that git ignores and that are not the loop's."""
        store, scan = self._view.store, self._scan
        changed = scan.changes()
        if not changed:
            return []
        self.has_seen_changes = True
        files = {path for path in changed if scan.has_file(path)}
        scan.accept(changed)
        files.update(filter(scan.has_file, changed))
        for path in files:
            if item := self._view.by_output.get(path):
                scan.accept(self._protect(item))
            elif item := self._by_record.get(path):
                scan.accept(store.write(item, self._records[item]))
        others = [path for path in files if path not in self.kept and not path.startswith(f"{FOLDER}/")]
        return sorted(files - ignored_among(self._view.project.root, others))

    def _protect(self, item: Item) -> list[str]:
        """Deal with an output that something else wrote to, and lose neither version. Returns the paths written."""
        store, before = self._view.store, self.kept[item.output]
        if before and self._records[item].is_by_hand(before) and store.output(item):
            self._say(f"{item.output} changed during the run. What it was before is in {REPLACED}.")
            return [store.keep_replaced(item, before)]
        self._say(f"{item.output} changed during the run, and was put back. The changed file is in {REPLACED}.")
        return [item.output, *store.put_back(item, before)]

    def accept(self, written: list[str]) -> None:
        self._scan.accept(written)

    def project_digest(self) -> str:
        """It differs once a file of the project has been written, or a package installed."""
        root = self._view.project.root
        files = sorted(entry for entry in self._scan.known.items() if entry[0].partition("/")[0] != RECORDS)
        installed = [stamp(root / name) for name in ENVIRONMENTS]
        return digest(repr([files, installed, self._view.config.node.data]).encode())
