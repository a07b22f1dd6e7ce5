"""Folds hands into a sheet. Preview, save, import and the command line all come through `enter`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate

from referee.game import Game, Standing
from referee.games import GAMES
from referee.hands import hand_faults, hand_warnings, kind_of, pair_faults, rule_on
from referee.record import MOST_HANDS, REPORTED, Hand, Record, Stopped
from referee.rulings import Fault, Refusal, Ruling, Step
from referee.sides import NOTHING, Score, Side, seat_after


@dataclass(frozen=True, slots=True)
class Row:
    ruling: Ruling
    totals: Score
    dealer: int
    # False for a hand that comes after the end of the match.
    counted: bool
    warnings: tuple[Step, ...]

    @property
    def points(self) -> Score:
        return self.ruling.points


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: tuple[Row, ...]
    standing: Standing


def fold(record: Record, settled: Mapping[int, Ruling] | None = None) -> Sheet:
    """Score a record, or refuse it with all its faults.

    `settled` holds earlier rulings by hand number. They stand as they are, so that correcting one hand
    never rescores another.
    """
    game = GAMES[record.game]
    faults = list(_record_faults(game, record))
    standing, targets = opening(record), _targets(record)
    rows = []
    for number, hand in enumerate(record.hands[:MOST_HANDS], 1):
        try:
            row, standing = enter(game, standing, hand, settled.get(number) if settled else None, targets[number])
            rows.append(row)
        except Refusal as refusal:
            faults += refusal.faults
            standing = replace(agreed(standing, hand), hands=number)
    if faults:
        raise Refusal(*faults)
    if record.stopped is not None and not standing.over:
        standing = replace(standing, winner=awarded(record.stopped, standing.totals), ending="stopped")
    return Sheet(tuple(rows), standing)


def awarded(stopped: Stopped, totals: Score) -> Side | None:
    """Who wins a match that is stopped at these totals."""
    winner = stopped.get("winner")
    return totals.ahead if winner == "leader" else winner


def is_reported(stopped: Stopped | None, standing: Standing) -> bool:
    """It was played without Qaid, and only its totals or its winner were kept."""
    if standing.ending == "stopped":
        return bool(stopped and stopped.get("reason") == REPORTED)
    return standing.over and not standing.hands


def _targets(record: Record) -> list[int]:
    """For the start and then each hand, the highest target agreed for it or for any later hand."""
    named = (hand.get("rules", {}).get("target") for hand in (*record.hands, record.upcoming))
    in_force = list(accumulate(named, lambda old, new: new or old, initial=record.rules["target"]))
    return list(accumulate(reversed(in_force), max))[::-1]


def standing_before(record: Record, sheet: Sheet, number: int) -> Standing:
    """Where the match stood as this hand was dealt, under the rules and dealer that it names."""
    game, standing, targets = GAMES[record.game], opening(record), _targets(record)
    for at in range(number - 1):
        _, standing = enter(game, standing, record.hands[at], sheet.rows[at].ruling, targets[at + 1])
    return agreed(standing, record.hands[number - 1])


def opening(record: Record) -> Standing:
    game = GAMES[record.game]
    dealer = record.dealer or game.seats(record.rules)
    standing = Standing(record.rules, record.start, dealer, record.dealer is not None, record.start == NOTHING)
    return _ended(game, None, standing, _targets(record)[0])


def agreed(standing: Standing, hand: Hand) -> Standing:
    """The standing under the rules and the dealer that this hand names."""
    if "rules" in hand:
        standing = replace(standing, rules={**standing.rules, **hand["rules"]})
    if "dealer" in hand:
        standing = replace(standing, dealer=hand["dealer"], dealer_named=True)
    return standing


def enter(
    game: Game, standing: Standing, hand: Hand, ruling: Ruling | None = None, later_target: int = 0
) -> tuple[Row, Standing]:
    """One more hand: its row, and where the match stands after it. A higher `later_target` holds for it too."""
    before = agreed(standing, hand)
    number = standing.hands + 1
    if number > MOST_HANDS:
        raise Refusal(Fault("too_many_hands", "hands", {"most": MOST_HANDS}))
    if ruling is None:
        if faults := tuple(hand_faults(game, hand, before.rules)):
            raise Refusal(*faults).in_hand(number)
        ruling = rule_on(game, hand, before.rules)
    warnings = hand_warnings(game, hand, before)
    if before.over:
        return Row(ruling, before.totals, before.dealer, False, warnings), replace(before, hands=number)

    after = _ended(game, ruling, replace(before, totals=before.totals.plus(ruling.points), hands=number), later_target)
    kind = kind_of(hand)
    played = kind in ("played", "points")
    moves = (
        game.moves_deal(ruling, after)
        if played
        else kind == "redeal" and game.redeal_moves(hand["redeal"], before.rules)
    )
    dealer = seat_after(before.dealer, game.seats(before.rules)) if moves else before.dealer
    after = replace(after, dealer=dealer, first_hand=before.first_hand and not played)
    return Row(ruling, after.totals, before.dealer, True, warnings), after


def _ended(game: Game, ruling: Ruling | None, standing: Standing, later_target: int) -> Standing:
    target = max(standing.rules["target"], later_target)
    judged = standing if target == standing.rules["target"] else agreed(standing, {"rules": {"target": target}})
    if win := game.early_win(ruling, judged):
        return replace(standing, winner=win[0], ending=win[1])
    if max(standing.totals) >= target and standing.totals.ahead:
        return replace(standing, winner=standing.totals.ahead, ending="target")
    return standing


def _record_faults(game: Game, record: Record) -> Iterator[Fault]:
    seats = game.seats(record.rules)
    if len(record.hands) > MOST_HANDS:
        yield Fault("too_many_hands", "hands", {"most": MOST_HANDS})
    if record.players and len(record.players) != seats:
        yield Fault("players_count", "players", {"given": len(record.players), "seats": seats})
    for number, hand in (*enumerate(record.hands, 1), (None, record.upcoming)):
        if (given := len(hand.get("players", record.players))) != len(record.players):
            values = {"given": given, "seats": seats}
            yield Fault("players_count" if record.players else "players_unnamed", "players", values, number)
    for dealer in (record.dealer, record.upcoming.get("dealer")):
        if dealer is not None and not 1 <= dealer <= seats:
            yield Fault("out_of_range", "dealer", {"name": "dealer", "value": dealer, "least": 1, "most": seats})
    yield from pair_faults({"start": record.start.as_dict()}, "start", 0)
