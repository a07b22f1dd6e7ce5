"""Keeps users' text from reordering the sentence around it."""

import re
import unicodedata

FIRST_STRONG, LEFT_TO_RIGHT, POP = "\u2068", "\u2066", "\u2069"
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_OVERRIDES = re.compile("[\u202a-\u202e]")
# A shadda, a vowel and one more. Fonts stack them, so more would reach the next line.
_MOST_MARKS = 3


def without_overrides(text: str) -> str:
    """For a whole page. Qaid's own sentences use only isolates, and an `<option>` cannot hold a `<bdi>`."""
    return _OVERRIDES.sub("", text) if any(chr(code) in text for code in range(0x202A, 0x202F)) else text


def few_marks(text: str) -> str:
    """The text without the marks that would pile up on one letter."""
    if text.isascii():
        return text
    allowed, marks = [], 0
    for character in text:
        kind = unicodedata.category(character)
        marks = marks + 1 if kind in ("Mn", "Me") else marks if kind == "Cf" else 0
        if marks <= _MOST_MARKS or kind == "Cf":
            allowed.append(character)
    return "".join(allowed)


def one_line(text: str) -> str:
    """The text without line breaks, terminal escapes or direction overrides."""
    safe = (" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text if c not in _DIRECTION_CONTROLS)
    return "".join(safe)


def isolated(text: str) -> str:
    return f"{FIRST_STRONG}{one_line(text)}{POP}"


def signed(number: int) -> str:
    return f"{LEFT_TO_RIGHT}{number:+}{POP}"


def figure(number: int) -> str:
    """A minus sign would land on the wrong end in Arabic."""
    return signed(number) if number < 0 else str(number)
