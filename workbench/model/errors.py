"""Errors that a person can act on. Front ends print them and exit with the usage code."""

from collections.abc import Iterable
from typing import NamedTuple

from workbench.model.finding import Location


class WorkbenchError(Exception):
    """The message says what happened, where, and what would resolve it."""


class Problem(NamedTuple):
    location: Location
    message: str

    def __str__(self) -> str:
        return f"{self.location}: {self.message}"


class ConfigError(WorkbenchError):
    """Everything that is wrong with a configuration file, at once."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))
