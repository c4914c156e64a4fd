import json

import pytest

from tests.support import SAMPLES, cli

C, S, ONE, TWO = "workbench.yml", "subjects/dawn.yml", "content/dawn/one.yml", "content/dawn/two.yml"
SYNTAX = "  - {id: syntax, kind: parses, in: scenes}\n"
FILES = {
    C: """\
version: 1
subjects: {files: "subjects/*.yml"}
inputs:
  scenes: {files: "content/${subject.name}/*.yml", exclude: ["**/x.yml"]}
  tokens: {files: "${subject.file}", select: "$.forbidden[*]", at_least: 2}
gates:
  - id: gentle
    title: No pressure
    kind: forbid
    tokens: tokens
    in: scenes
    skip_keys: [note, memo]
    marker: allow-it
    match: {exempt: [{followed_by: ' not'}, {preceded_by: 'never '}]}
  - {id: syntax, kind: parses, in: scenes}
  - {id: size, kind: count, in: scenes, of: lines, at_least: "${subject.least}", at_most: 50}
  - {id: phone, kind: pattern, pattern: '\\d{4}', in: scenes, defer: {when: "@.old", reason: Later}}
  - {id: cases, kind: cases, tokens: tokens, cases: {files: sentences.yml}}
  - {id: debt, kind: forbid, tokens: {files: debt.yml}, in: {files: "old/*.yml"}, per: project}
  - {id: shape, kind: schema, in: scenes, schema: {type: object, required: [text, id]}}
  - {id: later, kind: parses, in: {files: [absent.yml, here.yml]}, per: project}
  - {id: listed, kind: subset, items: {files: needed.yml}, of: tokens}
  - id: cover
    per: project
    kind: coverage
    spec: {files: spec.md}
    cases: {files: cases.csv}
    rules: {files: lock.json}
    exclusions: {files: out.yml}
""",
    S: "least: 2\nforbidden: [hurry, cheer up, move on]\n",
    "subjects/dusk.yml": "least: 1\nforbidden: [hurry, cheer up]\n",
    ONE: "id: 1\ntext: Rest here\nmore: Take your time\n",
    TWO: "id: 2\ntext: Breathe\n",
    "content/dusk/one.yml": "id: 1\ntext: Sleep\n",
    "sentences.yml": "must_block: [Do hurry, Just cheer up]\nmust_pass: [Rest, Sit]\nknown_bypass: [Be quick]\n",
    "debt.yml": "[lazy]\n",
    "needed.yml": "[hurry, cheer up]\n",
    "old/a.yml": "a: You are lazy\nb: Fine\n",
    "here.yml": "a: 1\n",
    "spec.md": "# Shop\n\n- Refunds end after 30 days.\n- A receipt is sent by mail.\n- The bag holds 40 items.\n",
    "cases.csv": "ID,Title,Rules\nTC-1,Late refund,R-1.1\nTC-2,Later refund,R-1.1\n",
    "out.yml": "- {rule_id: R-1.3, reason: not-testable, detail: By hand}\n",
}


def edit(*change):
    return lambda project: project.edit(*change)


def write(files):
    return lambda project: project.write(files)


def move(old, new, *edits):
    def moved(project):
        project.write({new: project.read(old), old: None})
        return project.edit(*edits) if edits else project

    return moved


def refreeze(old, new):
    return lambda project: project.edit("spec.md", old, new).cli("freeze")


def rename_subject(project):
    move("subjects/dusk.yml", "subjects/eve.yml")(project)
    move("content/dusk/one.yml", "content/eve/one.yml")(project)


EXCLUDED = "- {rule_id: R-1.2, reason: duplicate, detail: Of R-1.1}\n- "
ELSEWHERE = {"new/a.yml": "a: Clean\n", C: FILES[C].replace("old/*", "new/*")}
BYPASSED = "must_block: [Do hurry]\nmust_pass: [Rest, Sit]\nknown_bypass: [Be quick, Just cheer up]\n"

# The kind that must be reported, the change, and its harmless twin.
PAIRS = [
    ("gate-removed", edit(C, SYNTAX, ""), edit(C, "id: syntax", "id: grammar")),
    ("subject-removed", write({"subjects/dusk.yml": None}), rename_subject),
    ("check-removed", edit(C, "kind: parses,", "kind: require, select: $.id,"), edit(C, "No pressure", "Kind")),
    ("token-removed", edit(S, ", move on", ""), edit(S, "hurry, cheer up, move on", "move on, 'cheer up', hurry")),
    ("token-removed", edit("needed.yml", ", cheer up", ""), write({"needed.yml": "- cheer up\n- hurry\n- hurry\n"})),
    ("token-narrowed", edit(S, "move on", "move on now"), edit(S, "move on", "move on, move on now")),
    ("case-removed", edit("sentences.yml", ", Sit", ""), edit("sentences.yml", "Sit", "Sit, Stay")),
    ("case-removed", edit("cases.csv", "TC-2,", "TC-9,"), edit("cases.csv", "TC-2,", "TC-9,Mail,R-1.2\nTC-2,")),
    ("case-moved", write({"sentences.yml": BYPASSED}), edit("sentences.yml", "Be quick", "Be quick, Be fast")),
    ("rule-removed", refreeze("- A receipt is sent by mail.\n", ""), refreeze("by mail", "by\n  mail")),
    ("skip-widened", edit(C, "[note, memo]", "[note, memo, aside]"), edit(C, "[note, memo]", "[memo]")),
    ("skip-widened", edit(ONE, "more:", "note:"), edit(ONE, "more:", "note: Aside\nmore:")),
    ("exemption-widened", edit(C, "' not'", "'.*'"), edit(C, ", {preceded_by: 'never '}", "")),
    ("exemption-widened", edit(ONE, "Rest here", "hurry  # allow-it"), edit(ONE, "Rest here", "Rest  # a comment")),
    ("exclusion-widened", edit(C, '"**/x.yml"', '"**/x.yml", "**/y.yml"'), edit(C, ', exclude: ["**/x.yml"]', "")),
    ("exclusion-widened", edit("out.yml", "- ", EXCLUDED), edit("out.yml", "By hand", "By eye")),
    ("threshold-lowered", edit(S, "least: 2", "least: 1"), edit("subjects/dusk.yml", "least: 1", "least: 2")),
    ("threshold-lowered", edit(C, "at_most: 50", "at_most: 51"), edit(C, "at_most: 50", "at_most: 49")),
    ("threshold-lowered", edit(C, ", at_least: 2}", "}"), edit(C, "at_least: 2}", "at_least:   2 }")),
    ("deferral-added", edit(C, '"@.old"', '"@.older"'), edit(C, "reason: Later", "reason: Soon")),
    ("deferral-added", edit(S, "least", "old: true\nleast"), edit(S, "least", "new: true\nleast")),
    ("fewer-files", write({TWO: None}), move(TWO, "content/dawn/three.yml")),
    ("fewer-files", write(ELSEWHERE), move("old/a.yml", "new/b.yml", C, "old/*", "new/*")),
    ("fewer-files", edit(C, "absent.yml, here.yml", "here.yml"), edit(C, "absent.yml, here", "here.yml, absent")),
    ("failure-hidden", write({"debt.yml": None}), move("debt.yml", "owed.yml", C, "debt.yml", "owed.yml")),
    ("option-changed", edit(C, "d{4}", "d{5}"), edit(C, "'\\d{4}'", '"\\\\d{4}"')),
    ("option-changed", edit(C, "[text, id]", "[text]"), edit(C, "[text, id]", "[id, text], title: Scene")),
    ("option-changed", edit(C, "match: {", "match: {whole_words: true, "), edit(C, "    marker: allow-it\n", "")),
    ("option-changed", edit(C, '"old/*.yml"', '"old/*.yml", select: $.a'), edit(C, '"old/*.yml"', '"old/**/*.yml"')),
    ("option-changed", edit(C, "id: size,", "id: size, after: syntax,"), edit(C, "id: size,", "id: size, title: Big,")),
    ("input-missing", write({"here.yml": None}), write({"here.yml": "b: 2\n"})),
    ("finding-new", edit("old/a.yml", "Fine", "You are lazy"), write({"old/a.yml": "b: Fine\na: You are lazy\n"})),
]


@pytest.fixture
def saved(project, tmp_path):
    """The project committed, and the path of its report."""
    project.write(FILES).cli("freeze")
    assert (project.root / "lock.json").exists()
    project.commit()
    path = tmp_path / "report.json"
    path.write_text(project.cli("check", "--format", "json").out)
    return path


def diff(project, against="HEAD"):
    run = project.cli("diff", "--against", against, "--format", "json")
    assert not run.err
    return run.code, run.json["changes"]


@pytest.mark.parametrize(("kind", "change", "_twin"), PAIRS)
def test_a_weakening_exits_1_against_a_revision_and_a_report_alike(project, saved, kind, change, _twin):
    change(project)
    code, changes = diff(project)
    assert code == 1
    assert kind in [one["kind"] for one in changes if one["level"] in ("weaker", "worse")]
    assert diff(project, saved) == (code, changes)


@pytest.mark.parametrize(("_kind", "_change", "twin"), PAIRS)
def test_its_harmless_twin_exits_0(project, saved, _kind, _change, twin):
    before = project.snapshot()
    twin(project)
    assert project.snapshot() != before
    code, changes = diff(project)
    assert code == 0, changes
    assert diff(project, saved) == (code, changes)


def test_old_debt_keeps_check_red_and_diff_green_and_no_file_is_touched(project, saved):
    project.edit(ONE, "Rest here", "Rest there")
    before, run = project.snapshot(), project.cli("diff")
    assert (run.code, project.snapshot(), project.cli("check").code) == (0, before, 1)
    assert "text: Rest [-here-]{+there+}" in run.out


def test_an_input_that_appears_is_flagged_and_exits_0(project, saved):
    code, (change,) = diff(project.write({"absent.yml": "a: 1\n"}))
    assert (code, change["level"], "absent.yml" in change["message"]) == (0, "ask", True)


def test_a_report_without_a_basis_is_compared_as_far_as_it_goes(project, saved):
    report = json.loads(saved.read_text())
    del report["basis"]
    saved.write_text(json.dumps(report))
    run = project.cli("diff", "--against", saved)
    assert (run.code, "Not compared" in run.out) == (0, True)
    assert diff(project.edit(S, ", move on", ""), saved)[0] == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[]", "not a report"),
        ("{", "not a report"),
        ('{"schema": 1, "results": []}', "not a"),
        ('{"schema": 2}', "Upgr"),
    ],
)
def test_what_is_not_a_readable_report_exits_2(project, saved, text, said):
    saved.write_text(text)
    run = project.cli("diff", "--against", saved)
    assert (run.code, said in run.err) == (2, True)


def test_an_unknown_revision_exits_2(project, saved):
    run = project.cli("diff", "--against", "nope")
    assert (run.code, "no commit nope" in run.err) == (2, True)


def test_a_configuration_that_the_revision_lacks_is_said_to_stand_in(project, saved, tmp_path):
    for file, said in ((tmp_path / "w.yml", "outside the repository"), (project.root / "w.yml", "did not exist")):
        file.write_text(FILES[C])
        run = project.cli("diff", "--config", file)
        assert (run.code, said in run.out) == (0, True)


def test_markdown_keeps_content_from_becoming_markup(project, saved):
    project.edit(S, "move on", "'move on|<b>@all```'")
    table, files = project.cli("diff", "--format", "markdown").out.split("### Files")
    assert "move on\\|&lt;b&gt;@<!---->all" in table
    assert "\n````text\n" in files


def test_the_basis_grows_in_step_with_subjects_that_all_read_each_other(project):
    gate = "kind: pattern, pattern: zz, in: {files: 's/*.yml', exclude: '${subject.file}'}"
    project.write({C: f"version: 1\nsubjects: {{files: 's/*.yml'}}\ngates: [{{id: g, {gate}}}]\n"})
    sizes = []
    for count in (40, 80):
        project.write({f"s/{n}.yml": "a: b\n" for n in range(count)})
        sizes.append(len(json.dumps(project.cli("check", "--format", "json").json["basis"])))
    assert sizes[1] < 2.1 * sizes[0]


def test_the_corpus_does_not_differ_from_its_own_report(corpora, tmp_path):
    where = ("--config", SAMPLES / "lemuel-xr" / C, "--root", corpora / "lemuel-xr", "--format", "json")
    (tmp_path / "r.json").write_text(cli("check", *where).out)
    run = cli("diff", "--against", tmp_path / "r.json", *where)
    assert (run.code, run.json["changes"]) == (0, [])
