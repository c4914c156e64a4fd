from workbench.evidence.claims.shell import steps_of


def test_a_command_of_only_unicode_space_after_a_here_document_is_read():
    line = "ßX=1 timeout 5 bash -c 'pyt😀st -q | tail -3' || echo $(x) <<E\na\nE\x85"
    assert steps_of(line)
