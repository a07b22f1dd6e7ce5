"""From words to cards: the topic that settles a question, and an address with what the question named."""

from typing import NamedTuple

from referee.cards import JOKERS, RANKS, SUITS, Card
from referee.questions import ACCIDENTS
from scoring.play.interview.games import GAME_TOPICS
from scoring.play.interview.screens import Interview
from scoring.wording.rulebook.answers import Found
from scoring.wording.rulebook.terms import Word, words_in


class Named(NamedTuple):
    # `sun` or `hokum`.
    contract: str | None
    trump: str | None
    # In the order of their naming. Those that somebody is said to hold are apart.
    played: list[Card]
    held: list[Card]


def opening(talk: Interview, found: Found, text: str) -> tuple[str, dict[str, str]] | None:
    """None where no cards would settle it. Cards open in the picker, so that the asker sees what was understood."""
    game, subject = GAME_TOPICS[talk.game.name], found.section.id.partition(".")[2]
    name = next((name for name, topic in game.TOPICS.items() if subject in topic.settles), None)
    accident = ACCIDENTS[talk.game.name].get(found.accident)
    # An accident's page adds only the buttons that put its remedy on a sheet.
    if name is None or (accident and not (talk.match and (accident.remedy or accident.elsewhere))):
        return None
    named, pack, field = _named_in(text), game.deck(talk), game.TOPICS[name].named_cards
    played, held = ([card for card in pile if card in pack] for pile in (named.played, named.held))
    facts = {"accident": found.accident}
    if game.PLAYS_SUN:
        facts |= {"contract": named.contract or "", "trump": "sun" if named.contract == "sun" else ""}
    facts |= {"trump": named.trump} if named.trump else {}
    if name == "play":
        facts["later"], held = ".".join(held), []
    if field and (cards := [*played, *held]):
        facts |= {field: cards[0]} if field == "card" else {field: ".".join(cards), "edit": field}
    return name, {fact: value for fact, value in facts.items() if value}


def _named_in(text: str) -> Named:
    words = words_in(text)
    ranks, suits = [_one_of(word, RANKS) for word in words], [_one_of(word, SUITS) for word in words]
    hokums = [at for at, word in enumerate(words) if "hokum" in word.meanings]
    # The suit beside the word for trumps, unless it is a card's.
    beside = [at + step for step in (1, -1) for at in hokums if 0 <= at + step < len(words)]
    trump = next((suits[at] for at in beside if suits[at] and not (at and ranks[at - 1])), None)
    contracts = [name for name in ("sun", "hokum") if any(name in word.meanings for word in words)]
    named = Named(contracts[0] if len(contracts) == 1 else None, trump, [], [])
    pile = named.played
    for at, word in enumerate(words):
        if _one_of(word, ("hold", "play", "lead")):
            pile = named.held if "hold" in word.meanings else named.played
        # In "7 8 9 of hearts", the suit serves every rank before it.
        after = next((later for later in range(at + 1, len(words)) if not ranks[later]), at)
        suit = suits[after] or (trump if after in hokums else None)
        card = f"{ranks[at]}{suit}" if ranks[at] and suit else _one_of(word, JOKERS)
        if card and card not in (*named.played, *named.held):
            pile.append(card)
    return named


def _one_of(word: Word, names: str | tuple[str, ...]) -> str | None:
    return next((meaning for meaning in word.meanings if meaning in tuple(names)), None)
