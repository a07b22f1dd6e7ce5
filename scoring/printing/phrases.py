"""Dates, times and lists in words."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time

from babel.dates import format_date
from hijridate import Gregorian

from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator

RIGHT_TO_LEFT = "\u200f"


def dotted(*words: str) -> str:
    return " · ".join(filter(None, words))


def listed(names: Iterable[str]) -> str:
    """A comma would land on the wrong side of an Arabic name in an English list."""
    return dotted(*(isolated(name) for name in names if name))


def together(translator: Translator, names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    # Sorted, so that a partnership has one name whichever seats it takes.
    first, *rest = sorted(names)
    # Commas between Arabic names come out on the wrong side in an English line.
    words = " ".join([first, *(translator.say("summary.and", name=name) for name in rest)])
    # An Arabic list reads from the right, whatever script its first name is in.
    return (RIGHT_TO_LEFT if translator.rtl and not "ء" <= words[0] <= "ي" else "") + words


def day(translator: Translator, when: date, hijri: bool = False) -> str:
    """The Hijri date is that of the Umm al-Qura calendar."""
    words = format_date(when, "EEEE d MMMM y", locale=translator.lang)
    if not hijri:
        return words
    lunar = Gregorian(when.year, when.month, when.day).to_hijri()
    month = lunar.month_name("ar" if translator.lang == "ar" else "en")
    return f"{words} · {translator.say('print.hijri', day=lunar.day, month=month, year=lunar.year)}"


def clock(translator: Translator, when: datetime) -> str:
    """Nothing for a record that gave only a date."""
    if when.time() == time():
        return ""
    return translator.say("print.am" if when.hour < 12 else "print.pm", time=f"{when.hour % 12 or 12}:{when.minute:02}")
