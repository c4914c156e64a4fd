import json
import re

import pytest
import yaml

from tests.sources.documents import found, place_of, with_gate
from tests.support import REPOSITORY
from workbench import ConfigError

PAGE = (REPOSITORY / "docs/documents.md").read_text(encoding="utf-8")
RECIPES = yaml.safe_load(re.search(r"```yaml\n(inputs:\n  ink:.*?)```", PAGE, re.DOTALL)[1])["inputs"]


def recipe(name):
    return f"format: {RECIPES[name]['format']}, markup: {json.dumps(RECIPES[name]['markup'])}"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ink", "* You get [going]over it. # tag"),
        ("ink", "* You get [over it] up."),
        ("ink", "* You get over[] it."),
        ("ink", "* You get over it[.] now."),
        ("ink", "You get <>\n  over /* so */it"),
        ("yarn", "Mina: [wave size=2]get[/wave] over[/] it #line:1"),
        ("yarn", "Mina: get [pause = 500 /]over it"),
        ("renpy", 'e "{b}get{/b}\\nover{w=0.5} it"'),
        ("renpy", 'e "Room #1: get {color=#f00}over\n   it"'),
    ],
)
def test_the_recipes_find_a_phrase_through_the_markup(project, name, text):
    assert found(project, "a.script", text, options=recipe(name)) == [place_of(text, "get")]


@pytest.mark.parametrize(
    ("name", "text"), [("ink", "Hi // get over it"), ("yarn", "Hi // get over it"), ("renpy", 'e "Hi" # get over it')]
)
def test_the_recipes_leave_out_comments(project, name, text):
    assert found(project, "a.script", text, options=recipe(name)) == []


def test_prove_splits_a_phrase_with_markup_of_the_file(project):
    with_gate(project, "a.rpy", 'e "{b}Hi{/b}"', options=recipe("renpy"))
    document = project.engine().workspace.document("a.rpy", "text").with_markup(tuple(RECIPES["renpy"]["markup"]))
    assert "g{b}et over it" in next(document.planted(["get over it"], "", "", None)).content
    assert project.cli("prove").code == 0


def test_more_markup_is_a_weakening(project):
    with_gate(project, "a.txt", "Hi", options="format: text, markup: ['<a>']").commit()
    project.edit("workbench.yml", "'<a>'", "'<a>', 'get.*'")
    assert project.cli("diff").code == 1


@pytest.mark.parametrize(("options", "says"), [("markup: [a]", "goes with"), ("format: text, markup: ['(']", "regex")])
def test_markup_that_cannot_be_used_is_refused(project, options, says):
    with pytest.raises(ConfigError, match=says):
        with_gate(project, "a.txt", "Hi", options=options).outcome()
