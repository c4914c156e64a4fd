import pytest

from tests.driving import STORIES, wait_for
from workbench.engine.engine import Engine
from workbench.engine.project import Project
from workbench.engine.session import Session

SCENE = "content/dawn/one.yml"
GENTLE = ("dawn", "gentle")


class Live:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.snapshots = []
        self.session = Session.on_disk(Project.find(sandbox.root), self.snapshots.append)

    def until(self, condition):
        return wait_for(lambda: self.snapshots and condition(self.snapshots[-1]) and self.snapshots[-1])

    def catches_up(self):
        """Wait until the live report is what a cold run gives now."""
        cold = self.sandbox.check().to_json()
        return self.until(lambda snapshot: snapshot.is_settled and snapshot.report.to_json() == cold).report.by_key


@pytest.fixture
def live(project):
    live = Live(project.write(STORIES))
    live.session.start()
    live.catches_up()
    yield live
    live.session.stop()


def test_each_atomic_save_reruns_the_gate(project, live):
    for text, verdict in [("빨리 회복", "FAIL"), ("쉬어요", "PASS"), ("빨리 회복해요", "FAIL")]:
        project.write({f"{SCENE}.tmp": f"text: {text}\n"})
        (project.root / f"{SCENE}.tmp").replace(project.root / SCENE)
        assert live.catches_up()[GENTLE].verdict == verdict


def test_a_half_typed_file_blocks_until_it_is_whole(project, live):
    project.write({SCENE: 'text: "쉬어'})
    assert live.catches_up()[GENTLE].verdict == "BLOCKED"
    project.write({SCENE: 'text: "쉬어요"'})
    assert live.catches_up()[GENTLE].verdict == "PASS"


def test_a_broken_configuration_keeps_the_old_results_as_stale(project, live):
    project.edit("workbench.yml", "kind: forbid", "kind: forbidd")
    broken = live.until(lambda snapshot: any("forbidd" in problem.message for problem in snapshot.problems))
    assert broken.is_stale(GENTLE)
    assert broken.report.by_key[GENTLE].verdict == "PASS"
    project.write({SCENE: "text: 빨리 회복\n"}).edit("workbench.yml", "forbidd,", "forbid,")
    assert live.catches_up()[GENTLE].verdict == "FAIL"


def test_a_folder_that_is_deleted_and_made_again_is_still_watched(project, live):
    project.write({"content": None})
    assert live.catches_up()[GENTLE].verdict == "BLOCKED"
    project.write({SCENE: "text: 쉬어요\n"})
    assert live.catches_up()[GENTLE].verdict == "PASS"
    project.write({"content/dawn/two.yml": "text: 빨리 회복\n"})
    assert live.catches_up()[GENTLE].verdict == "FAIL"


def test_subjects_come_and_go(project, live):
    project.write({"subjects/noon.yml": "forbidden: [어서]\n", "content/noon/a.yml": "text: 어서\n"})
    assert live.catches_up()["noon", "gentle"].verdict == "FAIL"
    project.write({"subjects/noon.yml": None})
    assert ("noon", "gentle") not in live.catches_up()


def test_a_branch_switch_gives_the_results_of_that_branch(project, live):
    project.commit()
    project.git("checkout", "-q", "-b", "other")
    project.write({"content/dawn": None, "content/dawn/new.yml": "text: 빨리 회복\n", "subjects/dusk.yml": None})
    project.edit("workbench.yml", "id: syntax", "id: parses").commit()
    for branch, verdict in [("main", "PASS"), ("other", "FAIL"), ("main", "PASS")]:
        project.git("checkout", "-q", branch)
        assert live.catches_up()[GENTLE].verdict == verdict


def test_an_edit_to_the_target_of_a_link_is_seen(project, live):
    project.write({"elsewhere/real.yml": "text: 쉬어요\n"})
    (project.root / "content/dawn/link.yml").symlink_to(project.root / "elsewhere/real.yml")
    assert live.catches_up()[GENTLE].outcome.checked["files"] == 2
    project.write({"elsewhere/real.yml": "text: 빨리 회복\n"})
    assert live.catches_up()[GENTLE].verdict == "FAIL"


def test_a_burst_of_saves_ends_on_the_last_one(project, live):
    for number in range(60):
        project.write({SCENE: f"text: {'쉬어요' if number % 2 == 0 else '빨리 회복'} {number}\n"})
    assert live.catches_up()[GENTLE].outcome.findings[0].context == "빨리 회복 59"
    numbers = [snapshot.number for snapshot in live.snapshots]
    assert numbers == sorted(set(numbers))


def test_while_paused_a_change_marks_only_its_results_stale(project, live):
    live.session.pause(True)
    live.until(lambda snapshot: snapshot.paused)
    project.write({SCENE: "text: 빨리 회복\n"})
    paused = live.until(lambda snapshot: snapshot.stale)
    assert paused.stale == {GENTLE, ("dawn", "syntax")}
    assert paused.report.by_key[GENTLE].verdict == "PASS"
    live.session.pause(False)
    assert live.catches_up()[GENTLE].verdict == "FAIL"


def test_an_internal_error_makes_every_result_stale(project, live, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "refresh", lambda *_: 1 / 0)
        project.write({SCENE: "text: 빨리 회복\n"})
        assert live.until(lambda snapshot: snapshot.problems).is_stale(GENTLE)
    live.session.rerun()
    assert live.catches_up()[GENTLE].verdict == "FAIL"


def test_a_configuration_outside_the_root_is_read_and_watched(project, tmp_path_factory):
    config = tmp_path_factory.mktemp("elsewhere") / "rules.yml"
    (project.write(STORIES).root / "workbench.yml").rename(config)
    snapshots = []
    session = Session.on_disk(Project.find(project.root, config), snapshots.append)
    session.start()
    try:
        wait_for(lambda: snapshots and GENTLE in snapshots[-1].report.by_key)
        config.write_text(config.read_text("utf-8").replace("id: gentle", "id: calm"), "utf-8")
        assert wait_for(lambda: snapshots[-1].report.find("dawn", "calm")).verdict == "PASS"
    finally:
        session.stop()
