"""One page for a newcomer to keep beside him: the cards' order, what they are worth, and the rules in short."""

from collections.abc import Iterator

from referee.cards import JOKERS
from referee.sections import SECTIONS
from referee.switches import Rules
from scoring.printing.house_rules import scoring_table
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import Table, heading, masthead
from scoring.printing.pdf.flow import Block, Page, Part, pdf
from scoring.printing.pdf.pen import INK, SOFT, WHITE, Pen, Text
from scoring.wording.games import Pile, words_of
from scoring.wording.rulebook.answers import in_short
from scoring.wording.rulebook.passages import title
from scoring.wording.translator import Translator

WIDEST_CARD, CARD_HEIGHT, LABELS = 44, 28, 96


def players_card(game: str, rules: Rules, translator: Translator, options: Options) -> bytes:
    page, name, words = Page.of(options), translator.say("card.title", game=game), words_of(game)
    orders = [order for section in SECTIONS[game] for order in words.card_orders(section.id, rules, translator)]
    blocks = [masthead(page, name), *(_order(page, translator, order) for order in orders)]
    blocks += [*scoring_table(page, translator, game, rules), *_rules(page, translator, game, rules)]
    return pdf(name, [Part(blocks, name)], options)


def _order(page: Page, translator: Translator, order: Pile) -> Block:
    """The cards from the highest down, each with its name, and its worth if it has one."""
    width = min(WIDEST_CARD, (page.width - LABELS) / len(order.cards))

    def draw(pen: Pen, y: float) -> None:
        pen.write(Text(order.label, 8.5, True, leading=1.3), 0, y + 6, LABELS - 8)
        for place, card in enumerate(order.cards):
            x, joker = LABELS + place * width, card in JOKERS
            face = translator.say(f"ask.face.{card}") if joker else card[0].replace("T", "10")
            pen.box((x, y + 3), (width - 3, CARD_HEIGHT), WHITE, INK, bend=3)
            pen.write(Text(face, 7 if joker else 12, True, align="centre"), x, y + (11 if joker else 3), width - 3)
            if not joker and card[0] in "AKQJ":
                called = Text(translator.word(card[0], "card_rank"), 7, ink=SOFT, align="centre", most_lines=1)
                pen.write(called, x, y + 19, width - 3)
            if order.worths:
                pen.write(Text(str(order.worths[place]), 9, True, align="centre"), x, y + CARD_HEIGHT + 3, width - 3)

    return Block(CARD_HEIGHT + (18 if order.worths else 8), draw)


def _rules(page: Page, translator: Translator, game: str, rules: Rules) -> Iterator[Block]:
    table = Table(page, (LABELS, 0), padding=2.5)
    yield heading(page, translator.say("card.rules"))
    for section in (each for each in SECTIONS[game] if each.id.partition(".")[2] in words_of(game).ON_THE_CARD):
        said = " ".join(translator.step(step) for step in in_short(section, rules))
        yield table.row([Text(title(section, translator), 8, True, leading=1.3)], [Text(said, 9, leading=1.35)])
