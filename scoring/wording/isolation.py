"""Keeps users' text from reordering the sentence around it."""

import unicodedata

FIRST_STRONG, LEFT_TO_RIGHT, POP = "\u2068", "\u2066", "\u2069"
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(text: str) -> str:
    """The text without line breaks, terminal escapes or direction overrides."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text if c not in _DIRECTION_CONTROLS)
    return "".join(kept)


def isolated(text: str) -> str:
    return f"{FIRST_STRONG}{one_line(text)}{POP}"


def signed(number: int) -> str:
    return f"{LEFT_TO_RIGHT}{number:+}{POP}"


def figure(number: int) -> str:
    """A minus sign would land on the wrong end in Arabic."""
    return signed(number) if number < 0 else str(number)
