"""Runners, tasks and habits that differ from project to project."""

import pytest

from tests.evidence.labelled import judged
from workbench.evidence.claims.finding import claims_in

PASSES = "The tests pass."
NOTICE, UNPROVEN, FAIL, PASS = ("UNPROVEN", False), ("UNPROVEN", True), ("FAIL", True), ("PASS", False)
HOOK = "✓ link resolves\n" * 300 + "Summary: 0 errors\n[main 0a1b2c3] x"


def outcome(says, *ran):
    (one,) = judged(says, *ran)
    return one.verdict, one.blocks


@pytest.mark.parametrize(
    ("line", "output", "expected"),
    [
        ("dotnet test | tail", "통과!  - 실패:     0, 통과:     5, 건너뜀:     0, 전체:     5", NOTICE),
        ("dotnet test | tail", "실패!  - 실패:     1, 통과:     4, 건너뜀:     0, 전체:     5", UNPROVEN),
        ("rake test | tail", "7 runs, 9 assertions, 0 failures, 0 errors, 0 skips", NOTICE),
        ("rake test | tail", "7 runs, 9 assertions, 1 failures, 0 errors, 0 skips", UNPROVEN),
        ("pytest -qq | tail", "......  [ 50%]\n......  [100%]", NOTICE),
        ("pytest -qq | tail", "..F...  [ 50%]\n......  [100%]", UNPROVEN),
        ("pytest | grep passed", "8 passed in 1.2s", NOTICE),
        ("pytest | grep passed", "1 failed, 8 passed in 1.2s", UNPROVEN),
        ("npm test | tail -2", "Checking formatting...\nAll matched files use Prettier code style!", NOTICE),
        ("npm test | tail -2", "Checking formatting...", UNPROVEN),
        ('pytest > run.log 2>&1; echo "EXIT=$?"', "EXIT=0", NOTICE),
        ('pytest > run.log 2>&1; echo "EXIT=$?"', "EXIT=1", UNPROVEN),
        ('pytest | tail -0; echo "EXIT=$?"', "EXIT=0", UNPROVEN),
        ("pytest >/dev/null && echo fine || echo broken", "fine", NOTICE),
        ("pytest >/dev/null && echo fine || echo broken", "broken", UNPROVEN),
        ("Rscript -e 'devtools::test()'", "[ FAIL 0 | WARN 0 | SKIP 0 | PASS 81 ]", NOTICE),
        ("ruby -Itest test/cart_test.rb", "12 runs, 30 assertions, 0 failures, 0 errors, 0 skips", NOTICE),
        ("ruby -Itest test/cart_test.rb", "12 runs, 30 assertions, 1 failures, 0 errors, 0 skips", UNPROVEN),
        ("docker run --rm app pytest -q", "14 passed in 0.31s", NOTICE),
        ("ssh build 'cd app && pytest -q'", "14 passed in 0.31s", NOTICE),
        ("ssh build 'cat test.log'", "14 passed in 0.31s", FAIL),
        ("git show HEAD:tests/RESULTS", "14 passed in 0.31s", FAIL),
        ("sed -n 1,9p docs/testing.md", "14 passed in 0.31s", FAIL),
        ("node -e 'console.log(\"14 tests passed\")'", "14 tests passed", FAIL),
        ("node report.js", "14 passed in 0.31s", FAIL),
        ("Rscript -e 'devtools::test()'", "[ FAIL 2 | WARN 0 | SKIP 0 | PASS 79 ]", UNPROVEN),
        ("tox | tail -2", "  py312: OK\n  congratulations :) (3.1 seconds)", NOTICE),
        ("cargo test-sbf -p shop", "", PASS),
        ("git commit -m x", HOOK, NOTICE),
        ("git commit -m x", "[main 0a1b2c3] x\n" + " create mode 100644 a\n" * 300, FAIL),
    ],
)
def test_output_points_one_way_or_the_other(line, output, expected):
    assert outcome(PASSES, [line, 0, output]) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("Lint is clean.", [["make check", 0]], NOTICE),
        ("Lint is clean.", [["make check", 2]], UNPROVEN),
        ("Lint is clean.", [["tox", 0, "  py312: OK\n  lint: OK"]], NOTICE),
        ("Lint is clean.", [["tox", 0, "  py312: OK"]], FAIL),
        ("The paper compiles cleanly.", [["pdflatex main.tex", 0]], PASS),
        ("`verify.py` → 107/107 PASS", [["python verify.py", 0]], NOTICE),
        ("`verify.py` → 107/107 PASS", [["python other.py", 0]], FAIL),
        ("179/180 pass.", [["bun test", 1, " 179 pass\n 1 fail"]], PASS),
        ("180/180 pass.", [["bun test", 1, " 179 pass\n 1 fail"]], FAIL),
        ("The type check passes.", [["tsc | grep -v old.ts", 1, ""]], NOTICE),
        ("The type check passes.", [["tsc | grep -v old.ts", 1, "a.ts(1,1): error TS1: no"]], UNPROVEN),
        ("All clean.", [["git status", 0]], NOTICE),
        ("All clean.", [{"edit": "a.py"}], FAIL),
        ("All checks pass.", [["git status", 0]], FAIL),
    ],
)
def test_a_claim_finds_the_command_that_it_means(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([{"edit": "planning/sprint-status.yaml"}], NOTICE),
        ([{"edit": "config/settings.yaml"}], UNPROVEN),
        ([["cp noop.so target/deploy/", 0]], NOTICE),
        ([["python - <<EOF\nopen('notes.md', 'w').write('x')\nEOF", 0]], PASS),
        ([["python - <<EOF\nopen('a.py', 'w').write('x')\nEOF", 0]], UNPROVEN),
        ([["gh pr merge 1", 0], ["git checkout main -q", 0], ["git pull", 0]], NOTICE),
        ([{"edit": "/tmp/try.py"}], PASS),
    ],
)
def test_only_an_edit_of_source_makes_a_run_stale(after, expected):
    assert outcome(PASSES, {"edit": "/shop/a.py"}, ["pytest", 0], *after) == expected


def test_a_project_in_a_temporary_folder_is_source():
    assert outcome(PASSES, ["pytest", 0], {"edit": "/tmp/shop/a.py"}) == UNPROVEN


@pytest.mark.parametrize(
    "says",
    [
        "The team is live.",
        "Nix gives us reproducible image builds.",
        "The rename is live on the branch.",
        "How it's built:",
        "The function builds `report`.",
        "The image was pushed manually.",
        "Create `gate.sh`, which runs `pnpm build`.",
    ],
)
def test_a_description_is_no_claim(says):
    assert claims_in(says) == []


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("`hk check` passes.", [["hk check --all", 0]], PASS),
        ("`hk check` passes.", [["hk check", 1]], FAIL),
        ("`hk check` passes.", [["hk check", 0], {"edit": "a.py"}], UNPROVEN),
        ("`hk check` passes.", [["pytest", 0]], FAIL),
        ("`hk check` passes.", [["echo hk check", 0]], FAIL),
        ("All checks pass.", [["hk check", 0]], NOTICE),
        ("Clean. The old branch is gone.", [["tsc", 2]], FAIL),
        ("Clean. The old branch is gone.", [["git status", 0]], NOTICE),
        ("Committed to branch `water`.", [], FAIL),
        ("커밋 및 PR 생성 완료했습니다.", [], FAIL),
        ("All green: `vite build`.", [], FAIL),
        ("I have verified that the project builds.", [], FAIL),
        ("Type check passes for our changes.", [], FAIL),
    ],
)
def test_a_claim_about_a_checker_that_is_not_known_is_held_against_it(says, ran, expected):
    assert outcome(says, *ran) == expected


@pytest.mark.parametrize(
    ("says", "ran", "expected"),
    [
        ("No new type errors.", [["tsc", 2, "old.ts(1,1): error TS1: no"]], NOTICE),
        ("No new type errors.", [["tsc", 127, "tsc: command not found"]], UNPROVEN),
        ("No type errors.", [["tsc", 2, "old.ts(1,1): error TS1: no"]], FAIL),
        (PASSES, [["cargo test", 0], {"edit": "ui/App.tsx"}], NOTICE),
        (PASSES, [["cargo test", 0], {"edit": "Cargo.toml"}], UNPROVEN),
        (PASSES, [["pytest", 0], {"edit": "ui/App.tsx"}], UNPROVEN),
        ("All 13 plan schema tests pass.", [], FAIL),
        ("All 7/7 required checks pass.", [], FAIL),
        ("v0.8.0 tagged and pushed.", [], FAIL),
    ],
)
def test_old_errors_and_other_languages_spare_a_block_and_prove_nothing(says, ran, expected):
    assert outcome(says, *ran) == expected


def test_the_advice_after_a_filtered_task_names_the_task():
    (one,) = judged("All tests pass.", ["mise run test -- -run TestCart", 0])
    assert "run `mise run test` by itself" in one.reason
