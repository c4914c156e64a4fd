import pytest

from tests.driving import STORIES
from workbench.engine.project import Project
from workbench.review.prove import prove
from workbench.review.proving_apart import Prover

GENTLE = ("dawn", "gentle")


@pytest.fixture
def prover(project):
    prover = Prover(Project.find(project.write(STORIES).root))
    yield prover
    prover.stop()


def test_a_proof_from_the_other_process_is_the_same_and_runs_none_of_the_projects_code(project, prover, monkeypatch):
    monkeypatch.chdir(project.write({"json.py": "raise SystemExit"}).root)
    engine = project.engine()
    task = engine.tasks()[GENTLE]
    proof = prover.proof_of(engine.result(task), engine.config)
    assert (proof, proof.status) == (prove(engine, task), "killed")


def test_a_result_that_the_files_no_longer_give_gets_no_proof(project, prover):
    engine = project.engine()
    result = engine.run().by_key[GENTLE]
    assert prover.proof_of(result, engine.config)
    project.write({"content/dawn/more.yml": "text: 쉬어요\n"})
    assert prover.proof_of(result, engine.config) is None
