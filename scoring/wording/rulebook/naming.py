"""The contract, trumps and cards that a sentence names."""

from typing import NamedTuple

from referee.cards import JOKERS, RANKS, SUITS, Card
from scoring.wording.rulebook.terms import Word, words_in


class Named(NamedTuple):
    # `sun` or `hokum`.
    contract: str | None
    trump: str | None
    # In the order of their naming. Those that somebody is said to hold are apart.
    played: list[Card]
    held: list[Card]


def named_in(text: str) -> Named:
    words = words_in(text)
    ranks, suits = [_one_of(word, RANKS) for word in words], [_one_of(word, SUITS) for word in words]
    hokums = [at for at, word in enumerate(words) if "hokum" in word.meanings]
    # The suit beside the word for trumps, unless it is a card's.
    beside = [at + step for step in (1, -1) for at in hokums if 0 <= at + step < len(words)]
    trump = next((suits[at] for at in beside if suits[at] and not (at and ranks[at - 1])), None)
    contracts = [name for name in ("sun", "hokum") if _said(words, name)]
    named = Named(contracts[0] if len(contracts) == 1 else None, trump, [], [])
    pile = named.played
    for at, word in enumerate(words):
        pile = named.held if _said([word], "hold") else named.played if _said([word], "play", "lead") else pile
        # In "7 8 9 of hearts", the suit serves every rank before it.
        after = next((later for later in range(at + 1, len(words)) if not ranks[later]), at)
        suit = suits[after] or (trump if after in hokums else None)
        card = f"{ranks[at]}{suit}" if ranks[at] and suit else _one_of(word, JOKERS)
        if card and card not in (*named.played, *named.held):
            pile.append(card)
    return named


def _one_of(word: Word, names: str | tuple[str, ...]) -> str | None:
    return next((meaning for meaning in word.meanings if meaning in tuple(names)), None)


def _said(words: list[Word], *meanings: str) -> bool:
    return any(meaning in word.meanings for word in words for meaning in meanings)
