"""Every message has a Korean translation that fits it."""

import ast
import re
from collections import defaultdict
from functools import cache
from string import Formatter

import pytest

from tests.translations import ENGLISH_PACKAGES, PACKAGE, catalogues, template_nodes, templates_by_package

# Where text goes to a person: the position of the argument, or None for any.
SHOWN_ARGUMENTS = {"Finding": 1, "Blocked": 1, "Step": None, "Span": 0, "muted": 0, "strong": 0, "line": None}
SHOWN_ARGUMENTS |= {"field": None, "say": 0, "unproven": 0, "weaker": 1, "Change": 2, "Prompt": 0}
# Commands other than check and why, and what is exported or recorded, speak English only.
ENGLISH_ONLY = (*ENGLISH_PACKAGES, "cli/", "loop/", "reports/ci/", "evidence/hooks/")
PROSE = re.compile(r"[A-Za-z]{2,}[,:.]? [a-z]{2,}")

source_templates = cache(templates_by_package)
korean = cache(catalogues)


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_each_catalogue_has_exactly_the_messages_of_its_package():
    in_catalogues = {package: {entry.msgid for entry in entries} for package, entries in korean().items()}
    assert in_catalogues == {package: set(found) for package, found in source_templates().items()}, "make catalogues"


def test_each_message_is_translated_with_the_values_that_it_has():
    entries = [entry for catalogue in korean().values() for entry in catalogue]
    assert entries
    assert [entry.msgid for entry in entries if not entry.translated()] == []
    assert [entry.msgid for entry in entries if fields(entry.msgstr) != fields(entry.msgid)] == []


def test_a_message_of_several_packages_has_one_translation():
    translations = defaultdict(set)
    for catalogue in korean().values():
        for entry in catalogue:
            translations[entry.msgid].add(entry.msgstr)
    assert {template: texts for template, texts in translations.items() if len(texts) > 1} == {}


def plain_text(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def untranslatable(source):
    """The lines on which English goes to a person, or a message is made, in a way that no catalogue can reach."""
    tree = ast.parse(source)
    for call, _ in template_nodes(tree):
        if call.func.id == "Message" and isinstance(call.args[0], ast.JoinedStr):
            yield call.lineno
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", getattr(call.func, "attr", ""))
        position = SHOWN_ARGUMENTS.get(name, len(call.args))
        arguments = call.args if position is None else call.args[position : position + 1]
        claims = [keyword.value for keyword in call.keywords if keyword.arg == "claim"]
        yield from (node.lineno for node in (*arguments, *claims) if PROSE.search(plain_text(node)))


def test_no_english_is_shown_past_the_catalogues():
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    checked = [name for name in paths if not name.startswith((*ENGLISH_ONLY, "model/wording.py"))]
    assert [f"{name}:{line}" for name in sorted(checked) for line in untranslatable(paths[name].read_bytes())] == []


@pytest.mark.parametrize(
    "source",
    [
        'Finding(at, f"{name} is too long")',
        'line("No rules")',
        'Message(f"{n} rules")',
        'judged([], claim="all is well")',
    ],
)
def test_each_way_past_the_catalogues_is_found(source):
    assert list(untranslatable(source)) == [1]
