import sys

import pytest

from tests.gates.scenarios import SCENARIOS
from tests.support import SAMPLES, cli
from workbench.gates import REMOVE, Entries, Expected, Finding, Gate, Mutant, Mutation, changed, judged, registry
from workbench.gates.kinds.forbid import Forbid
from workbench.gates.regex_examples import examples_of
from workbench.gates.scanning import Scan
from workbench.matching import Regex


def proved(project):
    run = project.cli("prove", "--format", "json")
    (result,) = run.json["results"]
    assert result["verdict"] == "PASS", result["reason"]
    return run.code, result["proof"], result["mutations"]


def one_gate(project, gate, files):
    return project.write({"workbench.yml": f"version: 1\ngates:\n  - {{id: g, {gate}}}\n", **files})


def test_every_built_in_kind_has_mutations():
    assert [name for name in registry.BUILT_IN if registry.kind_named(name).mutations is Gate.mutations] == []


@pytest.mark.parametrize("kind", SCENARIOS)
def test_each_kind_kills_its_mutants_and_writes_nothing(project, kind):
    files = SCENARIOS[kind].build(project).snapshot()
    code, proof, mutations = proved(project)
    assert (code, proof) == (0, "killed"), mutations
    assert project.snapshot() == files


@pytest.mark.parametrize("kind", SCENARIOS)
def test_a_kind_that_stopped_looking_survives(project, kind, monkeypatch):
    green = SCENARIOS[kind].build(project).outcome()
    monkeypatch.setattr(registry.kind_named(kind), "check", lambda _: green)
    assert proved(project)[:2] == (1, "survived")


@pytest.mark.parametrize(
    "exemption", [{"followed_by": ".*"}, {"preceded_by": ".+"}, {"tokens": ["cheer up"], "followed_by": "|"}]
)
def test_an_exemption_that_frees_everything_passes_check_and_survives(project, exemption):
    SCENARIOS["forbid"].build(project, match={"exempt": [exemption]})
    assert project.cli("check").code == 0
    run = project.cli("prove")
    assert (run.code, "! missed a planted fault" in run.out, "plant each of 2 tokens" in run.out) == (1, True, True)


def test_a_gate_that_sees_skipped_text_fails_its_twin(project, monkeypatch):
    gate = "kind: forbid, tokens: {files: t.txt}, in: {files: a.yml}, skip_keys: [note]"
    one_gate(project, gate, {"t.txt": "hurry", "a.yml": "text: rest\nnote: fine\n"})
    assert [one["held"] for one in proved(project)[2]] == [True, True]
    check = Forbid.check
    monkeypatch.setattr(Forbid, "check", lambda self: check(Forbid(tokens=self.tokens, in_=self.in_)))
    assert [one["held"] for one in proved(project)[2]] == [True, False]


def test_a_finding_in_the_wrong_place_kills_nothing(project, monkeypatch):
    SCENARIOS["forbid"].build(project)
    scan = Scan.scan

    def misplaced(self, *arguments):
        outcome = scan(self, *arguments)
        moved = [Finding(one.location._replace(column=1), one.message) for one in outcome.findings]
        return judged(moved, claim="x", checked={"values": 1})

    monkeypatch.setattr(Scan, "scan", misplaced)
    assert proved(project)[1] == "survived"


@pytest.mark.parametrize(
    ("gate", "text"),
    [
        ("kind: forbid, tokens: {files: t.txt}, in: {files: a.md}", "# Rest\n"),
        ("kind: forbid, tokens: {files: t.txt}, in: {files: a.md, format: lines}", "rest\n"),
        ("kind: forbid, tokens: {files: t.txt}, in: {files: a.md, format: json}", '{"a": "rest"}'),
        ("kind: forbid, tokens: {files: t.txt}, in: {files: a.md, format: yaml}", "a: &x |\n  rest\nb: *x\n"),
        ("kind: pattern, pattern: '^\\d{3}-\\p{Hangul}$', in: {files: a.md}", "rest\n"),
        ("kind: require, containing: rest, in: {files: a.md}", "Do rest.\n"),
        ("kind: require, select: $.a, in: {files: a.md, format: yaml}", "a: 1\n"),
        ("kind: count, of: entries, select: $..todo, at_most: 0, in: {files: a.md, format: yaml}", "a: 1\n"),
        ("kind: pattern, pattern: ' +$', in: {files: a.md, format: lines}", "hi\n"),
        (
            """kind: count, of: entries, select: "$.l[?@.s=='a']", equals: 0, in: {files: a.md, format: yaml}""",
            "l: [1]",
        ),
        ("kind: count, of: distinct, select: '$.l[*].s', at_most: 3, in: {files: a.md, format: yaml}", "l: [{s: a}]"),
        ("kind: confined, select: $.r..t, to: '$.r[*]', in: {files: a.md, format: yaml}", "r: [{t: 1}]"),
        ("kind: count, of: files, at_most: 1, in: {files: '*.md'}", "a\n"),
        ("kind: count, of: lines, at_least: 2, at_most: 3, in: {files: a.md}", "a\nb\n"),
        ("kind: count, of: entries, at_least: 2, at_most: 3, in: {files: a.md, format: lines}", "a\nb\n"),
    ],
)
def test_sound_gates_are_killed_in_any_format(project, gate, text):
    _, proof, mutations = proved(one_gate(project, gate, {"a.md": text, "t.txt": 'say "now"\n<!-- x\n# 빨리\na\\b\n'}))
    assert proof == "killed", mutations


@pytest.mark.parametrize(
    "gate",
    [
        "kind: pattern, pattern: 'a(?<!a)', in: {files: a.yml}",
        "kind: subset, items: {files: a.yml}, of: {files: a.yml}",
        "kind: require, select: $, in: {files: a.yml}",
        "kind: schema, schema: {properties: {}}, in: {files: a.yml}",
    ],
)
def test_a_gate_that_cannot_fail_survives(project, gate):
    assert proved(one_gate(project, gate, {"a.yml": "[b]\n"}))[:2] == (1, "survived")


@pytest.mark.parametrize(
    "text", [r"(?<![\d-])(?:109|1393)(?!\d)", r"(\w)\1[^a]", r"(?<=a)b+?", "(?=TODO)", "(?i)x{3,}"]
)
def test_an_example_is_made_up_for_a_regex(text):
    assert Regex(text).spans(next(examples_of(Regex(text))))


@pytest.mark.parametrize(("example", "proof"), [("", "survived"), (", example: TODO", "killed")])
def test_a_python_without_the_regex_parser_asks_for_an_example(project, monkeypatch, example, proof):
    monkeypatch.setitem(sys.modules, "re._parser", None)
    gate = f"kind: pattern, pattern: TODO, in: {{files: a.md}}{example}"
    _, status, mutations = proved(one_gate(project, gate, {"a.md": "rest\n"}))
    assert (status, "give it as the gate's example" in mutations[0]["description"]) == (proof, not example)


class Short(Gate):
    items: Entries

    def check(self):
        long = [Finding(item.location, "too long") for item in self.items if len(item.text) > 5]
        return judged(long, claim="all are short", checked={"items": len(self.items)})


class ProvedShort(Short):
    def mutations(self):
        yield Mutation("add a long entry", [Mutant({"a.txt": "much too long\n"}, [Expected("a.txt", "too long")])])


@pytest.mark.parametrize(("kind", "proof"), [(Short, "unsupported"), (ProvedShort, "killed")])
def test_a_plug_in_kind_is_proved_only_by_its_own_mutations(project, monkeypatch, kind, proof):
    monkeypatch.setattr("workbench.config.load.kind_named", lambda _: kind)
    assert proved(one_gate(project, "kind: short, items: {files: a.txt}", {"a.txt": "ok\n"}))[:2] == (0, proof)


class TwoShort(Gate):
    items: Entries

    def check(self):
        faults = [Finding(item.location, f"<{item.text}>") for item in self.items if len(item.text) > 5]
        faults += [Finding(self.items.location, "too few")] if len(self.items) < 2 else []
        return judged(faults, claim="two are short", checked={"items": len(self.items)})

    def mutations(self):
        first, text = next(iter(self.items)), 'say: "빨리" \\ now'
        for data, says in ((text, f"<{text}>"), (REMOVE, "too few")):
            yield Mutation(says, [Mutant(changed(self.items, {first.node: data}), [Expected(says=says)])])


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("format: yaml", "- one\n- 'two'\n"),
        ("format: yaml, select: $.a, split: ','", "a: one,two\n"),
        ("format: yaml, select: $.a, split: ','", "a: >-\n  one,\n  two\n"),
        ("format: json", '["one", "two"]'),
        ("format: json, select: $.a, split: ';'", '{"a": " one; two"}'),
        ("format: lines", "one\r\ntwo\r\n"),
        ("format: text", "one\ntwo\n"),
        ("format: fenced-yaml", "# List\n\n```yaml\n- one\n- two\n```\n"),
    ],
)
def test_a_plug_in_changes_and_removes_a_value_in_any_format(project, monkeypatch, options, text):
    monkeypatch.setattr("workbench.config.load.kind_named", lambda _: TwoShort)
    _, proof, mutations = proved(one_gate(project, f"kind: two, items: {{files: a, {options}}}", {"a": text}))
    assert (proof, len(mutations)) == ("killed", 2), mutations


def test_with_no_passing_gate_nothing_is_proved(project):
    run = SCENARIOS["forbid"].build(project, "BLOCKED").cli("prove")
    assert (run.code, "nothing was proved" in run.out) == (1, True)


def test_every_passing_result_of_the_corpus_is_killed(corpora):
    config = SAMPLES / "lemuel-xr/workbench.yml"
    report = cli("prove", "--config", config, "--root", corpora / "lemuel-xr", "--format", "json").json
    proofs = [one["proof"] for one in report["results"] if one["verdict"] == "PASS" and one["subject"] != "project"]
    assert proofs == ["killed"] * 199
