"""Puts set lines into a PDF: glyph outlines to be seen, and over them blank text to be searched and copied."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import uharfbuzz as hb
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream

from scoring.printing.pdf.lettering import Line, Word, font

# Every blank character is half an em wide, and each word is stretched to cover its glyphs.
_BLANK_WIDTH = 0.5
_CODES = 256
_STACKED_MARKS = re.compile("([\u064b-\u065f\u0670]{2,})")


class Glyphs:
    """One document's glyphs and characters. ReportLab's own fonts are shared between threads; these are not."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._forms: dict[tuple[str, int], str] = {}
        self._codes: dict[str, int] = {}

    def draw(self, line: Line, x: float, y: float, size: float) -> None:
        """Draws in the current colour, from the left end of the baseline."""
        canvas = self._canvas
        for glyph in line.glyphs:
            name = self._forms.setdefault((glyph.face, glyph.number), f"g{len(self._forms)}")
            scale = size / _em(glyph.face)
            canvas.addLiteral(f"q {scale:.5f} 0 0 {scale:.5f} {x + glyph.x * size:.2f} {y + glyph.y * size:.2f} cm")
            canvas.doForm(name)
            canvas.addLiteral("Q")
        for phrase in line.phrases:
            canvas.addLiteral(f"q BT 3 Tr {' '.join(self._blank_phrase(phrase, x, y, size))} ET Q")

    def _blank_phrase(self, phrase: Sequence[Word], x: float, y: float, size: float) -> Iterator[str]:
        yield f"{x + phrase[0].x * size:.2f} {y:.2f} Td"
        for word in phrase:
            # Without a left-to-right mark after it, Poppler gives the bracket of "Ali (2)" to the Arabic beside it.
            characters = word.characters + "\u200e" * (word is phrase[-1] and word.characters.endswith(")"))
            yield f"{max(1, 100 * word.width / (_BLANK_WIDTH * len(characters))):.1f} Tz"
            for stacked, part in enumerate(_STACKED_MARKS.split(characters)):
                if stacked % 2:
                    # PDFium turns Arabic letters round but not marks. Poppler turns both, and reads only /Span.
                    yield f"/Marks <</ActualText <feff{part[::-1].encode('utf-16-be').hex()}>>> BDC"
                yield from self._blank(part, size)
                yield "EMC" * (stacked % 2)
        # PDFium guesses one direction for all that shares a baseline. A space set below it ends that guess.
        yield f"0 {-2 * size:.2f} Td 100 Tz"
        yield from self._blank(" ", size)

    def _blank(self, characters: str, size: float) -> Iterator[str]:
        codes = [self._codes.setdefault(character, len(self._codes)) for character in characters]
        for number, run in groupby(codes, lambda code: code // _CODES):
            yield f"/Blank{number} {size:.2f} Tf <{bytes(code % _CODES for code in run).hex()}> Tj"

    def finish(self) -> None:
        """Adds what the pages referred to. Call it after the last page."""
        canvas = self._canvas
        for (face, number), name in self._forms.items():
            reach = 12 * _em(face)
            canvas.beginForm(name, -reach, -reach, reach, reach)
            canvas.addLiteral(_outline(face, number))
            canvas.endForm(Resources=PDFDictionary({}))
        # ReportLab has no public way to add a font of one's own making.
        document, characters = canvas._doc, list(self._codes)
        for start in range(0, len(characters), _CODES):
            blank = _blank_font(document, characters[start : start + _CODES])
            document.idToObject["BasicFonts"].dict[f"Blank{start // _CODES}"] = document.Reference(blank)


@cache
def _em(face: str) -> int:
    return int(font(face).face.upem)


@cache
def _outline(face: str, number: int) -> str:
    path: list[str] = []
    pen = hb.DrawFuncs()

    def step(operator: str) -> Any:
        return lambda *values: path.append(" ".join([*(f"{value:.0f}" for value in values[:-1]), operator]))

    # With no function for quadratic curves, HarfBuzz gives them as cubic ones, which is all that PDF has.
    pen.set_move_to_func(step("m"))
    # PDFium thickens a plain rectangle, such as an l, to whole pixels. A straight curve is left as it is.
    pen.set_line_to_func(lambda x, y, _: step("v")(x, y, x, y, None))
    pen.set_cubic_to_func(step("c"))
    pen.set_close_path_func(step("h"))
    font(face).draw_glyph(number, pen, None)
    return " ".join([*path, "f"]) if path else ""


def _blank_font(document: Any, characters: list[str]) -> Any:
    """A font that draws nothing, and tells a reader which character each of its codes is."""
    pairs = (f"1 beginbfchar <{n:02x}> <{c.encode('utf-16-be').hex()}> endbfchar" for n, c in enumerate(characters))
    meanings = (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Blank def /CMapType 2 def",
        "1 begincodespacerange <00> <ff> endcodespacerange",
        *pairs,
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    )
    width, count = round(1000 * _BLANK_WIDTH), len(characters)
    nothing = PDFStream(content=f"{width} 0 0 -250 {width} 800 d1")
    fields = {
        "Type": PDFName("Font"),
        "Subtype": PDFName("Type3"),
        "FontBBox": PDFArray([0, -250, width, 800]),
        "FontMatrix": PDFArray([0.001, 0, 0, 0.001, 0, 0]),
        "FirstChar": 0,
        "LastChar": count - 1,
        "Widths": PDFArray([width] * count),
        "Encoding": PDFDictionary({"Differences": PDFArray([0, *[PDFName("blank")] * count])}),
        "CharProcs": PDFDictionary({"blank": document.Reference(nothing)}),
        "ToUnicode": document.Reference(PDFStream(content="\n".join(meanings))),
    }
    return PDFDictionary(fields)
