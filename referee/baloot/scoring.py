"""Scores one Baloot hand that has no faults. It does not know the match's totals."""

from dataclasses import replace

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


def score(hand: BalootHand, rules: Rules) -> Ruling:
    """The ruling, with a last step for each preset that would give other points."""
    ruling = score_alone(hand, rules)
    for preset, theirs in PRESETS.items():
        changes = {name: theirs[name] for name in COUNTING_SWITCHES if theirs[name] != rules[name]}
        if changes and (points := score_alone(hand, {**rules, **changes}).points) != ruling.points:
            ruling = replace(
                ruling, steps=(*ruling.steps, Step("other_preset", {"preset": preset, **points._asdict()}))
            )
    return ruling


def score_alone(hand: BalootHand, rules: Rules) -> Ruling:
    if "foul" in hand:
        return _foul(hand, rules)
    if "kaboot" in hand:
        return _kaboot(hand, rules)
    return _counted(hand, rules)


def counting_side(hand: BalootHand, rules: Rules) -> Side:
    if "raised" in hand:
        return other(_last_raiser(hand))
    return hand["buyer"] if rules["counter"] == "buyer" else other(hand["buyer"])


def _last_raiser(hand: BalootHand) -> Side:
    return hand["buyer"] if hand["raised"] in ("three", "gahwa") else other(hand["buyer"])


def _counted(hand: BalootHand, rules: Rules) -> Ruling:
    contract, buyer = CONTRACTS[hand["contract"]], hand["buyer"]
    typed, count = next(iter(hand["count"].items()))
    counts = Score.to(typed, count, contract.abnat - count)
    extras = [step for side in SIDES for step in _extras(hand, side, side, 1)]
    steps = [*_rounding(hand, rules, counts), *extras]
    points = points_of(steps)
    raw = counts.plus(Score(*(n * contract.abnat_per_point for n in points_of(extras))))
    taker, verdict = _verdict(hand, rules, points, raw)
    steps.append(verdict)
    if hand.get("raised") == "gahwa":
        return _gahwa(taker, steps, rules)
    if "raised" in hand or taker != buyer:
        everything = points.a + points.b
        code = "raised_takes_all" if "raised" in hand else "khasara"
        steps.append(Step(code, {"side": taker, "points": everything}, Score.to(taker, everything).minus(points)))
    if "raised" in hand:
        steps += _multiplied(hand, rules, taker)
    return Ruling("made" if taker == buyer else "khasara", tuple(steps), taker)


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
        steps.append(Step("raised_projects", values, Score.to(taker, worth * (times - 1)), "raised_projects"))
    if "baloot" in hand:
        steps.append(Step("baloot_not_raised"))
    return steps


def _raised_base(hand: BalootHand, taker: Side, base: int, switch: str | None = None) -> Step:
    times = MULTIPLIERS[hand["raised"]]
    values = {"raised": hand["raised"], "base": base, "times": times, "points": base * times}
    return Step("raised_base", values, Score.to(taker, base * (times - 1)), switch)


def _project_multiplier(hand: BalootHand, rules: Rules) -> int:
    times = MULTIPLIERS[hand.get("raised")]
    return times if rules["raised_projects"] == "full" else min(times, 2)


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
