"""The bracket as a tree. One of more than 16 teams is cut into sections of 16, whose winners fill the later pages."""

from collections.abc import Iterator
from dataclasses import replace

from scoring.play.tournaments.bracket import Tie
from scoring.play.tournaments.phrases import Phrases
from scoring.printing.pdf.blocks import masthead
from scoring.printing.pdf.flow import Block, Page
from scoring.printing.pdf.pen import GOLD, GOLD_WASH, INK, RULE, SMALLEST, SOFT, WASH, WHITE, Pen, Point, Text
from scoring.printing.tournaments.orders import Order
from scoring.wording.isolation import isolated

_ROUNDS_ON_A_PAGE = 4
_GAP, _SLOT, _FIGURE, _HEAD, _SERIES = 14, 40, 26, 26, 9
Named = tuple[Tie, tuple[str, str]]


def bracket(page: Page, says: Phrases, order: Order, with_podium: bool = True) -> Iterator[list[Block]]:
    say = says.translator.say
    rounds = [list(zip(*each, strict=True)) for each in zip(says.progress.bracket, says.entrants(), strict=True)]
    for first in range(0, len(rounds), _ROUNDS_ON_A_PAGE):
        shown = rounds[first : first + _ROUNDS_ON_A_PAGE]
        sections = len(shown[-1])
        for section in range(sections):
            columns = [ties[section * len(ties) // sections :][: len(ties) // sections] for ties in shown]
            about = f" · {say('tournament.print.section', number=section + 1, of=sections)}" if sections > 1 else ""
            names = [says.round(first + at + 1) for at in range(len(shown))]
            above = masthead(page, says.heading, say("tournament.print.bracket") + about)
            last = first + len(shown) == len(rounds)
            # Sixteen teams need the whole page, and their final leaves room for nothing else.
            below = [podium(page, says)] if with_podium and last and len(shown) < _ROUNDS_ON_A_PAGE else []
            play_off = says.progress.play_off if last else None
            yield [above, _tree(page, says, columns, names, play_off, page.left_by(above, *below)), *below]


def _tree(
    page: Page, says: Phrases, columns: list[list[Named]], names: list[str], play_off: Tie | None, room: float
) -> Block:
    width, height = (page.width + _GAP) / max(2, len(columns)) - _GAP, room - _HEAD
    margin, slot = (page.width + _GAP - len(columns) * (width + _GAP)) / 2, min(_SLOT, 0.44 * height / len(columns[0]))

    def draw(pen: Pen, y: float) -> None:
        for column, ties in enumerate(columns):
            x, pitch = margin + column * (width + _GAP), height / len(ties)
            pen.box((x, y + 2), (width, _HEAD - 6), WASH)
            pen.write(Text(names[column], 10, True, align="centre", most_lines=1), x, y + 4, width)
            for at, named in enumerate(ties):
                middle = y + _HEAD + (at + 0.5) * pitch
                _tie(pen, says, named, (x, middle - slot), (width, slot))
                if column + 1 < len(columns):
                    joint, bend = middle + pitch * (-0.5 if at % 2 else 0.5), x + width + _GAP / 2
                    pen.line([(x + width, middle), (bend, middle), (bend, joint), (bend + _GAP / 2, joint)], INK, 0.7)
        if play_off:
            top = y + _HEAD + height / 2 + 3 * slot
            pen.write(Text(says.translator.say("tournament.round.third"), 10, True, align="centre"), x, top - 20, width)
            _tie(pen, says, (play_off, says.names(play_off)), (x, top), (width, slot))

    return Block(room, draw)


def _tie(pen: Pen, says: Phrases, named: Named, corner: Point, size: Point) -> None:
    """`size` is that of one team's place."""
    (tie, entrants), (x, top), (width, slot) = named, corner, size
    figures, letters = says.figures(tie.fixture) if tie.fixture else ("", ""), 11 if width > 150 else 9.5
    series = says.series(tie.fixture) if tie.fixture else ([], [])
    for at, (team, name) in enumerate(zip(tie.entrants, entrants, strict=True)):
        won, y = bool(tie.fixture and team == tie.fixture.winner), top + at * slot
        pen.box((x, y), size, GOLD_WASH if won else WHITE, RULE)
        room = width - 8 - _FIGURE * bool(figures[at])
        text = Text(isolated(name), letters if team else 8, won, INK if team else SOFT, most_lines=2)
        if text.fitted(pen.rtl, room)[1] == SMALLEST:
            text = replace(text, size=SMALLEST, most_lines=3)
        if series[at]:
            text = replace(text, most_lines=1 if slot < _SLOT else 2, size=min(text.size, 9.5))
        under = _SERIES * bool(series[at])
        pen.write_around([text], x + 4, y + (slot - under) / 2, room)
        cell = min(20, room / max(1, len(series[at])))
        for match, total in enumerate(series[at]):
            pen.write(Text(total, 7, ink=SOFT, most_lines=1), x + 4 + match * cell, y + slot - under - 3, cell)
        figure = Text(figures[at], letters, True, align="centre", most_lines=1)
        pen.write_around([figure], x + width - _FIGURE - 4, y + slot / 2, _FIGURE + 2)
    pen.box((x, top), (width, 2 * slot), None, INK, 0.7)


def podium(page: Page, says: Phrases) -> Block:
    """A place that is not known yet is left for a pen."""
    places = says.progress.places[: 3 if says.progress.play_off or not says.progress.bracket else 2]
    width = (page.width + _GAP) / len(places) - _GAP

    def draw(pen: Pen, y: float) -> None:
        for at, team in enumerate(places):
            x, title = at * (width + _GAP), says.translator.say(f"tournament.place.{at + 1}")
            pen.box((x, y + 10), (width, 76), WASH if at else GOLD_WASH, None if at else GOLD, 1.2, 8)
            pen.write(Text(title, 10, True, GOLD, "centre"), x, y + 16, width)
            name = Text(isolated(says.team(team)) if team else "", 14, True, align="centre", most_lines=2)
            pen.write_around([name], x + 6, y + 56, width - 12)

    return Block(88, draw)
