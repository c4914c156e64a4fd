"""Errors that a person can act on. Front ends print them and exit with the usage code."""

from collections.abc import Iterable
from typing import NamedTuple

from workbench.model.finding import Location
from workbench.model.message import Message, joined


class WorkbenchError(Exception):
    """The message says what happened, where, and what would resolve it."""


class Problem(NamedTuple):
    location: Location
    message: str

    def __str__(self) -> str:
        return joined(": ", (str(self.location), self.message))


class ConfigError(WorkbenchError):
    """Everything that is wrong with a configuration file, at once."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(joined("\n", map(str, self.problems)))


def too_new(what: object, version: object, known: int) -> str | None:
    """Why something that a newer workbench wrote is not read, or None if its version is not newer."""
    if isinstance(version, int) and version > known:
        return Message(
            "{what} has version {version}, and this workbench reads up to {known}. It is left untouched: upgrade.",
            what=what,
            version=version,
            known=known,
        )
    return None


def refuse_newer(what: object, version: object, known: int) -> None:
    if why := too_new(what, version, known):
        raise WorkbenchError(why)
