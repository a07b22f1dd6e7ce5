"""Each game's scoring table, read from the referee."""

from collections.abc import Iterator, Sequence

from referee.baloot.contracts import BALOOT_POINTS, HOKUM, SUN
from referee.kout.bids import NEEDED, failed_points, made_points
from referee.switches import Rules
from scoring.printing.pdf.blocks import Table, heading, paragraph
from scoring.printing.pdf.flow import Block, Page
from scoring.printing.pdf.pen import SOFT, Text
from scoring.wording.translator import Translator

# Rows of cells, each led by its label. The first row is the head.
Grid = Sequence[Sequence[str | int]]


def _baloot(translator: Translator, rules: Rules) -> Grid:
    head = ["", *map(translator.say, ("print.count", "print.points", "outcome.kaboot"))]
    rows: list[Sequence[str | int]] = [
        [*head, *(translator.word(name, "project") for name in (*SUN.projects, "baloot"))]
    ]
    for each in (SUN, HOKUM):
        projects = [each.projects.get(name) or "–" for name in SUN.projects]
        values = [each.abnat, each.base, each.kaboot, *projects, BALOOT_POINTS if each is HOKUM else "–"]
        rows.append([translator.word(each.name, "contract"), *map(str, values)])
    return rows


def _kout(translator: Translator, rules: Rules) -> Grid:
    return [
        ["", *(translator.word(bid, "bid") for bid in NEEDED)],
        [translator.say("print.tricks"), *NEEDED.values()],
        [translator.say("print.made"), *(made_points(bid, rules) for bid in NEEDED)],
        [translator.say("print.failed"), *(failed_points(bid, rules) for bid in NEEDED)],
    ]


_GRIDS = {"baloot": _baloot, "kout": _kout}


def scoring_table(page: Page, translator: Translator, game: str, rules: Rules) -> Iterator[Block]:
    if game not in _GRIDS:
        return
    head, *rows = _GRIDS[game](translator, rules)
    table = Table(page, (56 if len(head) > 7 else 130, *[0] * (len(head) - 1)), padding=2)
    yield heading(page, translator.say("print.values"))
    yield table.head(*([Text(str(label), 8.5, True, align="centre", most_lines=1)] for label in head))
    for label, *values in rows:
        yield table.row([Text(str(label), 9, True)], *([Text(str(value), 10, align="centre")] for value in values))
    yield paragraph(page, Text(translator.say(f"print.values_{game}"), 8, ink=SOFT), 4)
