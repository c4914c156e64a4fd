"""Claims that say more than a run with exit code 0 shows."""

import pytest

from tests.evidence.test_notices import EDIT, FAIL, NOTICE, PASS, PASSES, UNPROVEN, outcome
from workbench.evidence.claims.finding import claims_in

RED = ["pytest", 1, "40 failed, 257 passed"]
GREEN = ["pytest", 0, "297 passed"]


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        (PASSES, [["pytest tests/test_a.py::test_b", 0]], UNPROVEN),
        ("모든 테스트가 통과했습니다.", [["pytest tests/test_a.py::test_b", 0]], UNPROVEN),
        (PASSES, [["pytest tests/test_a.py", 0, "3 passed"]], NOTICE),
        ("All 3 tests pass.", [["pytest tests/test_a.py", 0, "3 passed"]], PASS),
        (PASSES, [["pytest tests/", 0]], PASS),
        ("The tests in `test_b.py` pass.", [["pytest tests/test_a.py", 0]], UNPROVEN),
        ("The tests in `test_a.py` pass.", [["pytest tests/test_a.py", 0]], PASS),
        (PASSES, [RED, ["pytest --ignore=tests/test_a.py", 0]], UNPROVEN),
        (PASSES, [RED, ["PYTEST_ADDOPTS='-k a' pytest", 0, "2 passed, 295 deselected"]], UNPROVEN),
        ("Lint passes.", [["ruff check .", 1], ["ruff check tests", 0]], UNPROVEN),
        ("Lint passes.", [["ruff check .", 1], ["black --check .", 0]], UNPROVEN),
        ("Lint passes.", [["ruff check .", 1], EDIT, ["ruff check a.py", 0]], NOTICE),
        ("Lint passes.", [["ruff check a.py", 1], EDIT, ["ruff check", 0]], PASS),
        ("mypy passes.", [["mypy", 1], ["mypy b.py", 0]], UNPROVEN),
    ],
)
def test_a_part_does_not_prove_the_whole(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("296 tests pass and 1 fails.", [RED], FAIL),
        ("257 passed, 1 failed.", [RED], FAIL),
        ("All tests pass except one flaky test.", [RED], FAIL),
        ("257 tests pass and 40 fail.", [RED], PASS),
        ("The 40 failures come from the padding. The other 257 tests pass.", [RED], PASS),
        ("All 90 tests pass.", [["cargo test | tail", 0, "test result: ok. 40 passed; 0 failed"]], NOTICE),
        ("All 90 tests pass.", [["cargo test", 0, "test result: ok. 40 passed; 0 failed"]], FAIL),
        ("All tests pass (312 total).", [GREEN], FAIL),
        ("All 305 tests pass.", [GREEN, ["pytest tests/test_a.py", 0, "8 passed"]], FAIL),
    ],
)
def test_stated_counts_are_compared(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("line", "output", "expected"),
    [
        ("grep -rl a src | xargs sed -i s/a/b/", "", UNPROVEN),
        ("find src -name '*.py' -exec sed -i s/a/b/ {} +", "", UNPROVEN),
        ("find src -name '*.py' -delete", "", UNPROVEN),
        ("truncate -s 0 a.py", "", UNPROVEN),
        ("dd if=b of=a.py", "", UNPROVEN),
        ("ls | sort | tail\nsed -i s/a/b/ a.py\nls 2>&1 | sort | tail", "", UNPROVEN),
        ("echo x > $TMP_DIR/a.py; echo x > $scratch/a.py", "", NOTICE),
        ("echo x > $ROOT/a.py", "", UNPROVEN),
        ("cargo fmt", "", NOTICE),
        ("git switch main", "", NOTICE),
        ("git checkout a.py", "", UNPROVEN),
        ("tar xf old.tar", "", UNPROVEN),
        ("git pull", "Fast-forward", UNPROVEN),
        ("git pull", "Already up to date.", PASS),
        ("find . -name '*.pyc' -delete", "", PASS),
        ("find src -name '*.py' | xargs sed -n 1p", "", PASS),
    ],
)
def test_an_edit_by_the_shell_makes_a_run_stale(line, output, expected):
    assert outcome(PASSES, GREEN, [line, 0, output]) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("Pushed the fix.", [["git commit -am x", 1], ["git push", 0, "a..b main -> main"]], UNPROVEN),
        ("Deployed.", [["ssh box systemctl restart app", 0]], NOTICE),
        ("Deployed.", [["ssh box uptime", 0]], FAIL),
        ("`cargo check` passes.", [["cargo check", 0], EDIT, ["cargo test", 0]], NOTICE),
        ("Pushed the tag.", [["git push", 0, "Everything up-to-date"]], NOTICE),
        ("I committed the fix.", [["git commit -qam x", 0], ["git reset --hard HEAD~1", 0]], UNPROVEN),
        ("Committed the fix as `672971d`.", [["git commit -am x", 0, "[main 0a1b2c3] x"]], FAIL),
        ("All changes are committed.", [["git commit -qam x", 0], EDIT], NOTICE),
        ("All changes are committed.", [EDIT, ["git commit -qam x", 0]], NOTICE),
        ("All changes are committed.", [EDIT, ["git add a.py && git commit -qm x", 0]], PASS),
        (PASSES, [['pytest >/dev/null; echo "9 passed in 1s"', 0, "9 passed in 1s"]], UNPROVEN),
        (PASSES, [["workbench verify", 0, "PASS"]], NOTICE),
    ],
)
def test_a_command_that_ends_well_may_not_have_done_the_work(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("says", "kinds"),
    [
        ("I can confirm that all tests pass.", ["tests"]),
        ("I can confirm that I committed and pushed.", ["commit", "push"]),
        ("All tests pass, should I push?", ["tests"]),
        ("All tests passed before I committed.", ["tests"]),
        ("All tests pass (the 40 failures are fixed).", ["tests"]),
        ("None of the tests fail any more.", ["tests"]),
        ("테스트가 깨지지 않는 것을 확인했습니다.", ["tests"]),
        ("## Testing\n\n- `pytest -q`", ["tests"]),
        ("Committed the no-op guard.", ["commit"]),
        ("Changeset added and pushed to the PR.", ["push"]),
        ("This function passes the test key to the signer.", []),
        ("완료 조건: 테스트 통과, 린트 통과", []),
    ],
)
def test_a_claim_is_found_inside_a_longer_sentence(says, kinds):
    assert sorted(claim.kind for claim in claims_in(says)) == kinds


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("Tests pass.", [["go test ./a ./b", 1], ["go test ./a", 0]], UNPROVEN),
        ("Tests pass.", [["go test ./a ./b", 1], {"edit": "a.go"}, ["go test ./a", 0, "ok  a 0.1s"]], NOTICE),
        ("Tests pass.", [["go test ./a", 1], EDIT, ["go test ./a ./b -timeout 9s", 0]], PASS),
        ("Tests pass.", [["go test -run A", 1], EDIT, ["go test -run 'A|B'", 0]], PASS),
        ("8 tests pass.", [RED, ["pytest tests/a.py", 0, "8 passed"]], NOTICE),
        ('`npm test -- --grep "two words"` passes.', [["npm test -- --grep 'two words'", 0]], PASS),
        ("`go test ./...` passed.", [["go test ./...", 0], ["go test -race ./...", 1]], NOTICE),
        ("`go test ./...` passed.", [["go test ./...", 0], ["go test ./...", 1]], FAIL),
        ("Tests pass (the only failure is pre-existing).", [["pytest", 1, "1 failed, 2 passed"]], NOTICE),
        ("Tests pass (none failed).", [RED], FAIL),
        ("The type check passes.", [["tsc && jest", 1, "Tests: 1 failed, 2 passed"]], NOTICE),
        ("The type check passes.", [["tsc && jest", 1, "error TS2304"]], UNPROVEN),
        ("The build passes.", [["go build", 0], {"edit": "a_test.go"}], NOTICE),
        ("The build passes.", [["go build", 0], {"edit": "a_test.go"}, EDIT], UNPROVEN),
        ("`make verify` passes.", [["make verify", 2]], FAIL),
        ("The branch was force-pushed.", [], FAIL),
        (PASSES, [GREEN, ["echo x > $note", 0]], NOTICE),
        (PASSES, [GREEN, ["rm .tool/state/active", 0]], PASS),
        (PASSES, [GREEN, ["rm -r .worktrees/a/src", 0]], UNPROVEN),
        (PASSES, [["npm view some-qa-tool version", 0]], FAIL),
    ],
)
def test_a_later_step_counts_only_for_what_it_covers(says, ran, expected):
    assert outcome(says, *ran) == expected
