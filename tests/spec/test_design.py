import unicodedata

import pytest

from tests.designs import DEFECTIVE, ENGLISH, KOREAN
from tests.gates.scenarios import config
from tests.support import SAMPLES, causes

LEAF = "→ 정상-1: 보상이 가방에 들어오는지"
CHECK = "보상이 가방에 들어오는지"
ROW = "| 우편함 | 보상 수령 | 단건 수령 | HIGH | 1 | 1 | 0 | 2 | |\n"
BASIC = "| 진입 | 우편함 화면 | 정상 | 로비에서 우편함이 열리는지 |\n"
LAST = "[J:기획확인]\n"

# What is replaced, the defect, its passing twin, and the line and words of the finding.
DEFECTS = [
    ("## 기본기능 검증 항목", "## 개요", "## 1. 기본 기능 검증 항목 (초안)", 1, "is missing"),
    ("## 분류 그룹핑 트리", "## 분류 그루핑 트리", "### **분류 그룹핑 트리**", 7, "is missing"),
    ("## 검증단계 사전 배분표", "<!-- ## 검증단계 사전 배분표 -->", "검증단계 사전 배분표\n---", 1, "is missing"),
    (
        "## 기본기능 검증 항목",
        "```\n## 기본기능 검증 항목\n```",
        "```\n# x\n```\n## 기본기능 검증 항목",
        1,
        "is missing",
    ),
    ("| 검증 내용 |", "| 내용 |", "| 검증내용 |", 3, "lacks the column"),
    ("| 소계 |", "| 계 |", "| **소계** |", 17, "lacks the column"),
    ("| 비고 |", "| 정상 |", "| 메모 |", 17, "twice"),
    (BASIC, "", BASIC * 2, 1, "no table with a row"),
    (LAST, LAST + "- 일괄 수령 [LOW] [PC]\n", LAST + "<!-- - 일괄 수령 [LOW] [PC] -->\n", 14, "no leaf"),
    (LAST, LAST + "2. 상점 (대분류)\n", LAST + "<!-- 2. 상점 (대분류) -->\n", 14, "has no 소분류"),
    ("(대분류)\n", "(대분류)\n1.0 빈 곳 (중분류)\n", "(대분류)\n\n", 10, "has no 소분류"),
    (CHECK, "TBD", "`TBD` 문구가 보이는지", 12, "not yet decided"),
    (CHECK, "보상이 (미정)개 들어오는지", "미정산 보상이 들어오는지", 12, "not yet decided"),
    ("로비에서 우편함이 열리는지", "추후 작성", "작성 화면이 열리는지", 5, "not yet decided"),
    (LEAF, f"{LEAF}\n-> 정상-2: {CHECK}.", f"-> 정상-1: {CHECK}", 13, "twice"),
    (LEAF, f"{LEAF}\n→ 정상-1: 알림이 뜨는지", f"- => 정상-1: {CHECK}", 13, "two leaves numbered"),
    (LAST, LAST + "메모\n", LAST + "\n---\n", 14, "fits no form"),
    (LEAF, "→ 정상: 들어오는지", "- → **정상-1**: 들어오는지", 12, "fits no form"),
    (CHECK, "[UI]", "보이는지 [UI]", 12, "fits no form"),
    (" [HIGH]", "", " [high]", 11, "lacks its risk"),
    (" [HIGH]", " [HIGH] [LOW]", " [HIGH] [세션]", 11, "more than one risk"),
    (" [PC/모바일]", "", " [모바일]", 11, "lacks its platform"),
    ("[J:기획확인]", "[긴급]", "[이미지 참조 필요]", 13, "tag"),
    ("[J:기획확인]", "[J:]", "[J: 확인]", 13, "tag"),
    (CHECK, "[받기] 버튼이 보이는지", "`[받기]` 버튼이 [시안](a.png)과 같은지", 12, "tag"),
    ("(중분류)\n", "(중분류)\n→ 예외-1: 남는지\n", "(중분류)\n\n", 11, "no 소분류 above"),
    (
        LAST,
        LAST + "1.2 삭제 (중분류)\n→ 예외-1: 남는지\n",
        LAST + "<!-- 1.2 삭제 (중분류) -->\n",
        15,
        "no 소분류 above",
    ),
    ("| 진입 |", "| |", "| 입장 |", 5, "is empty"),
    ("| 우편함 화면 |", "| 버튼을 클릭 |", "| 클릭 영역 |", 5, "an action"),
    ("| 우편함 화면 |", "| 우편을 확인한다 |", "| 우편 확인 |", 5, "an action"),
    ("화면 | 정상 |", "화면 | 성공 |", "화면 |정상|", 5, "stage"),
    ("→ 부정-1", "→ 실패-1", "→부정-1", 13, "stage"),
    ("화면 | 정상 |", "화면 | 부정 |", "화면 | **정상** |", 5, "basic-function row"),
    (BASIC, BASIC + "\n| 진입 | 배지 | 예외 | 뜨는지 |\n", BASIC + "\n| 진입 | 배지 | 정상 | 뜨는지 |\n", 7, "basic"),
    (CHECK, "수령하고 닫히는지", "수령하고 있는지", 12, "two checks"),
    (CHECK, "지급되고 닫히는지", "지급되고 있는지", 12, "two checks"),
    (CHECK, "수령하며 닫히는지", "수령하면 닫히는지", 12, "two checks"),
    (CHECK, "지급되며 닫히는지", "지급되면 닫히는지", 12, "two checks"),
    (CHECK, "초과하거나 미만이면 막히는지", "초과하면 막히는지", 12, "two boundaries"),
    (CHECK, "미만이거나 초과하면 막히는지", "미만이면 막히는지", 12, "two boundaries"),
    (CHECK, "9 이상이거나 1 이하면 막히는지", "9 이상이면 막히는지", 12, "two boundaries"),
    (CHECK, "이하이거나 이상이면 막히는지", "이하이면 막히는지", 12, "two boundaries"),
    (ROW, ROW + ROW.replace("단건", "일괄"), ROW + "| | |\n", 20, "not in the tree"),
    (ROW, ROW * 2, ROW + "\n메모\n", 20, "second row"),
    (LAST, LAST + "- 일괄 [LOW] [PC]\n→ 정상-1: 되는지\n", LAST + "\n## 메모\n- 일괄\n", 14, "no row"),
    ("| 1 | 1 | 0 | 2 |", "| 2 | 0 | 0 | 2 |", "|1|1|0|2|", 19, "but the tree has 1"),
    ("| 0 | 2 |", "| 0 | 3 |", "| 0 | **2** |", 19, "add up to 2"),
    ("| 0 | 2 |", "| 없음 | 2 |", "| 00 | 2 |", 19, "not a count"),
    ("| HIGH |", "| LOW |", "| High |", 19, "HIGH in the tree"),
    (ROW, ROW + "| 합계 | | | | 2 | 1 | 0 | 3 | |\n", ROW + "| **합계** | - | | | 1 | 1 | 0 | 2 | |\n", 20, "total of"),
    (LEAF, f"<!-- {LEAF} -->", f"{LEAF} <!-- 하고 [긴급] -->", 19, "but the tree has 0"),
    (LEAF, f"```\n{LEAF}\n```", f"{LEAF}\n        ~~~\n{LEAF}\n~~~", 21, "but the tree has 0"),
]


def judge(project, text, **options):
    gate = {"id": "g", "kind": "design", "in": "design", **options}
    files = {"workbench.yml": config([gate], inputs={"design": {"files": "design.md"}}), "design.md": text}
    return project.write(files).outcome()


def defects(outcome):
    return [(finding.location.line, finding.message) for finding in outcome.findings]


@pytest.mark.parametrize(("old", "bad", "twin", "line", "words"), DEFECTS)
def test_a_defect_halts_at_its_line_and_its_twin_passes(project, old, bad, twin, line, words):
    assert old in KOREAN
    outcome = judge(project, KOREAN.replace(old, bad, 1))
    assert outcome.halts
    assert any(at == line and words in message for at, message in defects(outcome)), defects(outcome)
    outcome = judge(project, KOREAN.replace(old, twin, 1))
    assert (outcome.verdict, outcome.halts, defects(outcome)) == ("PASS", False, [])


def test_a_pass_counts_what_it_checked_and_what_it_left_out(project):
    outcome = judge(project, KOREAN + "\n## 메모\n하나\n<!-- 둘 -->\n")
    assert outcome.checked == {"files": 1, "basic rows": 1, "sub-categories": 1, "leaves": 2, "allotment rows": 1}
    assert outcome.skipped == {"lines in other sections": 1, "lines in code fences or comments": 1}


@pytest.mark.parametrize("text", [KOREAN, DEFECTIVE])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: text.replace("\n", "\r\n").encode("cp949"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("   ", "\t").replace("- ", "* ").encode(),
        lambda text: text.replace(" ", "\xa0").encode(),
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(project, text, save):
    expected, outcome = judge(project, text), judge(project, save(text))
    assert (outcome.verdict, outcome.checked, defects(outcome)) == (
        expected.verdict,
        expected.checked,
        defects(expected),
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [("Mailbox screen", "Click the icon"), ("the bag", "the bag and then it closes"), ("the bag", "over 9 or under 1")],
)
def test_the_english_profile_has_its_own_wording_checks(project, old, new):
    assert judge(project, ENGLISH, profile="english").verdict == "PASS"
    assert len(judge(project, ENGLISH.replace(old, new), profile="english").findings) == 1


@pytest.mark.parametrize(
    ("old", "new", "options"),
    [
        ("분류 그룹핑 트리", "트리", {"headings": {"tree": "트리"}}),
        ("소계", "계", {"columns": {"subtotal": "계"}}),
        ("부정", "실패", {"stages": ["정상", "실패", "예외"]}),
        ("J:기획확인", "긴급", {"tags": ["긴급"]}),
        ("PC/모바일", "콘솔", {"platforms": ["콘솔"]}),
        ("HIGH", "P1", {"risks": ["P1"]}),
        (CHECK, "수령하고 닫히는지", {"wording": {"two_checks": "그리고"}}),
    ],
)
def test_a_project_replaces_the_words_of_the_profile(project, old, new, options):
    assert judge(project, KOREAN.replace(old, new)).verdict == "FAIL"
    assert judge(project, KOREAN.replace(old, new), **options).verdict == "PASS"


def test_the_sample_reports_all_its_defects_at_once_and_resumes_when_mended(project):
    project.copy(SAMPLES / "design-halt")
    assert [line for line, _ in defects(project.outcome("design"))] == [10, 19, 20, 24, 32]
    assert causes(project.outcome("no-vague-results")) == ["halted"]
    assert project.cli("check").code == 14
    project.edit("tc_design.md", "받기 버튼을 클릭", "받기 버튼").edit("tc_design.md", "[동시접속]", "[동시성]")
    project.edit("tc_design.md", "일괄 수령 [PC", "일괄 수령 [MEDIUM] [PC").edit(
        "tc_design.md", "삭제되고 알림이 뜨", "삭제되"
    )
    assert project.edit("tc_design.md", "| 1 | 1 | 0 | 2 |", "| 1 | 0 | 0 | 1 |").cli("check").code == 0
