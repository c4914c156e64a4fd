"""What each format of app strings searches, where it says a phrase is, and what it refuses."""

import json
import subprocess
import sys

import pytest

from tests.support import causes
from workbench.model import Cause, Verdict
from workbench.sources import limits

PHRASE = "무조건 환불"


def gate(project, name, content, kind="forbid", *, reading=None, **options):
    if kind == "forbid":
        options.setdefault("tokens", {"files": "tokens.json"})
    phrase = options.pop("phrase", PHRASE)
    gates = [{"id": "gate", "kind": kind, "in": {"files": name, **(reading or {})}, **options}]
    data = content if isinstance(content, bytes) else content.encode()
    config = json.dumps({"version": 2, "gates": gates})
    return project.write({"workbench.yml": config, "tokens.json": json.dumps([phrase]), name: data}).outcome()


def shown(text, finding):
    at, lines = finding.location, text.split("\n")
    rows = lines[at.line - 1 : at.end_line]
    rows[-1] = rows[-1][: at.end_column - 1]
    return "\n".join(rows)[at.column - 1 :]


def android(body):
    return f"<resources>{body}</resources>"


def xliff(unit):
    return f'<xliff><file><body><trans-unit id="k">{unit}</trans-unit></body></file></xliff>'


def xliff2(unit):
    return f'<xliff version="2.0" srcLang="en" trgLang="ko"><file><unit id="k">{unit}</unit></file></xliff>'


def xcstrings(korean, key="k", **more):
    return json.dumps({"strings": {key: {"localizations": {"ko": korean}, **more}}}, ensure_ascii=False)


# What lies between « and » is the place of the one finding.
STORED = [
    ("a.po", 'msgid "k"\nmsgstr ""\n"\\"a\\" «무조"\n"건 환불»"'),
    ("a.po", 'msgid "k"\nmsgid_plural "ks"\nmsgstr[0] "a"\nmsgstr[1] "«무조건\\n환불»"'),
    ("a.po", '#~ msgid "a"\n#~ msgstr "b"\nmsgid "k"\nmsgstr "«\\353\\254\\264조건 환불»"'),
    ("a.pot", 'msgid "«무조건 환불»"\nmsgstr ""'),
    ("a.properties", "! a\\\nk : a «\\ubb34조\\\n    건\\ 환불»"),
    ("a.properties", "k=first\nk=«무조건 환불»"),
    ("a.properties", "k=It''s «무조건 환불»"),
    ("a.xml", android('<string name="k">"a «무조건"\n\n  <b>환</b>\\uBD88»</string>')),
    ("a.xml", android('<string name="k"><![CDATA[a «무조건\\n환불»]]></string>')),
    ("a.xml", android('<string name="k">«무조건 <xliff:g id="a">환불»</xliff:g></string>')),
    ("a.xml", android('<plurals name="k"><item quantity="other">«무조건<br/>환불»</item></plurals>')),
    ("a.xml", android('<string-array name="k"><item>무조건</item><item>환불 «무조건 환불»</item></string-array>')),
    ("a.xml", '<!DOCTYPE r [<!ENTITY e "무조건">]>' + android('<string name="k">«&e; 환불»</string>')),
    ("a.strings", '/* a */ "k" /* b */ = "http://a \\"«\\UBB34조건\\n환불»"; // c'),
    ("a.strings", 'k = "«무조건 환불»";'),
    ("a.xcstrings", xcstrings({"variations": {"plural": {"other": {"stringUnit": {"value": "«무조건\n환불»"}}}}})),
    (
        "a.xcstrings",
        xcstrings({"stringUnit": {"value": "«무조건 %#@n@»"}, "substitutions": {"n": {"other": {"value": "환불"}}}}),
    ),
    ("a.arb", '{"k": "«무조건 {n, plural, =0{교환} other{환불»}}"}'),
    ("a.arb", '{"k": "«무조건 환불» {n, plural, one{a} other{{g, select, x{b} other{c {n}}}}}"}'),
    ("a.arb", '{"k": "{a, select, x{«무조건} other{b}} {c, select, y{d} other{환불»}}"}'),
    ("a.arb", '{"k": "{n, plural, other{«무조건 환불»"}'),
    ("a.xlf", xliff('<source>a</source><target><g id="1">«무조건</g> <bpt>&lt;b&gt;</bpt>환불»</target>')),
    ("a.xlf", xliff('<source>a</source><target>«무조건<x ctype="lb"/>환불»</target>')),
    ("a.xlf", xliff("<source>«무조건 환불»</source>")),
    ("a.xml", xliff("<source>a</source><target><ph>a<sub>«무조건 환불»</sub></ph></target>")),
    (
        "a.xliff",
        xliff2(
            "<segment><source>a</source><target><pc>«무조건</pc></target></segment><ignorable><source> </source>"
            '</ignorable><segment><source>b</source><target>환<cp hex="BD88"/>»</target></segment>'
        ),
    ),
    ("a.ftl", "k =\n    a «무조건\n    환불»  \n"),
    ("a.ftl", "k = «무조건 { $n ->\n  [one] 교환\n *[other] 환불»\n}\n"),
    ("a.ftl", "-always = 무조건\nk = «{ -always } 환불»\n"),
    ("a.ftl", 'k = «무조건{"\\u0020"}환불»\n'),
    ("a.ftl", "k = «무조건 환불» { k }\nother = a { k }\n"),
    ("a.jsonl", '{"k": "a"}\n\n{"k": "«\\ubb34조건 환불»"}\n'),
    ("a.xml", "<doc><k>a «&#47924;조건 <i>환</i><!-- b --><![CDATA[불»]]></k></doc>"),
    ("a.xml", '<doc><k label="a &amp; «무조건&#32;환불»"/></doc>'),
    ("a.resx", '<root><data name="k"><value>«무조건 환불»</value></data></root>'),
]


@pytest.mark.parametrize(("name", "marked"), STORED)
def test_a_phrase_is_found_once_where_it_is_stored_with_its_key(project, name, marked):
    text = marked.replace("«", "").replace("»", "")
    (finding,) = gate(project, name, text).findings
    assert shown(text, finding) == marked[marked.index("«") + 1 : marked.index("»")]
    assert finding.key == {"a.pot": PHRASE, "a.jsonl": "[1].k"}.get(name, "k")


@pytest.mark.parametrize(("name", "marked"), STORED)
def test_prove_shows_that_each_gate_can_fail_through_the_format(project, name, marked):
    text = marked.replace("«", "").replace("»", "")
    gates = [
        {"id": "forbid", "kind": "forbid", "tokens": {"files": "tokens.json"}},
        {"id": "require", "kind": "require", "containing": PHRASE},
        {"id": "parses", "kind": "parses"},
    ]
    config = json.dumps({"version": 2, "gates": [{**one, "in": {"files": name}} for one in gates]})
    tokens = json.dumps(["빨리 회복", 'don\'t "go"', "a<b & c\\z", "{x} 😀 #1", "@home"])
    proof = project.write({"workbench.yml": config, "tokens.json": tokens, name: text.encode()}).cli("prove")
    assert "3 can fail, 0 missed" in proof.out, proof.out


UNSEEN = [
    ("a.po", '# §\nmsgid "a"\nmsgstr "b"', "$[*].comment"),
    ("a.po", 'msgid "§"\nmsgstr "b"', "$[*].source"),
    ("a.po", 'msgid "§"\nmsgstr "c"', "$[*]['text', 'source']"),
    ("a.po", 'msgctxt "§"\nmsgid "a"\nmsgstr "b"', "$[*].context"),
    ("a.po", 'msgid "a"\nmsgstr "b"\n\n#~ msgid "c"\n#~ msgstr ""\n#~ "§"', "$[*].obsolete"),
    ("a.po", 'msgid ""\nmsgstr "Language-Team: §"\nmsgid "a"\nmsgstr "b"', "$[*].other"),
    ("a.properties", "a=b\n# §", "$[*].comment"),
    ("a.properties", "무조건\\ 환불=b", "$[*].key"),
    ("a.xml", android('<!-- § --><string name="a">b</string>'), "$[*].comment"),
    ("a.strings", '"§" = "b";', "$[*].key"),
    ("a.xcstrings", xcstrings({"stringUnit": {"value": "b"}}, key="§"), "$.strings[*].source"),
    ("a.xcstrings", xcstrings({"stringUnit": {"value": "b"}}, comment="§"), "$..comment"),
    ("a.arb", '{"a": "b", "@a": {"description": "§"}}', "$..description"),
    ("a.xlf", xliff("<source>§</source><target>b</target>"), "$[*].source"),
    ("a.xlf", xliff("<source/><target>b</target><alt-trans><target>§</target></alt-trans>"), "$[*].obsolete"),
    ("a.xlf", xliff2("<notes><note>§</note></notes><segment><target>b</target></segment>"), "$[*].comment"),
    ("a.ftl", "# §\na = b\n", "$[*].comment"),
    ("a.xml", "<a>b<!-- § --></a>", "$..['#comment']"),
]


@pytest.mark.parametrize(("name", "text", "select"), UNSEEN)
def test_what_no_reader_sees_counts_only_when_it_is_selected(project, name, text, select):
    text = text.replace("§", PHRASE)
    passed = gate(project, name, text)
    assert (passed.verdict, bool(passed.skipped)) == (Verdict.PASS, True)
    assert gate(project, name, text, "require", containing=PHRASE).verdict is Verdict.FAIL
    assert gate(project, name, text, "mentions", names={"files": "tokens.json"}).verdict is Verdict.FAIL
    assert len(gate(project, name, text, reading={"select": select}).findings) == 1


def test_an_entry_with_no_translation_does_not_meet_a_requirement(project):
    text = 'msgid "legal"\nmsgstr ""\n\nmsgid "a"\nmsgstr "b"'
    assert gate(project, "a.po", text, "require", select="$.legal").verdict is Verdict.FAIL
    assert gate(project, "a.po", text, "require", select="$.a").verdict is Verdict.PASS
    assert "1 can fail, 0 missed" in project.cli("prove").out


@pytest.mark.parametrize(
    ("name", "text"), [("a.json", '{"a": "<0>무조건</0> 환불"}'), ("a.yml", "a: 무조건 <xliff:g id='n'>환불</xliff:g>")]
)
def test_inline_tags_in_json_and_yaml_are_seen_through(project, name, text):
    assert len(gate(project, name, text).findings) == 1


def test_a_doubled_apostrophe_is_read_as_one_too(project):
    assert len(gate(project, "a.properties", "a=Don''t worry, {0}", phrase="Don't worry").findings) == 1


def test_a_rule_about_markup_still_finds_it_in_xml(project):
    text = '<a><w2:grid style="x"/></a>'
    assert len(gate(project, "a.xml", text, phrase='<w2:grid style="x"').findings) == 1
    assert gate(project, "a.xml", text, "require", select="$..grid[?@['@style'] == 'x']").verdict is Verdict.PASS


def test_a_marker_counts_in_the_comment_above_its_own_entry(project):
    outcome = gate(project, "a.properties", f"# allow\na={PHRASE}\nb={PHRASE}", marker="allow")
    assert ([one.location.line for one in outcome.exempted], [one.key for one in outcome.findings]) == ([2], ["b"])


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.po", 'msgid ""\nmsgstr "Content-Type: text/plain; charset=EUC-KR\\n"\nmsgid "a"\nmsgstr "§"', "cp949"),
        ("a.xml", '<?xml version="1.0" encoding="euc-kr"?>' + android('<string name="a">§</string>'), "cp949"),
        ("a.xml", '<?xml version="1.0" encoding="utf-16"?>' + android('<string name="a">§</string>'), "utf-16"),
        ("a.strings", '"a" = "§";\r\n', "utf-16"),
    ],
)
def test_a_file_is_read_in_the_encoding_that_it_declares(project, name, text, encoding):
    assert len(gate(project, name, text.replace("§", PHRASE).encode(encoding)).findings) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.po", 'msgid "a"\nmsgstr "b'),
        ("a.po", 'msgid "a"\n# b\nmsgid "c"\nmsgstr ""'),
        ("a.po", '\nmsgstr "a"'),
        ("a.po", '\nmsgid "a"'),
        ("a.properties", "a=b\nc=C:\\users"),
        ("a.xml", "<resources>\n<string>a & b</string></resources>"),
        ("a.strings", '"a" = "b";\n"c" = "d"\n"e" = "f";'),
        ("a.strings", '"a" = "b";\n/* c'),
        ("a.xcstrings", '\n{"a": "b"}'),
        ("a.arb", '{"a": "b",\n,}'),
        ("a.xlf", "\nnot XML"),
        ("a.ftl", "a = b\nc = }\n"),
        ("a.jsonl", '{"a": 1}\n{"a": NaN}'),
    ],
)
def test_a_broken_file_is_blocked_at_its_line(project, name, text):
    (missing,) = gate(project, name, text).missing
    assert (missing.cause, missing.location.line) == (Cause.MALFORMED, 2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.po", 'msgid "a"\nmsgstr "b"\n' * 200),
        ("a.properties", "# a\n" * 200),
        ("a.strings", '"a" = "b";' * 200),
        ("a.xml", android("<string/>" * 200)),
        ("a.jsonl", "1\n" * 200),
        ("a.ftl", "a = b\n" * 200),
        ("a.ftl", "m0 = a\n" + "".join(f"m{n + 1} = {{m{n}}}{{m{n}}}\n" for n in range(30))),
        ("a.arb", json.dumps({"a": "{n, plural, one{a} other{b}} " * 30})),
    ],
    ids=lambda value: value[:12],
)
def test_an_oversized_file_is_blocked(project, monkeypatch, name, text):
    monkeypatch.setattr(limits, "VALUES", 150)
    monkeypatch.setattr(limits, "READING_RUNS", 1000)
    assert causes(gate(project, name, text)) == [Cause.TOO_LARGE]


def test_a_project_of_po_files_imports_no_other_reader(project):
    gate(project, "a.po", 'msgid "a"\nmsgstr "b"')
    code = "import sys; from workbench.cli.main import main; main(['check']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=project.root, capture_output=True, text=True, check=True)
    loaded = set(done.stdout.split())
    assert "workbench.sources.formats.po" in loaded
    assert loaded.isdisjoint({"fluent.syntax", "javaproperties", "workbench.sources.xml_tree"})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.po", 'msgid "k"\nmsgstr ":doc:`무조건 <a/b>` :term:`환불`"'),
        ("a.html", '<my-card teaser="무조건 환불"></my-card>'),
        ("a.html", '<button matTooltip="무조건 환불"></button>'),
        ("a.md", '<my-card heading="무조건 환불"></my-card>'),
        ("a.md", "```{note}\n**무조건**\n환불\n```"),
        ("a.md", "```{admonition} 무조건 환불\n```"),
    ],
)
def test_text_under_the_markup_of_another_tool_is_prose(project, name, text):
    assert gate(project, name, text, scope="prose").verdict is Verdict.FAIL


def test_a_key_that_a_string_catalog_shows_is_counted_apart(project):
    strings = {"Shown": {}, "id": {"localizations": {"en": {"stringUnit": {"value": "Rest"}}}}}
    skipped = gate(project, "a.xcstrings", json.dumps({"sourceLanguage": "en", "strings": strings})).skipped
    assert (skipped["source texts with no translation"], skipped["keys and source texts"]) == (1, 1)
