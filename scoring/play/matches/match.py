"""A match at a table: its set-up, its lines and where it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict, cast

from referee.game import Game, Standing
from referee.record import Hand, Record, Stopped
from referee.seating import credited, once_each
from referee.sheet import Row, Sheet, agreed, is_reported
from referee.sides import SIDES, Score, Side
from referee.switches import Rules
from scoring.play.crests import Crest
from scoring.play.people import Player

MOST_SEATS = 6


class Replaced(TypedDict):
    """A player who left his seat, counted from 1, before the hand at `place`. He is None if he had no name."""

    place: int
    seat: int
    player: str | None


class Setup(TypedDict):
    """A record without its hands."""

    preset: str
    # Whether the table ever picked its rules, or only took the default.
    chosen: bool
    rules: dict[str, Any]
    teams: dict[Side, str]
    # The ids of those who sit now, in seat order; None for an unnamed seat.
    seats: list[str | None]
    # Those who sat before them, in the order in which they left.
    replaced: list[Replaced]
    played_at: str | None
    dealer: int | None
    start: dict[Side, int]
    upcoming: dict[str, Any]
    # As in a record, but with the `place` of their hand for its number.
    rulings: list[dict[str, Any]]
    note: str
    stopped: Stopped | None
    friendly: bool
    # See `locking`.
    locked: Literal["terms", "sheet"] | None


@dataclass(frozen=True, slots=True)
class Line:
    place: int
    hand: Hand
    row: Row
    changed: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    key: str
    group_id: str
    evening_id: str
    table_number: int
    game: Game
    revision: int
    setup: Setup
    standing: Standing
    last_place: int
    bid: Mapping[str, Any] | None
    # The revisions that undo, and then redo, would take back; the next is last.
    reversible: list[int]
    redoable: list[int]
    created_at: float
    changed_at: float
    # By id, for everyone who sits or sat. One who has been erased is not here.
    names: Mapping[str, str]
    # Empty in a match's head, which costs the same to read however long the sheet is.
    lines: tuple[Line, ...] = ()
    # By the players' ids.
    crests: Mapping[str, Crest] = field(default_factory=dict)

    @property
    def agreed(self) -> Standing:
        """The standing under the rules and dealer agreed for the next hand."""
        return agreed(self.standing, self.setup["upcoming"])

    @property
    def sheet(self) -> Sheet:
        return Sheet(tuple(line.row for line in self.lines), self.standing)

    @property
    def record(self) -> Record:
        rulings = tuple(
            {"hand": self.number_at(ruling["place"])}
            | {name: value for name, value in ruling.items() if name != "place"}
            for ruling in self.setup["rulings"]
        )
        hands, players = [*(line.hand for line in self.lines), self.setup["upcoming"]], self.players
        if self.setup["replaced"]:
            sat = [self.players_at(place) for place in self.places]
            changes = zip(hands, [sat[0], *sat], sat, strict=False)
            hands = [hand if now == before else {**hand, "players": list(now)} for hand, before, now in changes]
            players = sat[0]
        record = record_of(self.game.name, self.setup, hands[:-1])
        return replace(record, teams=self.teams, players=players, upcoming=hands[-1], rulings=rulings)

    @property
    def teams(self) -> dict[Side, str]:
        """On a tournament's sheet, a team with no name of its own goes by those who sit for it."""
        if not self.setup["locked"]:
            return self.setup["teams"]
        pairs = {side: " / ".join(filter(None, self.players[first::2]))[:60] for first, side in enumerate(SIDES)}
        return {side: name for side, name in (pairs | self.setup["teams"]).items() if name}

    @property
    def players(self) -> tuple[str, ...]:
        """The names of those who sit now."""
        return tuple(self.names.get(player or "", "") for player in self.setup["seats"])

    @property
    def seated(self) -> list[Player | None]:
        """Who is in each seat now. Empty if no seat is named."""
        return self._people(self.setup["seats"])

    def players_at(self, place: int) -> tuple[str, ...]:
        return tuple(self.names.get(player or "", "") for player in self.seats_at(place))

    def change_at(self, place: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The names in each seat at the line before this place, and at it."""
        # Nobody is a substitute at the first hand. With only its last lines, a match knows of no gap before them.
        first = place if len(self.lines) == self.standing.hands else place - 1
        before = max((line.place for line in self.lines if line.place < place), default=first)
        return self.players_at(before), self.players_at(place)

    def seated_at(self, place: int) -> list[Player | None]:
        return self._people(self.seats_at(place))

    def seats_at(self, place: int) -> list[str | None]:
        """The id in each seat at the hand at this place."""
        seats = self.setup["seats"] or [None] * self.game.seats(self.setup["rules"])
        return seats_at(seats, self.setup["replaced"], place)

    def _people(self, seats: Sequence[str | None]) -> list[Player | None]:
        return [Player(player, self.names[player]) if player and self.names.get(player) else None for player in seats]

    @property
    def lineups(self) -> list[list[Player | None]]:
        """Who sat at each line, and then who sits now."""
        return [self.seated_at(place) for place in self.places]

    @property
    def places(self) -> list[int]:
        """Of each line, and then of the next."""
        return [*(line.place for line in self.lines), self.last_place + 1]

    @property
    def credited(self) -> list[Player | None]:
        """Who gets each seat's result. After a substitution that takes the lines: a head gives those who sit now."""
        return credited(self.lineups, self.sheet) if self.setup["replaced"] else once_each(self.seated)

    @property
    def reported(self) -> bool:
        return is_reported(self.setup["stopped"], self.standing)

    @property
    def rules(self) -> Rules:
        """The rules to show: those of the next hand, or those under which the match ended."""
        return self.standing.rules if self.standing.over else self.agreed.rules

    def with_setup(self, **changes: Any) -> "Match":
        return replace(self, setup=cast("Setup", {**self.setup, **changes}))

    def rulings_at(self, place: int) -> list[dict[str, Any]]:
        return [ruling for ruling in self.setup["rulings"] if ruling["place"] == place]

    def number_at(self, place: int) -> int:
        """The number of the hand at this place, or else of the next."""
        return 1 + sum(line.place < place for line in self.lines)

    def number_of(self, place: int) -> int | None:
        return next((number for number, line in enumerate(self.lines, 1) if line.place == place), None)


def record_of(game: str, setup: Setup, hands: Sequence[Hand]) -> Record:
    return Record(
        game=game,
        preset=setup["preset"],
        rules=setup["rules"],
        hands=tuple(hands),
        teams=setup["teams"],
        played_at=setup["played_at"],
        dealer=setup["dealer"],
        start=Score.read(setup["start"]),
        upcoming=setup["upcoming"],
        stopped=setup["stopped"],
        note=setup["note"],
        friendly=setup["friendly"],
    )


def seats_at(now: Sequence[str | None], replaced: Sequence[Replaced], place: int) -> list[str | None]:
    left = {each["seat"]: each["player"] for each in reversed(replaced) if each["place"] > place}
    return [left.get(seat, player) for seat, player in enumerate(now, 1)]


def named_in(setup: Mapping[str, Any]) -> set[str]:
    """The ids of all who sit or sat, in a set-up or in a history's part of one."""
    named = (*setup.get("seats", ()), *(each["player"] for each in setup.get("replaced", ())))
    return set(filter(None, named))


def is_empty(match: Match) -> bool:
    carried_over = len(set(match.setup["start"].values())) > 1
    return not (match.standing.hands or match.bid or match.setup["rulings"] or carried_over or match.standing.over)


def completed_setup(game: Game, stored: Mapping[str, Any]) -> Setup:
    """A set-up that an earlier release may have stored, with every field and switch of this one."""
    added: dict[str, Any] = {"note": "", "stopped": None, "locked": None, "friendly": False, "replaced": []}
    return cast("Setup", {**added, **stored, "rules": game.completed(stored["rules"])})
