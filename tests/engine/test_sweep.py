"""Changes that the system does not report."""

import mmap
import os
import random

import pytest

from tests.driving import wait_for
from tests.engine.test_incremental import START, change
from tests.engine.test_live import Live
from workbench.engine.engine import Engine
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace
from workbench.files import watched_disk, watcher
from workbench.files.watched_disk import WatchedDisk

PAGES = {
    "workbench.yml": """
        version: 1
        gates:
          - {id: calm, kind: forbid, tokens: {files: tokens.txt}, in: {files: "**/*.md", exclude: vendor/**}}
    """,
    "tokens.txt": "hurry\n",
    "pages/a.md": "Sleep\n",
    "vendor/lib/deep/b.md": "hurry\n",
}
CALM = ("project", "calm")


@pytest.fixture
def start():
    started = []

    def start(sandbox):
        started.append(live := Live(sandbox))
        live.session.start()
        live.catches_up()
        return live

    yield start
    for live in started:
        live.session.stop()


def swept_engine(project):
    disk = WatchedDisk(project.root)
    engine = Engine(Project.find(project.root).config(), Workspace(disk))
    engine.run()
    return disk, engine


@pytest.mark.parametrize("seed", range(8))
def test_sweeps_alone_keep_the_results_equal_to_a_cold_run(project, seed):
    disk, engine = swept_engine(project.write(START))
    rng = random.Random(seed)
    for _ in range(25):
        for _ in range(rng.randint(1, 3)):
            change(project, rng)
        engine.refresh(disk.sweep())
        assert engine.run().to_json() == project.check().to_json()
        engine.sweep()


def test_with_no_events_at_all_a_session_ends_equal_to_a_cold_run(project, start, monkeypatch):
    monkeypatch.setenv("WATCHFILES_FORCE_POLLING", "1")
    monkeypatch.setattr(watcher, "watch", None)
    live, rng = start(project.write(START)), random.Random(3)
    first = live.snapshots[-1].report
    for _ in range(30):
        change(project, rng)
    assert live.catches_up() != first.by_key
    assert live.snapshots[-1].polling


def test_a_write_that_leaves_the_same_time_stamp_is_found_by_content(project, monkeypatch):
    monkeypatch.setattr(watched_disk, "_status", lambda path: "a clock that stands still")
    disk, _ = swept_engine(project.write(PAGES))
    assert disk.sweep() == set()
    project.write({"pages/a.md": "hurry\n"})
    assert disk.sweep() == {"pages/a.md"}


def test_an_unchanged_file_is_not_read_again_once_its_time_stamp_is_old(project, monkeypatch):
    monkeypatch.setattr(watched_disk, "COARSEST_STAMP_SECONDS", 0)
    monkeypatch.setattr(watched_disk, "WRITE_BACK_SECONDS", 0)
    disk, _ = swept_engine(project.write(PAGES))
    disk.sweep()
    monkeypatch.setattr(os, "open", None)
    assert disk.sweep() == set()


def test_a_second_write_through_a_memory_map_is_found(project, monkeypatch):
    monkeypatch.setattr(watched_disk, "COARSEST_STAMP_SECONDS", 0)
    page = project.write({**PAGES, "pages/a.md": "quiet\n"}).root / "pages/a.md"
    with page.open("r+b") as file, mmap.mmap(file.fileno(), 0) as mapped:
        mapped[:5] = b"still"
        disk, _ = swept_engine(project)
        assert disk.sweep() == set()
        mapped[:5] = b"hurry"
        assert disk.sweep() == {"pages/a.md"}


def test_an_edit_through_a_hard_link_shows_and_the_header_says_polling(project, start, tmp_path):
    other = tmp_path / "elsewhere.md"
    other.hardlink_to(project.write(PAGES).root / "pages/a.md")
    live = start(project)
    other.write_text("hurry\n")
    assert live.catches_up()[CALM].verdict == "FAIL"
    assert live.until(lambda snapshot: snapshot.polling)


def test_a_link_that_comes_to_lead_to_a_folder_is_found(project, monkeypatch):
    monkeypatch.setattr(watched_disk, "COARSEST_STAMP_SECONDS", 0)
    (project.write({**PAGES, ".store/keep": ""}).root / "pages/more").symlink_to("../.store/more")
    disk, engine = swept_engine(project)
    disk.sweep()
    project.write({".store/more/c.md": "hurry\n"})
    engine.refresh(disk.sweep())
    assert engine.run().by_key[CALM].verdict == "FAIL"


def test_an_edit_anywhere_in_a_fingerprinted_tree_is_found(project):
    disk = WatchedDisk(project.write({"src/deep/a.py": "1"}).root)
    disk.tree("", ())
    assert disk.sweep() == set()
    project.write({"src/deep/a.py": "22"})
    assert disk.sweep() == {"src/deep/a.py"}


def test_a_system_that_refuses_watches_is_polled(project, start, monkeypatch):
    def refuse(*arguments):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr(watcher, "watch", refuse)
    live = start(project.write(PAGES))
    project.write({"pages/new.md": "hurry\n"})
    assert live.catches_up()[CALM].verdict == "FAIL"
    assert wait_for(lambda: live.snapshots[-1].polling)


@pytest.mark.parametrize("exclude", ["vendor", "vendor/*", "vendor/**", "vendor/**/*", '"**/vendor"'])
def test_an_excluded_folder_is_counted_and_not_entered(project, exclude):
    disk, engine = swept_engine(project.write(PAGES).edit("workbench.yml", "vendor/**", exclude))
    outcome = engine.run().by_key[CALM].outcome
    assert (outcome.verdict, outcome.skipped) == ("PASS", {"excluded folders": 1})
    assert not any("vendor" in folder.removeprefix(str(project.root)) for folder in disk.folders)


@pytest.mark.parametrize("exclude", ["vendor/*.md", "vendor/*/*/*/*", "vendor/**/*.txt"])
def test_a_folder_that_is_only_partly_excluded_is_still_read(project, exclude):
    assert project.write(PAGES).edit("workbench.yml", "vendor/**", exclude).outcome().verdict == "FAIL"


def test_an_input_with_only_excluded_folders_is_blocked(project):
    outcome = project.write(PAGES).write({"pages": None}).outcome()
    assert (outcome.verdict, outcome.reason) == ("BLOCKED", "exclude leaves none of the 1 file that match")


def test_a_pattern_that_matches_nothing_is_missing_although_it_passes_an_excluded_folder(project):
    outcome = project.write(PAGES).edit("workbench.yml", '"**/*.md"', '["**/*.md", "**/guides/*.txt"]').outcome()
    assert (outcome.verdict, outcome.missing[0].path) == ("BLOCKED", "**/guides/*.txt")


def test_a_sweep_gives_way_to_saves_only_once(project, monkeypatch):
    monkeypatch.setattr(watched_disk, "_PATHS_A_TURN", 1)
    disk, _ = swept_engine(project.write(PAGES))
    project.write({"pages/a.md": "hurry\n"})
    watching, waits = watcher.DiskWatcher(disk), []
    watching._last_event = float("inf")
    monkeypatch.setattr(watching._stopped, "wait", waits.append)
    assert disk.sweep(watching._give_way) == {"pages/a.md"}
    assert len(waits) == 1
