"""The calls for files and processes that an import does not show. import-linter holds the others."""

import ast
from pathlib import Path

import pytest

import workbench

PACKAGE = Path(workbench.__file__).parent
PATH_METHODS = {
    *("open", "read_bytes", "read_text", "write_bytes", "write_text", "touch", "mkdir", "rmdir", "unlink", "rename"),
    *("iterdir", "glob", "rglob", "exists", "is_file", "is_dir", "is_symlink", "stat", "lstat", "samefile"),
    *("chmod", "symlink_to", "hardlink_to", "readlink", "resolve"),
}
# What of `os` only works on names and variables. Anything else of it counts as a call.
NAMES_ONLY = {
    *("os.environ", "os.fsencode", "os.fsdecode", "os.fspath", "os.PathLike", "os.SEEK_END", "os.name", "os.path"),
    *(f"os.path.{name}" for name in ("join", "dirname", "basename", "splitext", "normpath", "relpath")),
}
ALLOWED = {
    "__main__.py: os._exit",  # It ends its own process.
    "bundled.py: is_dir",  # It lies below files/, and looks only into the package.
    *("sources/tables/package.py: open", "sources/outlines/office.py: open"),  # A member of an archive in memory.
    "tui/tabs/linking.py: unlink",  # A rule from a case.
    *(f"tui/tabs/{name}.py: open" for name in ("base", "coverage", "tokens")),  # The line in which a person types.
}


def calls_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "open":
            yield "open"
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in PATH_METHODS:
            if not (node.func.attr == "resolve" and node.args):  # That of a path takes no argument.
                yield node.func.attr
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("os", "os.path"):
            yield from {ast.unparse(node)} - NAMES_ONLY
        elif isinstance(node, ast.ImportFrom) and node.module in ("os", "os.path"):
            yield from {f"{node.module}.{alias.name}" for alias in node.names} - NAMES_ONLY


def test_only_files_calls_the_operating_system():
    outside = [path for path in PACKAGE.rglob("*.py") if not path.is_relative_to(PACKAGE / "files")]
    found = {f"{path.relative_to(PACKAGE)}: {call}" for path in outside for call in calls_in(path.read_bytes())}
    assert sorted(found) == sorted(ALLOWED)


@pytest.mark.parametrize(
    "source",
    ["open(name)", "path.read_bytes()", "path.resolve()", "os.scandir(name)", "os.path.isdir", "from os import fork"],
)
def test_each_way_to_call_is_found(source):
    assert list(calls_in(source))
