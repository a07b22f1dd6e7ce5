"""The blocks that every printout is made of."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from scoring.printing.pdf.flow import Block, Page, draw_down, height_of
from scoring.printing.pdf.pen import GOLD, INK, RULE, SOFT, WASH, Pen, Text
from scoring.wording.translator import Translator

GUTTER = 5
# Texts, one under another.
Cell = Sequence[Text]


def masthead(page: Page, title: str, *subtitles: str) -> Block:
    width = page.width - 70
    texts = [Text(title, 23, True, most_lines=2, display=True, leading=1.37)]
    texts += [Text(each, 10, ink=SOFT, most_lines=2) for each in subtitles]
    height = max(40.0, sum(text.height(page.rtl, width) for text in texts))

    def draw(pen: Pen, y: float) -> None:
        pen.teeth(0, y + 3, page.width, 6, INK, round(page.width / 11))
        pen.rule(0, y + 0.6, page.width, INK, 1.2)
        pen.write_down(texts, 0, y + 16, width)
        pen.write(Text(Translator("ar").say("qaid"), 27, True, GOLD, "end", display=True), 0, y + 13, page.width)

    return Block(height + 24, draw)


def heading(page: Page, words: str) -> Block:
    return Block(33, lambda pen, y: pen.write(Text(words, 12, True), 0, y + 12, page.width), keeps_next=True)


def paragraph(page: Page, text: Text, above: float = 0) -> Block:
    return Block(above + text.height(page.rtl, page.width), lambda pen, y: pen.write(text, 0, y + above, page.width))


def beside(first: Sequence[Block], second: Sequence[Block], second_at: float) -> Block:
    def draw(pen: Pen, y: float) -> None:
        draw_down(pen, first, y)
        draw_down(pen.moved(second_at), second, y)

    return Block(max(height_of(first), height_of(second)), draw)


class Table:
    """Columns of the given widths. Those given as 0 share what is left. Those in `bars` have a line before them."""

    def __init__(self, page: Page, widths: Sequence[float], padding: float = 3, bars: Sequence[int] = ()) -> None:
        spare = (page.width - sum(widths)) / max(1, widths.count(0))
        self.page, self.padding, self.widths = page, padding, [width or spare for width in widths]
        self.starts, self.bars = [0.0, *accumulate(self.widths)], bars
        self.header: Block | None = None

    def head(self, *cells: Cell) -> Block:
        """Also opens each later page that the table runs on to."""
        unbarred = Table(self.page, self.widths, self.padding)
        self.header = replace(unbarred.row(*cells, fill=WASH, under=INK), keeps_next=True)
        return self.header

    def row(self, *cells: Cell, fill: str | None = None, under: str | None = RULE) -> Block:
        """Empty cells at its end may be left out."""
        widths = [width - 2 * GUTTER for width in self.widths]
        tall = [sum(t.height(self.page.rtl, width) for t in cell) for cell, width in zip(cells, widths, strict=False)]
        height = max(tall) + 2 * self.padding

        def draw(pen: Pen, y: float) -> None:
            if fill:
                pen.box((0, y + 0.25), (self.page.width, height - 0.25), fill)
            for cell, x, width, own in zip(cells, self.starts, widths, tall, strict=False):
                pen.write_down(cell, x + GUTTER, y + (height - own) / 2, width)
            for column in self.bars:
                pen.line([(self.starts[column], y), (self.starts[column], y + height)])
            if under:
                pen.rule(0, y + height, self.page.width, under)

        return Block(height, draw, header=self.header)
