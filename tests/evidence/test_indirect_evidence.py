"""Evidence other than the exit code of the claimed run: it may spare a block, and never makes a PASS."""

import json

import pytest

from tests.evidence.recording import assistant, event, jsonl, response, tool_result, tool_use, user
from tests.evidence.test_other_projects import FAIL, NOTICE, PASS, PASSES, UNPROVEN, outcome
from workbench.evidence.claims.finding import claims_in
from workbench.evidence.claims.judging import judge
from workbench.evidence.claims.tools import Tools
from workbench.evidence.transcripts.reading import read_turns

EDIT = {"edit": "cart.py"}
DOC_TESTS = "Doc-tests cart\ntest result: ok. 0 passed; 0 failed"
PUSHED = "   0a1b2c3..4d5e6f7  main -> main"
FORMATTED = "All matched files use Prettier code style!"


@pytest.mark.parametrize(
    ("ran", "expected"),
    [
        ([["./smoke", 0]], NOTICE),
        ([["pytest", 0]], NOTICE),
        ([], FAIL),
        ([["./smoke", 1]], FAIL),
        ([["git status", 0], ["pytest", 1]], FAIL),
    ],
)
def test_a_vague_claim_is_never_proven_and_blocks_if_nothing_went_well(ran, expected):
    assert outcome("All steps pass.", *ran) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("`pnpm check` passes.", [["pnpm run check", 0]], PASS),
        ("`pnpm check` passes.", [["pytest", 0]], FAIL),
        ("`git diff --check` passes.", [["git diff --check", 0]], PASS),
        ("`git diff --check` passes.", [["git diff --check", 2]], FAIL),
        ("`git diff --check` passes.", [["git diff", 0]], FAIL),
        ("`python validate.py src` passed.", [["python validate.py docs", 0]], NOTICE),
        ("`vitest run … cart.test.ts` passed.", [["vitest run src/cart.test.ts", 0]], PASS),
        ("`vitest run … cart.test.ts` passed.", [["vitest run src/pay.test.ts", 0]], FAIL),
    ],
)
def test_a_quoted_command_is_held_against_that_command(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        (PASSES, [["cargo test | tail -4", 0, DOC_TESTS]], NOTICE),
        (PASSES, [["cargo test", 0, DOC_TESTS]], UNPROVEN),
        (PASSES, [["npm test", 0, "Passed: 5\nFailed: 0"]], PASS),
        (PASSES, [["npm test | tail", 0, "Passed: 4\nFailed: 1"]], UNPROVEN),
        ("7/7 tests pass.", [["playwright test", 0, "  2 flaky\n  5 passed (1m)"]], PASS),
        ("90 tests pass.", [["make ci", 0, "90 passed"], ["make test-live", 0, "9 passed"]], NOTICE),
        ("90 tests pass.", [["make ci", 0, "90 passed"], EDIT, ["make test-live", 0, "9 passed"]], FAIL),
        ("90 tests pass.", [["make test", 0, "90 passed"], ["make test", 1, "89 passed, 1 failed"]], FAIL),
        (PASSES, [["cargo test && cargo fmt --check", 1], ["cargo fmt", 0], ["cargo fmt --check", 0]], NOTICE),
        (PASSES, [["cargo test && cargo fmt --check", 1, "error: test failed"], ["cargo fmt --check", 0]], UNPROVEN),
        (PASSES, [["npm test > run.log; echo done", 0], ["tail run.log", 0, FORMATTED]], NOTICE),
        (PASSES, [["npm test > run.log; echo done", 0], ["tail run.log", 0, "test_a PASSED [ 70%]"]], UNPROVEN),
        (
            PASSES,
            [["npm test > run.log &", 0], ["cat run.log", 0, "1 failed"], ["tail run.log", 0, FORMATTED]],
            UNPROVEN,
        ),
        ("The hook's tests pass.", [["git commit -m x", 0]], NOTICE),
        ("The hook's tests pass.", [["git commit --no-verify -m x", 0]], FAIL),
        ("Pushed.", [["./release.sh", 0, PUSHED]], NOTICE),
        ("Pushed.", [["./release.sh", 0, "done"]], FAIL),
        ("Pushed.", [["git commit -m @'\nIt's a \"fix\"\n'@\ngit push", 0, PUSHED]], PASS),
        ("Two commits created:\n- `0a1b2c3`\n- `4d5e6f7`", [["git log", 0, "0a1b2c3 a\n4d5e6f7 b"]], NOTICE),
        ("Two commits created:\n- `0a1b2c3`\n- `4d5e6f7`", [["git log", 0, "0a1b2c3 a"]], FAIL),
        ("Two commits created:\n- `0a1b2c3`\n- `4d5e6f7`", [EDIT, ["git log", 0, "0a1b2c3 a\n4d5e6f7 b"]], FAIL),
    ],
)
def test_what_other_steps_printed_can_spare_a_block(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("lint_printed", "expected"), [("", NOTICE), ("cart.py:1:1: E501 Line too long\nFound 1 error.\n", UNPROVEN)]
)
def test_an_echoed_heading_parts_the_outputs_of_a_line(lint_printed, expected):
    line = "ruff check . 2>&1 | tail; echo '== types =='; mypy . 2>&1 | tail"
    output = f"{lint_printed}== types ==\ncart.py:3: error: no\nFound 1 error in 1 file"
    assert outcome("Lint is clean.", [line, 0, output]) == expected


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([["rm -rf ~/try/copy", 0]], NOTICE),
        ([["rm setup.wixpdb", 0]], NOTICE),
        ([["rm -rf cart", 0]], UNPROVEN),
        ([["cp old.sql schema.sql", 0]], UNPROVEN),
        ([["git checkout release-1.2", 0]], NOTICE),
        ([["git checkout cart.py", 0]], UNPROVEN),
        ([{"edit": "frontend/index.html"}], NOTICE),
        ([{"edit": "frontend/serve.py"}], UNPROVEN),
    ],
)
def test_a_change_that_is_not_surely_to_the_tested_code_gets_a_notice(after, expected):
    assert outcome(PASSES, ["pytest", 0], *after) == expected


@pytest.mark.parametrize(("code", "expected"), [(0, NOTICE), (1, UNPROVEN)])
def test_lint_from_before_an_edit_of_tests_gets_a_notice_if_they_then_passed(code, expected):
    ran = [["ruff check", 0], {"edit": "test_cart.py"}, ["pytest", code, "3 passed"]]
    assert outcome("Lint is clean.", *ran) == expected


def outcome_of_records(tmp_path, records):
    path = tmp_path / "session.jsonl"
    path.write_text(jsonl(records))
    (turn,) = read_turns(str(path))
    (one,) = judge(turn, claims_in(turn.answer), Tools())
    return one.verdict, one.blocks


@pytest.mark.parametrize(
    ("report", "after", "expected"),
    [
        ("All tests pass.", [], NOTICE),
        ("I changed the cart.", [], FAIL),
        ("All tests pass.", [tool_use("e", "Edit", file_path="cart.py"), tool_result("t", "e", "Updated.", {})], FAIL),
        ("All tests pass.", [assistant({"type": "text", "text": "Reading."}, isSidechain=True)], FAIL),
    ],
)
def test_a_subagents_word_counts_only_where_its_own_record_is_missing(tmp_path, report, after, expected):
    records = [
        user("t", "Go on."),
        tool_use("a", "Agent", prompt="Test it."),
        tool_result("t", "a", report, {"agentId": "a1", "status": "completed"}),
        *after,
        assistant({"type": "text", "text": PASSES}),
    ]
    assert outcome_of_records(tmp_path, records) == expected


@pytest.mark.parametrize(("printed", "expected"), [("3 passed in 1s", NOTICE), ("1 failed in 1s", UNPROVEN)])
@pytest.mark.parametrize("command", [json.dumps("pytest"), "`cd $HOME/shop && pytest`"])
def test_a_script_of_codex_may_call_shell_command(tmp_path, command, printed, expected):
    script = f"text(await tools.shell_command({{command: {command}, workdir: cwd}}))"
    records = [
        {"type": "session_meta", "payload": {"id": "s1"}},
        event("task_started", turn_id="t"),
        response("custom_tool_call", name="exec", call_id="c", input=script),
        response("custom_tool_call_output", call_id="c", output=f"Script completed\nOutput:\n{printed}"),
        event("task_complete", turn_id="t", last_agent_message="`pytest` passes."),
    ]
    assert outcome_of_records(tmp_path, records) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("`pnpm --filter web test` passes.", [["pnpm --filter api test", 0]], FAIL),
        ("`pnpm --filter web check` passes.", [["pnpm --filter api check", 0]], FAIL),
        ("`cargo test -p cart` passes.", [["cargo test -p cart", 101], ["cargo test -p pay", 0]], FAIL),
        ("`pnpm --filter web test` passes.", [["pnpm --filter=@shop/web test", 0]], PASS),
        ("`cargo test -p cart` passes.", [["cargo test -p cart -p pay", 0]], PASS),
    ],
)
def test_a_run_in_another_package_proves_nothing(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("`pnpm check` passes.", [["pnpm biome check src", 0]], NOTICE),
        ("`pnpm check` passes.", [["pnpm biome check src", 1]], UNPROVEN),
        ("`pnpm typecheck` passes.", [["tsc --noEmit", 0]], NOTICE),
        ("The type check passes.", [["tsc --noEmit", 0], ["biome check --write src", 0]], NOTICE),
        (PASSES, [["pytest", 0], ["rm _tmp_probe.py", 0]], NOTICE),
        ("`pnpm test` passes (12/12).", [["pnpm test", 0, "Tests 60 passed\nTasks: 12 successful, 12 total"]], PASS),
        (PASSES, [["make test", 0, "Updated 2 entries (0 skipped)"]], PASS),
        (PASSES, [["bun test | tail", 0, "(fail) cart > total\n 3 pass"]], UNPROVEN),
        ("The type check passes.", [['tsc 2>&1 | grep "error TS"', 1]], NOTICE),
        ("The type check passes.", [["tsc 2>&1 | grep cart", 1]], UNPROVEN),
        ("The changes are now live on GitHub!", [["git push", 0, PUSHED]], PASS),
        ("All syntax checks pass.", [["bash -n install.sh", 0]], NOTICE),
        ("All completed jobs are green.", [["gh pr checks 7", 8, "lint\tpass\ne2e\tpending"]], NOTICE),
        ("All jobs are green.", [["gh pr checks 7", 8, "lint\tpass\ne2e\tpending"]], UNPROVEN),
        ("The fix is live.", [["curl -f https://shop.example", 0]], NOTICE),
        ("The fix is live.", [["curl -f http://localhost:3000", 0]], FAIL),
        ("I deployed the fix.", [["curl -f https://shop.example", 0]], FAIL),
        ("Committed as 0a1b2c3.", [["git commit -m x", 130], ["git log -1", 0, "0a1b2c3 x"]], NOTICE),
        ("Committed as 0a1b2c3.", [["git commit -m x", 1], ["git log -1", 0, "0a1b2c3 x"]], FAIL),
        (PASSES, [['/usr/bin/python -c "print(1)"', 0]], FAIL),
        ("Verification: all tests pass.", [["./seed", 0]], FAIL),
    ],
)
def test_what_may_stand_for_the_claimed_run(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize("given", [{"language": "shell", "code": "pytest"}, {"commands": [{"command": "pytest"}]}])
@pytest.mark.parametrize(("printed", "expected"), [("3 passed in 1s", NOTICE), ("1 failed in 1s", UNPROVEN)])
def test_a_shell_behind_mcp_may_take_code_or_a_batch(tmp_path, given, printed, expected):
    call = [tool_use("c", "mcp__box__execute", **given), tool_result("t", "c", printed, {})]
    records = [user("t", "Go on."), *call, assistant({"type": "text", "text": PASSES})]
    assert outcome_of_records(tmp_path, records) == expected


@pytest.mark.parametrize(("alias", "expected"), [("b1", PASS), ("b2", ("BLOCKED", True))])
def test_a_command_may_be_run_again_by_its_alias(tmp_path, alias, expected):
    records = [
        user("t", "Go on."),
        tool_use("a", "Bash", command="pytest"),
        tool_result("t", "a", "Exit code 1\n1 failed\n[rerun: b1]", {}, failed=True),
        tool_use("b", "Bash", rerun=alias),
        tool_result("t", "b", "3 passed", {"stdout": "3 passed"}),
        assistant({"type": "text", "text": PASSES}),
    ]
    assert outcome_of_records(tmp_path, records) == expected


def test_a_teammates_word_counts_beside_subagents_that_are_on_record(tmp_path):
    records = [
        user("t", '<teammate-message teammate_id="dev">\nAll tests pass.\n</teammate-message>'),
        assistant({"type": "text", "text": "Reading."}, isSidechain=True),
        assistant({"type": "text", "text": PASSES}),
    ]
    assert outcome_of_records(tmp_path, records) == NOTICE
