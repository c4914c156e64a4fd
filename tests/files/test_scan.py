from contextlib import closing

import pytest

from workbench.files.scan import LARGE, FolderScan


@pytest.mark.parametrize("others", [0, LARGE])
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
def test_a_change_is_reported_until_it_is_accepted(project, edits, changed, others):
    project.write({"a/b/c.txt": "1", "d.txt": "1"} | {f"more/{n}": "" for n in range(others)})
    with closing(FolderScan(project.root, left_out=("cache",))) as scan:
        assert scan.changes() == []
        project.write(edits)
        assert (scan.changes(), scan.changes()) == (changed, changed)
        scan.accept(changed)
        assert scan.changes() == []


@pytest.mark.parametrize("folder", ["new", "old"])
def test_a_large_tree_is_not_scanned_again_and_a_new_folder_is_heard_too(project, monkeypatch, folder):
    project.write({"old/a": "1"} | {f"more/{n}": "" for n in range(LARGE)})
    with closing(FolderScan(project.root)) as scan:
        scan.changes()
        project.write({"old": None}).write({f"{folder}/a": "1"})
        scan.accept(scan.changes())
        assert scan.changes() == []
        monkeypatch.delattr(FolderScan, "_scan")
        project.write({f"{folder}/a": "22"})
        assert scan.changes() == [f"{folder}/a"]
