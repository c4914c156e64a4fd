"""The four verdicts, and the exit codes that they become."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum


class ExitCode(IntEnum):
    PASS = 0
    FAIL = 1
    USAGE = 2
    NOT_PROVEN = 3
    HALT = 14


class Verdict(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"
    BLOCKED = "BLOCKED"
    UNPROVEN = "UNPROVEN"

    @property
    def severity(self) -> int:
        return _SEVERITY[self]

    @property
    def exit_code(self) -> ExitCode:
        if self is Verdict.PASS:
            return ExitCode.PASS
        return ExitCode.FAIL if self is Verdict.FAIL else ExitCode.NOT_PROVEN

    @staticmethod
    def overall(verdicts: Iterable["Verdict"]) -> "Verdict":
        """The worst of them. No verdict at all means that nothing was checked, which is BLOCKED."""
        return max(verdicts, key=_SEVERITY.__getitem__, default=Verdict.BLOCKED)


_SEVERITY = {Verdict.PASS: 0, Verdict.UNPROVEN: 1, Verdict.BLOCKED: 2, Verdict.FAIL: 3}
