"""What a missing input is called, and what a person can do about it."""

from workbench.model import Cause, Missing
from workbench.model.message import Message


def headline(missing: Missing) -> str:
    if missing.cause is Cause.DEFERRED:
        return Message("Put off in the configuration")
    if missing.cause is Cause.HALTED:
        return Message('Waits for the gate "{gate}"', gate=missing.input)
    if missing.cause is Cause.CRASHED:
        return Message('The gate "{gate}" crashed', gate=missing.input)
    if missing.cause in (Cause.MALFORMED, Cause.UNREADABLE, Cause.UNKNOWN_FORMAT, Cause.TOO_LARGE):
        return Message('Cannot read "{input}"', input=missing.input)
    return Message('Needs input "{input}"', input=missing.input)


def expected_shape(missing: Missing) -> str:
    """In a text file, a list in brackets would be read as one long entry, which matches nothing."""
    if missing.wants_entries and (missing.path or "").lower().endswith(".txt"):
        return Message("one entry on each line, without quotes, commas or brackets")
    return missing.expected


def remedy(missing: Missing) -> str:
    """Which file to open, and what to do there."""
    at = missing.location
    if missing.cause is Cause.HALTED:
        return Message('Make the gate "{gate}" pass first.', gate=missing.input)
    if missing.cause is Cause.CRASHED:
        return Message("Report this error to whoever wrote the gate's kind.")
    if at is None:
        return Message('Open the configuration and check what "{input}" reads.', input=missing.input)
    match missing.cause:
        case Cause.UNDECLARED:
            return Message('Open {file} and declare "{input}" under inputs.', file=at.path, input=missing.input)
        case Cause.DEFERRED:
            return Message("Do the work that was put off, then remove the deferral at {file}.", file=missing.where)
        case Cause.NO_FILE if any(wildcard in at.path for wildcard in "*?[{"):
            return Message("Add a file that matches {pattern}, or mend that pattern.", pattern=at.path)
        case Cause.NO_FILE:
            return Message("Create {file}, or mend its path in the configuration.", file=at.path)
        case Cause.NO_KEY:
            return Message("Open {file} and add the missing key, with its values.", file=missing.where)
        case Cause.EMPTY:
            return Message("Open {file} and fill it in.", file=missing.where)
        case Cause.TOO_FEW:
            return Message("Open {file} and add more entries.", file=missing.where)
        case Cause.TOO_LARGE:
            return Message("Split {file} into smaller files.", file=at.path)
        case Cause.OUTSIDE_ROOT:
            return Message("Move {file} into the project.", file=at.path)
        case Cause.UNKNOWN_FORMAT:
            return Message("In the configuration, give {file} a `format:` or exclude it.", file=at.path)
    return Message("Open {file} and mend what is named above.", file=missing.where)
