"""Writes a first configuration from the files in a folder. It declares no file that is not there."""

from collections.abc import Sequence
from pathlib import Path

from workbench.files import kind_of
from workbench.files.disk import real_path
from workbench.files.records import write_atomically
from workbench.model import WorkbenchError
from workbench.starter.configuration import configuration
from workbench.starter.survey import Survey, survey


def write_starter(root: Path, config_file: Path, phrases: Sequence[str] = ()) -> Survey:
    """Create the configuration file, and no other. `phrases` start a word list in it."""
    if kind_of(config_file):
        raise WorkbenchError(f"{config_file} already exists, and init never overwrites. Edit it, or use --config.")
    for folder in (root, config_file.parent):
        if kind_of(folder) != "folder":
            raise WorkbenchError(f"{folder} is not a folder.")
    if not all(phrase.strip() for phrase in phrases):
        raise WorkbenchError("--forbid needs a phrase, and one is blank.")
    own, real_root = real_path(config_file), real_path(root)
    found = survey(real_root, phrases)
    inside = [own.relative_to(real_root).as_posix()] if own.is_relative_to(real_root) else []
    write_atomically(config_file, configuration(found, inside).encode())
    return found
