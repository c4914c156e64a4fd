import unicodedata

import pytest

from tests.support import causes, cli, places

SENTENCES = "must_block: [Cheer up now]\nmust_pass: [Take your time]\n"


def verdicts(project):
    return {result.gate: result.verdict for result in project.check().results}


def started(project, files):
    assert project.write(files).cli("init").code == 0
    return project


def test_empty_folder_gets_a_configuration_that_is_blocked(project):
    run = project.cli("init")
    assert run.code == 0
    assert run.out.count("not found") == 2
    assert list(project.snapshot()) == ["workbench.yml"]
    assert verdicts(project) == {"forbidden": "BLOCKED"}
    assert set(causes(project.outcome("forbidden"))) == {"undeclared"}


def test_content_alone_is_not_green(project):
    started(project, {"a.yml": "text: hello\n"})
    assert verdicts(project) == {"parses": "PASS", "forbidden": "BLOCKED"}
    assert "# BLOCKED until `tokens`" in project.read("workbench.yml")


def test_token_list_alone_is_not_checked_against_itself(project):
    started(project, {"tokens.txt": "Cheer up\n"})
    assert causes(project.outcome("forbidden")) == ["undeclared"]


def test_found_inputs_pass_and_a_later_file_can_fail(project):
    project.write({"tokens.txt": "Cheer up\n", "cases.yml": SENTENCES, "a.yml": "a: Rest\n", "docs/a.md": "Rest\n"})
    before = project.snapshot()
    started(project, {})
    assert project.snapshot() == {**before, "workbench.yml": project.read("workbench.yml").encode()}
    assert verdicts(project) == {"parses": "PASS", "forbidden": "PASS", "sentences": "PASS"}
    project.write({"docs/new/b.md": "Cheer up\n"})
    assert places(project.outcome("forbidden")) == ["docs/new/b.md:1:1"]


@pytest.mark.parametrize(
    "lists",
    [
        {"금칙어.txt": "힘내\n"},
        {unicodedata.normalize("NFD", "금칙어.txt"): "힘내\n"},
        {"banned [v2].json": '["힘내"]'},
        {"tokens.yml": "forbidden: [힘내]\n"},
        {"app.yml": "safety:\n  forbidden-tokens: [힘내]\n"},
        {"규칙.yml": "금지어: [힘내]\n"},
        {"blocklist.txt": "버텨\n", "rules.yml": "forbidden: [힘내]\n"},
    ],
)
def test_token_lists_are_recognised(project, lists):
    started(project, {**lists, "story.md": "힘내세요\n"})
    outcome = project.outcome("forbidden")
    assert (places(outcome), causes(outcome)) == (["story.md:1:1"], [])


def test_file_with_its_own_token_list_is_still_searched(project):
    started(project, {"scene.yml": "forbidden: [힘내]\ntext: 힘내요\n"})
    assert places(project.outcome("forbidden")) == ["scene.yml:2:7"]


@pytest.mark.parametrize("name", ["이야기", "[draft]", "a*b?", "{a,b}", "${subject.name}", 'a: "b" #c', "a\u2028b"])
def test_folder_names_are_taken_literally(project, name):
    started(project, {"tokens.txt": "힘내\n", f"{name}/{name}.md": "힘내\n"})
    outcome = project.outcome("forbidden")
    assert (places(outcome), causes(outcome)) == ([f"{name}/{name}.md:1:1"], [])


def test_hidden_vendored_and_environment_folders_are_not_read(project):
    foreign = {f"{folder}/bad.json": "{" for folder in (".cache", "web/node_modules/x", "web/.next", "py311")}
    started(project, {**foreign, "py311/pyvenv.cfg": "", "web/a.json": "[1]", "web/src/b.json": "[2]"})
    outcome = project.outcome("parses")
    assert (outcome.verdict, outcome.checked["files"]) == ("PASS", 2)
    assert "linked folders: py311 and web/node_modules" in project.read("workbench.yml")


def test_malformed_token_file_fails_and_gives_no_tokens(project):
    started(project, {"tokens.yml": "forbidden: [a\n", "a.md": "text\n"})
    assert verdicts(project) == {"parses": "FAIL", "forbidden": "BLOCKED"}


def test_existing_configuration_is_kept(project):
    run = project.write({"workbench.yml": "mine"}).cli("init")
    assert run.code == 2
    assert "already exists" in run.err
    assert project.read("workbench.yml") == "mine"


def test_dangling_link_is_not_written_through(project):
    (project.root / "workbench.yml").symlink_to("elsewhere.yml")
    assert project.cli("init").code == 2
    assert project.snapshot() == {}


def test_configuration_can_lie_outside_the_root(project, tmp_path):
    config = tmp_path / "gates.yml"
    run = project.write({"a.json": "{"}).cli("init", "--config", config)
    assert f"--config {config}" in run.out
    assert list(project.snapshot()) == ["a.json"]
    assert project.cli("check", "--config", config).code == 1


def test_root_defaults_to_the_current_folder(project, monkeypatch):
    monkeypatch.chdir(project.write({"docs/a.json": "{"}).root)
    assert cli("init").code == 0
    assert verdicts(project)["parses"] == "FAIL"


def test_missing_root_is_not_created(tmp_path):
    run = cli("init", "--root", tmp_path / "absent")
    assert run.code == 2
    assert "is not a folder" in run.err
    assert not (tmp_path / "absent").exists()


def test_each_forbidden_phrase_leads_to_a_finding_and_nothing_is_blocked(project):
    project.write({"a.md": "Simply `simply` 빨리회복\n", "package-lock.json": "{", "tsconfig.json": "{ // simply\n}"})
    assert project.cli("init", "--forbid", "simply", "--forbid", "빨리 회복").code == 0
    assert verdicts(project) == {"forbidden": "FAIL"}
    outcome = project.outcome()
    assert (places(outcome), causes(outcome)) == (["a.md:1:1", "a.md:1:17"], [])


@pytest.mark.parametrize("phrase", ["no", "100", 'say "a": #1', "${price}", "why?", "[draft]", "it's"])
def test_forbidden_phrase_is_taken_literally(project, phrase):
    assert project.write({"a.txt": f"so {phrase} then\n"}).cli("init", "--forbid", phrase).code == 0
    assert places(project.outcome()) == ["a.txt:1:4"]


def test_phrase_that_looks_like_a_regex_is_blocked_rather_than_passed(project):
    project.write({"a.txt": "gray"}).cli("init", "--forbid", "gray|grey")
    assert causes(project.outcome()) == ["malformed"]


def test_blank_phrase_is_refused(project):
    assert (project.cli("init", "--forbid", " ").code, project.snapshot()) == (2, {})


@pytest.mark.parametrize(
    ("phrase", "text", "verdict"),
    [("just", "adjust", "PASS"), ("whitelist", "Whitelisted", "FAIL"), ("힘내", "힘내세요", "FAIL")],
)
def test_only_short_english_words_must_be_whole(project, phrase, text, verdict):
    project.write({"a.md": text}).cli("init", "--forbid", phrase)
    assert project.outcome().verdict == verdict
