"""The count that a buyer needs. It scores every count, and repeats none of the scoring."""

from typing import NotRequired, TypedDict, cast

from referee.answers import Answer, refuse
from referee.baloot import BALOOT
from referee.baloot.contracts import CONTRACTS, ContractName, Project, Raise
from referee.baloot.hand import BalootHand, faults
from referee.baloot.scoring import score_alone
from referee.game import Standing
from referee.rulings import Ruling, Step
from referee.sheet import enter
from referee.sides import Score, Side, other
from referee.switches import Rules


class NeedAsked(TypedDict):
    contract: ContractName
    buyer: Side
    projects: NotRequired[dict[Side, list[Project]]]
    baloot: NotRequired[Side]
    raised: NotRequired[Raise]
    totals: NotRequired[dict[Side, int]]


def judge(asked: NeedAsked, rules: Rules) -> Answer:
    buyer, total = asked["buyer"], CONTRACTS[asked["contract"]].abnat
    bought = {name: value for name, value in asked.items() if name != "totals"}
    hands = {count: cast("BalootHand", bought | {"count": {buyer: count}}) for count in range(total + 1)}
    refuse(faults(hands[0], rules))
    rulings = {count: score_alone(hand, rules) for count, hand in hands.items() if not any(faults(hand, rules))}
    needs = min((count for count, ruling in rulings.items() if ruling.taker == buyer), default=None)
    fails_at = max((count for count, ruling in rulings.items() if ruling.taker != buyer), default=None)
    if needs is None:
        steps = [Step("no_count_is_enough", {"side": buyer}), Step("only_kaboot_saves")]
    elif fails_at is None:
        steps = [Step("any_count_is_enough", {"side": buyer}), Step("only_kaboot_sinks")]
    else:
        steps = [
            Step("buyer_needs", {"side": buyer, "count": needs, "total": total}),
            Step("buyer_fails_at", {"count": fails_at, "other": other(buyer), "rest": total - fails_at}),
            Step("count_would_give", {"count": needs, **rulings[needs].points._asdict()}),
            Step("count_would_give", {"count": fails_at, **rulings[fails_at].points._asdict()}),
        ]
    wins_at = None
    if "totals" in asked:
        standing = Standing(rules, Score.read(asked["totals"]), dealer=1, dealer_named=False, first_hand=False)
        wins_at = min(
            (n for n, ruling in rulings.items() if _winner(standing, hands[n], ruling) == buyer), default=None
        )
        steps += [] if wins_at is None else [Step("count_wins_match", {"side": buyer, "count": wins_at})]
    rule = "baloot.raised" if "raised" in asked else "baloot.khasara"
    return Answer({"needs": needs, "fails_at": fails_at, "wins_at": wins_at}, steps, rule)


def _winner(standing: Standing, hand: BalootHand, ruling: Ruling) -> Side | None:
    return enter(BALOOT, standing, hand, ruling)[1].winner
