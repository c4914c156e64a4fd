"""The materials of the token lab, taken from a live session."""

from functools import partial

from workbench.engine.engine import Engine, Task
from workbench.engine.plan import Plan
from workbench.engine.session import Session
from workbench.model import ResultKey
from workbench.review.lab.materials import Materials, is_about_tokens


def gather_live(session: Session) -> Materials:
    """Asks for one plan at a time, so that a save waits for one at most."""

    def plan(key: ResultKey, engine: Engine) -> tuple[Task, Plan] | None:
        task = engine.tasks().get(key)
        return (task, engine.plan(task)) if task else None

    tasks = session.ask(lambda engine: list(engine.tasks().values())).result()
    asked = [session.ask(partial(plan, task.key)) for task in tasks if is_about_tokens(task)]
    return Materials([answer for future in asked if (answer := future.result())])
