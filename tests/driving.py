"""Driving the live session and the app in tests. Waiting is for a condition, never for a time."""

import asyncio
import contextlib
import time

from textual.events import Key
from textual.keys import _character_to_key

from workbench.engine.project import Project
from workbench.tui.app import WorkbenchApp

PATIENCE = 30

STORIES = {
    "workbench.yml": """
        version: 1
        subjects: {files: "subjects/*.yml"}
        inputs:
          scenes: {files: "content/${subject.name}/*.yml"}
          tokens: {files: "${subject.file}", select: "$.forbidden[*]"}
        gates:
          - {id: gentle, title: No pressure, kind: forbid, tokens: tokens, in: scenes}
          - {id: syntax, kind: parses, in: scenes}
    """,
    "subjects/dawn.yml": "forbidden: [빨리 회복]\n",
    "subjects/dusk.yml": "forbiden: [빨리 회복]\n",
    "content/dawn/one.yml": "text: 천천히 쉬어요\n",
    "content/dusk/one.yml": "text: 괜찮아요\n",
}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came to hold"
        time.sleep(0.005)
    return value


class Driver:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def text(self):
        """What is on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def verdicts(self):
        return {key: result.verdict for key, result in self.app.snapshot.report.by_key.items()}

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def burst(self, *keys):
        """Keys that arrive together, as from a slow link or a fast typist."""
        for key in keys:
            self.app.post_message(Key(_character_to_key(key) if len(key) == 1 else key, key if len(key) == 1 else None))
        await self.call(lambda: None)

    async def call(self, function):
        """Run a function as the app would, and let the messages that it causes pass."""
        self.app.call_later(function)
        for _ in range(3):
            await self.pilot._wait_for_screen()

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"the condition never came to hold:\n{self.text}"
            await asyncio.sleep(0.01)

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))


@contextlib.asynccontextmanager
async def running(sandbox, size=(160, 50), **options):
    sandbox.saves_in_one_step = True
    app = WorkbenchApp(Project.find(sandbox.root), **options)
    async with app.run_test(size=size, notifications=True) as pilot:
        driver = Driver(app, pilot)
        await driver.until(lambda: app.snapshot.runs or app.snapshot.problems)
        await pilot.pause()
        yield driver
