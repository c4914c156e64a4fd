"""An engine for work in the background, so that the live session's own is always free for a save."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from workbench.config.model import Config
from workbench.engine.engine import Engine
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace


class SecondEngine:
    def __init__(self, project: Project) -> None:
        self.workspace = Workspace(project.disk())
        self._engine: Engine | None = None
        self._turn = threading.Lock()

    @contextmanager
    def using(self, config: Config) -> Iterator[Engine]:
        """An engine on the files as they are now. Other threads wait until the block ends."""
        with self._turn:
            if self._engine is None or self._engine.config is not config:
                self._engine = Engine(config, self.workspace)
            self._engine.refresh()
            yield self._engine
            self._engine.sweep()
            self._engine.release_older()
