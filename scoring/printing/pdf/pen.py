"""Draws on a page. `x` runs from the margin where reading starts and `y` down from the top, in points.

So a layout is written once, and comes out mirrored in Arabic.
"""

import copy
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from scoring.printing.pdf.glyphs import Glyphs
from scoring.printing.pdf.lettering import Line, set_lines, widest_word
from scoring.wording.isolation import one_line
from scoring.wording.translator import Translator

INK, SOFT, RULE, WASH, WHITE = "#1f2623", "#55564c", "#b9b2a1", "#f2eee3", "#ffffff"
GOLD, GOLD_WASH = "#7a5305", "#f8e7bb"
# Colour never tells anything alone: a printer may have none.
SIDE_INK = {"a": "#076553", "b": "#9e3318"}
LEADING, SMALLEST = 1.5, 7
Point = tuple[float, float]
# Spelling streams in ASCII is slow, and makes them a quarter larger.
rl_config.useA85 = False


@dataclass(frozen=True, slots=True)
class Text:
    words: str
    size: float = 9.5
    bold: bool = False
    ink: str = INK
    align: Literal["start", "centre", "end"] = "start"
    # To keep within this many lines it shrinks, and in the end is cut short.
    most_lines: int | None = None
    # In the face for names and titles.
    display: bool = False
    leading: float = LEADING

    def fitted(self, rtl: bool, width: float) -> tuple[tuple[Line, ...], float]:
        """Its lines, and their size. It shrinks sooner than break a word, if that is enough."""
        size = self.size
        if self.words and len(set_lines(self.words, rtl, self.bold, width / size, self.display)) > 1:
            whole = 0.999 * width / widest_word(self.words, rtl, self.bold, self.display)
            size = min(size, whole) if whole >= SMALLEST else size
        while True:
            lines = set_lines(self.words, rtl, self.bold, width / size, self.display) if self.words else ()
            if len(lines) <= (self.most_lines or len(lines)):
                return lines, size
            if size <= SMALLEST:
                return self._cut(rtl, width / size), size
            size = max(SMALLEST, size * 0.9)

    def _cut(self, rtl: bool, ems: float) -> tuple[Line, ...]:
        words, most = self.words, self.most_lines or 1
        while len(lines := set_lines(words + "…", rtl, self.bold, ems, self.display)) > most:
            words = words[: int(len(words) * min(0.9, (most + 1) / len(lines)))]
        return lines

    def height(self, rtl: bool, width: float) -> float:
        lines, size = self.fitted(rtl, width)
        return len(lines) * size * self.leading


class _Canvas(Canvas):  # type: ignore[misc]
    def _make_preamble(self) -> None:
        # ReportLab's own would name Helvetica, which is neither used nor embedded.
        self._preamble = ""


class Pen:
    """Draws one PDF."""

    def __init__(self, title: str, size: Point, margin: float, translator: Translator) -> None:
        self._canvas = _Canvas(io.BytesIO(), pagesize=size, pageCompression=1, lang=translator.lang)
        self._canvas.setTitle(one_line(title))
        self._canvas.setCreator("Qaid")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._glyphs, self._size, self._margin, self.rtl = Glyphs(self._canvas), size, margin, translator.rtl

    def end_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._glyphs.finish()
        return bytes(self._canvas.getpdfdata())

    def moved(self, x: float) -> "Pen":
        """A pen whose margin is this much further in."""
        pen = copy.copy(self)
        pen._margin += x
        return pen

    def _at(self, x: float, y: float) -> Point:
        return self._size[0] - self._margin - x if self.rtl else self._margin + x, self._size[1] - y

    def write(self, text: Text, x: float, y: float, width: float) -> float:
        """Writes in a column whose top is at `y`, and returns where the text ends."""
        lines, size = text.fitted(self.rtl, width)
        self._canvas.setFillColor(text.ink)
        for line in lines:
            start = x + (width - line.width * size) * {"start": 0, "centre": 0.5, "end": 1}[text.align]
            drop = (text.leading / 2 + (0.25 if text.display else 0.31)) * size
            left, baseline = self._at(start + line.width * size * self.rtl, y + drop)
            self._glyphs.draw(line, left, baseline, size)
            y += size * text.leading
        return y

    def write_down(self, texts: Sequence[Text], x: float, y: float, width: float) -> None:
        for text in texts:
            y = self.write(text, x, y, width)

    def write_around(self, texts: Sequence[Text], x: float, middle: float, width: float) -> None:
        """With as much of them above `middle` as below it."""
        self.write_down(texts, x, middle - sum(text.height(self.rtl, width) for text in texts) / 2, width)

    def line(self, points: Sequence[Point], ink: str = RULE, weight: float = 0.5, dashed: bool = False) -> None:
        self._style(None, ink, weight, dashed)
        self._canvas.drawPath(self._path(points))

    def rule(self, x: float, y: float, width: float, ink: str = RULE, weight: float = 0.5) -> None:
        self.line([(x, y), (x + width, y)], ink, weight)

    def teeth(self, x: float, y: float, width: float, length: float, ink: str, count: int = 36) -> None:
        """As woven along the edge of a sadu rug. With a negative `length` they point up."""
        self.shape([(x + width * step / (2 * count), y + length * (step % 2)) for step in range(2 * count + 1)], ink)

    def shape(self, points: Sequence[Point], fill: str) -> None:
        self._style(fill, None, 0)
        self._canvas.drawPath(self._path(points), stroke=0, fill=1)

    def box(
        self, corner: Point, size: Point, fill: str | None, ink: str | None = None, weight: float = 0.5, bend: float = 0
    ) -> None:
        self._style(fill, ink, weight)
        left, bottom = self._at(corner[0] + size[0] * self.rtl, corner[1] + size[1])
        self._canvas.roundRect(left, bottom, *size, bend, stroke=bool(ink), fill=bool(fill))

    def dot(self, centre: Point, radius: float, fill: str, ink: str | None = None) -> None:
        self._style(fill, ink, 0.8)
        self._canvas.circle(*self._at(*centre), radius, stroke=bool(ink), fill=1)

    def symbol(
        self,
        path: str,
        square: float,
        centre: Point,
        size: float,
        fill: str | None = None,
        ink: str | None = None,
        weight: float = 1,
    ) -> None:
        """One of `wording.symbols`, which is drawn in a square of side `square`. It is never mirrored."""
        scale, (x, y), canvas = size / square, self._at(*centre), self._canvas
        canvas.saveState()
        canvas.transform(scale, 0, 0, -scale, x - size / 2, y + size / 2)
        self._style(fill, ink, weight)
        canvas.setLineCap(1)
        drawn, last = canvas.beginPath(), [0.0, 0.0]
        for step, numbers in re.findall("([MLQCZ])([^MLQCZ]*)", path):
            at = [float(number) for number in numbers.split()]
            if step == "Q":
                at = [(end + 2 * at[place % 2]) / 3 for place, end in enumerate(last + at[2:])] + at[2:]
            {"M": drawn.moveTo, "L": drawn.lineTo, "Z": drawn.close}.get(step, drawn.curveTo)(*at)
            last = at[-2:]
        canvas.drawPath(drawn, stroke=bool(ink), fill=bool(fill), fillMode=1)
        canvas.restoreState()

    def _path(self, points: Sequence[Point]) -> Any:
        path = self._canvas.beginPath()
        path.moveTo(*self._at(*points[0]))
        for point in points[1:]:
            path.lineTo(*self._at(*point))
        return path

    def _style(self, fill: str | None, ink: str | None, weight: float, dashed: bool = False) -> None:
        self._canvas.setFillColor(fill or WHITE)
        self._canvas.setStrokeColor(ink or WHITE)
        self._canvas.setLineWidth(weight)
        self._canvas.setLineJoin(1)
        self._canvas.setDash([3, 2] if dashed else [])
