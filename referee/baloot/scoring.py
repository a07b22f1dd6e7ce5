"""Scores one Baloot hand that has no faults. It does not know the match's totals."""

from dataclasses import replace
from typing import NamedTuple

from referee.baloot.contracts import (
    BALOOT_POINTS,
    CONTRACTS,
    FOUL_BEFORE_BUYING,
    HOKUM,
    MULTIPLIERS,
    REVERSE_KABOOT,
)
from referee.baloot.hand import BalootHand
from referee.baloot.house_rules import PRESETS
from referee.rulings import Ruling, Step, points_of
from referee.sides import SIDES, Score, Side, other
from referee.switches import Rules

# The only switches in which the presets' scoring differs.
COUNTING_SWITCHES = ("counter", "level")


class Reading(NamedTuple):
    """How a hand would have gone with one count."""

    # After rounding, before projects.
    cards: Score
    taker: Side
    verdict: Step


def score(hand: BalootHand, rules: Rules) -> Ruling:
    """The ruling, with a last step for each preset that would give other points."""
    ruling = score_alone(hand, rules)
    for preset, theirs in PRESETS.items():
        changes = {name: theirs[name] for name in COUNTING_SWITCHES if theirs[name] != rules[name]}
        under = {**rules, **changes}
        if changes and is_settled(hand, under) and (points := score_alone(hand, under).points) != ruling.points:
            ruling = replace(
                ruling, steps=(*ruling.steps, Step("other_preset", {"preset": preset, **points._asdict()}))
            )
    return ruling


def score_alone(hand: BalootHand, rules: Rules) -> Ruling:
    if "foul" in hand:
        return _foul(hand, rules)
    if "kaboot" in hand:
        return _kaboot(hand, rules)
    return _counted(hand, rules) if hand.get("count") else _uncounted(hand, rules)


def counting_side(hand: BalootHand, rules: Rules) -> Side:
    if "raised" in hand:
        return other(_last_raiser(hand))
    return hand["buyer"] if rules["counter"] == "buyer" else other(hand["buyer"])


def _last_raiser(hand: BalootHand) -> Side:
    return hand["buyer"] if hand["raised"] in ("three", "gahwa") else other(hand["buyer"])


def readings(hand: BalootHand, rules: Rules) -> list[Reading]:
    """One for each possible count that fits the hand's `count`, `rounded` and `made`."""
    contract, counting = CONTRACTS[hand["contract"]], counting_side(hand, rules)
    extras = points_of(_own_extras(hand))
    extra_abnat = Score(*(points * contract.abnat_per_point for points in extras))
    found = []
    for counts in [_given_counts(hand)] if hand.get("count") else contract.possible_counts():
        points = contract.rounded(counts.of(counting)) // contract.abnat_per_point
        cards = Score.to(counting, points, contract.base - points)
        if all(cards.of(side) == given for side, given in hand.get("rounded", {}).items()):
            found.append(Reading(cards, *_verdict(hand, rules, cards.plus(extras), counts.plus(extra_abnat))))
    return [each for each in found if "made" not in hand or hand["made"] == (each.taker == hand["buyer"])]


def is_settled(hand: BalootHand, rules: Rules) -> bool:
    """Whether some count fits the hand, and every one that does scores alike."""
    if "foul" in hand or "kaboot" in hand:
        return True
    # The card points matter only where each side keeps its own.
    return len({each.taker if _takes_all(hand, each.taker) else each.cards for each in readings(hand, rules)}) == 1


def _takes_all(hand: BalootHand, taker: Side) -> bool:
    return "raised" in hand or taker != hand["buyer"]


def _given_counts(hand: BalootHand) -> Score:
    side, count = next(iter(hand["count"].items()))
    return Score.to(side, count, CONTRACTS[hand["contract"]].abnat - count)


def _own_extras(hand: BalootHand) -> list[Step]:
    return [step for side in SIDES for step in _extras(hand, side, side, 1)]


def _counted(hand: BalootHand, rules: Rules) -> Ruling:
    (reading,) = readings(hand, rules)
    steps = [*_rounding(hand, rules, _given_counts(hand)), *_own_extras(hand), reading.verdict]
    return _awarded(hand, rules, steps, reading.taker)


def _uncounted(hand: BalootHand, rules: Rules) -> Ruling:
    """Its steps say only what holds for every count that fits."""
    first, *others = readings(hand, rules)
    base, taker, made = CONTRACTS[hand["contract"]].base, first.taker, first.taker == hand["buyer"]
    if any(each.cards != first.cards for each in others):
        said = Step("said_made" if made else "said_lost", {"side": taker, "points": base}, Score.to(taker, base))
        return _awarded(hand, rules, [said, *_own_extras(hand)], taker)
    side = next(iter(hand.get("rounded", {})), taker)
    points, rest = first.cards.of(side), first.cards.of(other(side))
    steps = [
        Step("rounded_given", {"side": side, "points": points, "base": base}, Score.to(side, points)),
        Step("rest_of_base", {"side": other(side), "points": rest}, Score.to(other(side), rest)),
        *_own_extras(hand),
    ]
    if all(each.verdict == first.verdict for each in others):
        steps.append(first.verdict)
    else:
        steps.append(Step("level_uncounted", {"side": taker, "points": points_of(steps).a}))
    return _awarded(hand, rules, steps, taker)


def _awarded(hand: BalootHand, rules: Rules, steps: list[Step], taker: Side) -> Ruling:
    """Goes on from the steps in which each side has its own points."""
    if hand.get("raised") == "gahwa":
        return _gahwa(taker, steps, rules)
    if _takes_all(hand, taker):
        points = points_of(steps)
        everything = points.a + points.b
        code = "raised_takes_all" if "raised" in hand else "khasara"
        steps.append(Step(code, {"side": taker, "points": everything}, Score.to(taker, everything).minus(points)))
    if "raised" in hand:
        steps += _multiplied(hand, rules, taker)
    return Ruling("made" if taker == hand["buyer"] else "khasara", tuple(steps), taker)


def _rounding(hand: BalootHand, rules: Rules, counts: Score) -> list[Step]:
    contract = CONTRACTS[hand["contract"]]
    side = counting_side(hand, rules)
    count, rest = counts.of(side), counts.of(other(side))
    rounded = contract.rounded(count)
    points = rounded // contract.abnat_per_point
    left = contract.base - points
    direction = "up" if rounded > count else "down" if rounded < count else "not"
    steps = [
        Step("counted", {"side": side, "count": count, "total": contract.abnat, "other": other(side), "rest": rest}),
        Step(f"rounded_{direction}", {"count": count, "rounded": rounded, "points": points}, Score.to(side, points)),
        Step("rest_of_base", {"side": other(side), "points": left}, Score.to(other(side), left)),
    ]
    if contract is HOKUM and count % 10 == 6:
        values = {"side": side, "rest": rest, "base": contract.base}
        if "raised" in hand:
            steps.append(Step("two_sixes_raised", values))
        else:
            steps.append(Step(f"two_sixes_{rules['counter']}", values, switch="counter"))
    return steps


def _verdict(hand: BalootHand, rules: Rules, points: Score, raw: Score) -> tuple[Side, Step]:
    buyer, defenders = hand["buyer"], other(hand["buyer"])
    if taker := points.ahead:
        values = {"side": taker, "high": max(points), "low": min(points)}
        return taker, Step("buyer_ahead" if taker == buyer else "buyer_behind", values)
    level = {"points": points.a, "high": max(raw), "low": min(raw)}
    raised = "raised" in hand
    if not raised and rules["level"] == "stands":
        return buyer, Step("level_stands", {"points": points.a}, switch="level")
    if taker := raw.ahead:
        return taker, Step("level_by_abnat", {**level, "side": taker}, switch=None if raised else "level")
    if raised:
        taker = buyer if rules["raised_tie"] == "defenders" else other(_last_raiser(hand))
        return taker, Step(f"raised_tie_{rules['raised_tie']}", level, switch="raised_tie")
    if rules["level"] == "strict":
        return defenders, Step("tie_sinks_buyer", level, switch="level")
    return buyer, Step("tie_to_buyer", level, switch="level")


def _multiplied(hand: BalootHand, rules: Rules, taker: Side) -> list[Step]:
    """What a raise adds to a counted hand whose single points the taker already has."""
    contract = CONTRACTS[hand["contract"]]
    steps = [_raised_base(hand, taker, contract.base)]
    if worth := sum(contract.projects[name] for held in hand.get("projects", {}).values() for name in held):
        times = _project_multiplier(hand, rules)
        values = {"worth": worth, "times": times, "points": worth * times}
        code = "raised_projects" if times > 1 else "projects_not_raised"
        steps.append(Step(code, values, Score.to(taker, worth * (times - 1)), "raised_projects"))
    if "baloot" in hand:
        steps.append(Step("baloot_not_raised"))
    return steps


def _raised_base(hand: BalootHand, taker: Side, base: int, switch: str | None = None) -> Step:
    times = MULTIPLIERS[hand["raised"]]
    values = {"raised": hand["raised"], "base": base, "times": times, "points": base * times}
    return Step("raised_base", values, Score.to(taker, base * (times - 1)), switch)


def _project_multiplier(hand: BalootHand, rules: Rules) -> int:
    times = MULTIPLIERS[hand.get("raised")]
    if times <= 2 or rules["raised_projects"] == "full":
        return times
    return 2 if rules["raised_projects"] == "double" else 1


def _extras(hand: BalootHand, owner: Side, taker: Side, times: int) -> list[Step]:
    """The owner's projects and baloot, paid to the taker."""
    steps = []
    held = hand.get("projects", {}).get(owner, [])
    for place, name in enumerate(held):
        worth = CONTRACTS[hand["contract"]].projects[name]
        values = {"side": taker, "project": name, "points": worth * times}
        paid = Score.to(taker, worth * times)
        if times == 1:
            steps.append(Step("project_again" if name in held[:place] else "project", values, paid))
        else:
            steps.append(Step("project_raised", {**values, "worth": worth, "times": times}, paid, "raised_projects"))
    if hand.get("baloot") == owner:
        steps.append(Step("baloot", {"side": taker, "points": BALOOT_POINTS}, Score.to(taker, BALOOT_POINTS)))
    return steps


def _spoils(hand: BalootHand, rules: Rules, taker: Side, taken: bool, switch: str | None) -> list[Step]:
    """The projects and baloot of a hand that was not counted: the taker's own, then the loser's."""
    times = _project_multiplier(hand, rules)
    steps = _extras(hand, taker, taker, times)
    if theirs := _extras(hand, other(taker), taker, times):
        lost = "baloot" if [step.code for step in theirs] == ["baloot"] else "extras"
        steps.append(Step(f"{lost}_taken" if taken else f"{lost}_void", {"side": other(taker)}, switch=switch))
        steps += theirs if taken else []
    return steps


def _kaboot(hand: BalootHand, rules: Rules) -> Ruling:
    taker, value = hand["kaboot"], CONTRACTS[hand["contract"]].kaboot
    if hand.get("raised") == "gahwa":
        return _gahwa(taker, [Step("swept", {"side": taker})], rules)
    if hand.get("reverse"):
        values = {"side": taker, "points": REVERSE_KABOOT}
        steps = [Step("reverse_kaboot", values, Score.to(taker, REVERSE_KABOOT), "reverse_kaboot")]
    else:
        steps = [Step("kaboot", {"side": taker, "points": value}, Score.to(taker, value))]
        if "raised" in hand and rules["raised_kaboot"] == "multiplied":
            steps.append(_raised_base(hand, taker, value, "raised_kaboot"))
        elif "raised" in hand:
            steps.append(Step("kaboot_not_raised", switch="raised_kaboot"))
    buyer_swept = taker != hand["buyer"]
    taken = buyer_swept and rules["swept_projects"] == "taken"
    steps += _spoils(hand, rules, taker, taken, "swept_projects" if buyer_swept else None)
    return Ruling("kaboot", tuple(steps), taker)


def _foul(hand: BalootHand, rules: Rules) -> Ruling:
    taker = other(hand["foul"])
    steps = [Step("fouled", {"side": hand["foul"]})]
    if hand.get("raised") == "gahwa":
        return _gahwa(taker, steps, rules)
    if "contract" not in hand:
        values = {"side": taker, "points": FOUL_BEFORE_BUYING}
        return Ruling("foul", (*steps, Step("foul_before_buying", values, Score.to(taker, FOUL_BEFORE_BUYING))), taker)
    base = CONTRACTS[hand["contract"]].base
    steps.append(Step("foul_base", {"side": taker, "points": base}, Score.to(taker, base)))
    if "raised" in hand:
        steps.append(_raised_base(hand, taker, base))
    steps += _spoils(hand, rules, taker, rules["foul_projects"] == "taken", "foul_projects")
    return Ruling("foul", (*steps, Step("foul_or_kaboot", {"side": taker})), taker)


def _gahwa(taker: Side, steps: list[Step], rules: Rules) -> Ruling:
    target = rules["target"]
    moved = Score.to(taker, target).minus(points_of(steps))
    return Ruling("gahwa", (*steps, Step("gahwa", {"side": taker, "points": target}, moved, "target")), taker)
