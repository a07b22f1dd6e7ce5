"""A table's house rules on one page, to be agreed before play."""

from collections.abc import Sequence

from referee.games import GAMES
from referee.sides import SIDES
from referee.switches import Choice, Rules, Switch
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import GUTTER, filling, masthead, paragraph
from scoring.printing.pdf.flow import Block, Page, Part, pdf
from scoring.printing.pdf.pen import INK, SIDE_INK, SOFT, WHITE, Pen, Text
from scoring.printing.phrases import listed
from scoring.printing.scoring_table import scoring_table
from scoring.wording.translator import Translator

LABELS, LEAST_SPARE = 140, 3


def rules_page(
    game: str, rules: Rules, translator: Translator, options: Options, unagreed: Sequence[str] = ()
) -> bytes:
    """Every choice is shown with the table's own marked, so that a pen can change it.

    The `unagreed` switches have none marked.
    """
    page, title = Page.of(options), translator.say("print.rules_of", game=game)
    preset = GAMES[game].preset_of(rules)
    about = f"{translator.word(preset, 'preset')}: {translator.word(preset, 'preset_about')}" if preset else ""
    above = [masthead(page, title, about)]
    legend = paragraph(page, Text(translator.say("print.disputed"), 7.5, ink=SOFT), 3)
    below = [legend, *scoring_table(page, translator, game, rules), _signatures(page, translator)]
    switches = [switch for switch in GAMES[game].switches if switch.name in rules]
    agreed = {name: choice for name, choice in rules.items() if name not in unagreed}

    def rows(explained: bool, spare: float = 0) -> list[Block]:
        return [_switch(page, translator, switch, agreed.get(switch.name), explained, spare) for switch in switches]

    def spare_in_each(explained: bool) -> float:
        return min(16, filling(page, above + rows(explained), below) / len(switches))

    explained = spare_in_each(True) >= LEAST_SPARE
    return pdf(title, [Part([*above, *rows(explained, spare_in_each(explained)), *below], title)], options)


def _switch(
    page: Page, translator: Translator, switch: Switch, chosen: Choice | None, explained: bool, spare: float
) -> Block:
    choices = switch.choices if chosen is None or chosen in switch.choices else (*switch.choices, chosen)
    width = (page.width - LABELS) / max(2, len(choices))
    label = Text(translator.say(f"switch.{switch.name}") + " *" * switch.disputed, 9, True)
    columns = [(label, 0.0, LABELS - 2.0 * GUTTER)]
    for place, choice in enumerate(choices):
        text = Text(translator.choice(switch.name, choice), 8.5, choice == chosen, INK if choice == chosen else SOFT)
        columns.append((text, LABELS + place * width + 13, width - 13 - GUTTER))
    height = max(text.height(page.rtl, room) for text, _, room in columns) + spare

    code = f"rulebook.choice.{switch.name}.{str(chosen).lower()}"
    wanted = explained and (switch.agreed_first or switch.disputed) and translator.has(code)
    if chosen is None:
        code, wanted = "ask.to_be_agreed", True
    meaning = Text(translator.say(code) if wanted else "", 7.5, ink=SOFT)
    whole = height + meaning.height(page.rtl, page.width - LABELS)

    def draw(pen: Pen, y: float) -> None:
        pen.write(meaning, LABELS, y + height - spare / 2 + 1, page.width - LABELS)
        for text, x, room in columns:
            pen.write(text, x, y + (height - text.height(page.rtl, room)) / 2, room)
        for place, choice in enumerate(choices):
            centre = (LABELS + place * width + 4, y + height / 2)
            pen.dot(centre, 4, INK if choice == chosen else WHITE, INK if choice == chosen else SOFT)
        pen.rule(0, y + whole, page.width)

    return Block(whole, draw)


def _signatures(page: Page, translator: Translator) -> Block:
    width = (page.width - 24) / 2

    def draw(pen: Pen, y: float) -> None:
        pen.write(Text(translator.say("print.agreed"), 12, True), 0, y + 10, page.width)
        for first, side in enumerate(SIDES):
            x = first * (width + 24)
            pen.rule(x, y + 52, width, INK)
            under = pen.write(Text(translator.side(side), 10, True, SIDE_INK[side], most_lines=1), x, y + 54, width)
            pen.write(Text(listed(translator.players[first::2]), 8, ink=SOFT, most_lines=2), x, under, width)

    return Block(94, draw)
