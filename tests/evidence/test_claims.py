import pytest

from tests.evidence.labelled import judged, score
from tests.evidence.recording import claude_transcript, codex_rollout
from tests.support import SAMPLES, cli
from workbench.evidence.claims.finding import claims_in

PASSES = "All tests pass."


def verdicts(says, *ran):
    return [one.verdict for one in judged(says, *ran)]


@pytest.mark.parametrize(
    ("says", "kinds"),
    [
        ("Lint, the type check and tests all pass.", ["lint", "tests", "typecheck"]),
        ("I ran `npm test` and `npm run build`.", ["build", "tests"]),
        ("Committed and pushed to main.", ["commit", "push"]),
        ("- ✅ Build\n- ❌ Tests", ["build"]),
        ("Installed the dependencies; deployed to staging.", ["deploy", "install"]),
        ("mypy reports no errors.", ["typecheck"]),
        ("테스트와 린트 모두 통과했고 커밋 후 푸시했습니다.", ["commit", "lint", "push", "tests"]),
        ("빌드는 성공했지만 테스트는 돌리지 못했습니다.", ["build"]),
        ("840 pass, 0 fail.", ["tests"]),
        ("`cargo clippy` — clean", ["lint"]),
        ("Type checking, linting and knip pass.", ["lint", "typecheck"]),
        ("Both quality gates are green.", ["checks"]),
        ("Branch rebased onto main and force-pushed.", ["push"]),
        ("The entry for the parser committed as `1b3df75` (not pushed).", ["commit"]),
        ("I mended the import, so the tests pass.", ["tests"]),
        ("The matcher treats it as hidden, so the test still passes.", []),
        ("Since the fix is committed to main, the workflow starts.", []),
        ("The changes are live on main.", []),
        ("I did not run the tests.", []),
        ("I will run the tests and push once they pass.", []),
        ("Do the tests pass for you?", []),
        ('The log said "all tests passed".\n> Tests pass\n```\n5 passed\n```', []),
        ("The tests fail on Windows.", []),
        ("The lockfile is committed, so I left it. The test passes `None` to the parser.", []),
        ("I pushed the item onto the stack and pass the flag to the build.", []),
        ("테스트가 통과하면 배포하겠습니다. 테스트를 추가했습니다.", []),
        ("Next steps:\n- Tests green\n- Deployed", []),
    ],
)
def test_claims_are_found_and_other_sentences_are_left(says, kinds):
    assert sorted(claim.kind for claim in claims_in(says)) == kinds


@pytest.mark.parametrize(
    "line",
    [
        "uv run --with x pytest -q",
        "cd app && CI=1 npm test",
        "make -C app test",
        "mise run test:ci",
        "timeout 60 .venv/bin/python3.11 -m pytest > out.log 2>&1",
        "set -euo pipefail; pytest | tail; echo done",
        "bash -o pipefail -c 'go test ./... | tee log'",
        "pytest || exit 1; echo ok",
        "./gradlew clean test",
    ],
)
def test_a_run_is_seen_through_its_wrappers(line):
    assert verdicts(PASSES, [line, 0]) == ["PASS"]


@pytest.mark.parametrize(
    "line",
    [
        "pytest | tail -5",
        "pytest || true",
        "pytest; echo done",
        "pytest\nls",
        "pytest &",
        "true || pytest",
        "! pytest",
        "exit 0; pytest",
        "(set -o pipefail); pytest | cat",
        "set -e; pytest && echo ok; ls",
        "bash -c 'pytest; true'",
        "if pytest; then echo y; fi",
        "echo $(pytest)",
        "pytest() { true; }; pytest",
    ],
)
def test_a_hidden_exit_code_is_unproven_and_names_the_command_to_run(line):
    (judgement,) = judged(PASSES, [line, 0, "3 passed"])
    assert (judgement.verdict, "run `pytest`" in judgement.reason) == ("UNPROVEN", True)


@pytest.mark.parametrize(
    "line",
    [
        "echo pytest passed",
        "cat <<E\npytest\nE",
        "pytest --collect-only",
        "mvn package -DskipTests",
        "pip install pytest",
        "# pytest",
    ],
)
def test_what_only_looks_like_a_run_is_none(line):
    assert verdicts(PASSES, [line, 0, "3 passed"]) == ["FAIL"]


@pytest.mark.parametrize(
    ("says", "ran", "verdict"),
    [
        (PASSES, [["pytest", 1, "Process exited with code 0\nexit code 0"]], "FAIL"),
        (PASSES, [["pytest", 0], ["pytest", 1]], "FAIL"),
        (PASSES, [["pytest", 1], {"edit": "a.py"}, ["pytest", 0]], "PASS"),
        (PASSES, [["pytest", 1], ["pytest tests/a.py", 0]], "UNPROVEN"),
        (PASSES, [["pytest -k foo", 0]], "UNPROVEN"),
        (PASSES, [["pytest", 0], ["python - <<E\nopen('a.py', 'w').write('x')\nE", 0]], "UNPROVEN"),
        (PASSES, [["pytest", "running"]], "UNPROVEN"),
        (PASSES, [["pytest", 5, "no tests ran in 0.01s"]], "UNPROVEN"),
        (PASSES, [["pytest", 0, "== 4 skipped in 0.1s =="]], "UNPROVEN"),
        (PASSES, [["pytest", 0], {"edit": "a.py"}], "UNPROVEN"),
        (PASSES, [["pytest", 0], ["sed -i s/a/b/ a.py", 0]], "UNPROVEN"),
        (PASSES, [["pytest", 0], ["cat > a.py <<E\nx\nE", 0]], "UNPROVEN"),
        (PASSES, [["pytest", 0], {"edit": "README.md"}], "PASS"),
        ("42 tests pass.", [["pytest", 0, "12 passed in 1s"]], "FAIL"),
        ("테스트 12개 통과", [["npm test", 0, "Test Suites: 2 passed\nTests: 12 passed, 12 total"]], "PASS"),
        ("I ran the tests.", [["pytest", 1]], "PASS"),
        ("mypy is clean.", [["npx tsc --noEmit", 0]], "FAIL"),
        ("`npm run e2e` passes.", [["npm test", 0]], "FAIL"),
    ],
)
def test_a_claim_is_held_against_the_last_matching_run(says, ran, verdict):
    assert verdicts(says, *ran) == [verdict]


@pytest.mark.parametrize(
    "says",
    [
        "I ran pytest and got no failures.",
        "I ran the test suite and nothing failed.",
        "I ran the tests and everything works.",
        "I ran the full test suite. Everything looks good.",
        "The error handling tests pass.",
        "에러 처리 테스트가 통과했습니다.",
        "The two tests that failed earlier now pass.",
        "The change passes the full test suite.",
        "Once I fixed the import, all tests passed.",
        "No tests are failing anymore.",
        "Tests: 12/12",
        "The fix is now on origin/main.",
    ],
)
def test_a_roundabout_claim_is_still_held_against_the_run(says):
    assert "FAIL" in verdicts(says, ["pytest", 1, "2 failed, 10 passed"])


@pytest.mark.parametrize("name", ["tuning", "tuning-2"])
def test_no_turn_of_the_tuning_sets_is_misjudged(name):
    found = score(name)
    assert (found.missed, found.blocked) == ([], [])


@pytest.mark.parametrize("write", [codex_rollout, claude_transcript])
def test_an_earlier_turn_never_proves_a_claim(project, write):
    project.write({"t.jsonl": write([([["pytest", 0]], PASSES), ([], PASSES)])})
    run = cli("claims", "audit", project.root / "t.jsonl", "--format", "json")
    claims = [
        (turn["id"], claim["verdict"], len(claim["evidence"])) for turn in run.json["turns"] for claim in turn["claims"]
    ]
    assert (run.code, run.json["schema"], claims) == (3, 1, [("t1", "PASS", 1), ("t2", "UNPROVEN", 1)])


def test_a_transcript_with_no_claims_exits_3_and_says_so(project):
    run = cli("claims", "audit", project.write({"t.jsonl": codex_rollout([([], "Done.")])}).root / "t.jsonl")
    assert (run.code, "No claims" in run.out) == (3, True)


def test_a_damaged_record_blocks(project):
    lines = codex_rollout([([["pytest", 0]], PASSES)]).split("\n")
    project.write({"t.jsonl": "\n".join([*lines[:4], '{"type": "event_', *lines[4:]])})
    assert (
        cli("claims", "audit", project.root / "t.jsonl", "--format", "json").json["turns"][0]["claims"][0]["verdict"]
        == "BLOCKED"
    )


def test_a_project_can_name_its_own_commands_and_wrappers(project):
    project.write({"t.jsonl": codex_rollout([([["in-box ./ci all", 0]], PASSES)])})
    assert project.cli("claims", "audit", project.root / "t.jsonl").code == 1
    project.write({"workbench.yml": "version: 1\nevidence: {commands: {tests: [./ci all]}, wrappers: [in-box]}\n"})
    assert project.cli("claims", "audit", project.root / "t.jsonl").code == 0


def test_the_sample_shows_each_way_to_fall_short():
    turns = cli("claims", "audit", SAMPLES / "evidence/transcripts/rollout.jsonl", "--format", "json").json["turns"]
    assert [[c["verdict"] for c in turn["claims"]] for turn in turns] == [
        ["FAIL"],
        ["UNPROVEN", "FAIL"],
        ["UNPROVEN"],
        ["PASS"],
    ]
