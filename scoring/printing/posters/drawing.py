"""Draws posters in gold and cream on a dark ground, between two bands of sadu weave."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import cos, inf, pi, sin

from scoring.printing.pdf.blocks import paragraph
from scoring.printing.pdf.flow import Block, Page, draw_down, height_of, strip
from scoring.printing.pdf.names import name_blocks
from scoring.printing.pdf.pen import SOFT, Pen, Point, Text
from scoring.printing.pdf.pictures import picture
from scoring.printing.posters.wording import CUP, Poster, Step
from scoring.wording.isolation import figure
from scoring.wording.symbols import symbols
from scoring.wording.translator import Translator

NIGHT, RAY, PANEL, GOLD, CREAM, MIST = "#12201c", "#182b25", "#24392f", "#ecc06a", "#fbf3df", "#b4c0b6"
_MADDER, _SOOT = "#8f2a1c", "#0a100e"
_STEPS = (GOLD, "#cfd4d2", "#cf9560")
_SHIELDS = ("#85867b", "#a4683a", "#587d99", "#0f8068", "#9c3b52", "#c08a12")
# In points, each of which becomes `SCALE` pixels: 1080 by 1920, and 1200 by 630.
STORY, PREVIEW, SCALE = (432, 768), (480, 252), 2.5
MARGIN, BAND = 26, 30
# A long picture is drawn narrow and then enlarged, so that it can be read on a phone without zooming.
LONG_WIDTH, _LONG_MARGIN, _PAPER, _OPENING_HEIGHT = 400, 16, "#fffcf5", 430
_MARK = Text("قيد", 30, True, GOLD, "centre", display=True, leading=1.18)


def story_picture(poster: Poster) -> bytes:
    """A PNG. The apps that show stories cover their top and bottom, so nothing that matters is there."""
    return _picture(poster, STORY, top=70, bottom=104, band=BAND)


def preview_picture(poster: Poster) -> bytes:
    return _picture(poster, PREVIEW, top=22, bottom=22, band=14)


def _picture(poster: Poster, size: Point, top: float, bottom: float, band: float) -> bytes:
    translator, (width, height) = Translator(poster.lang), size
    page = Page(translator.rtl, width - 2 * MARGIN, height - top - bottom)
    blocks = fitted(page, poster)

    def draw(pen: Pen, _: float) -> None:
        _ground(pen, size, band)
        draw_down(pen.moved(MARGIN), blocks, top + (page.height - height_of(blocks)) / 2)
        if size == STORY:
            pen.write(Text(poster.footer, 12, ink=MIST, align="centre", most_lines=1), MARGIN, height - 100, page.width)
            pen.write(_MARK, 0, height - 78, width)
        else:
            pen.write(replace(_MARK, size=20, align="end"), 0, height - band - 30, width - 12)

    whole = replace(page, width=width)
    return picture(strip(poster.title, [Block(height, draw)], whole, 0, NIGHT, translator), SCALE)


def long_page(lang: str) -> Page:
    return Page(Translator(lang).rtl, LONG_WIDTH, inf)


def long_picture(above: str, poster: Poster, below: Sequence[Block]) -> bytes:
    """A poster, and then blocks on paper. A chat shows only the top of a long picture."""
    page, band = long_page(poster.lang), 20
    opening = [paragraph(page, Text(above, 13, True, MIST, "centre", 2))]
    opening += fitted(replace(page, height=_OPENING_HEIGHT if poster.steps else _OPENING_HEIGHT / 2), poster)
    width, height = page.width + 2 * _LONG_MARGIN, height_of(opening) + 2 * band + 28

    def draw(pen: Pen, _: float) -> None:
        _ground(pen.moved(-_LONG_MARGIN), (width, height), band)
        draw_down(pen, opening, band + 12)
        pen.write(Text(poster.footer, 10, ink=SOFT, most_lines=1), 0, height + 12, page.width - 50)
        pen.write(replace(_MARK, size=20, ink=SOFT, align="end"), 0, height + 6, page.width)

    blocks = [Block(height - _LONG_MARGIN + 26, draw), *below]
    return picture(strip(above, blocks, page, _LONG_MARGIN, _PAPER, Translator(poster.lang)), SCALE)


def _ground(pen: Pen, size: Point, band: float) -> None:
    """Rays from behind the names, between the two bands."""
    (width, height), rays = size, 14
    pen.box((-1, -1), (width + 2, height + 1), NIGHT)
    x, y = width / 2, height * 0.4

    def edge(turn: float) -> Point:
        across, down = sin(turn * pi / rays), cos(turn * pi / rays)
        reach = width + height if down <= 0 else min(width + height, (height - y) / down)
        return x + reach * across, y + reach * down

    for ray in range(rays):
        pen.shape([(x, y), edge(2 * ray - 0.5), edge(2 * ray + 0.5)], RAY)
    _weave(pen, 0, width, band)
    _weave(pen, height - band, width, band)


def _weave(pen: Pen, top: float, width: float, band: float) -> None:
    """A row of lozenges between two rows of teeth."""
    pen.box((-1, top), (width + 2, band), _MADDER)
    count, middle = round(width / band), top + band / 2
    step = width / count
    for edge, inward in ((top, 1), (top + band, -1)):
        teeth = [(at * step / 6, edge + inward * band * (0.06 + 0.13 * (at % 2))) for at in range(6 * count + 1)]
        pen.shape([(0, edge), *teeth, (width, edge)], _SOOT)
    for at in range(count + 1):
        for x, reach, fill in ((at + 0.5, 0.27, CREAM), (at + 0.5, 0.14, _SOOT), (at, 0.12, GOLD)):
            corners = ((-1.2, 0), (0, -1), (1.2, 0), (0, 1))
            pen.shape(
                [(x * step + across * reach * band, middle + down * reach * band) for across, down in corners], fill
            )


def fitted(page: Page, poster: Poster) -> list[Block]:
    """The poster's parts, as large as the page's height allows."""
    scale = 1.0
    while height_of(blocks := list(_parts(page, poster, scale))) > page.height and scale > 0.2:
        scale *= 0.94
    return blocks


def _display(words: str, size: float, ink: str, most_lines: int = 1) -> Text:
    return Text(words, size, True, ink, "centre", most_lines, display=True, leading=1.18)


def _parts(page: Page, poster: Poster, scale: float) -> Iterator[Block]:
    # The names shrink faster than the small print, which must stay readable.
    small = scale**0.45
    if poster.award or poster.rank is not None:
        yield _symbol(page, poster, (84 if poster.score else 170) * small)
    if poster.title:
        yield paragraph(page, _display(poster.title, (32 if poster.score else 46) * small, GOLD, 2), 4)
    yield Block(4 * small)
    yield from name_blocks(page, poster.names, _display("", 104 * scale, CREAM, 2))
    # A long team name shrinks to the size of its players' names, and would run into them.
    yield Block(14 * small * bool(poster.members))
    yield from name_blocks(page, poster.members, _display("", 30 * small, CREAM))
    if poster.score:
        yield _score(page, poster.score, small)
    if poster.steps:
        yield _podium(page, poster.steps, small)
    if poster.caption:
        yield paragraph(page, Text(poster.caption, 17 * small, True, CREAM, "centre", 3), 16 * small)
    if poster.line:
        yield _ribbon(page, _display(poster.line, 27 * small, NIGHT, 2), (4 if poster.caption else 16) * small)
    if poster.detail:
        yield paragraph(page, Text(poster.detail, 17 * small, True, MIST, "centre", 3), 10 * small)


def _symbol(page: Page, poster: Poster, size: float) -> Block:
    def draw(pen: Pen, y: float) -> None:
        centre = (page.width / 2, y + size / 2)
        if poster.rank is None:
            pen.dot(centre, size / 2, GOLD)
            pen.dot(centre, size * 0.45, GOLD, NIGHT)
            pen.symbol(symbols()["awards"][poster.award], 24, centre, size * 0.62, ink=NIGHT, weight=1.8)
        else:
            pen.symbol(symbols()["shield"], 32, centre, size, _SHIELDS[poster.rank], GOLD, 0.8)
            # A rank's mark is stripes, or else a closed shape.
            mark = symbols()["ranks"][poster.rank]
            pen.symbol(mark, 32, centre, size, CREAM if "Z" in mark else None, CREAM, 1 if "Z" in mark else 2)

    return Block(size + 8, draw)


def _score(page: Page, score: tuple[int, int], scale: float) -> Block:
    width, height, top = 150 * scale, 84 * scale, 12 * scale

    def draw(pen: Pen, y: float) -> None:
        middle = page.width / 2
        for total, x, ink, rim in ((score[0], middle - width - 6, GOLD, GOLD), (score[1], middle + 6, MIST, None)):
            pen.box((x, y + top), (width, height), PANEL, rim, 2, 16 * scale)
            text = _display(figure(total), (74 if rim else 56) * scale, ink)
            pen.write_around([text], x + 8, y + top + height / 2, width - 16)

    return Block(top + height, draw)


def _ribbon(page: Page, text: Text, above: float) -> Block:
    room = page.width - 52
    lines, size = text.fitted(page.rtl, room)
    height, half = text.height(page.rtl, room) + 16, size * max(line.width for line in lines) / 2 + 30

    def draw(pen: Pen, y: float) -> None:
        left, right, top = page.width / 2 - half, page.width / 2 + half, y + above
        middle, bottom = top + height / 2, top + height
        pen.shape(
            [(left, top), (right, top), (right - 12, middle), (right, bottom), (left, bottom), (left + 12, middle)],
            GOLD,
        )
        pen.write(text, 26, top + 8, room)

    return Block(above + height, draw)


def _podium(page: Page, steps: Sequence[Step], scale: float) -> Block:
    """The winners' step is in the middle, and has the cup on it."""
    width = page.width / 3
    column, cup = replace(page, width=width - 12), 64 * scale
    heights = [tall * scale for tall in (96, 70, 56)]
    names = [name_blocks(column, step.people, _display("", 23 * scale, CREAM, 2)) for step in steps[1:]]
    over = [cup, *map(height_of, names)]
    height = max(tall + above for tall, above in zip(heights, over, strict=False)) + 14

    def draw(pen: Pen, y: float) -> None:
        # Two steps stand in the middle together.
        shift = width / 2 if len(steps) == 2 else 0
        for at, (step, tall, fill, x) in enumerate(zip(steps, heights, _STEPS, (width, 0, 2 * width), strict=False)):
            top, here = y + height - tall, pen.moved(x + shift)
            here.box((2, top), (width - 4, tall), fill, bend=6)
            text = _display(step.about or str(step.place), (0.36 if step.about else 0.62) * tall, NIGHT)
            here.write_around([text], 10, top + tall / 2, width - 20)
            if at:
                draw_down(here.moved(6), names[at - 1], top - over[at] - 4)
            else:
                here.symbol(symbols()["awards"][CUP], 24, (width / 2, top - cup * 0.4), cup, ink=GOLD, weight=1.8)

    return Block(height, draw)
