"""All the evidence of a project, gathered for the app. It reads, and runs nothing."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from workbench.config.model import EvidenceOptions
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace
from workbench.evidence import Json
from workbench.evidence.audit import audit, recorded_turn
from workbench.evidence.contracts.contract import FILE_NAME
from workbench.evidence.contracts.receipts import is_current, read_receipt
from workbench.evidence.hooks import log
from workbench.evidence.settings import tools_of
from workbench.files import kind_of, stamp
from workbench.files.globs import Glob
from workbench.files.records import inside
from workbench.gates.kinds.receipt import OUTPUT_FOLDER
from workbench.model import Verdict, WorkbenchError
from workbench.model.message import Message

_MOST_TURNS = 200


class ContractState(NamedTuple):
    path: str
    verdict: Verdict
    reason: str
    receipt: Json | None = None


class TurnState(NamedTuple):
    source: str
    turn: Json

    @property
    def verdict(self) -> Verdict | None:
        """None for a turn that claims nothing."""
        verdicts = [Verdict(claim["verdict"]) for claim in self.turn["claims"]]
        return Verdict.overall(verdicts) if verdicts or self.turn["damage"] else None


class Evidence(NamedTuple):
    contracts: tuple[ContractState, ...] = ()
    turns: tuple[TurnState, ...] = ()


class EvidenceReader:
    """Gathers the evidence. A transcript or a hook's record is read again only when it has changed."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._read: dict[str, tuple[object, Any]] = {}

    def gather(self, options: EvidenceOptions) -> Evidence:
        workspace = Workspace(self.project.disk())

        def paths(globs: tuple[Glob, ...]) -> list[str]:
            return [path for glob in globs for path in workspace.matches(glob).paths or [glob.text]]

        contracts = paths(options.contracts) or workspace.matches(Glob(FILE_NAME)).paths
        earlier, self._read = self._read, {}
        turns = list(self._recorded(earlier))
        for path in paths(options.transcripts):
            turns += self._audited(path, options, earlier)
        return Evidence(tuple(map(self._contract, contracts)), tuple(turns))

    def locate(self, path: str) -> Path:
        return inside(self.project.root, path, allow_outside=self.project.allow_outside)

    def _contract(self, path: str) -> ContractState:
        try:
            file = self.locate(path).parent / OUTPUT_FOLDER / "receipt.json"
            if kind_of(file) is None:
                return ContractState(path, Verdict.BLOCKED, Message("It has no receipt: it has not been run here."))
            receipt = read_receipt(file)
            if Path(str(receipt.get("contract", path))).name != Path(path).name:
                return ContractState(
                    path, Verdict.BLOCKED, Message("The receipt in its folder is that of another contract.")
                )
            verdict = Verdict.overall(Verdict(check["verdict"]) for check in receipt["checks"])
            if is_current(receipt, file):
                return ContractState(path, verdict, Message("The receipt is of the work tree as it is now."), receipt)
            stale = Verdict.UNPROVEN if verdict is Verdict.PASS else verdict
            return ContractState(path, stale, Message("The receipt is not of the work tree as it is now."), receipt)
        except WorkbenchError as error:
            return ContractState(path, Verdict.BLOCKED, str(error))

    def _once(self, path: str, state: object, earlier: dict[str, tuple[object, Any]], read: Callable[[], Any]) -> Any:
        known = earlier.get(path)
        self._read[path] = known if known and known[0] == state else (state, read())
        return self._read[path][1]

    def _recorded(self, earlier: dict[str, tuple[object, Any]]) -> Iterator[TurnState]:
        for changed, path in log.newest_first():
            if turn := self._once(path, changed, earlier, partial(recorded_turn, path, self.project.root)):
                yield TurnState(f"{turn['host']} hook", turn)

    def _audited(self, path: str, options: EvidenceOptions, earlier: dict[str, tuple[object, Any]]) -> list[TurnState]:
        try:
            file = self.locate(path)
            state = (stamp(file), options)
            turns = self._once(path, state, earlier, lambda: list(audit(str(file), tools_of(options)))[-_MOST_TURNS:])
        except WorkbenchError as error:
            turns = [{"id": None, "claims": [], "commands": [], "damage": str(error)}]
        return [TurnState(path, turn) for turn in turns]
