"""Proofs from a process of their own. On a thread, a long one would take half the interpreter from each save."""

import json
import pickle
from functools import lru_cache
from pathlib import Path

from workbench.config.load import load_config
from workbench.config.model import Config
from workbench.engine.project import Project
from workbench.files.answering import AnsweringProcess, answer_lines
from workbench.model import Result
from workbench.review.prove import Proof, prove
from workbench.review.second_engine import SecondEngine
from workbench.sources.source import Source


class Prover:
    """One thread at a time may ask for a proof."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._process: AnsweringProcess | None = None

    def proof_of(self, result: Result, config: Config) -> Proof | None:
        """None if the files no longer give this result, or the process was stopped."""
        process = self._process = self._process or AnsweringProcess(__name__)
        project, source = self._project, config.node.source
        question = {
            "project": [str(project.root), str(project.config_file), project.allow_outside],
            "config": [source.path, source.text],
            "result": result.to_json(),
        }
        line = process.ask(json.dumps(question))
        if not line:
            self.stop()
        answer = json.loads(line or "null")
        return pickle.loads(bytes.fromhex(answer)) if answer else None

    def stop(self) -> None:
        """Free the process's memory. The next proof starts another."""
        process, self._process = self._process, None
        if process:
            process.stop()


@lru_cache(maxsize=1)
def _engine(root: str, config_file: str, allow_outside: bool) -> SecondEngine:
    return SecondEngine(Project(Path(root), Path(config_file), allow_outside))


@lru_cache(maxsize=1)
def _config(path: str, text: str) -> Config:
    return load_config(Source(path, text))


def _answer(line: str) -> str:
    question = json.loads(line)
    result = question["result"]
    with _engine(*question["project"]).using(_config(*question["config"])) as engine:
        task = engine.tasks().get((result["subject"], result["gate"]))
        if task is None or json.dumps(engine.result(task).to_json()) != json.dumps(result):
            return "null"
        proof = prove(engine, task)
    return json.dumps(pickle.dumps(proof).hex())  # As JSON, its messages could no longer be translated.


if __name__ == "__main__":
    answer_lines(_answer)
