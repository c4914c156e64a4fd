import pytest

from workbench.files.globs import Glob, expand

NAMES = ["terms.xlsx", "~$terms.xlsx", "~$ec.docx", "~$notes.md"]


@pytest.mark.parametrize(
    ("pattern", "paths"),
    [("*.xlsx", ["terms.xlsx"]), ("**", ["terms.xlsx", "~$notes.md"]), ("~$*.xlsx", ["~$terms.xlsx"])],
)
def test_a_wildcard_passes_over_the_lock_of_an_open_office_file(pattern, paths):
    found = expand(Glob(pattern), lambda _: {name: (name, False) for name in NAMES}, str)
    assert (list(found.paths), found.near) == (paths, ())
