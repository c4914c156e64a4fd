import pkgutil
import subprocess
import sys

import pytest

from tests.support import REPOSITORY
from workbench.sources import formats
from workbench.sources.formats import BUILT_IN, format_named, format_of


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_table_has_the_suffixes_of_each_format_and_the_page_lists_it(name):
    assert format_named(name).suffixes == BUILT_IN[name]
    assert f"`{name}`" in (REPOSITORY / "docs/configuration.md").read_text(encoding="utf-8")


def test_every_module_with_a_format_is_in_the_table():
    modules = {one.name.replace("_", "-") for one in pkgutil.iter_modules(formats.__path__)}
    assert modules - set(BUILT_IN) == {
        "base",
        "catalog",
        "front-matter",
        "office",
        "rule-files",
        "text-markup",
        "yaml-scalar",
    }


@pytest.mark.parametrize(("path", "name"), [("a/B.YML", "yaml"), ("a.json/b", "text"), ("a.kt", "text")])
def test_the_suffix_chooses_the_format_without_reading_the_file(path, name):
    assert format_of(path, pytest.fail).name == name


def test_only_the_format_that_is_used_is_imported():
    code = "import sys, workbench.sources.formats as table; table.formats_for('a.json'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.rpartition(".")[2] for name in loaded if ".formats." in name} == {"base", "json"}
