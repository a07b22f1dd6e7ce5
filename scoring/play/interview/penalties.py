"""What a foul costs: who is at fault, and the hand that would go on the sheet."""

from dataclasses import dataclass
from typing import Any

from referee.answers import Answer
from referee.game import Standing
from referee.record import Hand
from referee.rulings import Step
from referee.sheet import Row, enter
from referee.sides import Side, other, side_of
from scoring.play.interview.games import GAME_TOPICS
from scoring.play.interview.screens import Interview
from scoring.play.interview.topics import Case, ask_first


@dataclass(frozen=True, slots=True)
class Price:
    hand: Hand
    row: Row
    # Where the match would stand after it.
    after: Standing


@dataclass(frozen=True, slots=True)
class Penalty:
    side: Side
    # The offender's seat, if he has a name.
    seat: int | None
    # Whether the fault is a claim that failed.
    claimed: bool
    foul: Price
    # What the wronged side may take instead, if it can show that it was taking every trick.
    sweep: Price | None

    @property
    def blame(self) -> Step:
        if self.claimed:
            return Step("claim_failed", {"side": self.side})
        return Step("foul_by_player", {"seat": self.seat}) if self.seat else Step("foul_by_side", {"side": self.side})

    @property
    def wronged(self) -> Side:
        return other(self.side)


def may_be_claimed(talk: Interview, case: Case, given: Answer) -> bool:
    """In some games an accusation that fails is itself the fault."""
    accused = case.hand is not None and not case.remedies
    return bool(talk.match and accused and given.offender is None and talk.game.punishes_false_claims)


def ask_penalty(talk: Interview, case: Case, given: Answer) -> Penalty | None:
    """Asks for whatever the price still depends on. None where nobody is at fault."""
    claimed = may_be_claimed(talk, case, given) and talk.args.get("claim") == "yes"
    chosen = "foul" in case.remedies and talk.args.get("remedy") == "foul"
    if case.hand is None or not (given.offender or claimed or chosen):
        return None
    side, seat = (_accusers(talk, case), None) if claimed else _offender(talk, case, given.offender or 1)
    hand = GAME_TOPICS[talk.game.name].fouled_hand(talk, case, side)
    if "note" in talk.draft:
        hand["note"] = talk.draft["note"]
    if "seat" in talk.draft and side_of(talk.draft["seat"]) == hand.get(talk.game.declarer):
        hand["seat"] = talk.draft["seat"]
    foul = _price(talk, hand | {"foul": side})
    may_sweep = not claimed and "kaboot" in talk.game.play_fields and talk.game.contract_field in hand
    return Penalty(side, seat, claimed, foul, _price(talk, hand | {"kaboot": other(side)}) if may_sweep else None)


def redeal(talk: Interview, case: Case) -> Price | None:
    return _price(talk, {"redeal": "misdeal"}) if "redeal" in case.remedies else None


def _offender(talk: Interview, case: Case, position: int) -> tuple[Side, int | None]:
    if talk.first is None:
        ask_first(talk, "offender", case.player)
    seat = talk.seat(position)
    named = talk.seat_known and any(talk.translator.players[seat - 1 : seat])
    return side_of(seat), seat if named else None


def _accusers(talk: Interview, case: Case) -> Side:
    # In a review either side may have made the claim.
    known = other(side_of(talk.first)) if talk.first and case.asked.ask != "review" else None
    return talk.side("accusers", "accusers", known)


def _price(talk: Interview, hand: dict[str, Any]) -> Price:
    return Price(hand, *enter(talk.game, talk.standing, hand))
