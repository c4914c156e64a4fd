"""Runs one check, and gives its entry in the receipt."""

import hashlib
import json
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from workbench.evidence import Json
from workbench.evidence.contracts.contract import CommandCheck, ContractCheck, FileCheck
from workbench.evidence.contracts.output import Output
from workbench.evidence.redaction import redact, redact_arguments
from workbench.files import NotRegularFile, Stamp, open_regular, process, stamp
from workbench.files.disk import real_path
from workbench.files.records import now
from workbench.model import Verdict

_CLOCK_LAG_SECONDS = 0.02
"""File times come from a coarser clock than the run's start does."""


def entry(check: ContractCheck, verdict: Verdict, reason: str, evidence: Json) -> Json:
    return {
        "id": check.id,
        "type": check.type,
        "verdict": verdict.value,
        "reason": redact(reason),
        "evidence": evidence,
    }


def run_command(check: CommandCheck, folder: Path, show: Callable[[str], None], cancel: threading.Event | None) -> Json:
    streams, started = {"stdout": Output(show), "stderr": Output(show)}, now()
    done = process.run(
        check.command,
        cwd=folder,
        timeout=check.timeout_seconds,
        keep=0,
        on_output=lambda name, data: streams[name].add(data),
        cancel=cancel,
    )
    texts = {name: stream.finish() for name, stream in streams.items()}
    command = redact_arguments(check.command)
    evidence = {
        "command": command,
        "command_sha256": hashlib.sha256(json.dumps(check.command).encode()).hexdigest(),
        "started_at": started,
        "finished_at": now(),
        "exit_code": done.exit_code,
        "timeout_seconds": check.timeout_seconds,
        "timed_out": done.timed_out,
        "output_sha256": done.output_sha256,
        **texts,
        **{f"{name}_truncated": stream.truncated for name, stream in streams.items()},
        "redaction_applied": command != list(check.command) or any(one.redacted for one in streams.values()),
    }
    if done.start_error:
        return entry(check, Verdict.BLOCKED, f"{command[0]} cannot start: {done.start_error}", evidence)
    if done.timed_out:
        return entry(check, Verdict.FAIL, f"timed out after {check.timeout_seconds} s", evidence)
    if (code := done.exit_code) is None:
        return entry(check, Verdict.UNPROVEN, "the run was cancelled", evidence)
    reason = f"ended by signal {-code}" if code < 0 else f"exited with code {code}"
    return entry(check, Verdict.FAIL if code else Verdict.PASS, reason, evidence)


def look_at_file(check: FileCheck, folder: Path, started: float, before: Stamp | None) -> Json:
    """`before` is the file's stamp at the start, which exposes an old file that is dated in the future."""
    evidence: Json = {"path": redact(check.path), "observed_at": now(), "freshness": check.freshness}
    evidence |= {"size_bytes": None, "modified_at": None, "sha256": None, "min_bytes": check.min_bytes}

    def result(verdict: Verdict, why: str) -> Json:
        return entry(check, verdict, f"{check.path} {why}", evidence)

    path = real_path(folder / check.path)
    if not path.is_relative_to(folder):
        return result(Verdict.BLOCKED, "leads outside the contract's folder")
    try:
        with open_regular(path) as file:
            found = stamp(path)
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except NotRegularFile:
        return result(Verdict.FAIL, "is not a regular file")
    except (FileNotFoundError, NotADirectoryError):
        return result(Verdict.FAIL, "does not exist")
    except OSError as error:
        return result(Verdict.BLOCKED, f"cannot be read: {error.strerror}")
    if found is None:
        return result(Verdict.FAIL, "does not exist")
    modified = found.modified_ns / 10**9
    evidence |= {"size_bytes": found.size, "modified_at": datetime.fromtimestamp(modified, UTC).isoformat()}
    evidence["sha256"] = digest
    if found.size < check.min_bytes:
        return result(Verdict.FAIL, f"has size {found.size}, and min_bytes is {check.min_bytes}")
    if check.freshness == "none":
        return result(Verdict.PASS, "exists")
    if modified < started - _CLOCK_LAG_SECONDS or found == before:
        return result(Verdict.UNPROVEN, "was not written during this run")
    return result(Verdict.PASS, "was written during this run")
