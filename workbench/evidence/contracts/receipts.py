"""Writes and reads `receipt.json`, and writes `receipt.md` beside it."""

import contextlib
import json
import shlex
from pathlib import Path
from typing import Any

from workbench.files.disk import read_regular_file, real_path
from workbench.files.fingerprint import TreeReader, fingerprint
from workbench.files.records import read_record, write_atomically
from workbench.gates.kinds.receipt import SCHEMA_VERSION, flaw
from workbench.model import Blocked, WorkbenchError
from workbench.model.wording import printable

NAMES = ("receipt.json", "receipt.md")


def write_receipt(folder: Path, receipt: dict[str, Any]) -> None:
    with contextlib.suppress(OSError):
        read_record(folder / NAMES[0], SCHEMA_VERSION, "schema_version")  # It refuses to replace a newer one.
    texts = (json.dumps(receipt, ensure_ascii=False, indent=2) + "\n", _markdown(receipt))
    for name, text in zip(NAMES, texts, strict=True):
        write_atomically(folder / name, text.encode(errors="replace"), private=True)


def read_receipt(path: str | Path) -> dict[str, Any]:
    try:
        receipt: dict[str, Any] = json.loads(read_regular_file(path, str(path)))
    except Blocked as error:
        raise WorkbenchError(f"{path}: {error.detail}.") from None
    except (ValueError, RecursionError):
        raise WorkbenchError(f"{path} is not JSON. Run `workbench verify` to write it again.") from None
    if why := flaw(receipt):
        raise WorkbenchError(f"{path}: {why}.")
    return receipt


def is_current(receipt: dict[str, Any], path: str | Path) -> bool:
    """Whether the receipt, which is the file at `path`, speaks for the work tree as it is now."""
    tree = receipt.get("work_tree")
    if not tree or tree["changed_during_run"] or tree.get("omits_contract"):
        return False
    try:
        digests = TreeReader().digests(real_path(Path(path).parent / tree["root"]), tree["left_out"])
    except Blocked as error:
        raise WorkbenchError(f"{error.missing('work tree')}.") from None
    return bool(fingerprint(digests) == tree["sha256"])


def _markdown(receipt: dict[str, Any]) -> str:
    tree = receipt["work_tree"] or {}
    facts = {key: receipt[key] for key in ("gate", "contract", "started_at", "finished_at")}
    facts |= {"commit": receipt["git"]["after"]["commit"], "fingerprint": tree.get("sha256")}
    facts |= {"changed_during_run": ", ".join(tree.get("changed_during_run", ()))}
    blocks = [f"# Receipt: {receipt['verdict']}", _block(facts)]
    for check in receipt["checks"]:
        evidence = {"reason": check["reason"], **check["evidence"]}
        if "command" in evidence:
            evidence["command"] = shlex.join(evidence["command"])
        outputs = {name: evidence.pop(name, "") for name in ("stdout", "stderr")}
        blocks += [f"## {check['id']}: {check['verdict']}", _block(evidence)]
        blocks += [f"{name}:\n\n{_indented(text)}" for name, text in outputs.items() if text]
    return "\n\n".join(blocks) + "\n"


def _block(facts: dict[str, Any]) -> str:
    return _indented("\n".join(f"{key}: {value}" for key, value in facts.items() if value not in (None, "")))


def _indented(text: str) -> str:
    """An indented code block, which no output can close as it could a fence."""
    return "\n".join(f"    {printable(line)}" for line in text.splitlines())
