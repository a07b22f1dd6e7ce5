"""Rows and standings as they are stored: codes and numbers, so that an upgrade never changes a result."""

from typing import Any

from referee.game import Game, Standing
from referee.rulings import Ruling, Step
from referee.sheet import Row
from referee.sides import Score


def save_row(row: Row) -> dict[str, Any]:
    return {
        "outcome": row.ruling.outcome,
        "taker": row.ruling.taker,
        "steps": [_save_step(step) for step in row.ruling.steps],
        "totals": list(row.totals),
        "dealer": row.dealer,
        "counted": row.counted,
        "warnings": [_save_step(step) for step in row.warnings],
    }


def load_row(saved: dict[str, Any]) -> Row:
    ruling = Ruling(saved["outcome"], _load_steps(saved["steps"]), saved["taker"])
    return Row(ruling, Score(*saved["totals"]), saved["dealer"], saved["counted"], _load_steps(saved["warnings"]))


def _save_step(step: Step) -> list[Any]:
    return [step.code, dict(step.values), *step.points, step.switch]


def _load_steps(saved: list[list[Any]]) -> tuple[Step, ...]:
    return tuple(Step(code, values, Score(a, b), switch) for code, values, a, b, switch in saved)


def save_standing(standing: Standing) -> dict[str, Any]:
    return {
        "rules": dict(standing.rules),
        "totals": list(standing.totals),
        "dealer": standing.dealer,
        "dealer_named": standing.dealer_named,
        "first_hand": standing.first_hand,
        "hands": standing.hands,
        "winner": standing.winner,
        "ending": standing.ending,
    }


def load_standing(game: Game, saved: dict[str, Any]) -> Standing:
    return Standing(**{**saved, "rules": game.completed(saved["rules"]), "totals": Score(*saved["totals"])})
