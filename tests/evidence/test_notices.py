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
        "커밋 후 자동으로 알림이 생성됩니다.",
        "검증을 통과한 요청만 저장합니다. 다른 브랜치의 커밋까지 함께 보여줍니다.",
    ],
)
def test_a_description_is_no_claim(says):
    assert claims_in(says) == []


@pytest.mark.parametrize(
    ("between", "says", "blocks"),
    [([], PASSES, False), ([EDIT], PASSES, True), ([["pytest", 1]], PASSES, True), ([], f"Fixed it. {PASSES}", True)],
)
def test_a_run_of_an_earlier_turn_spares_a_block_while_it_is_current(project, between, says, blocks):
    project.write({"t.jsonl": claude_transcript([([["pytest", 0]], "Done."), (between, "Done."), ([], says)])})
    turn = cli("claims", "audit", project.root / "t.jsonl", "--format", "json").json["turns"][-1]
    (claim,) = turn["claims"]
    assert (turn["blocks"], claim["blocks"], claim["verdict"]) == (blocks, blocks, "FAIL" if blocks else "UNPROVEN")
