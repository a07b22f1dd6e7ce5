"""A table's house rules on one page, to be agreed before play."""

from referee.games import GAMES
from referee.sides import SIDES
from referee.switches import Choice, Rules, Switch
from scoring.sheets.blocks import GUTTER, filling, masthead, paragraph
from scoring.sheets.flow import Block, Page, Part, pdf
from scoring.sheets.paper import Options
from scoring.sheets.pen import INK, SIDE_INK, SOFT, WHITE, Pen, Text
from scoring.sheets.phrases import listed
from scoring.sheets.values import scoring_table
from scoring.wording.voice import Voice

LABELS, LEAST_SPARE = 140, 3


def rules_page(game: str, rules: Rules, voice: Voice, options: Options) -> bytes:
    """Every choice is shown with the table's own marked, so that a pen can change it."""
    page, title = Page.of(options), voice.say("print.rules_of", game=game)
    preset = GAMES[game].preset_of(rules)
    about = f"{voice.word(preset, 'preset')}: {voice.word(preset, 'preset_about')}" if preset else ""
    above = [masthead(page, title, about)]
    legend = paragraph(page, Text(voice.say("print.disputed"), 7.5, ink=SOFT), 3)
    below = [legend, *scoring_table(page, voice, game, rules), _signatures(page, voice)]
    switches = [switch for switch in GAMES[game].switches if switch.name in rules]

    def rows(explained: bool, spare: float = 0) -> list[Block]:
        return [_switch(page, voice, switch, rules[switch.name], explained, spare) for switch in switches]

    def spare_in_each(explained: bool) -> float:
        return min(16, filling(page, above + rows(explained), below) / len(switches))

    explained = spare_in_each(True) >= LEAST_SPARE
    return pdf(title, [Part([*above, *rows(explained, spare_in_each(explained)), *below], title)], options)


def _switch(page: Page, voice: Voice, switch: Switch, chosen: Choice, explained: bool, spare: float) -> Block:
    choices = switch.choices if chosen in switch.choices else (*switch.choices, chosen)
    width = (page.width - LABELS) / max(2, len(choices))
    label = Text(voice.say(f"switch.{switch.name}") + " *" * switch.disputed, 9, True)
    columns = [(label, 0.0, LABELS - 2.0 * GUTTER)]
    for place, choice in enumerate(choices):
        text = Text(voice.choice(switch.name, choice), 8.5, choice == chosen, INK if choice == chosen else SOFT)
        columns.append((text, LABELS + place * width + 13, width - 13 - GUTTER))
    height = max(text.height(page.rtl, room) for text, _, room in columns) + spare

    code = f"rulebook.choice.{switch.name}.{str(chosen).lower()}"
    wanted = explained and (switch.agreed_first or switch.disputed) and voice.has(code)
    meaning = Text(voice.say(code) if wanted else "", 7.5, ink=SOFT)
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


def _signatures(page: Page, voice: Voice) -> Block:
    width = (page.width - 24) / 2

    def draw(pen: Pen, y: float) -> None:
        pen.write(Text(voice.say("print.agreed"), 12, True), 0, y + 10, page.width)
        for first, side in enumerate(SIDES):
            x = first * (width + 24)
            pen.rule(x, y + 52, width, INK)
            under = pen.write(Text(voice.side(side), 10, True, SIDE_INK[side], most_lines=1), x, y + 54, width)
            pen.write(Text(listed(voice.players[first::2]), 8, ink=SOFT, most_lines=2), x, under, width)

    return Block(94, draw)
