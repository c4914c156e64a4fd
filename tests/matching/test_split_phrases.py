"""A phrase that markup or the edge of a variant splits is found where it begins."""

import pytest

from tests.sources.documents import found, place_of, with_gate

PLURAL = "get {n, plural, one {over it} other {over it now}}"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", f'{{"a": "{PLURAL}"}}'),
        ("a.json", '{"a": "{g, select, x {get} other {b}} over it"}'),
        ("a.yml", f"a:\n  - >\n    {PLURAL}"),
        ("a.jsonl", f'{{"a": "{PLURAL}"}}'),
        ("a.csv", f'id,en\n1,"{PLURAL}"'),
        ("a.resx", f'<root><data name="a"><value>{PLURAL}</value></data></root>'),
        ("a.properties", "a=get {0,choice,0#{1} a|1<over} it"),
        ("a.md", "[get over](a.md){ target=_blank } it"),
        ("a.md", '**get**{: .red #a title="b c" download } over it'),
        ("a.md", "a ==get== ^^over^^ it"),
        ("a.md", "[get over][package.Class] it"),
        ("a.md", "[[page|get]] [[over]] it"),
        ("a.json", '{"a": "[b][color=red]get[/color][/b] over it"}'),
        ("a.rpy", 'e "{b}get{/b} over it"'),
        ("a.csv", "id,en\n1,get\\nover it"),
    ],
)
def test_a_split_phrase_is_found(project, name, text):
    assert set(found(project, name, text)) == {place_of(text, "get")}


@pytest.mark.parametrize(
    "value",
    ["{n, plural, one {get} other {over it}}", "get {name} over it", "get [key] over it", "get == over it == a"],
)
def test_words_that_a_reader_sees_apart_are_no_phrase(project, value):
    assert found(project, "a.json", f'{{"a": "{value}"}}') == []


@pytest.mark.parametrize("gate", ["kind: forbid, tokens: {files: t.txt}", "kind: pattern, pattern: 'get.*it'"])
def test_a_match_in_the_typed_text_stays_one_finding_with_its_context(project, gate):
    text = '{"a": "get over it {n, plural, one {a} other {b}}"}'
    [finding] = with_gate(project, "a.json", text, gate).outcome().findings
    assert (finding.context, finding.key) == ("get over it {n, plural, one {a}", "a")


def test_a_match_across_variants_has_its_key_and_is_freed_by_a_marker(project):
    gate = "kind: forbid, tokens: {files: t.txt}, marker: allowed"
    text = "a: 'get {n, plural, other {over it}}'\nb: 'get {n, plural, other {over it}}' # allowed"
    assert [one.key for one in with_gate(project, "a.yml", text, gate).outcome().findings] == ["a"]


def test_a_doubled_apostrophe_in_json_is_also_one(project):
    assert found(project, "a.json", """{"a": "I can''t, {name}"}""", tokens="can't") == ["1:10"]


def test_prove_plants_in_a_file_with_variants(project):
    assert with_gate(project, "a.json", '{"a": "{n, plural, other {b}}"}').cli("prove").code == 0
