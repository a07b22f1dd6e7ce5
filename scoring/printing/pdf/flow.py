"""Stacks blocks down pages, and makes the PDF."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from scoring.printing.paper import PAPERS, Options
from scoring.printing.pdf.pen import SOFT, Pen, Point, Text
from scoring.progress import counted
from scoring.wording.isolation import one_line
from scoring.wording.translator import Translator

MARGIN = 40
FOOT = 46
# Spelling streams in ASCII is slow, and makes them a quarter larger.
rl_config.useA85 = False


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


@dataclass(frozen=True, slots=True)
class Part:
    """Blocks that begin on a new page, and the words at the foot of their pages. With none, they are not numbered."""

    blocks: Sequence[Block]
    footer: str


class _Canvas(Canvas):  # type: ignore[misc]
    def _make_preamble(self) -> None:
        # ReportLab's own would name Helvetica, which is neither used nor embedded.
        self._preamble = ""


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def pdf(title: str, parts: Sequence[Part], options: Options) -> bytes:
    page, translator, size = Page.of(options), Translator(options.lang), PAPERS[options.paper]
    pages = [(blocks, part.footer) for part in parts for blocks in paged(part.blocks, page.height)]
    canvas, pen = _begin(title, size, MARGIN, translator)
    for number, (blocks, footer) in enumerate(counted("printing", pages), 1):
        draw_down(pen, blocks, MARGIN)
        y = size[1] - FOOT + 10
        pen.write(Text(footer, 7.5, ink=SOFT, most_lines=1), 0, y, page.width - 90)
        if footer and len(pages) > 1:
            count = translator.say("print.page", number=number, pages=len(pages))
            pen.write(Text(count, 7.5, ink=SOFT, align="end"), 0, y, page.width)
        canvas.showPage()
    return _end(canvas, pen)


def strip(title: str, blocks: Sequence[Block], page: Page, margin: float, ground: str, translator: Translator) -> bytes:
    """A PDF of one page, as long as its blocks."""
    size = page.width + 2 * margin, height_of(blocks) + 2 * margin
    canvas, pen = _begin(title, size, margin, translator)
    pen.box((-margin - 1, -1), (size[0] + 2, size[1] + 2), ground)
    draw_down(pen, blocks, margin)
    canvas.showPage()
    return _end(canvas, pen)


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


def _begin(title: str, size: Point, margin: float, translator: Translator) -> tuple[Canvas, Pen]:
    canvas = _Canvas(io.BytesIO(), pagesize=size, pageCompression=1, lang=translator.lang)
    canvas.setTitle(one_line(title))
    canvas.setCreator("Qaid")
    canvas.setAuthor("")
    canvas.setSubject("")
    return canvas, Pen(canvas, size, margin, translator.rtl)


def _end(canvas: Canvas, pen: Pen) -> bytes:
    pen.glyphs.finish()
    return bytes(canvas.getpdfdata())
