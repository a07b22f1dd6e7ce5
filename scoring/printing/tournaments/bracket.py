"""The bracket as a tree. One of more than 16 teams is cut into sections of 16, whose winners fill the later pages."""

from collections.abc import Iterator

from scoring.play.tournaments.bracket import Tie
from scoring.play.tournaments.phrases import Phrases
from scoring.printing.pdf.blocks import masthead
from scoring.printing.pdf.flow import Block, Page
from scoring.printing.pdf.pen import GOLD_WASH, INK, RULE, SOFT, WHITE, Pen, Text
from scoring.printing.tournaments.orders import Order
from scoring.wording.isolation import isolated

_ROUNDS_ON_A_PAGE = 4
_GAP, _SLOT, _PITCH, _FIGURE, _HEAD = 14, 26, 74, 26, 26
Named = tuple[Tie, tuple[str, str]]


def bracket(page: Page, says: Phrases, order: Order) -> Iterator[list[Block]]:
    say = says.translator.say
    rounds = [list(zip(*each, strict=True)) for each in zip(says.progress.bracket, says.entrants(), strict=True)]
    for first in range(0, len(rounds), _ROUNDS_ON_A_PAGE):
        shown = rounds[first : first + _ROUNDS_ON_A_PAGE]
        sections = len(shown[-1])
        for section in range(sections):
            columns = [ties[section * len(ties) // sections :][: len(ties) // sections] for ties in shown]
            about = f" · {say('tournament.print.section', number=section + 1, of=sections)}" if sections > 1 else ""
            names = [says.round(first + at + 1) for at in range(len(shown))]
            blocks = [masthead(page, says.title, say("tournament.print.bracket") + about)]
            last = first + len(shown) == len(rounds)
            yield [*blocks, _tree(page, says, columns, names, says.progress.play_off if last else None)]


def _tree(page: Page, says: Phrases, columns: list[list[Named]], names: list[str], play_off: Tie | None) -> Block:
    width = min(190, (page.width + _GAP) / len(columns) - _GAP)
    height = _PITCH * len(columns[0])
    third_at = _HEAD + height / 2 + 3.5 * _SLOT

    def draw(pen: Pen, y: float) -> None:
        for column, ties in enumerate(columns):
            x, pitch = column * (width + _GAP), height / len(ties)
            pen.write(Text(names[column], 10, True, align="centre", most_lines=1), x, y + 6, width)
            for at, (tie, entrants) in enumerate(ties):
                middle = y + _HEAD + (at + 0.5) * pitch
                _tie(pen, page, says, (tie, entrants), (x, middle - _SLOT), width)
                if column + 1 < len(columns):
                    joint, bend = middle + pitch * (-0.5 if at % 2 else 0.5), x + width + _GAP / 2
                    pen.line([(x + width, middle), (bend, middle), (bend, joint), (bend + _GAP / 2, joint)], INK, 0.7)
        if play_off:
            x = (len(columns) - 1) * (width + _GAP)
            title = Text(says.translator.say("tournament.round.third"), 10, True, align="centre")
            pen.write(title, x, y + third_at - 20, width)
            _tie(pen, page, says, (play_off, says.names(play_off)), (x, y + third_at), width)

    return Block(max(_HEAD + height, third_at + 2 * _SLOT), draw)


def _tie(pen: Pen, page: Page, says: Phrases, named: Named, corner: tuple[float, float], width: float) -> None:
    (tie, entrants), (x, top) = named, corner
    figures = says.figures(tie.fixture) if tie.fixture else ("", "")
    for at, (team, name) in enumerate(zip(tie.entrants, entrants, strict=True)):
        won, y = bool(tie.fixture and team == tie.fixture.winner), top + at * _SLOT
        pen.box((x, y), (width, _SLOT), GOLD_WASH if won else WHITE, RULE)
        room = width - _FIGURE - 8
        text = Text(isolated(name), 8.5 if team else 7.5, won, INK if team else SOFT, most_lines=2)
        pen.write(text, x + 4, y + (_SLOT - text.height(page.rtl, room)) / 2, room)
        pen.write(
            Text(figures[at], 8.5, True, align="centre", most_lines=1), x + width - _FIGURE - 3, y + 7, _FIGURE + 2
        )
    pen.box((x, top), (width, 2 * _SLOT), None, INK, 0.7)
