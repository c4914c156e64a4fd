import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.gates.scenarios import SCENARIOS
from tests.support import Sandbox, causes, places
from workbench.gates import registry

each_kind = pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=list(SCENARIOS))
BLANK = [b"", b" \n\n", b"\xef\xbb\xbf"]
EMPTY_DATA = [b"# later\n", b"---\n", b"null\n", b"[]\n", b"{}\n", b"''\n", b"---\n---\n"]
BROKEN_DATA = [b'a: "open\n', b"a: [1\n", b"a: 1\na: 2\n", b"a: *nowhere\n", b"a: \xff\x00\xfe\x80\n"]


def test_every_built_in_kind_has_a_scenario():
    assert sorted(SCENARIOS) == sorted(registry.BUILT_IN)


@each_kind
def test_a_pass_carries_its_claim_counts_and_limit(project, scenario):
    outcome = scenario.build(project).outcome()
    assert outcome.verdict == "PASS", outcome.reason
    assert all((outcome.claim, outcome.limit, outcome.checked))


@each_kind
def test_a_violation_fails_at_its_exact_place(project, scenario):
    outcome = scenario.build(project, "FAIL").outcome()
    assert (outcome.verdict, places(outcome)) == ("FAIL", scenario.places)


@each_kind
def test_an_unusable_input_blocks_with_its_cause(project, scenario):
    outcome = scenario.build(project, "BLOCKED").outcome()
    assert (outcome.verdict, causes(outcome)) == ("BLOCKED", [scenario.cause])


def is_data(name):
    return name.endswith((".yml", ".json"))


@each_kind
def test_a_missing_or_empty_input_blocks(project, scenario):
    for name in scenario.files:
        for content in [None, *BLANK, *(EMPTY_DATA if is_data(name) else [])]:
            outcome = scenario.build(project).write({name: content}).outcome()
            assert outcome.verdict == "BLOCKED", (name, content)
            assert "crashed" not in causes(outcome), outcome.reason


@each_kind
def test_one_broken_file_among_good_ones_prevents_a_pass(project, scenario):
    for name in filter(is_data, scenario.files):
        # The input takes in a second file, so that the good one is still there.
        inputs = {
            key: {**spec, "files": [spec["files"], "broken.yml"]} if reads(spec, name) else spec
            for key, spec in scenario.inputs.items()
        }
        if inputs == scenario.inputs:
            continue
        for content in BROKEN_DATA:
            outcome = scenario._replace(inputs=inputs).build(project).write({"broken.yml": content}).outcome()
            assert outcome.verdict in (("FAIL", "BLOCKED") if scenario.kind == "parses" else ("BLOCKED",))
            assert "broken.yml" in [gap.path for gap in outcome.missing] + [f.location.path for f in outcome.findings]


def reads(spec, name):
    return isinstance(spec.get("files"), str) and name.startswith(spec["files"].partition("*")[0])


@settings(max_examples=100)
@given(st.data())
def test_no_mix_of_damaged_inputs_passes_or_crashes(tmp_path_factory, data):
    scenario = SCENARIOS[data.draw(st.sampled_from(sorted(SCENARIOS)))]
    project = scenario.build(Sandbox(tmp_path_factory.mktemp("damaged")))
    for name in data.draw(st.lists(st.sampled_from(sorted(scenario.files)), min_size=1, unique=True)):
        damage = [None, *BLANK, *(EMPTY_DATA + BROKEN_DATA if is_data(name) else [])]
        project.write({name: data.draw(st.sampled_from(damage))})
    outcome = project.outcome()
    assert outcome.verdict != "PASS"
    assert "crashed" not in causes(outcome), outcome.reason
