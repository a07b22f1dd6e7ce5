"""Whether two names are one person. Everything that finds a player by name comes here."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from scoring.wording.spellings import plain

# Leaves room for a number in the 60 characters of a name.
_LONGEST_STEM = 55


class Player(NamedTuple):
    id: str
    name: str


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for spellings of one name: hamzas, marks, case, spaces, and أبو against بو make no difference."""
    letters = plain(name).replace(" ", "")
    return ("بو" + letters.removeprefix("ابو") if letters.startswith("ابو") else letters) or name


def find_player(name: str, *known: Mapping[str, str]) -> str | None:
    """The id of the person with this name. `known` are names by id, the likeliest people first.

    A group can hold namesakes, so among equally likely people the exact spelling wins.
    """
    key = name_key(name)
    for names in known:
        if alike := [player for player, theirs in names.items() if name_key(theirs) == key]:
            return next((player for player in alike if names[player] == name), alike[0])
    return None


def find_seated(names: Sequence[str], *known: Mapping[str, str]) -> list[str | None]:
    """The id for each seat's name, or None for a newcomer or an unnamed seat. Two seats are two people."""
    seats: list[str | None] = [None] * len(names)
    spellings = {name for each in known for name in each.values()}
    # Exact spellings go first, so that a near one cannot take their player.
    for index in sorted(range(len(names)), key=lambda index: names[index] not in spellings):
        free = ({player: name for player, name in each.items() if player not in seats} for each in known)
        seats[index] = find_player(names[index], *free) if names[index] else None
    return seats


def look_alike(one: str, another: str) -> bool:
    """Whether one name could be a slip for the other, or a short form of it."""
    one, another = name_key(one), name_key(another)
    return one in another or another in one or SequenceMatcher(None, one, another).ratio() >= 0.7


def numbered(name: str, taken: Iterable[str]) -> str:
    """A name for a second person who is called the same: "Mohammed 2"."""
    keys = {name_key(each) for each in taken}
    return next(each for number in count(2) if name_key(each := f"{name[:_LONGEST_STEM]} {number}") not in keys)


def namesakes(names: Mapping[str, str]) -> list[tuple[str, str]]:
    """Pairs of players whom their names do not tell apart."""
    first: dict[str, str] = {}
    pairs = ((first.setdefault(name_key(name), player), player) for player, name in names.items())
    return [(one, another) for one, another in pairs if one != another]
