"""The lines of a table of standings, and an evening's, from its stored matches or from a file."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import NamedTuple

from referee.sides import SIDES, Side, other, side_of
from scoring.play.crests import Crest
from scoring.play.evenings.evening import Evening
from scoring.play.matches.played import PlayedMatch
from scoring.play.people import Player
from scoring.play.standings.wins import Tally, by_wins, count, ranked


@dataclass(frozen=True, slots=True)
class Place:
    """One line of the standings. A side that has no name has only its `side` and `table`."""

    name: str
    side: Side | None = None
    table: int = 1
    played: int = 0
    won: int = 0
    # 0 until he has finished a match.
    rank: int = 0
    crest: Crest | None = None

    @property
    def lost(self) -> int:
        return self.played - self.won

    @property
    def leads(self) -> bool:
        return self.rank == 1 and self.won > 0


class _Sitting(NamedTuple):
    who: Hashable
    place: Place
    side: Side
    winner: Side | None


def _sittings(lineup: Sequence[Player | None], crests: Mapping[str, Crest], winner: Side | None) -> list[_Sitting]:
    seats = ((side_of(seat), who) for seat, who in enumerate(lineup, 1) if who)
    return [_Sitting(who.id, Place(who.name, crest=crests.get(who.id)), side, winner) for side, who in seats]


def evening_standings(evening: Evening) -> list[Place]:
    """Those who have finished a match."""
    won = (match for match in evening.matches if match.standing.winner and not match.setup["friendly"])
    sittings = (each for match in won for each in _sittings(match.credited, evening.crests, match.standing.winner))
    return by_place(_places(sittings))


def players_standings(matches: Sequence[PlayedMatch]) -> list[Place]:
    """Everyone who sat down, even if no result is his."""
    results = (_sittings(played.credited, played.crests, _winner(played)) for played in matches)
    present = (_sittings(sat, played.crests, None) for played in matches for sat, _ in groupby(played.lineups))
    return _places(chain(*results, *present))


def by_place(places: Iterable[Place]) -> list[Place]:
    """Those who are level go by name."""
    return sorted(places, key=lambda place: (not place.rank, place.rank, place.name))


def _winner(played: PlayedMatch) -> Side | None:
    return None if played.record.friendly else played.sheet.standing.winner


def teams_standings(matches: Sequence[PlayedMatch]) -> list[Place]:
    """Only for the matches in which no player is named."""

    def sitting(played: PlayedMatch, side: Side) -> _Sitting:
        teams = played.record.teams
        name = teams.get(side, "")
        # Every table has its own لنا, and two sides of one name are two teams.
        who = (name, teams.get(other(side)) == name and side) if name else (played.table, side)
        return _Sitting(who, Place(name, None if name else side, played.table), side, _winner(played))

    return _places(sitting(played, side) for played in matches if not any(played.credited) for side in SIDES)


def _places(sittings: Iterable[_Sitting]) -> list[Place]:
    """Whoever has not finished a match comes last."""
    everyone: dict[Hashable, Place] = {}
    tallies: dict[Hashable, Tally] = {}
    for who, place, side, winner in sittings:
        everyone.setdefault(who, place)
        if winner:
            count(tallies, who, winner == side)
    placed = [
        replace(everyone[who], played=tallies[who]["played"], won=tallies[who]["won"], rank=rank)
        for rank, who in ranked({who: by_wins(tallies[who]) for who in everyone if who in tallies})
    ]
    return placed + [place for who, place in everyone.items() if who not in tallies]
