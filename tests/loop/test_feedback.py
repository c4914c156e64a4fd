import pytest

from tests.loop.support import BROKEN, SMOKE
from workbench.loop.feedback import cause_in, without_noise

LOGIN = "def login(form):\n    return dict(password=form.password, token='ghp_" + "a1B2" * 9 + "')\n"


def test_the_generator_gets_its_own_answer_back_unchanged(loop):
    mend = "print(prompt.partition('The attempt was:\\n\\n')[2].partition('raise')[0], end='')"
    loop.configure(SMOKE).generator(f"{mend} if 'failed' in prompt else print({LOGIN + BROKEN!r})")
    assert (loop(), loop.outputs) == ((0, [("PASS", 2)]), {"a.py": LOGIN})
    assert "a1B2a1B2" not in loop.project.cli("loop", "report").out


def test_an_answer_that_copies_the_mask_from_the_feedback_fails(loop):
    loop.configure(SMOKE).answers("raise SystemExit('ghp_' + 'a1B2' * 9)\n", "token = '[REDACTED]'\n")
    assert (loop()[0], loop.outputs) == (1, {})


@pytest.mark.parametrize(
    ("kept", "cut"),
    [
        ("TypeError: x\n    at save (out/a.tsx:3:1)\n", "    at run (/p/node_modules/react-dom/x.js:9:1)\n"),
        ("Error: x\n", "    at async ModuleJob.run (node:internal/modules/esm/module_job:2:5)\n"),
        (" ❯ out/a.tsx:3:1\n", " ❯ commit node_modules/react-dom/x.js:9:1\n"),
        ('  File "out/a.py", line 1\n    f()\n', '  File "/v/site-packages/x.py", line 2, in f\n    g()\n    ^^^\n'),
        ("\tat app.Main.run(Main.java:3)\n", "\tat java.base/java.lang.Thread.run(Thread.java:8)\n"),
        ("node_modules/x/index.d.ts(1,1): error TS1: y\n", "\x1b[31m"),
    ],
)
def test_frames_of_dependencies_are_cut(kept, cut):
    assert without_noise(f"{kept}{cut}end\n") == f"{kept}end\n"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("> tsc\n\nout/a.tsx(3,9): error TS2304: Cannot find name 'i'.", "error TS2304: Cannot find name 'i'."),
        ("a.mjs:1\nthrow new Error(x)\n^\n\nTypeError: f is not a function\n", "TypeError: f is not a function"),
        ('Traceback (most recent call last):\n  File "a.py", line 1\nAssertionError\n', "AssertionError"),
    ],
)
def test_the_cause_is_the_line_that_states_the_error(output, cause):
    assert cause_in(output) == cause
