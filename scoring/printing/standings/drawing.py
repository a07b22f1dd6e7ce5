"""A diwaniya's standings as a PDF and as a picture, and the table and the crown that a summary has too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.play.standings.places import Place
from scoring.play.standings.wins import percent
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import Cell, Table, heading, masthead, paragraph
from scoring.printing.pdf.flow import Block, Page, Part, height_of, pdf
from scoring.printing.pdf.names import draw_crest
from scoring.printing.pdf.pen import GOLD, GOLD_WASH, INK, SOFT, Pen, Text
from scoring.printing.phrases import dotted
from scoring.printing.posters.drawing import long_page, long_picture
from scoring.printing.posters.wording import Poster, Step
from scoring.printing.standings.wording import MOST_PLACES, Item, Standings
from scoring.wording.translator import Translator


def standings_pdf(standings: Standings, options: Options) -> bytes:
    page, translator = Page.of(options), Translator(options.lang)
    top = [masthead(page, standings.group, standings.title, standings.about)]
    top += [crown(page, standings.crown, standings.podium[0], 30), Block(12)] if standings.podium else []
    awards = list(_awards(page, translator, standings.awards))
    # It is to be pinned up, so the table is as large as one page allows.
    for size in (16, 13, 11, 9.5):
        blocks = [*top, *_table(page, standings, size), *awards]
        if height_of(blocks) <= page.height:
            break
    footer = dotted(standings.group, standings.title)
    return pdf(footer, [Part(blocks, footer)], options)


def standings_picture(standings: Standings) -> bytes:
    podium = standings.podium
    names = podium[0].people if podium else [(standings.group, None)]
    poster = Poster(standings.lang, title=standings.crown if podium else "", names=names, steps=podium)
    table = _table(long_page(standings.lang), standings, 13, MOST_PLACES)
    above = dotted(standings.group if podium else "", standings.title)
    return long_picture(above, replace(poster, footer=standings.about), [Block(8), *table])


def _table(page: Page, standings: Standings, size: float, most: int | None = None) -> Iterator[Block]:
    translator = Translator(standings.lang)
    if standings.places:
        label, places = translator.say("summary.player"), standings.places
        yield from places_table(page, translator, label, places, size, most, shares=True)
    else:
        yield paragraph(page, Text(standings.nothing, 12, ink=SOFT, align="centre"), 30)


def _awards(page: Page, translator: Translator, awards: Sequence[Item]) -> Iterator[Block]:
    """Two abreast, so that a dozen players and all the awards fit one page."""
    if awards:
        yield heading(page, translator.say("group.awards"))
    cells: list[Cell] = [
        [Text(label, 8, ink=GOLD, most_lines=1), Text(holders, 9.5, True, most_lines=4, leading=1.3)]
        for label, holders in awards
    ]
    table = Table(page, (0, 0), padding=2)
    yield from (table.row(*cells[at : at + 2]) for at in range(0, len(cells), 2))


def crown(page: Page, title: str, leaders: Step, size: float) -> Block:
    names = Text(leaders.names, size, True, INK, "centre", 2, display=True, leading=1.4)
    texts = [Text(dotted(title, leaders.about), 10, True, GOLD, "centre"), names]
    height = sum(text.height(page.rtl, page.width - 24) for text in texts) + 14

    def draw(pen: Pen, y: float) -> None:
        pen.box((0, y), (page.width, height), GOLD_WASH, bend=9)
        pen.write_down(texts, 12, y + 7, page.width - 24)

    return Block(height, draw)


def places_table(
    page: Page, translator: Translator, label: str, places: Sequence[Place], size: float, most: int | None, shares: bool
) -> Iterator[Block]:
    """`label` heads the names. With `shares`, a last column has each one's share of wins."""
    titles = ["summary.played", "summary.won", "summary.lost", "standings.share"][: 3 + shares]
    rank, crest = max(28, 2.2 * size), 1.4 * size if any(place.crest for place in places) else 0.01
    table = Table(page, (rank, crest, 0, *[max(36, 3.2 * size)] * len(titles)), padding=size / 7)

    def figure(words: object, bold: bool = False, ink: str = INK, size: float = size) -> Cell:
        return [Text(str(words), size, bold, ink, "centre", 1)]

    def row(place: Place) -> Block:
        counts = [figure(place.played), figure(place.won, True, GOLD), figure(place.lost)]
        counts += [figure(f"\u2066{percent(place.won, place.played)}%\u2069", ink=SOFT)] if shares else []
        first = figure(place.rank or "–", place.leads, GOLD if place.leads else SOFT)
        name = [Text(place.name, size, place.leads)]
        words = table.row(first, [], name, *counts, fill=GOLD_WASH if place.leads else None)

        def draw(pen: Pen, y: float) -> None:
            words.draw(pen, y)
            if place.crest:
                draw_crest(pen, place.crest, (rank + crest / 2, y + words.height / 2), 0.65 * size)

        return replace(words, draw=draw)

    heads = (figure(translator.say(code), ink=SOFT, size=8.5) for code in titles)
    yield table.head([], [], [Text(label, 8.5, ink=SOFT)], *heads)
    yield from map(row, places[:most])
    yield from left_out(page, translator, len(places) - len(places[:most]))


def left_out(page: Page, translator: Translator, count: int) -> Iterator[Block]:
    if count:
        yield paragraph(page, Text(translator.say("summary.more", n=count), 9, ink=SOFT), 2)
