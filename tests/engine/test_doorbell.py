import sys
from contextlib import closing

import pytest

from workbench.files.doorbell import Doorbell


@pytest.mark.skipif(sys.platform != "linux", reason="the bell uses inotify")
def test_it_rings_once_for_a_save_and_not_for_a_read(tmp_path):
    file = tmp_path / "장면.yml"
    file.write_text("a: 1")
    with closing(Doorbell()) as bell:
        bell.wire([str(tmp_path)])
        file.read_text()
        assert not bell.wait(0)
        file.write_text("a: 2")
        assert [bell.wait(0), bell.wait(0)] == [True, False]


def test_a_bell_that_cannot_hear_every_folder_never_says_that_all_is_quiet(tmp_path):
    with closing(Doorbell()) as bell:
        bell.wire([str(tmp_path), str(tmp_path / "gone")])
        assert not bell.is_wired
        assert bell.wait(0)
