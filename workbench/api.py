"""The workbench, called from Python."""

from collections.abc import Iterable
from pathlib import Path

from workbench.engine.project import Project
from workbench.model import Report


def check(
    root: str | Path | None = None,
    *,
    config: str | Path | None = None,
    subjects: str | Iterable[str] = (),
    gates: str | Iterable[str] = (),
    allow_outside_root: bool = False,
) -> Report:
    """Run the gates once, as `workbench check` does, but print nothing and write no file.

    Raises `WorkbenchError` where the command would exit with 2. Every verdict is returned, never raised.
    """
    project = Project.find(root, config, allow_outside=allow_outside_root)
    return project.engine().run(_names(subjects), _names(gates))


def _names(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
