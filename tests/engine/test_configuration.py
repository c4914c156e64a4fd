import pytest

from tests.gates.scenarios import config
from workbench.model import ConfigError

GATE = {"id": "g", "kind": "parses", "in": {"files": "*.yml"}}


def problems(project, text):
    with pytest.raises(ConfigError) as caught:
        project.write({"workbench.yml": text}).engine()
    return [str(problem) for problem in caught.value.problems]


def test_all_unknown_keys_are_reported_at_once_with_line_and_spelling(project):
    found = problems(
        project,
        """\
        version: 1
        subject: {files: a.yml}
        inputs:
          pages: {files: a.yml, selcet: $.a}
        gates:
          - {id: a, kind: forbit}
          - {id: b, kind: pattern, pattern: x, in: pages, match: {ignorecase: true}}
          - {id: c, kind: parses, in: pages, titel: C}
        """,
    )
    for at, right in {
        "2:1": "subjects",
        "4:25": "select",
        "6:19": "forbid",
        "7:59": "ignore_case",
        "8:38": "title",
    }.items():
        assert any(one.startswith(f"workbench.yml:{at}:") and f'"{right}"' in one for one in found), found


def test_a_repeated_key_names_both_lines(project):
    (found,) = problems(project, "version: 1\ngates:\n  - id: a\n    kind: parses\n    in: a\n    in: b\n")
    assert found.startswith("workbench.yml:6:")
    assert "5" in found.partition(" ")[2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "workbench.yml"),
        ("version: 3\nnew: a\n", "upgrade"),
        (config([]), "at least one gate"),
        (config([GATE, dict(GATE)]), "already used"),
        (config([{**GATE, "after": "gg"}]), 'Did you mean "g"'),
        (config([{**GATE, "after": "h"}, {**GATE, "id": "h", "after": "g"}]), "depend on each other"),
        (config([GATE], inputs={"a": {"from": "b"}, "b": {"from": "a"}}), "depend on each other"),
        (config([GATE], inputs={"a": {"files": "a", "from": "b"}}), "either files or from"),
        (config([GATE], inputs={"a": {"files": "a", "select": "a["}}), "JSONPath"),
        (config([GATE], inputs={"a": {"files": "a", "encoding": "utf-9"}}), "not an encoding"),
        (config([{**GATE, "in": {"files": "${subjet.a}"}}]), 'Did you mean "subject"'),
        (config([{**GATE, "in": {"files": "${subject.a"}}]), "not closed"),
        (config([{**GATE, "in": {"files": "${subject.a}"}}]), "no subjects key"),
        (config([{**GATE, "in": "item"}]), "no for_each"),
        (config([{**GATE, "defer": {"when": True}}]), "reason"),
        (config([{**GATE, "allow_missing": True}]), "allow_missing"),
    ],
)
def test_a_bad_configuration_says_what_is_wrong(project, text, words):
    assert words in "\n".join(problems(project, text))
