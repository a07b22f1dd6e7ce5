"""Seeded random walks over every control of the table screen, with and without a connection.

The walker keeps a sheet of his own, made only of what the screen showed him, and checks four rules at every step:
what is saved is what was shown, in whatever order it was tapped; only an entry with two readings is questioned;
no single tap changes a lasting default; undo takes back the last thing done, and names it.
"""

import random
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pytest

from referee.rulings import Refusal
from tests.support.hands import points

pytestmark = pytest.mark.proof

RULES = {"baloot": {"target": 1000, "reverse_kaboot": True}, "kout": {"target": 1000, "first_bawn_wins": False}}
FEWEST_STEPS, MOST_STEPS = 400, 1500
REDEALS = {"passed": "passed", "all-passed": "passed", "kawesh": "kawesh", "misdeal": "misdeal"}
ENDINGS = ("count", "rounded", "made", "kaboot", "reverse", "foul")
UNITS = ("count", "rounded", "sheet")
ANNOUNCED = ("bid", "bidder", "seat", "trump")
OTHER = {"a": "b", "b": "a"}


class Row(NamedTuple):
    hand: dict
    points: dict


class Deed(NamedTuple):
    """`sheet` is the one that taking it back gives. An `idle` correction changed nothing, and the server keeps none."""

    name: str
    sheet: list
    idle: bool = False


def bid_on(screen):
    facts = screen["form"]["facts"]
    return {name: facts.get(name) for name in ANNOUNCED} if "bid" in facts else None


def facts_on(form):
    projects = {side: sorted(name for each, name in form["projects"] if each == side) for side, _ in form["projects"]}
    return form["facts"] | ({"projects": projects} if projects else {})


def without(facts, *names):
    return {name: fact for name, fact in facts.items() if name not in names}


def row_shown(screen, control, hand):
    """The row that the screen promised for a tap on this control. `hand` is the one that the phone then sent."""
    form, offered = screen["form"], screen["offers"].get(control)
    facts, typed = facts_on(form), form["typed"]
    note, pair = {"note": facts["note"]} if "note" in facts else {}, {"a": 0, "b": 0} | typed
    if control in REDEALS:
        return Row({"redeal": REDEALS[control]}, {"a": 0, "b": 0})
    if form["numbers"] == "points":
        return Row({"points": offered or pair, **note}, offered or pair)
    if form["numbers"] == "adjust":
        return Row({"adjust": {side: n for side, n in typed.items() if n}, "reason": "words", **note}, pair)
    if control in ("made", "failed"):
        facts["made"] = control == "made"
    elif form["numbers"] == "tricks":
        facts = without(facts, "made") | {"tricks": typed}
    elif typed:
        # The number does not show how the hand ended. Its points do, and the server must give the same.
        assert hand.get("count", typed) == typed
        facts = without(facts, "made") | {name: hand[name] for name in ENDINGS if name in hand}
    return Row(facts, offered or form["gets"])


def scores(hand):
    with suppress(Refusal):
        return {points(hand, **RULES["baloot"])}
    return set()


def figures(facts):
    """By the referee, each result that the hand can have: after a count, and with nothing counted."""
    counted = set().union(*(scores(facts | {"count": {"a": count}}) for count in range(163)))
    kaboots = [{"kaboot": "a"}, {"kaboot": "b"}, {"kaboot": OTHER[facts["buyer"]], "reverse": True}]
    swept = set().union(*(scores(facts | each) for each in kaboots))
    return (set(), counted | swept) if "raised" in facts else (counted, swept)


def check_question(before, after):
    """`after` follows a tap on record."""
    form, asked = before["form"], after["dialog"] == "question"
    answers = [tuple(result.values()) for name, result in after["offers"].items() if name in after["controls"]]
    if not asked:
        return
    assert len(set(answers)) == len(answers) >= 1
    assert form["numbers"] in ("points", "count")
    if form["numbers"] == "count" and max(form["typed"].values()) in range(81, 130):
        assert form["projects"] or max(form["typed"].values()) in map(max, answers), "an ordinary count was questioned"


class Walker:
    def __init__(self, phone, seed):
        self.page, self.chance = phone.page, random.Random(seed)
        self.address = f"/api/v1/matches/{phone.match_id}"
        self.sheet, self.done, self.undone = [], [], []
        self.online, self.opened, self.edited = True, 0, 0
        self.tapped, self.met, self.trail = Counter(), Counter(), []
        self.screen = self.page.evaluate("walk.settled()")
        self.names = set(self.page.evaluate("walk.names()"))

    @property
    def unvisited(self):
        return self.names - set(+self.tapped)

    @property
    def finished(self):
        met = set(+self.met) == {"online", "offline", "correction", "question", "reordered"}
        return met and not self.unvisited and len(self.trail) >= FEWEST_STEPS

    def step(self):
        controls, luck = self.screen["controls"], self.chance.random()
        if self.screen["whole"] and not self.screen["dialog"] and luck < 0.7:
            self.tap("whole")
        elif luck < 0.03 and not self.screen["dialog"]:
            self.switch_connection()
        elif luck < 0.25 and "key-0" in controls:
            self.type_afresh()
        elif luck < 0.5 and "record" in controls:
            if luck < 0.35:
                self.reorder()
            self.tap("record")
        else:
            self.tap(self.chance.choices(controls, [self.appeal(each) for each in controls])[0])

    def appeal(self, control):
        # A phone has no results for other rules until it can fetch them. test_bad_connections.py covers that.
        if not self.online and (control.startswith("preset-") or "rule" in str(self.screen.get(control))):
            return 0
        if control.startswith("row-"):
            return 0.5 / len(self.sheet or [0])
        if not self.tapped[control]:
            return 20
        if control in ("more", "whose") and self.unvisited:
            return 3 if control == "more" else 1
        if control in self.screen["offers"] or control in ("undo", "redo", "edit", "edit-unsent", "more"):
            return 0.6
        return 0.2

    def type_afresh(self):
        for _ in range(4):
            if self.screen["form"]["typed"]:
                self.tap("erase")
        for digit in str(self.chance.randint(0, self.chance.choice([26, 130, 130]))):
            if "key-0" in self.screen["controls"]:
                self.tap(f"key-{digit}")

    def reorder(self):
        """Clears the form and enters the same facts in another order."""
        form = self.screen["form"]
        if self.screen["editing"] or form["numbers"] in ("points", "adjust") or not form["gets"]:
            return
        parts = [[name] for name in form["pressed"]] + [["note"]] * ("note" in form["facts"])
        parts += [
            [f"{name}-{side}" if name == "four_hundred" else f"more-{name}-{side}"] for side, name in form["projects"]
        ]
        for side, number in form["typed"].items():
            parts += [[f"field-{side}"], [f"key-{digit}" for digit in str(number)]]
        self.chance.shuffle(parts)
        for control in ["clear", *(each for part in parts for each in part)]:
            self.tap(control, by_hand=False)
        assert self.screen["form"] == form
        self.met["reordered"] += 1

    def switch_connection(self):
        self.online = not self.online
        self.trail.append("(online)" if self.online else "(offline)")
        self.page.context.set_offline(not self.online)
        self.page.wait_for_function("online => navigator.onLine === online", arg=self.online)
        self.screen = self.page.evaluate("walk.settled()")
        self.check_sheet(changed=True)

    def tap(self, control, by_hand=True):
        before, sheet = self.screen, self.sheet
        self.trail.append(control)
        self.tapped[control] += by_hand
        after = self.screen = self.page.evaluate("name => walk.tap(name)", control)
        assert after["lasting"] == before["lasting"] or before["dialog"] == "habits" or before["remembers"]
        if control == "record":
            check_question(before, after)
            self.met["question"] += after["dialog"] == "question"
        saves = control in REDEALS or (control in before["offers"] and not control.startswith("preset-"))
        if saves or (control == "record" and not after["fault"] and not after["dialog"]):
            self.save(before, control)
        elif control in ("undo", "redo"):
            self.step_back(before, control)
        else:
            self.follow(before, control)
        if after["over"]:
            self.forget_bid()
        if (after["form"]["gets"] or after["form"]["numbers"] == "none") and not (after["over"] or after["whole"]):
            assert after["form"]["unseen"] == [], "the form holds something that it does not show"
        self.check_sheet(changed=self.sheet is not sheet)

    def do(self, name, sheet, idle=False):
        self.done.append(Deed(name, self.sheet, idle))
        self.sheet, self.undone = sheet, self.undone if idle else []

    def forget_bid(self):
        self.done = [deed for deed in self.done if deed.name != "the bid"]

    def save(self, before, control):
        row, sheet = row_shown(before, control, self.screen["sent"]), self.sheet
        assert row.points, "a hand was saved whose points were not shown"
        self.met["online" if self.online else "offline"] += 1
        if before["editing"]:
            idle = sheet[self.edited - 1] == row
            self.do(f"correcting hand {self.edited}", [*sheet[: self.edited - 1], row, *sheet[self.edited :]], idle)
            self.met["correction"] += 1
        else:
            self.do(f"hand {len(sheet) + 1}", [*sheet, row])
            if "adjust" not in row.hand:
                self.forget_bid()
        self.check_empty()

    def step_back(self, before, control):
        source, target = (self.done, self.undone) if control == "undo" else (self.undone, self.done)
        deed = source.pop()
        assert deed.name in before[control].lower()
        target.append(deed._replace(sheet=self.sheet))
        self.sheet = list(deed.sheet)
        assert self.screen["redo" if control == "undo" else "undo"] == before[control]
        self.check_empty()

    def follow(self, before, control):
        """Keeps up with the deeds that are no saves."""
        sheet, after = self.sheet, self.screen
        if control.startswith("row-"):
            self.opened = int(control[4:])
        elif control in ("edit", "edit-unsent"):
            self.edited = self.opened
        elif control in ("remove", "remove-unsent"):
            self.do(f"removing hand {self.opened}", sheet[: self.opened - 1] + sheet[self.opened :])
            self.edited -= self.opened < self.edited
        elif control.startswith("seat-"):
            self.do("", sheet)
        elif control.startswith("preset-"):
            self.do("", [*sheet[:-1], sheet[-1]._replace(points=before["offers"][control])])
        elif not before["editing"] and not after["editing"] and bid_on(before) != bid_on(after):
            self.forget_bid()
            self.undone = []
            if bid_on(after):
                self.do("the bid", sheet)

    def check_empty(self):
        """Only a bid that the table has heard, and that is still to be played, may stay."""
        form, heard = self.screen["form"], any(deed.name == "the bid" for deed in self.done)
        assert self.screen["dialog"] is None
        assert (form["typed"], form["projects"], self.screen["editing"]) == ({}, [], False)
        assert form["facts"].keys() <= set(ANNOUNCED if heard else ())
        assert self.screen["drafted"] == heard

    def check_sheet(self, changed):
        assert self.screen["notice"] is None
        if not self.screen["over"]:
            assert self.screen["totals"] == {side: sum(row.points[side] for row in self.sheet) for side in OTHER}
        if not self.online:
            return
        self.done, self.undone = ([deed for deed in deeds if not deed.idle] for deeds in (self.done, self.undone))
        if changed:
            match = self.page.request.get(self.address).json()
            saved = zip(match["record"]["hands"], match["sheet"]["hands"], strict=True)
            assert [Row(without(hand, "rules", "dealer"), scored["points"]) for hand, scored in saved] == self.sheet
            assert self.screen["totals"] == match["sheet"]["totals"]


@pytest.fixture
def walking(new_phone):
    phone = new_phone(reduced_motion="reduce")
    phone.page.add_init_script(path=Path(__file__).parents[3] / "support/walk.js")
    return phone


def purchases(chance):
    """Every contract with every project on either side and every raise, as facts and as taps."""
    projects = [None, *product(("sira", "fifty", "hundred", "four_hundred"), ("buyer", "defenders"))]
    raises = (None, "double", "three", "four", "gahwa")
    for contract, project, raised in product(("sun", "ashkal", "hokum"), projects, raises):
        buyer, baloot = chance.choice("ab"), contract == "hokum" and chance.choice([None, "a", "b"])
        facts = {"contract": contract, "buyer": buyer, "raised": raised, "baloot": baloot}
        taps = [f"{contract}-{buyer}", raised, baloot and f"baloot-{baloot}"]
        if project:
            holder, times = buyer if project[1] == "buyer" else OTHER[buyer], chance.choice([1, 1, 2])
            held = [project[0]] * (1 if project[0] == "four_hundred" else times)
            facts["projects"] = {holder: held}
            taps += [f"{name}-{holder}" for name in held]
        yield {name: fact for name, fact in facts.items() if fact}, [tap for tap in taps if tap]


def test_any_figure_that_a_hand_can_put_on_the_sheet_is_a_reading(walking):
    """A kaboot's or a raised hand's is one whichever unit the phone remembers."""
    chance, cases = random.Random(1), []
    for facts, taps in purchases(chance):
        counted, uncounted = (sorted(each) for each in figures(facts))
        said = [(each, "sheet") for each in chance.sample(counted, min(len(counted), 3))]
        for result, unit in said + [(each, chance.choice(UNITS)) for each in uncounted]:
            side, number = chance.choice([each for each in zip("ab", result, strict=True) if each[1]])
            keys = [f"key-{digit}" for digit in str(number)]
            cases.append(([f"unit-{unit}", *taps, f"field-{side}", *keys], dict(zip("ab", result, strict=True))))
    page = walking.open("baloot", rules=RULES["baloot"]).offline().page
    offers = page.evaluate("cases => cases.map(([taps]) => walk.offered(taps))", cases)
    assert len(cases) > 300
    assert [(*case, offered) for case, offered in zip(cases, offers, strict=True) if case[1] not in offered] == []


@pytest.mark.parametrize("game", RULES)
def test_a_random_walk_keeps_the_four_rules(walking, game):
    walker = Walker(walking.open(game, rules=RULES[game]), seed=1)
    try:
        while not walker.finished and len(walker.trail) < MOST_STEPS:
            walker.step()
        if not walker.online:
            walker.switch_connection()
    finally:
        print("The last taps:", *walker.trail[-45:], walker.screen, len(walker.trail), walker.met, walker.unvisited)
    assert walker.finished
