"""Dates and times as people type them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from scoring.wording.spellings import plain

_MONTH_NAMES = (
    "jan يناير", "feb فبراير شباط", "mar مارس آذار", "apr أبريل نيسان", "may مايو أيار", "jun يونيو حزيران",
    "jul يوليو تموز", "aug أغسطس آب", "sep سبتمبر أيلول", "oct أكتوبر", "nov نوفمبر", "dec ديسمبر",
)  # fmt: skip
_MONTHS = {plain(name): number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_HIJRI_MONTHS = {"محرم": 1, "صفر": 2, "رجب": 7, "شعبان": 8, "رمضان": 9, "شوال": 10, "القعده": 11, "الحجه": 12}
_TIME = re.compile(r"(?<!\d)(\d{1,2}):(\d\d)(?::(\d\d))?(?:\.\d+)?\s*(am|pm|ص|م)?")
_NUMERIC = re.compile(r"(?<![\d/.\-])(\d{1,4}) ?([/.\-\\]) ?(\d{1,2}) ?\2 ?(\d{1,4})(?![\d/\-])")
_EXCEL_DAY_ZERO = datetime.combine(date(1899, 12, 30), time())
_EXCEL_DAYS = re.compile(r"[3-6]\d{4}(?:\.\d+)?")
_HIJRI_YEARS = range(1345, 1500)


@lru_cache(maxsize=4096)
def read_date(cell: str, month_first: bool = False) -> datetime | None:
    """A date, with its time if it has one. Words around it, such as the weekday, are passed over."""
    text = plain(cell[:100])
    try:
        when = _iso(text) or _typed(text, month_first)
    except (ValueError, OverflowError):
        return None
    return when if when and 1925 <= when.year <= 2076 else None


def _iso(text: str) -> datetime | None:
    if _EXCEL_DAYS.fullmatch(text):
        return _EXCEL_DAY_ZERO + timedelta(minutes=round(float(text) * 24 * 60))
    try:
        return datetime.fromisoformat(text.upper()) if text.startswith(("19", "20")) else None
    except ValueError:
        return None


def _typed(text: str, month_first: bool) -> datetime | None:
    clock, text = read_time(text) or time(), _TIME.sub(" ", text)
    if found := _NUMERIC.search(text):
        first, second, third = int(found[1]), int(found[3]), int(found[4])
        parts = (
            (first, second, third) if first > 31 else (third, first, second) if month_first else (third, second, first)
        )
    else:
        numbers = [int(each) for each in re.findall(r"\d+", text)]
        known = _HIJRI_MONTHS if any(each in _HIJRI_YEARS for each in numbers) else _MONTHS
        months = [month for word in re.findall(r"[^\W\d]+", text) if (month := known.get(word, known.get(word[:3])))]
        if len(months) != 1 or len(numbers) != 2:
            return None
        day, year = numbers[::-1] if numbers[0] > 31 else numbers
        parts = year, months[0], day
    return datetime.combine(_day(*parts), clock)


def _day(year: int, month: int, day: int) -> date:
    if year < 100:
        # 47 is 1447, since 2047 is yet to come.
        year += 1400 if 40 <= year < 60 else 2000
    if year in _HIJRI_YEARS:
        from hijridate import Hijri

        return date(*Hijri(year, month, day).to_gregorian().datetuple())
    return date(year, month, day)


def read_time(cell: str) -> time | None:
    found = _TIME.search(plain(cell[:100]))
    if not found:
        return None
    hour, minute, second = (int(each or 0) for each in found.groups()[:3])
    hour = hour % 12 + 12 * (found[4] in ("pm", "م")) if found[4] else hour
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


def are_month_first(cells: Iterable[str]) -> bool:
    """The Gulf writes the day first, so only dates such as 3/25/2026 show otherwise."""
    given = set(cells)
    return sum(bool(read_date(each, True)) for each in given) > sum(bool(read_date(each, False)) for each in given)
