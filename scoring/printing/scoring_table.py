"""A game's scoring table, as the printouts show it."""

from collections.abc import Iterator

from referee.switches import Rules
from scoring.printing.pdf.blocks import Table, heading, paragraph
from scoring.printing.pdf.flow import Block, Page
from scoring.printing.pdf.pen import SOFT, Text
from scoring.wording.games import words_of
from scoring.wording.translator import Translator


def scoring_table(page: Page, translator: Translator, game: str, rules: Rules) -> Iterator[Block]:
    head, *rows = words_of(game).scoring_table(translator, rules)
    table = Table(page, (56 if len(head) > 7 else 130, *[0] * (len(head) - 1)), padding=2)
    yield heading(page, translator.say("print.values"))
    yield table.head(*([Text(str(label), 8.5, True, align="centre", most_lines=2)] for label in head))
    for label, *values in rows:
        yield table.row([Text(str(label), 9, True)], *([Text(str(value), 10, align="centre")] for value in values))
    yield paragraph(page, Text(translator.say(f"print.values_{game}"), 8, ink=SOFT), 4)
