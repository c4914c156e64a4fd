"""Verdicts, findings and locations. Nothing here does I/O."""

from workbench.model.errors import ConfigError, Problem, WorkbenchError
from workbench.model.finding import Finding, Location
from workbench.model.missing import Blocked, Cause, Missing, Step
from workbench.model.outcome import Outcome, blocked, combined, judged, unproven
from workbench.model.report import Report, Result
from workbench.model.verdict import ExitCode, Verdict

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
    "Step",
    "Verdict",
    "WorkbenchError",
    "blocked",
    "combined",
    "judged",
    "unproven",
]
