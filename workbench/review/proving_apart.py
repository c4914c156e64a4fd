"""Proofs from a process of their own. On a thread, a long one would take half the interpreter from each save."""

from functools import lru_cache
from typing import Any

from workbench.config.load import load_config
from workbench.config.model import Config
from workbench.engine.project import Project
from workbench.files.answering import AnsweringProcess, NoAnswer, answer_with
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
        source = config.node.source
        try:
            proof: Proof | None = process.ask(self._project, source.path, source.text, result.to_json())
        except NoAnswer:
            self.stop()
            return None
        return proof

    def stop(self) -> None:
        """Free the process's memory. The next proof starts another."""
        process, self._process = self._process, None
        if process:
            process.stop()


@lru_cache(maxsize=1)
def _engine(project: Project) -> SecondEngine:
    return SecondEngine(project)


@lru_cache(maxsize=1)
def _config(path: str, text: str) -> Config:
    return load_config(Source(path, text))


def _proof(project: Project, config_path: str, config_text: str, result: dict[str, Any]) -> Proof | None:
    with _engine(project).using(_config(config_path, config_text)) as engine:
        task = engine.tasks().get((result["subject"], result["gate"]))
        if task is None or engine.result(task).to_json() != result:
            return None
        return prove(engine, task)


if __name__ == "__main__":
    answer_with(_proof)
