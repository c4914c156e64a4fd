import pytest

from tests.lsp.editor import Editor
from workbench.lsp.marks import replacements
from workbench.model import Finding, Location

FILES = {
    "workbench.yml": """
        version: 2
        inputs:
          pages: {files: "pages/*.md"}
          terms: {files: terms.yml}
        gates:
          - {id: wording, title: House wording, kind: forbid, tokens: terms, in: pages}
    """,
    "terms.yml": """
        - {token: 빨리 회복, use: 천천히 회복, why: Makes recovery a duty.}
        - {token: 어서, level: advice}
    """,
    "pages/a.md": "쉬어요\n",
}
PAGE = "pages/a.md"


@pytest.fixture
def editor(project):
    with Editor(project.write(FILES).root) as editor:
        yield editor


def span(diagnostic):
    return [(end["line"], end["character"]) for end in (diagnostic["range"]["start"], diagnostic["range"]["end"])]


def test_an_unsaved_phrase_is_marked_in_utf_16_with_a_fix_and_a_reason(project, editor):
    files = project.snapshot()
    assert editor.open(PAGE) == []
    finding, advice = editor.type(PAGE, "쉼\r\n\r\n😀 빨리 회복해요. 어서\r\n")
    assert (span(finding), finding["severity"], finding["code"]) == ([(2, 3), (2, 8)], 1, "wording")
    assert (advice["severity"], editor.fixes(PAGE, advice)) == (3, [])
    (fix,) = editor.fixes(PAGE, finding)
    assert list(fix["edit"]["changes"].values()) == [[{"range": finding["range"], "newText": "천천히 회복"}]]
    hover = editor.request("textDocument/hover", textDocument=editor.document(PAGE), position=finding["range"]["start"])
    assert "Makes recovery a duty." in hover["contents"]["value"]
    assert editor.type(PAGE, "천천히 회복해요\n") == []
    assert project.snapshot() == files


def test_an_editor_that_counts_bytes_gets_bytes(project):
    with Editor(project.write(FILES).root, capabilities={"general": {"positionEncodings": ["utf-8"]}}) as editor:
        assert span(editor.open("pages/not-saved-yet.md", "자 빨리 회복\n")[0]) == [(0, 4), (0, 17)]


def test_a_token_edit_rechecks_open_files_whether_typed_or_saved(project, editor):
    editor.open(PAGE)
    editor.open("terms.yml")
    editor.type("terms.yml", "- 쉬어\n")
    assert span(editor.marks(PAGE, until=bool)[0]) == [(0, 0), (0, 2)]
    editor.notify("textDocument/didClose", textDocument=editor.document("terms.yml"))
    editor.marks(PAGE, until=lambda marks: not marks)
    project.write({"terms.yml": "- 어요\n"})
    assert span(editor.marks(PAGE, until=bool)[0]) == [(0, 1), (0, 3)]


def test_blocked_is_marked_on_the_unchecked_file_and_only_the_real_input_clears_it(project, editor):
    project.write({"terms.yml": None})
    (mark,) = editor.open(PAGE)
    assert mark["message"].startswith('BLOCKED: "House wording" could not check.')
    assert "Create terms.yml" in mark["message"]
    assert editor.fixes(PAGE, mark) == []
    project.write(FILES)
    editor.marks(PAGE, until=lambda marks: not marks)


def test_a_broken_configuration_is_marked_there_and_on_each_open_file(editor):
    editor.open(PAGE)
    editor.open("workbench.yml")
    (problem,) = editor.type("workbench.yml", "version: 2\ngates:\n  - {id: a, kind: forbidd}\n")
    assert span(problem)[0] == (2, 18)
    assert "nothing is checked" in editor.marks(PAGE, until=bool)[0]["message"]
    assert "nothing is checked" in editor.type(PAGE, "빨리 회복\n")[0]["message"]


def test_a_file_that_is_read_through_a_link_is_checked_as_typed(project, editor):
    (project.write({"drafts/b.md": "쉼\n"}).root / "pages/b.md").symlink_to("../drafts/b.md")
    assert editor.open("pages/b.md") == []
    assert len(editor.type("pages/b.md", "빨리 회복\n")) == 1


@pytest.mark.parametrize("name", ["pages/new/deep/b.md", "drafts/b.md", "pages/linked/new/b.md"])
def test_a_file_that_was_never_saved_is_checked_in_a_new_or_a_linked_folder(project, editor, name):
    config = FILES["workbench.yml"].replace("pages/*.md", "pages/**/*.md")
    (project.write({"workbench.yml": config, "drafts/a.md": "쉼\n"}).root / "pages/linked").symlink_to("../drafts")
    editor.open(PAGE)
    editor.open(name, "쉼\n")
    assert [mark["severity"] for mark in editor.type(name, "빨리 회복\n")] == [1]


def test_a_configuration_that_is_written_while_a_file_is_open_takes_it_over(project, editor):
    assert editor.open(PAGE) == []
    config = FILES["workbench.yml"].replace("pages/*.md", "*.md")
    project.write({"pages/workbench.yml": config, "pages/terms.yml": "- 놀아요\n"})
    assert span(editor.type(PAGE, "놀아요\n")[0]) == [(0, 0), (0, 3)]


@pytest.mark.parametrize(("flags", "severity"), [((), 2), (("--allow-outside-root",), 1)])
def test_a_link_out_of_the_project_is_blocked_unless_that_is_allowed(project, tmp_path_factory, flags, severity):
    outside = tmp_path_factory.mktemp("outside") / "b.md"
    outside.write_text("쉼\n", "utf-8")
    (project.write(FILES).root / "pages/b.md").symlink_to(outside)
    with Editor(project.root, *flags) as editor:
        assert [mark["severity"] for mark in editor.open("pages/b.md", "빨리 회복\n")] == [severity]


def test_the_server_ends_when_it_is_told_to(editor):
    editor.open(PAGE)
    editor.request("shutdown")
    editor.notify("exit")
    editor.process.stdin.close()
    assert editor.process.wait(30) == 0


@pytest.mark.parametrize(
    ("path", "typed", "use", "expected"),
    [
        ("a.md", "Whitelist", "allowlist", ["Allowlist"]),
        ("a.md", "do not", "don't", ["don't"]),
        ("a.md", "log **in", "sign in", []),
        ("a.json", "ok", 'say "yes"', []),
        ("a.json", "ok", "yes or fine", ["yes", "fine", "yes or fine"]),
    ],
)
def test_a_fix_is_offered_only_where_it_cannot_break_the_file(path, typed, use, expected):
    assert replacements(Finding(Location(path), "", use=use), typed) == expected
