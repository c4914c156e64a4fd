"""The workbench, called from Python."""

from collections.abc import Iterable
from pathlib import Path

from workbench.engine.project import Project
from workbench.engine.run import run_once
from workbench.model import Report


def check(
    root: str | Path | None = None,
    *,
    config: str | Path | None = None,
    subjects: str | Iterable[str] = (),
    gates: str | Iterable[str] = (),
    allow_outside_root: bool = False,
) -> Report:
    """Run the gates once, as `workbench check` does, but print nothing, write no file and never fork.

    Raises `WorkbenchError` where the command would exit with 2. Every verdict is returned, never raised.
    """
    project = Project.find(root, config, allow_outside=allow_outside_root)
    return run_once(project.engine(), _names(subjects), _names(gates)).report


def _names(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
