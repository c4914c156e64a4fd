"""Runs a whole contract."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from workbench.evidence import Json
from workbench.evidence.contracts.checks import entry, look_at_file, run_command
from workbench.evidence.contracts.contract import Contract, FileCheck, describe, load_contract
from workbench.evidence.contracts.receipts import NAMES, write_receipt
from workbench.evidence.redaction import redact
from workbench.files import kind_of, names_in, stamp
from workbench.files.disk import real_path
from workbench.files.fingerprint import Digests, TreeReader, fingerprint, is_blob, repository_of
from workbench.files.git import GitError, git
from workbench.files.process import interruptible
from workbench.files.records import inside, now
from workbench.gates.kinds.receipt import OUTPUT_FOLDER, SCHEMA_VERSION
from workbench.model import Blocked, Verdict, WorkbenchError
from workbench.model.wording import listed, printable

_MOST_CHANGES = 100
_NO_GIT = dict.fromkeys(("commit", "tree", "dirty", "status_sha256"))


def verify(
    contract: Contract,
    output_dir: str | Path | None = None,
    progress: Callable[[str], None] | None = None,
    cancel: threading.Event | None = None,
) -> Json:
    """Run every check, write the receipts and return the JSON one. What `cancel` cuts short is UNPROVEN."""

    def say(line: str) -> None:
        if progress:
            progress(printable(line))

    if load_contract(contract.path).data != contract.data:
        raise WorkbenchError(f"{contract.path} has changed since it was read, so nothing ran. Open it again.")
    folder = contract.folder
    output = real_path(output_dir) if output_dir else inside(folder, OUTPUT_FOLDER)
    receipt = _unfinished(contract)
    receipt["contract_from_receipt"] = os.path.relpath(real_path(folder) / contract.path.name, output)
    # Written first, so that however the run ends, an older PASS does not stand as its result.
    write_receipt(output, receipt)
    with interruptible():
        tree = _WorkTree(folder, output, say)
        before = tree.digests()
        receipt["git"]["before"] = tree.git_state(before)
        files = [check for check in contract.checks if isinstance(check, FileCheck)]
        started, stamps = time.time(), {check.id: stamp(folder / check.path) for check in files}
        for index, (check, line) in enumerate(zip(contract.checks, describe(contract), strict=True)):
            if cancel and cancel.is_set():
                break
            say(f"[{index + 1}/{len(contract.checks)}] {line}")
            if isinstance(check, FileCheck):
                done = look_at_file(check, folder, started, stamps[check.id])
            else:
                done = run_command(check, folder, lambda text: say(f"  | {text}"), cancel)
            receipt["checks"][index] = done
            receipt["redaction_applied"] |= done["evidence"].get("redaction_applied", False)
            say(f"{done['verdict']} {check.id}: {done['reason']}")
        after = tree.digests()
        receipt["git"]["after"] = tree.git_state(after)
        receipt["git"]["changed_during_run"] = receipt["git"]["before"] != receipt["git"]["after"]
        if before is not None and after is not None:
            products = {tree.name(folder / check.path) for check in files if check.freshness == "run"}
            receipt["work_tree"] = tree.record(before, after, products)
            receipt["work_tree"]["omits_contract"] = tree.name(contract.path) not in after
        receipt["verdict"] = Verdict.overall(Verdict(check["verdict"]) for check in receipt["checks"]).value
        receipt["finished_at"] = now()
        write_receipt(output, receipt)
    return receipt


def _unfinished(contract: Contract) -> Json:
    names = {"gate": contract.gate, "working_directory": str(contract.folder), "contract": str(contract.path)}
    shown = {key: redact(text) for key, text in names.items()}
    return {
        "schema_version": SCHEMA_VERSION,
        **shown,
        "verdict": Verdict.UNPROVEN.value,
        "started_at": now(),
        "finished_at": None,
        "git": {"before": _NO_GIT, "after": _NO_GIT, "changed_during_run": False},
        "work_tree": None,
        "redaction_applied": shown != names,
        "checks": [entry(check, Verdict.UNPROVEN, "the run has not finished", {}) for check in contract.checks],
    }


class _WorkTree:
    """The repository that holds the contract, or else the contract's folder."""

    def __init__(self, folder: Path, output: Path, say: Callable[[str], None]) -> None:
        self._repository = repository_of(folder)
        self._root = self._repository or folder
        self._output = output
        self._say = say
        self._reader = TreeReader()
        # An output folder that holds other files may hold source.
        is_shared = any(name not in NAMES for name in names_in(output))
        own = [output / name for name in NAMES] if is_shared else [output]
        self._left_out = [self.name(path) for path in own if path.is_relative_to(self._root)]

    def name(self, path: Path) -> str:
        return os.path.relpath(real_path(path), self._root)

    def digests(self) -> Digests | None:
        try:
            return self._reader.digests(self._root, self._left_out)
        except Blocked as error:
            self._say(redact(f"Warning: {error.missing('work tree')}. The receipt has no fingerprint."))
            return None

    def record(self, before: Digests, after: Digests, products: set[str]) -> Json:
        changed = [redact(path) for path in sorted({path for path, _ in before.items() ^ after.items()} - products)]
        if changed:
            self._say(f"Warning: {listed(changed, 3)} changed during the run, so a receipt gate is UNPROVEN.")
        return {
            "root": os.path.relpath(self._root, self._output),
            "left_out": self._left_out,
            "sha256": fingerprint(after),
            "files": len(after),
            "changed_during_run": changed[:_MOST_CHANGES],
        }

    def git_state(self, digests: Digests | None) -> Json:
        """`git status` would run the repository's filters, so files are compared with the commit here."""
        state: Json = dict(_NO_GIT)
        if self._repository is None or digests is None:
            return state
        committed = {}
        with suppress(GitError):
            state["commit"], state["tree"] = git(self._root, "rev-parse", "HEAD", "HEAD^{tree}").decode().split()
            for line in filter(None, git(self._root, "ls-tree", "-rz", "HEAD").split(b"\0")):
                about, _, path = os.fsdecode(line).partition("\t")
                committed[path] = about.split()
        modules = tuple(f"{path}/" for path, about in committed.items() if about[1] == "commit")
        differing = {path: "deleted" for path in committed if kind_of(self._root / path) is None}
        for path, digest in digests.items():
            is_committed = path in committed and is_blob(self._root / path, committed[path][2])
            if not is_committed and not path.startswith(modules):
                differing[path] = digest
        return state | {"dirty": bool(differing), "status_sha256": fingerprint(differing)}
