import pickle
import random

import pytest

from tests.driving import STORIES, wait_for
from tests.engine.test_incremental import START, change
from workbench.engine.engine import LARGE_FROM
from workbench.engine.project import Project
from workbench.review.head_start import HeadStart


def adopt_all(engine, done):
    for key, task in engine.tasks().items():
        if key in done:
            engine.adopt(task, *pickle.loads(pickle.dumps(done[key])))


@pytest.mark.parametrize("seed", range(10))
def test_adopted_results_equal_a_cold_run_whether_files_change_before_or_after(project, seed):
    (project.write(START).root / "pages/b/broken.yml").symlink_to("nowhere")
    rng, other = random.Random(seed), project.engine()
    done = {key: other.with_answers(task) for key, task in other.tasks().items()}
    for _ in range(seed % 3):
        change(project, rng)
    engine = project.engine()
    adopt_all(engine, done)
    for _ in range(8):
        assert engine.run().to_json() == project.check().to_json()
        engine.sweep()
        engine.refresh(change(project, rng))


def test_a_result_from_the_second_process_is_taken_with_its_source_and_follows_its_file(project):
    project.write(STORIES)
    for number in range(LARGE_FROM):
        project.write({f"subjects/s{number:02}.yml": "forbidden: [어서]\n", f"content/s{number:02}/a.yml": "a: 어서\n"})
    engine, head_start = project.engine(), HeadStart(Project.find(project.root))
    last, scene = engine.tasks()["s19", "gentle"], "content/s19/a.yml"
    try:
        head_start(engine, engine.tasks()["dawn", "gentle"])
        wait_for(lambda: last.key in head_start._ready)
        head_start(engine, last)
    finally:
        head_start.stop()
    assert engine.is_current(last)
    assert (engine.result(last).verdict, engine.workspace.already_read(scene).text) == ("FAIL", "a: 어서\n")
    project.write({scene: "a: 쉼\n"})
    assert engine.refresh([scene]) == {last.key}
    assert engine.result(last).verdict == "PASS"
