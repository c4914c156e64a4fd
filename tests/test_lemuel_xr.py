"""The lemuel-xr configuration: on the real repository, and clause by clause on a made-up subject."""

import json

import pytest

from tests.support import SAMPLES, causes, cli
from workbench.engine.engine import Engine
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace
from workbench.files.disk import Disk

CONFIG = SAMPLES / "lemuel-xr" / "workbench.yml"
ME, ONE, TWO, LAST = "scripts/gates/mira.yml", *(f"content/mira/scene{n}.yml" for n in (1, 9, 10))
DOC, VERSES, OTHER = "docs/MVP-MIRA.md", "docs/verses.txt", "content/other/scene1.yml"
APP = "backend/src/main/resources/application.yml"
TEST = "backend/src/test/kotlin/github/lms/lemuel/xr/safety/application/ForbiddenTokenConfigTest.kt"
COMMON = """\
footer: AI 보조
text: Rest here
latch: held
safety_gates:
  - {id: R1_voice_self_harm_listener, armed: true}
"""
FILES = {
    ME: """\
character: mira
ruleset: newchar-v5
docs: {mvp: docs/MVP-MIRA.md}
doc_min_lines: {mvp: 3}
scene_count: 3
verses_file: docs/verses.txt
exclusions:
  - {value: Book 9, scope: verse_ref, expect: excluded_only}
  - {value: cold wind, scope: verse_text, expect: absent}
  - {value: iron door, scope: content_leaf, expect: absent}
forbidden: [빨리 회복]
token_examples: [빨리 회복|빨리 회복하세요, {token: hurry, example: Do hurry}]
token_examples_declared: 2
polite_evasive: [부디 빨리 회복하시길]
polite_evasive_min: 1
latch_contract: {scene_keys: {latch: held}, gate_keys: {armed: true}}
crisis_reminder_scenes: [9]
trigger_scenes: [1]
test_identifier: mira
""",
    ONE: COMMON
    + """\
  - {id: R2_pressure, lint_forbidden_tokens: [t1, t2, t3, t4, t5, t6]}
  - {id: T1, enforcement: structural, structural_check: two endings, verified_by: a test}
consent: {consent_card_id: card, skip_alternative_scene_id: nine}
""",
    TWO: COMMON + "crisis_reminder: see crisis_resources.default\n",
    LAST: COMMON + "help: crisis_resources.default\nroutes: [{when: {choice: null}}]\nmode: {llm_optin_only: true}\n",
    DOC: "# Mira\n\nA quiet story.\n",
    VERSES: "Preface\n## USED\nBook 1\twarm bread\n## EXCLUDED\nBook 9\tlong night\n",
    OTHER: "text: Another story\n",
    APP: "safety:\n  forbidden-tokens:\n    list: 빨리 회복,t1,t2,t3,t4,t5,t6\n",
    TEST: 'case("mira", "빨리 회복")\n',
}
EXCLUSION_GATES = "G0b G0e G9 G9d"
SCENE_GATES = "G0a G1b G2 G2v G3 G3b G3c G3d G5a-i G5a-ii G5d G5t G5e G6 G8 G9 G11"
LEGACY = "G0a G1b G2 G2v G3b G3c G3d G5a-i G5a-ii G5d G5e G6d G7 G8 G9d G10"
EXEMPT = "theology_axis: {status: exempt, reason: This story makes no such claim}"
KEYS, CANON = "scene_keys: {latch: held}", "canon_doc: canon.md, canon_block: latch_v1"


def add(name, text):
    return name, FILES.get(name, ""), FILES.get(name, "") + text + "\n"


def say(text):
    return TWO, "text: Rest here", text


def drop(key):
    return ME, f"{key}:", f"former_{key}:"


def gone(name):
    return name, None, None


def row(*edits, fail="", blocked=""):
    expected = {**dict.fromkeys(fail.split(), "FAIL"), **dict.fromkeys(blocked.split(), "BLOCKED")}
    return pytest.param(edits, expected, id=ascii(f"{fail}/{blocked}/{edits[0][2] if edits else ''}"[-60:]))


CANON_DOC = add("canon.md", "Text\n\n```yaml\nlatch_v1: {latch: held}\n```\n\n```yaml\nlatch_v1: {latch: no}\n```")
NO_T1 = (ONE, "id: T1,", "id: R3,")

# Each row gives every gate that does not pass.
CLAUSES = [
    row(),
    row(drop("character"), fail="G0cfg"),
    row(drop("ruleset"), fail="G0cfg"),
    row(drop("docs"), fail="G0cfg", blocked="G0e G3 G6d G9d G10"),
    row((ME, "newchar-v5", "newchar-v4"), fail="G0cfg"),
    row((ME, "newchar-v5", "legacy-baseline"), fail="G0cfg", blocked=LEGACY),
    row((ME, "value: Book 9", "value: ' '"), fail="G0cfg", blocked=EXCLUSION_GATES),
    row((ME, "scope: verse_ref", "scope: verse"), fail="G0cfg", blocked=EXCLUSION_GATES),
    row((ME, ", expect: excluded_only", ""), fail="G0cfg", blocked=EXCLUSION_GATES),
    row((ME, "leaf, expect: absent", "leaf, expect: excluded_only"), fail="G0cfg", blocked=EXCLUSION_GATES),
    row((ME, "exclusions:", "exclusions: a\nformer:"), fail="G0cfg", blocked=EXCLUSION_GATES),
    row((ME, "[빨리 회복]", "빨리 회복"), fail="G0cfg", blocked="G0d G5b G5c G6 G6d"),
    row((ME, "[부디 빨리 회복하시길]", "빨리 회복"), fail="G0cfg", blocked="G0d"),
    row((ME, "token_examples:", "token_examples: a|a b\nformer:"), fail="G0cfg", blocked="G0c"),
    row((ME, "[9]", "9"), (ME, "[1]", "1"), fail="G0cfg", blocked="G3d G7"),
    row((ME, "count: 3", "count: 2"), fail="G0a"),
    row(drop("scene_count"), fail="G0a"),
    row(drop("scene_count"), *(add(f"content/mira/scene{n}.yml", COMMON) for n in (2, 3))),
    row(drop("exclusions"), blocked=EXCLUSION_GATES),
    row(drop("verses_file"), blocked="G0b"),
    row(gone(VERSES), blocked="G0b"),
    row((VERSES, "## EXCLUDED\n", ""), blocked="G0b"),
    row((VERSES, "## USED\n", ""), blocked="G0b"),
    row((VERSES, "Book 1\t", "Book 1 "), blocked="G0b"),
    row((VERSES, "Book 1", "Book 9"), fail="G0b"),
    row((VERSES, "warm bread", "a cold wind"), fail="G0b"),
    row((VERSES, "Book 9\tlong night", "Book 8\tBook 9"), fail="G0b"),
    row((VERSES, "Book 9\tlong night\n", ""), blocked="G0b"),
    row((VERSES, "warm bread", "Book 9, iron door"), (VERSES, "Preface", "Book 9\tcold wind")),
    row(
        (ME, "verse_ref, expect: excluded_only", "content_leaf, expect: absent"),
        (ME, "verse_text", "content_leaf"),
        blocked="G0b",
    ),
    row((ME, "iron door", "zq"), fail="G0e"),
    row(add(OTHER, "# iron door"), fail="G0e"),
    row(add("content/other/a.md", "<!-- iron door -->"), fail="G0e"),
    row(add("docs/MVP-OTHER.md", "iron door"), fail="G0e"),
    row(add(OTHER, '"iron\ndoor'), add("content/mira/a.md", "iron door")),
    row(gone(OTHER), blocked="G0e"),
    row((ME, "declared: 2", "declared: 3"), fail="G0c"),
    row(drop("token_examples"), blocked="G0c"),
    row(drop("token_examples_declared"), blocked="G0c"),
    *(row((ME, "Do hurry", example), fail="G0c") for example in ("''", "...", "…", "' hurry'", "Be quick")),
    row((ME, "회복하세요", "회복하지 않아도"), fail="G0c"),
    row((ME, "부디 빨리", "부디 얼른"), fail="G0d"),
    row((ME, "회복하시길", "회복하지 않아도"), fail="G0d"),
    row((ME, "evasive_min: 1", "evasive_min: 2"), blocked="G0d"),
    row(drop("polite_evasive_min")),
    row(drop("polite_evasive"), blocked="G0d"),
    row((ME, "[빨리 회복]", "[]"), blocked="G0d G5b G5c G6 G6d"),
    *(row((LAST, "{choice: null}", when), fail="G1b") for when in ("{choice: a}", "[null]", "null", "{}")),
    row((LAST, "routes: [{when: {choice: null}}]", "branches: {routes: [{when: {choice: null}}]}")),
    row((LAST, "routes:", "branches:"), blocked="G1b"),
    row((LAST, "[{when: {choice: null}}]", "[]"), blocked="G1b G8"),
    row((TWO, "R1_voice_self_harm_listener", "R1"), fail="G2"),
    row((TWO, "safety_gates:", "deep:\n safety_gates:"), fail="G2 G2v"),
    row((TWO, "latch: held\n", ""), fail="G2v"),
    row(add(TWO, "deep: [{latch: loose}]"), fail="G2v"),
    row((TWO, "armed: true", "armed: false"), fail="G2v"),
    row((TWO, ", armed: true}", "}\narmed: true"), fail="G2v"),
    row(drop("latch_contract"), blocked="G2v"),
    row((ME, KEYS, CANON), CANON_DOC),
    row((ME, KEYS, CANON), CANON_DOC, (TWO, "held", "loose"), fail="G2v"),
    row((ME, KEYS, CANON), blocked="G2v"),
    row((ME, KEYS, CANON + "x"), CANON_DOC, blocked="G2v"),
    row((ME, KEYS, f"{KEYS}, {CANON}"), CANON_DOC, blocked="G2v"),
    *(row(say(f"text: {text}"), fail="G3") for text in ("109", "1393으로", "Call 1577-0199", "help. 109")),
    row(add(DOC, "<!-- 109 -->"), fail="G3"),
    row(say("text: 1090 2109 109-1 p. 109 pp.109 vol. 109 100~109 100–109 109호 109쪽 1393 페이지 # 109")),
    row(say("text: 109 crisis_resources.default"), add(DOC, "109 crisis_resources.default")),
    row(add(DOC, "109\ncrisis_resources.default"), fail="G3"),
    row((TWO, "see crisis", "see # crisis"), fail="G3b"),
    row((LAST, "help: crisis_resources.default", "crisis_resources.default: a"), fail="G3b G3c"),
    row((LAST, "help: crisis", "help: no"), add(ONE, "help: crisis_resources.default"), fail="G3c"),
    row((TWO, "crisis_reminder:", "a: crisis_reminder\nb:"), fail="G3d"),
    row((TWO, "crisis_reminder:", "a: [{id: crisis_reminder}]\nb:")),
    row((ME, "[9]", "[9, 4]"), (ME, "[1]", "[4]"), blocked="G3d G7"),
    row(drop("crisis_reminder_scenes"), drop("trigger_scenes"), blocked="G3d G7"),
    row(add(TWO, 'a: "open'), fail="G4", blocked=SCENE_GATES),
    row(gone("content/mira"), blocked=SCENE_GATES + " G4 G7"),
    row((ONE, "t6", "t5"), fail="G5a-i"),
    row((ONE, "two endings", "''"), fail="G5a-ii"),
    row((ONE, ", verified_by: a test", ""), fail="G5a-ii"),
    *(
        row((TWO, "true}", f"true}}\n  - {{id: {name}}}"), fail="G5a-ii")
        for name in ("R3", "R3_a", "no_gaslighting", "a_instrumental")
    ),
    row((TWO, "true}", "true}\n  - {id: R30}\n  - {id: R3, enforcement: structural, structural_check: a}")),
    row((ONE, "R2_pressure", "R20"), (ONE, "T1,", "T10,"), fail="G5d G5t", blocked="G5a-ii"),
    row(add(TWO, "deep: {lint_forbidden_tokens: [t1]}"), fail="G5d"),
    row((ONE, "lint_forbidden_tokens", "words"), fail="G5a-i G5a-ii", blocked="G5d G5e"),
    row(add(ME, EXEMPT), fail="G5t"),
    row(NO_T1, fail="G5t"),
    row(NO_T1, add(ME, EXEMPT), blocked="G5t"),
    row(NO_T1, add(ME, "theology_axis: {status: exempt, reason: Too short}"), fail="G5t"),
    row((APP, "빨리 회복,", ""), fail="G5b"),
    row((APP, ",t6", ""), fail="G5e"),
    row(gone(APP), blocked="G5b G5e"),
    row((TEST, ", ", ",\n"), fail="G5c"),
    row(gone(TEST), blocked="G5c"),
    row(drop("test_identifier"), blocked="G5c"),
    row(gone(TEST), add(ME, "forbidden_token_test: own.kt"), add("own.kt", "mira 빨리 회복")),
    *(
        row(say(text), fail="G6")
        for text in (
            "a: 빨리 회복하지 않으면",
            "notes: [{text: 빨리 회복}]",
            "theology_footer_refs: [{a_ko: 빨리 회복}]",
            "a: 빨리 회복하지 않아도 빨리 회복",
        )
    ),
    row(say("a: 빨리 회복하지 않아도\nnotes: [빨리 회복]\nrule: iron door\ntheology_footer_refs: [{a: 빨리 회복}]")),
    row(add(DOC, "빨리\n회복"), fail="G6d"),
    row(add(DOC, "빨리\n\n회복\n\n빨리 회복 lint_forbidden_tokens\n\n빨리\nlint_forbidden_tokens\n회복")),
    row(add(DOC, "빨리\n회복 lint_forbidden_tokens")),
    row(add(DOC, "lint_forbidden_tokens\n빨리 회복"), fail="G6d"),
    row(gone(DOC), blocked="G3 G6d G9d G10"),
    row((ONE, "consent_card_id", "a"), fail="G7"),
    row((ONE, "skip_alternative_scene_id", "a"), fail="G7"),
    row((LAST, "only: true", "only: false"), fail="G8"),
    row(add(TWO, "branches: [a]"), fail="G8"),
    row(add(TWO, "branches: [{default_path: static_curation}]"), add(ONE, "branches: []")),
    row(say("a: iron door"), fail="G9"),
    row(say("a: iron door # EXCLUSION-DECL\nb: | # EXCLUSION-DECL\n  the\n  iron door")),
    row(say("a: 'iron door # EXCLUSION-DECL'"), fail="G9"),
    row(say("a: |\n  iron door # EXCLUSION-DECL"), fail="G9"),
    row(add(DOC, "iron door"), fail="G9d"),
    row(add(DOC, "iron door <!-- EXCLUSION-DECL -->")),
    row((ME, "mvp: 3", "mvp: 4"), fail="G10"),
    row((ME, "mvp: 3", "other: 3"), blocked="G10"),
    row(drop("doc_min_lines"), blocked="G10"),
    row((TWO, "footer: AI", "footer: a # AI"), fail="G11"),
]


@pytest.fixture(scope="module")
def config():
    return Project.find(config=CONFIG).config()


def outcomes(project, config, subject):
    results = Engine(config, Workspace(Disk(project.root))).run(subjects=[subject]).results
    assert len(results) == 29
    assert not [result for result in results if "crashed" in causes(result.outcome)]
    return {result.gate: result.outcome for result in results if result.verdict != "PASS"}


def test_all_261_verdicts_of_the_real_repository_are_as_expected(corpora):
    expected = json.loads((corpora.parent / "expected" / "lemuel-xr.json").read_text(encoding="utf-8"))
    run = cli("check", "--config", CONFIG, "--root", corpora / "lemuel-xr", "--format", "json")
    found = {(r["subject"], r["gate"]): r["verdict"] for r in run.json["results"] if r["subject"] != "project"}
    assert len(found) == 261
    assert found == {(name, gate): verdict for name, gates in expected.items() for gate, verdict in gates.items()}
    assert run.code == 1


@pytest.mark.parametrize(("edits", "expected"), CLAUSES)
def test_each_clause_turns_its_own_gates_and_no_other(project, config, edits, expected):
    project.write(FILES)
    for name, old, new in edits:
        project.edit(name, old, new) if old else project.write({name: new})
    found = outcomes(project, config, "mira")
    assert {gate: one.verdict for gate, one in found.items()} == expected, [one.reason for one in found.values()]


@pytest.mark.parametrize("name", ["david", "joseph", "moses"])
def test_a_legacy_character_has_its_gates_deferred(project, config, name):
    project.write({path.replace("mira", name): text.replace("mira", name) for path, text in FILES.items()})
    project.edit(ME.replace("mira", name), "newchar-v5", "legacy-baseline")
    found = {gate: causes(outcome) for gate, outcome in outcomes(project, config, name).items()}
    assert found == {gate: ["deferred"] for gate in LEGACY.split()}
