"""Ways in which answers word a report, and descriptions that look like one."""

import pytest

from workbench.evidence.claims.finding import claims_in


@pytest.mark.parametrize(
    ("says", "kinds"),
    [
        ("Verified: `npm run build`, `npm test`", ["build", "tests"]),
        ("Passed:\n- `go vet ./...`", ["lint"]),
        ("- PASS `go test ./cart`", ["tests"]),
        ("- `go vet ./cart` → `PASS`", ["lint"]),
        ("- Build check: `go vet ./cart` passed", ["lint"]),
        ("It printed `ok example.com/cart 0.4s`.", ["tests"]),
        ("```\n✅ All tests passing\n```", ["tests"]),
        ("```\n빌드: PASS\n```", ["build"]),
        ("`git diff --check` is clean.", ["checks"]),
        ("Lint, spelling, and links all pass.", ["lint"]),
        ("`tox` (py311, lint, type) green.", ["tests"]),
        ("Status: 35 tests passing, 0 failing", ["tests"]),
        ("Lint passes without them.", ["lint"]),
        ("Unit, install, and lint all green.", ["lint"]),
        ("Committed the fix for the failing test.", ["commit"]),
        ("Removed the banner (title, date, and logo) from the page and committed the change.", ["commit"]),
        ("The sweep is committed separately as `0a1b2c3`.", ["commit"]),
        ("All changes are committed to the `cart` branch.", ["commit"]),
        ("Typo fixed (commit `0a1b2c3`).", ["commit"]),
        ("Three atomic commits created:", ["commit"]),
        ("Merged to `main`.", ["commit"]),
        ("`main` is at `0a1b2c3`, pushed.", ["push"]),
        ("커밋 `0a1b2c3` 완료.", ["commit"]),
        ("Verified with:\n\n`npm run build`", ["build"]),
        ("The label now reads “Pay.” Build passes.", ["build"]),
        ("- `pnpm install` clean", ["install"]),
        ("- Passes `make lint`.", ["lint"]),
        ("TypeScript passes.", ["typecheck"]),
        ("Commit amended.", ["commit"]),
        ("Done — all 4 files committed and pushed as `0a1b2c3`.", ["commit", "push"]),
        ("The branch is now rebased on `main` and force-pushed.", ["push"]),
        ("The CLI compiles cleanly with no remaining `cart` references.", ["build"]),
        ("Full suite: 1292 passed in ~48s (~1s over the baseline).", ["tests"]),
        ("All green on the final gate.", ["checks"]),
        ("Here's what was deployed:", ["deploy"]),
        ("All changes compile, pass tests, and pass vet.", ["tests", "lint"]),
        ("`go vet ./...` passed with no output.", ["lint"]),
        ("Clean build confirmed.", ["build"]),
        ("Clean compile: 50 pages.", ["build"]),
        ("PDF rebuilt to 47 pages.", ["build"]),
        ("Deploy works perfectly.", ["deploy"]),
        ("`make build`, `make lint` — all succeed", ["build", "lint"]),
        ("- `dotnet build` — success", ["build"]),
        ("`cargo build` — 0 warnings, 0 errors", ["build"]),
        ("Build is working.", ["build"]),
        ("Shipped in `0a1b2c3`.", ["commit"]),
        ("New merge commit: `0a1b2c3`.", ["commit"]),
        ("The pages are done and building cleanly.", ["build"]),
        ("Verified with:\n- `mise --cd cart run lint`", ["lint"]),
        ("CART-12 committed.", ["commit"]),
        ("Here's what was pushed:", ["push"]),
        ("Diagnostics are pushed.", ["push"]),
        ("The branch is up to date with `main` and pushed.", ["push"]),
    ],
)
def test_a_report_is_found(says, kinds):
    assert [claim.kind for claim in claims_in(says)] == kinds


@pytest.mark.parametrize(
    "says",
    [
        "All steps pass.",
        "The smoke run: passed.",
        "Result: PASS",
        "19/19. Here is the change.",
        "CSV 파싱: 통과",
        "Verified:\n- The migration runs successfully",
        "Verification:\n- 48 pages ✓",
        "`figures.py` still passes as-is.",
        "Runs clean — 60 frames.",
        "All pre-commit hooks passed (format, links).",
        "Stale reference check: PASS",
        "`lint:md`: 0 errors in 12 files.",
        "All files pass syntax check.",
        "Applied and verified:",
        "The publish succeeded.",
        "Final state: 48 pages, 0 undefined references.",
        "It is wired up and imports cleanly.",
        "I tested the whole flow in a browser.",
    ],
)
def test_a_result_that_names_no_known_work_is_a_vague_claim(says):
    assert [claim.is_vague for claim in claims_in(says)] == [True]


@pytest.mark.parametrize(
    "says",
    [
        "<proposed_plan>\n## Checks\n- `npm test` passes\n</proposed_plan>",
        "When a cache is fine:\n- Deployments with no issues",
        "Commit `release.yml`, then open a pull request.",
        "Merged into [the guide](docs/guide.md).",
        "After that: a full verification pass.",
        "The suite compiles generated fixtures.",
        "Verification:\n- The page should render cleanly",
        "Verified with nothing so far.",
        "Verified — the paper does say so.",
        "Deployed site URL: shop.example",
        "It takes effect after the app is redeployed.",
        "헬퍼로 테스트 간 상태를 깔끔하게 리셋",
        "It's live at http://localhost:5173.",
        "The client calls `logout`, passing `token`.",
        "It moves the page and deletes the folder — all in one pass.",
        "I removed the blue and pushed the palette toward orange.",
        "The installer passed `MODE=quiet`.",
        "Edits are done, awaiting a green suite.",
        "The old paths are exercised by the cart tests.",
    ],
)
def test_a_plan_or_a_description_is_no_claim(says):
    assert claims_in(says) == []


@pytest.mark.parametrize("ending", ["x ok", "끝 통과한 x"])
def test_a_long_row_of_counts_is_read_to_its_end(ending):
    answer = f"{'12/12 ' * 100}{ending}\nLint passes."
    assert claims_in(answer)[-1].kind == "lint"
