"""--since, as people type it."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.launch.record.dates import BadTime, parse_time

NOW = datetime(2026, 12, 25, 16, 0)  # a Friday
MOMENTS = {
    "2026-12-25 00:00": [
        *("today", " Today. ", "'today'", "since today", "Friday", "midnight", "12am"),
        *("2026-12-25", "2026/12/25", "2026.12.25", "20261225", "2026–12–25", "2026. 12. 25."),
        *("25.12.2026", "25. 12. 2026", "25.12.26", "25.12.", "25/12/2026", "25-12-2026"),
        *("12/25/2026", "12/25/26", "12/25", "25 Dec 2026", "25-Dec-26", "Dec 25, 2026"),
        *("the 25th of December", "25 dec", "25. Dec 2026", "2026年12月25日", "٢٠٢٦-١٢-٢٥"),
        "２０２６－１２－２５\u200b",
    ],
    "2026-12-25 04:30": [
        *("2026-12-25 4:30", "2026-12-25T04:30", "2026-12-25T4:30", "4:30", "04:30:00", "4.30"),
        *("4:30 a.m.", "4.30AM", "25.12.2026 4:30", "25.12.2026, 04.30", "today at 4h30"),
    ],
    "2026-12-25 09:00": ["9am", "9 AM", "today 9am", "9am today", "today 9h"],
    "2026-12-25 12:00": ["noon", "12pm"],
    "2026-12-24 14:00": ["yesterday 14:00", "yesterday, 2pm", "2 pm yesterday", "thu 14:00"],
    "2026-12-23 00:00": ["wednesday", "last Wednesday", "wed"],
    "2026-12-18 00:00": ["last friday"],
    "2026-04-03 00:00": ["03.04.2026", "3.4.2026", "2026-4-3", "3 April"],
    "2026-04-04 00:00": ["04/04/2026"],
    "2025-12-31 00:00": ["31.12", "dec 31"],
}
MINUTES_AGO = {
    90: ["1h30m", "1h 30m", "90m", "90 min", "1.5h", "1,5 h", "1 hour and 30 minutes ago"],
    60: ["1h", "1hr", "an hour ago", "last hour", "3600s"],
    7 * 1440: ["7d", "1w", "7 days ago", "last week", "a week ago"],
    60 * 1440: ["2 months", "2 meses", "2个月前"],
    3 * 1440: ["3 días", "hace 3 dias", "3天", "3天前", "72 horas", "72个小时", "3 dagen", "3dys"],
    14 * 1440: ["2 wks", "2 Wochen", "2 semanas", "2周前", "336 heures", "20160 minutos"],
    36 * 60 + 30: ["36h30"],
}


@pytest.mark.parametrize("meant", MOMENTS)
def test_a_day_or_a_time_is_read_however_it_is_written(meant):
    read = {typed: datetime.fromtimestamp(parse_time(typed, NOW)) for typed in MOMENTS[meant]}
    assert read == dict.fromkeys(read, datetime.fromisoformat(meant))


@pytest.mark.parametrize("minutes", MINUTES_AGO)
def test_so_is_a_span_of_time(minutes):
    read = {typed: NOW.timestamp() - parse_time(typed, NOW) for typed in MINUTES_AGO[minutes]}
    assert read == dict.fromkeys(read, 60 * minutes)


@pytest.mark.parametrize("typed", ["2026-12-25T04:30Z", "2026-12-25 05:30:00.000+01:00"])
def test_a_time_zone_is_obeyed(typed):
    assert parse_time(typed, NOW) == datetime(2026, 12, 25, 4, 30, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("03/04/2026", "2026-03-04 or 2026-04-03"),
        ("3-4-2026 9am", "2026-03-04 09:00 or 2026-04-03 09:00"),
        ("3/4", "2026-03-04 or 2026-04-03"),
        ("26-12-25", "2025-12-26 or 2026-12-25"),
        ("9.10", "2026-10-09 or 2026-12-25 09:10"),
        ("14h30", "14h30m or 14:30"),
        ("1,440 min", "1440 min or 1.44 min"),
        ("1.000 días", "1000 días or 1 días"),
    ],
)
def test_what_is_ambiguous_is_named_so_with_its_meanings(typed, meanings):
    with pytest.raises(BadTime) as refused:
        parse_time(typed, NOW)
    assert str(refused.value) == f"{typed} is ambiguous: write {meanings}."


@pytest.mark.parametrize(
    "typed", ["", "soon", "9", "31.02.2026", "25:00", "13/13/2026", "0000-1-1"]
)
def test_nonsense_is_refused(typed):
    with pytest.raises(BadTime, match="write it like"):
        parse_time(typed, NOW)


@pytest.mark.parametrize(
    "typed",
    [
        *("3 decades", "2 dozen", "2 weekends", "3 weekdays", "2 winters", "1 hundred"),
        *("2 hours and a half", "a half day", "5 minus", "3 décadas", "25 dic", "3 domingos"),
        *("2 horas y media", "3月", "2026年", "25日", "3天半", "3天后", "3周年"),
    ],
)
def test_a_word_that_only_begins_like_a_unit_is_refused(typed):
    with pytest.raises(BadTime, match="write it like"):
        parse_time(typed, NOW)


@given(st.text("0123456789 ./:-,hmdapt²٣"))
def test_any_text_is_a_moment_or_is_refused(typed):
    try:
        assert isinstance(parse_time(typed, NOW), float)
    except BadTime as problem:
        assert "write" in str(problem)
