"""Where each item stands now, from its record and the files as they are. Nothing here runs or writes anything."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from workbench.config.loop import Program
from workbench.config.loop_layers import CommandLayer, filled
from workbench.config.model import Config
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace
from workbench.files.folders import NOT_COPIED
from workbench.files.globs import Glob
from workbench.files.records import RECORDS
from workbench.loop.items import Item, digest, find_items, inputs_digest
from workbench.loop.layers import paths_named
from workbench.loop.state import ItemRecord, Store
from workbench.model import Blocked, Verdict, WorkbenchError

SCHEMA = 1
MANUAL_MARK = b"TODO(manual)"


@dataclass(frozen=True)
class ItemStatus:
    item: Item
    verdict: Verdict
    reason: str
    record: ItemRecord
    marks: int = 0

    @property
    def needs_a_person(self) -> bool:
        return self.verdict in (Verdict.FAIL, Verdict.BLOCKED) or bool(self.marks or self.record.unsupported)

    def to_json(self) -> dict[str, Any]:
        attempts = self.record.attempts
        return {
            "item": self.item.path,
            "verdict": self.verdict.value,
            "attempts": len(attempts),
            "output": self.item.output,
            "reason": self.reason,
            "manual": self.needs_a_person,
            "manual_marks": self.marks,
            "unsupported": list(self.record.unsupported),
            "history": [{"verdict": a.verdict.value, "layer": a.layer, "feedback": a.feedback} for a in attempts],
        }


@dataclass(frozen=True)
class LoopReport:
    items: tuple[ItemStatus, ...]
    trouble: str = ""
    """Why there are no items, if there are none."""
    regressed: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """Items that a regression run did not look at, since they have never passed."""

    @property
    def verdict(self) -> Verdict:
        return Verdict.overall(one.verdict for one in self.items)

    @property
    def figures(self) -> dict[str, Any]:
        """Rates are over every item that had an attempt, failed ones too."""
        tried = [one.record.attempts for one in self.items if one.record.attempts]
        return {
            "verified": sum(one.verdict is Verdict.PASS for one in self.items),
            "manual_queue": sum(one.needs_a_person for one in self.items),
            "manual_marks": sum(one.marks for one in self.items),
            "unsupported": sum(len(one.record.unsupported) for one in self.items),
            "tried": len(tried),
            "first_try_rate": sum(a[0].verdict is Verdict.PASS for a in tried) / len(tried) if tried else None,
            "mean_attempts": sum(map(len, tried)) / len(tried) if tried else None,
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "verdict": self.verdict.value,
            "trouble": self.trouble,
            "summary": self.figures,
            "regressed": list(self.regressed),
            "left_out": list(self.left_out),
            "items": [one.to_json() for one in self.items],
        }


class LoopView:
    """One look at a project's loop. Each file is read once, so a run works from the files as they were at its start."""

    def __init__(self, project: Project, config: Config) -> None:
        if config.loop is None:
            raise WorkbenchError("The configuration has no `loop:` section.")
        self.project = project
        self.config = config
        self.options = config.loop
        self.workspace = Workspace(project.disk())
        self.store = Store(project.root)
        self.trouble = ""
        try:
            self.items = find_items(project, self.options, self.workspace)
        except Blocked as error:
            self.items, self.trouble = [], str(error.missing(""))
        self._outputs = {item.output for item in self.items}
        self._sources = {item.path for item in self.items}
        self._names: dict[str, str] = {}
        # The generator is left out: a verified output is no less verified for another one being tried.
        loop = {key: config.node.data["loop"].get(key) for key in ("prompt", "prepare")}
        layers = [vars(one) if isinstance(one, CommandLayer) else one.node.data for one in config.layers]
        has_gates = any(not isinstance(one, CommandLayer) for one in config.layers)
        self._settings = digest(repr([loop, layers, has_gates and config.node.data.get("inputs")]).encode())

    @property
    def prepare(self) -> Program | None:
        prepare = self.options.prepare
        return Program(command=prepare) if isinstance(prepare, tuple) else prepare

    def inputs(self, item: Item, reads: Iterable[str] = ()) -> str:
        commands = [one for one in self.config.layers if isinstance(one, CommandLayer)]
        words = [word for one in (*commands, self.prepare) if one for word in one.command]
        captures = [filled(one.replay, item.values) for one in commands if one.replay]
        named = sorted(filter(None, map(self._named, set(paths_named(words, item)))))
        read = (path for path in reads if path not in self._outputs)
        paths = (item.path, *self.options.prompt, *captures, *read)
        return inputs_digest(self.workspace, [self._settings, named], paths)

    def _named(self, name: str) -> str:
        """A digest of what a command's word names. Items and outputs are left out: each has its own verification."""
        if name not in self._names:
            patterns = [] if name == "." or name.startswith(RECORDS) else [Glob.escape(name), f"{Glob.escape(name)}/**"]
            patterns += [name] if "*" in name and "**" not in name and "{" not in name else []
            paths = {path for pattern in patterns for path in self.workspace.matches(Glob(pattern)).paths}
            own = [
                path for path in paths - self._outputs - self._sources if set(NOT_COPIED).isdisjoint(path.split("/"))
            ]
            self._names[name] = inputs_digest(self.workspace, name, own) if own else ""
        return self._names[name]

    def status(self, item: Item, record: ItemRecord | None = None) -> ItemStatus:
        record, output = record or self.store.read(item), self.store.output(item)
        verification = record.verification_of(output)
        if verification and verification.inputs == self.inputs(item, verification.reads):
            verdict, reason = Verdict.PASS, "Every layer passed on this output."
        elif record.verdict in (Verdict.FAIL, Verdict.BLOCKED) and record.inputs == self.inputs(item):
            kept = " The earlier verified output is kept." if verification else ""
            verdict, reason = record.verdict, record.reason + kept
        elif verification:
            verdict, reason = Verdict.UNPROVEN, "The item, a prompt or a layer has changed since it was verified."
        elif record.verifications:
            what = "gone" if output is None else "not the one that was verified"
            verdict, reason = Verdict.UNPROVEN, f"The output is {what}."
        else:
            verdict, reason = Verdict.UNPROVEN, "It has not been run with these inputs."
        return ItemStatus(item, verdict, reason, record, (output or b"").count(MANUAL_MARK))

    def report(self) -> LoopReport:
        return LoopReport(tuple(map(self.status, self.items)), self.trouble)
