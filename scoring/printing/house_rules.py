"""House rules on one page: a table's, to be agreed before play, and a tournament's, for the wall."""

from collections.abc import Iterator, Sequence

from referee.games import GAMES
from referee.sides import SIDES
from referee.switches import Choice, Rules, Switch
from scoring.formats.tournaments import Tournament
from scoring.play.tournaments.phrases import Phrases
from scoring.play.tournaments.progress import progress_of
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import GUTTER, Table, heading, masthead, paragraph
from scoring.printing.pdf.flow import Block, Page, Part, pdf
from scoring.printing.pdf.pen import INK, SIDE_INK, SOFT, WHITE, Pen, Text
from scoring.printing.phrases import dotted, listed
from scoring.wording.games import words_of
from scoring.wording.translator import Translator

LABELS, WALL_LABELS, LEAST_SPARE = 140, 175, 3
# What it is about, the rule, and what that means.
Term = tuple[str, str, str]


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
        return min(16, page.left_by(*above, *rows(explained), *below) / len(switches))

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
    about = translator.say("ask.to_be_agreed") if chosen is None else _meaning(translator, switch, chosen) * explained
    meaning = Text(about, 7.5, ink=SOFT)
    whole = height + meaning.height(page.rtl, page.width - LABELS)

    def draw(pen: Pen, y: float) -> None:
        pen.write(meaning, LABELS, y + height - spare / 2 + 1, page.width - LABELS)
        for text, x, room in columns:
            pen.write_around([text], x, y + height / 2, room)
        for place, choice in enumerate(choices):
            centre = (LABELS + place * width + 4, y + height / 2)
            pen.dot(centre, 4, INK if choice == chosen else WHITE, INK if choice == chosen else SOFT)
        pen.rule(0, y + whole, page.width)

    return Block(whole, draw)


def _meaning(translator: Translator, switch: Switch, chosen: Choice) -> str:
    """Only the rules that tables differ on are explained."""
    code = f"rulebook.choice.{switch.name}.{str(chosen).lower()}"
    return translator.say(code) if (switch.agreed_first or switch.disputed) and translator.has(code) else ""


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


def tournament_rules(tournament: Tournament, appear: int, limit: int, options: Options) -> bytes:
    """Only the choices that hold are shown. `appear` and `limit` are the clock's minutes, or 0."""
    page, translator = Page.of(options), Translator(options.lang, tournament.game)
    says, table = Phrases(tournament, progress_of(tournament), translator), Table(page, [WALL_LABELS, 0], 1.5)

    def row(size: float, label: str, rule: str, meaning: str) -> Block:
        explained = [Text(meaning, size - 1.5, ink=SOFT, most_lines=4)] if meaning else []
        return table.row([Text(label, size, True, most_lines=2)], [Text(rule, size, most_lines=4), *explained])

    # The first that fits one page is used.
    for size in (12, 11, 10, 9, 8.5):
        blocks = [
            masthead(page, says.heading, dotted(translator.word(tournament.game, "game"), says.format)),
            *(row(size, *term) for term in _terms(tournament, appear, limit, translator)),
            heading(page, translator.say("tournament.print.rules")),
            *(row(size, *term) for term in _house_rules(tournament, translator)),
            *scoring_table(page, translator, tournament.game, tournament.rules),
        ]
        if page.left_by(*blocks) >= 0:
            break
    return pdf(says.heading, [Part(blocks, says.heading)], options)


def _terms(tournament: Tournament, appear: int, limit: int, translator: Translator) -> Iterator[Term]:
    say = translator.say
    played = {"groups": tournament.groups, "knockout": tournament.has_knockout, "final": tournament.has_knockout}
    for stage, length in tournament.best_of.items():
        if played[stage]:
            rule = say("tournament.best_of", n=length) if length > 1 else say("tournament.one_match")
            yield say(f"tournament.length.{stage}"), rule, ""
    for name, minutes in (("appear", appear), ("limit", limit)):
        if minutes:
            yield say(f"tournament.{name}"), str(minutes), say(f"tournament.print.{name}")
    if tournament.groups:
        yield say("tournament.standings"), say("tournament.print.order"), say("tournament.print.level")


def _house_rules(tournament: Tournament, translator: Translator) -> Iterator[Term]:
    for switch in GAMES[tournament.game].switches:
        label, chosen = translator.say(f"switch.{switch.name}"), tournament.rules[switch.name]
        yield label, translator.choice(switch.name, chosen), _meaning(translator, switch, chosen)


def scoring_table(page: Page, translator: Translator, game: str, rules: Rules) -> Iterator[Block]:
    head, *rows = words_of(game).scoring_table(translator, rules)
    table = Table(page, (56 if len(head) > 7 else 130, *[0] * (len(head) - 1)), padding=2)
    yield heading(page, translator.say("print.values"))
    yield table.head(*([Text(str(label), 8.5, True, align="centre", most_lines=2)] for label in head))
    for label, *values in rows:
        yield table.row([Text(str(label), 9, True)], *([Text(str(value), 10, align="centre")] for value in values))
    yield paragraph(page, Text(translator.say(f"print.values_{game}"), 8, ink=SOFT), 4)
