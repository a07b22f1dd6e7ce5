"""The session summary as a PDF and as a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.sides import SIDES
from scoring.play.matches.played import Session
from scoring.play.standings.places import Place
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import Table, beside, heading, masthead, paragraph, write_down
from scoring.printing.pdf.flow import Block, Page, Part, draw_down, height_of, pdf, strip
from scoring.printing.pdf.names import draw_crest
from scoring.printing.pdf.pen import GOLD, GOLD_WASH, INK, RULE, SIDE_INK, SOFT, WHITE, Pen, Point, Text
from scoring.printing.pdf.pictures import picture
from scoring.printing.phrases import dotted
from scoring.printing.posters import drawing as posters
from scoring.printing.posters.wording import Poster
from scoring.printing.scoresheet import scoresheet_part
from scoring.printing.summary.wording import MOST_MATCHES, MOST_PLACES, Chart, Item, MatchSummary, Summary, summarise
from scoring.progress import counted
from scoring.wording.isolation import figure, isolated
from scoring.wording.translator import Translator

GAP, INSET = 10, 9
# Enough for a side of three long names, so that no partner is cut off.
MOST_NAME_LINES = 12
# Drawn narrow and then enlarged, so that it can be read on a phone without zooming.
PICTURE_WIDTH, PICTURE_MARGIN, PICTURE_SCALE, PICTURE_GROUND = 400, 16, 2.5, "#fffcf5"
OPENING_HEIGHT = 430


def summary_pdf(session: Session, options: Options) -> bytes:
    summary, page, translator = (
        summarise(session, options.lang, options.hijri, options.us),
        Page.of(options),
        Translator(options.lang),
    )
    blocks = [masthead(page, isolated(summary.title), summary.date, summary.counts)]
    blocks += [_leaders(page, summary.leaders)] if summary.leaders else []
    blocks += [*_summary(page, translator, summary), *_items(page, translator.say("print.rulings"), summary.rulings)]
    sheets = [scoresheet_part(played, options) for played in counted("laying_out", session.matches) if options.sheets]
    footer = dotted(translator.say("summary.title"), isolated(session.name) if session.name else "", summary.date)
    return pdf(footer, [Part(blocks, footer), *sheets], options)


def summary_picture(session: Session, options: Options) -> bytes:
    """A PNG."""
    summary, translator = summarise(session, options.lang, options.hijri, options.us), Translator(options.lang)
    page = Page(translator.rtl, PICTURE_WIDTH, float("inf"))
    blocks = [_opening(page, translator, summary), *_summary(page, translator, summary, MOST_PLACES, MOST_MATCHES)]
    return picture(strip(summary.title, blocks, page, PICTURE_MARGIN, PICTURE_GROUND, translator), PICTURE_SCALE)


def _opening(page: Page, translator: Translator, summary: Summary) -> Block:
    """A chat shows only the top of a long picture, so that has the podium and the best moment."""
    moment, podium, band = summary.best_moment, summary.podium, 20
    poster = Poster(
        translator.lang,
        title=translator.say("summary.leaders") if podium else "",
        names=podium[0].people if podium else [(summary.title, None)],
        steps=podium,
        line=moment.words if moment else "",
        caption=translator.say("summary.best_moment", who=moment.label) if moment else "",
    )
    when = dotted(isolated(summary.title) if podium else "", summary.date)
    blocks = [paragraph(page, Text(when, 11, True, posters.MIST, "centre", 2))]
    blocks += posters.fitted(replace(page, height=OPENING_HEIGHT if podium else OPENING_HEIGHT / 2), poster)
    size = page.width + 2 * PICTURE_MARGIN, height_of(blocks) + 2 * band + 28

    def draw(pen: Pen, _: float) -> None:
        edge = pen.moved(-PICTURE_MARGIN)
        posters.ground(edge, size, band)
        posters.weave(edge, size[1] - band, size[0], band)
        draw_down(pen, blocks, band + 12)
        pen.write(Text(summary.counts, 10, ink=SOFT, most_lines=1), 0, size[1] + 12, page.width - 50)
        pen.write(Text(Translator("ar").say("qaid"), 20, True, GOLD, "end", display=True), 0, size[1] + 4, page.width)

    return Block(size[1] - PICTURE_MARGIN + 26, draw)


def _summary(
    page: Page,
    translator: Translator,
    summary: Summary,
    most_places: int | None = None,
    most_matches: int | None = None,
) -> Iterator[Block]:
    # Side by side, an ordinary evening fits one page.
    half = replace(page, width=page.width / 2 - GAP)
    both = beside(
        list(_standings(half, translator, summary)), list(_highlights(half, translator, summary)), half.width + 2 * GAP
    )
    if page.width > PICTURE_WIDTH and summary.highlights and both.height < page.height * 0.6:
        yield both
    else:
        yield from _standings(page, translator, summary, most_places)
        yield from _items(page, translator.say("summary.highlights"), summary.highlights)
    shown = summary.matches[:most_matches]
    yield heading(page, translator.say("summary.matches" if shown else "summary.nothing"))
    across = 3 if page.width > PICTURE_WIDTH and len(shown) not in (1, 2, 4) else min(2, len(shown)) or 1
    yield from (_cards(page, shown[at : at + across], across) for at in range(0, len(shown), across))
    yield from _left_out(page, translator, len(summary.matches) - len(shown))


def _left_out(page: Page, translator: Translator, count: int) -> Iterator[Block]:
    if count:
        yield paragraph(page, Text(translator.say("summary.more", n=count), 9, ink=SOFT), 2)


def _leaders(page: Page, leaders: Item) -> Block:
    texts = [
        Text(leaders.label, 9.5, True, GOLD, "centre"),
        Text(leaders.words, 21, True, INK, "centre", 4, display=True),
    ]
    height = sum(text.height(page.rtl, page.width - 24) for text in texts) + 14

    def draw(pen: Pen, y: float) -> None:
        pen.box((0, y), (page.width, height), GOLD_WASH, bend=9)
        write_down(pen, texts, 12, y + 7, page.width - 24)

    return Block(height, draw)


def _standings(page: Page, translator: Translator, summary: Summary, most: int | None = None) -> Iterator[Block]:
    if summary.standings:
        yield heading(page, translator.say("summary.standings"))
    for label, places in summary.standings.items():
        yield from _places(page, translator, label, places[:most])
        yield from _left_out(page, translator, len(places) - len(places[:most]))


def _places(page: Page, translator: Translator, label: str, places: Sequence[Place]) -> Iterator[Block]:
    crests = 14 if any(place.crest for place in places) else 0.01
    table = Table(page, (28, crests, 0, 40, 38, 38), padding=1.4)
    counts = (
        [Text(translator.say(f"summary.{code}"), 8.5, ink=SOFT, align="centre")] for code in ("played", "won", "lost")
    )
    yield table.head([], [], [Text(label, 8.5, ink=SOFT)], *counts)
    for place in places:
        first = place.rank == 1 and place.won > 0
        row = table.row(
            [Text(str(place.rank or "–"), 10, first, GOLD if first else SOFT, "centre")],
            [],
            [Text(place.name, 10.5, first)],
            [Text(str(place.played), 10, align="centre")],
            [Text(str(place.won), 10.5, True, align="centre")],
            [Text(str(place.lost), 10, align="centre")],
        )

        def draw(pen: Pen, y: float, row: Block = row, place: Place = place) -> None:
            row.draw(pen, y)
            if place.crest:
                draw_crest(pen, place.crest, (35, y + row.height / 2), 7)

        yield replace(row, draw=draw)


def _highlights(page: Page, translator: Translator, summary: Summary) -> Iterator[Block]:
    yield heading(page, translator.say("summary.highlights"))
    table = Table(page, (0,))
    yield from (table.row([Text(item.label, 8.5, True, GOLD), Text(item.words)]) for item in summary.highlights)


def _items(page: Page, title: str, items: Sequence[Item]) -> Iterator[Block]:
    if items:
        yield heading(page, title)
    table = Table(page, (104, 0), padding=2.5)
    yield from (table.row([Text(item.label, 9, True, GOLD)], [Text(item.words, most_lines=12)]) for item in items)


def _cards(page: Page, matches: Sequence[MatchSummary], across: int) -> Block:
    width = (page.width + GAP) / across - GAP
    inner = Page(page.rtl, width - 2 * INSET, 0)
    cards = [list(_card(inner, match)) for match in matches]
    words, chart = max(sum(block.height for block in card) for card in cards), min(120, inner.width * 0.3)
    height = words + chart + 2 * INSET + 6

    def draw(pen: Pen, y: float) -> None:
        for place, (match, card) in enumerate(zip(matches, cards, strict=True)):
            inside, top = pen.moved(place * (width + GAP) + INSET), y + INSET - 3
            inside.box((-INSET, y), (width, height), WHITE, RULE, 0.7, 8)
            for block in card:
                block.draw(inside, top)
                top += block.height
            _chart(inside, match.chart, y + height - INSET - chart, (inner.width, chart))

    return Block(height + GAP, draw)


def _card(page: Page, match: MatchSummary) -> Iterator[Block]:
    yield paragraph(page, Text(match.title, 9.5, True))
    yield paragraph(page, Text(match.about, 7.5, ink=SOFT))
    for side in SIDES:
        won = match.winner == side
        names = [Text(match.teams[side], 9.5, won, SIDE_INK[side], most_lines=MOST_NAME_LINES)]
        names.append(Text(match.players[side], 7.5, ink=SOFT, most_lines=MOST_NAME_LINES))
        total = Text("" if match.scoreless else figure(match.totals.of(side)), 14, won, SIDE_INK[side], "end", 1)
        row = Table(page, (12, 0, 40), padding=0).row([], names, [total], fill=GOLD_WASH if won else None, under=None)

        def draw(pen: Pen, y: float, row: Block = row, side: str = side) -> None:
            row.draw(pen, y)
            pen.line([(3, y + row.height / 2), (13, y + row.height / 2)], SIDE_INK[side], 1.5, dashed=side == "b")

        yield replace(row, draw=draw)
    yield paragraph(page, Text(match.ending, 8, True, GOLD, most_lines=2))


def _chart(pen: Pen, chart: Chart, top: float, size: Point) -> None:
    start, width, height = 18, size[0] - 21, size[1]
    for points, y in ((chart.target, chart.target_y), (0, chart.zero_y)):
        pen.rule(start, top + y * height, width)
        pen.write(Text(str(points), 6.5, ink=SOFT), 0, top + y * height - 5, start)
    for side, line in chart.lines.items():
        places = [(start + x * width, top + y * height) for x, y in line]
        pen.line(places, SIDE_INK[side], 1.5, dashed=side == "b")
        pen.dot(places[-1], 2.2, SIDE_INK[side])
