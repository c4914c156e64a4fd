import csv
import io
import json
import random

import pytest

from tests.support import SAMPLES, causes

SPEC = "# Shop\n\n- Refunds are refused after 30 days.\n- A receipt is sent by mail.\n\n"
SPEC += "# Bag\n\n- The bag holds 40 items.\n"
CASES = "ID,Title,Rules\nTC-1,Late refund,R-1.1\nTC-2,Receipt,R-1.2\nTC-3,Full bag,R-2.1\n"


def configure(project, options=""):
    gate = "id: g, kind: coverage, spec: {files: spec.md}, cases: {files: cases.csv}, rules: {files: lock.json}"
    return project.write({"workbench.yml": f"version: 1\ngates:\n  - {{{gate}, {options}}}\n"})


@pytest.fixture
def shop(project):
    configure(project).write({"spec.md": SPEC, "cases.csv": CASES})
    assert project.cli("freeze").code == 0
    return project


def ids(project):
    return {rule["text"]: rule["id"] for rule in json.loads(project.read("lock.json"))["rules"]}


def messages(project):
    outcome = project.outcome()
    return outcome.verdict, " | ".join(finding.message for finding in outcome.findings)


def test_a_pass_counts_every_rule(shop):
    counts = {"rules": 3, "covered": 3, "excluded": 0, "uncovered": 0, "suspect": 0, "cases": 3}
    assert (shop.outcome().verdict, shop.outcome().checked) == ("PASS", counts)


def test_grid_says_why_a_coverage_check_under_all_has_none(shop):
    check = "kind: coverage, spec: {files: spec.md}, cases: {files: gone.csv}, rules: {files: lock.json}"
    run = shop.write({"workbench.yml": f"version: 1\ngates: [{{id: g, all: [{{{check}}}]}}]\n"}).cli("grid")
    assert (run.code, "is BLOCKED, so it has no grid" in run.err) == (3, True)


def test_nothing_freezes_by_itself(shop):
    shop.write({"lock.json": None})
    assert shop.cli("check").code == 3
    assert not (shop.root / "lock.json").exists()


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("- The bag", "- Gold is not shared.\n- The bag", "added"),
        ("- A receipt is sent by mail.\n", "", "removed"),
        ("30 days", "60 days", "reworded"),
        ("# Bag", "# Not in the bag", "renamed"),
        ("- A receipt is sent by mail.\n\n# Bag\n\n", "\n# Bag\n\n- A receipt is sent by mail.\n", "moved"),
    ],
)
def test_a_spec_that_differs_from_the_lock_is_unproven(shop, old, new, change):
    verdict, said = messages(shop.edit("spec.md", old, new))
    assert (verdict, f"was {change}" in said) == ("UNPROVEN", True)


def test_rewrapping_and_emphasis_change_nothing(shop):
    before = shop.read("lock.json")
    assert shop.edit("spec.md", "refused after", "**refused**\n  after").outcome().verdict == "PASS"
    assert (shop.cli("freeze").code, shop.read("lock.json")) == (0, before)


@pytest.mark.parametrize(
    "top", ["Read this first.\n\n# Shop\n\n", "# New\n\n- First!\n\n# Shop\n\n", "# Shop\n\n- Hi.\n"]
)
def test_a_rule_inserted_at_the_top_changes_no_other_id_or_link(shop, top):
    before, lines = ids(shop), {line.rstrip(",") for line in shop.read("lock.json").splitlines()}
    shop.edit("spec.md", "# Shop\n\n", top).cli("freeze")
    assert before.items() < ids(shop).items()
    assert lines <= {line.rstrip(",") for line in shop.read("lock.json").splitlines()}
    assert [shop.outcome().checked[name] for name in ("covered", "uncovered", "suspect")] == [3, 1, 0]


@pytest.mark.parametrize("seed", range(5))
def test_ids_last_through_any_edits_and_are_never_reused(project, seed):
    chance, sections, owner = random.Random(seed), {"A": [], "B": [], "C": []}, {}
    configure(project).write({"cases.csv": CASES})
    for _ in range(12):
        here, there = (sections[chance.choice("ABC")] for _ in range(2))
        if here and chance.random() < 0.5:
            moved = here.pop(chance.randrange(len(here)))
            there.extend([moved] if chance.random() < 0.6 else [])
        there.insert(0, "".join(chr(0xAC00 + chance.randrange(11172)) for _ in range(12)))
        order = chance.sample(list(sections), 3)
        project.write(
            {"spec.md": "".join(f"# {n}\n\n- {n}!\n" + "".join(f"- {r}\n" for r in sections[n]) + "\n" for n in order)}
        )
        assert project.cli("freeze").code == 0
        for text, name in ids(project).items():
            assert owner.setdefault(name, text) == text
        assert len(set(owner.values())) == len(owner)


def test_a_reworded_rule_is_suspect_until_each_link_is_confirmed(shop):
    shop.write({"cases.csv": CASES + "TC-4,Refund on day 31,R-1.1\n"}).edit("spec.md", "30 days", "60 days")
    assert "[-30-]{+60+}" in shop.cli("freeze").out
    shop.cli("freeze")
    assert (shop.outcome().verdict, shop.outcome().checked["suspect"]) == ("UNPROVEN", 1)
    assert shop.cli("freeze", "--confirm", "R-1.1:TC-4").code == 0
    assert shop.cli("grid", "--format", "json").json["grids"][0]["rules"][0]["cases"] == {
        "TC-1": "suspect",
        "TC-4": "linked",
    }
    assert shop.cli("freeze", "--confirm-all", "--format", "json").json["confirmed"] == ["R-1.1:TC-1"]
    records = json.loads(shop.read("lock.json"))["confirmations"]
    assert [record["cases"] for record in records] == [["TC-4"], ["TC-1"]]
    assert all(record["by"] and record["at"] and "60 days" in record["wording"] for record in records)
    assert shop.outcome().verdict == "PASS"


def test_confirming_needs_a_frozen_spec_and_a_suspect_rule(shop):
    before = shop.read("lock.json")
    assert shop.cli("freeze", "--confirm", "R-1.1").code == 2
    assert shop.edit("spec.md", "30 days", "60 days").cli("freeze", "--confirm-all").code == 2
    assert shop.read("lock.json") == before


def test_a_new_parent_makes_a_link_suspect(shop):
    shop.edit("spec.md", "- The bag", "- No longer true:\n  - The bag").cli("freeze")
    assert shop.outcome().checked["suspect"] == 1


@pytest.mark.parametrize("lock", ["<<<<<<< HEAD\n", '{"version": 2, "rules": []}', '{"rules": [1]}', "[1]"])
def test_a_lock_that_cannot_be_read_is_never_replaced(shop, lock):
    shop.write({"lock.json": lock})
    assert (shop.cli("freeze").code, shop.cli("check").code, shop.read("lock.json")) == (3, 3, lock)
    assert "crashed" not in causes(shop.outcome())


def test_another_pipelines_ledger_keeps_its_links(shop):
    texts = ["- **Refunds** are refused after 30 days.", "A receipt is sent by mail.", "The bag holds 40 items."]
    rules = [{"rule_id": f"R-5.{n}", "sec_id": "R-5", "line": n, "text": text} for n, text in enumerate(texts, 1)]
    original = json.dumps({"sections": [], "rules": rules})
    shop.write({"lock.json": original, "cases.csv": 'ID,Title,Rules\n1,All,"R-5.1, R-5.2, R-5.3"\n'})
    assert shop.outcome().verdict == "PASS"
    assert shop.cli("freeze").code == 0
    assert (shop.outcome().verdict, shop.read("lock.json.orig")) == ("PASS", original)


@pytest.mark.parametrize(
    ("row", "said"), [("TC-4,More,R-9.9", "unknown rule R-9.9"), ("TC-1,Again,R-1.1", '"TC-1" is already used')]
)
def test_a_bad_case_fails(shop, row, said):
    verdict, text = messages(shop.write({"cases.csv": f"{CASES}{row}\n"}))
    assert (verdict, said in text) == ("FAIL", True)


def test_ticket_keys_are_ignored_and_titles_can_link(shop):
    outcome = shop.edit("cases.csv", "Full bag,R-2.1", "test_R_2_1_full,PR-1.1").outcome()
    assert (outcome.verdict, outcome.skipped) == ("PASS", {"references that are not rule ids": 1})


@pytest.mark.parametrize(
    "links",
    [
        '[{"rule_id": "R-2.1", "tc_ids": ["007"]}]',
        '{"coverage": [{"rule_id": "R-2.1", "tc_ids": ["007"]}]}',
        '{"R-2.1": ["007"]}',
    ],
)
def test_a_links_file_links_in_each_of_its_forms(shop, links):
    configure(shop, "links: {files: l.json}").edit("cases.csv", "TC-3,Full bag,R-2.1", "007,Full bag,")
    assert shop.write({"l.json": links}).outcome().verdict == "PASS"
    assert 'unknown case "7"' in messages(shop.write({"l.json": links.replace("007", "7")}))[1]


@pytest.mark.parametrize(
    ("exclusion", "verdict"),
    [
        ("{rule_id: R-2.1, reason: 타기획서}", "PASS"),
        ("{section: Bag, reason: duplicate}", "PASS"),
        ("{rule_id: R-2.1, reason: 추후구현}", "FAIL"),
        ("{rule_id: R-2.1}", "FAIL"),
        ("{rule_id: R-7.1, reason: duplicate}", "FAIL"),
        ("{section: Nowhere, reason: duplicate}", "FAIL"),
        ("{section: R-1, reason: duplicate}, {section: R-2, reason: duplicate}", "BLOCKED"),
        ("R-2.1", "BLOCKED"),
    ],
)
def test_an_exclusion_needs_a_known_rule_and_a_reason(shop, exclusion, verdict):
    outcome = configure(shop, "exclusions: {files: x.yml}").write({"x.yml": f"[{exclusion}]"}).outcome()
    assert outcome.verdict == verdict
    if verdict == "PASS":
        assert (outcome.checked["covered"], outcome.checked["excluded"]) == (2, 1)


def test_later_cannot_be_made_a_reason(shop):
    assert configure(shop, "reasons: [추후 구현]").cli("check").code == 2


@pytest.mark.parametrize(
    ("third", "verdict"),
    [
        ('<testcase name="test_tc_3_bag"/>', "PASS"),
        ('<testcase name="Full bag"><skipped/></testcase>', "UNPROVEN"),
        ('<testcase name="test_tc_30"/>', "UNPROVEN"),
        ('<testcase name="test_tc_3_2"/>', "UNPROVEN"),
        ('<testcase name="test_tc_3[2]"/>', "PASS"),
        ('<testcase name="TC-3"/><testcase name="other"><failure/></testcase>', "UNPROVEN"),
        ('<testcase name="TC-3"/><error message="teardown"/>', "UNPROVEN"),
        ('<testcase name="TC-3"/><testcase name="TC-3을 재확인"><failure/></testcase>', "FAIL"),
        ('<testcase name="TC-3"/><testcase name="Full bag[0]"><failure/></testcase>', "FAIL"),
        ('<testcase name="TC-3"/><testcase name="TC-3"><failure/></testcase>', "FAIL"),
    ],
)
def test_results_decide_whether_a_link_is_evidence(shop, third, verdict):
    report = f'<testsuite><testcase name="TC-1"/><testcase name="TC-2"/>{third}</testsuite>'
    assert configure(shop, "results: {files: r.xml}").write({"r.xml": report}).outcome().verdict == verdict


def test_exports_keep_text_as_text(shop):
    shop.edit("spec.md", "The bag", "=SUM(A1) `<script>` a\\|b `[x](y)`").edit("cases.csv", "TC-3", "@cmd").cli(
        "freeze"
    )
    rows = list(csv.reader(io.StringIO(shop.cli("grid", "--format", "csv").out)))
    assert (rows[0][-1], rows[3][2][:5], rows[1][4:]) == ("'@cmd", "'=SUM", ["linked", "", ""])
    assert "&lt;script&gt; a\\|b \\[x\\](y)" in shop.cli("grid", "--format", "markdown").out
    page = shop.cli("grid", "--format", "html").out
    assert "&lt;script&gt;" in page
    assert "<script" not in page


def test_the_sample_has_each_kind_of_gap(project):
    counts = {"rules": 11, "covered": 8, "excluded": 1, "uncovered": 1, "suspect": 1, "cases": 10}
    assert project.copy(SAMPLES / "game-spec").outcome().checked == counts


@pytest.mark.parametrize(
    ("encoding", "separator"), [("cp949", ","), ("utf-8-sig", ";"), ("utf-16", "\t"), ("xlsx", "")]
)
def test_the_sheet_as_excel_saves_it_gives_the_same_grid(project, encoding, separator):
    clean = project.copy(SAMPLES / "game-spec").cli("grid", "--format", "csv").out
    project.edit("workbench.yml", "version: 2", "version: 1")  # Only version 1 guesses an encoding.
    rows = list(csv.reader(io.StringIO(project.read("cases.csv"))))
    if encoding == "xlsx":
        import openpyxl

        book = openpyxl.Workbook()
        for row in [["낚시 TC"], *rows]:
            book.active.append(row)
        book.active.merge_cells("A1:H1")
        book.active.merge_cells("B3:B12")
        book.save(project.root / "cases.xlsx")
        project.edit("workbench.yml", "cases.csv", "cases.xlsx")
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        project.write({"cases.csv": text.getvalue().encode(encoding)})
    assert project.cli("grid", "--format", "csv").out == clean


def test_freeze_writes_nothing_while_the_design_is_halted(project):
    project.copy(SAMPLES / "design-halt").write({"spec.md": SPEC, "cases.csv": CASES})
    design = next(result.gate for result in project.check().halts)
    gate = "spec: {files: spec.md}, cases: {files: cases.csv}, rules: {files: lock.json}"
    project.write(
        {"workbench.yml": project.read("workbench.yml") + f"  - {{id: c, kind: coverage, after: {design}, {gate}}}\n"}
    )
    run = project.cli("freeze")
    assert (run.code, "(halted)" in run.out, "design needs a person" in run.out) == (14, True, True)
    assert not (project.root / "lock.json").exists()


@pytest.mark.parametrize("row", ["TC-3,,R-2.1", "TC-3,Full bag,~~R-2.1~~"])
def test_an_empty_case_or_a_struck_link_covers_nothing(shop, row):
    assert shop.edit("cases.csv", "TC-3,Full bag,R-2.1", row).outcome().checked["uncovered"] == 1


def test_check_shows_what_the_spec_skipped(shop):
    assert "Skipped: spec lines: comment (1)" in shop.edit("spec.md", "# Bag", "<!-- a -->\n# Bag").cli("check").out
