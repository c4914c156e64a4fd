"""Where a project is: its root and its configuration file."""

import os
from dataclasses import dataclass
from pathlib import Path

from workbench.config.load import load_config
from workbench.config.model import FILE_NAME, Config
from workbench.engine.engine import Engine
from workbench.engine.workspace import Workspace
from workbench.files import kind_of
from workbench.files.base import Files
from workbench.files.disk import Disk, real_path
from workbench.model import Blocked, ConfigError, Location, Problem, WorkbenchError
from workbench.model.message import Message
from workbench.sources.decoding import decode
from workbench.sources.source import Source


@dataclass(frozen=True)
class Project:
    root: Path
    config_file: Path
    allow_outside: bool = False

    @classmethod
    def find(
        cls, root: str | Path | None = None, config: str | Path | None = None, *, allow_outside: bool = False
    ) -> "Project":
        """The root defaults to the configuration's folder, and the configuration to the nearest one."""
        if root is not None and kind_of(root) != "folder":
            raise WorkbenchError(Message("The root {root} is not a folder.", root=root))
        if config is not None:
            file = Path(config).absolute()
            if kind_of(file) is None:
                raise WorkbenchError(Message("The configuration file {config} does not exist.", config=config))
        else:
            start = real_path(root or ".")
            found = _first_configured([start] if root is not None else [start, *start.parents])
            if found is None:
                where = Message("in {root}", root=root) if root is not None else Message("here or in a folder above")
                raise WorkbenchError(
                    Message(
                        "There is no {file_name} {where}. Run `workbench init` to write one, or `workbench demo`"
                        " to look around first.",
                        file_name=FILE_NAME,
                        where=where,
                    )
                )
            file = found / FILE_NAME
        file = real_path(file.parent) / file.name
        return cls(real_path(root) if root is not None else file.parent, file, allow_outside)

    @classmethod
    def above(cls, folder: Path, *, allow_outside: bool = False) -> "Project | None":
        """The project of the nearest configuration in this folder or above it."""
        root = _first_configured([folder, *folder.parents])
        return cls(root, root / FILE_NAME, allow_outside) if root else None

    @property
    def config_path(self) -> str:
        """The configuration file as reports name it: relative to the root, like every path."""
        return Path(os.path.relpath(self.config_file, self.root)).as_posix()

    def disk(self) -> Disk:
        return Disk(self.root, allow_outside=self.allow_outside, config_path=self.config_path)

    def config_source(self, files: Files | None = None) -> Source:
        """The text of the configuration, from the disk unless other files are given."""
        try:
            return decode(self.config_path, (files or self.disk()).read(self.config_path))
        except Blocked as error:
            raise ConfigError([Problem(Location(self.config_path), error.detail)]) from None

    def config(self) -> Config:
        return load_config(self.config_source())

    def engine(self) -> Engine:
        return Engine(self.config(), Workspace(self.disk()))


def _first_configured(folders: list[Path]) -> Path | None:
    return next((folder for folder in folders if kind_of(folder / FILE_NAME)), None)
