"""A tournament's rules, for the wall. They are settled, so only the choices that hold are shown."""

from collections.abc import Iterator

from referee.games import GAMES
from scoring.formats.tournaments import Tournament
from scoring.play.tournaments.phrases import Phrases
from scoring.play.tournaments.progress import progress_of
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import Table, filling, heading, masthead
from scoring.printing.pdf.flow import Block, Page, Part, pdf
from scoring.printing.pdf.pen import SOFT, Text
from scoring.printing.phrases import dotted
from scoring.printing.scoring_table import scoring_table
from scoring.wording.translator import Translator

LABELS = 175
# The first that fits one page is used.
SIZES = (12, 11, 10, 9, 8.5)
# What it is about, the rule, and what that means.
Term = tuple[str, str, str]


def tournament_rules(tournament: Tournament, appear: int, limit: int, options: Options) -> bytes:
    """`appear` and `limit` are the clock's minutes, or 0."""
    page, translator = Page.of(options), Translator(options.lang, tournament.game)
    says, table = Phrases(tournament, progress_of(tournament), translator), Table(page, [LABELS, 0], 1.5)

    def row(size: float, label: str, rule: str, meaning: str) -> Block:
        explained = [Text(meaning, size - 1.5, ink=SOFT, most_lines=4)] if meaning else []
        return table.row([Text(label, size, True, most_lines=2)], [Text(rule, size, most_lines=4), *explained])

    for size in SIZES:
        blocks = [
            masthead(page, says.title, dotted(translator.word(tournament.game, "game"), says.format)),
            *(row(size, *term) for term in _terms(tournament, appear, limit, translator)),
            heading(page, translator.say("tournament.print.rules")),
            *(row(size, *term) for term in _house_rules(tournament, translator)),
            *scoring_table(page, translator, tournament.game, tournament.rules),
        ]
        if filling(page, blocks, []) >= 0:
            break
    return pdf(says.title, [Part(blocks, says.title)], options)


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
        chosen = tournament.rules[switch.name]
        code = f"rulebook.choice.{switch.name}.{str(chosen).lower()}"
        meaning = translator.say(code) if (switch.agreed_first or switch.disputed) and translator.has(code) else ""
        yield translator.say(f"switch.{switch.name}"), translator.choice(switch.name, chosen), meaning
