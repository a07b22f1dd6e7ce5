"""What is handed out: the tables' cards, the teams' slips, named scoresheets to sign, and the winners' certificates."""

from collections.abc import Iterator
from itertools import groupby
from math import cos, pi, sin

import segno

from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.phrases import Phrases
from scoring.printing.pdf.blocks import masthead
from scoring.printing.pdf.flow import Block, Page
from scoring.printing.pdf.pen import GOLD, GOLD_WASH, INK, RULE, SOFT, WASH, WHITE, Pen, Text
from scoring.printing.phrases import day, dotted, listed
from scoring.printing.tournaments.orders import Order
from scoring.wording.isolation import isolated

_ROW, _NUMBERS = 23, 24


def _code(pen: Pen, url: str, corner: tuple[float, float], size: float) -> None:
    """A QR code, which unlike all else is not mirrored in Arabic."""
    rows = segno.make(url, error="m", micro=False).matrix
    unit = size / len(rows)
    for down, row in enumerate(rows):
        across = 0
        for dark, alike in groupby(reversed(row) if pen.rtl else row):
            length = len(list(alike))
            if dark:
                x, y = corner[0] + across * unit, corner[1] + down * unit
                far, low = x + length * unit, y + unit + 0.1
                pen.shape([(x, y), (far, y), (far, low), (x, low)], "#000000")
            across += length


def cards(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    """Two on a page."""
    say, height = says.translator.say, page.height / 2 - 1
    words = page.width - 280

    def card(table: int, url: str) -> Block:
        def draw(pen: Pen, y: float) -> None:
            pen.box((0, y + 8), (page.width, height - 22), None, INK, 1.4, 14)
            pen.write(Text(says.heading, 16, True, align="centre", most_lines=1), 20, y + 22, page.width - 40)
            pen.teeth(20, y + 56, page.width - 40, 6, INK)
            pen.write(Text(say("tournament.table_heading"), 22, True, SOFT, "centre"), 20, y + 84, words)
            pen.write(Text(str(table), 120, True, align="centre", most_lines=1), 20, y + 96, words)
            pen.write(Text(say("tournament.print.card_about"), 10, align="centre"), 20, y + 284, words)
            _code(pen, url, (page.width - 240, y + 88), 210)
            pen.write(Text(say("tournament.print.scan"), 12, True, align="centre"), page.width - 240, y + 311, 210)

        return Block(height, draw)

    yield [card(table, url) for table, url in enumerate(order.cards, 1)]
    if order.watch_url:
        invitation = Text(say("tournament.print.poster"), 22, True, align="centre")

        def poster(pen: Pen, y: float) -> None:
            _code(pen, order.watch_url, (page.width / 2 - 170, y + 70), 340)
            pen.write(invitation, 0, y + 450, page.width)

        yield [masthead(page, says.heading, says.format), Block(560, poster)]


def slips(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    """Six on a page, to be cut apart."""
    say, height, words = says.translator.say, page.height / 6 - 1, page.width - 235

    def slip(team: int, url: str, code: str) -> Block:
        texts = [
            Text(says.heading, 9, ink=SOFT, most_lines=1),
            Text(isolated(says.team(team)), 15, True, most_lines=1),
            Text(says.players(team), 9, ink=SOFT, most_lines=1),
            Text(say("tournament.print.slip_about"), 8.5, most_lines=3),
        ]

        def draw(pen: Pen, y: float) -> None:
            pen.box((0, y + 4), (page.width, height - 8), None, INK, 0.8, 10)
            pen.write_down(texts, 14, y + 12, words)
            pen.write(Text(say("tournament.team_code"), 9, ink=SOFT, align="centre"), words + 22, y + 30, 96)
            pen.write(Text(code, 26, True, align="centre"), words + 22, y + 44, 96)
            _code(pen, url, (page.width - 104, y + (height - 88) / 2), 88)

        return Block(height, draw)

    yield [slip(team, *each) for team, each in enumerate(order.slips, 1)]


def scoresheets(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    """A page for each match that may still be played in each fixture whose teams are known."""
    for fixture in says.progress.fixtures.values():
        for number in range(len(fixture.scores) + 1, 1 if fixture.decided else fixture.best_of + 1):
            say, table = says.translator.say, order.tables.get(fixture.key)
            which = say("tournament.match_of", number=number, of=fixture.best_of) if fixture.best_of > 1 else ""
            where = f"{say('tournament.table_heading')} {table or '____'}"
            target = say("sheet.target", target=order.tournament.rules["target"])
            above = masthead(page, says.heading, dotted(says.stage(fixture), which, where, target))
            below = _signatures(page, says, fixture)
            yield [above, _grid(page, says, fixture, page.left_by(above, below)), below]


def _grid(page: Page, says: Phrases, fixture: Fixture, height: float) -> Block:
    head, width, say = 58, 165, says.translator.say
    rows = int((height - head) // _ROW)
    row, starts = (height - head) / rows, (page.width - 2 * width, page.width - width)

    def draw(pen: Pen, y: float) -> None:
        pen.box((0, y), (page.width, head), WASH)
        pen.box((0, y + height - row), (page.width, row), WASH)
        pen.write(Text(say("sheet.hand"), 9, ink=SOFT), _NUMBERS + 5, y + head / 2 - 7, 100)
        pen.write(Text(say("sheet.total"), 11, True), _NUMBERS + 5, y + height - row / 2 - 8, 100)
        for number in range(rows):
            top = y + head + number * row
            pen.rule(0, top, page.width, RULE if 0 < number < rows - 1 else INK)
            if number < rows - 1:
                pen.write(Text(str(number + 1), 8, ink=SOFT, align="centre"), 0, top + row / 2 - 6, _NUMBERS)
        for x, team in zip(starts, fixture.teams, strict=True):
            name = Text(isolated(says.team(team)), 12, True, align="centre", most_lines=2)
            texts = [name, Text(says.players(team), 8, ink=SOFT, align="centre", most_lines=1)]
            pen.write_around(texts, x + 4, y + head / 2, width - 8)
            pen.line([(x, y), (x, y + height)], INK)
        pen.box((0, y), (page.width, height), None, INK, 0.9)

    return Block(height, draw)


def _signatures(page: Page, says: Phrases, fixture: Fixture) -> Block:
    say, width = says.translator.say, (page.width - 40) / 3
    signers = [*(isolated(says.team(team)) for team in fixture.teams), say("tournament.role.referee")]

    def draw(pen: Pen, y: float) -> None:
        pen.write(Text(say("tournament.print.sign"), 10, True), 0, y + 10, page.width)
        for at, name in enumerate(signers):
            pen.rule(at * (width + 20), y + 62, width, INK)
            pen.write(Text(name, 9, ink=SOFT, most_lines=1), at * (width + 20), y + 64, width)

    return Block(82, draw)


def certificates(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    for place, team in enumerate(says.progress.places, 1):
        if team:
            yield [_certificate(page, says, order, place, team)]


def _certificate(page: Page, says: Phrases, order: Order, place: int, team: int) -> Block:
    say, middle, height = says.translator.say, page.width / 2, page.height - 1
    entered = order.tournament.teams[team - 1]
    players = listed(entered.players) if says.players(team) else ""
    about = say("tournament.print.field", game=order.tournament.game, teams=len(order.tournament.teams))

    def draw(pen: Pen, y: float) -> None:
        def centred(text: str, size: float, top: float, bold: bool = False, ink: str = INK, lines: int = 1) -> None:
            pen.write(Text(text, size, bold, ink, "centre", lines), 44, y + top, page.width - 88)

        pen.box((0, y), (page.width, height), None, GOLD, 3)
        pen.box((8, y + 8), (page.width - 16, height - 16), None, GOLD, 0.7)
        for edge, tooth in ((y + 16, 9), (y + height - 16, -9)):
            pen.teeth(16, edge, page.width - 32, tooth, GOLD)
        centred(says.heading, 26, 62, True, lines=2)
        rays = ((74 - 12 * (n % 2), n * pi / 16) for n in range(32))
        pen.shape([(middle + reach * sin(angle), y + 232 + reach * cos(angle)) for reach, angle in rays], GOLD)
        pen.dot((middle, y + 232), 52, GOLD_WASH, WHITE)
        centred(str(place), 58, 191, True, GOLD)
        centred(say(f"tournament.place.{place}"), 28, 326, True, GOLD)
        names = [Text(isolated(entered.label), 40, True, INK, "centre", 2), Text(players, 17, False, INK, "centre", 2)]
        pen.write_around(names, 44, y + 465, page.width - 88)
        centred(about, 12, 570, ink=SOFT)
        centred(day(says.translator, order.day) if order.day else "", 12, 590, ink=SOFT)
        pen.rule(middle - 90, y + height - 72, 180, INK)
        centred(say("tournament.role.organiser"), 10, height - 68, ink=SOFT)

    return Block(height, draw)
