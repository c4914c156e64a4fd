"""Formats from a separate package, which uses only `workbench.formats`."""

import json
import os
import re
import subprocess
import sys
import zlib

import pytest

from tests.support import REPOSITORY, Sandbox

PAGE = (REPOSITORY / "docs/extending.md").read_text(encoding="utf-8")
DIALOGUE = re.search(r"^## Plug-in formats.*?^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)[1]
MENU = """
    import re
    from html import escape, unescape

    from workbench.formats import Format, Scalar, TextBuilder, list_of

    class Menu(Format):
        suffixes = ("ui",)
        root_elements = ("menu",)

        def read(self, source):
            builder, items = TextBuilder(source), []
            for item in re.finditer("<item>(.*?)</item>", source.text):
                builder.unescape(*item.span(1), re.compile("&.*?;"), lambda entity: unescape(entity[0]))
                items.append(builder.build(Scalar))
            return [list_of(source, items)]

        def escape(self, text, value):
            return escape(text).encode("ascii", "xmlcharrefreplace").decode()
"""
PACKED = """
    import json
    import zlib

    from workbench.formats import Blocked, Cause, Format, Scalar, list_of, row_of

    class Packed(Format):
        suffixes = ("pack",)
        is_binary = True

        def read(self, source):
            try:
                table = json.loads(zlib.decompress(source.data))
            except zlib.error as error:
                raise Blocked(Cause.MALFORMED, str(error), source.locate(0, 0))
            rows = [
                [Scalar(source, *span, text, text) for text, span in zip(texts, spans)]
                for texts, spans in zip(table, source.lay_out(table))
            ]
            return [list_of(source, (row_of(table[0], cells) for cells in rows[1:]))]

        def edit(self, source, roots, changes):
            rows = [[changes.get(cell, cell.text) for cell in row.children] for row in roots[0].children]
            return zlib.compress(json.dumps([list(roots[0].data[0]), *rows]).encode())
"""
ENTRY_POINTS = "[workbench.formats]\ndialogue = dialogue:Dialogue\nmenu = menu:Menu\npacked = packed:Packed\n"


@pytest.fixture
def site(tmp_path_factory):
    files = {"dialogue.py": DIALOGUE, "menu.py": MENU, "packed.py": PACKED}
    files["extra-1.dist-info/METADATA"] = "Metadata-Version: 2.1\nName: extra\nVersion: 1\n"
    files["extra-1.dist-info/entry_points.txt"] = ENTRY_POINTS
    return Sandbox(tmp_path_factory.mktemp("site")).write(files)


@pytest.fixture
def run(project, site):
    def run(*arguments):
        command = [sys.executable, "-m", "workbench", *arguments, "--format", "json"]
        env = {**os.environ, "PYTHONPATH": str(site.root)}
        done = subprocess.run(command, cwd=project.root, env=env, capture_output=True, text=True, check=False)
        return done.returncode, json.loads(done.stdout) if done.stdout else done.stderr

    return run


def configure(project, content, *more):
    forbid = {"id": "calm", "kind": "forbid", "tokens": {"files": "tokens.txt"}, "in": content, "marker": "allowed"}
    config = json.dumps({"version": 1, "gates": [forbid, *more]})
    return project.write({"workbench.yml": config, "tokens.txt": "hurry up\n빨리 #1\n"})


def found(run):
    _, report = run("check")
    return [(one["path"], one["line"], one["column"]) for one in report["results"][0]["findings"]]


def packed(*rows):
    return zlib.compress(json.dumps([["id", "ko"], *rows]).encode())


def test_a_phrase_is_found_through_tags_and_escapes_but_not_in_a_comment(project, run):
    lines = "a = Do <b>hurry</b> up\nb = 빨리 \\#1\nc = Rest  # hurry up\nd = hurry up  # allowed\n"
    configure(project, {"files": "*.dlg"}).write({"a.dlg": lines})
    assert found(run) == [("a.dlg", 1, 11), ("a.dlg", 2, 5)]


def test_an_unsearched_value_is_counted_and_searched_once_selected(project, run):
    configure(project, {"files": "a.dlg"}).write({"a.dlg": "hurry = Rest\n", "tokens.txt": "hurry"})
    code, report = run("check")
    assert (code, report["results"][0]["skipped"]) == (0, {"keys": 1})
    configure(project, {"files": "a.dlg", "select": "$[*].key"}).write({"tokens.txt": "hurry"})
    assert found(run) == [("a.dlg", 1, 1)]


def test_an_unsearched_value_satisfies_no_requirement(project, run):
    require = {"id": "help", "kind": "require", "in": {"files": "a.dlg"}, "containing": "helpline"}
    configure(project, {"files": "a.dlg"}, require).write({"a.dlg": "helpline = Rest\n"})
    assert [result["verdict"] for result in run("check")[1]["results"]] == ["PASS", "FAIL"]


def test_the_root_element_chooses_the_format(project, run):
    body = "\n<item>hurry&#32;up</item>\n<id>hurry up</id>"
    files = {"a.ui": f'<?xml version="1.0"?><!-- <page> --><x:menu>{body}</x:menu>', "b.ui": "<page>hurry up</page>"}
    configure(project, {"files": "*.ui"}).write(files)
    assert found(run) == [("a.ui", 2, 7), ("b.ui", 1, 7)]


def test_a_column_of_a_binary_table_is_selected_and_a_finding_is_at_its_row(project, run):
    configure(project, {"files": "a.pack", "select": "$[*].ko"})
    project.write({"a.pack": packed(["hurry up", "쉬어요"], ["7", "hurry up"])})
    assert found(run) == [("a.pack", 3, 3)]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.dlg", "a = Call for help\n"), ("a.ui", "<menu><item>Call for help</item></menu>"), ("a.pack", None)],
)
def test_prove_plants_as_the_format_stores(project, run, name, content):
    files = {"files": name}
    more = [{"id": "help", "kind": "mentions", "in": files, "names": {"files": "names.txt"}}]
    more += [] if name == "a.ui" else [{"id": "parses", "kind": "parses", "in": files}]
    configure(project, files, *more).write({name: content or packed(["1", "Call for help"]), "names.txt": "help"})
    code, report = run("prove")
    assert (code, {result["proof"] for result in report["results"]}) == (0, {"killed"})


def test_a_reader_that_is_too_literal_survives_prove(project, site, run):
    configure(project, {"files": "a.dlg"}).write({"a.dlg": "a = Rest\n"})
    site.edit("dialogue.py", 'match[1] or ""', "match[0]")
    assert [result["proof"] for result in run("prove")[1]["results"]] == ["survived"]


def test_diff_sees_a_new_finding(project, run):
    configure(project, {"files": "a.dlg"}).write({"a.dlg": "a = Rest\n"}).commit()
    project.write({"a.dlg": "a = Rest well\n"})
    assert run("diff")[0] == 0
    project.write({"a.dlg": "a = hurry <i>up</i>\n"})
    assert run("diff")[0] == 1


@pytest.mark.parametrize("fault", [("class Dialogue", "class Renamed"), ("lines = re.", "lines = 1 / 0 or re.")])
def test_a_plug_in_that_does_not_load_or_that_crashes_blocks(project, site, run, fault):
    configure(project, {"files": "a.dlg"}).write({"a.dlg": "a = Rest\n"})
    site.edit("dialogue.py", *fault)
    assert [result["verdict"] for result in run("check")[1]["results"]] == ["BLOCKED"]


def test_a_misspelt_format_is_refused_with_the_nearest_name(project, run):
    configure(project, {"files": "a.txt", "format": "dialog"})
    code, message = run("check")
    assert (code, 'Did you mean "dialogue"' in str(message)) == (2, True)
