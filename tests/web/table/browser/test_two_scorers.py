"""Two phones keep one match: no hand is lost, and none is counted twice without a question."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import hands
from tests.support.hands import hokum, points, sun
from tests.support.wire import eventually

pytestmark = [pytest.mark.proof, pytest.mark.service_worker]

IDLE = "() => !Object.keys(localStorage).some((key) => key.includes('.outbox.'))"
IDLE_OR_ASKED = f"() => ({IDLE})() || !!document.querySelector('.notice')"
KEPT = "path => navigator.serviceWorker.ready.then(() => caches.match(path, {ignoreVary: true})).then(Boolean)"


@pytest.fixture
def pair(new_phone):
    def open_both(game, **record):
        first = new_phone().open(game, **record)
        return first, new_phone().join(first)

    return open_both


def column(phone, number):
    return phone.page.locator(f".notice .column:nth-child({number}) > :not(h2)")


def test_a_hand_that_another_phone_has_just_recorded_is_asked_about(pair):
    first, second = pair("baloot")
    first.tap("hokum-b", "sira-b", 92, "record")
    second.has_rows(1).tap("hokum-b", "sira-b", 92, "record")
    expect(column(second, 1)).to_contain_text(["92"])
    second.sees(7, 11).tap("[data-choice=discard]", "sun-a", 80, "record").has_rows(2)
    first.has_rows(2).tap("hokum-a", 100, "record", "[data-choice=anyway]")
    for phone in (first, second):
        phone.has_rows(3).sees(33, 27)


def test_all_that_waits_is_set_beside_all_that_was_missed(pair):
    first, second = pair("baloot")
    three = ("sun-a", 80, "record", "sun-b", 70, "record", "hokum-b", 100, "record")
    second.offline().tap(*three, "sun-a", 90, "record")
    first.tap("passed", *three).has_rows(4).sees(34, 34)
    second.online()
    expect(column(second, 1)).to_have_count(4)
    expect(column(second, 2)).to_have_count(4)
    second.page.reload()
    expect(second.page.locator("[data-choice=discard] b")).to_have_text(["34", "34"])
    second.tap("[data-choice=ticked]")
    for phone in (first, second):
        phone.has_rows(5).sees(52, 42)


def test_a_kout_bid_follows_the_other_phone_and_stands_if_he_taps_it_too(pair):
    first, second = pair("kout")
    first.tap("bab-a")
    expect(second.page.locator("#bab-a")).to_have_attribute("aria-pressed", "true")
    second.tap("bab-a", "made", "eight-b")
    expect(first.page.locator(".bids [aria-pressed=true]")).to_have_id("eight-b")
    first.tap("failed", "[data-choice=anyway]")
    second.has_rows(2).sees(21, 0)


def test_an_unanswered_question_does_not_keep_the_next_bid_from_the_tv(pair, new_phone):
    first, second = pair("kout")
    tv = new_phone()
    tv.page.goto(f"/w/{first.match_id}/tv?lang=en")
    first.tap("bab-a", "made")
    second.has_rows(1).tap("bab-a", "made").page.locator(".notice").wait_for()
    second.tap("eight-b").sees(5, 0)
    expect(tv.page.locator("#view")).to_contain_text(re.compile("eight", re.IGNORECASE))
    expect(second.page.locator("#waiting")).to_be_hidden()


def test_a_hand_for_a_match_that_ended_meanwhile_is_held_not_dropped(pair):
    first, second = pair("baloot", start={"a": 140, "b": 0})
    second.offline().tap("hokum-b", 100, "record")
    first.tap("sun-a", 80, "record").has_rows(1)
    second.online().tap("[data-choice=anyway]")
    expect(second.page.locator(".notice.refused")).to_contain_text("100")
    second.tap("#hand-1 button", "remove").has_rows(0).tap("[data-choice=again]").has_rows(1).sees(146, 10)


class Table:
    """The hands that were really played. No two score alike, so the scorers can always tell a double."""

    def __init__(self, scorers, viewer, seed):
        self.scorers, self.viewer, self.chance = scorers, viewer, random.Random(seed)
        self.path, self.cut, self.played, self.questions = f"/m/{scorers[0].match_id}", set(), [], 0
        deals = [("sun", count) for count in (70, 80, 90, 100, 110, 120)] + [
            ("hokum", count) for count in (90, 100, 120)
        ]
        self.deals = self.chance.sample([(*deal, side) for deal in deals for side in "ab"], 14)

    def play(self, contract, count, side):
        self.played.append({"contract": contract, "buyer": side, "count": {side: count}})
        for scorer in self.chance.sample(self.scorers, self.chance.choice([1, 2])):
            scorer.tap(f"{contract}-{side}", count, "record")
            if self.chance.random() < 0.3:
                self.disturb(scorer)
            self.settle(scorer)

    def disturb(self, phone):
        event = self.chance.choice(["cut", "cut", "reload", "relaunch"])
        if event == "cut":
            self.cut ^= {phone}
            phone.offline(phone in self.cut)
        elif phone is self.viewer:
            self.cut.discard(phone)
            phone.online().page.reload()
        elif event == "reload":
            phone.page.reload()
        else:
            phone.relaunch().page.locator(f"a[href='{self.path}']").first.wait_for()
            phone.relaunch(self.path)
        if phone is not self.viewer:
            self.settle(phone.ready())

    def settle(self, scorer):
        """He answers as the question suggests, or, of a single hand, by whether its points are on the other side."""
        page = scorer.page
        while scorer not in self.cut and page.wait_for_function(IDLE_OR_ASKED) and not page.evaluate(IDLE):
            theirs, mine = (column(scorer, side).locator(".result").all_inner_texts() for side in (1, 2))
            repeated = [each in theirs for each in mine]
            choice = "discard" if all(repeated) else "ticked" if any(repeated) else "anyway"
            scorer.tap(f"[data-choice={choice}]")
            self.questions += 1


def test_random_hands_cuts_reloads_and_relaunches(pair, new_phone):
    scorers, viewer = pair("baloot", rules={"target": 1000}), new_phone()
    table = Table(scorers, viewer, seed=1)
    viewer.page.goto(f"/w/{scorers[0].match_id}")
    for scorer in scorers:
        eventually(lambda scorer=scorer: scorer.page.evaluate(KEPT, table.path))
    for deal in table.deals:
        table.play(*deal)
        table.disturb(table.chance.choice([*scorers, viewer]))
    table.cut.clear()
    viewer.online()
    for scorer in scorers:
        table.settle(scorer.online())

    assert sorted(hands(scorers[0]), key=str) == sorted(table.played, key=str)
    assert table.questions
    totals = [sum(side) for side in zip(*map(points, table.played), strict=True)]
    for phone in (*scorers, viewer):
        phone.sees(*totals).has_rows(len(table.played))


@pytest.mark.parametrize("corrects_first", [True, False])
def test_a_hand_and_a_correction_that_wait_together_are_each_asked_about(pair, corrects_first):
    first, second = pair("baloot", hands=[sun(80)])
    first.page.route(re.compile(r"/(hands(/1)?$|parts)"), lambda route: route.abort())
    hand, correction = ("hokum-a", 100, "record"), ("#hand-1 button", "edit", 70, "record")
    first.tap(*(correction + hand if corrects_first else hand + correction))
    second.tap("#hand-1 button", "edit", 110, "record", *hand).has_rows(2).sees(32, 10)
    first.page.unroute_all()
    for question in ("changed this hand", "recorded first")[:: 1 if corrects_first else -1]:
        expect(first.page.locator(".notice")).to_contain_text(question)
        first.tap("[data-choice=discard]")
    first.page.wait_for_function(IDLE)
    assert hands(first.sees(32, 10)) == [sun(110), hokum(100)]


def test_only_the_last_correction_is_asked_about_and_its_button_tells_the_totals(pair):
    first, second = pair("baloot", hands=[sun(80), sun(90)])
    first.page.route(re.compile(r"/(hands(/\d)?$|parts)"), lambda route: route.abort())
    for place, count in ((1, 100), (1, 70), (2, 100), (2, 110)):
        first.tap(f"#hand-{place} button", "edit", count, "record")
    second.tap("#hand-1 button", "edit", 110, "record", "#hand-2 button", "remove").has_rows(1)
    second.tap("sun-a", 110, "record").has_rows(2).sees(44, 8)
    first.page.unroute_all()
    # The correction of the removed hand is set beside the hand that was entered in its place.
    for theirs, mine, totals in (("corrected", "70", ["36", "16"]), ("count 110", "110", ["58", "20"])):
        expect(column(first, 1).last).to_contain_text(theirs)
        expect(column(first, 2)).to_contain_text([mine])
        expect(first.page.locator("[data-choice=anyway] b")).to_have_text(totals)
        first.tap("[data-choice=anyway]" if mine == "70" else "[data-choice=discard]")
    first.page.wait_for_function(IDLE)
    assert hands(first.sees(36, 16)) == [sun(70), sun(110)]


def test_a_held_correction_gives_way_to_a_later_one_and_needs_one_answer(pair):
    first, second = pair("baloot", hands=[sun(80)])
    for theirs, later in ((110, ("#hand-1 button", "edit", 120, "record")), (90, ("[data-choice=anyway]",))):
        first.page.route(re.compile(r"/(hands(/\d)?$|parts)"), lambda route: route.abort())
        first.tap("#hand-1 button", "edit", 100, "record", *(("hokum-a", 100, "record") if theirs == 90 else ()))
        second.tap("#hand-1 button", "edit", theirs, "record").sees(theirs // 5, 26 - theirs // 5)
        first.page.unroute_all()
        expect(first.page.locator(".notice")).to_contain_text("changed this hand")
        first.tap(*later).page.wait_for_function(IDLE)
        second.sees(*((24, 2) if theirs == 110 else (30, 12)))
    assert hands(first) == [sun(100), hokum(100)]
