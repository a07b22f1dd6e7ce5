"""Stacks blocks down pages, and makes the PDF."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from scoring.printing.paper import PAPERS, Options
from scoring.printing.pdf.pen import SOFT, Pen, Text
from scoring.progress import counted
from scoring.wording.translator import Translator

MARGIN = 40
FOOT = 46


@dataclass(frozen=True, slots=True)
class Block:
    """A strip across the page that is never split. `draw` is given the height of its top."""

    height: float
    draw: Callable[[Pen, float], object] = lambda pen, y: None
    # A heading is never left alone at the foot of a page.
    keeps_next: bool = False
    # Drawn again above this block when it opens a page.
    header: "Block | None" = None


@dataclass(frozen=True, slots=True)
class Page:
    """The room between the margins."""

    rtl: bool
    width: float
    height: float

    @classmethod
    def of(cls, options: Options) -> "Page":
        width, height = PAPERS[options.paper]
        return cls(Translator(options.lang).rtl, width - 2 * MARGIN, height - MARGIN - FOOT)

    def left_by(self, *blocks: Block) -> float:
        """The height that is left on a page that has these."""
        return self.height - height_of(blocks) - 1


@dataclass(frozen=True, slots=True)
class Part:
    """Blocks that begin on a new page, and the words at the foot of their pages. With none, they are not numbered."""

    blocks: Sequence[Block]
    footer: str


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def pdf(title: str, parts: Sequence[Part], options: Options) -> bytes:
    page, translator, size = Page.of(options), Translator(options.lang), PAPERS[options.paper]
    pages = [(blocks, part.footer) for part in parts for blocks in paged(part.blocks, page.height)]
    pen = Pen(title, size, MARGIN, translator)
    for number, (blocks, footer) in enumerate(counted("printing", pages), 1):
        draw_down(pen, blocks, MARGIN)
        y = size[1] - FOOT + 10
        pen.write(Text(footer, 7.5, ink=SOFT, most_lines=1), 0, y, page.width - 90)
        if footer and len(pages) > 1:
            count = translator.say("print.page", number=number, pages=len(pages))
            pen.write(Text(count, 7.5, ink=SOFT, align="end"), 0, y, page.width)
        pen.end_page()
    return pen.finish()


def strip(title: str, blocks: Sequence[Block], page: Page, margin: float, ground: str, translator: Translator) -> bytes:
    """A PDF of one page, as long as its blocks."""
    size = page.width + 2 * margin, height_of(blocks) + 2 * margin
    pen = Pen(title, size, margin, translator)
    pen.box((-margin - 1, -1), (size[0] + 2, size[1] + 2), ground)
    draw_down(pen, blocks, margin)
    pen.end_page()
    return pen.finish()


def draw_down(pen: Pen, blocks: Iterable[Block], y: float) -> None:
    for block in blocks:
        block.draw(pen, y)
        y += block.height


def paged(blocks: Sequence[Block], height: float) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    together: list[Block] = []
    for place, block in enumerate(blocks, 1):
        together.append(block)
        if block.keeps_next and place < len(blocks):
            continue
        if pages[-1] and height_of(pages[-1] + together) > height:
            pages.append([together[0].header] if together[0].header else [])
        pages[-1] += together
        together = []
    return pages
