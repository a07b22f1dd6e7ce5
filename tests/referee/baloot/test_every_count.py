"""Every count and every ending, across the switches, against a second scorer that shares nothing with the referee."""

from itertools import combinations_with_replacement, product

import pytest

from referee.baloot import BALOOT
from referee.sides import Score
from tests.support.hands import SWAP, mirrored, rules_of, tables

WORTH = {
    "sun": {"all": 130, "base": 26, "kaboot": 44, "per": 5, "sira": 4, "fifty": 10, "hundred": 20, "four_hundred": 40},
    "hokum": {"all": 162, "base": 16, "kaboot": 25, "per": 10, "sira": 2, "fifty": 5, "hundred": 10},
}
# The points that each last digit adds to those of the whole tens.
LAST_DIGIT = {"sun": (0, 0, 0, 0, 0, 1, 2, 2, 2, 2), "hokum": (0, 0, 0, 0, 0, 0, 1, 1, 1, 1)}
RAISES = {"sun": (None, "double"), "hokum": (None, "double", "three", "four", "gahwa")}
EXTRAS = {
    "sun": [{}, {"projects": {"a": ["sira"]}}, {"projects": {"b": ["fifty"]}}, {"projects": {"a": ["four_hundred"]}}],
    "hokum": [
        {},
        {"baloot": "a"},
        {"projects": {"b": ["fifty"]}},
        {"projects": {"a": ["hundred", "sira"]}, "baloot": "b"},
    ],
}
PURCHASES = [(contract, raised) for contract, raises in RAISES.items() for raised in raises]


def expected(hand, rules):
    """The points of a hand that side a bought."""
    worth, raised = WORTH[hand["contract"]], hand.get("raised")
    times = {"double": 2, "three": 3, "four": 4}.get(raised, 1)
    above_double = {"double": 2, "full": times, "single": 1}[rules["raised_projects"]]
    project_times = above_double if raised in ("three", "four") else times
    projects = {side: sum(worth[name] for name in hand.get("projects", {}).get(side, ())) for side in "ab"}
    baloot = {side: 2 * (hand.get("baloot") == side) for side in "ab"}
    value, owners = worth["base"] * times, "ab"
    if "foul" in hand:
        winner = SWAP[hand["foul"]]
        owners = "ab" if rules["foul_projects"] == "taken" else winner
    elif "kaboot" in hand:
        winner = hand["kaboot"]
        owners = "ab" if winner == "b" and rules["swept_projects"] == "taken" else winner
        value = 88 if hand.get("reverse") else worth["kaboot"] * (1 if rules["raised_kaboot"] == "flat" else times)
    else:
        winner, each = counted(hand, rules, {side: projects[side] + baloot[side] for side in "ab"})
        if winner == "a" and not raised:
            return each
    won = value + sum(projects[side] * project_times + baloot[side] for side in owners)
    won = rules["target"] if raised == "gahwa" else won
    return (won, 0) if winner == "a" else (0, won)


def counted(hand, rules, extras):
    worth, raised = WORTH[hand["contract"]], hand.get("raised")
    count = {"a": hand["count"]["a"], "b": worth["all"] - hand["count"]["a"]}
    buyer_counts = raised in ("double", "four") if raised else rules["counter"] == "buyer"
    tens, digit = divmod(count["a" if buyer_counts else "b"], 10)
    own = tens * 10 // worth["per"] + LAST_DIGIT[hand["contract"]][digit]
    a = own if buyer_counts else worth["base"] - own
    each = (a + extras["a"], worth["base"] - a + extras["b"])
    by_abnat = count["a"] - count["b"] + (extras["a"] - extras["b"]) * worth["per"]
    if raised:
        tie = -1 if rules["raised_tie"] == "last_raiser" and raised in ("three", "gahwa") else 1
    else:
        tie = -1 if rules["level"] == "strict" else 1
        by_abnat = 0 if rules["level"] == "stands" else by_abnat
    return "a" if (each[0] - each[1] or by_abnat or tie) > 0 else "b", each


def lawful_counts(contract):
    return [0, *range(2, WORTH[contract]["all"] - 1), WORTH[contract]["all"]]


def bought(contract, raised):
    return {"contract": contract, "buyer": "a", **({"raised": raised} if raised else {})}


def check(hand, rules):
    a, b = expected(hand, rules)
    for entered, points in ((hand, (a, b)), (mirrored(hand), (b, a))):
        steps = BALOOT.score(entered, rules).steps
        assert (sum(s.points.a for s in steps), sum(s.points.b for s in steps)) == points, (entered, rules)


@pytest.mark.parametrize(("contract", "raised"), PURCHASES)
def test_every_count(contract, raised):
    if raised:
        # `counter` and `level` must change nothing here, so they move with the switches that do.
        strict = {"counter": "defenders", "level": "strict"}
        walked = [
            rules | (strict if rules["raised_projects"] == "full" else {})
            for rules in tables("baloot", "raised_tie", "raised_projects")
        ]
    else:
        walked = tables("baloot", "counter", "level")
    for rules, extras, count in product(walked, EXTRAS[contract], lawful_counts(contract)):
        check(bought(contract, raised) | extras | {"count": {"a": count}}, rules)


@pytest.mark.parametrize(("contract", "raised"), PURCHASES)
def test_every_kaboot_and_foul(contract, raised):
    endings = [{how: side} for how in ("kaboot", "foul") for side in "ab"]
    endings += [{"kaboot": "b", "reverse": True}] * (contract == "sun")
    walked = tables("baloot", "raised_projects", "raised_kaboot", "swept_projects", "foul_projects")
    for rules, extras, ending in product(walked, EXTRAS[contract], endings):
        check(bought(contract, raised) | extras | ending, rules | {"reverse_kaboot": True})


@pytest.mark.parametrize("contract", WORTH)
def test_exactly_the_possible_counts_are_accepted(contract):
    hands = {count: bought(contract, None) | {"count": {"b": count}} for count in range(-3, 170)}
    accepted = [count for count, hand in hands.items() if not any(BALOOT.faults(hand, rules_of("baloot")))]
    assert accepted == lawful_counts(contract)


def every_hand(rules):
    """Side a's purchases, with one set of projects for each sum that projects can make."""
    for contract, raised in PURCHASES:
        if contract == "sun" and raised and rules["sun_double"] == "never":
            continue
        names = [name for name in ("sira", "fifty", "hundred", "four_hundred") if name in WORTH[contract]]
        sets = (held for size in range(5) for held in combinations_with_replacement(names, size))
        sums = {sum(WORTH[contract][name] for name in held): held for held in sets if held.count("four_hundred") < 2}
        counts = (0, WORTH[contract]["all"]) if raised else lawful_counts(contract)
        endings = [{"count": {"a": n}} for n in counts] + [{how: side} for how in ("kaboot", "foul") for side in "ab"]
        endings += [{"kaboot": "b", "reverse": True}] * (contract == "sun" and rules["reverse_kaboot"])
        baloots = [{}] if contract == "sun" else [{}, {"baloot": "a"}, {"baloot": "b"}]
        for held, side, baloot, ending in product(sums.values(), "ab", baloots, endings):
            yield bought(contract, raised) | {"projects": {side: held}} | baloot | ending


@pytest.mark.parametrize(
    "switches",
    [
        {"sun_double": "never"},
        {"counter": "defenders", "level": "strict", "reverse_kaboot": True, "raised_projects": "full", "target": 201},
    ],
)
def test_typed_points_are_doubted_exactly_when_no_hand_gives_them(switches):
    rules = rules_of("baloot", **switches)
    possible = {tuple(sorted(expected(hand, rules))) for hand in every_hand(rules)} | {(0, 16)}
    pairs = [(0, high) for high in range(400)] + [(low, high) for high in range(45) for low in range(1, high + 1)]
    for low, high in pairs:
        assert BALOOT.gives(Score(low, high), rules) == ((low, high) in possible), (low, high)


@pytest.mark.parametrize("preset", ["majlis", "abnat"])
def test_the_offline_table_holds_the_true_results(preset):
    rules = rules_of("baloot", preset)
    table = BALOOT.lookup(rules)
    assert table["counts"] == {"sun": {"total": 130, "refused": [1, 129]}, "hokum": {"total": 162, "refused": [1, 161]}}
    assert {"sun|||", "hokum|double|b:fifty,sira|a"} <= set(table["hands"])
    for key, (swept_by_a, swept_by_b, *differences) in table["hands"].items():
        runs = [[sum(column) for column in zip(*differences[: n + 1], strict=True)] for n in range(len(differences))]
        contract, raised, projects, baloot = key.split("|")
        hand = bought(contract, raised) | {"baloot": baloot}
        hand |= {"projects": {projects[0]: projects[2:].split(",")}} if projects else {}
        assert [tuple(swept_by_a), tuple(swept_by_b)] == [expected(hand | {"kaboot": side}, rules) for side in "ab"]
        for count in lawful_counts(contract):
            found = next((a, b) for last, a, b in runs if count <= last)
            assert found == expected(hand | {"count": {"a": count}}, rules), (key, count)


def test_the_entry_form_is_told_who_counts():
    raised = {"double": True, "three": False, "four": True, "gahwa": False}
    assert BALOOT.prompts(rules_of("baloot"))["buyer_counts"] == {"none": True, **raised}
    assert BALOOT.prompts(rules_of("baloot", "abnat"))["buyer_counts"] == {"none": False, **raised}
