"""A tournament's record, in and out. What follows from it is worked out in `scoring.play.tournaments`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Annotated, Any, Literal, NotRequired, TypedDict, get_type_hints

from referee.games import GAMES
from referee.record import MOST_POINTS, Longest, Name, Note
from referee.rulings import Fault, Refusal
from referee.switches import Rules
from scoring.formats.documents import shown
from scoring.formats.records import FORMAT, Format
from scoring.formats.rules import read_game, resolve, rule_fields
from scoring.formats.shapes import ReadBy, Shape, misfit, whole_number, within

MOST_TEAMS = 1024
MOST_TOTAL = 100_000
BETWEEN_NAMES, LONGEST_LABEL = " / ", 60
Phase = Literal["groups", "knockout"]
Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Team:
    # Empty for a team that goes by its players' names.
    name: str = ""
    players: tuple[str, ...] = ()
    # The table at which it always plays, or 0.
    table: int = 0
    # The rest is known only of a stored tournament, and is no part of its record.
    player_ids: tuple[str | None, ...] = ()
    seed: int = 0
    checked_in: bool = False
    # Stays the same through a new draw or a new name. Its link and code follow from it.
    token: str = ""

    @property
    def label(self) -> str:
        return (self.name or BETWEEN_NAMES.join(filter(None, self.players)) or "—")[:LONGEST_LABEL]


@dataclass(frozen=True, slots=True)
class Result:
    phase: Phase
    teams: Pair
    # Each match's final totals, in the order of `teams`.
    scores: tuple[Pair, ...] = ()
    absent: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return fixture_key(self.phase, self.teams)

    def scores_of(self, teams: Pair) -> tuple[Pair, ...]:
        return self.scores if teams == self.teams else tuple((b, a) for a, b in self.scores)


@dataclass(frozen=True, slots=True)
class Penalty:
    """Points that were taken off a team. The fixture's scores have them taken off already."""

    phase: Phase
    teams: Pair
    team: int
    points: int
    reason: str = ""

    @property
    def key(self) -> str:
        return fixture_key(self.phase, self.teams)


@dataclass(frozen=True, slots=True)
class Tournament:
    game: str
    preset: str
    rules: Rules
    # In drawn order, numbered from 1.
    teams: tuple[Team, ...]
    name: str = ""
    groups: int = 0
    advance: int = 0
    third_place: bool = False
    best_of: Mapping[str, int] = field(default_factory=lambda: {"groups": 1, "knockout": 1, "final": 1})
    results: tuple[Result, ...] = ()
    # The phase from which each withdrawn team is absent.
    withdrawn: Mapping[int, Phase] = field(default_factory=dict)
    penalties: tuple[Penalty, ...] = ()

    @property
    def has_knockout(self) -> bool:
        return not self.groups or bool(self.advance)

    @property
    def team_size(self) -> int:
        return GAMES[self.game].seats(self.rules) // 2

    def label(self, team: int) -> str:
        return self.teams[team - 1].label


def fixture_key(phase: str, teams: Pair) -> str:
    """Two teams meet at most once in a phase, so this names a fixture wherever the bracket puts it."""
    return f"{phase}-{min(teams)}-{max(teams)}"


def _two(values: Any) -> Pair:
    if not isinstance(values, list) or len(values) != 2:
        raise misfit("not_two")
    return _number(values[0]), _number(values[1])


def _number(value: Any) -> int:
    try:
        return whole_number(value)
    except ValueError:
        raise misfit("not_number", value=shown(value)) from None


def _totals(values: Any) -> Pair:
    totals = _two(values)
    if (worst := max(totals, key=abs)) not in range(-MOST_TOTAL, MOST_TOTAL + 1):
        raise misfit("out_of_range", value=worst, least=-MOST_TOTAL, most=MOST_TOTAL)
    return totals


class _Team(TypedDict, total=False):
    name: Name
    players: list[Name | None]
    table: Annotated[int, within(1, MOST_TEAMS // 2)]


class _Fixture(TypedDict):
    phase: Phase
    teams: Annotated[Any, ReadBy(_two)]


class _Result(_Fixture, total=False):
    scores: list[Annotated[Any, ReadBy(_totals)]]
    absent: list[int]


class _Penalty(_Fixture):
    team: int
    points: Annotated[int, within(1, MOST_POINTS)]
    reason: NotRequired[Note]


class _Withdrawal(TypedDict):
    team: int
    phase: Phase


class _Record(TypedDict, total=False):
    format: Format
    name: Name
    teams: Annotated[list[_Team], Longest(MOST_TEAMS)]
    groups: Annotated[int, within(0, MOST_TEAMS)]
    advance: Annotated[int, within(0, MOST_TEAMS)]
    third_place: bool
    best_of: dict[Literal["groups", "knockout", "final"], Literal[1, 3, 5]]
    results: list[_Result]
    withdrawn: list[_Withdrawal]
    penalties: list[_Penalty]


_RESULT = Shape(_Result, "result")


@cache
def _shape(game: str) -> Shape:
    fields = {**get_type_hints(_Record, include_extras=True), **rule_fields(GAMES[game])}
    return Shape(fields, required=["game", "teams"])


def read_result(data: Any) -> Result:
    return result_from(_RESULT.read(data))


def result_from(fields: Mapping[str, Any]) -> Result:
    scores, absent = map(tuple, fields.get("scores", ())), sorted(set(fields.get("absent", ())))
    return Result(fields["phase"], tuple(fields["teams"]), tuple(scores), tuple(absent))


def penalty_from(fields: Mapping[str, Any]) -> Penalty:
    return Penalty(fields["phase"], tuple(fields["teams"]), fields["team"], fields["points"], fields.get("reason", ""))


def _team_from(fields: Mapping[str, Any]) -> Team:
    team = Team("", tuple(name or "" for name in fields.get("players", ())), fields.get("table", 0))
    name = fields.get("name", "")
    # A team with no name is written under its players' names, and must still follow them when it is read back.
    return team if any(team.players) and name == team.label else replace(team, name=name)


def read_tournament(data: Any) -> Tournament:
    """A record's shape. Whether its format and results can stand is for `progress_of` to say."""
    game = read_game(data)
    fields = _shape(game.name).read(data)
    teams = tuple(map(_team_from, fields["teams"]))
    rules = resolve(game, fields, 2 * max((len(team.players) for team in teams), default=0))
    must_be_whole(teams, game.seats(rules) // 2)
    best_of = {"groups": 1, "knockout": 1, **fields.get("best_of", {})}
    withdrawn: dict[int, Phase] = {}
    for each in fields.get("withdrawn", ()):
        # Leaving the groups is leaving the knockout too, so the earlier phase stands.
        withdrawn[each["team"]] = min(each["phase"], withdrawn.get(each["team"], "knockout"))
    return Tournament(
        game=game.name,
        preset=fields.get("preset", game.default_preset),
        rules=rules,
        teams=teams,
        name=fields.get("name", ""),
        groups=fields.get("groups", 0),
        advance=fields.get("advance", 0),
        third_place=fields.get("third_place", False),
        best_of=best_of | {"final": best_of.get("final", best_of["knockout"])},
        results=tuple(map(result_from, fields.get("results", ()))),
        withdrawn=withdrawn,
        penalties=tuple(map(penalty_from, fields.get("penalties", ()))),
    )


def must_be_whole(teams: tuple[Team, ...], size: int) -> None:
    faults = []
    for number, team in enumerate(teams, 1):
        if not team.name and not any(team.players):
            faults.append(Fault("team_unnamed", "teams", {"number": number}))
        elif team.players and len(team.players) != size:
            faults.append(Fault("team_size", "players", {"team": team.label, "size": size, "given": len(team.players)}))
    if faults:
        raise Refusal(*faults[:100])


def write_result(result: Result) -> dict[str, Any]:
    given = {"scores": [list(score) for score in result.scores], "absent": list(result.absent)}
    return {"phase": result.phase, "teams": list(result.teams)} | {name: each for name, each in given.items() if each}


def _written_team(team: Team) -> dict[str, Any]:
    given = {"players": list(team.players), "table": team.table}
    return {"name": team.label} | {name: each for name, each in given.items() if each}


def write_tournament(tournament: Tournament) -> dict[str, Any]:
    penalties = [asdict(each) | {"teams": list(each.teams)} for each in tournament.penalties]
    return {
        "format": FORMAT,
        "name": tournament.name,
        "game": tournament.game,
        "preset": tournament.preset,
        "rules": dict(tournament.rules),
        "teams": [_written_team(team) for team in tournament.teams],
        "groups": tournament.groups,
        "advance": tournament.advance,
        "third_place": tournament.third_place,
        "best_of": dict(tournament.best_of),
        "results": [write_result(result) for result in tournament.results],
        "withdrawn": [{"team": team, "phase": phase} for team, phase in tournament.withdrawn.items()],
        **({"penalties": penalties} if penalties else {}),
    }
