"""A PASS rests on the files that an output needs, and on the other outputs that it uses."""

import pytest

from tests.loop.support import GOOD, PYTHON, SMOKE
from workbench.engine.workspace import Workspace
from workbench.files.disk import Disk
from workbench.loop.imports import Imports


def copying(loop, *layers, **sources):
    """Each item's text is its output."""
    loop.project.write({f"screens/{name}.txt": text for name, text in sources.items()})
    return loop.configure(*layers or [SMOKE], items="screens/*.txt", prompt=None, generator={"command": ["cat"]})


def verdicts(loop, *arguments):
    return [verdict for verdict, _ in loop(*arguments)[1]]


@pytest.mark.parametrize("depends", ["lib", "lib/**", "lib/*.json", "lib/${item.stem}.json", "**/*.{json,py}"])
@pytest.mark.parametrize("edit", [{"lib/a.json": "2"}, {"lib/a.json": None}])
def test_a_pass_goes_stale_with_what_it_depends_on(loop, depends, edit):
    loop.project.write({"lib/a.json": "1"})
    assert (verdicts(loop.configure(depends=[depends])), verdicts(loop, "report")) == (["PASS"], ["PASS"])
    loop.project.write(edit)
    assert verdicts(loop, "report") == ["UNPROVEN"]


def test_a_pattern_that_matches_nothing_blocks(loop):
    assert (loop.configure(depends=["runtme/**"])(), loop.prompts) == ((3, [("BLOCKED", 0)]), [])
    assert "runtme/** matches no file" in loop.last["items"][0]["reason"]


def test_a_stale_output_that_still_passes_costs_no_call(loop):
    loop.project.write({"lib/a.json": "1"})
    loop.configure(depends=["lib"])()
    loop.project.write({"lib/a.json": "2"})
    assert (loop(), len(loop.prompts)) == ((0, [("PASS", 1)]), 1)


def test_a_pass_goes_stale_with_what_the_output_imports_at_any_depth(loop):
    loop.project.write({"out/runtime.py": "import deep\n", "out/deep.py": "", "out/unused.py": ""})
    loop.answers(f"import runtime\n{GOOD}")()
    loop.project.write({"out/unused.py": "1 / 0\n"})
    assert verdicts(loop, "report") == ["PASS"]
    loop.project.write({"out/deep.py": "1 / 0\n"})
    assert (verdicts(loop, "report"), verdicts(loop)) == (["UNPROVEN"], ["FAIL"])


@pytest.mark.parametrize(
    ("output", "text", "found"),
    [
        ("out/a.tsx", 'import { x } from "../lib/run";', {"lib/run.ts", "lib/ui/index.tsx"}),
        ("out/a.tsx", "const ui = await import('../lib/ui')", {"lib/ui/index.tsx"}),
        ("out/a.tsx", 'export * from "../lib/run.js"', {"lib/run.ts", "lib/ui/index.tsx"}),
        ("out/a.tsx", 'import B from "@/out/b"; import "react"', {"out/b.tsx"}),
        ("out/a.py", "from lib import (\n  other,\n  tools,\n)", {"lib/tools.py"}),
        ("out/a.py", "from ..lib.tools import x", {"lib/tools.py"}),
    ],
)
def test_imports_are_followed(project, output, text, found):
    project.write({"lib/run.ts": 'require("./ui")', "lib/ui/index.tsx": "", "lib/tools.py": ""})
    imports = Imports(Workspace(Disk(project.root)), {output, "out/b.tsx"})
    assert imports.reached([output], {output: text.encode()}.get) == {output, *found}


@pytest.mark.parametrize("jobs", ["1", "3"])
@pytest.mark.parametrize(
    "sources",
    [
        {"a": "import b", "b": "import c", "c": "pass"},
        {"a": "import b", "b": "import c", "c": "import a"},
        {"a": "exec(open('out/' + 'c.py').read())", "b": "__import__('a')", "c": "pass"},
    ],
)
def test_outputs_that_use_each_other_pass_at_the_first_attempt(loop, sources, jobs):
    assert copying(loop, **sources)("run", "--jobs", jobs) == (0, [("PASS", 1)] * 3)
    copying(loop, {**SMOKE, "id": "renamed"})
    assert (verdicts(loop, "report"), loop("regress", "--verify-only")[0]) == (["UNPROVEN"] * 3, 0)
    assert loop("regress", "--jobs", jobs)[0] == 0


def test_an_output_is_not_kept_on_the_strength_of_a_candidate_that_fails(loop):
    copying(loop, a="import b", b="import a\nassert __name__ != '__main__'")
    assert (verdicts(loop), loop.outputs) == (["FAIL", "FAIL"], {})


def test_an_item_that_lacks_another_output_says_so_and_passes_once_that_is_there(loop):
    assert copying(loop, a="import b", b="1 / 0")() == (1, [("FAIL", 1), ("FAIL", 3)])
    assert loop.last["items"][0]["cause"] == "It needs out/b.py, which is not there yet."
    assert verdicts(copying(loop, b="pass")) == ["PASS", "PASS"]


def test_a_new_output_has_its_users_verified_again_in_the_same_run(loop):
    copying(loop, a="from b import x", b="x = 1")()
    assert verdicts(copying(loop, b="x = 2")) == ["PASS", "PASS"]
    assert verdicts(copying(loop, b="y = 2")) == ["FAIL", "PASS"]


def test_a_layer_that_needs_every_output_passes_them_together(loop):
    everything = {"id": "app", "command": [*PYTHON, "-c", "from out.a import x; from out.b import y"]}
    assert copying(loop, everything, a="x = 1", b="y = 1")() == (0, [("PASS", 1)] * 2)


def test_a_pass_goes_stale_with_the_item_of_an_output_that_it_uses(loop):
    copying(loop, a="import b", b="pass", c="pass")()
    loop.project.write({"screens/b.txt": "x = 1"})
    assert verdicts(loop, "report") == ["UNPROVEN", "UNPROVEN", "PASS"]
