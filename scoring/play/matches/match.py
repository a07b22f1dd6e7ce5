"""A match at a table: its set-up, its lines and where it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict, cast

from referee.game import Game, Standing
from referee.record import Hand, Record, Stopped
from referee.sheet import Row, Sheet, agreed
from referee.sides import Score, Side
from referee.switches import Rules
from scoring.play.crests import Crest
from scoring.play.people import Player


class Setup(TypedDict):
    """A record without its hands."""

    preset: str
    # Whether the table ever picked its rules, or only took the default.
    chosen: bool
    rules: dict[str, Any]
    teams: dict[Side, str]
    # Players' ids in seat order; None for an unnamed seat.
    seats: list[str | None]
    played_at: str | None
    dealer: int | None
    start: dict[Side, int]
    upcoming: dict[str, Any]
    # As in a record, but with the `place` of their hand for its number.
    rulings: list[dict[str, Any]]
    note: str
    stopped: Stopped | None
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
    players: tuple[str, ...]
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
        record = record_of(self.game.name, self.setup, [line.hand for line in self.lines])
        return replace(record, players=self.players, rulings=rulings)

    @property
    def seated(self) -> list[Player | None]:
        """Who is in each seat. A match that began while a player was being erased holds his id, but not his name."""
        seats = zip(self.setup["seats"], self.players, strict=True)
        return [Player(player, name) if player and name else None for player, name in seats]

    @property
    def rules(self) -> Rules:
        """The rules to show: those of the next hand, or those under which the match ended."""
        return self.standing.rules if self.standing.over else self.agreed.rules

    def rulings_at(self, place: int) -> list[dict[str, Any]]:
        return [ruling for ruling in self.setup["rulings"] if ruling["place"] == place]

    def number_at(self, place: int) -> int:
        """The number of the hand at this place, or else of the next. A finished match has no hand after its last."""
        number = 1 + sum(line.place < place for line in self.lines)
        return min(number, max(len(self.lines), 1)) if self.standing.over else number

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
    )


def with_setup(match: Match, **changes: Any) -> Setup:
    return cast("Setup", {**match.setup, **changes})


def is_empty(match: Match) -> bool:
    carried_over = len(set(match.setup["start"].values())) > 1
    return not (match.standing.hands or match.bid or match.setup["rulings"] or carried_over or match.standing.over)


def completed_setup(game: Game, stored: Mapping[str, Any]) -> Setup:
    """A set-up that an earlier release may have stored, with every field and switch of this one."""
    return cast(
        "Setup", {"note": "", "stopped": None, "locked": None, **stored, "rules": game.completed(stored["rules"])}
    )
