"""Parsing a time as people type it: `yesterday 14:00`, `9am`, `1h30m` or `25.12.2026`."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from ...language import join_or, tr
from ...protocol.text import name_key

MAX_LENGTH = 100
DAY = 86400
# Seconds by the words for a unit, in English, Spanish and Chinese. A word must match whole: decades
# are not days. For minutes to weeks, some other languages' words have always been read too.
UNITS = {
    "s|secs?|seconds?|segs?|segundos?|秒钟?": 1,
    "m|mins?|minut(?:e[sn]?|o?s?|er|[aiy])|分钟?": 60,
    "h|hr?s?|hours?|horas?|heures?|hod(?:in[ay]?)?|个?小时": 3600,
    "d|dy?s?|days?|d[ií]as?|dag(?:e[nr]?|ar)?|dn[iíy]|天": DAY,
    "w|wks?|weeks?|wochen?|weken|semanas?|周|个?星期": 7 * DAY,
    "mo|months?|mes(?:es)?|个月": 30 * DAY,
    "y|yrs?|years?|años?": 365 * DAY,
}
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
FILLERS = ("since", "at", "on", "of", "the", "and", "ago", "hace")
AMOUNT = r"(\d{1,9}(?:[.,]\d{1,9})?|\ban? |\blast ) ?([^\W\d]+) ?"


class BadTime(Exception):
    """The time cannot be read. The message says what to write instead."""


def parse_time(typed: str, now: datetime) -> float:
    """Return seconds since 1970. A time without a zone is in this machine's."""
    words = _split_words(typed)
    text = " ".join(words)
    if (seconds := _parse_duration(text.removesuffix("前"))) is not None:
        if thousands := re.search(r"(?<![\d.,])([1-9]\d{0,2})[.,](\d\d0)(?!\d)", text):
            numbers = thousands.expand(r"\1\2"), thousands.expand(r"\1.\2").rstrip("0").rstrip(".")
            raise _ambiguous(typed, [text.replace(thousands[0], number) for number in numbers])
        return now.timestamp() - seconds
    readings = set(_possible_datetimes(words, now.date()))
    if hours := re.fullmatch(r"(\d{1,3}) ?h ?([0-5]\d)", text):
        if not readings:
            return now.timestamp() - 3600 * int(hours[1]) - 60 * int(hours[2])
        raise _ambiguous(typed, [f"{hours[1]}h{hours[2]}m", f"{hours[1]}:{hours[2]}"])
    if len(readings) > 1:
        meanings = [f"{when:%Y-%m-%d %H:%M}".removesuffix(" 00:00") for when in sorted(readings)]
        raise _ambiguous(typed, meanings)
    try:
        return (readings.pop() if readings else _parse_iso(text)).timestamp()
    except (ValueError, OverflowError, OSError):
        raise BadTime(tr("write it like 2026-09-30, 14:00, today, 2h or 7d.")) from None


def _ambiguous(typed: str, meanings: list[str]) -> BadTime:
    return BadTime(
        tr(
            "{typed} is ambiguous: write {meanings}.",
            typed=typed.strip(),
            meanings=join_or(meanings),
        )
    )


def _split_words(typed: str) -> list[str]:
    text = "".join(map(_to_ascii, name_key(typed[:MAX_LENGTH]))).strip("'\"“”‘’ ")
    text = re.sub(r"(?<=\d) ?([ap])\.?m\b\.?", r"\1m", text)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text)
    text = re.sub(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]?", r"\1-\2-\3 ", text)
    text = re.sub(r"\b(\d{1,4})\. (\d\d?)\. (?=\d)", r"\1.\2.", text)
    text = re.sub(r"(?<!\d),|,(?!\d)", " ", text)
    return [word for part in text.split() if (word := part.rstrip(".")) and word not in FILLERS]


def _to_ascii(char: str) -> str:
    """Turn a digit of any script, or a dash of any length, into ASCII."""
    if char.isdecimal():
        return str(int(char))
    return "-" if unicodedata.category(char) == "Pd" else char


def _parse_duration(text: str) -> float | None:
    if not re.fullmatch(f"(?:{AMOUNT})+", text):
        return None
    seconds = 0.0
    for amount, word in re.findall(AMOUNT, text):
        unit = next((size for unit, size in UNITS.items() if re.fullmatch(unit, word)), None)
        if unit is None:
            return None
        seconds += unit * (float(amount.replace(",", ".")) if amount[0].isdigit() else 1)
    return seconds


def _possible_datetimes(words: list[str], today: date) -> Iterator[datetime]:
    """Yield all that the words can mean: a day, a time of today, or both in either order."""
    for day in _possible_days(" ".join(words), today):
        yield datetime.combine(day, time())
    if len(words) == 1:
        yield from (datetime.combine(today, at) for at in _possible_times(words[0]))
    elif words:
        for clock, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
            for day in _possible_days(" ".join(rest), today):
                yield from (datetime.combine(day, at) for at in _possible_times(clock))


def _possible_times(word: str) -> Iterator[time]:
    word = {"noon": "12:00", "midnight": "0:00"}.get(word, word)
    if parts := re.fullmatch(r"(\d\d?)(?:[:.h](\d\d)(?::(\d\d))?|h|(?=[ap]m))([ap]m)?", word):
        hour, minute, second = (int(part or 0) for part in parts.groups()[:3])
        if parts[4] and hour <= 12:
            hour = hour % 12 + (12 if parts[4] == "pm" else 0)
        with suppress(ValueError):
            yield time(hour, minute, second)


def _possible_days(text: str, today: date) -> Iterator[date]:
    if text in ("today", "yesterday"):
        yield today - timedelta(days=text == "yesterday")
    elif weekday := _position_in(WEEKDAYS, text.removeprefix("last ")):
        back = (today.isoweekday() - weekday) % 7
        yield today - timedelta(days=back or 7 * text.startswith("last "))
    for year, month, day in _possible_date_parts(text):
        with suppress(ValueError):
            if year:
                yield date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
            else:
                is_ahead = (int(month), int(day)) > (today.month, today.day)
                yield date(today.year - is_ahead, int(month), int(day))


def _possible_date_parts(text: str) -> Iterator[tuple[str | None, str | int, str]]:
    """Yield the year, month and day, once for each order in which some country writes a date."""
    if parts := re.fullmatch(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)", text):
        yield parts[1], parts[2], parts[3]
    elif parts := re.fullmatch(r"(\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d))?", text):
        first, mark, second, year = parts.groups()
        yield year, second, first
        if mark != "." or (year and int(second) > 12):
            yield year, first, second
        if mark == "-" and year and len(first) == len(year):
            yield first, second, year
    elif parts := re.fullmatch(r"(\d\d?)[- ]?([a-z]+)(?:[- ]?(\d{4}|\d\d))?", text):
        yield parts[3], _position_in(MONTHS, parts[2]), parts[1]
    elif parts := re.fullmatch(r"([a-z]+) ?(\d\d?)(?: (\d{4}))?", text):
        yield parts[3], _position_in(MONTHS, parts[1]), parts[2]


def _position_in(names: tuple[str, ...], word: str) -> int:
    """Return the position, from 1, of the name that `word` abbreviates, or 0 for none."""
    found = (number for number, name in enumerate(names, 1) if name.startswith(word))
    return next(found, 0) if len(word) >= 3 else 0


def _parse_iso(text: str) -> datetime:
    """Parse ISO 8601, also with slashes, dots or missing leading zeros."""
    if day := re.match(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(.*)", text):
        text = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}{day[4]}"
    return datetime.fromisoformat(re.sub(r"(?<=[t ])(?=\d:)", "0", text).upper())
