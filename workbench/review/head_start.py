"""Halves the first run of a large project: a second process works through the subjects from the last one back.

A result from there is taken only if the session's own files give the same answers that it rests on.
"""

import threading
from contextlib import suppress
from functools import lru_cache

from workbench.config.load import load_config
from workbench.engine.engine import Engine, Task
from workbench.engine.project import Project
from workbench.engine.workspace import Answers, Workspace
from workbench.files.answering import AnsweringProcess, NoAnswer, answer_with
from workbench.gates.registry import BUILT_IN
from workbench.model import Result, ResultKey
from workbench.sources.source import Source

_Results = dict[ResultKey, tuple[Result, Answers]]


class HeadStart:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._engine: Engine | None = None
        self._process: AnsweringProcess | None = None
        self._reached: set[str] = set()
        """The subjects that the session has begun."""
        self._ready: _Results = {}

    def __call__(self, engine: Engine, task: Task) -> None:
        """Give the engine the result that it is about to work out, if that is ready."""
        self._reached.add(task.subject.name)
        if self._engine is None:
            self._engine = engine
            self._start(engine)
        if engine is self._engine and (ready := self._ready.pop(task.key, None)):
            engine.adopt(task, *ready)

    def stop(self) -> None:
        self._ready.clear()
        if self._process:
            self._process.stop()

    def _start(self, engine: Engine) -> None:
        subjects = sorted((subject.name for subject in engine.subjects().found), reverse=True)
        # A plug-in may rest on more than the files.
        kinds = {check.kind for gate in engine.config.gates.values() for check in gate.checks}
        if engine.is_large and kinds.issubset(BUILT_IN):
            self._process = AnsweringProcess(__name__)
            arguments = (self._process, engine.config.node.source, subjects)
            threading.Thread(target=self._ask_for, args=arguments, name="head start", daemon=True).start()

    def _ask_for(self, process: AnsweringProcess, config: Source, subjects: list[str]) -> None:
        with suppress(NoAnswer):
            for subject in subjects:
                if subject in self._reached:
                    break
                self._ready.update(process.ask(self._project, config.path, config.text, subject))
        process.stop()


@lru_cache(maxsize=1)
def _engine_and_gates(project: Project, config_path: str, config_text: str) -> tuple[Engine, list[str]]:
    """Without the gates that search shared files, whose index the session needs itself."""
    engine = Engine(load_config(Source(config_path, config_text)), Workspace(project.disk()))
    return engine, [gate.id for gate in engine.config.gates.values() if not engine.resolver.pools.token_lists(gate)]


def _results(project: Project, config_path: str, config_text: str, subject: str) -> _Results:
    engine, gates = _engine_and_gates(project, config_path, config_text)
    tasks = filter(None, (engine.tasks().get((subject, gate)) for gate in gates))
    # An outcome's detail may be any object, so such a result cannot be sent.
    return {
        task.key: engine.with_answers(task)
        for task, result in engine.results_once(tasks)
        if result.outcome.detail is None
    }


if __name__ == "__main__":
    answer_with(_results)
