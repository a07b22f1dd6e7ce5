"""Finds a player's projects in his cards, and says whose stand."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, NotRequired, TypedDict, get_args

from referee.answers import Answer, refuse
from referee.baloot.cards import PACK, RUN_ORDER, SEATS, TRICKS
from referee.baloot.contracts import BALOOT_POINTS, HOKUM, SUN, Contract, Project
from referee.cards import SUITS, Card, pack_faults, size_faults, suit_cards
from referee.record import Suit
from referee.rulings import Step
from referee.sides import side_of
from referee.switches import Rules

RUNS: dict[int, Project] = {3: "sira", 4: "fifty", 5: "hundred"}
SET_RANKS = "AKQJT"
WEAKEST_FIRST = get_args(Project)


class ProjectsAsked(TypedDict):
    trump: NotRequired[Suit]
    hands: list[list[Card]]
    # Any card of each project that was not announced, or not laid down, in time.
    lapsed: NotRequired[list[Card]]
    baloot_called: NotRequired[bool]


class Held(NamedTuple):
    name: Project
    # `run` or `set`.
    kind: str
    # The top card first.
    cards: tuple[Card, ...]

    def strength(self, rules: Rules) -> tuple[int, bool, int]:
        favoured = self.name == "hundred" and self.kind == rules["higher_hundred"]
        return WEAKEST_FIRST.index(self.name), favoured, -RUN_ORDER.index(self.cards[0][0])


def _candidates(contract: Contract) -> Iterator[Held]:
    for rank in SET_RANKS:
        yield Held("four_hundred" if rank == "A" and contract is SUN else "hundred", "set", suit_cards(rank))
    for suit in SUITS:
        for size, name in RUNS.items():
            for top in range(len(RUN_ORDER) - size + 1):
                yield Held(name, "run", suit_cards(RUN_ORDER[top : top + size], suit))


def projects_in(hand: Collection[Card], contract: Contract, rules: Rules) -> list[Held]:
    """His best one or two, strongest first."""
    found = [held for held in _candidates(contract) if all(card in hand for card in held.cards)]
    found.sort(key=lambda held: held.strength(rules), reverse=True)
    choices = [[held] for held in found]
    choices += [[first, second] for first, second in combinations(found, 2) if not {*first.cards} & {*second.cards}]
    return max(
        choices,
        key=lambda choice: (sum(contract.projects[h.name] for h in choice), [h.strength(rules) for h in choice]),
        default=[],
    )


def judge(asked: ProjectsAsked, rules: Rules) -> Answer:
    hands, lapsed = asked["hands"], set(asked.get("lapsed", ()))
    refuse(
        size_faults("hands", hands, SEATS, SEATS),
        *(size_faults("held", hand, 0, TRICKS) for hand in hands),
        pack_faults({"hands": [card for hand in hands for card in hand]}, PACK),
        pack_faults({"lapsed": asked.get("lapsed", ())}, PACK),
    )
    contract = HOKUM if "trump" in asked else SUN
    found = [projects_in(hand, contract, rules) for hand in hands]
    every = [(seat, held) for seat, own in enumerate(found, 1) for held in own]
    # The sort is stable, so the earlier player stays ahead of an equal.
    shown = [each for each in every if lapsed.isdisjoint(each[1].cards)]
    shown.sort(key=lambda each: each[1].strength(rules), reverse=True)
    winner = shown[0][0] if shown else None
    scoring = [(seat, held) for seat, held in shown if side_of(seat) == side_of(shown[0][0])]
    steps = _contest(shown, scoring, contract, rules)
    steps += [Step("project_lapsed", _told(*each)) for each in every if each not in shown]
    baloot, about_baloot = _baloot(asked, shown, rules)
    facts = {
        "projects": [[held.name for held in own] for own in found],
        "winner": winner,
        "baloot": baloot,
        "scoring": [held.name for _, held in scoring],
        "points": sum(contract.projects[held.name] for _, held in scoring),
        "found": [{"seat": seat, "project": held.name, "cards": list(held.cards)} for seat, held in every],
    }
    if about_baloot and not every:
        return Answer(facts, [*about_baloot, *steps], "baloot.baloot", _pair(asked))
    rule = "baloot.showing" if len(shown) < len(every) else "baloot.contest" if shown else "baloot.projects"
    return Answer(facts, steps + about_baloot, rule, shown[0][1].cards if shown else ())


def _told(seat: int, held: Held) -> dict[str, object]:
    return {"seat": seat, "project": held.name, "cards": list(held.cards)}


def _contest(
    shown: Sequence[tuple[int, Held]], scoring: Sequence[tuple[int, Held]], contract: Contract, rules: Rules
) -> list[Step]:
    if not shown:
        return [Step("no_project")]
    side, best = side_of(shown[0][0]), shown[0][1]
    names = [held.name for _, held in scoring]
    points = sum(contract.projects[name] for name in names)
    steps = [Step("projects_stand", {"side": side, "projects": names, "points": points})]
    steps += [Step("project_worth", {**_told(*each), "points": contract.projects[each[1].name]}) for each in scoring]
    if rivals := [held for seat, held in shown if side_of(seat) != side]:
        steps += [_why_stronger(shown[0][0], best, rivals[0], rules), Step("projects_fall")]
    return steps


def _why_stronger(seat: int, best: Held, rival: Held, rules: Rules) -> Step:
    if best.name != rival.name:
        return Step("stronger_project", {"project": best.name, "rival": rival.name})
    if best.kind != rival.kind:
        return Step(f"higher_hundred_{best.kind}", switch="higher_hundred")
    if best.strength(rules) != rival.strength(rules):
        return Step("higher_top_card", {"card": best.cards[0], "rival": rival.cards[0]})
    return Step("earlier_player", {"seat": seat})


def _pair(asked: ProjectsAsked) -> tuple[Card, ...]:
    return suit_cards("KQ", asked.get("trump", ""))


def _baloot(asked: ProjectsAsked, shown: Sequence[tuple[int, Held]], rules: Rules) -> tuple[int | None, list[Step]]:
    pair = _pair(asked)
    seat = next((seat for seat, hand in enumerate(asked["hands"], 1) if pair and {*pair} <= {*hand}), None)
    if seat is None:
        return None, []
    in_set = any(holder == seat and held.kind == "set" and held.cards[0][0] in "KQ" for holder, held in shown)
    if in_set and not rules["baloot_in_set"]:
        return None, [Step("baloot_lost_in_set", {"seat": seat}, switch="baloot_in_set")]
    if not asked.get("baloot_called", True):
        return None, [Step("baloot_not_called", {"seat": seat})]
    values = {"seat": seat, "points": BALOOT_POINTS}
    return seat, [Step("baloot_stands", values, switch="baloot_in_set" if in_set else None)]
