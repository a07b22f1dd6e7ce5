"""The session summary as a PDF and as a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.sides import SIDES
from scoring.play.matches.played import Session
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import Table, beside, heading, masthead, paragraph
from scoring.printing.pdf.flow import Block, Page, Part, draw_down, height_of, pdf
from scoring.printing.pdf.pen import GOLD, GOLD_WASH, RULE, SIDE_INK, SOFT, WHITE, Pen, Point, Text
from scoring.printing.phrases import dotted
from scoring.printing.posters.drawing import LONG_WIDTH, long_page, long_picture
from scoring.printing.posters.wording import Poster
from scoring.printing.scoresheet import scoresheet_part
from scoring.printing.standings.drawing import crown, left_out, places_table
from scoring.printing.standings.wording import MOST_PLACES, Item
from scoring.printing.summary.wording import MOST_MATCHES, Chart, MatchSummary, Summary, summarise
from scoring.progress import counted
from scoring.wording.isolation import figure, isolated
from scoring.wording.translator import Translator

GAP, INSET = 10, 9
# Enough for a side of three long names, so that no partner is cut off.
MOST_NAME_LINES = 12


def summary_pdf(session: Session, options: Options) -> bytes:
    summary = summarise(session, options.lang, options.hijri, options.us)
    page, translator = Page.of(options), Translator(options.lang)
    blocks = [masthead(page, isolated(summary.title), summary.date, summary.counts)]
    blocks += [crown(page, translator.say("summary.leaders"), summary.podium[0], 21)] if summary.podium else []
    # Side by side, an ordinary evening fits one page.
    half = replace(page, width=page.width / 2 - GAP)
    columns = list(_standings(half, translator, summary)), list(_highlights(half, translator, summary))
    both = beside(*columns, half.width + 2 * GAP)
    if summary.highlights and both.height < page.height * 0.6:
        blocks.append(both)
    else:
        blocks += [*_standings(page, translator, summary), *_highlights(page, translator, summary)]
    blocks += _matches(page, translator, summary.matches)
    blocks += _items(page, translator.say("print.rulings"), summary.rulings)
    sheets = [scoresheet_part(played, options) for played in counted("laying_out", session.matches) if options.sheets]
    footer = dotted(translator.say("summary.title"), isolated(session.name) if session.name else "", summary.date)
    return pdf(footer, [Part(blocks, footer), *sheets], options)


def summary_picture(session: Session, options: Options) -> bytes:
    """A PNG, which opens with the podium and the best moment."""
    summary = summarise(session, options.lang, options.hijri, options.us)
    page, translator = long_page(options.lang), Translator(options.lang)
    moment, podium = summary.best_moment, summary.podium
    poster = Poster(
        options.lang,
        title=translator.say("summary.leaders") if podium else "",
        names=podium[0].people if podium else [(summary.title, None)],
        steps=podium,
        line=moment.words if moment else "",
        caption=translator.say("summary.best_moment", who=moment.label) if moment else "",
        footer=summary.counts,
    )
    blocks = [*_standings(page, translator, summary, MOST_PLACES), *_highlights(page, translator, summary)]
    blocks += _matches(page, translator, summary.matches[:MOST_MATCHES])
    blocks += left_out(page, translator, len(summary.matches[MOST_MATCHES:]))
    return long_picture(dotted(isolated(summary.title) if podium else "", summary.date), poster, blocks)


def _standings(page: Page, translator: Translator, summary: Summary, most: int | None = None) -> Iterator[Block]:
    if summary.standings:
        yield heading(page, translator.say("summary.standings"))
    for label, places in summary.standings.items():
        yield from places_table(page, translator, label, places, 10.3, most, shares=False)


def _highlights(page: Page, translator: Translator, summary: Summary) -> Iterator[Block]:
    return _items(page, translator.say("summary.highlights"), summary.highlights)


def _items(page: Page, title: str, items: Sequence[Item]) -> Iterator[Block]:
    if items:
        yield heading(page, title)
    table = Table(page, (0,))
    yield from (table.row([Text(item.label, 8.5, True, GOLD), Text(item.words, most_lines=12)]) for item in items)


def _matches(page: Page, translator: Translator, matches: Sequence[MatchSummary]) -> Iterator[Block]:
    yield heading(page, translator.say("summary.matches" if matches else "summary.nothing"))
    across = 3 if page.width > LONG_WIDTH and len(matches) not in (1, 2, 4) else min(2, len(matches)) or 1
    yield from (_cards(page, matches[at : at + across], across) for at in range(0, len(matches), across))


def _cards(page: Page, matches: Sequence[MatchSummary], across: int) -> Block:
    width = (page.width + GAP) / across - GAP
    inner = Page(page.rtl, width - 2 * INSET, 0)
    cards = [list(_card(inner, match)) for match in matches]
    chart = min(120, inner.width * 0.3) if any(match.chart for match in matches) else 0
    height = max(map(height_of, cards)) + chart + 2 * INSET + 6

    def draw(pen: Pen, y: float) -> None:
        for place, (match, card) in enumerate(zip(matches, cards, strict=True)):
            inside = pen.moved(place * (width + GAP) + INSET)
            inside.box((-INSET, y), (width, height), WHITE, RULE, 0.7, 8)
            draw_down(inside, card, y + INSET - 3)
            if match.chart:
                _chart(inside, match.chart, y + height - INSET - chart, (inner.width, chart))

    return Block(height + GAP, draw)


def _card(page: Page, match: MatchSummary) -> Iterator[Block]:
    yield paragraph(page, Text(match.title, 9.5, True))
    yield paragraph(page, Text(match.about, 7.5, ink=SOFT))
    table = Table(page, (12, 0, 40), padding=0)
    for side in SIDES:
        won = match.winner == side
        names = [Text(match.teams[side], 9.5, won, SIDE_INK[side], most_lines=MOST_NAME_LINES)]
        names.append(Text(match.players[side], 7.5, ink=SOFT, most_lines=MOST_NAME_LINES))
        total = Text("" if match.scoreless else figure(match.totals.of(side)), 14, won, SIDE_INK[side], "end", 1)
        row = table.row([], names, [total], fill=GOLD_WASH if won else None, under=None)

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
