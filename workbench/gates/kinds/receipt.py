"""The kind `receipt`: the result of `workbench verify`, held against the work tree."""

import copy
import json
import posixpath
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from workbench.gates.base import Gate
from workbench.gates.inputs import Input
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.strictness import CheckedAndCounted, MoreIsStricter
from workbench.model import Blocked, Cause, Finding, Outcome, Verdict, blocked, combined, judged
from workbench.model.message import Message
from workbench.model.outcome import unproven
from workbench.model.wording import listed, plural
from workbench.sources.nodes import Node
from workbench.sources.selection import Part, Selection

SCHEMA_VERSION = 1
_AGAIN = Message("Run `workbench verify` again.")
OUTPUT_FOLDER = ".completion-verifier"
CONTRACT_FILE = "completion-verifier.yml"


def flaw(receipt: Any) -> str | None:
    """Why this is not a receipt that can be read, if it is not."""
    if not isinstance(receipt, dict) or type(version := receipt.get("schema_version")) is not int:
        return Message("this is not a receipt: it has no schema_version")
    if version != SCHEMA_VERSION:
        return Message(
            "the receipt has schema_version {version}, and this workbench reads {known}",
            version=version,
            known=SCHEMA_VERSION,
        )
    if not isinstance(receipt.get("gate"), str) or receipt.get("verdict") not in list(Verdict):
        return Message("the receipt lacks its gate or its verdict")
    if not isinstance(checks := receipt.get("checks"), list) or not checks:
        return Message("the receipt lists no checks")
    for check in checks:
        if not _has(check, id=str, type=str, reason=str, evidence=dict) or check.get("verdict") not in list(Verdict):
            return Message("a check of the receipt lacks its id, type, verdict, reason or evidence")
        code = check["evidence"].get("exit_code")
        if (check["type"], check["verdict"]) == ("command", "PASS") and (type(code) is not int or code):
            return Message("the check {id} says PASS without an exit code of 0", id=check["id"])
    if (tree := receipt.get("work_tree")) is not None and not (
        _has(tree, root=str, sha256=str, left_out=list, changed_during_run=list)
        and all(
            isinstance(p, str) and "\0" not in p for p in (tree["root"], *tree["left_out"], *tree["changed_during_run"])
        )
    ):
        return Message("the receipt's work_tree is malformed")
    return None


def _has(value: Any, **kinds: type) -> bool:
    return isinstance(value, dict) and all(isinstance(value.get(key), kind) for key, kind in kinds.items())


class ReadReceipt(NamedTuple):
    node: Node
    doubt: str
    """Why the receipt does not speak for the files as they are, if it does not."""


class Receipts(Input):
    expected = Message("the receipt.json that `workbench verify` writes")

    def __init__(self, selection: Selection) -> None:
        self.receipts: list[ReadReceipt] = []
        super().__init__(selection)

    def take(self, part: Part) -> None:
        if not part.nodes:
            raise Blocked(Cause.EMPTY, Message("the file is empty"), part.document.location)
        for node in part.nodes:
            if why := flaw(node.data):
                raise Blocked(Cause.MALFORMED, why, node.location)
        self.receipts += [
            ReadReceipt(node, self._doubt(part.document.path, node.data.get("work_tree"))) for node in part.nodes
        ]

    def compared_entries(self) -> dict[str, list[str]]:
        checks = (check for node, _ in self.receipts for check in node.data["checks"])
        return {"contract check": [check["id"] for check in checks]}

    def rule_files(self) -> dict[str, str]:
        """The contracts beside each receipt's folder. A receipt is seldom committed, so it may be missing."""
        paths = [*(part.document.path for part in self.parts), *(gap.path for gap in self.missing if gap.path)]
        folders = (posixpath.dirname(posixpath.dirname(path)) for path in paths)
        return {posixpath.join(folder, "*.{yml,yaml}"): "$.checks[?@.id && @.type]" for folder in folders}

    def _doubt(self, path: str, tree: dict[str, Any] | None) -> str:
        if tree is None:
            return Message("the receipt has no fingerprint of the work tree")
        if changed := tree["changed_during_run"]:
            return Message("files changed while the checks ran: {changed}", changed=listed(changed, 3))
        if tree.get("omits_contract"):
            return Message("the contract is ignored by git or lies outside the work tree, so it may have changed")
        probe = self.selection.fingerprint
        try:
            now = probe(path, tree["root"], tuple(tree["left_out"])) if probe else None
        except Blocked as error:
            return Message(
                "the work tree cannot be compared with the receipt: {missing}", missing=error.missing(self.name)
            )
        return "" if now == tree["sha256"] else Message("the work tree has changed since the receipt was written")


class Receipt(Gate):
    """Every check of a contract passed, on the files as they are now."""

    limit = Message("Ignored files, caches and the environment are not compared, and a receipt is not signed.")

    in_: Annotated[Receipts, CheckedAndCounted, MoreIsStricter(noun="check")]
    contract: str | None = None
    """The contract that each receipt must be of, from the project's root. Default: completion-verifier.yml."""

    def can_use_part_of(self, field: str) -> bool:
        return True

    def check(self) -> Outcome:
        return combined([self._judge(*one) for one in self.in_.receipts])

    def _other_contract(self, node: Node) -> str:
        """Why the receipt is not of the contract that the gate is for, if it is not."""
        written, path = str(node.data.get("contract", "")), node.location.path
        beside = posixpath.dirname(posixpath.dirname(path)) if f"/{OUTPUT_FOLDER}/" in f"/{path}" else ""
        wanted = posixpath.normpath(self.contract or posixpath.join(beside, CONTRACT_FILE))
        if from_receipt := node.data.get("contract_from_receipt"):
            written = posixpath.normpath(posixpath.join(posixpath.dirname(path), str(from_receipt)))
            is_same = written == wanted
        else:  # Older receipts, and ProofGate's, have only a path on the machine that ran them.
            is_same = f"/{written}".endswith(f"/{wanted}")
        if is_same:
            return ""
        return Message(
            "the receipt is of {written}, and this gate is for {wanted}. Run `workbench verify --contract {wanted}`,"
            " or name the other contract in the gate's `contract`",
            written=written or "?",
            wanted=wanted,
        )

    def _judge(self, node: Node, doubt: str) -> Outcome:
        checks, gate = node.data["checks"], node.data["gate"]
        listing = node.get("checks")
        assert listing is not None
        found: dict[str, list[Finding]] = {verdict: [] for verdict in Verdict}
        for check, place in zip(checks, listing.children, strict=True):
            message = Message(
                "{id} is {verdict}: {reason}", id=check["id"], verdict=check["verdict"], reason=check["reason"]
            )
            found[check["verdict"]].append(Finding(place.location, message))
        if not found["FAIL"]:
            if found["BLOCKED"]:
                errors = (Blocked(Cause.UNREADABLE, one.message, one.location) for one in found["BLOCKED"])
                return blocked(error.missing(self.in_.name) for error in errors)
            if found["UNPROVEN"]:
                return unproven(found["UNPROVEN"][0].message, found["UNPROVEN"])
            if other := self._other_contract(node):
                return blocked([Blocked(Cause.MALFORMED, other, node.location).missing(self.in_.name)])
            if node.data["verdict"] != Verdict.PASS:
                doubt = Message("the receipt says {verdict}, though its checks passed", verdict=node.data["verdict"])
            if doubt:
                return unproven(doubt + ". " + _AGAIN, [Finding(node.location, doubt)])
        claim = Message(
            "{checks} of {gate} passed on the work tree as it is now", checks=plural(len(checks), "check"), gate=gate
        )
        return judged(found["FAIL"], claim=claim, checked={Message("contract checks"): len(checks)})

    def mutations(self) -> Iterator[Mutation]:
        for node, _ in self.in_.receipts:
            data, path = copy.deepcopy(node.data), node.location.path
            check = data["checks"][-1]
            check["verdict"] = "FAIL"
            mutant = Mutant({path: json.dumps(data)}, [Expected(path, f"{check['id']} is FAIL")])
            yield Mutation(
                Message("fail the check {id} in {path}, under an overall PASS", id=check["id"], path=path), [mutant]
            )
