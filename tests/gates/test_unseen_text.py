"""Text that no reader sees meets no requirement, and is still searched for forbidden phrases."""

import pytest

from workbench.model import Verdict

NEEDS = ["kind: require, containing: 도움말", "kind: mentions, names: {values: [도움말]}"]
UNSEEN = [
    ("a.html", '<p>a</p><script>let a = "도움말";</script>'),
    ("a.html", "<p>a</p><script>let a = `b\n도움말`;</script>"),
    ("a.html", '<p>a</p><p data-tip="도움말">a</p>'),
    ("a.html", "<p onclick=\"say('도움말')\">a</p>"),
    ("a.json", '{"a": "b <!-- 도움말 --> c"}'),
    ("a.properties", "a=b <!--도움말-->"),
    ("a.ftl", "-a = 도움말\n-b = { -a }\nc = d\n"),
    ("a.xml", "<a><도움말>b</도움말></a>"),
    ("a.xml", '<a 도움말="b">c</a>'),
]
SEEN = [
    ("a.html", '<p data-tip="a" title="도움말">a</p>'),
    ("a.html", '<script>a("b"); 도움말("c")</script>'),
    ("a.json", '{"a": "<!-- b -->도움말<!-- c -->"}'),
    ("a.ftl", "-a = 도움말\n-b = { -a }\nc = { -b }\n"),
    ("a.xml", '<a label="도움말">c</a>'),
]


def verdict(project, gate, name, text):
    config = f"version: 2\ngates:\n- {{id: g, {gate}, in: {{files: {name}}}}}\n"
    return project.write({"workbench.yml": config, name: text}).outcome().verdict


@pytest.mark.parametrize("gate", [*NEEDS, "kind: forbid, tokens: {values: [도움말]}"])
@pytest.mark.parametrize(("name", "text"), UNSEEN)
def test_unseen_text_passes_no_gate(project, gate, name, text):
    assert verdict(project, gate, name, text) is Verdict.FAIL


@pytest.mark.parametrize("gate", NEEDS)
@pytest.mark.parametrize(("name", "text"), SEEN)
def test_the_text_beside_it_meets_a_requirement(project, gate, name, text):
    assert verdict(project, gate, name, text) is Verdict.PASS
