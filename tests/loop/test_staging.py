"""What a layer sees is the candidate, by whichever way it reaches the output."""

import shutil
import subprocess
import sys

import pytest

from tests.loop.support import BROKEN, GOOD, NEWER, PYTHON


def link(root, path, target):
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).symlink_to(target)


def with_an_earlier_output(loop):
    """The project's root, once the loop has made an output that a layer could take for the candidate."""
    assert loop()[0] == 0
    loop.project.edit("base.md", "it", "this")
    return loop.project.root


def assert_only_a_working_candidate_is_adopted(loop):
    assert (loop.answers(BROKEN)()[0], loop.outputs["a.py"]) == (1, GOOD)
    assert (loop.answers(NEWER)()[0], loop.outputs["a.py"]) == (0, NEWER)


@pytest.mark.parametrize(
    ("path", "target", "reached"),
    [
        ("node_modules/@app/screens", "../../out", "node_modules/@app/screens/a.py"),
        ("node_modules/.pnpm/node_modules/screens", "../../../out", "node_modules/.pnpm/node_modules/screens/a.py"),
        ("web/node_modules/app", "../..", "web/node_modules/app/out/a.py"),
        ("node_modules/.bin/a", "{root}/out/a.py", "node_modules/.bin/a"),
        (".venv/lib/screens", "../../out", ".venv/lib/screens/a.py"),
        ("shortcut", "{root}/out", "shortcut/a.py"),
        ("unused", "out", "{root}/out/a.py"),
    ],
)
def test_a_link_into_the_project_leads_to_the_candidate(loop, path, target, reached):
    root = with_an_earlier_output(loop)
    link(root, path, target.format(root=root))
    loop.configure({"id": "smoke", "command": [*PYTHON, reached.format(root=root)]})
    assert_only_a_working_candidate_is_adopted(loop)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_an_installed_package_that_loads_a_workspace_package_gets_the_candidate(loop):
    loop.configure({"id": "smoke", "command": ["node", "${output}"]}, output="out/${item.stem}.js").answers("1;\n")
    with_an_earlier_output(loop)
    loop.project.write({"node_modules/runner/index.js": "require('screens/a.js')"})
    link(loop.project.root, "node_modules/screens", "../out")
    loop.configure({"id": "smoke", "command": ["node", "-e", "require('runner')"]}, output="out/${item.stem}.js")
    assert (loop.answers("not JavaScript (")()[0], loop.answers("2;\n")()[0]) == (1, 0)


@pytest.mark.parametrize(
    "files",
    [
        {"screens.pth": "{root}/out\n"},
        {"__editable___screens_finder.py": "MAPPING = {{'a': '{root}/out/a'}}\n"},
    ],
)
def test_a_package_installed_as_editable_is_imported_from_the_copy(loop, files):
    root = with_an_earlier_output(loop)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", root / ".venv"], check=True)
    (packages,) = root.glob(".venv/lib/python*/site-packages")
    for name, text in files.items():
        (packages / name).write_text(text.format(root=root))
    loop.configure({"id": "smoke", "command": [str(root / ".venv/bin/python"), "-c", "import a"]})
    assert_only_a_working_candidate_is_adopted(loop)


def test_a_search_path_leads_to_the_candidate(loop, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(with_an_earlier_output(loop) / "out"))
    assert_only_a_working_candidate_is_adopted(loop.configure({"id": "smoke", "command": [*PYTHON, "-c", "import a"]}))


@pytest.mark.parametrize("is_repository", [True, False])
@pytest.mark.parametrize(
    ("path", "code"), [(".idea/state.xml", 0), ("logs/새 기록.log", 0), ("notes.txt", 1), ("out/a.py", 1)]
)
def test_a_file_that_git_ignores_contaminates_only_if_it_is_an_output(loop, is_repository, path, code):
    root = loop.project.write({".gitignore": ".idea/\n*.log\nout/\n"}).root
    if is_repository:
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    write = f"p = root + '/{path}'; os.makedirs(os.path.dirname(p), exist_ok=True); open(p, 'w').write('x')"
    assert loop.generator(f"{write}\nprint({GOOD!r})")()[0] == code
    assert loop.last["summary"]["tried"] == 1 - code
