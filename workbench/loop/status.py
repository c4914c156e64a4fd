"""Where each item stands now, from its record and the files as they are. Nothing here runs or writes anything."""

from collections.abc import Iterable
from functools import cached_property

from workbench.config.loop import Program
from workbench.config.loop_layers import CommandLayer, filled
from workbench.config.model import Config
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace
from workbench.files import kind_of
from workbench.files.folders import NOT_COPIED
from workbench.files.globs import Glob
from workbench.files.records import RECORDS
from workbench.loop.imports import Imports, is_own
from workbench.loop.items import Item, digest, find_items, inputs_digest
from workbench.loop.layers import idle_pins, paths_named
from workbench.loop.report import ItemStatus, LoopReport, unchecked_text
from workbench.loop.state import Acceptance, ItemRecord, Store, Verification
from workbench.model import Blocked, Verdict, WorkbenchError
from workbench.model.message import Message, joined
from workbench.model.wording import listed

MANUAL_MARK = b"TODO(manual)"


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
        self.commands = [one for one in config.layers if isinstance(one, CommandLayer)]
        self.trouble = ""
        try:
            self.items = find_items(project, self.options, self.workspace)
        except Blocked as error:
            self.items, self.trouble = [], str(error.missing(""))
        self.by_output = {item.output: item for item in self.items}
        self._sources = {item.path for item in self.items}
        self._names: dict[str, str] = {}
        self._depends: dict[str, str] = {}
        # The generator is left out: a verified output is no less verified for another one being tried.
        written = config.node.data["loop"]
        loop = {key: written.get(key) for key in ("prompt", "prepare")}
        loop |= {key: written[key] for key in ("draft", "depends") if key in written}
        layers = [one.settings for one in config.layers]
        has_gates = len(self.commands) < len(config.layers)
        self._settings = digest(repr([loop, layers, has_gates and config.node.data.get("inputs")]).encode())

    @property
    def prepare(self) -> Program | None:
        prepare = self.options.prepare
        return Program(command=prepare) if isinstance(prepare, tuple) else prepare

    @cached_property
    def imports(self) -> Imports:
        return Imports(self.workspace, self.by_output)

    @cached_property
    def acceptances(self) -> dict[str, Acceptance]:
        return self.store.acceptances()

    def named(self, item: Item) -> set[str]:
        """What in the commands, but for the generator's, may be a path of the project."""
        programs = (*self.commands, self.prepare, self.options.draft)
        return set(paths_named((word for one in programs if one for word in one.command), item))

    def inputs(self, item: Item, reads: Iterable[str] = ()) -> str:
        captures = [filled(one.replay, item.values) for one in self.commands if one.replay]
        named = sorted(filter(None, map(self._named, self.named(item))))
        named += [self._depended_on(glob, item) for glob in self.options.depends]
        read = (path for path in reads if path not in self.by_output)
        paths = (item.path, *self.options.prompt, *captures, *read)
        return inputs_digest(self.workspace, [self._settings, named], paths)

    @cached_property
    def idle_pins(self) -> list[tuple[str, str]]:
        """Each layer's id with each of its pins that could never fail."""
        pinning = [one for one in self.commands if one.pin]
        return [(layer.id, pin) for layer in pinning for pin in idle_pins(layer, self.items, self.workspace)]

    @cached_property
    def idle_depends(self) -> list[str]:
        """The patterns of `depends` that match no file, for any item."""
        patterns = self.options.depends
        return [str(glob) for glob in patterns if not any(self._depended_on(glob, item) for item in self.items)]

    def _depended_on(self, glob: Glob, item: Item) -> str:
        """A digest of the files that a pattern matches, or that lie in a folder that it matches. Empty for none."""
        pattern = filled(str(glob), {key: Glob.escape(value) for key, value in item.values.items()})
        if pattern not in self._depends:
            patterns = [pattern] if pattern.endswith("**") else [pattern, f"{pattern}/**"]
            paths = {path for one in patterns for path in self.workspace.matches(Glob(one)).paths}
            # Installed packages count only where the pattern itself names their folder.
            left_out = set(NOT_COPIED).difference(pattern.split("/"))
            own = [path for path in paths if path not in self.by_output and left_out.isdisjoint(path.split("/"))]
            is_idle = not own and not any(map(Glob(pattern).matches, self.by_output))
            self._depends[pattern] = "" if is_idle else inputs_digest(self.workspace, pattern, own)
        return self._depends[pattern]

    def _named(self, name: str) -> str:
        """A digest of what a command's word names. Items and outputs are left out: each has its own verification."""
        if name in self.by_output or name in self._sources:
            return ""
        if name not in self._names:
            paths = {path for one in self._patterns_for(name) for path in self.workspace.matches(Glob(one)).paths}
            own = [
                path for path in paths - self._sources if is_own(path) and self.imports.real(path) not in self.by_output
            ]
            self._names[name] = inputs_digest(self.workspace, name, own) if own else ""
        return self._names[name]

    def _patterns_for(self, name: str) -> list[str]:
        """A command's word as a file, as a folder, and as a shell's pattern."""
        as_pattern = [name] if "*" in name and "**" not in name and "{" not in name else []
        if name == "." or name.startswith(RECORDS):
            return as_pattern
        by_kind = {"file": Glob.escape(name), "folder": f"{Glob.escape(name)}/**"}
        if not name.isascii():  # The disk may hold it in another Unicode form.
            return [*by_kind.values(), *as_pattern]
        # A pattern that finds nothing looks for similar names, which is slow in a large folder.
        kind = kind_of(self.project.root / name)
        return [by_kind[kind], *as_pattern] if kind in by_kind else as_pattern

    def status(self, item: Item, record: ItemRecord | None = None) -> ItemStatus:
        record, output = record or self.store.read(item), self.store.output(item)
        verification, content = record.verification_of(output), digest(output)
        by_hand = record.is_by_hand(output)
        is_unseen = record.found not in (None, content) and (by_hand or record.found_by_hand)
        stale = verification and self._why_stale(item, verification)
        reason: str
        if verification and not stale:
            verdict, reason = Verdict.PASS, Message("Every layer passed on this output.")
            if verification.skipped:
                reason = Message(
                    "Every layer that applies passed on this output. Skipped: {layers}.",
                    layers=listed(verification.skipped),
                )
            if verification.unchecked:
                reason = joined("\n", [reason, *(unchecked_text(*one) for one in verification.unchecked)])
        elif record.verdict in (Verdict.FAIL, Verdict.BLOCKED) and record.inputs == self.inputs(item) and not is_unseen:
            kept = "\nThe earlier verified output is kept." if verification and not by_hand else ""
            verdict, reason = record.verdict, record.reason + kept
        elif stale:
            verdict, reason = Verdict.UNPROVEN, stale
        elif by_hand:
            verdict, reason = (
                Verdict.UNPROVEN,
                Message("The output was written or edited by hand. `loop accept` verifies it."),
            )
        elif record.verifications:
            verdict = Verdict.UNPROVEN
            reason = Message(
                "The output is gone." if output is None else "The output is not the one that was verified."
            )
        else:
            verdict, reason = Verdict.UNPROVEN, Message("It has not been run with these inputs.")
        accepted = self.acceptances.get(item.output) if by_hand else None
        return ItemStatus(
            item,
            verdict,
            reason,
            record,
            marks=(output or b"").count(MANUAL_MARK),
            made_by="hand" if by_hand else verification.made_by if verification else None,
            skipped=verification.skipped if verification and not stale else (),
            unchecked=verification.unchecked if verification and not stale else (),
            accepted=accepted if accepted and accepted.digest == content else None,
        )

    def _why_stale(self, item: Item, verification: Verification) -> str:
        if verification.inputs != self.inputs(item, verification.reads):
            return Message("The item, a prompt, a layer or a file that it rests on has changed since it was verified.")
        for path, content in verification.uses:
            if content != digest(self.store.output(Item("", path))):
                return Message("{path}, which it uses, has changed since it was verified.", path=path)
        return ""

    def report(self) -> LoopReport:
        return LoopReport(tuple(map(self.status, self.items)), self.trouble)
