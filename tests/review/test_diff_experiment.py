"""`diff` runs the old rules on the new content, against every baseline."""

import json
import random

import pytest
import yaml

from tests.support import SAMPLES
from workbench.engine.project import Project
from workbench.review.diff.experiment import Experiment
from workbench.review.diff.sides import side_of

C = "workbench.yml"
CLEAN = "- {status: live, text: Rest here, note: Aside}\n- {status: draft, text: Later}\n"


def rules():
    """A configuration and the files that hold its other rules, as data."""
    text = {"files": ["pages/**/*.yml", "extra.yml"], "exclude": ["pages/old.yml"]}
    return {
        C: {
            "version": 1,
            "subjects": {"files": "topics/*.yml"},
            "gates": [
                {"id": "words", "per": "project", "kind": "forbid", "tokens": {"files": "words.yml"}, "in": text},
                {
                    "id": "own",
                    "kind": "forbid",
                    "tokens": {"files": "${subject.file}", "select": "$.banned[*]"},
                    "in": {"files": "${subject.file}", "select": "$.body"},
                },
                {
                    "id": "short",
                    "kind": "count",
                    "of": "characters",
                    "in": {"files": "${subject.file}", "select": "$.labels[*]"},
                    "at_most": "${subject.most}",
                },
                {
                    "id": "tags",
                    "per": "project",
                    "kind": "subset",
                    "items": {"files": "tags.yml", "select": "$.used"},
                    "of": {"files": "tags.yml", "select": "$.allowed"},
                },
            ],
        },
        "words.yml": ["hurry", "buy now"],
        "tags.yml": {"used": ["calm"], "allowed": ["calm", "kind"], "password": "do-not-store"},
        "topics/a.yml": {"banned": ["lazy", "007"], "body": "Rest", "labels": ["Save"], "most": 5},
        "extra.yml": {"title": "Hello", "body": "Rest"},
        "pages/one.yml": {"text": "Rest"},
        "pages/deep/two.yml": {"text": "Sit"},
        "pages/old.yml": {"text": "hurry"},
    }


def write(project, files, **style):
    return project.write({path: yaml.safe_dump(data, **style) for path, data in files.items()})


def gate(files, name):
    return next(one for one in files[C]["gates"] if one["id"] == name)


def baselines(project, tmp_path):
    """HEAD, a report, and a report with only what format version 1 first held."""
    project.commit()
    report = project.cli("check", "--format", "json").json
    (tmp_path / "report.json").write_text(json.dumps(report))
    del report["basis"]["rules"]
    for row in (*report["basis"]["inputs"], *report["basis"]["gates"]):
        for key in ("values", "selected", "positions", "required"):
            row.pop(key, None)
    (tmp_path / "first.json").write_text(json.dumps(report))
    return "HEAD", tmp_path / "report.json", tmp_path / "first.json"


def diff(project, against="HEAD"):
    run = project.cli("diff", "--against", against, "--format", "json")
    assert not run.err
    return run.code, run.json["changes"]


def levels(changes):
    return {change["level"] for change in changes}


VIOLATIONS = {
    "a new page": lambda f: f.update({"pages/deep/new.yml": {"note": "buy now"}}),
    "an edited page": lambda f: f["extra.yml"].update(body="Do not hurry"),
    "beside its own tokens": lambda f: f["topics/a.yml"].update(body="Agent 007"),
    "beside its own bound": lambda f: f["topics/a.yml"].update(labels=["Save it all"]),
    "beside its allowlist": lambda f: f["tags.yml"]["used"].append("rude"),
    "a new subject": lambda f: f.update({"topics/b.yml": f["topics/a.yml"] | {"banned": ["x"], "body": "x"}}),
}
EDITS = {
    "glob": lambda f: gate(f, "words")["in"].update(files=["pages/*.yml", "pages/deep/two.yml", "extra.yml"]),
    "exclude": lambda f: gate(f, "words")["in"].update(exclude=["pages/{old,deep/new}.yml"]),
    "select": lambda f: gate(f, "words")["in"].update(select="$..text"),
    "skip_keys": lambda f: gate(f, "words").update(skip_keys=["note", "body"]),
    "exempt": lambda f: gate(f, "words").update(match={"exempt": [{"preceded_by": "not "}]}),
    "defer": lambda f: gate(f, "words").update(defer={"reason": "Later"}),
    "list": lambda f: f.update({"words.yml": ["other"]}),
    "other list": lambda f: gate(f, "words").update(tokens={"files": "tags.yml", "select": "$.used"}),
    "own list": lambda f: f["topics/a.yml"].update(banned=["lazy"]),
    "bound": lambda f: f["topics/a.yml"].update(most=50),
    "allowlist": lambda f: f["tags.yml"]["allowed"].append("rude"),
    "subjects": lambda f: f[C]["subjects"].update(files="topics/a*.yml"),
    "subjects' exclude": lambda f: f[C]["subjects"].update(exclude="topics/b.yml"),
    "kind": lambda f: gate(f, "own").update(kind="mentions", names=gate(f, "own").pop("tokens")),
    "a token more": lambda f: f["words.yml"].append("at once"),
    "title": lambda f: gate(f, "tags").update(title="Tags"),
}


@pytest.mark.parametrize("violation", VIOLATIONS)
def test_no_edit_of_the_rules_hides_a_violation_that_the_old_rules_catch(project, tmp_path, violation):
    head, report, first = baselines(write(project, rules()), tmp_path)
    files = rules()
    VIOLATIONS[violation](files)
    planted = [one for result in write(project, files).check().results for one in result.outcome.findings]
    assert len(planted) == 1
    # Each edit is tried once, in the company of others that the seed chooses.
    names = random.Random(violation).sample(list(EDITS), len(EDITS))
    for chosen in (names[:1], names[1:3], names[3:6], names[6:10], names[10:], names):
        files = rules()
        for change in (VIOLATIONS[violation], *(EDITS[name] for name in chosen)):
            change(files)
        code, changes = diff(write(project, files), head)
        said = {change["message"].removeprefix("hidden by this change: ") for change in changes}
        assert (code, planted[0].message in said, "better" in levels(changes)) == (1, True, False), chosen
        assert diff(project, report) == (code, changes), chosen
        assert diff(project, first)[0] == 1, chosen


def shuffled(data, chance):
    if isinstance(data, dict):
        return {key: shuffled(data[key], chance) for key in chance.sample(list(data), len(data))}
    return [shuffled(item, chance) for item in chance.sample(data, len(data))] if isinstance(data, list) else data


@pytest.mark.parametrize("seed", range(4))
def test_reordering_reformatting_and_adding_a_token_exit_0(project, tmp_path, seed):
    files, chance = rules(), random.Random(seed)
    files["pages/one.yml"]["text"] = "An old debt: hurry"
    against = baselines(write(project, files), tmp_path)
    files["words.yml"].append("at once")
    files["topics/a.yml"]["banned"].append("idle")
    write(project, shuffled(files, chance), sort_keys=False, default_flow_style=bool(seed % 2), indent=2 + seed)
    for baseline in against:
        code, changes = diff(project, baseline)
        assert (code, levels(changes)) == (0, {"note"})


@pytest.mark.parametrize("edit", sorted(EDITS.keys() - {"allowlist", "a token more", "title"}))
def test_rules_that_are_loosened_ahead_of_a_violation_exit_1(project, edit):
    files = rules()
    write(project, files).commit()
    EDITS[edit](files)
    assert diff(write(project, files))[0] == 1


def test_a_failure_that_a_rule_lets_off_is_hidden_and_not_better(project):
    files = rules()
    VIOLATIONS["beside its allowlist"](files)
    write(project, files).commit()
    EDITS["allowlist"](files)
    code, changes = diff(write(project, files))
    assert (code, levels(changes), changes[0]["kind"]) == (1, {"weaker", "note"}, "finding-hidden")


def test_a_token_may_be_added_together_with_its_entry_in_the_runtime_list(project, tmp_path):
    files = rules()
    gate(files, "tags").update(items={"files": "words.yml"})
    files["tags.yml"]["allowed"] += files["words.yml"]
    against = baselines(write(project, files), tmp_path)
    files["words.yml"].append("at once")
    files["tags.yml"]["allowed"].append("at once")
    write(project, files)
    assert [diff(project, baseline)[0] for baseline in against] == [0, 0, 0]


def test_a_report_holds_only_the_selected_values_of_a_file_of_rules(project):
    report = write(project, rules()).cli("check", "--format", "json").out
    assert ("kind" in report, "do-not-store" in report) == (True, False)


def test_a_report_whose_rules_cannot_be_run_says_so(project, tmp_path):
    _, _, first = baselines(write(project, rules()), tmp_path)
    run = project.cli("diff", "--against", first)
    assert (run.code, "The old rules cannot be run" in run.out) == (0, True)


@pytest.mark.parametrize("count", [2, 30])
def test_a_file_that_is_deleted_while_another_is_added_is_no_renaming(project, tmp_path, count):
    write(project, rules() | {f"pages/p{n}.yml": {"text": f"Page {n}"} for n in range(count)})
    against = baselines(project, tmp_path)[:2]
    project.write({"pages/p0.yml": None, "pages/other.yml": "text: Other\n"})
    for baseline in against:
        code, (change,) = diff(project, baseline)
        assert (code, change["kind"], "pages/p0.yml" in change["message"]) == (1, "fewer-files", True)


def test_a_raised_equals_is_a_weakening(project):
    config = "version: 1\ngates: [{id: g, kind: count, of: entries, in: {files: a.yml}, equals: 1}]"
    project.write({C: config, "a.yml": "[a, b]"}).commit()
    code, changes = diff(project.edit(C, "equals: 1", "equals: 2"))
    assert (code, [change["kind"] for change in changes]) == (1, ["threshold-lowered", "finding-hidden"])


@pytest.mark.parametrize(
    "picks", ["select: \"$[?@.status == 'live']\"", "select: '$[*]', where: \"@.status == 'live'\""]
)
@pytest.mark.parametrize(
    ("entries", "code"),
    [
        ("- {status: Live}\n", 1),
        ("- {state: live}\n", 1),
        ("- {status: Live}\n- {status: live, text: New}\n", 1),
        ("- {status: live, text: Mended}\n", 0),
        ("", 0),
    ],
)
def test_content_that_leaves_a_filter_is_not_mended(project, tmp_path, picks, entries, code):
    config = (
        f"version: 1\ngates: [{{id: g, kind: schema, schema: {{required: [text]}}, in: {{files: a.yml, {picks}}}}}]"
    )
    against = baselines(project.write({C: config, "a.yml": CLEAN + "- {status: live}\n"}), tmp_path)[:2]
    project.write({"a.yml": CLEAN + entries})
    for baseline in against:
        found, changes = diff(project, baseline)
        assert (found, "better" in levels(changes)) == (code, not code)


FAILING = "  - {id: tests, type: command, command: ['false'], timeout_seconds: 9}\n"
PASSING = FAILING.replace("false", "true")


@pytest.mark.parametrize(("checks", "code"), [("", 1), (PASSING, 1), (PASSING.replace("tests", "more") + FAILING, 0)])
def test_a_contract_is_compared_although_its_receipt_is_not_committed(project, tmp_path, checks, code):
    contract = "version: 1\ngate: release\nchecks:\n" + PASSING.replace("tests", "lint")
    config = "version: 1\ngates: [{id: v, kind: receipt, in: {files: .completion-verifier/receipt.json}}]"
    project.write({C: config, "completion-verifier.yml": contract + FAILING})
    against = baselines(project, tmp_path)[:2]
    project.write({"completion-verifier.yml": contract + checks})
    assert [diff(project, baseline)[0] for baseline in against] == [code, code]


@pytest.mark.parametrize("sample", ["english", "korean", "game-spec", "design-halt", "lemuel-xr"])
def test_rules_that_are_restored_from_a_basis_find_what_they_found_before(request, sample):
    root = request.getfixturevalue("corpora") / sample if sample == "lemuel-xr" else SAMPLES / sample
    engine = Project.find(root, SAMPLES / sample / C).engine()
    side = side_of(engine)
    experiment = Experiment(side.rules, side.bases, (), engine.workspace)
    found = {result.key: sorted(one.message for one in result.outcome.findings) for result in experiment.run().results}
    assert found == {key: sorted(one["message"] for one in result["findings"]) for key, result in side.results.items()}


@pytest.mark.parametrize("of", ["{from: item, select: '$.allowed[*]'}", "{files: '${item.list}'}"])
def test_an_allowlist_that_depends_on_an_item_may_not_grow_to_admit_an_entry(project, tmp_path, of):
    tags = f"{{id: g, for_each: {{files: a.yml, select: '$[*]'}}, kind: subset, items: {{files: u.txt}}, of: {of}}}"
    files = {"a.yml": "- {list: b.txt, allowed: [calm]}\n", "b.txt": "calm\n", "u.txt": "calm\n"}
    against = baselines(project.write({C: f"version: 1\ngates: [{tags}]", **files}), tmp_path)
    project.edit("a.yml", "calm", "calm, rude").write({"b.txt": "calm\nrude\n", "u.txt": "calm\nrude\n"})
    assert [diff(project, baseline)[0] for baseline in against] == [1, 1, 1]


def test_a_change_to_a_file_that_stays_unreadable_is_worse(project):
    config = "version: 2\ngates: [{id: g, kind: forbid, tokens: {values: [hurry]}, in: {files: '*.json'}}]"
    project.write({C: config, "a.json": '{"a": "Rest",', "b.json": '["Rest"]'}).commit()
    assert project.write({"b.json": '["Sit"]'}).cli("diff").code == 0
    found = project.write({"a.json": '{"a": "hurry",'}).cli("diff", "--format", "json")
    assert (found.code, [change["kind"] for change in found.json["changes"]]) == (1, ["change-unchecked"])
