"""Text that is in a file and that no reader is shown meets no requirement, and is still searched by `forbid`."""

import json

import pytest

from workbench.model import Verdict

REQUIRE = {"kind": "require", "containing": "no refunds"}
MENTIONS = {"kind": "mentions", "names": {"values": ["no refunds"]}}
FORBID = {"kind": "forbid", "tokens": {"values": ["no refunds"]}, "scope": "prose"}

UNSEEN = [
    ("a.po", '#, fuzzy\nmsgid "k"\nmsgstr "no refunds"'),
    ("a.po", '#: a.c:1\n#, c-format, fuzzy\n\nmsgid "k"\nmsgid_plural "ks"\nmsgstr[0] "a"\nmsgstr[1] "no refunds"'),
    ("a.properties", "k=a\nk=no refunds\nk=b"),
    ("a.strings", '"k" = "no refunds";\n"k" = "a";'),
    ("a.ftl", "k = a\nk = no refunds\nm = { k }"),
    ("a.html", "<div hidden><div>a</div>no refunds</div>"),
    ("a.html", '<p>a <b style="color: red; DISPLAY: none">no refunds</b>'),
    ("a.html", "<template><p>no refunds</p></template>"),
]
SEEN = [
    ("a.po", '#, fuzzy\nmsgid "a"\nmsgstr "b"\n\n# was fuzzy\nmsgid "k"\nmsgstr "no refunds"'),
    ("a.properties", "k=a\nk=no refunds"),
    ("a.strings", '"k" = "a";\n"k" = "no refunds";'),
    ("a.ftl", "k = no refunds\nk = a"),
    ("a.xml", '<resources><string name="k">no refunds</string><array name="k"><item>a</item></array></resources>'),
    ("a.html", "<div><div hidden>a</div>no refunds</div>"),
    ("a.html", "<p hidden>a<p>no refunds"),
    ("a.html", '<input hidden><i hidden/><p aria-hidden="true">no refunds</p>'),
]


def verdict(project, name, text, gate):
    config = json.dumps({"version": 2, "gates": [{"id": "g", "in": {"files": name}, **gate}]})
    return project.write({"workbench.yml": config, name: text}).outcome().verdict


@pytest.mark.parametrize("gate", [REQUIRE, MENTIONS, FORBID], ids=lambda gate: gate["kind"])
@pytest.mark.parametrize(("name", "text"), UNSEEN)
def test_unseen_text_meets_no_requirement_and_is_still_forbidden(project, name, text, gate):
    assert verdict(project, name, text, gate) is Verdict.FAIL


@pytest.mark.parametrize(("name", "text"), SEEN)
def test_the_text_beside_it_meets_a_requirement(project, name, text):
    assert verdict(project, name, text, REQUIRE) is Verdict.PASS


@pytest.mark.parametrize("need", [{}, {"key_only": True}, {"equals": "no refunds"}, {"containing": "no refunds"}])
def test_selecting_a_fuzzy_entry_meets_no_requirement(project, need):
    assert verdict(project, *UNSEEN[0], {"kind": "require", "select": "$.k.text", **need}) is Verdict.FAIL


def test_the_alt_of_a_hidden_image_meets_no_requirement(project):
    assert verdict(project, "a.html", '<img hidden alt="no refunds">', REQUIRE) is Verdict.FAIL


def test_a_repeated_key_selects_the_value_that_the_app_uses(project):
    gate = {"kind": "require", "select": "$.k.text", "equals": "b"}
    assert verdict(project, "a.properties", "k=a\nk=b", gate) is Verdict.PASS
