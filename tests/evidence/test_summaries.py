"""How runners sum up a run of 16 tests that all pass, and one in which a test fails."""

import pytest

from tests.evidence.test_other_projects import NOTICE, PASS, UNPROVEN, outcome

NODE = "ℹ tests 16\nℹ suites 0\nℹ pass {}\nℹ fail {}\nℹ cancelled 0\nℹ skipped {}\nℹ todo 0\nℹ duration_ms 7"
SUMMARIES = {
    "node": (NODE.format(16, 0, 0), NODE.format(15, 1, 0)),
    "node with skips": (NODE.format(16, 0, 2), NODE.format(15, 1, 2)),
    "swift": ("✔ Test run with 16 tests passed after 1 second.", "✘ Test run with 16 tests failed after 1 second."),
    "xctest": (
        "Executed 16 tests, with 0 failures\n✔ Test run with 0 tests in 0 suites passed after 0.001 seconds.",
        "Executed 16 tests, with 1 failure",
    ),
    "ava": ("16 tests passed", "1 test failed"),
    "jasmine": ("16 specs, 0 failures", "16 specs, 1 failure"),
    "karma": ("TOTAL: 16 SUCCESS", "TOTAL: 1 FAILED, 15 SUCCESS"),
    "prove": ("All tests successful.\nResult: PASS", "Result: FAIL"),
    "flutter": ("00:03 +16: All tests passed!", "00:03 +15 -1: Some tests failed."),
    "gtest": ("[  PASSED  ] 16 tests.", "[  PASSED  ] 15 tests.\n 1 FAILED TEST"),
    "ctest": ("100% tests passed, 0 tests failed out of 16", "94% tests passed, 1 tests failed out of 16"),
    "sbt": ("[info] Tests: succeeded 16, failed 0, pending 0", "[info] Tests: succeeded 15, failed 1, pending 0"),
    "gotestsum": ("DONE 16 tests in 1.2s", "DONE 16 tests, 1 failure in 1.2s"),
    "ginkgo": ("SUCCESS! -- 16 Passed | 0 Failed | 0 Pending", "FAIL! -- 15 Passed | 1 Failed | 0 Pending"),
    "forge": ("16 tests passed, 0 failed, 0 skipped", "15 tests passed, 1 failed, 0 skipped"),
    "bazel": ("Executed 16 out of 16 tests: 16 tests pass.", "15 tests pass and 1 fails locally."),
    "busted": ("16 successes / 0 failures / 0 errors", "15 successes / 1 failure / 0 errors"),
    "dotnet": ("total: 16, failed: 0, succeeded: 16, skipped: 0", "total: 16, failed: 1, succeeded: 15, skipped: 0"),
    "clojure": ("Ran 16 tests containing 30 assertions.\n0 failures, 0 errors.", "1 failures, 0 errors."),
    "a file that fails to load": ("Tests  16 passed (16)", " Test Files  1 failed | 1 passed (2)\nTests  16 passed"),
}


@pytest.mark.parametrize(("good", "bad"), SUMMARIES.values(), ids=SUMMARIES)
def test_a_summary_is_read(good, bad):
    assert outcome("All 16 tests pass.", ["make test", 0, good]) == PASS
    assert outcome("Tests pass.", ["make test | tail", 0, good]) == NOTICE
    assert outcome("Tests pass.", ["make test | tail", 0, bad]) == UNPROVEN
