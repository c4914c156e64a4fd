"""Compares again and again while files change, running each baseline once."""

from dataclasses import replace

from workbench.config.model import Config
from workbench.engine.engine import Engine
from workbench.engine.session import Session
from workbench.engine.workspace import Workspace
from workbench.files.git import GitError, Repository
from workbench.model.message import Message
from workbench.review.diff.compare import compare
from workbench.review.diff.model import Comparison, Side
from workbench.review.diff.sides import revision, side_of
from workbench.review.second_engine import SecondEngine
from workbench.sources.source import Source


class Follower:
    """It has an engine of its own, so that no save waits for it. One thread at a time may use it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._now = SecondEngine(session.project)
        self._opened: Side | None = None
        self._head: tuple[tuple[str, Config], Side] | None = None

    def compare(self, config: Config, *, with_head: bool) -> Comparison:
        try:
            old = self._at_head(config) if with_head else self._as_opened(config)
        except GitError as error:
            old = replace(
                self._as_opened(config), notes=(Message("There is no HEAD to compare with. {error}", error=error),)
            )
        with self._now.using(config) as engine:
            return compare(old, side_of(engine), engine.workspace)

    def source_of(self, path: str) -> Source | None:
        """The text of a file as the last comparison read it."""
        return self._now.workspace.already_read(path)

    def _at_head(self, config: Config) -> Side:
        project = self.session.project
        with Repository(project.root) as repository:
            commit = repository.commit("HEAD")
            kept = self._head
            # A note says that the current configuration stood in, and then the side depends on it.
            if kept is None or kept[0][0] != commit.id or (kept[1].notes and kept[0][1] is not config):
                side = replace(revision(project, config, repository, commit), name=f"HEAD, {commit}")
                self._head = kept = (commit.id, config), side
        return kept[1]

    def _as_opened(self, config: Config) -> Side:
        if self._opened is None:
            engine = Engine(self.session.first_config or config, Workspace(self.session.first_read))
            self._opened = side_of(engine, Message("when the app opened"))
        return self._opened
