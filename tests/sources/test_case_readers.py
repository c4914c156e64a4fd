import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.model import Blocked, Cause
from workbench.sources.cases import CaseColumns, read_cases, read_runs
from workbench.sources.decoding import decode
from workbench.sources.document import Document
from workbench.sources.formats import format_of
from workbench.sources.source import BinarySource

SHEET = [
    ["TC ID", "대분류", "중분류", "검증단계", "재현 스탭", "규칙"],
    ["007", "강화", "시도", "정상", "재료를 넣고,\n강화한다", "R-1, R-2.1"],
    ["3.10", "", "", "부정", '"강화"를 누른다', "R-3"],
    ["9", "상점", "", "정상", "연다; 닫는다", ""],
]


def document(name, data):
    data = data.encode() if isinstance(data, str) else data
    format = format_of(name, lambda: decode(name, data).text)
    return Document(BinarySource(name, data) if format.is_binary else decode(name, data), format)


def read(name, data, **columns):
    return read_cases(document(name, data), CaseColumns(**columns))


def links(name, data, **columns):
    return [(case.id, *case.references) for case in read(name, data, **columns).cases]


def content(found):
    return [(case.id, case.title, case.references, case.details) for case in found.cases]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([cell or None for cell in row])
    change(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def repacked(parts):
    old = zipfile.ZipFile(io.BytesIO(as_xlsx({"A": SHEET})))
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, part in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, part)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "count", "skipped"),
    [
        ("testrail_export.csv", 6, {}),
        ("testrail_semicolon_ru.csv", 12, {}),
        ("xray_import.csv", 3, {"further steps of a case": 3}),
        ("xray_tabular.feature", 5, {"further examples of a case": 4}),
        ("junit_case_ids.xml", 5, {}),
    ],
)
def test_real_files_give_their_known_counts(corpora, name, count, skipped):
    found = read(name, (corpora / "cases" / name).read_bytes())
    assert (len(found.cases), len({case.id for case in found.cases}), found.skipped) == (count, count, skipped)


def test_korean_sheet_keeps_ids_and_repeats_categories_until_a_wider_one_changes():
    cases = read("a.csv", as_csv(SHEET)).cases
    assert [(case.id, case.location.line) for case in cases] == [("007", 2), ("3.10", 4), ("9", 5)]
    assert cases[0].references == ("R-1", "R-2.1")
    assert [dict(case.details).get("중분류") for case in cases] == ["시도", "시도", None]


@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", [[], [["강화 테스트", "", ""], []]])
def test_sheet_saved_any_way_gives_the_same_cases(encoding, separator, above):
    saved = as_csv(above + SHEET, separator).encode(encoding)
    assert content(read("a.csv", saved)) == content(read("a.csv", as_csv(SHEET)))


def test_workbook_with_merges_a_title_and_number_formats_gives_the_same_cases():
    def change(book):
        sheet = book["TC"]
        for cells in ("A1:F1", "B3:B4", "C3:C4"):
            sheet.merge_cells(cells)
        for cell, value, format in (("A3", 7, "000"), ("A4", 3.1, "0.00"), ("A5", 9, "General")):
            sheet[cell], sheet[cell].number_format = value, format
        book["Old"].sheet_state = "hidden"

    history = [["No", "Date", "Description"], [1, "May", "First"]]
    found = read(
        "a.xlsx", as_xlsx({"TC": [["강화 테스트"], *SHEET], "Old": SHEET, "Log": history, "Blank": []}, change)
    )
    assert content(found) == content(read("a.csv", as_csv(SHEET)))
    assert found.skipped == {"rows above the header": 1, "rows of other tables": 2, "rows of hidden sheets": 4}


def test_merged_links_apply_to_each_case_and_a_merged_id_joins_rows():
    rows = [["ID", "Title", "Rules"], [1, "a", "R-1"], [2, "b", ""], [3, "c", "R-2"], ["", "", "R-3"]]
    data = as_xlsx({"A": rows}, lambda book: [book["A"].merge_cells(cells) for cells in ("C2:C3", "A4:A5")])
    assert links("a.xlsx", data) == [("1", "R-1"), ("2", "R-1"), ("3", "R-2", "R-3")]


def test_every_sheet_is_read_unless_one_is_named():
    data = as_xlsx({"A": [["ID"], ["a"]], "B": [["ID"], ["b"]]})
    assert links("a.xlsx", data) == [("a",), ("b",)]
    assert links("a.xlsx", data, sheet="B") == [("b",)]


def test_sheet_that_lists_the_rules_does_not_cover_them():
    assert links("a.xlsx", as_xlsx({"TC": SHEET[:2], "Rules": [["Rule ID", "Title"], ["R-1", "x"]]})) == [
        ("007", "R-1", "R-2.1")
    ]
    with pytest.raises(Blocked, match="sheet: "):
        read("a.xlsx", as_xlsx({"TC": SHEET, "Rules": [["No", "Rule ID", "Title"], [1, "R-1", "x"]]}))


def sheet_of(cells):
    return {"xl/worksheets/sheet1.xml": f"<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>"}


@pytest.mark.parametrize(
    "parts",
    [
        lambda: sheet_of(" " * 50 * 2**20),
        lambda: sheet_of('<c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c>'),
        lambda: sheet_of('<c><v>1</v></c></row><row r="1048576">' + "<c><v>1</v></c>" * 50),
        lambda: (
            sheet_of('<c t="s"><v>0</v></c>' * 100)
            | {"xl/sharedStrings.xml": f"<sst><si><t>{'x' * 2**20}</t></si></sst>"}
        ),
    ],
    ids=["bomb", "sparse", "sparse without addresses", "repeated string"],
)
def test_workbook_that_would_fill_memory_is_too_large(parts):
    with pytest.raises(Blocked) as error:
        read("a.xlsx", repacked(parts()))
    assert error.value.cause is Cause.TOO_LARGE


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1,a,x,R-1\n1,,y,R-2\n,,z,R-3", [("1", "R-1", "R-2", "R-3")]),
        ("1,a,x,R-1\n1,a,y,R-2", [("1", "R-1", "R-2")]),
        ("1,a,x,R-1\n1,b,y,R-2", [("1", "R-1"), ("1", "R-2")]),
        ("1,a,x,R-1\n1,a,x,R-1", [("1", "R-1"), ("1", "R-1")]),
        ("1,a,x,\n2,b,x,\n1,,y,", [("1",), ("2",), ("1",)]),
        (",a,x,R-1\n2,b,x,", [("a", "R-1"), ("2",)]),
    ],
)
def test_only_adjacent_steps_join_a_case(rows, expected):
    assert links("a.csv", "ID,Title,Step,Rules\n" + rows) == expected


@given(st.lists(st.lists(st.sampled_from(["", "", "1", "2", "a b", "Total", "x\ny"]), min_size=4, max_size=4)))
def test_every_row_is_a_case_or_is_counted(rows):
    try:
        found = read("a.csv", as_csv([["ID", "Title", "Step", "Note"], *rows]))
    except Blocked:
        assert not any(cell for row in rows for cell in row[:3])
    else:
        assert len(found.cases) + sum(found.skipped.values()) == len(rows)


@pytest.mark.parametrize(
    ("name", "text", "line", "message"),
    [
        ("a.csv", 'ID,Title\n1,"open\n2,b\n', 2, "quote"),
        ("a.csv", 'ID,Title\n1,"open\n2,"b"\n', 2, "quote"),
        ("a.csv", "ID,Title,Rules\n1,a,R-1\n2,b, c,\n", 3, "shifted"),
        ("a.csv", "ID,Title,Rules\n1,a,\n2,R-1\n", 3, "shifted"),
        ("a.csv", "ID,TC ID\n1,2\n", 1, "columns: {id: ID}"),
        ("a.csv", "a,b\n1,2\n", 1, "columns: {id"),
        ("a.csv", "ID,Title,Rules\n1,a,\n,,R-1\n", 3, "no id or title"),
        ("a.csv", "ID,Title,Rules\n1,a,\nID,Rules,Title\n", 3, "second header"),
        ("a.md", "|ID|Title|\n|-|-|\n|1|a|b|\n", 3, "more cells"),
        ("a.md", "|ID|Title|\n|-|-|\n|1|a|\n\n|2|b|\n", 5, "in no table"),
        ("a.yml", "- id: 1\n- rules: R-1\n", 2, "no id or title"),
        ("a.feature", "Feature: a\n Scenario: b\n  Given c\n oops\n", 4, "Gherkin"),
        ("a.xml", '<!DOCTYPE a [\n<!ENTITY b "c">]><testsuite/>', 2, "entity"),
        ("a.xml", "<testsuite>\n<testcase name='a'>", 2, "not valid XML"),
        ("a.xml", "<project/>", 1, "not a JUnit report"),
        ("a.xlsx", "ID,Title", 1, "not a readable workbook"),
        ("a.pdf", "ID,Title", 1, "cases are read from"),
    ],
)
def test_ambiguous_file_is_refused_at_its_line(name, text, line, message):
    with pytest.raises(Blocked) as error:
        read(name, text)
    assert message in error.value.detail
    assert error.value.location.line == line


def test_code_fence_around_a_pasted_sheet_is_no_case():
    assert links("a.csv", "```csv\nID,Title\n1,a\n```\n") == [("1",)]


def test_columns_option_settles_names_and_separator():
    text = "ID^TC ID^Spec^Rules\n1^2^R-1^R-2\n"
    assert links("a.txt", text, id="tc id", rules=("Spec",), separator="^") == [("2", "R-1")]
    with pytest.raises(Blocked, match='no column is named "Specs"'):
        read("a.txt", text, id="ID", rules=("Specs",), separator="^")


def test_markdown_cells_lose_their_markup_and_struck_links_name_no_rule():
    text = "# 가\n\n| **ID** | Title | Rules |\n|-|-|-|\n| `007` | a \\| b | [R-1](x)<br>R-2 ~~R-3~~ <!-- R-4 --> |\n"
    (case,) = read("a.md", text + "\n```\n|ID|\n|-|\n|9|\n```\n").cases
    assert (case.id, case.title, case.location.line) == ("007", "a | b", 5)
    assert case.references == ("R-1", "R-2", "~~R-3~~")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yml", "- {id: 007, rules: [R-1, 2.10]}\n- {ID: 3.10}"),
        ("a.yml", "name: suite\ncases:\n  007: {rules: R-1 2.10}\n  3.10: {title: b}"),
        ("a.yml", "sections:\n- name: s\n  cases:\n  - {id: 007, rules: [R-1, 2.10]}\n  - {id: 3.10}"),
        ("a.json", '{"tests": [{"id": "007", "refs": ["R-1", 2.10]}, {"id": 3.10}]}'),
    ],
)
def test_trees_keep_ids_as_typed(name, text):
    assert links(name, text) == [("007", "R-1", "2.10"), ("3.10",)]


def test_gherkin_tags_pass_down_in_korean_too():
    text = (
        "@R-1\n기능: 강화\n @requirement=R-2.1 @id=007\n 시나리오: 성공\n  만일 누른다\n 시나리오: 실패\n  만일 없다\n"
    )
    assert links("a.feature", text) == [("007", "R-1", "R-2.1", "007"), ("실패", "R-1")]


def test_outline_without_example_rows_covers_nothing():
    found = read("a.feature", "Feature: a\n @R-1\n Scenario Outline: b\n  Given <c>\n Examples:\n  |c|\n")
    assert (found.cases, found.skipped) == ((), {"outlines with no examples": 1})


def test_junit_gives_statuses_ids_and_lines():
    text = """<testsuite>
    <testcase name="[C1, C2] a"/>
    <testcase name="C3_C4_b"><error message="boom"/><skipped/></testcase>
    <testcase name="c[12]" status="notrun"/>
    <testcase name="d" status="disabled"><properties><property name="test_id" value="007"/>
    <property name="requirements">R-1,R-2</property></properties></testcase></testsuite>"""
    runs = read_runs(document("a.xml", text))
    assert [(run.status, run.case_ids, run.references, run.location.line) for run in runs] == [
        ("passed", ("C1", "C2"), (), 2),
        ("failed", ("C3", "C4"), (), 3),
        ("skipped", (), (), 4),
        ("skipped", ("007",), ("R-1", "R-2"), 5),
    ]


def test_a_section_tells_more_of_a_listed_case_and_other_tables_are_no_cases():
    text = (
        "| 항목 | 내용 |\n|-|-|\n| 버전 | 1.0 |\n\n"
        "| 테스트 ID | 시나리오 | 요구사항/규칙 |\n|-|-|-|\n| UT-1 | 잠금 | BR-1 |\n\n"
        "#### UT-1: 잠금\n\n| 항목 | 내용 |\n|-|-|\n| **관련 요구사항** | BR-2 |\n\n"
        "#### UT-2: 해제\n\n- **요구사항:** BR-3\n\n## BR-9: 추적\n\n"
        "| 규칙 ID | 설명 | 테스트 ID |\n|-|-|-|\n| BR-1 | 잠근다 | UT-1 |\n\n"
        "| 조건 | 테스트 케이스 |\n|-|-|\n| 빈 값 | 거절 |\n"
    )
    assert links("a.md", text) == [("UT-1", "BR-1", "BR-2"), ("UT-2", "BR-3")]


def test_the_columns_of_zephyr_and_doorstop_are_known():
    zephyr = "Key,Name,Coverage (Issues),Test Script (Step-by-Step) - Step\nP-T1,Login,R-1.1,Open\n,,,Type\n"
    assert links("a.csv", zephyr) == [("P-T1", "R-1.1")]
    assert links("a.csv", "uid,text,links\nT1,Close it,R-1.1") == [("T1", "R-1.1")]


def test_a_korean_keyword_in_a_description_does_not_change_the_dialect():
    assert links("a.feature", "Feature: A\n  기능: 설명\n  @R-1.1\n  Scenario: B\n") == [("B", "R-1.1")]


@pytest.mark.parametrize(
    "banner", ["Login,,,", "2주차,,,", ",Login (R-1),,", ",Login,,R-1", "2,Login,,", "Login,Login,Login,Login"]
)
def test_a_row_that_heads_a_section_is_no_case(banner):
    found = read("c.csv", f"ID,Title,Steps,Rules\n1.1,Opens,Push,\n{banner}\n2.1,Locks,Turn,\n")
    assert ([case.id for case in found.cases], found.skipped) == (["1.1", "2.1"], {"section rows": 1})


@pytest.mark.parametrize(
    ("sheet", "ids"),
    [
        ("Title,Steps\nLogin,\nLocks,Turn\n", ["Locks"]),
        ("Title,Steps,Rules\nOpens,,R-1\nLocks,Turn,\n", ["Opens", "Locks"]),
        ("Title,Steps\nOpens,\nShuts,\nLocks,Turn\n", ["Opens", "Shuts", "Locks"]),
        ("No,Setup,Expected\nEPIC,,\n1,Shut,Locks\n", ["1"]),
        ("Title,Rules\nOpens,\nLocks,R-1\n", ["Opens", "Locks"]),
        ("ID,Title,Steps\nTC-1,Opens,\nTC-2,,\nTC-3,Locks,Turn\n", ["TC-1", "TC-2", "TC-3"]),
        ("ID,Title,Steps\n,Opens,Push\nTC-3,Locks,Turn\n", ["Opens", "TC-3"]),
    ],
)
def test_a_section_s_row_lacks_what_the_cases_have(sheet, ids):
    assert [case.id for case in read("c.csv", sheet).cases] == ids


def test_a_header_may_be_repeated_without_its_remarks():
    sheet = "Test Case ID#,Title,Steps (by hand)\nTC-1,Opens,Push\nTest Case ID#,Title,Steps\nTC-2,Locks,Turn\n"
    assert links("c.csv", sheet) == [("TC-1",), ("TC-2",)]


def test_further_sheets_of_steps_and_files_belong_to_the_cases_of_the_first():
    book = {
        "Cases": [["TC ID", "Title"], ["TC-1", "Opens"], ["TC-2", "Locks"]],
        "Steps": [
            ["TC ID", "Step #", "Action", "Status"],
            ["TC-2", "1", "Shut", "Pass"],
            ["TC-2", "2", "Turn", "Fail"],
        ],
        "Code": [["TC ID", "File"], ["TC-1", "door.py"]],
    }
    first, second = read("c.xlsx", as_xlsx(book)).cases
    assert [text for label, text in second.details if label == "Steps"] == ["Shut", "Turn"]
    assert (first.runs, [run.status for run in second.runs]) == ((), ["passed", "failed"])
