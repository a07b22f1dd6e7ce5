"""Reads the game, preset and house rules that a record or a question names."""

from functools import cache
from typing import Annotated, Any

from referee.game import Game
from referee.games import GAMES
from referee.switches import Rules, Switch
from scoring.formats.shapes import ReadBy, Shape, field_of, misfit, one_of, within

_GAME = Shape({"game": Annotated[str, ReadBy(one_of(GAMES))]}, required=["game"])


def read_game(data: Any) -> Game:
    named = {"game": field_of(data, "game")} if isinstance(data, dict) else data
    return GAMES[_GAME.read(named)["game"]]


def rule_fields(game: Game) -> dict[str, Any]:
    """The annotations of `game`, `preset` and `rules`, for a `Shape`."""
    return {
        "game": Annotated[str, ReadBy(one_of(GAMES))],
        "preset": Annotated[str, ReadBy(one_of(game.presets))],
        "rules": {switch.name: _hint(switch) for switch in game.switches},
    }


def changing_rules(game: Game) -> dict[str, Any]:
    """The annotations of the switches that may change during a match."""
    return {s.name: Annotated[Any, ReadBy(_fixed)] if s.fixed else _hint(s) for s in game.switches}


def resolve(game: Game, fields: dict[str, Any], seats: int = 0) -> dict[str, Any]:
    """Every switch, from fields that were read by `rule_fields`. `seats` sizes the table, unless the rules do."""
    given = fields.get("rules", {})
    # An export lists every switch of its release, and must go on scoring as it did.
    if all(switch.name in given for switch in game.switches if switch.before is None):
        given = game.completed(given)
    preset = game.presets[fields.get("preset", game.default_preset)]
    return {**preset, **size_for(game, preset, seats), **given}


def size_for(game: Game, rules: Rules, seats: int) -> Rules:
    """The switches that give a table so many seats. Empty if none do."""
    return next((size for size in game.sizes if game.seats({**rules, **size}) == seats), {})


@cache
def rules_shape(game: str) -> Shape:
    return Shape(rule_fields(GAMES[game])["rules"], "rules")


def _hint(switch: Switch) -> Any:
    if switch.span:
        return Annotated[int, within(*switch.span)]
    return bool if isinstance(switch.default, bool) else Annotated[Any, ReadBy(one_of(switch.choices))]


def _fixed(value: Any) -> None:
    raise misfit("fixed_switch")
