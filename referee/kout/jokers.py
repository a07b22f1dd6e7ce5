"""When a joker may be led."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict, get_args

from referee.answers import Answer, given_or, refuse, settle
from referee.cards import JEKER, JOKERS, RANKS, Card, suit_cards
from referee.kout.bids import Bid
from referee.kout.cards import SHORT_RANKS, ranks_of
from referee.rulings import Fault, Step
from referee.switches import Rules

Leader = Literal["bidder", "partner", "opponent"]
# What the leader holds beside the joker: some ordinary card, only the other joker, or nothing.
OtherCards = Literal["ordinary", "joker", "none"]
# The ranks of trumps that each condition waits for.
WATCHED = {"faces": "AKQJ", "trumps": RANKS, "ace": "A"}


class JokerAsked(TypedDict):
    card: Card
    bid: NotRequired[Bid]
    leader: NotRequired[Leader]
    condition_met: NotRequired[bool]
    other_cards: NotRequired[OtherCards]


def may_lead(joker: Card, bid: str, leader: str, met: bool, rules: Rules) -> bool:
    """`met` is whether the agreed condition is met, at a table that has one."""
    if rules["joker_leaders"] == "bidder" and leader != "bidder":
        return False
    condition = rules["joker_lead"]
    return _bid_allows(joker, bid, leader) or condition == "always" or (met and condition in WATCHED)


def _bid_allows(joker: Card, bid: str | None, leader: str | None) -> bool:
    return leader in ("bidder", "partner") and (bid == "bawn" or (bid == "eight" and joker == JEKER))


def watched_cards(trump: str, rules: Rules) -> set[Card]:
    ranks = WATCHED.get(rules["joker_lead"], "")
    # Nobody can wait for a six that may not be in the pack.
    pack = SHORT_RANKS if rules["players"] == 4 and rules["joker_watch"] == "table" else ranks_of(rules)
    return set(suit_cards("".join(rank for rank in ranks if rank in pack), trump))


def possible_leads(asked: Mapping[str, Any]) -> dict[str, Sequence[Any]]:
    return {"bid": given_or(asked, "bid", get_args(Bid)), "leader": given_or(asked, "leader", get_args(Leader))}


def reasons(joker: Card, allowed: bool, asked: Mapping[str, Any], rules: Rules) -> tuple[list[Step], str]:
    """Why this joker may or may not be led, from the facts that were given, and the rulebook's section."""
    bid, leader, condition = asked.get("bid"), asked.get("leader"), rules["joker_lead"]
    if allowed and _bid_allows(joker, bid, leader):
        return [Step(f"joker_on_{bid}")], "kout.joker_bids"
    if rules["joker_leaders"] == "bidder" and leader in ("partner", "opponent"):
        return [Step("joker_bidder_only", switch="joker_leaders")], "kout.joker_lead"
    code = f"joker_{condition}"
    if condition in WATCHED:
        code += f"_{rules['joker_watch']}_{'met' if allowed else 'unmet'}"
    steps = [Step(code, switch="joker_lead")]
    if not allowed and bid in ("eight", "bawn"):
        steps.append(Step("joker_not_for_opponents" if leader == "opponent" else "eight_frees_jeker_only"))
    return steps, "kout.joker_lead"


def after_unlawful_lead(rules: Rules) -> list[Step]:
    """The one thing that this table does about it."""
    if rules["joker_foul"] == "penalty":
        return [Step("joker_ends_hand", switch="joker_foul")]
    return [Step("joker_play_on", switch="joker_foul"), Step("joker_dead")]


def judge(asked: JokerAsked, rules: Rules) -> Answer:
    """A joker's lead, from what the table can say without showing a hand."""
    joker = asked["card"]
    if joker not in JOKERS:
        refuse([Fault("not_a_joker", "card", {"card": joker})])
    twin = JOKERS[1 - JOKERS.index(joker)]
    possible = possible_leads(asked)
    possible["condition_met"] = given_or(asked, "condition_met", (False, True))
    possible["other_cards"] = given_or(asked, "other_cards", get_args(OtherCards))
    if asked.get("leader") == "bidder" and rules["joker_watch"] == "bidder" and rules["joker_lead"] in WATCHED:
        # The condition is about the leader's own hand, so each of these facts can tell the other.
        only_jokers = asked.get("other_cards", "ordinary") != "ordinary"
        if only_jokers and not asked.get("condition_met", True):
            refuse([Fault("only_jokers_yet_trumps", "other_cards")])
        possible |= {"condition_met": [True]} if only_jokers else {"other_cards": ["ordinary"]}

    def outcome(bid: str, leader: str, met: bool, others: str) -> tuple[bool, bool]:
        if may_lead(joker, bid, leader, met, rules):
            return True, False
        return others == "none" or (others == "joker" and not may_lead(twin, bid, leader, met, rules)), True

    legal, dead = settle(possible, outcome)
    steps, rule = reasons(joker, not dead, asked, rules)
    foul = not legal and rules["joker_foul"] == "penalty"
    if not dead:
        verdict, after = "joker_lawful", Step(f"after_joker_{rules['after_joker_lead']}", switch="after_joker_lead")
        steps.append(after)
    elif legal:
        verdict, rule = "joker_forced", "kout.dead_joker"
        steps = [Step("only_jokers_left"), *steps, Step("joker_dead")]
    else:
        verdict = "joker_unlawful" if foul else "joker_forfeited"
        steps += after_unlawful_lead(rules)
    steps = [Step(verdict, {"card": joker}), *steps]
    return Answer({"legal": legal, "dead": dead}, steps, rule, [joker], 1 if foul else None)
