"""Documents that other libraries write, and what `prove` writes."""

import json
import random
import textwrap
from xml.etree import ElementTree

import nbformat
import pysubs2
import pytest
import yaml
from docutils.core import publish_doctree

from tests.sources.documents import found, with_gate
from workbench.sources.formats.text import TextFormat

WORDS = ["rest", "쉬어도", "됩니다", "café", "don't", '"so"', "a&b", "1<2", "50%", "休む", "🙂", "x:y", "(z)"]
PHRASES = ["Quit 지금 now", 'Q&A isn\'t "free"', "Qué 무조건 환불"]


def html(texts, chance):
    body = ElementTree.Element("div")
    for text in texts:
        cut = chance.randrange(len(text))
        paragraph = ElementTree.SubElement(body, "p")
        paragraph.text, ElementTree.SubElement(paragraph, "q").text = text[:cut], text[cut:]
    return ElementTree.tostring(body, method="html", encoding="us-ascii").decode()


def mdx(texts, chance):
    def written(text):
        prop = ElementTree.tostring(ElementTree.Element("Card", description=text)).decode()
        return chance.choice([prop, f"<List items={{{json.dumps([{'label': text}])}}} />", f"{{{json.dumps(text)}}}"])

    return "\n\n".join(map(written, texts))


def rst(texts, chance):
    """No library writes it, so docutils, run whole, says that the text is there."""
    blocks = []
    for text in texts:
        opening = chance.choice(["", "- ", ".. note:: ", ":field: ", "| "])
        words = " ".join(chance.choice(["{}", "*{}*", "`{} <a>`__"]).format(word) for word in text.split())
        indents = {"initial_indent": opening, "subsequent_indent": " " * len(opening)}
        blocks.append(textwrap.fill(words, 30, break_long_words=False, **indents))
    shown = " ".join(publish_doctree("\n\n".join(blocks)).astext().split())
    assert all(text in shown for text in texts)
    return "\n\n".join(blocks)


def front_matter(texts, chance):
    style = chance.choice([None, "'", '"', ">"])
    data = yaml.dump(texts, default_style=style, width=20, allow_unicode=chance.random() < 0.5)
    return f"---\ntexts:\n{data}---\nHi\n"


def notebook(texts, chance):
    kinds = [nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell, nbformat.v4.new_raw_cell]
    cells = [chance.choice(kinds)(textwrap.fill(text, 20)) for text in texts]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells), ensure_ascii=chance.random() < 0.5)


def subtitles(texts, chance):
    file = pysubs2.SSAFile()
    for number, text in enumerate(texts):
        words = [chance.choice(["{}", "{{\\i1}}{}{{\\i0}}", "{}\\N"]).format(word) for word in text.split()]
        file.append(pysubs2.SSAEvent(number * 1000, number * 1000 + 900, " ".join(words)))
    return file.to_string(chance.choice(["srt", "vtt", "ass"]))


WRITERS = {"a.html": html, "a.mdx": mdx, "a.rst": rst, "a.md": front_matter, "a.ipynb": notebook, "a.srt": subtitles}


def random_texts(chance):
    return [" ".join(chance.choices(WORDS, k=chance.randint(1, 9))) for _ in range(5)]


@pytest.mark.parametrize("name", WRITERS)
def test_a_phrase_in_random_text_is_found_once_at_its_first_letter(project, name):
    for seed in range(25):
        chance = random.Random(seed)
        texts, phrase = random_texts(chance), chance.choice(PHRASES)
        texts[chance.randrange(5)] += f" {phrase} {chance.choice(WORDS)}"
        text = WRITERS[name](texts, chance)
        (place,) = found(project, name, text, tokens=phrase)
        line, column = map(int, place.split(":"))
        assert text.split("\n")[line - 1][column - 1] == "Q", seed


@pytest.fixture(params=WRITERS)
def passing(request, project):
    chance = random.Random(1)
    text = WRITERS[request.param](random_texts(chance), chance)
    tokens = "\n".join([*PHRASES, "f**k", "__init__", "必ず治ります", "1. go", "C:\\new", "[a]", "{b}c", "<d>"])
    with_gate(project, request.param, text, tokens=tokens)
    return request.param


def test_prove_finds_what_it_plants(project, passing):
    assert [one["proof"] for one in project.cli("prove", "--format", "json").json["results"]] == ["killed"]


def test_a_reader_that_is_too_literal_survives_prove(project, passing, monkeypatch):
    project.write({"t.txt": "get over it"})
    format = project.engine().workspace.document(passing).format
    monkeypatch.setattr(type(format), "paragraphs", TextFormat.paragraphs)
    assert [one["proof"] for one in project.cli("prove", "--format", "json").json["results"]] == ["survived"]


def test_parses_checks_a_document_that_can_break_and_prove_breaks_it(project, passing):
    with_gate(project, passing, project.read(passing), "kind: parses")
    can_break = passing != "a.md"
    assert project.outcome().verdict == ("PASS" if can_break else "BLOCKED")
    assert not can_break or project.cli("prove").code == 0
