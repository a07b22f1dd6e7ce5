"""Puts a tournament's printouts together. The schedule and the group tables are drawn here."""

from collections.abc import Iterator, Sequence

from scoring.play.tournaments.phrases import Phrases
from scoring.play.tournaments.progress import progress_of
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import Table, masthead, paragraph
from scoring.printing.pdf.flow import Block, Page, Part, pdf
from scoring.printing.pdf.pen import GOLD_WASH, SOFT, Text
from scoring.printing.tournaments.bracket import bracket
from scoring.printing.tournaments.handouts import cards, certificates, scoresheets
from scoring.printing.tournaments.orders import Order
from scoring.wording.isolation import isolated, signed
from scoring.wording.translator import Translator

# A group that has no more teams than this is never split between pages.
_KEPT_TOGETHER = 12
# These are cut out or framed.
_UNNUMBERED = ("cards", "certificates")


def tournament_pdf(orders: Sequence[Order], options: Options) -> bytes:
    drawn = {"schedule": _schedule, "groups": _groups, "bracket": bracket}
    drawn |= {"cards": cards, "scoresheets": scoresheets, "certificates": certificates}
    page, parts = Page.of(options), []
    for order in orders:
        says = Phrases(order.tournament, progress_of(order.tournament), Translator(options.lang, order.tournament.game))
        for part in order.parts:
            parts += [
                Part(blocks, "" if part in _UNNUMBERED else says.title) for blocks in drawn[part](page, says, order)
            ]
    return pdf(says.title, parts, options)


def _schedule(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    say = says.translator.say
    blocks = [masthead(page, says.title, f"{say('tournament.print.schedule')} · {says.format}")]
    for name, fixtures in says.by_round():
        table = Table(page, [92, 0, 48, 48, 0, 46], padding=4)
        label = Text(say("tournament.table_heading"), 8, ink=SOFT, align="centre")
        blocks += [
            Block(12, keeps_next=True),
            table.head([Text(name, 11, True, most_lines=1)], [], [], [], [], [label]),
        ]
        for fixture in fixtures:
            first, second = (
                [
                    Text(
                        isolated(says.team(team)),
                        10,
                        team == fixture.winner,
                        align="start" if at else "end",
                        most_lines=2,
                    )
                ]
                for at, team in enumerate(fixture.teams)
            )
            figures = [[Text(each or " ", 10, True, align="centre", most_lines=1)] for each in says.figures(fixture)]
            where = says.group(fixture.group) if fixture.group and order.tournament.groups > 1 else ""
            where = where or (say("tournament.best_of", n=fixture.best_of) if fixture.best_of > 1 else "")
            at = Text(str(order.tables.get(fixture.key, "")), 10, True, align="centre")
            blocks.append(table.row([Text(where, 8, ink=SOFT)], first, *figures, second, [at], bars=(2, 3, 4, 5)))
    yield blocks


def _groups(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    if not says.progress.groups:
        return
    say = says.translator.say
    blocks = [masthead(page, says.title, f"{say('tournament.print.groups')} · {says.format}")]
    blocks.append(paragraph(page, Text(say("tournament.tie_breaks"), 7.5, ink=SOFT)))
    for number, rows in enumerate(says.progress.groups, 1):
        table = Table(page, [32, 0, 44, 44, 50, 62, 62, 56])
        columns = ("played", "won", "forfeited", "matches", "points", "scored")
        labels = ([Text(say(f"tournament.column.{each}"), 8, ink=SOFT, align="centre")] for each in columns)
        blocks += [Block(12, keeps_next=True), table.head([], [Text(says.group(number), 11, True)], *labels)]
        for place, row in enumerate(rows, 1):
            tally = row.tally
            name = [Text(isolated(says.team(row.team)), 10, True, most_lines=2)]
            name += [Text(each, 7.5, ink=SOFT) for each in (says.players(row.team), says.parted(row)) if each]
            differences = (signed(each) if each else "0" for each in (tally.matches, tally.points))
            figures = (tally.played, tally.won, tally.forfeited, *differences, tally.scored)
            cells = ([Text(str(each), 10, at == 1, align="centre")] for at, each in enumerate(figures))
            fill = GOLD_WASH if place <= order.tournament.advance and tally.played and not row.withdrawn else None
            block = table.row([Text(str(place), 10, True, align="centre")], name, *cells, fill=fill)
            blocks.append(Block(block.height, block.draw, place < len(rows) <= _KEPT_TOGETHER, block.header))
    yield blocks
