import pytest

from tests.sources.documents import blocked
from workbench.sources import limits


@pytest.mark.parametrize(
    ("name", "text", "options", "line"),
    [
        ("a.jsonl", "1\n" * 200, "", 101),
        ("a.json", "[" + "1,\n" * 200 + "1]", "", 100),
        ("a.yml", "- a\n" * 200, "", 101),
        ("a.html", "<p>a\n" * 200, "", 101),
        ("a.md", "a\n" * 200, "", 101),
        ("a.csv", "a\n" * 200, "", 101),
        ("a.csv", "a,b,c,d\n" * 50, "", 26),
        ("a.txt", "@@\n" * 60, "format: text, markup: '@'", 51),
    ],
    ids=lambda value: str(value)[:8],
)
def test_a_file_with_too_much_is_blocked_at_the_line_that_passes_the_limit(
    project, monkeypatch, name, text, options, line
):
    monkeypatch.setattr(limits, "VALUES", 100)
    assert blocked(project, name, text, options=options) == ("too-large", line)
