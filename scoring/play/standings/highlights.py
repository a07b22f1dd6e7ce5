"""What an evening adds up to: standings and highlights, as numbers and codes."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from referee.record import Hand
from referee.sheet import Row
from referee.sides import SIDES, Side, other, side_of
from scoring.play.matches.played import Played, Session

# As shares of the target: the least deficit of a comeback, the least points of a big hand, the most of a close win.
COMEBACK, BIG_HAND, CLOSE = 0.1, 0.2, 0.1


@dataclass(slots=True)
class Place:
    """One line of the standings. A side that has no name has only its `side` and `table`."""

    name: str
    side: Side | None = None
    table: int = 1
    won: int = 0
    lost: int = 0
    rank: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost


@dataclass(frozen=True, slots=True)
class Highlight:
    kind: str
    # These two count from 1.
    match: int
    hand: int | None
    side: Side
    points: int


def players_standings(matches: Sequence[Played]) -> list[Place]:
    def seated(played: Played) -> Iterator[tuple[Hashable, Place, Side]]:
        for seat, (person, name) in enumerate(zip(played.people, played.record.players, strict=True), 1):
            # Two spellings that were merged can leave one person in two seats.
            if person and person not in played.people[: seat - 1]:
                yield person, Place(name), side_of(seat)

    return _ranked((played, *each) for played in matches for each in seated(played))


def teams_standings(matches: Sequence[Played]) -> list[Place]:
    """Only for the matches in which no player is named."""

    def sides(played: Played) -> Iterator[tuple[Hashable, Place, Side]]:
        teams = played.record.teams
        for side in SIDES:
            name = teams.get(side, "")
            # Every table has its own لنا.
            mark = (name, teams.get(other(side)) == name and side) if name else (played.table, side)
            yield mark, Place(name, None if name else side, table=played.table), side

    return _ranked((played, *each) for played in matches if not any(played.people) for each in sides(played))


def _ranked(entrants: Iterable[tuple[Played, Hashable, Place, Side]]) -> list[Place]:
    """Most wins first, then fewest losses. Equal records share a rank."""
    found: dict[Hashable, Place] = {}
    for played, mark, new, side in entrants:
        place, winner = found.setdefault(mark, new), played.sheet.standing.winner
        place.won += winner == side
        place.lost += winner == other(side)
    places = sorted(found.values(), key=lambda place: (not place.played, -place.won, place.lost))
    ranks: dict[tuple[int, int], int] = {}
    for number, place in enumerate(places, 1):
        place.rank = ranks.setdefault((place.won, place.lost), number) if place.played else 0
    return places


def highlights(matches: Sequence[Played]) -> list[Highlight]:
    """Games are compared by shares of their targets, since their points differ in size."""
    comebacks, closest, biggest, feats = [], [], [], []
    for number, played in enumerate(matches, 1):
        standing = played.sheet.standing
        target = standing.rules["target"]
        if side := standing.winner:
            behind = max(totals.of(other(side)) - totals.of(side) for totals in played.running)
            comebacks.append((behind / target, Highlight("comeback", number, None, side, behind)))
            if standing.ending == "target":
                margin = max(standing.totals) - min(standing.totals)
                closest.append((-margin / target, Highlight("closest", number, None, side, margin)))
        for at, (hand, row) in enumerate(zip(played.record.hands, played.sheet.rows, strict=True), 1):
            if row.counted and (side := row.ruling.taker):
                points, kinds = row.points.of(side), _feats(hand, row)
                feats += [Highlight(kind, number, at, side, points) for kind in kinds]
                if "gahwa" not in kinds:
                    biggest.append((points / target, Highlight("biggest", number, at, side, points)))
    told = {(feat.match, feat.hand) for feat in feats}
    big = [each for each in _best(biggest, BIG_HAND) if (each.match, each.hand) not in told]
    return [*_best(comebacks, COMEBACK), *feats, *big, *_best(closest, -CLOSE)]


def _feats(hand: Hand, row: Row) -> list[str]:
    return ["kaboot"] * ("kaboot" in hand) + [row.ruling.outcome] * (row.ruling.outcome in ("bawn", "gahwa"))


def _best(rated: Sequence[tuple[float, Highlight]], least: float) -> list[Highlight]:
    return [highlight for rating, highlight in sorted(rated, key=lambda each: -each[0])[:1] if rating >= least]


def write_summary(session: Session) -> dict[str, Any]:
    def place(each: Place) -> dict[str, Any]:
        return {"name": each.name or each.side, "played": each.played, "won": each.won, "lost": each.lost}

    def match(played: Played) -> dict[str, Any]:
        standing = played.sheet.standing
        return {"game": played.record.game, "totals": standing.totals.as_dict(), "winner": standing.winner}

    return {
        "players": [place(each) for each in players_standings(session.matches)],
        "teams": [place(each) for each in teams_standings(session.matches)],
        "matches": [match(played) for played in session.matches],
        "highlights": [asdict(each) for each in highlights(session.matches)],
    }
