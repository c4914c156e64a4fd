import gc
import random
import shutil
import weakref

import pytest

from tests.gates.scenarios import SCENARIOS, config

PAGES = {"files": "pages/${subject.name}/**/*.yml"}
CONFIG = config(
    [
        {"id": "syntax", "kind": "parses", "in": "pages"},
        {"id": "words", "kind": "forbid", "tokens": "words", "in": "pages", "after": "syntax"},
        {"id": "known", "kind": "subset", "items": "words", "of": "all", "defer": {"when": "@.old", "reason": "Old"}},
        {
            "id": "docs",
            "for_each": {"from": "own", "select": "$.docs[*]"},
            "kind": "parses",
            "in": {"files": "${item.value}"},
        },
        {
            "id": "total",
            "per": "project",
            "kind": "count",
            "in": {"files": "pages/*/*.yml"},
            "of": "files",
            "equals": 2,
        },
    ],
    subjects={"files": "who/*.yml"},
    inputs={
        "pages": PAGES,
        "own": {"files": "${subject.file}"},
        "words": {"from": "own", "select": "$.words[*]"},
        "all": {"files": "all.yml"},
    },
)
SUBJECT = "words: [hurry]\ndocs: [all.yml]\n"
START = {
    "workbench.yml": CONFIG,
    "all.yml": "[hurry]",
    **{f"who/{name}.yml": SUBJECT for name in "ab"},
    **{f"pages/{name}/1.yml": "text: Rest" for name in "ab"},
}
TEXTS = [SUBJECT, SUBJECT + "old: true", "words: [Rest]\ndocs: [pages/a/1.yml]", "text: hurry", "[hurry]", "", '"']
FOLDERS = ["who", "pages", "pages/a", "pages/b", "pages/a/deep", "pages/c"]
FILES = ["all.yml", "who/a.yml", "who/b.yml", "who/c.yml", "who/d.yaml", "who/project.yml", "pages/a/1.yml/x.yml"]
FILES += [f"{folder}/{name}" for folder in FOLDERS[2:] for name in ("1.yml", "2.YML")]


def change(project, rng):
    """Make one change, and return the paths that a watcher would name."""
    name = rng.choice(FOLDERS if rng.random() < 0.2 else FILES)
    path = project.root / name
    if path.exists() and rng.random() < 0.4:
        target = rng.choice(FOLDERS)
        to = project.root / target
        if path.is_dir() and not to.exists() and to.parent.is_dir() and path not in to.parents:
            shutil.move(path, to)
            return [name, target]
        project.write({name: None})
        return [name]
    in_the_way = [p for p in path.parents if p.is_file()] + ([path] if path.is_dir() else [])
    cleared = [p.relative_to(project.root).as_posix() for p in in_the_way]
    project.write(dict.fromkeys(cleared)).write({name: rng.choice(TEXTS)})
    return [*cleared, name]


@pytest.mark.parametrize("seed", range(12))
def test_a_rerun_equals_a_cold_run_after_any_changes(project, seed):
    rng = random.Random(seed)
    engine = project.write(START).engine()
    engine.run()
    for step in range(20):
        paths = [path for _ in range(rng.randint(1, 3)) for path in change(project, rng)]
        engine.refresh(paths if rng.random() < 0.9 else None)
        if rng.random() < 0.8:
            warm = engine.run().to_json()
            assert warm == project.check().to_json(), (step, paths)
            assert not [gap for result in warm["results"] for gap in result["missing"] if gap["cause"] == "crashed"]
        if rng.random() < 0.7:
            engine.sweep()


@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=list(SCENARIOS))
def test_each_kind_follows_its_files(project, scenario):
    engine = scenario.build(project).engine()
    assert engine.run().verdict == "PASS"
    for edits in (scenario.failing, scenario.files, scenario.blocking):
        project.write(edits)
        engine.refresh(edits)
        assert engine.run().to_json() == project.check().to_json()
        engine.sweep()


@pytest.mark.parametrize(
    ("edits", "rerun"),
    [
        ({"pages/a/deep/2.yml": "a: b"}, {("a", "syntax"), ("a", "words")}),
        ({"pages/b/1.yml": "a: b"}, {("b", "syntax"), ("b", "words"), ("project", "total")}),
        ({"all.yml": "[a]"}, {(name, gate) for name in "ab" for gate in ("known", "docs")}),
        ({"pages/a/1.yml": START["pages/a/1.yml"]}, set()),
        ({"pages/a/1.yml.swp": "x", "notes.txt": "x"}, set()),
    ],
)
def test_only_affected_gates_rerun(project, edits, rerun):
    engine = project.write(START).engine()
    before = engine.run().by_key
    project.write(edits)
    assert engine.refresh(edits) == rerun
    assert {key for key, result in engine.run().by_key.items() if result is not before[key]} == rerun


def test_sweep_lets_go_of_a_deleted_subject(project):
    engine = project.write(START).engine()
    engine.run()
    project.write({"who/b.yml": None})
    engine.refresh(["who/b.yml"])
    engine.run()
    engine.sweep()
    assert "who/b.yml" not in engine.workspace.paths_read()
    assert "who/a.yml" in engine.workspace.paths_read()


@pytest.mark.parametrize(
    ("link", "target", "edited"),
    [("pages/b.yml", "real/b.yml", "real/b.yml"), ("pages", "real", "real/b.yml"), ("pages", "real", "real/new.yml")],
)
def test_a_change_behind_a_symbolic_link_is_seen(project, link, target, edited):
    SCENARIOS["forbid"].build(project).write({"real/b.yml": "a: b"})
    if link == "pages":
        project.write({link: None})
    (project.root / link).symlink_to(project.root / target)
    engine = project.engine()
    assert engine.run().verdict == "PASS"
    project.write({edited: "a: hurry"})
    engine.refresh([edited])
    assert engine.run().verdict == "FAIL"


@pytest.mark.parametrize("seed", range(4))
def test_letting_go_of_parsed_files_changes_no_result(project, seed):
    rng = random.Random(seed)
    engine = project.write(START).engine()
    for _ in range(15):
        assert engine.run().to_json() == project.check().to_json()
        engine.workspace.release(keep=rng.randint(0, 3))
        gc.collect(1)
        engine.refresh(change(project, rng))


def test_a_released_file_is_freed_and_its_results_stay_current(project):
    engine = project.write({**START, "pages/a/own/2.yml": "text: Rest"}).engine()
    engine.run()
    document = weakref.ref(engine.workspace.document("pages/a/own/2.yml"))
    engine.workspace.release(keep=0)
    gc.collect()
    assert document() is None
    assert all(map(engine.is_current, engine.tasks().values()))


def test_spared_files_stay_parsed_until_others_are_spared(project):
    engine = project.write({**START, "pages/a/own/2.yml": "text: Rest"}).engine()
    engine.run()
    document = weakref.ref(engine.workspace.document("pages/a/own/2.yml"))
    for is_kept in (True, False):
        engine.spare_recent()
        engine.workspace.release(keep=0)
        gc.collect()
        assert (document() is not None) is is_kept


def test_the_file_of_a_subject_stays_parsed(project):
    engine = project.write(START).engine()
    engine.run()
    document = weakref.ref(engine.workspace.document("who/a.yml"))
    engine.workspace.release(keep=0)
    gc.collect()
    assert document() is engine.workspace.document("who/a.yml")


def test_a_save_lists_only_the_folder_of_its_file(project, monkeypatch):
    engine = project.write(START).engine()
    engine.run()
    listed, list_folder = [], engine.workspace.files.list
    monkeypatch.setattr(engine.workspace.files, "list", lambda folder: listed.append(folder) or list_folder(folder))
    project.write({"pages/a/1.yml": "text: hurry"})
    assert ("a", "words") in engine.refresh(["pages/a/1.yml.tmp", "pages/a/1.yml"])
    assert listed == ["pages/a"]


@pytest.mark.parametrize("was_empty", [False, True])
def test_folders_that_come_and_go_with_a_file_are_noticed_from_its_path(project, was_empty):
    engine, file = project.write(START).engine(), "pages/a/deep/er/2.yml"
    for edits in ({file: "text: hurry"}, {file: None} if was_empty else {}, {"pages/a": None}, {file: "a: b"}):
        engine.run()
        project.write(edits)
        engine.refresh([file, "pages/a/1.yml"])
        assert engine.run().to_json() == project.check().to_json()
