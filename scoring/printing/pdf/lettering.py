"""Sets text: wraps it in logical order, splits each line into runs of one direction, and shapes each run.

Lengths are in ems. Nothing here knows of PDF.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from scoring.printing.pdf.directions import levels
from scoring.wording.isolation import few_marks

FONTS = Path(__file__).parent / "fonts"
REGULAR, BOLD, EMOJI = "NotoSansArabic-Regular", "NotoSansArabic-Bold", "NotoEmoji-Regular"
DISPLAY = "Lalezar-Regular"
_DIRECTION_MARKS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_JOINER, _KEYCAP = "\u200d", "\u20e3"


class Glyph(NamedTuple):
    face: str
    number: int
    x: float
    y: float


class Word(NamedTuple):
    """The characters behind some glyphs, from left to right."""

    characters: str
    x: float
    width: float


@dataclass(frozen=True, slots=True)
class Line:
    glyphs: tuple[Glyph, ...]
    # Stretches of one script in reading order, each with its words from left to right.
    phrases: tuple[tuple[Word, ...], ...]
    width: float


class _Letter(NamedTuple):
    """A character with the marks that must stay on it."""

    text: str
    level: int
    face: str


@cache
def font(face: str) -> Any:
    return hb.Font(hb.Face((FONTS / f"{face}.ttf").read_bytes()))


@lru_cache(maxsize=2048)
def set_lines(
    text: str, rtl: bool, bold: bool = False, width: float = float("inf"), display: bool = False
) -> tuple[Line, ...]:
    """The text as one paragraph, in lines no wider than `width`."""
    letters = _letters(text, rtl, _face(text, bold, display))
    whole = _line(letters)
    return (whole,) if whole.width <= width else tuple(_line(each) for each in _wrapped(letters, width))


def widest_word(text: str, rtl: bool, bold: bool, display: bool) -> float:
    letters = _letters(text, rtl, _face(text, bold, display))
    return max((_line(list(word)).width for _, word in groupby(letters, lambda letter: letter.text == " ")), default=0)


def _face(text: str, bold: bool, display: bool) -> str:
    """Letters join only within one face, so the display face is used only if it has them all."""
    letters = (letter for each in text if each not in _DIRECTION_MARKS for letter in _printable(each))
    if display and all(_has(DISPLAY, each) or not _has(REGULAR, each) for each in letters):
        return DISPLAY
    return BOLD if bold else REGULAR


def _letters(text: str, rtl: bool, face: str) -> list[_Letter]:
    text = few_marks("".join(_printable(character) for character in text)).strip()
    letters: list[_Letter] = []
    for character, level in zip(text, levels(text, rtl), strict=True):
        if character in _DIRECTION_MARKS:
            continue
        if letters and _clings(character, letters[-1]):
            last = letters.pop()
            letters.append(_Letter(last.text + character, last.level, EMOJI if character == _KEYCAP else last.face))
        else:
            letters.append(_Letter(character, level, EMOJI if _is_emoji(character) else face))
    return letters


def _has(face: str, character: str) -> bool:
    return bool(font(face).get_nominal_glyph(ord(character)))


@lru_cache(maxsize=4096)
def _is_emoji(character: str) -> bool:
    return not _has(REGULAR, character) and _has(EMOJI, character)


@lru_cache(maxsize=4096)
def _printable(character: str) -> str:
    if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp"):
        return " "
    if _has(REGULAR, character) or _is_emoji(character):
        return character
    # Decorated nicknames (𝓐𝓵𝓲) have plain equivalents.
    return unicodedata.normalize("NFKC", character)


def _clings(character: str, last: _Letter) -> bool:
    if unicodedata.category(character) in ("Mn", "Me", "Cf") or "\U0001f3fb" <= character <= "\U0001f3ff":
        return True
    half_a_flag = len(last.text) == 1 and all("\U0001f1e6" <= each <= "\U0001f1ff" for each in (character, last.text))
    return half_a_flag or (last.face == EMOJI and last.text.endswith(_JOINER) and _is_emoji(character))


def _wrapped(letters: Sequence[_Letter], width: float) -> Iterator[list[_Letter]]:
    line: list[_Letter] = []
    gap: list[_Letter] = []
    used = 0.0
    for blank, group in groupby(letters, lambda letter: letter.text == " "):
        if blank:
            gap = list(group)[:1]
            continue
        for piece in _pieces(list(group), width):
            more = _line(gap + piece).width
            if line and used + more > width:
                yield line
                line, used = [], 0.0
            line, used = (line + gap + piece, used + more) if line else (piece, _line(piece).width)
    yield line


def _pieces(word: list[_Letter], width: float) -> Iterator[list[_Letter]]:
    """The word whole, unless no line could hold it."""
    if _line(word).width <= width:
        yield word
        return
    start = 0
    while start < len(word):
        # The letters' own widths make a first guess, which saves shaping the word again for each of them.
        end, used = start, 0.0
        while end < len(word) and used <= width:
            used += _shaped(word[end].text, word[end].face, False)[1]
            end += 1
        while end > start + 1 and _line(word[start:end]).width > width:
            end -= 1
        yield word[start:end]
        start = end


def _line(letters: Sequence[_Letter]) -> Line:
    runs = [
        _Letter("".join(letter.text for letter in run), level, face)
        for (level, face), run in groupby(letters, lambda letter: (letter.level, letter.face))
    ]
    phrase_of = [number for number, (_, phrase) in enumerate(groupby(runs, _reads_from_left)) for _ in phrase]
    phrases: list[list[Word]] = [[] for _ in set(phrase_of)]
    glyphs: list[Glyph] = []
    x = 0.0
    for place in _from_left([run.level for run in runs]):
        text, level, face = runs[place]
        # Letters never join across a space, so words are shaped, and remembered, one at a time.
        parts = re.findall(" |[^ ]+", text)
        # An emoji sequence is joined only when it is read from the left.
        rtl = bool(level % 2) and face != EMOJI
        for part in parts[::-1] if rtl else parts:
            shaped, width = _shaped(part, face, rtl)
            glyphs += (Glyph(face, glyph.number, x + glyph.x, glyph.y) for glyph in shaped)
            phrases[phrase_of[place]].append(Word(part[::-1] if rtl else part, x, width))
            x += width
    return Line(tuple(glyphs), tuple(map(tuple, phrases)), x)


def _reads_from_left(run: _Letter) -> bool:
    """A number belongs to the Arabic phrase around it."""
    return run.face == EMOJI or run.level == 0 or (run.level % 2 == 0 and any(c.isalpha() for c in run.text))


def _from_left(depths: Sequence[int]) -> list[int]:
    """The places of runs in the order that they are seen: each level reverses all that is as deep or deeper."""
    order = list(range(len(depths)))
    for level in range(max(depths, default=0), 0, -1):
        deep = [depth >= level for depth in depths]
        stretches = [list(stretch) for _, stretch in groupby(order, deep.__getitem__)]
        order = [place for stretch in stretches for place in (stretch[::-1] if deep[stretch[0]] else stretch)]
    return order


@lru_cache(maxsize=4096)
def _shaped(text: str, face: str, rtl: bool) -> tuple[tuple[Glyph, ...], float]:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.direction = "rtl" if rtl else "ltr"
    hb.shape(font(face), buffer)
    em, x, glyphs = font(face).face.upem, 0.0, []
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append(Glyph(face, info.codepoint, x + place.x_offset / em, place.y_offset / em))
        x += place.x_advance / em
    return tuple(glyphs) if text != " " else (), x
