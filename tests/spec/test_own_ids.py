"""Rules under the ids that their spec gives them."""

import pytest

from tests.support import cli
from workbench.matching import Regex
from workbench.sources.document import Document
from workbench.sources.formats import format_named
from workbench.sources.source import Source
from workbench.spec.slicing import propose_own_ids, slice_documents

GATE = "id: g, kind: coverage, spec: {files: '*.md'}, cases: {files: cases.csv}, rules: {files: lock.json}"
TABLE = "|ID|Description|\n|-|-|\n|D-1|It opens|\n|D-2|It shuts|\n"


def document(text):
    return Document(Source("spec.md", text), format_named("markdown"))


def cut(text):
    return slice_documents([document(text)], Regex(r"D-\d+"))[0].slices


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("- D-1 It opens\n- D-2 It shuts", "It opens"),
        ("- **[D-1]** It opens\n  1. slowly\n- D-2: It shuts", "It opens 1. slowly"),
        ("D-1 It opens\nD-2 It shuts", "It opens"),
        ("D-1. It opens. See\nD-2 for more.\n\nD-2 - It shuts", "It opens. See D-2 for more."),
        ("**D-1: Opening**\n\nIt is slow.\n\n**D-2: It shuts**", "Opening It is slow."),
        ("○ D-1 It opens\n  ※ slowly\n○ D-2 It shuts", "It opens slowly"),
        (TABLE, "It opens"),
        ("|D-1|It opens|\n|-|-|\n|D-2|It shuts|", "It opens"),
        ("|Related|Text|ID|\n|-|-|-|\n|D-2|It opens|D-1|\n||It shuts|D-2|", "Related: D-2 · Text: It opens"),
        (
            "<table><tr><td rowspan=2>D-1<td>It opens<tr><td>slowly<tr><td>D-2<td>It shuts</table>",
            "It opens D-1 · slowly",
        ),
        ("|고유번호|D-1|\n|-|-|\n|내용|열린다|\n\n|ID|D-2|\n|-|-|\n|It shuts||", "내용 · 열린다"),
        (
            "# 1.1 D-1 Opening\nIt is slow.\n## Why\nIt is heavy.\n# It shuts (D-2)",
            "Opening: It is slow. Why It is heavy.",
        ),
        (
            "# Opening\n`D-1`\nIt is slow.\n\nCovers:\n\n- D-2\n# It shuts\n\nID: D-2",
            "Opening: It is slow. Covers: D-2",
        ),
        (TABLE + "\n**D-1: Opening**\n\n- slowly", "It opens Opening slowly"),
    ],
)
def test_an_id_names_its_rule_with_its_body(text, first):
    slices = cut(text)
    assert ({rule.id: rule.text for rule in slices.rules}, slices.faults) == ({"D-1": first, "D-2": "It shuts"}, ())
    entries = (*slices.rules, *slices.skipped)
    known = {n for one in entries for n in range(one.line, one.end_line + 1)} | {one.line for one in slices.sections}
    assert {n for n, line in enumerate(text.split("\n"), 1) if any(map(str.isalnum, line))} <= known


@pytest.mark.parametrize(
    "mention",
    [
        "As in D-1.",
        "D-1 applies here too.",
        "D-1은 밤에도 같다",
        "- D-1",
        "Related:\n- D-1 Opening",
        "- [D-1](#broken",
        "- D-1, D-2: both",
        "|Rule|Case|\n|-|-|\n|D-1|T-1|",
    ],
)
@pytest.mark.parametrize("spec", [TABLE, "- D-1 It opens\n- D-2 It shuts\n"])
def test_a_later_mention_is_a_reference(spec, mention):
    slices = cut(f"{spec}\n# Notes\nRead on.\n\n{mention}")
    assert ([rule.text for rule in slices.rules], slices.faults) == (["It opens", "It shuts"], ())


@pytest.mark.parametrize(
    "text",
    [TABLE + "|D-1|It locks|", "- D-1 It opens\n- D-1 It locks", "# D-1 Open\n# D-1 Lock", "# D-1 Open\n- D-1 Lock"],
)
def test_a_second_definition_fails(tmp_path, text):
    (tmp_path / "spec.md").write_text(text)
    code, _, said = cli("slice", tmp_path / "spec.md", "--own-ids", r"D-\d+")
    assert (code, "D-1 is defined a second time" in said) == (1, True)


def test_a_card_may_define_several_ids():
    rules = cut("|ID|D-1 / D-2|\n|-|-|\n|Name|Doors|").rules
    assert [(rule.id, rule.text) for rule in rules] == [("D-1", "Name · Doors"), ("D-2", "Name · Doors")]


@pytest.mark.parametrize("typed", ["d-3", "D 3", "D–3", "Ｄ－３"])
def test_a_row_with_a_mistyped_id_stays_a_rule(typed):
    assert [rule.id for rule in cut(f"{TABLE}|{typed}|It rings|").rules] == ["D-1", "D-2", "R-0.1"]


def test_text_with_no_id_is_counted_and_is_a_rule_if_it_binds():
    slices = cut("It is old.\n\nIt must not creak.\n\nIt MUST have:\n\n- a key\n\n# Rules\n- D-1 It opens")
    assert [rule.id for rule in slices.rules] == ["R-0.1", "R-0.2", "R-0.3", "D-1"]
    assert slices.skipped_lines()["unnumbered"] == 1


@pytest.fixture
def door(project):
    files = {"workbench.yml": f"version: 1\ngates:\n  - {{{GATE}, own_ids: 'D-\\d+'}}\n", "a.md": TABLE}
    project.write({**files, "cases.csv": "ID,Title,Rules\nTC-1,Open,D-1\nTC-2,Shut,D-2\n"}).cli("freeze")
    return project


@pytest.mark.parametrize("key", ["own_ids", "rule_pattern"])
def test_cases_that_name_the_ids_cover_them(door, key):
    door.edit("workbench.yml", "own_ids", key).write({"lock.json": None}).cli("freeze")
    assert (door.outcome().verdict, door.outcome().checked["covered"]) == ("PASS", 2)


@pytest.mark.parametrize("pattern", [r"D-\d+", r"D-\d"])
@pytest.mark.parametrize(("typed", "cause"), [("d-1", "letter case"), ("D_01", "dashes")])
def test_a_mistyped_id_is_no_link_and_the_finding_names_the_cause(door, pattern, typed, cause):
    outcome = door.edit("workbench.yml", r"D-\d+", pattern).edit("cases.csv", "D-1", typed).outcome()
    said = " ".join(finding.message for finding in outcome.findings)
    assert (outcome.checked["covered"], "The spec has D-1" in said, cause in said) == (1, True, True)


@pytest.mark.parametrize("name", ["D-2a", "D-2.1", "D-2-B"])
def test_an_id_with_an_ending_that_the_pattern_lacks_stays_in_the_denominator(name):
    assert [rule.text for rule in cut(f"- D-1 It opens\n- {name} It locks").rules] == ["It opens", f"{name} It locks"]


@pytest.mark.parametrize(
    "item",
    [
        "- It locks (D-3)",
        "- D-3, D-4: It locks",
        "- (New) D-3 It locks",
        "- D-3은 잠긴다",
        "- ✅ D-3 It locks",
        "3.1 D-3 It locks",
    ],
)
def test_text_with_an_id_that_nothing_else_defines_is_a_rule(item):
    assert len(cut(f"# A\n- D-1 It opens\n# B\n{item}\n\nSee D-1").rules) == 2


@pytest.mark.parametrize(
    "text",
    [
        "- D-1 It opens\n- It locks",
        f"{TABLE}||It locks|",
        f"{TABLE}|TBD|It locks|",
        "- D-1 It opens\n# B\n- ND-PERF: Fast",
    ],
)
def test_an_item_that_looks_like_a_rule_and_is_not_counted_is_named(text):
    assert [line for _, line in cut(text).uncounted] == [text.count("\n") + 1]


def test_lists_that_stand_side_by_side_define_each_id():
    rules = cut("|ID|Door|ID|Lid|\n|-|-|-|-|\n|D-1|Opens|D-2|Shuts|").rules
    assert [(rule.id, rule.text) for rule in rules] == [("D-1", "Door: Opens"), ("D-2", "Lid: Shuts")]


def test_a_series_that_the_pattern_leaves_out_is_named(door):
    door.write({"a.md": f"# T-1 Door\n- T-2 Before\n\n{TABLE}\n# Speed\n- ND-1 Fast\n\n# UC-1 Guest\nA guest comes.\n"})
    door.write({"lock.json": None}).cli("freeze")
    assert "an id that `own_ids` fits: 2 items (ND-1 and UC-1)" in door.cli("check").out


def test_swapped_texts_keep_their_ids_and_turn_suspect(door):
    door.edit("a.md", "D-1|It opens|\n|D-2", "D-2|It opens|\n|D-1").cli("freeze")
    assert door.outcome().checked["suspect"] == 2


def test_an_id_that_comes_back_is_suspect(door):
    door.edit("a.md", "|D-2|It shuts|\n", "").cli("freeze")
    door.write({"a.md": TABLE.replace("shuts", "rings")}).cli("freeze")
    assert door.outcome().checked["suspect"] == 1


def test_a_second_definition_in_another_file_fails(door):
    door.write({"b.md": TABLE}).cli("freeze")
    assert (door.outcome().verdict, "b.md" in {one.location.path for one in door.outcome().findings}) == ("FAIL", True)


def test_a_pattern_that_fits_no_id_blocks(door):
    assert door.edit("workbench.yml", "D-", "X-").outcome().verdict == "BLOCKED"
    assert door.cli("freeze").code == 3


def test_our_ids_never_collide_with_those_in_the_spec(tmp_path):
    (tmp_path / "spec.md").write_text("# Door\n- R-1.1 It opens\n  - slowly\n- R-1.2 It shuts, unlike R-1.3\n")
    rules = cli("slice", tmp_path / "spec.md", "--format", "json").json["rules"]
    assert [rule["id"] for rule in rules] == ["R-1.1", "R-1.4", "R-1.2"]


def test_slice_gives_several_files_the_ids_of_a_first_freeze(project):
    project.write({"a.md": "# A\n- One", "b.md": "# B\n- Two"})
    rules = cli("slice", project.root / "a.md", project.root / "b.md", "--format", "json").json["rules"]
    assert [(rule["id"], rule["path"][-4:]) for rule in rules] == [("R-1.1", "a.md"), ("R-2.1", "b.md")]


@pytest.mark.parametrize(
    ("text", "references", "pattern"),
    [
        (TABLE, [], r"D-\d+"),
        (TABLE + "\n# UC-01 In\n# UC-02 Out", [], r"(?:D-|UC-)\d+"),
        (TABLE + "\n# UC-01 In\n# UC-02 Out", ["D-2, JIRA-7"], r"(?:D-|UC-)\d+"),
        ("- FR-1 Open\n- FR-2 Shut\n- NFR-1 Fast\n- S3 Storage", ["FR-1"], r"(?:FR-|NFR-)\d+"),
        ("- NFR 1: Fast\n- NFR 2: Safe\n- Perf-1 Light\n- 비기능-1 작다", [], r"(?:NFR |Perf-|비기능-)\d+"),
        ("|Area|Code|Text|\n|-|-|-|\n|Speed|NFR-1|Fast|\n|Speed|NFR-2|Light|", [], r"NFR-\d+"),
        ("- F-1 Open\n- F-2 Shut\n- F-2a Lock", [], r"F-\d+[a-z]?"),
        ("|ID|Door|ID|Lid|\n|-|-|-|-|\n|DR1|Opens|LR1|Shuts|\n|DR2|Locks|||", [], r"(?:DR|LR)\d+"),
        ("- A1 Door\n- A2 Lid\n- A1-B1 Open\n- A1-B2 Shut", [], r"(?:A1-B|A)\d+"),
        ("- FR-DOOR-1 Open\n- FR-DOOR-2 Shut\n- FR-PAY-1 Pay", ["FR-DOOR-1"], r"(?:FR-DOOR-|FR-PAY-)\d+"),
        ("- FR-1.1 Open\n- FR-1.2 Shut", [], r"FR-\d+(?:\.\d+)*"),
        ("# T-7 Design\n- T-5 Before\n- T-6 Before\n\n" + TABLE, [], r"D-\d+"),
        ("# A\n`req~door.open~1`\n# B\n`req~shut~2`", [], r"req~[\w.-]+~\d+"),
        ("- UTF-8 Text\n- UTF-16 Text\n- See JIRA-1 and JIRA-2", [], None),
    ],
)
def test_the_pattern_is_proposed_from_the_ids_that_are_defined(text, references, pattern):
    assert propose_own_ids([document(text)], references) == pattern


@pytest.mark.parametrize("text", ["단, 휴면 계정은 빠진다.", "However, guests wait.", "It holds unless it rains."])
def test_an_exception_after_a_numbered_rule_is_a_rule(text):
    assert [rule.text for rule in cut(f"# A\n- D-1 It opens\n\n{text}\n\n# B\n{text}").rules] == ["It opens", text]


@pytest.mark.parametrize(
    ("spec", "suspect"),
    [
        (f"{TABLE}||after 30 seconds|", 1),
        (TABLE.replace("shuts", "shuts as below") + "\n|Door|Time|\n|-|-|\n|Front|30|", 1),
        (f"{TABLE}\nThe hall has 30 doors.", 0),
    ],
)
def test_unnumbered_text_that_a_rule_goes_on_in_is_part_of_its_meaning(door, spec, suspect):
    door.write({"a.md": spec, "lock.json": None}).cli("freeze")
    door.edit("a.md", "30", "5").cli("freeze")
    assert door.outcome().checked["suspect"] == suspect


def test_a_template_s_mark_makes_no_rule_of_a_heading():
    assert [rule.id for rule in cut("# Rules *(mandatory)*\n- D-1 It opens").rules] == ["D-1"]


@pytest.mark.parametrize(("cell", "covered"), [("D-1~3", 3), ("D-1 ~ D-3", 3), ("~~D-1~~ D-3", 1)])
def test_a_range_in_a_link_cell_names_each_rule_in_it(door, cell, covered):
    door.write({"a.md": f"{TABLE}|D-3|It locks|", "cases.csv": f"ID,Title,Rules\nTC-1,All,{cell}\n"}).cli("freeze")
    assert door.outcome().checked["covered"] == covered


@pytest.mark.parametrize(
    ("title", "cell", "covered"),
    [
        ("Open", "D-1 (not D-2)", 1),
        ("Open", "D-1 (D-2 제외)", 1),
        ("Open (D-2 is not tested here)", "D-1", 1),
        ("Open; does not cover D-2", "D-1", 1),
        ("D-2 must not stick", "D-1", 2),
    ],
)
def test_an_id_that_a_case_disowns_is_no_link(door, title, cell, covered):
    assert door.write({"cases.csv": f"ID,Title,Rules\nTC-1,{title},{cell}\n"}).outcome().checked["covered"] == covered


def test_ids_in_lower_case_are_proposed_if_they_have_leading_zeros():
    assert propose_own_ids([document(TABLE.replace("D-", "user_w-00"))]) == r"user_w-\d+"
