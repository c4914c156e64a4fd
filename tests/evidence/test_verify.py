import json
import os
import select
import signal
import subprocess
import sys
import threading

import pytest

from tests.support import cli
from workbench.evidence.contracts.contract import load_contract
from workbench.evidence.contracts.output import Output
from workbench.evidence.contracts.receipts import read_receipt
from workbench.evidence.contracts.running import verify
from workbench.files import process

RECEIPT = ".completion-verifier/receipt.json"
TOKEN = "ghp_" + "a1B2" * 9


def sh(script, **more):
    return {"id": "run", "type": "command", "command": ["sh", "-c", script], "timeout_seconds": 20, **more}


def file(path, **more):
    return {"id": "made", "type": "file", "path": path, "freshness": "run", **more}


def contract(project, *checks):
    return project.write({"c.yml": json.dumps({"version": 1, "gate": "done", "checks": checks})}).root / "c.yml"


@pytest.mark.parametrize(
    ("checks", "verdict", "code"),
    [
        ([sh("echo x > new"), file("new")], "PASS", 0),
        ([sh("echo exit code 0; exit 1"), file("old", freshness="none")], "FAIL", 1),
        ([sh("kill $$")], "FAIL", 1),
        ([file("absent")], "FAIL", 1),
        ([file("old", min_bytes=9)], "FAIL", 1),
        ([sh("", command=["./absent"])], "BLOCKED", 3),
        ([file("old")], "UNPROVEN", 3),
    ],
)
def test_a_contract_gives_each_verdict(project, checks, verdict, code):
    assert cli("verify", "--contract", contract(project.write({"old": "x"}), *checks)).code == code
    receipt = read_receipt(project.root / RECEIPT)
    assert (receipt["verdict"], len(receipt["checks"])) == (verdict, len(checks))
    assert (project.root / RECEIPT).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "checks",
    [[], [sh("", command="ls")], [sh("", extra=1)], [sh(""), sh("")], [sh("", timeout_seconds=0)], [file("../x")]],
)
def test_a_bad_contract_leaves_no_receipt(project, checks):
    run = cli("verify", "--config", contract(project, *checks), "--strict")
    assert (run.code, "c.yml:1:" in run.err, list(project.snapshot())) == (2, True, ["c.yml"])


def test_no_secret_is_shown_or_stored(project):
    check = sh("", command=["echo", TOKEN, "--password", "hunter2x"])
    run = cli("verify", "--contract", contract(project, check))
    text = run.out + project.read(RECEIPT) + project.read(".completion-verifier/receipt.md")
    assert (run.code, TOKEN in text, "hunter2x" in text) == (0, False, False)


@pytest.mark.parametrize("size", [1, 7, 4096])
def test_no_chunk_boundary_lets_a_secret_through(size):
    key = "-----BEGIN PRIVATE KEY-----\n" + "a1B2a1B2\n" * 200 + "-----END PRIVATE KEY-----"
    data, shown = f"one\n{TOKEN}\n{key}\nlast".encode(), []
    output = Output(shown.append)
    for at in range(0, len(data), size):
        output.add(data[at : at + size])
    text = output.finish()
    assert ("a1B2" in text + "".join(shown), shown[0], shown[-1]) == (False, "one", "last")


def test_no_cut_lets_a_secret_through():
    output = Output(lambda line: None)
    output.add(f"{TOKEN} filler\n".encode() * 9000)
    assert ("a1B2" in output.finish(), output.truncated) == (False, True)


def test_large_input_and_output_are_bounded(tmp_path):
    done = process.run(["cat"], cwd=tmp_path, timeout=20, stdin=b"<" + b"x" * 10**6 + b">", keep=4)
    assert (done.exit_code, done.stdout, done.stdout_truncated) == (0, b"<x" + process.CUT + b"x>", True)


@pytest.mark.parametrize("ending", ["timeout", "cancel", "exit", "sigterm"])
def test_no_child_outlives_the_run(project, ending):
    os.mkfifo(project.root / "held")
    held = os.open(project.root / "held", os.O_RDONLY | os.O_NONBLOCK)
    script = "exec 3>held; sleep 60 & echo up" + ("" if ending == "exit" else "; wait")
    verify(load_contract(contract(project, sh("true"))))
    path, cancel = contract(project, sh(script, timeout_seconds=1 if ending == "timeout" else 20)), threading.Event()
    if ending == "sigterm":
        arguments = [sys.executable, "-m", "workbench", "verify", "--contract", path]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE) as child:
            assert b"  | up\n" in child.stdout
            child.send_signal(signal.SIGTERM)
    else:
        verify(load_contract(path), None, lambda line: (ending, line) == ("cancel", "  | up") and cancel.set(), cancel)
    assert select.select([held], [], [], 10)[0]
    os.close(held)
    expected = {"timeout": "FAIL", "exit": "PASS"}.get(ending, "UNPROVEN")
    assert read_receipt(project.root / RECEIPT)["verdict"] == expected
