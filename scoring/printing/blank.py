"""An empty sheet to fill in by hand, with room for two matches."""

from referee.games import GAMES
from referee.sides import SIDES
from scoring.printing.house_rules import scoring_table
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import masthead
from scoring.printing.pdf.flow import Block, Page, Part, pdf
from scoring.printing.pdf.pen import INK, RULE, SIDE_INK, SOFT, WASH, Pen, Text
from scoring.wording.translator import Translator

ROW, GAP, NUMBERS, POINTS = 23, 18, 22, 68


def blank_sheet(game: str, options: Options) -> bytes:
    page, translator = Page.of(options), Translator(options.lang, game)
    title = translator.say("print.scoresheet", game=game)
    above = [masthead(page, title), _fill_in(page, translator, "print.date", "print.place", "switch.target")]
    below = list(scoring_table(page, translator, game, GAMES[game].presets[GAMES[game].default_preset]))
    height, width = page.left_by(*above, *below), (page.width - GAP) / 2

    def draw(pen: Pen, y: float) -> None:
        for x in (0, width + GAP):
            _grid(pen, translator, x, y + 8, width, height - 8)

    return pdf(title, [Part([*above, Block(height, draw), *below], title)], options)


def _fill_in(page: Page, translator: Translator, *codes: str) -> Block:
    """Labels side by side, each with a line to write on."""
    width = (page.width + GAP) / len(codes)

    def draw(pen: Pen, y: float) -> None:
        for place, code in enumerate(codes):
            pen.write(Text(translator.say(code), 9, ink=SOFT), place * width, y + 4, width)
            pen.rule(place * width, y + 20, width - GAP)

    return Block(26, draw)


def _grid(pen: Pen, translator: Translator, x: float, y: float, width: float, height: float) -> None:
    head, end = 66, y + height
    rows = int((height - head) // ROW)
    row = (height - head) / rows
    columns = {"a": x + width - 2 * POINTS, "b": x + width - POINTS}
    pen.box((x, y), (width, 24), WASH)
    pen.write(Text(translator.say("sheet.hand"), 9, ink=SOFT), x + NUMBERS + 5, y + 5, 80)
    pen.write(Text(translator.say("print.players"), 9, ink=SOFT), x + NUMBERS + 5, y + 38, 80)
    for number in range(1, rows):
        top = y + head + (number - 1) * row
        pen.rule(x, top, width, INK if number == 1 else RULE)
        pen.write(Text(str(number), 8, ink=SOFT, align="centre"), x, top + row / 2 - 6, NUMBERS)
    pen.box((x, end - row), (width, row), WASH)
    pen.rule(x, end - row, width, INK)
    pen.write(Text(translator.say("sheet.total"), 10, True), x + NUMBERS + 5, end - row / 2 - 8, 80)
    pen.line([(x + NUMBERS, y + head), (x + NUMBERS, end - row)])
    for side in SIDES:
        pen.write(Text(translator.side(side), 12, True, SIDE_INK[side], "centre"), columns[side], y + 2, POINTS)
        pen.line([(columns[side], y), (columns[side], end)], INK)
    pen.box((x, y), (width, height), None, INK, 0.9)
