"""What `init` reads, and what it leaves out in plain sight."""

import re
import subprocess

import pytest
from ruamel.yaml import YAML

from tests.support import REPOSITORY, causes, cli
from workbench.starter.content import SCRIPTS

CONTENT = {
    "po/ko.po": 'msgid "a"\nmsgstr "무조건"\n',
    "app/res/values-ko/strings.xml": '<resources><string name="a">무조건</string></resources>',
    "src/messages_ko.properties": "a=\\ubb34\\uc870\\uac74\n",
    "web/locales/ko.json": '{"a": "무조건"}',
    "web/locales/ko/global.json": '{"a": "무조건"}',
    "docs/tests/third-party-libraries.md": "무조건\n",
    "story.csv": "id,ko\n1,무조건\n",
    "docs/a.rst": "무조건\n",
    "docs/B.HTML": "<p>무조건</p>",
    "game/a.ink": "* 무조[]건\n",
}
NOT_CONTENT = {
    "package-lock.json": "lock files",
    "web/tsconfig.app.json": "tool configuration",
    "src/application.properties": "tool configuration",
    "web/locales/~$ko.xlsx": "lock files",
    "LICENSE.txt": "licences",
    "docs/_build/a.rst": "build output",
    "web/tests/broken.json": "tests and their data",
    "docs/manual.pdf": "no reader",
}
VALE_RULE = "extends: existence\nmessage: No\nlevel: warning\ntokens: [simply]\n"


def flagged(project, gate="forbidden"):
    outcome = project.outcome(gate)
    assert causes(outcome) == []
    return {finding.location.path for finding in outcome.findings}


def test_every_format_is_read_and_nothing_else(project):
    layout = {"app/res/layout/a.xml": '<a xmlns:android="http://schemas.android.com/apk/res/android">무조건</a>'}
    project.write({**CONTENT, **layout, **dict.fromkeys(NOT_CONTENT, "{ 무조건")}).cli("init", "--forbid", "무조건")
    assert flagged(project) == set(CONTENT)


@pytest.mark.parametrize(("path", "reason"), NOT_CONTENT.items())
def test_file_that_is_left_out_is_counted_on_screen_and_in_a_comment(project, path, reason):
    row = f"  {reason}: 1 .{path.rpartition('.')[2]}"
    assert row in project.write({path: "text"}).cli("init").out
    assert f"# {row}" in project.read("workbench.yml")


def test_hidden_and_ignored_files_are_named(project):
    project.write({".gitignore": "out/\n", "out/a.md": "hurry", ".github/a.md": "hurry", "a.md": "hurry"})
    out = project.cli("init", "--forbid", "hurry").out
    assert "ignored by git: 1 .md (out/a.md)" in out
    assert "hidden: .github and .gitignore" in out
    assert flagged(project) == {"a.md"}


def test_compiled_ink_is_build_output(project):
    assert "build output: 1 .json" in project.write({"a.json": '{"inkVersion":21}'}).cli("init").out


def test_empty_file_is_read_once_it_is_written(project):
    project.write({"a.md": "Rest", "b.md": ""}).cli("init", "--forbid", "hurry")
    assert flagged(project.write({"b.md": "hurry"})) == {"b.md"}


def test_new_language_is_read_among_many_files_that_are_not(project):
    strings = '<resources><string name="a">hurry</string></resources>'
    colours = {f"app/res/values/c{n}.xml": "<resources><color>#fff</color></resources>" for n in range(9)}
    project.write({**colours, "app/res/values/strings.xml": strings, "app/res/values-de/strings.xml": strings})
    project.cli("init", "--forbid", "hurry")
    assert "app/res/values-ko/strings.xml" in flagged(project.write({"app/res/values-ko/strings.xml": strings}))


@pytest.mark.parametrize(
    ("path", "empty", "filled"),
    [
        ("res/values-{}/strings.xml", "<resources/>", '<resources><string name="a">hurry</string></resources>'),
        ("locales/{}.json", "{}", '{"a": "hurry"}'),
        ("locales/{}.yml", "", "a: hurry"),
        ("po/{}.po", 'msgid "a"\nmsgstr ""\n', 'msgid "a"\nmsgstr "hurry"\n'),
        ("messages_{}.properties", "", "a=hurry"),
        ("{}.lproj/Localizable.strings", "", '"a" = "hurry";'),
        ("l10n/app_{}.arb", "{}", '{"a": "hurry"}'),
    ],
)
def test_a_translation_that_is_empty_at_init_is_read_once_it_is_filled(project, path, empty, filled):
    project.write({path.format("de"): filled, path.format("fr"): filled, path.format("ko"): empty})
    project.cli("init", "--forbid", "hurry")
    assert path.format("ko") in flagged(project.write({path.format("ko"): filled}))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp949", "무조건 환불"),
        ("cp932", "パスワードを入力してください"),
        ("cp1252", "Don\u2019t wait for the café"),
        ("utf-16-le", "Do not wait for it"),
    ],
)
def test_legacy_encoding_is_written_only_for_the_files_that_need_it(project, encoding, text):
    project.write({"old.txt": text.encode(encoding), "new.txt": text})
    assert "Guessed" in project.cli("init", "--forbid", text).out
    assert flagged(project) == {"old.txt", "new.txt"}


@pytest.mark.parametrize(
    "lists",
    [
        {"glossary.csv": "Term,Use instead\nsimply,\n"},
        {"a.csv": "금칙어,사유\nsimply,무례함\n".encode("cp949")},
        {"b.csv": "House style\n\nAvoid,Use,Why\nsimply,,Rude\nobviously,,Rude\n"},
        {"banned-words.md": "# Words\n\n- simply\n"},
        {"terms.md": "| Avoid | Use |\n|---|---|\n| simply | |\n"},
    ],
)
def test_glossary_is_a_word_list(project, lists):
    project.write({**lists, "a.md": "simply"}).cli("init")
    assert flagged(project) == {"a.md"}


@pytest.mark.parametrize(
    "files",
    [
        {"glossary.csv": "Term,Description\ncart,Holds goods\n"},
        {"ko.csv": "id,en,ko\ndodge,Avoid,회피\n"},
        {"redirects.csv": "from,to\n/a,/b\n"},
        {"forbidden.md": "- The server answers 403.\n"},
    ],
)
def test_file_that_only_resembles_a_word_list_is_content(project, files):
    assert "word lists: not found" in project.write(files).cli("init").out


def test_vale_rules_follow_its_settings(project):
    project.write(
        {
            ".vale.ini": "StylesPath = .github/styles\n[*.md]\nBasedOnStyles = House\nHouse.Off = NO\n",
            ".github/styles/House/Simply.yml": VALE_RULE,
            ".github/styles/House/Off.yml": VALE_RULE.replace("simply", "rest"),
            ".github/styles/House/Long.yml": "extends: occurrence\nmax: 3\ntoken: a\n",
            "a.md": "simply",
            "b.md": "rest",
        }
    )
    assert "only Vale itself can check: 1 .yml" in project.cli("init").out
    assert flagged(project, "vale") == {"a.md"}


def test_a_freemarker_template_is_not_taken_for_fluent(project):
    files = {"views/a.ftl": "<#if a>${b} 무조건</#if>", "ko/a.ftl": "a = 무조건 ${b}\n", "ko/broken.ftl": "무조건\n"}
    assert "FreeMarker templates: 1 .ftl (views/a.ftl)" in project.write(files).cli("init", "--forbid", "무조건").out
    assert [missing.location.path for missing in project.outcome("forbidden").missing] == ["ko/broken.ftl"]


def test_what_init_left_out_is_no_near_miss(project):
    project.write({"a.yaml": "a: b", ".tool.yaml": "a: b", "mkdocs.yml": "a: b"}).cli("init", "--forbid", "무조건")
    run = project.cli("check")
    assert (run.code, "near miss" in run.out + run.err) == (0, False)


def test_a_tracked_file_is_read_although_gitignore_names_it(project, monkeypatch):
    project.write({".gitignore": "i18n\n", "i18n/ko.ftl": "a = 무조건\n", "a.md": "Hi"})
    for command in (["init", "-q"], ["add", "-f", "i18n"]):
        subprocess.run(["git", *command], cwd=project.root, check=True)
    monkeypatch.chdir(project.root)
    cli("init", "--forbid", "무조건")
    assert flagged(project) == {"i18n/ko.ftl"}


def test_a_broken_document_hides_no_finding_in_another(project):
    project.write({"a.mdx": "{", "b.md": "calm", "c.mdx": "{"}).cli("init", "--forbid", "무조건")
    outcome = project.outcome("forbidden")
    assert (outcome.verdict, [one.location.path for one in outcome.missing]) == ("BLOCKED", ["a.mdx", "c.mdx"])
    outcome = project.write({"b.md": "무조건"}).outcome("forbidden")
    assert (outcome.verdict, len(outcome.findings), len(outcome.missing)) == ("FAIL", 1, 2)


def test_prh_rules_are_found(project):
    project.write({".prh.yml": "version: 1\nrules:\n  - expected: jQuery\n", "a.md": "jquery"}).cli("init")
    assert flagged(project, "prh") == {"a.md"}


def test_scripts_are_read_by_the_recipes_in_the_manual():
    page = (REPOSITORY / "docs/documents.md").read_text(encoding="utf-8")
    recipes = YAML(typ="safe").load(re.search(r"inputs:\n  ink:[^`]*", page)[0])["inputs"].values()
    assert {one["files"].rpartition(".")[2]: (one["format"], tuple(one["markup"])) for one in recipes} == SCRIPTS


def test_a_notice_is_a_licence_only_if_it_reads_like_one(project):
    project.write({"docs/notice.md": "We close on Monday.", "NOTICE.md": "Copyright 2026"})
    assert "licences: 1 .md (NOTICE.md)" in project.cli("init", "--forbid", "Monday").out
    assert project.cli("check").code == 1


def test_a_broken_file_of_rules_is_kept_so_that_check_names_its_fault(project):
    project.write({"prh.yml": "rules:\n- expected: a\n  pattern: b\n  pattern: c\n", "a.md": "Rest"}).cli("init")
    assert 'the key "pattern" is repeated' in project.cli("check").out


def test_prh_rules_may_all_be_plain_strings(project):
    project.write({"prh.yml": "version: 1\nrules:\n- GitHub\n", "a.md": "Use github."}).cli("init")
    assert flagged(project, "prh") == {"a.md"}
