"""Whatever Vale's settings would fail, the gates of `init` fail too, or `init` says that they do not look."""

import pytest

from tests.support import causes

ERROR = "extends: existence\nmessage: No\nlevel: error\ntokens: [never]\n"
WARNING = "extends: existence\nmessage: No\nlevel: warning\ntokens: [simply]\n"
SIMPLY = WARNING.replace("warning", "error")


def started(project, settings, files):
    rules = {".vale/Base/Never.yml": ERROR, "docs/a.md": "It is simply so."}
    ini = f"StylesPath = .vale # Hidden.\n{settings}\n"
    return project.write({".vale.ini": ini, **rules, **files}).cli("init").out


@pytest.mark.parametrize(
    ("settings", "files"),
    [
        ("[*.md]\nBasedOnStyles = Base, House\n[news/*.md]\nHouse.Simply = NO", {".vale/House/Simply.yml": SIMPLY}),
        ("[*.md]\nBasedOnStyles = Base\nHouse.Simply = YES", {".vale/House/Simply.yml": SIMPLY}),
        ("[*.md]\nBasedOnStyles = Base, House\nHouse.Simply = error", {".vale/House/Simply.yml": WARNING}),
        ("[*.md]\nBasedOnStyles = Base, \\\n  House", {".vale/House/Simply.yml": SIMPLY}),
        ("[*.md]\nBasedOnStyles: Base, House", {".vale/House/Simply.yml": SIMPLY}),
        ("[*.md]\nBasedOnStyles = Base, House", {".vale/House/words/Simply.yml": SIMPLY}),
        ("[*.md]\nBasedOnStyles = Base, House", {".vale/House/Simply.yml": SIMPLY, ".gitignore": ".vale/House\n"}),
    ],
    ids=["off elsewhere", "one rule", "raised", "wrapped", "colon", "subfolder", "synced"],
)
def test_a_rule_that_is_an_error_for_any_file_fails(project, settings, files):
    started(project, settings, files)
    run = project.cli("check")
    assert (run.code, 'docs/a.md:1:7: "simply"' in run.out) == (1, True)


def test_a_rule_that_is_added_to_a_style_later_is_read(project):
    started(project, "[*]\nBasedOnStyles = Base", {})
    assert project.cli("check").code == 0
    outcome = project.write({".vale/Base/Simply.yml": SIMPLY}).outcome("vale")
    assert (causes(outcome), len(outcome.findings)) == ([], 1)


def test_init_says_what_it_did_not_carry_over(project):
    settings = (
        "MinAlertLevel = error\n[formats]\nmdx = md\n[*.{md,adoc}]\nBasedOnStyles = Vale, Base, Google\n"
        "TokenIgnores = (a:b)\n[news/*]\nBase.Never = NO"
    )
    said = started(project, settings, {"docs/b.adoc": "never", "news/a.py": "never"})
    assert said[said.index("Not carried") :].splitlines()[:7] == [
        "Not carried over from .vale.ini:",
        "  styles that are not here: Google. Run `vale sync` before init to get them",
        "  Vale's own checks of spelling and repetition",
        "  files that Vale is set to check, and the vale gate does not read: 1 .adoc (docs/b.adoc)",
        "  the sections [*.{md,adoc}] and [news/*]: a rule that is on for any file is tried on all documents",
        "  rules that it turns down, or off for some files, which keep their own level: .vale/Base/Never.yml",
        "  settings: MinAlertLevel and TokenIgnores",
    ]
    assert "#   settings: MinAlertLevel" in (project.root / "workbench.yml").read_text()
