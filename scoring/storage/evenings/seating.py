"""Changes to a match whose players are given by name. Each is found in the group, or added, under the match's lock."""

from collections.abc import Callable, Sequence
from typing import Any

from referee.record import Hand
from referee.rulings import Fault, Refusal
from scoring.play.evenings.queue import must_be_free
from scoring.play.matches.agreements import agree
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match
from scoring.play.matches.substitutes import Lineup, substitute, with_lineup
from scoring.play.people import Player, find_seated, name_key, numbered
from scoring.storage.evenings.store import must_find
from scoring.storage.matches.store import nameless
from scoring.storage.players import group_names, names_of, seat_players


def agree_with_names(names: Sequence[str], **terms: Any) -> Change:
    return _seating(names, lambda seated: agree(seated=seated, **terms))


def substitute_by_name(seat: int, name: str | None, place: int | None = None) -> Change:
    """He takes this seat from the hand at `place`, or else the next. With no name, whoever had it before keeps it."""

    def change(match: Match) -> tuple[Match, Entry]:
        at, evening = place or match.last_place + 1, must_find(match.evening_id)
        seated = match.seated_at(at)
        if seat > len(seated) or name == "":
            raise Refusal(Fault("missing", "players", {"name": "players"}))
        if name is None:
            seated[seat - 1] = match.seated_at(at - 1)[seat - 1]
        else:
            [seated[seat - 1]] = _players(seat_players(match.group_id, [name], match.names, evening.names))
        return if_free(match, *substitute(seated, place)(match))

    return change


def with_its_players(hand: Hand, entering: Callable[[Hand], Change], number: int = 0) -> Change:
    """Adds a hand, or corrects hand `number`, that may say who sits from then on."""
    entered = entering(nameless(hand))
    if "players" not in hand:
        return entered
    return _seating(hand["players"], lambda seated: with_lineup(entered, seated, number))


def _seating(names: Sequence[str], seating: Callable[[Lineup], Change]) -> Change:
    def change(match: Match) -> tuple[Match, Entry]:
        evening = must_find(match.evening_id)
        apart = _told_apart(names, find_seated(names, match.names, evening.names, group_names(match.group_id)))
        seated = _players(seat_players(match.group_id, apart, match.names, evening.names))
        return if_free(match, *seating(seated)(match))

    return change


def _players(seats: Sequence[str | None]) -> list[Player | None]:
    names = names_of(seats)
    return [Player(seat, names[seat]) if seat else None for seat in seats]


def if_free(match: Match, after: Match, entry: Entry) -> tuple[Match, Entry]:
    """Refuses a change that seats someone who is playing at another table."""
    if after.setup["seats"] != match.setup["seats"] and not after.standing.over:
        evening = must_find(match.evening_id)
        if any(current.id == match.id for current in evening.tables.values()):
            must_be_free(evening, match.table_number, after.setup["seats"])
    return after, entry


def _told_apart(names: Sequence[str], found: Sequence[str | None]) -> list[str]:
    """Two seats with one name are two people. The second gets a number, or no list could show which is which."""
    apart, taken = list(names), {name_key(name) for name, player in zip(names, found, strict=True) if player}
    for seat, name in enumerate(names):
        if name and not found[seat]:
            apart[seat] = numbered(name, apart) if name_key(name) in taken else name
            taken.add(name_key(name))
    return apart
