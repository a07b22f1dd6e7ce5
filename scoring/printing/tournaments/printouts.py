"""Puts a tournament's printouts together. The schedule, the group tables and the final report are drawn here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from scoring.play.tournaments.phrases import Phrases
from scoring.play.tournaments.progress import progress_of
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import Table, heading, masthead, paragraph
from scoring.printing.pdf.flow import Block, Page, Part, pdf
from scoring.printing.pdf.pen import GOLD_WASH, SOFT, Text
from scoring.printing.phrases import day, dotted
from scoring.printing.tournaments.bracket import bracket, podium
from scoring.printing.tournaments.handouts import cards, certificates, scoresheets, slips
from scoring.printing.tournaments.orders import Order
from scoring.wording.isolation import isolated, signed
from scoring.wording.translator import Translator

# A group that has no more teams than this is never split between pages.
_KEPT_TOGETHER = 12
# These are cut out or framed.
_UNNUMBERED = ("cards", "slips", "certificates")


def tournament_pdf(orders: Sequence[Order], options: Options) -> bytes:
    drawn: dict[str, Callable[[Page, Phrases, Order], Iterator[list[Block]]]]
    drawn = {"schedule": _schedule, "groups": _groups, "bracket": bracket, "report": _report}
    drawn |= {"cards": cards, "slips": slips, "scoresheets": scoresheets, "certificates": certificates}
    page, parts = Page.of(options), []
    for order in orders:
        says = Phrases(order.tournament, progress_of(order.tournament), Translator(options.lang, order.tournament.game))
        for part in order.parts:
            footer = "" if part in _UNNUMBERED else says.heading
            parts += [Part(blocks, footer) for blocks in drawn[part](page, says, order)]
    return pdf(says.heading, parts, options)


def _report(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    """The places, the groups and every score, and then the bracket."""
    say, tournament = says.translator.say, order.tournament
    field = say("tournament.print.field", game=tournament.game, teams=len(tournament.teams))
    title = say("tournament.print.report" if says.progress.over else "tournament.print.report_so_far")
    about = dotted(field, says.format, day(says.translator, order.day) if order.day else "")
    blocks = [masthead(page, says.heading, title, about)]
    if any(says.progress.places):
        blocks.append(podium(page, says))
    blocks += _group_tables(page, says, order) if says.progress.groups else []
    scores = [heading(page, say("tournament.print.scores")), *_rounds(page, says, order), *_sanctions(page, says)]
    yield blocks + scores
    yield from bracket(page, says, order, with_podium=False)


def _sanctions(page: Page, says: Phrases) -> Iterator[Block]:
    say, fixtures, penalties = says.translator.say, says.progress.fixtures, says.tournament.penalties
    absences = [(each, team, says.absence(team, each)) for each in fixtures.values() for team in each.absent]
    taken = [
        (each, each.team, dotted(signed(-each.points), each.reason and isolated(each.reason))) for each in penalties
    ]
    for name, rows in (("forfeits", absences), ("penalties", taken)):
        table = Table(page, [140, 0, 0])
        if rows:
            yield Block(12, keeps_next=True)
            yield table.head([Text(say(f"tournament.print.{name}"), 11, True)])
        for where, team, what in rows:
            stage = says.stage(fixtures[where.key]) if where.key in fixtures else ""
            fixture = [Text(says.versus(where.teams), 8.5, most_lines=2), Text(stage, 7.5, ink=SOFT)]
            yield table.row([Text(isolated(says.team(team)), 10, True, most_lines=2)], [Text(what, 9.5)], fixture)


def _schedule(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    about = f"{says.translator.say('tournament.print.schedule')} · {says.format}"
    yield [masthead(page, says.heading, about), *_rounds(page, says, order)]


def _rounds(page: Page, says: Phrases, order: Order) -> Iterator[Block]:
    say, over = says.translator.say, says.progress.over
    for name, fixtures in says.by_round():
        table = Table(page, [92, 0, 48, 48, 0, 46], padding=4, bars=(2, 3, 4) if over else (2, 3, 4, 5))
        label = Text("" if over else say("tournament.table_heading"), 8, ink=SOFT, align="centre")
        yield Block(12, keeps_next=True)
        yield table.head([Text(name, 11, True, most_lines=1)], [], [], [], [], [label])
        for fixture in fixtures:
            first, second = (Text(isolated(says.team(t)), 10, t == fixture.winner, most_lines=2) for t in fixture.teams)
            figures = [[Text(each or " ", 10, True, align="centre", most_lines=1)] for each in says.figures(fixture)]
            where = says.group(fixture.group) if fixture.group and order.tournament.groups > 1 else ""
            where = where or (say("tournament.best_of", n=fixture.best_of) if fixture.best_of > 1 else "")
            at = Text(str(order.tables.get(fixture.key, "")), 10, True, align="centre")
            yield table.row([Text(where, 8, ink=SOFT)], [replace(first, align="end")], *figures, [second], [at])
            for number, totals in enumerate(zip(*says.series(fixture), strict=True), 1):
                which = Text(say("tournament.match_of", number=number, of=fixture.best_of), 8, ink=SOFT, align="end")
                yield table.row([], [which], *([Text(each, 9, align="centre")] for each in totals))


def _groups(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    if says.progress.groups:
        about = f"{says.translator.say('tournament.print.groups')} · {says.format}"
        yield [masthead(page, says.heading, about), *_group_tables(page, says, order)]


def _group_tables(page: Page, says: Phrases, order: Order) -> list[Block]:
    say = says.translator.say
    blocks = [paragraph(page, Text(say("tournament.tie_breaks"), 7.5, ink=SOFT), above=6)]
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
            blocks.append(replace(block, keeps_next=place < len(rows) <= _KEPT_TOGETHER))
    return blocks
