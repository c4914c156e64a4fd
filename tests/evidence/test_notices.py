"""Which claims stop the agent, and which only get a notice."""

import pytest

from tests.evidence.labelled import judged
from tests.evidence.recording import claude_transcript
from tests.support import cli
from workbench.evidence.claims.finding import claims_in

PASSES = "All tests pass."
GO_OK = "ok  \tshop/a\t0.1s\nok  \tshop/b\t0.2s"
EDIT = {"edit": "a.py"}
NOTICE, UNPROVEN, FAIL, PASS = ("UNPROVEN", False), ("UNPROVEN", True), ("FAIL", True), ("PASS", False)


def outcome(says, *ran):
    (one,) = judged(says, *ran)
    return one.verdict, one.blocks


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        (PASSES, [["pytest | tail -3", 0, "9 passed in 1s"]], NOTICE),
        (PASSES, [["pytest | tail -3", 0, "1 failed, 8 passed in 1s"]], UNPROVEN),
        (PASSES, [["pytest | tail -3", 1, "9 passed in 1s"]], UNPROVEN),
        (PASSES, [["pytest | tail -1", 0, "see the docs on warnings"]], UNPROVEN),
        (PASSES, [["pytest | tail -3", 0, "9 passed in 1s"], EDIT], UNPROVEN),
        (PASSES, [["go test ./... | head -9", 0, GO_OK]], NOTICE),
        (PASSES, [["go test ./... | head -n 2", 0, GO_OK]], UNPROVEN),
        (PASSES, [["go test ./... | grep -E 'ok|FAIL'", 0, GO_OK]], NOTICE),
        (PASSES, [["go test ./... | grep -v FAIL | tail", 0, GO_OK]], UNPROVEN),
        (PASSES, [["go test ./... | grep ok | tail", 0, GO_OK]], UNPROVEN),
        (PASSES, [["go test ./... 2>&1 | grep -v ^ok; echo", 0, "?  \tshop/c\t[no test files]"]], NOTICE),
        (PASSES, [["go test ./... 2>&1 | grep -v ^ok; echo", 0, "FAIL\tshop/a\t0.1s"]], UNPROVEN),
        (PASSES, [["go test ./... 2>&1 | grep -vE 'ok|FAIL'; echo", 0, ""]], UNPROVEN),
        ("All 2 packages pass.", [["bun test", 0, " 80 pass\n 0 fail"]], PASS),
        (PASSES, [["bun test | tail -3", 0, " 0 fail\n 9 expect() calls\nRan 4 tests across 1 file."]], NOTICE),
        (PASSES, [["git commit -m x", 0, "9 passed in 1s\n[main 0a1b2c3] x"]], NOTICE),
        (PASSES, [["echo 9 passed", 0, "9 passed"]], FAIL),
        (PASSES, [["cat old.log", 0, "9 passed"]], FAIL),
        (PASSES, [["pytest", "running"], ["tail run.output", 0, "9 passed in 1s"]], NOTICE),
        (PASSES, [["pytest", "running"], EDIT, ["tail run.output", 0, "9 passed in 1s"]], UNPROVEN),
        ("The type check passes.", [["tsc | head", 0, ""]], NOTICE),
        ("The type check passes.", [["tsc | head", 0, "a.ts(1,1): error TS2304: no"]], UNPROVEN),
        ("The type check passes.", [["tsc > out.txt || true", 0, ""]], UNPROVEN),
        (PASSES, [["jest | grep Tests:", 0, "Tests: 4 passed, 4 total"]], NOTICE),
        (PASSES, [["gh pr checks", 0, "test\tpass\t1m"]], NOTICE),
        (PASSES, [["gh pr checks | cat", 0, "lint\tpass\t1m\ntest\tfail\t1m"]], FAIL),
        ("Committed.", [["git commit -m a; git status", 0, "[x 0a1b2c3] a\nnothing to commit"]], NOTICE),
        (PASSES, [["turbo test | tail", 0, "web:test: --- FAIL: TestA\napi:test: 3 passed"]], UNPROVEN),
        ("It builds.", [["go build | head -1 && go test ./... | tail", 0, GO_OK]], NOTICE),
        ("Committed.", [["git commit -m a && git push", 1, "[x 0a1b2c3] a\nerror: failed to push"]], NOTICE),
        ("Pushed.", [["git push | tail", 0, " ! [rejected] main -> main (fetch first)"]], UNPROVEN),
    ],
)
def test_output_can_spare_a_block_but_never_makes_a_pass(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        (PASSES, [["pytest tests/a.py", 1], EDIT, ["make test", 0]], PASS),
        (PASSES, [["pytest", 0], ["pytest tests/a.py | wc -l", 0, "4"]], PASS),
        (PASSES, [["pytest | tail", 0, "1 failed, 2 passed"], EDIT, ["pytest tests/a.py", 0]], UNPROVEN),
        (PASSES, [{"edit": "test_a.py"}, ["pytest -k new", 0, "2 passed"]], NOTICE),
        (PASSES, [EDIT, ["pytest -k new", 0, "2 passed"]], UNPROVEN),
        ("7 tests pass.", [["pytest a", 0, "3 passed"], ["pytest b", 0, "9 passed"], ["jest", 0, "4 passed"]], PASS),
        ("6 tests pass.", [["pytest", 0, "3 passed"], ["pytest", 0, "3 passed"]], FAIL),
        ("Committed as `0a1b2c3`.", [["git commit -m a", 0, "[x 0a1b2c3] a"], ["git commit -m b", 1]], PASS),
        ("Committed as `0a1b2c3`.", [["git commit -m a", 0, "[x 9f9f9f9] a"]], FAIL),
        ("Committed as `0a1b2c3`.", [["git commit -qm a", 0]], NOTICE),
        ("All checks pass.", [["ruff check", 1], ["pytest", 0]], FAIL),
        ("All checks pass.", [["pytest", 0], EDIT, ["ruff check", 0]], UNPROVEN),
        ("All checks pass.", [["ruff check", 0], ["pytest", 0]], PASS),
        ("Verification:\n\n- `npm test`", [["npm test", 1]], FAIL),
        ("All clean.", [["pytest", 0], EDIT, ["ruff check", 0]], NOTICE),
        (PASSES, [["pytest", 0], ["mv todo.md done/", 0]], PASS),
        ("Verified with `pytest`.", [["pytest", 1]], FAIL),
        ("Lint is clean.", [["corepack yarn lint", 0]], PASS),
        (PASSES, [["pnpm --filter=web exec vitest run", 0]], PASS),
        (PASSES, [["fnm exec --using=24 -- pnpm node --run test", 0]], PASS),
        (PASSES, [["npm test -- tests/unit/a.js", 1], EDIT, ["npm run test:unit", 0]], PASS),
        (PASSES, [["npm test -- tests/unit/a.js", 1], EDIT, ["npm run test:docs", 0]], UNPROVEN),
        (PASSES, [["go test ./a/b", 1, "does not contain main module"], ["cd a && go test ./...", 0]], PASS),
        ("`CACHE=/tmp/build go test ./...` passes.", [["go test ./...", 0]], PASS),
        ("I verified it with:\n\n```sh\n$ pytest\n```", [["pytest", 1]], FAIL),
        ("Verified with `pytest`, and a look at the page.", [["pytest", 1]], FAIL),
        ("Both bugs fixed and committed.", [["git commit -m a", 0, "no changes added to commit"]], UNPROVEN),
        (PASSES, [[".\\gradlew.bat test", 0]], PASS),
    ],
)
def test_the_right_run_is_chosen(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    "says",
    [
        "Reads differ for committed rows and for committed files.",
        "The retry arrived in commit 0a1b2c3.",
        "Hooks are now installed at the start of each turn.",
        "- Browser tests\n\n## Outcome\n\n- Good",
        "## Plan\n\n- Lint is clean\n- Tests pass",
        "| `git commit` | ✓ | ✓ |",
        "A clean split of the tests by layer.",
        "Verification:\n- `npm test`\n  - failed: no database",
        "If the tag was made but not sent, the changes were committed.",
        "`a.json` and `b.json` are committed to the repo.",
        "What was built:",
        "The script builds the server image, and we need to pass `name` to the tests.",
        "There are 4 tests, with 30 skipped.",
        "Safety is checked with commit ancestry.",
        "Verification:\n- none yet\n\nTo try it:\n\n```sh\npytest\n```",
        "커밋 후 자동으로 알림이 생성됩니다.",
        "검증을 통과한 요청만 저장합니다. 다른 브랜치의 커밋까지 함께 보여줍니다.",
    ],
)
def test_a_description_is_no_claim(says):
    assert claims_in(says) == []


@pytest.mark.parametrize(
    ("between", "says", "blocks"),
    [
        ([], PASSES, False),
        ([EDIT], PASSES, True),
        ([["pytest", 1]], PASSES, True),
        ([], f"Fixed it. {PASSES}", True),
        ([], f"Restructured the loader. {PASSES}", True),
        ([], f"Done. {PASSES}", False),
    ],
)
def test_a_run_of_an_earlier_turn_spares_a_block_while_it_is_current(project, between, says, blocks):
    project.write({"t.jsonl": claude_transcript([([["pytest", 0]], "Done."), (between, "Done."), ([], says)])})
    turn = cli("claims", "audit", project.root / "t.jsonl", "--format", "json").json["turns"][-1]
    (claim,) = turn["claims"]
    assert (turn["blocks"], claim["blocks"], claim["verdict"]) == (blocks, blocks, "FAIL" if blocks else "UNPROVEN")


OLD_FAILURES = "The tests pass, but for 2 pre-existing failures."
STASH, POP = ["git stash", 0], ["git stash pop", 0]


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        (OLD_FAILURES, [["pytest", 1, "2 failed, 8 passed"]], NOTICE),
        (OLD_FAILURES, [["pytest", 1, "3 failed, 7 passed"]], FAIL),
        (OLD_FAILURES, [["pytest", 1, "2 failed, 8 passed"], EDIT], FAIL),
        (OLD_FAILURES, [["pytest", 2, "Interrupted"]], FAIL),
        (
            "테스트는 통과했습니다. 기존 실패 하나는 이번 변경과 무관합니다.",
            [["pytest", 1, "1 failed, 8 passed"]],
            NOTICE,
        ),
        (f"{PASSES} I fixed a pre-existing failure too.", [["pytest", 1, "1 failed, 8 passed"]], FAIL),
        (f"{PASSES} There is no unrelated failure.", [["pytest", 1, "1 failed, 8 passed"]], FAIL),
        ("The unit tests pass.", [["pytest", 1], ["pytest tests/unit", 0, "3 passed"]], NOTICE),
        ("All tests pass with the new parser.", [["pytest", 1], ["pytest tests/parser", 0, "3 passed"]], UNPROVEN),
    ],
)
def test_a_failure_that_the_answer_owns_up_to_or_leaves_out_gets_a_notice(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("ran", "expected"),
    [
        ([["pytest", 0], STASH, ["pytest", 1], POP], PASS),
        ([["pytest", 1], STASH, ["pytest", 0], POP], FAIL),
        ([["pytest", 0], STASH], UNPROVEN),
        ([["pytest", 0], POP], UNPROVEN),
        ([["pytest", 0], STASH, ["git pull", 0], POP], UNPROVEN),
        ([["pytest", 0], STASH, ["git stash pop", 1]], UNPROVEN),
        ([["pytest", 0], ["git stash", 0, "No local changes to save"], POP], UNPROVEN),
        ([["pytest", 0], ["git stash drop", 0]], PASS),
    ],
)
def test_a_look_at_the_code_before_the_change_is_neither_an_edit_nor_evidence(ran, expected):
    assert outcome(PASSES, *ran) == expected


COMMIT, REBASE = ["git commit -am x", 0], ["git rebase origin/main", 0]


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([COMMIT, REBASE], NOTICE),
        ([COMMIT, REBASE, POP], NOTICE),
        ([REBASE], UNPROVEN),
        ([["git commit -am x", 1], REBASE], UNPROVEN),
        ([COMMIT, ["git pull", 1, "CONFLICT (content): a.py"]], UNPROVEN),
        ([COMMIT, REBASE, EDIT], UNPROVEN),
        ([{"edit": ".github/workflows/ci.yml"}], NOTICE),
        ([["work=$(mktemp -d); echo x > $work/a.py", 0]], NOTICE),
        ([["work=$PWD; echo x > $work/a.py", 0]], UNPROVEN),
    ],
)
def test_a_later_change_that_is_not_to_the_tested_work_gets_a_notice(after, expected):
    assert outcome(PASSES, ["pytest", 0], *after) == expected


@pytest.mark.parametrize(
    ("ran", "expected"),
    [
        ([["pytest", 0]], NOTICE),
        ([["gh pr view --json statusCheckRollup", 0, '[{"conclusion":"SUCCESS"}]']], NOTICE),
        ([["pytest", 0], ["gh pr checks", 1, "test\tfail\t1m"]], UNPROVEN),
        ([["git push", 0]], FAIL),
    ],
)
def test_a_local_run_never_proves_what_ci_did(ran, expected):
    assert outcome("CI is green.", *ran) == expected
