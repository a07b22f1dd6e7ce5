"""The gettext catalogues: one file for each area and language, keyed by code."""

from functools import cache
from pathlib import Path

from babel import Locale
from babel.messages.pofile import read_po

LANGUAGES = ("ar", "en")
LOCALES = Path(__file__).parent / "locales"


@cache
def catalogue(lang: str) -> dict[str, str]:
    sentences: dict[str, str] = {}
    for path in sorted((LOCALES / lang).glob("*.po")):
        with path.open("rb") as file:
            sentences.update((str(message.id), str(message.string)) for message in read_po(file) if message.id)
    return sentences


@cache
def plural_form(lang: str, number: int) -> str:
    """`zero`, `one`, `two`, `few`, `many` or `other`."""
    return Locale(lang).plural_form(number)
