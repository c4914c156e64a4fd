"""The dates that testers type beside a result."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAME = re.compile("|".join(_MONTHS), re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4}|\d\d(?=\.))\s*[-./년]\s*(\d\d?)\s*[-./월]\s*(\d\d?)(?!\d)|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)(?:[-./](\d\d?)[-./](\d{4})|/(\d\d?)/(\d\d))(?!\d)")
_DAY_AND_YEAR = re.compile(r"(?<!\d)(\d\d?)\D+(\d{4}|\d\d)(?![\d:])")
_SERIAL = re.compile(r"[3-6]\d{4}(?:\.\d+)?")
_CLOCK = re.compile(r"(오후)?\s*(\d\d?):(\d\d)(?::(\d\d))?\s*(pm)?", re.IGNORECASE)


@lru_cache(maxsize=1024)
def time_in(text: str) -> datetime | None:
    """In local time. A day alone stands for its end, and one such as 03/04/2026 for the earlier of its readings."""
    clock = timedelta(days=1, seconds=-1)
    if time := _CLOCK.search(text):
        hours = int(time[2]) % 12 + 12 if time[1] or time[5] else int(time[2])
        clock = timedelta(hours=hours, minutes=int(time[3]), seconds=int(time[4] or 59))
    for year, month, day in _readings(text):
        try:
            return (datetime(year + 2000 if year < 100 else year, month, day) + clock).astimezone(UTC)
        except (ValueError, OverflowError):
            continue
    return None


def has_clock(text: str) -> bool:
    return bool(_CLOCK.search(text))


def _readings(text: str) -> list[tuple[int, int, int]]:
    """Each year, month and day that it may mean, the earliest first."""
    if _SERIAL.fullmatch(text):  # A spreadsheet's count of days.
        date = datetime(1899, 12, 30) + timedelta(days=float(text))
        return [(date.year, date.month, date.day)]
    if match := _YEAR_LAST.search(text):
        first, second, year = (int(part) for part in match.groups() if part)
        return sorted([(year, first, second), (year, second, first)])
    if match := _YEAR_FIRST.search(text):
        year, month, day = (int(part) for part in match.groups() if part)
        return [(year, month, day)]
    if (name := _MONTH_NAME.search(text)) and (match := _DAY_AND_YEAR.search(text)):
        return [(int(match[2]), _MONTHS.index(name[0].lower()) + 1, int(match[1]))]
    return []
