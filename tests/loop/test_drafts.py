"""Rules go first, and a generator repairs what they get wrong."""

import pytest

from tests.driving import running
from tests.loop.support import BROKEN, GOOD, NAMES, NEWER, SMOKE
from workbench.loop.state import DRAFTS

DRAFT = {"command": ["${python}", "-S", "${root}/rules.py", "${item.stem}", "${attempt}"]}


def drafting(loop, code, *layers, **options):
    loop.project.write({"rules.py": f"import os, sys\n{code}\n"})
    return loop.configure(*layers, draft=DRAFT, **options)


def test_a_draft_that_passes_needs_no_generator(loop):
    assert (drafting(loop, f"print({GOOD!r}, end='')")(), loop.prompts) == ((0, [("PASS", 1)]), [])
    assert (loop.outputs, loop.last["summary"]["made_by"]) == ({"a.py": GOOD}, {"rules": 1, "model": 0, "hand": 0})


@pytest.mark.parametrize(("there", "maker", "then"), [(GOOD, "rules", NEWER), (GOOD + "#\n", "hand", GOOD + "#\n")])
def test_an_output_with_no_record_follows_the_rules_only_if_they_make_it(loop, there, maker, then):
    drafting(loop, f"print({GOOD!r}, end='')").project.write({"out/a.py": there})
    assert (loop("regress", "--verify-only")[0], loop.last["items"][0]["made_by"]) == (0, maker)
    assert (drafting(loop, f"print({NEWER!r}, end='')")()[0], loop.outputs) == (0, {"a.py": then})


def test_a_draft_that_fails_is_kept_to_start_from(loop):
    run = drafting(loop, f"print({BROKEN!r}, end='')", generator=None, prompt=None).project.cli("loop", "run")
    (kept,) = (loop.project.root / DRAFTS).iterdir()
    assert (kept.read_text(), f"{DRAFTS}/{kept.name}" in run.err, loop.outputs) == (BROKEN, True, {})
    kept.write_text(NEWER)
    assert (loop("run", "--retry")[0], kept.read_text()) == (1, NEWER)


def test_a_draft_that_lacks_another_output_is_kept_too(loop):
    loop.project.write({"screens/b.yml": "names: [x]\n"})
    drafting(loop, "print('import b' if sys.argv[1] == 'a' else '1 / 0')", SMOKE, generator=None)()
    assert {path.read_text() for path in (loop.project.root / DRAFTS).iterdir()} == {"import b\n", "1 / 0\n"}


def test_the_generator_gets_the_draft_and_its_failure(loop):
    assert drafting(loop, f"print({BROKEN!r})", attempts=1)() == (0, [("PASS", 2)])
    assert (BROKEN in loop.prompts[0], "exit code 1.\nboom" in loop.prompts[0]) == (True, True)
    assert [one["made_by"] for one in loop.last["items"][0]["history"]] == ["rules", "model"]


def test_both_are_told_the_item_and_the_attempt(loop):
    told = "[os.environ['WORKBENCH_' + name] for name in ('ITEM', 'OUTPUT', 'ATTEMPT')]"
    drafting(loop, f"sys.exit(str(sys.argv[1:] + {told}))", SMOKE).generator(f"print({told})")()
    assert "['a', '1', 'screens/a.yml', 'out/a.py', '1']" in loop.prompts[0]
    assert loop.outputs == {"a.py": "['screens/a.yml', 'out/a.py', '2']\n"}


@pytest.mark.parametrize(
    ("code", "cause"), [("raise KeyError('tree')", "KeyError: 'tree'"), ("pass", "It printed nothing.")]
)
def test_without_a_generator_a_failed_draft_goes_to_the_queue(loop, code, cause):
    assert drafting(loop, code, generator=None)() == (1, [("FAIL", 1)])
    assert loop.last["causes"] == [{"layer": "draft", "cause": cause, "items": ["screens/a.yml"]}]


def test_new_rules_make_the_output_again(loop):
    loop.project.write({"texts.py": f"TEXT = {GOOD!r}"})
    drafting(loop, "import texts; print(texts.TEXT, end='')", generator=None)()
    loop.project.write({"texts.py": f"TEXT = {GOOD * 2!r}"})
    assert (loop("report")[0], loop()[0], loop.outputs) == (3, 0, {"a.py": GOOD * 2})


def test_a_failed_draft_is_tried_again_only_after_a_change_or_when_asked(loop):
    drafting(loop, f"print(1, file=open({str(loop.log)!r}, 'a')); print({BROKEN!r})", generator=None)
    assert (loop()[0], loop()[0], len(loop.prompts)) == (1, 1, 1)
    loop.project.write({"anything.txt": ""})
    assert (loop()[0], loop("run", "--retry")[0], loop("run", "--item", "a")[0], len(loop.prompts)) == (1, 1, 1, 4)


def test_a_draft_that_lacked_a_models_output_passes_in_the_run_that_makes_it(loop, monkeypatch):
    loop.project.write({"screens/b.yml": "names: []\n"})
    drafting(loop, "print('import b' if sys.argv[1] == 'a' else '1 / 0')", SMOKE, attempts=1)
    assert loop.generator("print(os.environ.get('ANSWER', '1 / 0'))")() == (1, [("FAIL", 1), ("FAIL", 2)])
    monkeypatch.setenv("ANSWER", "pass")
    assert loop() == (0, [("PASS", 1), ("PASS", 2)])


def test_a_loop_with_neither_is_a_configuration_error(loop):
    assert "a draft, a generator, or both" in loop.configure(generator=None).project.cli("loop", "run").err


async def test_the_tab_shows_makers_skipped_layers_and_causes(loop):
    loop.project.write({"screens/b.yml": "names: []\n", "screens/c.yml": "names: [other]\n"})
    drafting(loop, f"print({GOOD!r})", SMOKE, {**NAMES, "when": "@.names[0]"}, generator=None)()
    async with running(loop.project, tab="loop") as app:
        await app.sees("Made by rules: 2", "names does not apply to 1 item", "Failures by cause", '"other" does not')
        await app.press("r")
        await app.sees("rules.py")
