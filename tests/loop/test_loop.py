import signal
import subprocess
import sys

import pytest
import yaml

from tests.driving import running, wait_for
from tests.loop.support import BROKEN, GOOD, NAMES, NEWER, PYTHON, SMOKE
from workbench.files.folders import locked
from workbench.loop.state import FOLDER, Store


def test_feedback_that_names_the_missing_submission_gives_a_pass_on_the_second_attempt(loop):
    loop.answers("print('load_order')\n", GOOD, when='"save_order" does not occur')
    assert (loop(), loop.outputs) == ((0, [("PASS", 2)]), {"a.py": GOOD})
    assert loop.prompts[0] == "Convert it.\n\nnames: [save_order, load_order]\n"
    assert (loop.last["summary"]["first_try_rate"], loop.last["summary"]["mean_attempts"]) == (0, 2)
    assert "{+" in loop.project.cli("loop", "report").out


@pytest.mark.parametrize("rest", ["", "# save_order", '"""save_order"""', "print('save_order_2')"])
def test_output_that_runs_but_drops_a_submission_does_not_stay(loop, rest):
    assert (loop.answers(f"print('load_order')\n{rest}")(), loop.outputs) == ((1, [("FAIL", 2)]), {})


def test_a_wrong_request_body_is_fed_back(loop):
    exchange = {"request": {"method": "POST", "path": "/o", "body": {"qty": 1}}, "response": {"status": 200}}
    loop.project.write({"a.yml": yaml.safe_dump([exchange])})
    loop.configure({"id": "replay", "replay": "${item.stem}.yml", "command": [*PYTHON, "${output}", "${url}"]})
    client = "import sys, urllib.request as r\n"
    client += "r.urlopen(r.Request(sys.argv[1] + '/o', b'%s', {'Content-Type': 'application/json'}))\n"
    assert loop.answers("print('no request')")() == (1, [("FAIL", 2)])
    assert loop.answers(client % '{"count": 1}', client % '{"qty": 2}', when="qty")() == (0, [("PASS", 2)])


def test_failures_leave_the_earlier_output_byte_for_byte(loop):
    loop()
    loop.project.edit("screens/a.yml", "\n", "\ntitle: New\n")
    assert (loop.answers(BROKEN)(), loop.outputs) == ((1, [("FAIL", 2)]), {"a.py": GOOD})
    assert "boom" in loop.prompts[-1]


def test_a_secret_in_a_failure_reaches_neither_the_prompt_nor_the_state(loop):
    loop.answers("raise SystemExit('ghp_' + 'a1B2' * 9)\n")()
    assert "a1B2a1B2" not in str((loop.prompts, loop.project.snapshot()))


def test_a_rerun_skips_what_is_unchanged(loop):
    loop()
    loop.project.write({"screens/b.yml": "names: [load_order]\n"})
    assert (loop(), len(loop.prompts)) == ((0, [("PASS", 1), ("PASS", 1)]), 2)


def test_one_items_failure_never_fails_another(loop):
    check = "import glob, os\nassert not os.path.exists('litter')\nopen('litter', 'w')\n"
    check += "for f in glob.glob('out/*'): compile(open(f).read(), f, 'exec')\nassert len(glob.glob('out/*')) < 3\n"
    loop.project.write(
        {f"screens/{name}.yml": f"is: {name}\n" for name in "bc"} | {"check.py": check, "out/c.py": "half ("}
    )
    loop.configure({"id": "all", "command": [*PYTHON, "check.py"]}).answers(GOOD, "def (", when="is: b")
    loop("accept", "c")
    assert loop() == (1, [("PASS", 1), ("FAIL", 2), ("FAIL", 0)])
    assert loop.outputs == {"a.py": GOOD, "c.py": "half ("}


@pytest.mark.parametrize(
    "layer",
    [
        {**NAMES, "names": {"from": "item", "select": "$.aliases[*]"}},
        {"id": "r", "replay": "none.har", "command": ["true"]},
        {"id": "f", "kind": "forbid", "tokens": {"files": "none.txt"}},
    ],
)
def test_a_blocked_layer_stops_the_item_without_spending_attempts(loop, layer):
    assert (loop.configure(layer)(), loop.prompts, loop.outputs) == ((3, [("BLOCKED", 0)]), [], {})


def test_a_layer_that_cannot_start_is_blocked(loop):
    assert (loop.configure({"id": "x", "command": ["no-such-program"]})(), len(loop.prompts)) == (
        (3, [("BLOCKED", 0)]),
        0,
    )


@pytest.mark.parametrize(
    "options",
    [
        {"verify": []},
        {"verify": [{"id": "x", "command": ["${outptu}"]}]},
        {"verify": [{"id": "x", "kind": "parses", "in": {"files": "screens/a.yml"}}]},
        {"verify": [{"id": "x", "kind": "forbid", "tokns": "t"}]},
        {"output": "../${item.stem}.py"},
        {"output": "${item.path}"},
    ],
)
def test_a_loop_that_could_not_verify_is_a_configuration_error(loop, options):
    assert (loop.configure(**options).project.cli("loop", "run").code, loop.prompts) == (2, [])


def test_a_gate_of_the_project_checks_generated_prose(loop):
    gate = {"id": "kind", "kind": "forbid", "tokens": {"files": "t.txt"}, "in": {"files": "*.md"}}
    loop.project.write({"t.txt": "빨리 회복\n"})
    loop.configure({"id": "g", "gate": "kind"}, top={"gates": [gate]}, output="out/${item.stem}.md")
    assert loop.answers("**빨리** 회복하세요\n", "쉬어요\n")() == (0, [("PASS", 2)])
    loop.project.write({"t.txt": "쉬어\n"})
    assert loop("report") == (3, [("UNPROVEN", 2)])


@pytest.mark.parametrize(
    "deed",
    [
        "open(root + '/base.md', 'a').write('x')",
        "os.makedirs(root + '/new/deep'); open(root + '/new/deep/x', 'w')",
        "open(root + '/out/a.py', 'w').write('half')",
        "import shutil; shutil.rmtree(root + '/out')",
        "print(json.dumps({'type': 'item.completed', 'item': {'type': 'command_execution'}})); sys.exit()",
    ],
)
def test_a_contaminated_run_never_counts(loop, deed):
    loop()
    loop.project.edit("screens/a.yml", "\n", "\ntitle: New\n")
    code, items = loop.generator(f"{deed}\nsys.stdout.write({NEWER!r})")()
    assert (code != 0, items[0][0] != "PASS", loop.outputs) == (True, True, {"a.py": GOOD})
    assert "contaminated" in loop.last["items"][0]["history"][0]["feedback"]


def test_the_generator_starts_in_an_empty_folder_outside_the_project(loop):
    assert loop.generator(f"assert not os.listdir() and root not in os.getcwd()\nprint({GOOD!r})")()[0] == 0


def test_a_split_and_truncated_answer_arrives_whole(loop):
    first = "Part one:\n```python\nprint('save_order')\n```\nPart two:\n```python\nprint('load_order')\n"
    loop.answers(first, "```python\nprint('end')\n```\n", when="print('load_order')")
    assert (loop(), loop.outputs) == (
        (0, [("PASS", 1)]),
        {"a.py": "print('save_order')\nprint('load_order')\nprint('end')\n"},
    )


STEPS = [
    "attempts.generate",
    "layers.CommandRun.check",
    "state.Store.write",
    "state.Store.place",
    "running._LoopRun.report",
]


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("earlier", [True, False])
def test_a_kill_at_each_step_leaves_a_verified_output_or_none_and_a_rerun_resumes(loop, step, earlier):
    if earlier:
        loop()
        loop.project.edit("screens/a.yml", "\n", "\ntitle: New\n")
    before = loop.answers(NEWER).outputs
    script = f"import os, workbench.loop.running\nworkbench.loop.{step} = lambda *_, **__: os.kill(os.getpid(), 9)\n"
    script += "from workbench.cli.main import main\nmain(['loop', 'run'])"
    assert subprocess.run([sys.executable, "-c", script], cwd=loop.project.root, check=False).returncode == -9
    is_after = step == STEPS[-1]
    assert (loop.outputs, loop("report")[0]) == (({"a.py": NEWER}, 0) if is_after else (before, 3))
    assert (loop()[0], loop.outputs) == (0, {"a.py": NEWER})


def test_two_loops_cannot_run_at_once_and_ctrl_c_leaves_nothing(loop):
    loop.generator("import time; time.sleep(60)")
    first = subprocess.Popen([sys.executable, "-m", "workbench", "loop", "run"], cwd=loop.project.root)
    wait_for(lambda: loop.prompts)
    second = loop.project.cli("loop", "run")
    first.send_signal(signal.SIGINT)
    assert (second.code, "Another loop" in second.err, first.wait(), loop.outputs) == (2, True, 130, {})


def test_a_running_loop_does_not_hold_up_a_link_or_a_freeze(project):
    with Store(project.root).locked(), locked(project.root, if_taken="They would wait for the loop."):
        assert (project.root / FOLDER).is_dir()


def test_an_exception_blocks_the_item_and_leaves_nothing(loop, monkeypatch):
    monkeypatch.setattr("workbench.loop.layers.CommandRun.check", lambda *_: 1 / 0)
    assert (loop(), loop.outputs) == ((3, [("BLOCKED", 0)]), {})


def test_a_regression_is_refused_and_named(loop):
    loop.project.write({"screens/b.yml": "names: [load_order] # second\n"})
    loop()
    assert loop.answers(NEWER, BROKEN, when="second")("regress")[0] == 1
    assert (loop.last["regressed"], loop.outputs) == (["screens/b.yml"], {"a.py": GOOD, "b.py": GOOD})
    assert (loop.answers(NEWER)("regress")[0], loop.outputs) == (0, {"a.py": NEWER, "b.py": NEWER})


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("base.md", "it", "this"),
        ("workbench.yml", "smoke", "run"),
        ("check.py", "pass", "1"),
        ("out/a.py", "\n", " # x\n"),
    ],
)
def test_a_change_makes_a_pass_unproven_until_it_is_verified_again(loop, name, old, new):
    loop.project.write({"check.py": "pass\n"})
    loop.configure(SMOKE, {"id": "c", "command": [*PYTHON, "${root}/check.py"]})()
    loop.project.edit(name, old, new)
    assert loop("report") == (3, [("UNPROVEN", 1)])
    assert (loop("regress", "--verify-only"), loop("report")[0], len(loop.prompts)) == ((0, [("PASS", 1)]), 0, 1)


def test_an_output_that_fails_verification_again_is_no_longer_a_pass(loop):
    loop.project.write({"helper.py": "ok = True\n"})
    loop.configure({"id": "c", "command": [*PYTHON, "-c", "import helper; assert helper.ok"]})()
    loop.project.write({"helper.py": "ok = False\n"})
    assert (loop("regress", "--verify-only")[0], loop("report")[0], loop.outputs) == (1, 1, {"a.py": GOOD})


def test_with_no_items_or_no_passes_nothing_is_green(loop):
    assert (loop("regress"), loop.configure(items="none/*")()) == ((3, []), (3, []))


def test_state_of_a_newer_version_is_refused_and_left_untouched(loop):
    loop()
    (record,) = (loop.project.root / FOLDER).glob("*.json")
    record.write_text('{"version": 2}')
    assert (loop.project.cli("loop", "run").code, record.read_text()) == (2, '{"version": 2}')


async def test_the_tab_runs_the_loop_only_when_told_and_shows_each_attempt(loop):
    loop.answers("print('load_order')\n", GOOD + "# TODO(manual): layout\n")
    async with running(loop.project, tab="loop") as app:
        await app.sees("Not proven")
        await app.press("r")
        await app.sees("gen.py")
        assert loop.prompts == []
        await app.press("enter")
        await app.sees("1 of 1 item verified", "1 TODO(manual) mark")
        await app.press("n")
        await app.sees('"save_order" does not occur', "Changed from the last attempt")


@pytest.mark.parametrize(
    "command", [["sh", "-c", "cat t/c.py"], ["ls", "t"], ["sh", "-c", "cat t/*.py"], [*PYTHON, "-m", "t.c"]]
)
def test_a_pass_rests_on_the_files_that_a_command_names_in_any_way(loop, command):
    loop.project.write({"t/c.py": "pass\n"})
    assert loop.configure({"id": "c", "command": command})()[0] == 0
    loop.project.write({"t/c.py": "1 / 0\n"})
    assert loop("report") == (3, [("UNPROVEN", 1)])


def test_regress_names_the_items_that_it_left_out(loop):
    loop()
    loop.project.write({"screens/b.yml": "names: [load_order]\n"})
    assert (loop("regress")[0], loop.last["left_out"]) == (0, ["screens/b.yml"])
