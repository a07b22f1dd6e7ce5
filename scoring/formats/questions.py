"""A question to the referee in, and its answer out."""

import re
from functools import cache
from itertools import product
from types import GenericAlias
from typing import Annotated, Any, NotRequired, get_args, get_origin, get_type_hints

from referee.answers import refuse
from referee.cards import JOKERS, RANKS, SUITS, Card
from referee.games import GAMES
from referee.questions import QUESTIONS, Asked, Otherwise, answer, otherwise
from referee.record import Suit
from referee.rulings import Fault, Refusal
from scoring.formats.documents import shown
from scoring.formats.rules import read_game, resolve, rule_fields
from scoring.formats.shapes import ReadBy, Shape, field_of, misfit, one_of
from scoring.formats.sheets import write_step
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.rulebook.answers import RuleAsked, answer_from, at_other_tables, find
from scoring.wording.spellings import plain, spellings_of
from scoring.wording.translator import Translator

# More than any pack holds.
MOST_ITEMS = 100
# The rulebook answers this question, since only the catalogues know the players' words.
IN_WORDS = "rule"
_HEADING = ("game", "ask", "preset", "rules")
_BETWEEN = re.compile(r"\bال|\b(?:the|of)\b|[ -]")


def _squeezed(name: str) -> str:
    """A card's or suit's name without its articles and spaces."""
    return _BETWEEN.sub("", plain(name[:40]))


def _names(form: str, value: str) -> set[str]:
    """What either game calls it, in either language."""
    return {_squeezed(Translator(lang, game).word(value, form)) for lang in LANGUAGES for game in GAMES}


@cache
def _suits() -> dict[str, str]:
    return {name: suit for suit in SUITS for name in (*spellings_of(suit), *_names("suit", suit))}


@cache
def _cards() -> dict[str, Card]:
    ranks = {name: rank for rank in RANKS for name in (rank.lower(), *_names("card_rank", rank))} | {"10": "T"}
    cards = {_squeezed(name): joker for joker in JOKERS for name in spellings_of(joker)}
    for (rank_name, rank), (suit_name, suit) in product(ranks.items(), _suits().items()):
        cards[rank_name + suit_name] = rank + suit
        if not suit_name.isalpha():
            cards[suit_name + rank_name] = rank + suit
    return cards


def read_card(value: Any) -> Card:
    card = _cards().get(_squeezed(value)) if isinstance(value, str) else None
    if card is None:
        raise misfit("not_a_card", example="AS, 10H, jeker")
    return card


def _read_trump(value: Any) -> str | None:
    """Sun has no trumps, so naming it is the same as naming none."""
    name = _squeezed(value) if isinstance(value, str) else None
    if name in ("", *spellings_of("sun")):
        return None
    return _suits().get(name or "") or one_of(SUITS)(value)


def _readable(hint: Any) -> Any:
    if get_origin(hint) is list:
        return GenericAlias(list, _readable(get_args(hint)[0]))
    if get_origin(hint) is NotRequired:
        return _readable(get_args(hint)[0])
    if hint == Suit:
        return Annotated[str, ReadBy(_read_trump)]
    return Annotated[str, ReadBy(read_card)] if hint == Card else hint


@cache
def _ask_shape(game: str) -> Shape:
    return Shape({"ask": Annotated[str, ReadBy(one_of([*QUESTIONS[game], IN_WORDS]))]}, required=["ask"])


@cache
def _shape(game: str, ask: str) -> Shape:
    fields: Any = RuleAsked if ask == IN_WORDS else QUESTIONS[game][ask].fields
    hints = {name: _readable(hint) for name, hint in get_type_hints(fields, include_extras=True).items()}
    return Shape({**rule_fields(GAMES[game]), "ask": Any, **hints}, required=fields.__required_keys__)


def _items(value: Any) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return sum(1 + _items(each) for each in inner)


def read_question(data: Any) -> Asked:
    """A question's shape. The referee has not yet looked at it."""
    game = read_game(data)
    ask = _ask_shape(game.name).read({"ask": field_of(data, "ask")})["ask"]
    long = [shown(name) for name, value in data.items() if _items(value) > MOST_ITEMS]
    refuse(Fault("too_long", name, {"name": name, "most": MOST_ITEMS}) for name in long)
    fields = _shape(game.name, ask).read(data)
    facts = {name: value for name, value in fields.items() if name not in _HEADING and value is not None}
    return Asked(game.name, ask, resolve(game, fields), facts)


def write_question(asked: Asked) -> dict[str, Any]:
    return {"game": asked.game, "ask": asked.ask, "rules": dict(asked.rules), **asked.facts}


def say_otherwise(other: Otherwise, translator: Translator) -> str:
    choice = translator.choice(other.switch, other.value)
    return translator.say("ask.otherwise", switch=other.switch, choice=choice, says=translator.step(other.step))


def reply_to(asked: Asked, translator: Translator) -> dict[str, Any]:
    """The answer as the API and the command line give it."""
    if asked.ask == IN_WORDS:
        found = find(asked.game, asked.facts["text"])
        given, rivals = answer_from(found, asked.rules), at_other_tables(found, asked.rules)
    else:
        given = answer(asked)
        rivals = otherwise(asked, given)
    steps = [write_step(step, translator) for step in given.steps]
    others = [{"switch": o.switch, "value": o.value, "text": say_otherwise(o, translator)} for o in rivals]
    return {**given.facts, "steps": steps, "rule": given.rule, "otherwise": others}


def translator_of(data: Any, lang: str) -> Translator:
    """Names cards as the question's game does, if it has one."""
    try:
        return Translator(lang, read_game(data).name)
    except Refusal:
        return Translator(lang)
