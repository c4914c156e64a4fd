import pytest

from workbench.sources.cases.dates import time_in


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-14",
        "2026. 3. 14.",
        "26.03.14",
        "2026년 3월 14일",
        "20260314",
        "3/14/26",
        "14.03.2026",
        "46095",
        "14 Mar 2026",
        "March 14, 2026",
        "14-Mar-26",
    ],
)
def test_a_day_however_it_is_spelled_stands_for_its_end(text):
    assert f"{time_in(text).astimezone():%F %T}" == "2026-03-14 23:59:59"


def test_an_ambiguous_day_is_the_earlier_one_and_keeps_its_time():
    assert f"{time_in('04/03/2026 2:05:00 PM').astimezone():%F %T}" == "2026-03-04 14:05:00"


@pytest.mark.parametrize("text", ["", "soon", "2026-13-45", "Android 14"])
def test_other_text_is_no_date(text):
    assert time_in(text) is None
