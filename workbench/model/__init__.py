"""Verdicts, findings and locations. Nothing here does I/O."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workbench.model.errors import ConfigError, Problem, WorkbenchError
    from workbench.model.finding import Finding, Location
    from workbench.model.missing import Blocked, Cause, Missing, Step
    from workbench.model.outcome import Outcome, blocked, combined, judged, unproven
    from workbench.model.report import Report, Result, ResultKey
    from workbench.model.verdict import ExitCode, Verdict
else:

    def __getattr__(name):
        """Import on first use: a hook process needs only the verdicts, and has no time for the rest."""
        for module in ("verdict", "finding", "errors", "missing", "outcome", "report") if name in __all__ else ():
            if value := vars(import_module(f"{__name__}.{module}")).get(name):
                return globals().setdefault(name, value)
        raise AttributeError(name)


__all__ = [
    "Blocked",
    "Cause",
    "ConfigError",
    "ExitCode",
    "Finding",
    "Location",
    "Missing",
    "Outcome",
    "Problem",
    "Report",
    "Result",
    "ResultKey",
    "Step",
    "Verdict",
    "WorkbenchError",
    "blocked",
    "combined",
    "judged",
    "unproven",
]
