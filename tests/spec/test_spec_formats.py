"""Specs in the formats that teams keep them in."""

import io

import openpyxl
import pytest
import xlsxwriter

from tests.spec.saved_specs import SAVED, docx, hangul_paragraph, hwpx, item, paragraph, run, zipped
from tests.support import cli
from workbench.sources import limits


@pytest.fixture
def sliced(project):
    def slice_(name, content, *options):
        project.write({name: content})
        return cli("slice", project.root / name, "--format", "json", *options)

    return slice_


def texts(result):
    return [rule["text"] for rule in result.json["rules"]]


def reasons(result):
    return {entry["reason"] for entry in result.json["skipped"]}


@pytest.mark.parametrize("suffix", SAVED)
def test_one_spec_gives_the_same_rules_however_it_is_saved(sliced, suffix):
    rules = sliced(f"spec.{suffix}", SAVED[suffix]).json["rules"]
    assert [(rule["id"], rule["lead_in"], rule["context"], rule["mark"], rule["text"]) for rule in rules] == [
        ("R-1.1", "", "", "", "A locker opens with a code."),
        ("R-1.2", "", "", "", "It must beep."),
        ("R-2.1", "", "", "", "The steps are these:"),
        ("R-2.2", "The steps are these:", "", "1.", "Type the code"),
        ("R-2.3", "The steps are these:", "", "2.", "Pull the door"),
        ("R-2.4", "The steps are these:", "Pull the door", "2.", "Never ~~twice~~ hard"),
        ("R-2.5", "The steps are these:", "", "□", "직원"),
        ("R-2.6", "The steps are these:", "직원", "□", "야간 이용 불가"),
        ("R-3.1", "", "", "", "Size: Small · Day: Weekday · Fee: 2"),
        ("R-3.2", "", "Size: Small · Day: Sunday > Fee", "", "It is free of charge."),
        ("R-4.1", "", "", "", "At most 3 lockers each"),
    ]


def test_word_text_beside_the_body_is_a_rule_or_is_counted(sliced):
    box = f"<w:txbxContent>{paragraph('In a box')}</w:txbxContent>"
    both = f"<w:r><AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent></w:r>"
    body = paragraph(run("Body") + both + '<w:r><w:footnoteReference w:id="2"/></w:r>')
    body += f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('It MUST go')}</w:tc></w:tr></w:tbl>"
    body += paragraph("Opening……… 3") + item("By its number", number=2)
    note = f'<w:footnote w:id="2">{paragraph("In a note")}</w:footnote>'
    result = sliced("a.docx", docx(body, footnotes=note, header1=paragraph("Draft"), comments=paragraph("Why?")))
    assert texts(result) == ["Body", "In a box", "In a note", "D-01 By its number"]
    assert reasons(result) == {"deleted", "toc", "header-or-footer", "comment"}


def test_hangul_text_beside_the_body_is_a_rule_or_is_counted(sliced):
    inside = {"drawText": "상자", "footNote": "각주", "header": "머리말"}
    held = "".join(f"<{tag}><subList>{hangul_paragraph(text)}</subList></{tag}>" for tag, text in inside.items())
    result = sliced("a.hwpx", hwpx(f"<hp:p><hp:run><hp:t>본문</hp:t>{held}</hp:run></hp:p>"))
    assert (texts(result), reasons(result)) == (["본문", "상자", "각주"], {"header-or-footer"})


@pytest.mark.parametrize(
    "page",
    [
        '<div id="breadcrumb-section"><ol><li>Space</ol></div><div class="page-metadata">Created by Kim</div>'
        '<ul class="inline-task-list"><li class="checked">Open<li>Shut</ul>',
        '<table class="properties"><tr><th>Tags<td>x</table><ul><li><div class="checkbox checkbox-on"></div>Open</ul>'
        '<ul><li><div class="checkbox checkbox-off"></div><span>Shut</span></ul>',
    ],
    ids=["Confluence", "Notion"],
)
def test_an_export_keeps_its_check_boxes_and_skips_its_furniture(sliced, page):
    result = sliced("a.html", page)
    assert [(rule["mark"], rule["text"]) for rule in result.json["rules"]] == [("[x]", "Open"), ("[ ]", "Shut")]
    assert "metadata" in reasons(result)


def test_directives_are_read_and_not_run(sliced):
    text = ".. include:: other.rst\n\n.. req:: It opens\n   :id: D-1\n\n   It is :term:`slow`.\n\n"
    text += ".. list-table::\n   :header-rows: 1\n\n   * - ID\n     - Text\n   * - D-2\n     - It shuts\n"
    result = sliced("a.rst", text, "--own-ids", r"D-\d")
    assert (texts(result), "include" in reasons(result)) == (["It opens It is slow.", "It shuts"], True)


def workbook(rows, merged=()):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


ROWS = [["ID", "Area", "Need"], ["D-1", "Door", "Opens"], ["D-2", "Door", "Shuts"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "\n".join(map(",".join, ROWS))),
        ("a.csv", "Locker spec;;\r\n;;\r\n" + "\r\n;;\r\n".join(map(";".join, ROWS))),
        ("a.xlsx", workbook([["Locker spec"], [], *ROWS[:2], ["D-2", None, "Shuts"]], ["B4:B5"])),
    ],
    ids=["clean", "typed", "merged"],
)
def test_a_sheet_is_a_rule_a_row(sliced, name, content):
    assert texts(sliced(name, content)) == ["ID: D-1 · Area: Door · Need: Opens", "ID: D-2 · Area: Door · Need: Shuts"]


def test_a_sheet_with_no_header_keeps_its_first_row(sliced):
    assert texts(sliced("a.csv", "D-1,Opens\nD-2,Shuts\n")) == ["D-1 · Opens", "D-2 · Shuts"]


def test_nothing_else_is_read_as_markdown(sliced):
    assert texts(sliced("a.txt", "Door\n~~~~\n\n    It opens\n\nLid\n~~~~\n"))[1] == "It opens"
    for name in ("a.adoc", "a.json", "a.pdf"):
        assert sliced(name, '["It opens"]').code == 3


BROKEN = {
    "no zip": b"plain words",
    "password": b"\xd0\xcf\x11\xe0" + bytes(600),
    "no text part": zipped({"other.xml": "<a/>"}),
    "bad XML": zipped({"word/document.xml": "<a><body>", "Contents/section0.xml": "<a>"}),
    "cut short": SAVED["docx"][:300],
}
FORBID = "version: 2\ngates: [{id: g, kind: forbid, tokens: {values: [%s]}, in: {files: 'a.*'}}]\n"


@pytest.mark.parametrize("suffix", ["docx", "hwpx"])
@pytest.mark.parametrize("damage", BROKEN)
def test_a_broken_document_is_blocked(project, suffix, damage):
    outcome = project.write({"workbench.yml": FORBID % "hurry", f"a.{suffix}": BROKEN[damage]}).outcome()
    assert (outcome.verdict, outcome.missing[0].cause) == ("BLOCKED", "malformed")


@pytest.mark.parametrize("limit", ["WORKBOOK_BYTES", "WORKBOOK_PARTS", "DOCUMENT_TAGS"])
def test_an_oversized_document_is_blocked(project, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    outcome = project.write({"workbench.yml": FORBID % "hurry", "a.docx": SAVED["docx"]}).outcome()
    assert (outcome.verdict, outcome.missing[0].cause) == ("BLOCKED", "too-large")


@pytest.mark.parametrize("suffix", ["docx", "hwpx"])
def test_a_document_is_searched_as_it_reads_and_can_be_proved(project, suffix):
    project.write({"workbench.yml": FORBID % "opens with a code", f"a.{suffix}": SAVED[suffix]})
    assert [finding.location.line for finding in project.outcome().findings] == [2]
    assert project.write({"workbench.yml": FORBID % "key"}).outcome().verdict == "PASS"
    assert project.cli("prove").code == 0


def test_an_emoticon_of_confluence_is_text(sliced):
    tick = '<img class="emoticon emoticon-tick" src="check.svg" alt="(tick)">'
    page = f"<table><tr><th>Role<th>Deletes<tr><td>Guest<td>{tick}</table>"
    assert texts(sliced("a.html", page)) == ["Role: Guest · Deletes: (tick)"]


def test_a_toggle_holds_its_headings_and_its_code(sliced):
    toggle = "<details><summary>{}</summary><h3>Answer</h3><pre>{}</pre></details>".format
    page = f"<ul><li>{toggle('Log in', 200)}</ul>{toggle('Log out', 204)}"
    rules = sliced("a.html", page).json["rules"]
    assert [(rule["context"], rule["text"], rule["formula"]) for rule in rules] == [
        ("", "Log in", ""),
        ("Log in", "Answer", "200"),
        ("", "Log out", ""),
        ("Log out", "Answer", "204"),
    ]


def test_the_title_and_contents_of_google_docs_and_the_attachments_of_confluence_are_no_rules(sliced):
    contents = '<p><a href="#h.1">1 Doors&nbsp;&nbsp;&nbsp;3</a><p><a href="#h.1">Doors</a> 2'
    attachments = '<div class="pageSection group"><h2>Attachments:</h2><a href="a.png">a.png</a></div>'
    page = f'<body class="doc-content"><p class="c1 title">Lockers{contents}<h1>1 Doors</h1><p>It opens{attachments}'
    result = sliced("a.html", page)
    assert (texts(result), reasons(result)) == (["Doors 2", "It opens"], {"title", "toc", "metadata"})


def test_a_merge_beside_the_header_does_not_make_a_header_of_the_first_rows(sliced):
    rows = [["ID", "Need", "Team"], ["D-1", "Opens"], ["D-2", "Shuts"], ["D-3", "Locks", "B"]]
    assert len(texts(sliced("a.xlsx", workbook(rows, ["C1:C3"])))) == 3


def test_text_beside_the_cells_of_a_workbook_is_a_rule_or_is_counted(sliced):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["Need", "Opens"])
        sheet.insert_textbox("C1", "Guests pay twice.")
        sheet.write_comment("A2", "Why?")
    result = sliced("a.xlsx", saved.getvalue())
    assert (texts(result), reasons(result)) == (["Need: Opens", "Guests pay twice."], {"header-row", "comment"})
