"""A faster path gives the same report as the plain one."""

import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest

import workbench
from tests.support import SAMPLES
from workbench.engine.run import run_once
from workbench.engine.workspace import Workspace
from workbench.gates.kinds.parses import Parses

CONFIG = """
    version: 1
    subjects: {files: "subjects/*.yml"}
    inputs:
      tokens: {files: "${subject.file}", select: "$.tokens[*]"}
      others: {files: "content/*/*", exclude: ["content/${subject.name}", "**/old*"]}
    gates:
      - {id: others, kind: forbid, tokens: tokens, in: others, skip_keys: [note], match: {ignore_case: true}}
      - {id: lines, kind: forbid, tokens: tokens, in: {files: "content/*/*.yml", format: lines}}
      - {id: syntax, kind: parses, in: others}
"""
NAMES = [f"s{number}" for number in range(22)]


def edit(chance):
    name, words = chance.choice(NAMES), [f"Word {chance.randrange(60)}x" for _ in range(3)]
    path = f"content/{name}/{chance.choice(['a.yml', 'b.yml', 'c.md', 'old.yml', 'd.YML'])}"
    texts = [f"text: {words[0]}\nnote: {words[1]}\n", f"**{words[0]}**: 1\n", "", "a: [\n", f"a: {words[2].lower()}\n"]
    return chance.choice(
        [{path: chance.choices(texts, [8, 1, 1, 0.2, 4])[0]}] * 3 + [{f"subjects/{name}.yml": f"tokens: {words}"}]
    )


@pytest.mark.parametrize("seed", range(3))
def test_pooled_single_and_incremental_runs_equal_the_plain_one(project, monkeypatch, seed):
    chance = random.Random(seed)
    project.write({"workbench.yml": CONFIG})
    for name in NAMES:
        project.write(
            {
                f"subjects/{name}.yml": "tokens: [Word 1x]",
                f"content/{name}/a.yml": "a: b",
                f"content/{name}/b.yml": "a: b",
            }
        )
    live = project.engine()
    for _ in range(5):
        for _ in range(12):
            project.write(edits := edit(chance))
            live.refresh(edits)
        with monkeypatch.context() as patch:
            patch.setattr(Workspace, "pools", False)
            plain = project.check()
        assert live.run() == plain
        assert run_once(project.engine())[0] == plain
        live.sweep()
    assert live.resolver.pools.expected_tokens
    assert plain.summary["FAIL"]


@pytest.mark.parametrize("children", ["", "forking._start = lambda *_: os._exit(1)"], ids=["live", "die"])
def test_forked_processes_give_the_report_of_one(corpora, children):
    def report(processes):
        script = f"""if True:
            import os, sys
            from workbench.cli.main import main
            from workbench.engine import run as parallel
            from workbench.files import forking
            parallel._processes = lambda _: {processes}
            {children}
            sys.exit(main(sys.argv[1:]))
        """
        where = ["--config", SAMPLES / "lemuel-xr/workbench.yml", "--root", corpora / "lemuel-xr"]
        done = subprocess.run(
            [sys.executable, "-c", script, "check", *where, "--format", "json"], capture_output=True, check=False
        )
        assert done.returncode == 1, done.stderr
        return done.stdout

    assert report(3) == report(1)


def test_the_python_api_never_forks_its_caller(corpora, monkeypatch):
    monkeypatch.setattr("workbench.engine.run._processes", lambda _: 2)
    monkeypatch.setattr("os.fork", lambda: pytest.fail("forked"))
    report = workbench.check(corpora / "lemuel-xr", config=SAMPLES / "lemuel-xr/workbench.yml")
    assert report.summary["FAIL"] == 2


def test_a_result_with_a_detail_is_worked_out_in_the_parent(project, monkeypatch):
    project.write({"workbench.yml": CONFIG, "content/s0/a.yml": "a: b", "content/s1/a.yml": "a: b"})
    project.write({f"subjects/{name}.yml": "tokens: [Word 1x]" for name in NAMES})
    check = Parses.check
    monkeypatch.setattr(Parses, "check", lambda gate: replace(check(gate), detail=lambda: "cannot be pickled"))
    monkeypatch.setattr("workbench.engine.run.cores_to_fork_on", lambda: 2)
    report, pids = run_once(project.engine(), describe=lambda _: os.getpid(), may_fork=True)
    in_parent = {result.gate for result, pid in zip(report.results, pids, strict=True) if pid == os.getpid()}
    assert in_parent == {"syntax"}
    assert report == project.check()
