"""Lab work beside a live session, on neither the engine's thread nor the app's."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from workbench.engine.engine import Engine, Task
from workbench.engine.plan import Plan
from workbench.engine.session import Session
from workbench.review.lab.materials import Materials, is_about_tokens

T = TypeVar("T")


class Latest:
    """Runs one job at a time. A new job cancels one that has not begun, so typing builds no queue."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._last: Future[Any] = Future()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()

        def run() -> None:
            with self._turn:
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(job())
                    except Exception as error:
                        future.set_exception(error)

        self._last.cancel()
        self._last = future
        # A daemon, because a session that has stopped never answers.
        threading.Thread(target=run, name="lab", daemon=True).start()
        return future


def gather_live(session: Session) -> Materials:
    """Asks for one plan at a time, so that a save waits for one at most."""

    def plan(key: tuple[str, str], engine: Engine) -> tuple[Task, Plan] | None:
        task = engine.tasks().get(key)
        return (task, engine.plan(task)) if task else None

    tasks = session.ask(lambda engine: list(engine.tasks().values())).result()
    asked = [session.ask(partial(plan, task.key)) for task in tasks if is_about_tokens(task)]
    return Materials([answer for future in asked if (answer := future.result())])
