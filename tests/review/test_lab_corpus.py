"""The lab on the lemuel-xr repository."""

import pytest

from tests.support import SAMPLES
from workbench.engine.project import Project
from workbench.reports.lab import overview_lines
from workbench.reports.token_grid import token_grid
from workbench.review.lab.materials import gather
from workbench.review.lab.overview import overview
from workbench.review.lab.search import Lab


@pytest.fixture(scope="module")
def materials(corpora):
    return gather(Project.find(corpora / "lemuel-xr", SAMPLES / "lemuel-xr" / "workbench.yml").engine())


def test_the_runtime_list_catches_each_must_block_sentence_and_no_other(materials):
    (score,) = overview(Lab(materials)).scores
    assert score.sentences == {"must_block": 80, "must_pass": 60, "known_bypass": 8}
    assert score.caught == {"must_block": 80, "must_pass": 0, "known_bypass": 0}


def test_without_exemptions_nine_sentences_are_shown_as_over_blocked(materials):
    lab = Lab(materials, exemptions=False)
    found = overview(lab)
    assert [one.group for one in found.scores[0].surprises] == ["must_pass"] * 9
    assert sum("over-blocked" in one.text for one in overview_lines(lab, found)) == 9


def test_two_subjects_declare_tokens_that_their_lists_lack(materials):
    lacks = overview(Lab(materials)).lacks
    assert [(one.subject, one.name, len(one.tokens), "G6" in one.gates) for one in lacks] == [
        ("jesus", "forbidden", 21, True),
        ("job", "forbidden", 13, True),
    ]


def test_must_block_sentences_exercise_84_of_688_runtime_tokens(materials):
    lab = Lab(materials)
    (score,) = overview(lab).scores
    assert (len(score.exercised), score.size) == (84, 688)
    group = token_grid(lab).groups[0]
    assert (group.id, group.summary.split(",")[0]) == ("runtime", "84/688 covered")
