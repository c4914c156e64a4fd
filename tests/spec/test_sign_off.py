"""The report to sign."""

import re

import openpyxl
import pytest

from tests.spec.test_linking import SHOP


@pytest.fixture
def shop(project):
    project.write(SHOP).cli("freeze")
    project.commit()
    project.git("config", "user.name", "Ara Kim")
    project.cli("link", "R-1.1", "TC-1")
    project.cli("exclude", "R-2.1", "--reason", "not-testable", "--detail", "A matter of taste")
    return project


def workbook(project, folder):
    assert project.cli("grid", "--output", folder / "report.xlsx").code == 1
    return openpyxl.load_workbook(folder / "report.xlsx")


def test_the_page_has_the_commit_then_the_gaps_and_who_decided(shop):
    commit = shop.commit()
    page = shop.cli("grid", "--format", "html").out
    order = ["FAIL", commit, "Signature", "Gaps (1)", "The music is calm.", "A matter of taste", "Ara Kim", "Links (2)"]
    assert re.search(".*".join(map(re.escape, order)), page, re.DOTALL)
    assert "Written at cases.csv:3" in page
    assert "not committed" not in page


def test_the_workbook_says_the_same_and_that_the_files_differ_from_the_commit(shop, tmp_path):
    book = workbook(shop, tmp_path)
    facts = {row[0]: row[1] for row in book["Summary"].values}
    assert [facts[name] for name in ("Rules", "Covered", "Uncovered", "Excluded")] == [4, 2, 1, 1]
    assert facts["Commit"].endswith("with changes that are not committed")
    assert book.sheetnames[:2] == ["Summary", "Gaps"]
    assert [row[0] for row in book["Gaps"].values] == ["Rule", "R-2.2"]
    assert book["Links"]["F2"].value.startswith("Ara Kim, 20")


def test_a_confirmation_is_reported_with_who_made_it(shop, tmp_path):
    shop.edit("spec.md", "never refunded", "never ever refunded").cli("freeze")
    shop.cli("freeze", "--confirm", "R-1.2")
    rule, cases, _, by = list(workbook(shop, tmp_path)["Confirmations"].values)[1]
    assert (rule, cases, by[:7]) == ("R-1.2", "TC-2", "Ara Kim")


@pytest.mark.parametrize("text", ["=1+1", "007", "1-2", "{=A1}", "http://a.invalid", "<r><t>x</t></r>", "<b>환불"])
def test_cell_text_stays_text(shop, tmp_path, text):
    shop.write({"cases.csv": f"{shop.read('cases.csv')}TC-4,{text},Open it,,,\n"})
    cell = workbook(shop, tmp_path)["Cases that cover nothing"]["B3"]
    assert (cell.value.strip(), cell.data_type, cell.hyperlink) == (text, "s", None)
    assert "<b>환불" not in shop.cli("grid", "--format", "html").out


def test_a_report_never_replaces_an_input(shop):
    before = shop.snapshot()
    run = shop.cli("grid", "--output", shop.root / "cases.csv")
    assert (run.code, shop.snapshot()) == (2, before)


def test_a_blocked_gate_has_no_report(shop, tmp_path):
    assert shop.write({"cases.csv": None}).cli("grid", "--output", tmp_path / "report.html").code == 3
    assert not (tmp_path / "report.html").exists()
