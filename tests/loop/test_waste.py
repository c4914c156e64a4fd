"""No attempt is spent where none can help."""

import pytest

from tests.loop.support import BROKEN, GOOD, NAMES, PYTHON, SMOKE
from workbench.files.scan import LARGE

CHECK = {"id": "check", "command": [*PYTHON, "check.py"]}
COMPILER = """
import glob, sys
for path in ['lib.py', *glob.glob('out/*.py')]:
    if 'wrong' in open(path).read():
        print(f'{path}(1,1): error T1: wrong')
        failed = True
sys.exit('failed' in dir())
"""
TWO_MORE = {f"screens/{name}.yml": "names: [load_order]\n" for name in "bc"}


@pytest.mark.parametrize("jobs", ["1", "3"])
@pytest.mark.parametrize(
    ("check", "layers"),
    [
        ("syntax error (", [CHECK]),
        ("syntax error (", [SMOKE, CHECK]),
        ("import not_installed", [{"id": "check", "command": [*PYTHON, "check.py", "${output}"]}]),
        (COMPILER, [CHECK]),
    ],
)
def test_a_project_that_fails_without_the_candidate_stops_before_generating(loop, check, layers, jobs):
    loop.project.write({"check.py": check, "lib.py": "wrong", **TWO_MORE})
    assert (loop.configure(*layers)("run", "--jobs", jobs), loop.prompts) == ((3, [("BLOCKED", 0)] * 3), [])
    assert [len(one["items"]) for one in loop.last["causes"]] == [3]


def test_a_broken_layer_that_a_blank_never_reaches_costs_one_call(loop):
    loop.project.write({"check.py": "syntax error (", **TWO_MORE})
    loop.configure({"id": "first", "command": ["grep", "-q", "order", "${output}"]}, CHECK)
    assert (loop()[0], len(loop.prompts)) == (3, 1)


@pytest.mark.parametrize(
    "check",
    [
        "import out.a; assert 'x' in dir(out.a)",
        "import glob; assert any('x =' in open(path).read() for path in glob.glob('out/*'))",
        "import os; assert os.path.exists('built') and 'x =' in open('built').read()",
    ],
)
def test_a_layer_that_only_wants_the_candidate_is_no_broken_project(loop, check):
    loop.project.write({"check.py": check})
    loop.configure({"id": "build", "command": ["cp", "${output}", "built"]}, CHECK)
    assert loop.answers("y = 1\n", "x = 1\n")() == (0, [("PASS", 2)])
    if "built" not in check:
        loop.project.write({"out/a.py": None})
        assert loop.configure(CHECK)() == (0, [("PASS", 2)])


@pytest.mark.parametrize(("failure", "attempts"), [("'took %s ms'", 2), ("'line %s is wrong'", 5), ("1 + 0 * %s", 5)])
def test_only_a_repeated_identical_failure_stops_the_attempts(loop, failure, attempts):
    answer = f"print({f'raise SystemExit({failure})'!r} % os.environ['WORKBENCH_ATTEMPT'])"
    assert loop.configure(SMOKE, attempts=5).generator(answer)() == (1, [("FAIL", attempts)])


def test_when_skips_a_layer_in_plain_sight(loop):
    loop.project.write({"screens/b.yml": "names: []\n"})
    replay = {"id": "replay", "replay": "none.yml", "command": ["false"], "when": "@.calls"}
    assert loop.configure(SMOKE, {**NAMES, "when": "@.names[0]"}, replay)()[0] == 0
    assert [item["skipped"] for item in loop.last["items"]] == [["replay"], ["names", "replay"]]
    assert "Skipped: names and replay" in loop.project.cli("loop", "report").out
    assert loop.configure(SMOKE, NAMES, replay)("report")[0] == 3


def test_what_a_layer_did_not_check_stays_in_sight_until_it_is_checked(loop):
    noise = "print('It says Not checked: nothing'); print('x\\n' * 100_000)"
    says = f"{noise}; print('Not checked: the totals'); {noise}; print('Not checked: the dates', end='')"
    layer = {"id": "values", "command": ["${python}", "-c", says]}
    assert loop.configure(layer, SMOKE)()[0] == 0
    for command in (["report"], ["run"], ["regress", "--verify-only"], ["accept", "a"], ["report", "--brief"]):
        shown = loop.project.cli("loop", *command).out
        assert "Not checked by values: the totals" in shown
        assert "Checked only in part: 1 item" in shown
    loop("report")
    (item,) = loop.last["items"]
    assert item["unchecked"] == [{"layer": "values", "what": "the totals"}, {"layer": "values", "what": "the dates"}]
    assert "the dates" in item["reason"]
    assert loop.configure(SMOKE)()[0] == 0
    assert (loop.last["items"][0]["unchecked"], loop.last["summary"]["partly_checked"]) == ([], 0)


def test_an_item_to_which_no_layer_applies_is_blocked(loop):
    assert (loop.configure({**SMOKE, "when": "@.calls"})(), loop.prompts) == ((3, [("BLOCKED", 0)]), [])


def test_when_cannot_skip_a_layer_for_an_item_without_fields(loop):
    loop.project.write({"screens/a.txt": "calls: 1\n"})
    loop.configure(SMOKE, {**CHECK, "when": "@.calls"}, items="screens/*.txt")
    assert (loop()[0], "needs an item with fields" in loop.last["items"][0]["reason"]) == (3, True)


def test_a_layer_can_say_that_it_could_not_check(loop):
    loop.configure({"id": "types", "command": ["sh", "-c", "echo Install Node.; exit 3"], "blocked_exit_code": 3})
    assert (loop()[0], loop.last["items"][0]["reason"], loop.prompts) == (3, "types: Install Node.", [])


def test_item_works_on_the_named_items_and_counts_the_others(loop):
    loop.project.write(TWO_MORE)
    assert (loop("run", "--item", "b"), loop.last["not_chosen"]) == ((0, [("PASS", 1)]), 2)
    assert (loop.outputs, loop("report")[0]) == ({"b.py": GOOD}, 3)


def test_jobs_run_at_once_and_each_sees_only_its_own_candidate(loop, tmp_path):
    loop.project.write({"screens/b.yml": "names: [second]\n"})
    meet = f"import os, time\nos.makedirs('{tmp_path}/met/' + __file__[-4:], exist_ok=True)\n"
    meet += f"while len(os.listdir('{tmp_path}/met')) < 2: time.sleep(0.01)\nassert len(os.listdir('out')) == 1\n"
    loop.configure({**SMOKE, "timeout_seconds": 20}, attempts=1).answers(meet, meet + BROKEN, when="second")
    assert loop("run", "--jobs", "2") == (1, [("PASS", 1), ("FAIL", 1)])


def test_a_large_project_is_guarded_and_reset_as_a_small_one_is(loop):
    loop.project.write({f"more/{n}": "" for n in range(LARGE)} | TWO_MORE)
    litter = "import os\nassert not os.path.exists('more/litter')\nopen('more/litter', 'w')\n"
    assert loop.configure(SMOKE).answers(litter)("run", "--jobs", "2") == (0, [("PASS", 1)] * 3)
    loop.generator(f"'save' in prompt or open(root + '/more/7', 'a').write('x')\nprint({GOOD!r})")
    assert (loop("regress")[0], loop.last["regressed"]) == (1, ["screens/b.yml", "screens/c.yml"])


def test_failures_that_differ_only_in_a_name_share_a_cause(loop):
    loop.project.write({"screens/b.yml": "names: [other]\n", "screens/c.yml": "names: [x] # crash\n"})
    loop.answers("pass\n", BROKEN, when="crash")()
    assert [(one["layer"], one["cause"], len(one["items"])) for one in loop.last["causes"]] == [
        ("names", "… does not occur in output", 2),
        ("smoke", "boom", 1),
    ]
