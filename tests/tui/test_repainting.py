"""Only changed lines are painted again, and the screen is still what painting everything would give."""

import random

import pytest

from tests.driving import STORIES, running
from workbench.tui import screen
from workbench.tui.widgets.line_view import LineView

SCENE = "content/dawn/one.yml"


def painted(app):
    return [list(strip.simplify()) for strip in app.app.screen._compositor.render_strips()]


@pytest.mark.parametrize("seed", range(2))
async def test_no_line_is_left_behind_by_saves_and_keys(project, monkeypatch, seed):
    monkeypatch.setattr(screen, "_READING_SECONDS", 0)
    monkeypatch.setattr("workbench.tui.tabs.proofs.Proofs.prove_first", lambda *_: None)
    rng = random.Random(seed)
    async with running(project.write(STORIES), (80, 16)) as app:
        for step in range(20):
            if rng.random() < 0.5:
                runs, lines = app.app.snapshot.runs, [f"a{n}: 빨리 회복\n" for n in range(rng.choice([0, 1, 3, 30]))]
                project.write({SCENE: f"step: {step}\n" * (step % 2) + f"s{step}: 쉼\n" + "".join(lines)})
                await app.until(lambda runs=runs: app.app.snapshot.runs > runs)
            else:
                await app.press(rng.choice(["j", "k", "G", "g", "n", "z", "enter", "escape", "v", "T"]))
            await app.pilot.pause()
            line_by_line = painted(app)
            for view in app.app.screen.query(LineView):
                view.refresh()
            assert painted(app) == line_by_line, step
