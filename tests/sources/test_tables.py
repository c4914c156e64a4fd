"""CSV files and workbooks as content: what is searched, what `select` picks, and where a finding points."""

import csv
import io
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import causes, places
from workbench.model import Blocked, Cause, Verdict
from workbench.sources.document import Document
from workbench.sources.formats import format_named
from workbench.sources.source import BinarySource, Source

ROWS = [["id", "ko", "note"], ["1", "안녕, 친구", "act fast"], ["2", '그는 "빨리 회복"이라 했다', ""]]
TITLES = [["대사 목록"], ["작성자", "김"], []]


def as_csv(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def read(name, data):
    if name.endswith("xlsx"):
        return Document(BinarySource(name, data), format_named("workbook"))
    return Document(Source(name, data.decode().replace("\r\n", "\n")), format_named("csv"))


def forbid(project, name, data, phrase, select=None):
    selecting = f', select: "{select}"' if select else ""
    gate = f"{{id: g, kind: forbid, tokens: {{files: t.txt}}, in: {{files: {name}{selecting}}}}}"
    return project.write({"workbench.yml": f"version: 1\ngates: [{gate}]", "t.txt": phrase, name: data}).outcome()


SAVED = {
    "plain.csv": as_csv(ROWS),
    "semicolons.csv": as_csv(ROWS, ";"),
    "tabs.csv": as_csv(ROWS, "\t"),
    "tabs.tsv": as_csv(ROWS, "\t"),
    "bars.csv": as_csv(ROWS, "|"),
    "quoted.csv": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "declared.csv": b"sep=;\n" + as_csv(ROWS, ";"),
    "titled.csv": as_csv(TITLES + ROWS),
    "padded.csv": as_csv([(row + [""] * 5)[:5] for row in TITLES + ROWS], ";"),
    "gaps.csv": as_csv([[], ROWS[0], ["", "", ""], ROWS[1], [], ROWS[0], ROWS[2]]),
    "plain.xlsx": as_xlsx({"A": ROWS}),
    "titled.xlsx": as_xlsx({"A": [[None, *row] for row in TITLES + ROWS]}),
    "sheets.xlsx": as_xlsx({"A": ROWS[:2], "Blank": [], "B": [*TITLES, ROWS[0], ROWS[2]]}),
}


@pytest.mark.parametrize("name", SAVED)
def test_however_it_is_saved_a_table_gives_the_same_rows(name):
    [rows] = read(name, SAVED[name]).roots
    assert rows.data == [{"id": "1", "ko": ROWS[1][1], "note": "act fast"}, {"id": "2", "ko": ROWS[2][1]}]


@pytest.mark.parametrize("name", ["titled.csv", "titled.xlsx"])
def test_titles_and_the_header_are_searched_unless_a_column_is_selected(project, name):
    assert len(forbid(project, name, SAVED[name], "대사 목록\nnote\nact fast").findings) == 3
    assert forbid(project, name, SAVED[name], "대사 목록\nnote\nact fast", "$[*].ko").verdict is Verdict.PASS


def test_a_match_is_placed_through_doubled_quotes(project):
    assert places(forbid(project, "a.csv", SAVED["plain.csv"], '"빨리 회복"이라')) == ["a.csv:3:7"]


def test_a_cell_is_named_as_a_spreadsheet_shows_it():
    assert read("a.xlsx", SAVED["sheets.xlsx"]).roots[0].get(1).get("ko").string_key == "B!B5"
    assert read("a.csv", b'a,b\n"1\n1",x\n2,y').roots[0].get(1).get("b").string_key == "B3"


def test_a_phrase_does_not_run_from_one_cell_into_the_next(project):
    assert forbid(project, "a.tsv", b"a\tb\nact\tfast\n", "act fast").verdict is Verdict.PASS


def test_a_file_of_one_column_keeps_its_commas(project):
    assert places(forbid(project, "a.csv", b"line\nHello\nWell, well\nBye\nSo\n", "Well, well")) == ["a.csv:3:1"]


def test_a_quote_at_the_start_of_a_tsv_cell_may_be_text(project):
    assert places(forbid(project, "a.tsv", b'id\tko\n1\t"Go" he said\n', '"Go" he', "$[*].ko")) == ["a.tsv:2:3"]


@pytest.mark.parametrize(
    ("text", "says", "line"),
    [
        ("id,ko\n1,a\n2,well, act fast\n", "may be shifted", 3),
        ("id,ko,ko\n1,a,act fast\n", 'two columns are named "ko"', 1),
        ('id,ko\n1,a\n2,"open\n3,act fast\n', "is not closed", 3),
    ],
)
def test_a_column_that_may_not_be_whole_cannot_be_selected(project, text, says, line):
    [missing] = forbid(project, "a.csv", text, "act fast", "$[*].ko").missing
    assert says in missing.detail
    assert missing.location.line == line


@pytest.mark.parametrize(("name", "data"), [("a.csv", b",,\n,,\n"), ("a.xlsx", as_xlsx({"A": []}))])
def test_a_table_of_blank_cells_is_blocked(project, name, data):
    assert causes(forbid(project, name, data, "act fast")) == [Cause.EMPTY]


@pytest.mark.parametrize("name", ["plain.csv", "tabs.tsv", "sheets.xlsx"])
@pytest.mark.parametrize("select", [None, "$[*].ko"])
def test_prove_plants_in_a_cell(project, name, select):
    assert forbid(project, name, SAVED[name], 'say "no", twice', select).verdict is Verdict.PASS
    assert project.cli("prove").code == 0


@pytest.mark.parametrize("name", ["plain.csv", "plain.xlsx"])
def test_parses_reads_a_table(project, name):
    gate = f"{{id: g, kind: parses, in: {{files: {name}}}}}"
    project.write({"workbench.yml": f"version: 1\ngates: [{gate}]", name: SAVED[name]})
    assert project.cli("prove").code == 0
    assert project.write({name: b'a,b\n1,"open'}).outcome().verdict is Verdict.FAIL


def test_a_text_box_is_searched_and_a_comment_is_counted(project):
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "ko")
        sheet.write_comment("A1", "act fast")
        sheet.insert_textbox("B2", "Please act fast")
    outcome = forbid(project, "a.xlsx", saved.getvalue(), "act fast")
    assert [finding.key for finding in outcome.findings] == ["text box"]
    assert outcome.skipped == {"comments on cells": 1}


def test_an_error_value_is_the_text_that_its_cell_shows(project):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["ko"])
    book.active.append(["#REF!"])
    assert book.active["A2"].data_type == "e"
    book.save(data)
    assert [one.key for one in forbid(project, "a.xlsx", data.getvalue(), "#REF!", "$[*].ko").findings] == ["Sheet!A2"]


def test_a_formula_that_was_never_worked_out_is_counted(project):
    outcome = forbid(project, "a.xlsx", as_xlsx({"A": [["ko"], ['="act "&"fast"']]}), "act fast")
    assert outcome.skipped == {"formulas with no saved value": 1}


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_table_past_the_limit_is_blocked(monkeypatch, name):
    monkeypatch.setattr("workbench.sources.limits.VALUES", 7)
    with pytest.raises(Blocked, match="more than 7 cells"):
        _ = read(name, SAVED[name.replace("a", "plain", 1)]).roots


WORDS = st.text('ab가나 ,;|"\t\n😀', max_size=8)


@pytest.mark.parametrize("saved_as", [",", ";", "\t", "xlsx"])
@settings(max_examples=25, derandomize=True, deadline=None)
@given(rows=st.lists(st.lists(WORDS, min_size=3, max_size=3), min_size=1, max_size=5), before=WORDS, after=WORDS)
def test_a_planted_phrase_is_found_at_its_place(saved_as, rows, before, after):
    rows = [["id", "ko", "en"], *rows, ["x", f"{before}PHRASE{after}", "y"]]
    document = read("a.xlsx", as_xlsx({"A": rows})) if saved_as == "xlsx" else read("a.csv", as_csv(rows, saved_as))
    assert sorted(one.text for one in document.passages) == sorted(c.strip() for row in rows for c in row if c.strip())
    cell = document.roots[0].get(-1).get("ko")
    at = cell.locate(start := cell.text.index("PHRASE"), start + 6)
    assert document.source.line(at.line)[at.column - 1 : at.end_column - 1] == "PHRASE"


def test_a_style_that_hancom_writes_twice_counts_once(project):
    saved, edited = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, 45000, book.add_format({"num_format": 14}))
        sheet.write(1, 0, 777, book.add_format({"bold": True}))
    choices = rb"<mc:Choice>\2</mc:Choice><mc:Fallback>\2</mc:Fallback>"
    twice = rb'<mc:AlternateContent xmlns:mc="m">' + choices + rb"</mc:AlternateContent>"
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(edited, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"(<cellXfs[^>]*>)(<xf [^>]*/>)", rb"\1" + twice, old.read(name)))
    assert forbid(project, "a.xlsx", edited.getvalue(), "777").verdict is Verdict.FAIL
