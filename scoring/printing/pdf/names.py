"""Names beside their crests."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.play.crests import Crest
from scoring.printing.pdf.flow import Block, Page
from scoring.printing.pdf.pen import Pen, Point, Text
from scoring.wording.isolation import isolated
from scoring.wording.symbols import symbols

_RIM = "#8a8a86"


def draw_crest(pen: Pen, crest: Crest, centre: Point, radius: float) -> None:
    pen.dot(centre, radius, crest.fill, _RIM)
    pen.symbol(symbols()["emblems"][crest.emblem], 200, centre, 2 * radius, fill=crest.ink)


def name_blocks(page: Page, people: Sequence[tuple[str, Crest | None]], style: Text) -> list[Block]:
    """One under another, and all in the size that the longest needs."""
    # The room for a crest and its gap, in ems. Large letters need a smaller one.
    ems = 0.9 if style.size > 24 else 1.5

    def room(crest: Crest | None, size: float) -> float:
        return page.width - (ems * size if crest else 0)

    texts = [(replace(style, words=isolated(name)), crest) for name, crest in people]
    size = min((text.fitted(page.rtl, room(crest, style.size))[1] for text, crest in texts), default=style.size)

    def block(text: Text, crest: Crest | None) -> Block:
        width = room(crest, size)
        lines, _ = text.fitted(page.rtl, width)
        height, spare = text.height(page.rtl, width), width - size * max(line.width for line in lines)

        def draw(pen: Pen, y: float) -> None:
            pen.write(text, page.width - width, y, width)
            if crest:
                radius = 0.4 * ems * size
                draw_crest(pen, crest, (radius + (spare / 2 if style.align == "centre" else 0), y + height / 2), radius)

        return Block(height, draw)

    def draw_dash(pen: Pen, y: float) -> None:
        left = (page.width - size) / 2 if style.align == "centre" else 0
        pen.box((left, y + 0.2 * size), (size, 0.04 * size), style.ink)

    blocks = [block(replace(text, size=size), crest) for text, crest in texts]
    if any(len(replace(text, size=size).fitted(page.rtl, room(crest, size))[0]) > 1 for text, crest in texts):
        # Or the second line of one name would be taken for another name.
        return [each for name in blocks for each in (Block(0.4 * size, draw_dash), name)][1:]
    return blocks
