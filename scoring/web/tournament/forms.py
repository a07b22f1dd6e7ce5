"""Reads what a tournament's forms send."""

import json
from contextlib import suppress
from random import SystemRandom
from typing import Annotated, Any, Literal, TypedDict

from flask import abort, request

from referee.game import Game
from referee.games import GAMES
from referee.record import Name, Note
from referee.rulings import Fault, Refusal
from referee.switches import Rules
from scoring.formats.documents import read_document
from scoring.formats.rules import rule_fields
from scoring.formats.shapes import Shape, within
from scoring.formats.spreadsheets.grids import text_rows
from scoring.formats.tournaments import MOST_TEAMS, Result, Team, Tournament, read_result
from scoring.play.tournaments.entrants import Pasted, pasted, teams_by_lot, teams_in_rows, with_teams
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.hall import MOST_TABLES
from scoring.web.forms import sent_rules


class _Entered(TypedDict):
    name: Name
    players: list[Name]


_LENGTH = Literal[1, 3, 5]
_FIELDS: dict[str, Any] = {
    "name": Name,
    "reason": Note,
    "teams": str,
    "lone": str,
    "players": list[Name],
    "seed": Annotated[int, within(0, MOST_TEAMS)],
    "table": Annotated[int, within(0, MOST_TABLES)],
    "entered": list[_Entered],
    "tables": Annotated[int, within(1, MOST_TABLES)],
    "hours": Annotated[int, within(1, 500)],
    "appear": Annotated[int, within(0, 240)],
    "limit": Annotated[int, within(0, 240)],
    "points": Annotated[int, within(1, 1000)],
    "team": int,
    "groups": Annotated[int, within(0, MOST_TEAMS)],
    "advance": Annotated[int, within(0, MOST_TEAMS)],
    "best_of": {"groups": _LENGTH, "knockout": _LENGTH, "final": _LENGTH},
}
_FORM = Shape(_FIELDS)


def sent(name: str, otherwise: Any = None) -> Any:
    """One field. Without `otherwise` it must be filled in."""
    value = _FORM.read({name: request.form.get(name, "").strip() or None}).get(name, otherwise)
    if value is None:
        raise Refusal(Fault("needs_reason" if name == "reason" else "missing", name, {"name": name}))
    return value


def sent_sheet() -> tuple[str, int]:
    """The id of the match that is being confirmed, and the revision that was seen."""
    return request.args.get("match", ""), request.args.get("revision", 0, type=int)


def sent_players(size: int) -> list[str]:
    return [*_FORM.read({"players": request.form.getlist("player")[:size]})["players"], *[""] * size][:size]


def table_kinds() -> dict[str, tuple[Game, Rules]]:
    """Each game at each size of table, by its value in the form."""
    return {
        "-".join([game.name, *map(str, size.values())]): (game, size) for game in GAMES.values() for size in game.sizes
    }


def sent_team_size() -> int:
    game, size = table_kinds().get(request.form.get("kind", "")) or abort(400)
    return game.seats({**game.presets[game.default_preset], **size}) // 2


def _uploaded(size: int) -> list[Team]:
    if not (upload := request.files.get("file")):
        return []
    upload.seek(0)
    return teams_in_rows(text_rows(upload.read()), size)


def sent_list(size: int) -> Pasted:
    """The teams that were pasted, and those in the file."""
    found = pasted(sent("teams", ""), size)
    return found._replace(teams=found.teams + _uploaded(size))


def refused_list() -> str:
    """What a refused form shows. A browser cannot be given its file back, so the file's teams join the list."""
    text = request.form.get("teams", "")
    with suppress(Refusal):
        if request.files.get("file"):
            size = sent_team_size()
            return with_teams(text, _uploaded(size), size)
    return text


def sent_teams(size: int) -> list[Team]:
    if "entered" in request.form:
        entered = _FORM.read(read_document(request.form["entered"].encode())).get("entered", ())
        return [Team(each.get("name", ""), tuple(each["players"])) for each in entered]
    return sent_list(size).teams + teams_by_lot(sent("lone", ""), size, SystemRandom())


def as_entered(teams: list[Team]) -> dict[str, str]:
    """A field that sends these very teams again. A file cannot be sent again, and a lot would fall otherwise."""
    return {"entered": json.dumps({"entered": [{"name": team.name, "players": team.players} for team in teams]})}


def sent_house_rules(tournament: Tournament) -> dict[str, Any]:
    """As fields of the record."""
    game = GAMES[tournament.game]
    rules = {**tournament.rules, **sent_rules(game)}
    chosen = Shape({"preset": rule_fields(game)["preset"]}).read({"preset": request.form.get("preset")}).get("preset")
    if chosen and chosen != tournament.preset:
        rules |= game.marks_of(chosen)
    # The teams were entered for this size of table.
    rules |= {switch.name: tournament.rules[switch.name] for switch in game.switches if switch.fixed}
    return {"rules": rules, "preset": game.preset_of(rules) or chosen or tournament.preset}


def sent_terms(tournament: Tournament) -> dict[str, Any]:
    """The format and the house rules, as fields of the record."""
    form = request.form
    lengths = _FORM.read({"best_of": {name: form.get(f"best_of.{name}") for name in tournament.best_of}})["best_of"]
    groups, advance = sent("groups", 0), sent("advance", 0)
    return {
        **sent_house_rules(tournament),
        "groups": groups,
        "advance": advance if groups else 0,
        "third_place": "third_place" in form and bool(advance or not groups),
        "best_of": {**tournament.best_of, **lengths},
    }


def sent_result(fixture: Fixture) -> Result:
    """Totals come as `score.TEAM`, one for each match. Marking a team absent outranks them."""
    form = request.form
    given: dict[str, Any] = {"phase": fixture.phase, "teams": list(fixture.teams)}
    if absent := form.getlist("absent"):
        return read_result(
            given | {"absent": absent, "scores": [] if fixture.decided else [*map(list, fixture.scores)]}
        )
    typed = zip(*(form.getlist(f"score.{team}") for team in fixture.teams), strict=False)
    scores = [[total.strip() for total in score] for score in typed if "".join(score).strip()]
    if not scores or not all(map(all, scores)):
        raise Refusal(Fault("no_result_typed", "scores"))
    return read_result(given | {"scores": scores})
