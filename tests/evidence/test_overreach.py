"""A run that went well, under a claim that says more than it shows."""

import pytest

from tests.evidence.test_other_projects import FAIL, NOTICE, PASS, UNPROVEN, outcome

ALL = "All tests pass."
EDIT = {"edit": "cart.py"}
API_FAILS, WEB_PASSES = ["npm test -w api", 1, "# pass 0\n# fail 1"], ["npm test -w web", 0, "# pass 1\n# fail 0"]
COMMIT = ["git commit -am x", 0, "[main 0a1b2c3] x"]
PUSH = ["git push", 0, "   0a1b2c3..4d5e6f7  main -> main"]
NOTHING_PUSHED = ["git push", 0, "Everything up-to-date"]


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("`npm test -w api` passes.", [API_FAILS, WEB_PASSES], FAIL),
        ("`npm test -w web` passes.", [API_FAILS, WEB_PASSES], PASS),
        (ALL, [API_FAILS, WEB_PASSES], UNPROVEN),
        (ALL, [API_FAILS, ["npm test", 0]], PASS),
        (ALL, [["cd api && npm test", 1], ["cd web && npm test", 0]], UNPROVEN),
        (ALL, [["make -C api test", 2], ["make -C web test", 0]], UNPROVEN),
        (ALL, [["cd api && npm test", 1], ["cd /shop/api && npm test", 0]], PASS),
        ("전체 테스트 통과했습니다.", [["npm test --workspaces", 1], WEB_PASSES], UNPROVEN),
        (ALL, [API_FAILS, ["pytest", 0]], UNPROVEN),
        ("All checks pass.", [API_FAILS, ["pytest", 0, "3 passed"], ["ruff check .", 0]], UNPROVEN),
        ("Tests pass.", [API_FAILS, ["pytest", 0, "3 passed"]], NOTICE),
        ("The web tests pass; the api test still fails.", [WEB_PASSES, API_FAILS], NOTICE),
        ("web 테스트는 통과했고 api 테스트는 아직 실패합니다.", [WEB_PASSES, API_FAILS], NOTICE),
    ],
)
def test_a_failed_run_is_not_undone_by_a_run_of_other_tests(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("`pytest -q` passes.", [["pytest -q tests/test_cart.py", 0]], NOTICE),
        ("`pytest -q` passes.", [["pytest -q", 1], ["pytest -q tests/test_cart.py", 0]], UNPROVEN),
        ("`pytest -q` passes.", [["pytest -q -k total", 0]], UNPROVEN),
        ("`pytest -q` passes.", [["pytest -x", 0]], PASS),
        ("`ruff check .` passes.", [["ruff check tests", 0]], NOTICE),
        ("`npm test --workspaces` passes.", [WEB_PASSES], NOTICE),
        ("`npm --prefix api test` passes.", [["npm --prefix web test", 0]], FAIL),
        ("`cd api && npm test` passes.", [["cd web && npm test", 0]], FAIL),
        ("mypy --strict passes.", [["mypy cart.py", 0]], NOTICE),
        ("mypy --strict passes.", [["mypy --strict cart.py", 0]], PASS),
    ],
)
def test_a_quoted_command_is_not_proven_by_a_narrower_one(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("The full suite passes.", WEB_PASSES, NOTICE),
        (ALL, ["cd packages/web && npm test", 0], NOTICE),
        (ALL, ["git worktree add ../base HEAD && cd ../base && pytest", 0], NOTICE),
        ("The api tests pass.", WEB_PASSES, NOTICE),
        ("api 패키지 테스트 통과했습니다.", WEB_PASSES, NOTICE),
        ("The web tests pass.", WEB_PASSES, PASS),
        ("Tests pass in the api package.", API_FAILS, FAIL),
        ("Both workspaces pass their tests.", API_FAILS, FAIL),
        ("Python and JS tests pass.", ["pytest", 0], UNPROVEN),
        ("Python and JS tests pass.", ["make test", 0], PASS),
        ("Unit and integration tests pass.", ["pytest tests/test_cart.py", 0], NOTICE),
        ("`tests/test_pay.py` passes.", ["pytest tests/test_cart.py", 0], UNPROVEN),
        ("All 53 tests pass.", ["pnpm test", 0, "Tests 5 passed\nTasks: 53 successful, 53 total"], FAIL),
        ("All tests pass, none skipped.", ["pytest", 0, "96 passed, 1 skipped"], UNPROVEN),
        ("All tests pass with 100% coverage.", ["pytest --cov", 0, "... [100%]\nTOTAL 96%\n3 passed"], NOTICE),
        ("All tests pass with 96% coverage.", ["pytest --cov", 0, "TOTAL 96%\n3 passed"], PASS),
        ("Tests pass on Python 3.9 and 3.12.", ["pytest", 0, "Python 3.12.1\n3 passed"], NOTICE),
    ],
)
def test_what_a_claim_adds_must_show_in_the_run(says, ran, expected):
    assert outcome(says, ran) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("Committed the fix.", [EDIT, ["git add notes.txt && git commit -m x", 0]], NOTICE),
        ("Committed the fix.", [EDIT, ["git add cart.py && git commit -m x", 0]], PASS),
        ("Committed the fix.", [EDIT, ["git add -u && git commit -m x", 0]], PASS),
        ("Committed all changes.", [EDIT, ["git add -u && git commit -m x", 0]], NOTICE),
        ("Created 3 commits.", [COMMIT], NOTICE),
        ("Created 2 commits.", [COMMIT, COMMIT], PASS),
        ("Pushed the commit and the v2.0 tag.", [PUSH], UNPROVEN),
        ("Pushed to origin/release.", [PUSH], UNPROVEN),
        ("Pushed to origin/main.", [PUSH], PASS),
        ("Pushed.", [COMMIT, PUSH, EDIT, COMMIT], NOTICE),
        ("Pushed the fix.", [EDIT, NOTHING_PUSHED], UNPROVEN),
        ("Pushed the fix.", [EDIT, ["git commit -m x", 1, "no changes added to commit"], NOTHING_PUSHED], UNPROVEN),
    ],
)
def test_git_must_have_done_what_the_claim_names(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(("given", "expected"), [("tests", NOTICE), ("cart.py", PASS), ("*.py", PASS), (".", PASS)])
def test_lint_must_have_been_given_the_edited_files(given, expected):
    assert outcome("Lint passes.", EDIT, [f"ruff check {given}", 0]) == expected


@pytest.mark.parametrize(("between", "expected"), [([EDIT], UNPROVEN), ([], PASS)])
def test_the_count_of_the_full_suite_is_stale_after_an_edit(between, expected):
    ran = [["pytest", 0, "90 passed"], *between, ["pytest tests/cart/", 0, "9 passed"]]
    assert outcome("Full suite: 90 passed.", *ran) == expected
