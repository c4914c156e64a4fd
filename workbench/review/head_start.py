"""Halves the first run of a large project: a second process works through the subjects from the last one back.

A result from there is taken only if the session's own files give the same answers that it rests on.
"""

import base64
import pickle
import threading
from functools import lru_cache
from typing import Any

from workbench.config.load import load_config
from workbench.engine.engine import Engine, Task
from workbench.engine.project import Project
from workbench.engine.workspace import Answers, Workspace
from workbench.files.answering import AnsweringProcess, answer_lines
from workbench.gates.registry import BUILT_IN
from workbench.model import Result, ResultKey
from workbench.sources.source import Source


class HeadStart:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._engine: Engine | None = None
        self._process: AnsweringProcess | None = None
        self._reached: set[str] = set()
        """The subjects that the session has begun."""
        self._ready: dict[ResultKey, tuple[Result, Answers]] = {}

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
        for subject in subjects:
            question = (self._project, config.path, config.text, subject)
            line = "" if subject in self._reached else process.ask(_packed(question))
            if not line.endswith("\n"):
                break
            self._ready.update(_unpacked(line))
        process.stop()


def _packed(value: object) -> str:
    return base64.b64encode(pickle.dumps(value)).decode()


def _unpacked(line: str) -> Any:
    return pickle.loads(base64.b64decode(line))


@lru_cache(maxsize=1)
def _engine(project: Project, config_path: str, config_text: str) -> Engine:
    return Engine(load_config(Source(config_path, config_text)), Workspace(project.disk()))


def _answer(line: str) -> str:
    *configuration, subject = _unpacked(line)
    engine = _engine(*configuration)
    # The session needs the index of shared files itself, and an outcome's detail may be any object.
    gates = [gate.id for gate in engine.config.gates.values() if not engine.resolver.pools.token_lists(gate)]
    tasks = filter(None, (engine.tasks().get((subject, gate)) for gate in gates))
    done = {
        task.key: engine.with_answers(task)
        for task, result in engine.results_once(tasks)
        if result.outcome.detail is None
    }
    return _packed(done)


if __name__ == "__main__":
    answer_lines(_answer)
