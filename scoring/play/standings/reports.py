"""A match that was played without Qaid, as somebody remembers it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.games import GAMES
from referee.record import REPORTED, Record
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet, fold
from referee.sides import NOTHING, Score
from referee.switches import Rules


class Report(NamedTuple):
    """The winners come first in each pair, and are side `a`."""

    game: str
    day: str
    zone: str
    # Each side's players: by id, and by name for any who were typed.
    players: tuple[Sequence[str], Sequence[str]]
    names: tuple[Sequence[str], Sequence[str]]
    totals: Score | None


def reported_record(report: Report, house_rules: Rules) -> tuple[Record, Sheet]:
    """Without its players. Their number gives the size of the table."""
    game = GAMES[report.game]
    tables = {game.seats(rules) // 2: rules for rules in ({**house_rules, **size} for size in game.sizes)}
    winners, losers = (len(known) + len(typed) for known, typed in zip(report.players, report.names, strict=True))
    if winners != losers or winners not in tables:
        raise Refusal(Fault("uneven_sides", "players"))
    if report.totals and report.totals.ahead != "a":
        raise Refusal(Fault("winners_not_ahead", "totals"))
    rules, played_at = tables[winners], f"{report.day}T00:00:00"
    preset = game.preset_of(rules) or game.default_preset
    record = Record(game.name, preset, rules, played_at=played_at, start=report.totals or NOTHING)
    if not fold(record).standing.over:
        record = replace(record, stopped={"winner": "a", "reason": REPORTED})
    return record, fold(record)
