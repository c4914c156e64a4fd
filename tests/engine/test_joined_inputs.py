from tests.support import places


def test_a_text_list_and_selected_tokens_can_be_joined(project):
    config = """
        version: 1
        gates:
          - id: g
            kind: forbid
            tokens: [{files: a.txt}, {files: b.yml, select: "$.f[*]"}]
            in: {files: c.md}
    """
    project.write({"workbench.yml": config, "a.txt": "hurry\n", "b.yml": "f: [rush]\n", "c.md": "hurry, rush\n"})
    assert places(project.outcome()) == ["c.md:1:1", "c.md:1:8"]
