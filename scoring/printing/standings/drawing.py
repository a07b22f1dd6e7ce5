"""A diwaniya's standings as a PDF and as a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scoring.play.standings.wins import percent
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import Cell, Table, heading, masthead, paragraph
from scoring.printing.pdf.flow import Block, Page, Part, draw_down, height_of, pdf, strip
from scoring.printing.pdf.names import draw_crest, name_blocks
from scoring.printing.pdf.pen import GOLD, GOLD_WASH, INK, RULE, SOFT, WASH, Pen, Text
from scoring.printing.pdf.pictures import picture
from scoring.printing.phrases import dotted
from scoring.printing.posters import drawing as posters
from scoring.printing.posters.wording import CUP, Poster
from scoring.printing.standings.wording import MOST_PLACES, Honour, Line, Standings
from scoring.wording.translator import Translator

# With more who are level, nobody stands out, and the table says who they are.
MOST_LEADERS = 6
_BAND, _CROWN_HEIGHT = 20, 210


class _Inks(NamedTuple):
    ink: str
    soft: str
    gold: str
    rule: str
    # Behind the table's heading, and behind its leaders.
    head: str | None
    first: str


_PAPER = _Inks(INK, SOFT, GOLD, RULE, WASH, GOLD_WASH)
_NIGHT = _Inks(posters.CREAM, posters.MIST, posters.GOLD, posters.PANEL, None, posters.PANEL)


def standings_pdf(standings: Standings, options: Options) -> bytes:
    page, translator = Page.of(options), Translator(options.lang)
    top = [masthead(page, standings.group, standings.title, standings.about)]
    top += [_crown(page, standings), Block(12)] if 0 < len(standings.leaders) <= MOST_LEADERS else []
    top += [] if standings.lines else [paragraph(page, Text(standings.nothing, 12, ink=SOFT, align="centre"), 30)]
    awards = list(_awards(page, translator, standings.awards))
    # It is to be pinned up, so the table is as large as one page allows.
    for size in (16, 13, 11, 9.5):
        blocks = [*top, *_places(page, translator, standings.lines, size, _PAPER), *awards]
        if height_of(blocks) <= page.height:
            break
    footer = dotted(standings.group, standings.title)
    return pdf(footer, [Part(blocks, footer)], options)


def standings_picture(standings: Standings) -> bytes:
    """A PNG as wide as a story, and as long as its table. A chat shows only its top, so that has the leaders."""
    translator, width = Translator(standings.lang), posters.STORY[0]
    page, lines = Page(translator.rtl, width - 2 * posters.MARGIN, _CROWN_HEIGHT), standings.lines

    def centred(words: str, size: float, ink: str, above: float = 0) -> Block:
        return paragraph(page, Text(words, size, True, ink, "centre", 2), above)

    blocks = [centred(standings.group, 19, posters.CREAM), centred(standings.title, 14, posters.GOLD)]
    blocks += [centred(standings.about, 11, posters.MIST), Block(12)]
    if 0 < len(standings.leaders) <= MOST_LEADERS:
        blocks += posters.fitted(page, Poster(standings.lang, CUP, title=standings.crown, names=standings.leaders))
    blocks += [Block(8), *_places(page, translator, lines[:MOST_PLACES], 14, _NIGHT)]
    if lines[MOST_PLACES:]:
        blocks.append(centred(translator.say("summary.more", n=len(lines) - MOST_PLACES), 11, posters.MIST, 6))
    blocks += [] if lines else [centred(standings.nothing, 14, posters.MIST)]
    blocks.append(
        paragraph(page, Text(Translator("ar").say("qaid"), 22, True, posters.GOLD, "centre", display=True), 10)
    )
    height = height_of(blocks) + 2 * _BAND + 24

    def draw(pen: Pen, _: float) -> None:
        posters.weave(pen, 0, width, _BAND)
        posters.weave(pen, height - _BAND, width, _BAND)
        draw_down(pen.moved(posters.MARGIN), blocks, _BAND + 16)

    whole = replace(page, width=width)
    return picture(strip(standings.title, [Block(height, draw)], whole, 0, posters.NIGHT, translator), posters.SCALE)


def _crown(page: Page, standings: Standings) -> Block:
    inner = replace(page, width=page.width - 24)
    size = 30 if len(standings.leaders) == 1 else 18
    blocks = [paragraph(inner, Text(standings.crown, 11, True, GOLD, "centre"))]
    blocks += name_blocks(inner, standings.leaders, Text("", size, True, INK, "centre", 2, display=True, leading=1.3))
    height = height_of(blocks) + 16

    def draw(pen: Pen, y: float) -> None:
        pen.box((0, y), (page.width, height), GOLD_WASH, bend=9)
        draw_down(pen.moved(12), blocks, y + 8)

    return Block(height, draw)


def _awards(page: Page, translator: Translator, awards: Sequence[Honour]) -> Iterator[Block]:
    """Two abreast, so that a dozen players and all the awards fit one page."""
    if awards:
        yield heading(page, translator.say("group.awards"))
    cells: list[Cell] = [
        [Text(dotted(title, record), 8, ink=GOLD, most_lines=1), Text(holders, 9.5, True, most_lines=4, leading=1.3)]
        for title, holders, record in awards
    ]
    table = Table(page, (0, 0), padding=2)
    yield from (table.row(*[*cells, []][at : at + 2]) for at in range(0, len(cells), 2))


def _places(page: Page, translator: Translator, lines: Sequence[Line], size: float, inks: _Inks) -> Iterator[Block]:
    if not lines:
        return
    crest = 1.4 * size if any(line.crest for line in lines) else 0.01
    table = Table(page, (34, crest, 0, *[page.width / 8] * 4), padding=size / 6)
    titles = ("summary.won", "summary.lost", "summary.played", "standings.share")
    heads = ([Text(translator.say(code), 9, ink=inks.soft, align="centre", most_lines=1)] for code in titles)
    head = table.row(
        [], [], [Text(translator.say("summary.player"), 9, ink=inks.soft)], *heads, fill=inks.head, under=inks.soft
    )
    table.header = replace(head, keeps_next=True)
    yield table.header
    for line in lines:
        won, played = line.tally["won"], line.tally["played"]
        first = line.place == 1 and won > 0
        figures = (str(played - won), str(played), f"\u2066{percent(won, played)}%\u2069")
        row = table.row(
            [Text(str(line.place), size, first, inks.gold if first else inks.soft, "centre", 1)],
            [],
            [Text(line.name, size, first, inks.ink, most_lines=4)],
            [Text(str(won), size, True, inks.gold, "centre", 1)],
            *([Text(each, 0.85 * size, ink=inks.ink, align="centre", most_lines=1)] for each in figures),
            fill=inks.first if first else None,
            under=inks.rule,
        )

        def draw(pen: Pen, y: float, row: Block = row, line: Line = line) -> None:
            row.draw(pen, y)
            if line.crest:
                draw_crest(pen, line.crest, (34 + crest / 2, y + row.height / 2), 0.65 * size)

        yield replace(row, draw=draw)
