import pytest

from tests.gates.scenarios import PAGE, SCENARIOS
from workbench.model import ConfigError

B = "pages/b.yml"
BROKEN = 'a: "open\n'
CASES = "must_block: [Do hurry]\nmust_pass: [Rest]\n"
NEGATED = {"exempt": [{"preceded_by": "No "}]}
INSTEAD = {"instead": [{"when": "@.by == 'code'", "needs": ["check"]}]}
PLAIN = {"select": None, "at_most": None}
EITHER = {"select": None, "any": [{"select": "$.a"}, {"containing": "Help"}]}

# kind, options, files, verdict, words of the reason
ROWS = [
    ("cases", {}, {"cases.yml": CASES + "known_bypass: [Just hurry]"}, "FAIL", "move it to must_block"),
    ("cases", {}, {"cases.yml": "must_block: [Be quick]\nmust_pass: [Rest]"}, "FAIL", "no token catches"),
    ("cases", {}, {"cases.yml": "must_block: [Do hurry]\nmust_pass: []"}, "BLOCKED", "no must_pass"),
    ("cases", {}, {"cases.yml": "must_pass: [Rest]"}, "BLOCKED", "no must_block"),
    ("cases", {}, {"cases.yml": CASES + "known_bypas: [x]"}, "BLOCKED", 'Did you mean "known_bypass"'),
    ("cases", {"match": NEGATED}, {"cases.yml": CASES.replace("Rest", "No hurry")}, "PASS", "0 of 1 must_pass"),
    ("caught", {"match": NEGATED}, {"sentences.yml": "- No hurry"}, "FAIL", "No hurry"),
    ("caught", {"match": {"ignore_case": True}}, {"sentences.yml": "- HURRY"}, "PASS", "1 sentence"),
    ("confined", {}, {PAGE: "tokens: [a]", B: BROKEN}, "FAIL", "out of place"),
    ("count", {**PLAIN, "of": "files", "equals": 2}, {B: "a: b"}, "PASS", "2 files"),
    ("count", {**PLAIN, "of": "files", "equals": 2}, {}, "FAIL", "expected exactly 2"),
    ("count", {**PLAIN, "of": "files", "equals": 2}, {B: BROKEN}, "BLOCKED", B),
    ("count", {**PLAIN, "of": "lines", "at_least": 2}, {B: "a: b\nc: d"}, "FAIL", "a.yml has 1 line"),
    ("count", {"of": "distinct", "at_least": 2}, {PAGE: "steps: [sit, sit]"}, "FAIL", "1 distinct entry"),
    ("count", {"at_least": 2}, {PAGE: "steps: [sit, '', null]"}, "FAIL", "1 entry"),
    ("count", {"of": "characters", "at_most": 3}, {}, "FAIL", '"rest" has 4 characters'),
    ("count", {"select": "$.stepz[*]"}, {}, "BLOCKED", "stepz"),
    ("count", {"select": "$.stepz[*]", "at_least": 1}, {}, "FAIL", "0 entries"),
    ("count", {}, {PAGE: "steps: []\ntitle: a"}, "PASS", "0 entries"),
    ("count", {"select": "$..todo", "at_most": 0}, {}, "PASS", "0 entries"),
    ("enforced", {}, {"rules.yml": "rules: [{id: a, tokens: [' ', null]}]"}, "FAIL", "no list of tokens"),
    ("enforced", {}, {"rules.yml": "rules: [{id: a, tokens: hurry}]"}, "FAIL", "no list of tokens"),
    ("enforced", {"tokens": "words", "name": "n"}, {"rules.yml": "rules: [{n: a, tokens: [b]}]"}, "FAIL", '"a"'),
    ("enforced", INSTEAD, {"rules.yml": "rules: [{by: code, check: lint}]"}, "PASS", "1 declared rule"),
    ("enforced", INSTEAD, {"rules.yml": "rules: [{by: code, check: false, tokens: [a]}]"}, "FAIL", "no check"),
    ("examples", {}, {"examples.yml": "- hurry|…"}, "FAIL", "ellipsis"),
    ("examples", {}, {"examples.yml": "- '|Do hurry'"}, "FAIL", "ellipsis"),
    ("examples", {}, {"examples.yml": "- hurry| hurry"}, "FAIL", "only repeats"),
    ("examples", {}, {"examples.yml": "- hurry"}, "FAIL", "neither"),
    ("examples", {}, {"examples.yml": "- hurry|Do hurry\n- rush|Do hurry"}, "FAIL", '"rush" does not catch'),
    ("forbid", {"skip": ["$.notes"]}, {B: "notes: {a: [hurry]}"}, "PASS", "1 value"),
    ("forbid", {"skip": ["$.notes"], "keep_keys": ["*_ko"]}, {B: "notes: {a_ko: hurry}"}, "FAIL", "hurry"),
    ("forbid", {"skip_keys": ["notes"]}, {B: "notes: [hurry]"}, "PASS", "1 value"),
    ("forbid", {"skip_keys": ["notes"]}, {B: "notes: [{text: hurry}]"}, "FAIL", "hurry"),
    ("forbid", {"skip_keys": ["text"]}, {}, "BLOCKED", "no values"),
    ("forbid", {"marker": "QUOTED"}, {B: "a: hurry # QUOTED"}, "PASS", "1 exempted"),
    ("forbid", {"marker": "QUOTED"}, {B: "a: hurry QUOTED"}, "FAIL", "hurry"),
    ("forbid", {"match": {"whole_words": True}}, {B: "a: hurrying"}, "PASS", "2 values"),
    ("forbid", {}, {PAGE: "a: hurry", B: BROKEN}, "FAIL", "hurry"),
    ("mentions", {"at_least": 1}, {PAGE: "a: hurry"}, "PASS", "1 of 2"),
    ("mentions", {"at_least": 1, "beside": "test"}, {PAGE: "a: hurry\nb: test"}, "FAIL", "at least 1"),
    ("mentions", {}, {PAGE: "a: hurry", B: BROKEN}, "BLOCKED", B),
    ("parses", {"in": {"files": "*.md"}}, {"a.md": "Prose"}, "BLOCKED", "no files"),
    ("parses", {"in": {"files": "*.json"}}, {"a.json": "{'a': 1}"}, "FAIL", ""),
    ("parses", {"in": {"files": PAGE, "select": "$.text[*]"}}, {}, "BLOCKED", "not a list"),
    ("pattern", {"match": NEGATED}, {B: "a: No 555-0100"}, "PASS", "1 exempted"),
    ("pinned", {"on": "$.gates[*]"}, {}, "FAIL", "lacks latch: true on $.gates[*]"),
    ("pinned", {}, {"pins.yml": "latch: [true]", PAGE: "latch: [1]"}, "FAIL", "[1], not [true]"),
    ("pinned", {}, {"pins.yml": "latch: {a: false}", PAGE: "latch: {a: 0}"}, "FAIL", "not"),
    ("require", {"files": "last"}, {"pages/b9.yml": "footer: a", "pages/b10.yml": "a: b"}, "FAIL", "lacks"),
    ("require", {"files": "last"}, {B: BROKEN}, "BLOCKED", B),
    ("require", {"files": 2}, {B: "a: b"}, "FAIL", "only 1 of 2"),
    ("require", {"files": 2}, {B: BROKEN}, "BLOCKED", B),
    ("require", {}, {B: ""}, "FAIL", "lacks"),
    ("require", {}, {B: "footer:\na: b"}, "FAIL", "lacks"),
    ("require", {"key_only": True}, {B: "footer:\na: b"}, "PASS", "2 of 2"),
    ("require", {"equals": True}, {PAGE: "footer: 1"}, "FAIL", "equal to true"),
    ("require", {"containing": "Help"}, {B: "footer: a\ntext: Help"}, "FAIL", "containing"),
    ("require", {"where": "@.public"}, {}, "BLOCKED", "@.public"),
    ("require", {"where": "@.footer"}, {B: "a: b"}, "PASS", "1 of 1"),
    ("require", EITHER, {B: "a: b"}, "PASS", "2 of 2"),
    ("require", EITHER, {B: "c: d # Help"}, "FAIL", "lacks"),
    ("schema", {"schema": {"type": "object"}}, {B: ""}, "FAIL", "empty"),
    ("subset", {"match": {"ignore_case": True}}, {"app.yml": "tokens: HURRY,Cheer up,"}, "PASS", "among the 2"),
    ("subset", {"match": {"runtime": "jvm"}}, {"app.yml": "tokens: hurry,cheer\u00a0up"}, "FAIL", "cheer up"),
]


@pytest.mark.parametrize(("kind", "options", "files", "verdict", "words"), ROWS)
def test_options_decide_the_verdict(project, kind, options, files, verdict, words):
    outcome = SCENARIOS[kind].build(project, **options).write(files).outcome()
    assert outcome.verdict == verdict, outcome.reason
    assert words in outcome.reason


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("count", {"at_most": None}, "needs at_least"),
        ("count", {"of": "files"}, "no meaning"),
        ("forbid", {"marker": " "}, "marker"),
        ("mentions", {"beside": " "}, "beside"),
        ("pattern", {"pattern": "("}, "workbench.yml:"),
        ("require", {"select": None}, "Say what is required"),
        ("require", {"equals": 1, "containing": "a"}, "not both"),
        ("require", {"any": [{"select": "$.a"}]}, "With any"),
    ],
)
def test_options_that_make_no_sense_are_refused(project, kind, options, words):
    with pytest.raises(ConfigError, match=words):
        SCENARIOS[kind].build(project, **options).engine()
