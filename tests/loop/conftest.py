import pytest

from tests.loop.support import Loop


@pytest.fixture
def loop(project, tmp_path):
    return Loop(project, tmp_path)
