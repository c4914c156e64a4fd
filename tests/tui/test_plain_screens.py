"""At 80 columns, and in either language, a screen says what is wrong, where, and what to do."""

import shutil

import pytest

from tests.driving import running
from tests.support import REPOSITORY
from workbench.files.catalogue import translations
from workbench.model import Location
from workbench.model.message import Language
from workbench.reports.diffs import file_diff
from workbench.reports.lines import excerpt, line
from workbench.sources.source import Source
from workbench.tui.widgets.paint import wrap

NARROW = (80, 24)
DEEP = "app/src/main/resources/messages/korean/strings.yml"
CONFIG = """
    version: 2
    inputs: {words: {files: words.txt}}
    gates: [{id: wording, title: House style, kind: forbid, tokens: words, in: {files: "app/**/*.yml"}}]
"""


@pytest.fixture
def in_korean(monkeypatch):
    monkeypatch.setattr(Language, "translate", translations("ko").gettext)


def demo(project, name):
    shutil.copytree(REPOSITORY / "samples" / name, project.root, dirs_exist_ok=True)
    return project


def details(app):
    return app.app.main.tab.pane.text


def test_a_long_path_breaks_between_its_folders():
    rows = ["".join(span.text for span in row) for row in wrap(line(f"{DEEP}:12"), 44)]
    assert rows == ["app/src/main/resources/messages/korean/", "strings.yml:12"]


@pytest.mark.parametrize(
    ("column", "texts", "marked"),
    [(7, ["1 │ a:", "2 │   bad"], "bad"), (2, ["1 │    a:", "2 │      bad"], "     bad")],
    ids=["words", "the indentation itself"],
)
def test_an_excerpt_leaves_out_shared_indentation_and_keeps_what_was_found(column, texts, marked):
    lines = excerpt(Source("a.yml", "    a:\n      bad\n"), Location("a.yml", 2, column, 2, 10))
    assert [one.text for one in lines] == texts
    assert [span.text for span in lines[1].spans if span.role == "match"] == [marked]


def test_a_line_added_to_a_long_file_is_the_only_difference():
    old = "".join(f"line {number}\n\n" for number in range(200)) + "last\n\n"
    assert [one.text for one in file_diff(old, old + "new\n")] == ["403 │ {+new+}"]


async def test_a_weakening_is_spelled_out_with_what_to_do(project, in_korean):
    project.write({"workbench.yml": CONFIG, "words.txt": "빨리\n어서\n", DEEP: "a: 쉼\n"})
    async with running(project, NARROW, tab="changes") as app:
        project.write({"words.txt": "빨리\n", DEEP: "a: 쉬어요\n"})
        await app.sees("strings.yml 바뀜", "느슨해진 검사 (1)")
        await app.press("g")
        assert 'words에서 금칙어 "어서"가 사라졌습니다  wording' in details(app)
        await app.press("j")
        assert "되돌리세요" in details(app)
        assert "project" not in details(app)


async def test_the_totals_above_a_failed_claim_say_that_they_are_of_the_gates(project, in_korean):
    async with running(demo(project, "evidence"), NARROW, tab="evidence") as app:
        await app.sees("✗ I committed the fix.", "여기서 실행한 적이 없어", "r 키를 눌러")
        assert "게이트: ✓" in app.text.split("\n")[0]
        await app.press("n")
        assert "실행 기록과 맞지 않습니다" in details(app)


async def test_a_loop_item_keeps_its_name_and_says_why_it_is_not_proven(project, in_korean):
    async with running(demo(project, "migration"), NARROW, tab="loop") as app:
        await app.sees("~ checkout.xml")
        assert "0 FAIL" not in app.text
        await app.press("n")
        assert "아직 실행하지 않았습니다" in details(app)


async def test_the_help_has_the_keys_of_the_tab_on_its_first_page(project):
    async with running(project.write({"workbench.yml": CONFIG}), NARROW) as app:
        await app.press("?")
        await app.sees("Add a note", "planted")
