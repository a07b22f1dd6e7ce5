"""Whether two names are one person. Everything that finds a player by name comes here."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from scoring.wording.spellings import plain

# Leaves room for a number in the 60 characters of a name.
_LONGEST_STEM = 55
_MOST_FORMER = 50
# The rank in a `Directory` of a name that its player has given up.
_GIVEN_UP = 99


class Player(NamedTuple):
    id: str
    name: str


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for spellings of one name: hamzas, marks, case, spaces, and أبو against بو make no difference."""
    letters = plain(name).replace(" ", "")
    return ("بو" + letters.removeprefix("ابو") if letters.startswith("ابو") else letters) or name


class Directory:
    """People by their names. Looking one up costs the same however many there are."""

    def __init__(self, *known: Mapping[str, str]) -> None:
        """`known` are names by id, the likeliest people first."""
        self._alike: dict[str, list[tuple[int, Player]]] = {}
        for rank, names in enumerate(known):
            for player, name in names.items():
                self.add(Player(player, name), rank)

    def add(self, player: Player, rank: int = 0) -> None:
        self._alike.setdefault(name_key(player.name), []).append((rank, player))

    def add_former(self, former: Mapping[str, Sequence[str]], but: "Directory | None" = None) -> None:
        """By id. A former name finds its player only if nobody here, or in `but`, is called that now."""
        now = set((but or self)._alike)
        for player, names in former.items():
            for name in (name for name in names if name_key(name) not in now):
                self.add(Player(player, name), _GIVEN_UP)

    def redirect(self, passed_on: Mapping[str, str]) -> None:
        """Each of these names will find whoever is now called by the other."""
        for name, player in [(name, self.find(now)) for name, now in passed_on.items()]:
            if player:
                self.add(Player(player, name), rank=-1)

    def spelt(self, name: str) -> list[str]:
        """Those who have exactly this name."""
        return [player.id for _, player in self._alike.get(name_key(name), ()) if player.name == name]

    def find(self, name: str, but: Collection[str | None] = ()) -> str | None:
        """A group can hold namesakes, so among equally likely people the exact spelling wins."""
        free = [(rank, player) for rank, player in self._alike.get(name_key(name), ()) if player.id not in but]
        return min(free, key=lambda each: (each[0], each[1].name != name))[1].id if free else None

    def seat(self, names: Sequence[str], but: Collection[str] = ()) -> list[str | None]:
        """The id for each seat's name, or None for a newcomer or an unnamed seat. Two seats are two people."""
        seats: list[str | None] = [None] * len(names)
        taken: set[str | None] = set(but)
        # Present names and exact spellings go first, so that a former or a near one cannot take their player.
        given_up = [any(rank == _GIVEN_UP for rank, _ in self._alike.get(name_key(name), ())) for name in names]
        for index in sorted(range(len(names)), key=lambda index: (given_up[index], not self.spelt(names[index]))):
            seats[index] = self.find(names[index], taken) if names[index] else None
            taken.add(seats[index])
        return seats


def find_player(name: str, *known: Mapping[str, str]) -> str | None:
    return Directory(*known).find(name)


def find_seated(names: Sequence[str], *known: Mapping[str, str]) -> list[str | None]:
    return Directory(*known).seat(names)


def former_among(names: Iterable[str], now: str) -> list[str]:
    """One spelling of each, but for the present name."""
    return list({key: name for name in names if (key := name_key(name)) != name_key(now)}.values())[-_MOST_FORMER:]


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
