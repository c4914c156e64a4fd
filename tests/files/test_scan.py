import pytest

from workbench.files.scan import FolderScan


@pytest.mark.parametrize(
    ("edits", "changed"),
    [
        ({}, []),
        ({"a/b/c.txt": "22"}, ["a/b/c.txt"]),
        ({"a": None}, ["a", "a/b", "a/b/c.txt"]),
        ({"g/h.txt": ""}, ["g", "g/h.txt"]),
        ({"d.txt": None, "d.txt/e": ""}, ["d.txt", "d.txt/e"]),
        ({"a/cache/f.txt": "1"}, []),
    ],
)
def test_a_change_is_reported_until_it_is_accepted(project, edits, changed):
    scan = FolderScan(project.write({"a/b/c.txt": "1", "d.txt": "1"}).root, left_out=("cache",))
    project.write(edits)
    assert (scan.changes(), scan.changes()) == (changed, changed)
    scan.accept(changed)
    assert scan.changes() == []
