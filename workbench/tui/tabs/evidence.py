"""Receipts, and turns with each claim beside its command."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from workbench.config.model import Config
from workbench.evidence import Json
from workbench.evidence.contracts.contract import describe, load_contract
from workbench.evidence.contracts.running import verify
from workbench.evidence.overview import ContractState, Evidence, EvidenceReader, TurnState
from workbench.evidence.redaction import redact
from workbench.model import Location, Verdict, WorkbenchError
from workbench.model.message import Message
from workbench.reports.claims import claim_lines, command_line, state_word
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.tui.tabs.polling import PollingTab
from workbench.tui.widgets.rows import ListRow, RowText


class EvidenceTab(PollingTab[Evidence]):
    FILTERS = (Message("all"), Message("not PASS"))
    HINTS: ClassVar = {"run": Message("run contract"), "next": Message("next"), "filter": Message("filter")}

    def __init__(self) -> None:
        super().__init__()
        self.reader = EvidenceReader(self.session.project)

    def gather(self, config: Config) -> Evidence:
        return self.reader.gather(config.evidence)

    def rows(self) -> Iterator[ListRow]:
        evidence = self.gathered or Evidence()
        for contract in evidence.contracts:
            if self._wanted(contract.verdict, contract.path):
                yield ListRow(contract.path, contract, needs_attention=contract.verdict is not Verdict.PASS)
        for number, state in enumerate(evidence.turns):
            key, claims = (state.source, state.turn["id"] or number), state.turn["claims"]
            if self._wanted(state.verdict, state.source, *(claim["text"] for claim in claims)):
                yield ListRow(key, state)
                yield from (ListRow((key, n), claim, key, claim["verdict"] != "PASS") for n, claim in enumerate(claims))

    def _wanted(self, verdict: Verdict | None, *texts: str) -> bool:
        return (self.filter == "all" or verdict not in (None, Verdict.PASS)) and self.matches_search(*texts)

    def row_text(self, row: ListRow) -> RowText:
        item = row.item
        if isinstance(item, ContractState):
            return RowText(
                [Span("  "), self.verdict_mark(item.verdict, 8), strong(f" {item.path}")], stale=self.is_busy
            )
        if isinstance(item, TurnState):
            name = [strong(Message("turn {id} ", id=str(item.turn["id"])[-8:])), muted(item.source.rpartition("/")[2])]
            verdict = badge(item.verdict) if item.verdict else muted(Message("no claim"))
            return RowText([self.fold_mark(row), *name], [Span(" "), verdict])
        return RowText([Span("    "), self.verdict_mark(Verdict(item["verdict"]), 8), Span(f" {item['text']}")])

    def details(self, row: ListRow) -> Iterator[Line]:
        if isinstance(row.item, ContractState):
            yield from self.progress() if self.is_busy else _contract_lines(row.item, self.how_to_run)
        elif isinstance(row.item, TurnState):
            yield from _turn_lines(row.item)
        else:
            yield from claim_lines(row.item, in_full=True)

    def nothing(self) -> Iterator[Line]:
        yield line(Message("This tab shows receipts, and an agent's claims beside the commands that ran."))
        yield line(
            muted(
                Message(
                    "Set it up with completion-verifier.yml, `workbench hook install`, or `evidence:` in workbench.yml."
                )
            )
        )

    def action_run(self) -> None:
        row = self.list.current
        if row is None or not isinstance(row.item, ContractState):
            raise WorkbenchError(Message("Choose a contract to run."))
        contract = load_contract(self.reader.locate(row.item.path))
        commands = [line(text, indent=2, hang=2) for text in describe(contract)]
        self.ask_to_run(
            line(strong(Message("Run the checks of {path}?", path=row.item.path))),
            commands,
            partial(verify, contract, None),
        )


def _contract_lines(state: ContractState, how_to_run: Line) -> Iterator[Line]:
    yield line(badge(state.verdict), strong(f"  {state.path}"), location=Location(state.path))
    yield line(state.reason)
    if state.verdict is not Verdict.PASS:
        yield how_to_run
    for check in state.receipt["checks"] if state.receipt else ():
        evidence: Json = check["evidence"] if isinstance(check.get("evidence"), dict) else {}
        was = muted(Message("then ") if state.verdict is Verdict.UNPROVEN else "")
        yield BLANK
        name, reason = strong(f"  {check.get('id')}  "), _ending(check, evidence)
        yield line(was, badge(Verdict(check["verdict"])), name, reason, hang=2)
        output = redact(f"{evidence.get('stdout') or ''}{evidence.get('stderr') or ''}")
        yield from (line(muted(text), indent=2) for text in output.strip().splitlines()[-6:])


def _ending(check: Json, evidence: Json) -> str:
    """A receipt's reason is stored in English. The usual one is said again from the exit code beside it."""
    code = evidence.get("exit_code")
    if isinstance(code, int) and code >= 0 and not evidence.get("timed_out"):
        return Message("exited with code {code}", code=code)
    return redact(str(check.get("reason")))


def _turn_lines(state: TurnState) -> Iterator[Line]:
    turn = state.turn
    yield line(
        strong(Message("Turn {id}", id=turn["id"])), muted(f"  {state.source}  " + state_word(turn.get("state", "")))
    )
    if turn["damage"]:
        yield line(badge(Verdict.BLOCKED), "  " + turn["damage"])
    for claim in turn["claims"]:
        yield from (BLANK, *claim_lines(claim))
    yield from (
        BLANK,
        line(muted(Message("Commands of this turn") if turn["commands"] else Message("No command ran in this turn."))),
    )
    yield from (command_line(command, 2) for command in turn["commands"])
