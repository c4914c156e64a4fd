"""`diff` follows what is renamed or moved, and lets nothing hide behind that."""

import pytest

from tests.review.test_diff_experiment import C, baselines, diff

PAGE = "# Terms\n\nYou may use teh software for any purpose that the law of your country allows.\n\n"
DEBT = "An old debt: hurry.\n"
FILES = {
    C: """\
version: 1
gates:
  - {id: words, kind: forbid, tokens: {files: words.txt}, in: {files: "pages/*.md", exclude: pages/old.md}}
""",
    "words.txt": "hurry\n",
    "pages/terms.md": PAGE + DEBT,
    "pages/home.md": "Welcome.\n",
    "pages/old.md": "Do hurry.\n",
}
SUBJECTS = {
    C: """\
version: 1
subjects: {files: "topics/**/*.yml"}
gates:
  - {id: tags, kind: subset, items: {files: "used/*.txt"}, of: {files: "${subject.file}", select: "$.allowed[*]"}}
""",
    "topics/main/a.yml": "allowed: [calm, kind, slow, warm, soft, mild, easy, fair]\n",
    "used/one.txt": "calm\n",
}


def outcomes(project, against):
    """The exit code and the kinds of change, against each baseline."""
    return [(code, {one["kind"] for one in changes}) for code, changes in (diff(project, one) for one in against)]


def move_pages(project):
    for name in ("terms.md", "home.md", "old.md"):
        project.write({f"docs/{name}": project.read(f"pages/{name}"), f"pages/{name}": None})
    return project.write({C: FILES[C].replace("pages/", "docs/")})


def test_a_file_may_be_renamed_while_a_typo_in_it_is_fixed(project):
    project.write(FILES).commit()
    project.write({"pages/terms.md": None, "pages/legal.md": PAGE.replace("teh", "the") + DEBT})
    run = project.cli("diff")
    assert (run.code, "renamed from pages/terms.md" in run.out, "[-teh-]{+the+}" in run.out) == (0, True, True)


@pytest.mark.parametrize("text", [PAGE + DEBT + "\nhurry\n", PAGE + "So hurry.\n", PAGE + f"<!-- {DEBT} -->\n"])
def test_a_renamed_file_is_held_to_its_old_findings(project, text):
    project.write(FILES).commit()
    code, changes = diff(project.write({"pages/terms.md": None, "pages/legal.md": text}))
    assert (code, changes[0]["kind"] in ("finding-new", "skip-widened")) == (1, True)


def test_a_renamed_gate_does_not_trade_an_old_finding_for_a_new_one(project, tmp_path):
    against = baselines(project.write(FILES), tmp_path)
    project.edit(C, "id: words", "id: gentle")
    assert outcomes(project, against) == [(0, {"renamed"})] * 3
    project.write({"pages/terms.md": PAGE, "pages/home.md": "Please hurry.\n"})
    assert outcomes(project, against) == [(1, {"renamed", "finding-new", "finding-gone"})] * 3


def test_an_exclusion_may_follow_its_folder_but_not_take_another_file(project, tmp_path):
    against = baselines(project.write(FILES), tmp_path)
    assert outcomes(move_pages(project), against) == [(0, set())] * 3
    project.write({"docs/old.md": None, "docs/sale.md": "Buy, and hurry.\n"}).edit(C, "docs/old.md", "docs/sale.md")
    assert outcomes(project, against) == [(1, {"exclusion-widened"})] * 3


def test_an_allowlist_may_not_grow_while_the_content_moves_out_of_the_old_globs(project, tmp_path):
    against = baselines(project.write(SUBJECTS), tmp_path)
    project.write({"used/one.txt": None, "tags/one.txt": "calm\n", "tags/two.txt": "rude\n"}).edit(C, "used/", "tags/")
    project.edit("topics/main/a.yml", "calm", "rude, calm")
    assert [code for code, _ in outcomes(project, against)] == [1, 1, 1]


def test_an_allowlist_may_not_grow_while_its_subject_is_renamed(project, tmp_path):
    against = baselines(project.write(SUBJECTS), tmp_path)
    allowed = SUBJECTS["topics/main/a.yml"].replace("slow", "slow, rude")
    project.write({"topics/main/a.yml": None, "topics/main/b.yml": allowed, "used/one.txt": "calm\nrude\n"})
    assert [code for code, _ in outcomes(project, against)] == [1, 1, 1]


@pytest.mark.parametrize("path", ["pages/sale.MD", "pages/.sale.md", "pages/sale.markdown"])
def test_a_new_file_that_just_misses_a_glob_is_a_weakening_once(project, tmp_path, path):
    against = baselines(project.write(FILES), tmp_path)
    assert outcomes(project.write({path: "Buy, and hurry.\n"}), against) == [(1, {"fewer-files"})] * 3
    assert outcomes(project, baselines(project, tmp_path)) == [(0, set())] * 3


@pytest.mark.parametrize("path", ["topics/main/b.yml", "topics/other/b.yml", "topics/b.yml"])
def test_a_narrowed_glob_does_not_hide_a_new_subject_from_a_report_without_rules(project, tmp_path, path):
    first = baselines(project.write(SUBJECTS), tmp_path)[2:]
    assert outcomes(project.write({path: "allowed: [calm]\n"}), first) == [(0, {"result-added"})]
    project.write({path: "allowed: [other]\n"}).edit(C, "topics/**/*.yml", "topics/main/a*.yml")
    assert outcomes(project, first) == [(1, {"fewer-files"})]


def test_a_list_may_be_renamed_although_old_findings_name_it(project, tmp_path):
    config = "version: 1\ngates: [{id: tags, kind: subset, items: {files: used.txt}, of: {files: allowed.txt}}]"
    against = baselines(project.write({C: config, "used.txt": "calm\nrude\n", "allowed.txt": "calm\n"}), tmp_path)
    project.write({"allowed.txt": None, "tags.txt": "calm\n"}).edit(C, "allowed.txt", "tags.txt")
    assert outcomes(project, against) == [(0, set())] * 3


def test_an_excluded_subject_is_asked_about_against_a_report_without_rules(project, tmp_path):
    first = baselines(project.write(SUBJECTS), tmp_path)[2]
    project.write({"topics/b.yml": "allowed: [other]\n"}).edit(C, '*.yml"}', '*.yml", exclude: topics/b.yml}')
    _, (change,) = diff(project, first)
    assert (change["level"], "topics/b.yml" in change["message"]) == ("ask", True)
