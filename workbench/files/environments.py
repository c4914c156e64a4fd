"""The ways in which installed packages lead back into a project's own files."""

import os
import re
from contextlib import suppress
from pathlib import Path

from workbench.files.folders import ENVIRONMENTS


def links_into(packages: Path, project: Path) -> bool:
    """Whether a link among these installed packages leads into the project, as that of a workspace package does."""
    waiting = [str(packages)]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if entry.is_symlink():
                    real = Path(os.path.realpath(entry))
                    if real.is_relative_to(project) and not real.is_relative_to(packages):
                        return True
                elif entry.is_dir():
                    waiting.append(entry.path)
    return False


def editable_folders(environment: Path, project: Path) -> list[str]:
    """The folders of the project from which a Python environment imports packages that are installed as editable."""
    found: list[Path] = []
    for packages in environment.glob("lib/python*/site-packages"):
        for listing in packages.glob("*.pth"):
            found += [packages / line for line in _text(listing).splitlines() if line.startswith(("/", "."))]
        # setuptools and hatchling may instead write a module that maps each package to its place.
        for finder in (*packages.glob("__editable__*.py"), *packages.glob("_editable_impl_*.py")):
            for place in map(Path, re.findall(r"'(/[^']+)'", _text(finder))):
                found.append(place.parent.parent if place.name == "__init__.py" else place.parent)
    inside = (real for one in found if (real := Path(os.path.realpath(one))).is_relative_to(project))
    return sorted({str(one) for one in inside if set(ENVIRONMENTS).isdisjoint(one.relative_to(project).parts)})


def _text(path: Path) -> str:
    with suppress(OSError):
        return os.fsdecode(path.read_bytes())
    return ""
