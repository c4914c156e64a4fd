"""The report that a session keeps up step by step is that of a cold run."""

import random

import pytest

from tests.gates.scenarios import config
from workbench.engine.schedule import Schedule

GATES = [
    {"id": "words", "kind": "forbid", "tokens": "words", "in": {"files": "pages/${subject.name}/*.yml"}},
    {"id": "notes", "kind": "forbid", "tokens": "words", "in": {"files": "pages/${subject.name}/*.note"}},
]
WORDS = {"values": ["hurry", {"token": "soon", "level": "advice"}]}
NAMES = ["a", "b", "c10", "c9"]
VIEWS = ["results", "summary", "by_verdict", "by_subject", "advised", "halts", "near_misses", "guess_notices"]


def edit(rng):
    name = rng.choice(NAMES)
    if rng.random() < 0.3:
        return f"who/{name}.{rng.choice(['yml', 'yml', 'yaml'])}", rng.choice(["a: c", None])
    path = f"pages/{name}/{rng.choice(['1.yml', '1.yml', '2.YML', '3.note'])}"
    return path, rng.choice(["a: rest", "a: hurry", "a: soon", None])


@pytest.mark.parametrize("seed", range(4))
def test_its_totals_and_changes_hold_after_runs_that_were_cut_short(project, seed):
    rng, schedule = random.Random(seed), Schedule()
    project.write({"workbench.yml": config(GATES, subjects={"files": "who/*.yml"}, inputs={"words": WORDS})})
    project.write({f"who/{name}.yml": "a: b" for name in NAMES})
    engine, before, seen = project.engine(), {}, set()
    for _ in range(20):
        for is_last in (False, False, True):
            path, text = edit(rng)
            project.write(edits := {path: text if (project.root / path).exists() else text or "a: b"})
            schedule.add(engine, engine.refresh(edits))
            while schedule.waiting and (is_last or rng.random() < 0.6):
                schedule.run_next(engine)
            report = schedule.report(engine.subjects().near_misses)
            assert all(report.find(*key) is report.by_key.get(key) for key in (*before, *schedule.tasks))
        cold = project.check()
        for view in VIEWS:
            assert getattr(report, view) == getattr(cold, view), view
        keys = before.keys() | cold.by_key.keys()
        assert schedule.changes() == {key: before.get(key) for key in keys if before.get(key) != cold.by_key.get(key)}
        schedule.forget_changes()
        engine.sweep()
        before = cold.by_key
        seen.update(view for view in VIEWS if getattr(cold, view))
    assert seen >= {"advised", "near_misses", "guess_notices"}
