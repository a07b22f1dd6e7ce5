"""The gettext catalogues: for each language, a folder for each feature and game. A sentence's key is its code."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

LANGUAGES = ("ar", "en")
LOCALES = Path(__file__).parent / "locales"


@cache
def catalogue(lang: str) -> dict[str, str]:
    # The pocket edition's build reads the files ahead of time: a phone would take seconds over them.
    if (ready := LOCALES / f"{lang}.json").exists():
        return dict(json.loads(ready.read_bytes()))
    from babel.messages.pofile import read_po

    sentences: dict[str, str] = {}
    for path in sorted((LOCALES / lang).glob("*/*.po")):
        with path.open("rb") as file:
            sentences.update((str(message.id), str(message.string)) for message in read_po(file) if message.id)
    return sentences


def listed_under(prefix: str) -> Iterator[tuple[str, str]]:
    """The entries of both languages whose codes begin so, by the rest of their codes."""
    for lang in LANGUAGES:
        for code, text in catalogue(lang).items():
            if code.startswith(prefix):
                yield code.removeprefix(prefix), text


@cache
def plural_form(lang: str, number: int) -> str:
    """`zero`, `one`, `two`, `few`, `many` or `other`."""
    from babel import Locale

    return Locale(lang).plural_form(number)
