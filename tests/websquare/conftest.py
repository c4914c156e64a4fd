import os
import shutil

import pytest

from tests.support import Sandbox, cli
from tests.websquare.recipe import PACKAGES


@pytest.fixture
def recipe(tmp_path):
    """A copy of the sample, as a user gets it."""
    assert cli("demo", "websquare", "--to", tmp_path / "recipe").code == 0
    return Sandbox(tmp_path / "recipe")


@pytest.fixture
def installed(recipe):
    """The same after `npm install`."""
    if not (shutil.which("node") and PACKAGES.is_dir()):
        reason = "the recipe's packages are not installed: run `make recipe`"
        (pytest.fail if os.environ.get("WORKBENCH_REQUIRE_NODE") else pytest.skip)(reason)
    (recipe.root / "node_modules").symlink_to(PACKAGES)
    return recipe
