import unicodedata

import pytest

from workbench.review.lab import inflections

FILES = {
    "workbench.yml": """
        version: 1
        subjects: {files: "topics/*.yml"}
        inputs:
          banned: {files: "${subject.file}", select: "$.banned[*]"}
          live: {files: live.yml}
        gates:
          - {id: gentle, kind: forbid, tokens: banned, in: {files: "text/${subject.name}.yml"}}
          - {id: ruled, kind: enforced, rules: {files: "${subject.file}", select: "$.rules[*]"}}
          - {id: deployed, kind: subset, items: banned, of: live, match: {runtime: jvm}}
          - id: tried
            per: project
            kind: cases
            tokens: live
            cases: {files: cases.yml}
            match: {runtime: jvm, exempt: [{followed_by: 하지 않아도}]}
    """,
    "topics/dawn.yml": "banned: [빨리 회복, 정신 차려]\nrules: [{id: R1, tokens: [빨리 회복, move on]}]\n",
    "topics/dusk.yml": "banned: [cheer up, cheer up now]\nrules: [{id: R2, tokens: [cheer up]}]\n",
    "text/dawn.yml": "a: 빨리 좀 회복해요\nb: 빨리 회상해요\n",
    "text/dusk.yml": "a: 빨리 회복해요\nb: Rest here\n",
    "live.yml": "[빨리 회복, 정신 차려, cheer up, cheer up now]\n",
    "cases.yml": "must_block: [빨리 회복하세요, 빨리 회복해라]\nmust_pass: [빨리 회복하지 않아도 돼요, Rest a while]\n",
}
IS_INSTALLED = inflections.is_installed


@pytest.fixture
def ask(project, monkeypatch):
    monkeypatch.setattr(inflections, "is_installed", lambda: False)
    project.write(FILES)
    return lambda *arguments: project.cli("try", *arguments, "--format", "json").json


def answers(data):
    return {answer["tokens"]: answer for answer in data["sentence"]["answers"]}


def test_a_sentence_shows_what_catches_it_and_what_frees_it(ask):
    found = answers(ask("빨리 회복하지 않아도 돼요"))
    assert {name: one["caught"] for name, one in found.items()} == {
        "live": False,
        "dawn banned": True,
        "dusk banned": False,
    }
    assert found["live"]["matches"][0]["freed_by"] == "followed by 하지 않아도"
    assert answers(ask("빨리 회복하지 않아도 돼요", "--no-exemptions"))["live"]["caught"]


@pytest.mark.parametrize("text", ["빨리\xa0회복해", unicodedata.normalize("NFD", "빨리 회복해")])
def test_what_only_a_reader_sees_is_called_out(ask, project, text):
    live = answers(ask(text))["live"]
    assert (live["caught"], live["reader_only"]) == (False, ["빨리 회복"])
    assert "the runtime scanner does not" in project.cli("try", text).out
    assert answers(ask("빨리 회복해"))["live"]["reader_only"] == []


@pytest.mark.parametrize("damage", [{"live.yml": None}, {"live.yml": "[]"}, {"topics/dusk.yml": "rules: []"}])
def test_a_missing_list_is_blocked_and_never_catches_nothing(ask, project, damage):
    whole = project.cli("try", "hello")
    assert (whole.code, whole.out.startswith("Nothing catches it")) == (0, True)
    run = project.write(damage).cli("try", "hello")
    assert (run.code, "BLOCKED" in run.out, "Nothing catches" in run.out) == (3, True, False)
    assert "BLOCKED" in project.cli("grid").out


def test_a_subject_is_not_blocked_by_the_list_of_another(ask, project):
    assert project.write({"topics/dusk.yml": "rules: []"}).cli("try", "hello", "--subject", "dawn").code == 0


def test_a_token_shows_its_places_its_hits_elsewhere_and_near_misses(ask):
    token = ask("--token", "빨리 회복")["token"]
    assert {one["owner"] for one in token["declared"]} == {"dawn R1", "dawn banned", "live"}
    assert [one["location"] for one in token["other_subjects"]] == [{"path": "text/dusk.yml", "line": 1, "column": 4}]
    assert [one["written"] for one in token["near_misses"]] == ["빨리 좀 회복", "빨리 회상"]
    assert token["lacking"] == token["shadowed_by"] == token["content"] == []
    assert ask("--token", "move on")["token"]["lacking"] == ["live", "dawn banned"]
    assert {one["text"] for one in ask("--token", "cheer up now")["token"]["shadowed_by"]} == {"cheer up"}


def test_a_trial_shows_what_is_newly_caught_or_freed_and_saves_nothing(ask, project):
    def effects(*arguments):
        return {(one["caught"], one["group"], one["text"]) for one in ask(*arguments)["trial"]["effects"]}

    before = project.snapshot()
    assert effects("--add", "Rest") == {(True, "must_pass", "Rest a while"), (True, "content", "Rest here")}
    assert effects("--replace", "빨리 회복", "빨리 회복하세") >= {
        (False, "must_block", "빨리 회복해라"),
        (False, "content", "빨리 회복해요"),
    }
    assert effects("--add", "cheer up") == set()
    assert project.snapshot() == before


def test_a_swallowed_comfort_form_is_shown_only_where_no_exemption_frees_it(ask):
    probes = ask("--token", "빨리 회복")["probes"]
    assert probes["swallowed"] == [{"sentence": "빨리 회복하지 않아도 됩니다", "lists": ["dawn banned"]}]
    assert "not probed" in probes["not_probed"]
    assert ask("--token", "정신 차려")["probes"]["swallowed"] == []


@pytest.mark.skipif(not IS_INSTALLED(), reason="the korean extra is not installed")
def test_honorific_forms_that_slip_past_are_shown(project):
    probes = project.write(FILES).cli("try", "--token", "정신 차려", "--format", "json").json["probes"]
    slipping = [one["sentence"] for one in probes["slipping"]]
    assert "정신 차리십시오" in slipping
    assert "정신 차려요" not in slipping


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "blank"),
        (["\udcff"], "UTF-8"),
        (["a", "--add", "b"], "only one"),
        (["a", "--subject", "down"], 'Did you mean "dawn"'),
        (["--replace", "cheer op", "b"], 'Did you mean "cheer up"'),
    ],
)
def test_a_mistake_in_the_command_is_explained(ask, project, arguments, message):
    run = project.cli("try", *arguments)
    assert (run.code, message in run.err) == (2, True)


def test_the_grid_tells_blocking_from_over_blocking(ask, project):
    def row():
        (grid,) = project.cli("grid", "--format", "json").json["grids"]
        found = next(one for one in grid["rules"] if one["section"] == "dawn R1")
        return found["state"], found["cases"]

    assert row() == ("covered", {"B1": "blocks", "B2": "blocks", "P1": "exempt"})
    project.edit("cases.yml", "Rest a while", "빨리 회복 안 해도 돼요")
    assert row() == ("overblocks", {"B1": "blocks", "B2": "blocks", "P1": "exempt", "P2": "overblocks"})
