"""Each kind of dispute, settled from inside a match on the smallest phone, in Arabic."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.printouts import pdfium_text

pytestmark = pytest.mark.proof

FOUR = ["عبدالرحمن", "بو فهد", "عبدالعزيز الشمري", "Abdulrahman"]
SIX = [*FOUR, "جاسم", "بو عبداللطيف"]
# What is off the screen, cut short, broken inside a word, or a colon that can begin a line.
SPILT = """() => {
  const found = [];
  for (const each of document.querySelectorAll("h1, main *")) {
    const box = each.getBoundingClientRect();
    if (!box.width || each.closest("svg, .unseen, .picker .answered")) continue;
    if (box.left < -1 || box.right > document.documentElement.clientWidth + 1) found.push(each.outerHTML);
    if (each.matches(".name") && each.nextSibling?.data?.startsWith(":")) found.push(each.outerHTML);
    const clips = getComputedStyle(each).overflowX !== "visible" && !each.matches(".shortened");
    if (clips && each.scrollWidth > each.clientWidth + 1) found.push(each.outerHTML);
    for (const text of [...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE)) {
      for (const word of text.data.matchAll(/\\p{L}+/gu)) {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map((part) => Math.round(part.top))).size > 1) found.push(word[0]);
      }
    }
  }
  return found.map((each) => each.slice(0, 120));
}"""


class Dispute:
    def __init__(self, phone, game, **record):
        self.phone, self.page = phone, phone.page
        players = FOUR if game == "baloot" else SIX
        record = {"game": game, "hands": [], "players": players, "dealer": len(players), **record}
        made = self.page.request.post("/api/v1/matches", data=record).json()
        self.api, self.key = f"/api/v1/matches/{made['id']}", made["key"]
        self.page.goto(f"/m/{made['id']}/keep/{made['key']}?lang=ar")
        phone.ready()

    def fits(self):
        self.page.wait_for_load_state()
        assert self.page.evaluate(SPILT) == []
        return self

    def tap(self, *targets):
        """Each leads to another of the referee's pages."""
        for target in targets:
            with self.page.expect_navigation(url=re.compile("/referee|/rules")):
                self.phone.tap(target)
            self.fits()
        return self

    def pick(self, cards):
        self.page.locator("#picker[data-ready]").wait_for()
        self.phone.tap(*(card if "-" in card or card == "done" else f"card-{card}" for card in cards.split()))
        return self

    def count(self, keys):
        self.page.locator("#tally[data-ready]").wait_for()
        self.phone.tap(*(f"key-{key}" for key in keys.split()))
        return self

    def sees(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()
        return self.fits()

    def double_tap(self, target):
        """The second tap comes as the next page opens, on one of its answers. Time is held still for it."""
        clock = self.page.context.new_cdp_session(self.page)
        self.page.locator(f"#{target}").click(trial=True)
        clock.send("Animation.enable")
        clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
        self.tap(target)
        answer = self.page.locator("main :is(.options a, .deck button:enabled, .topic, #again)").first
        answer.scroll_into_view_if_needed()
        box, opened = answer.bounding_box(), self.page.url
        self.page.evaluate("addEventListener('click', (event) => (window.hit = !!event.target.closest('a, button')))")
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert (self.page.evaluate("window.hit ?? false"), self.page.url) == (False, opened)
        clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
        clock.detach()
        return self

    def says(self, verdict):
        # Marks of direction stand around each name, and «ما» before a verdict would reverse it.
        said = re.compile("(?<!ما )" + "[\u2066-\u2069]*".join(map(re.escape, verdict)))
        expect(self.page.locator("#verdict")).to_contain_text(said)
        return self.fits()

    def back(self):
        self.page.go_back()
        return self

    def record(self, a, b, button="record-foul"):
        """With a double tap, and then Back to see that it is not offered again."""
        expect(self.page.locator("main button").first).to_be_in_viewport()
        verdict = self.page.locator("#verdict").text_content()
        self.page.locator(f"#{button}").dblclick()
        self.phone.ready().sees(a, b).has_rows(1)
        expect(self.page.locator("#rows .ruled")).to_have_count(1)
        expect(self.page.locator("#entry [data-set][aria-pressed=true]")).to_have_count(0)
        self.back().sees("#recorded")
        assert (self.page.locator("#verdict").text_content(), self.page.locator("main button").count()) == (verdict, 0)
        return self

    def keep(self):
        """Keeps the ruling, and then records the hand that it was about."""
        self.page.locator("#keep").dblclick()
        self.sees("#kept").add({"redeal": "misdeal"})
        self.phone.tap("to-table").ready().has_rows(1)
        expect(self.page.locator("#rows .ruled")).to_have_count(1)
        return self

    def add(self, hand):
        body = {"revision": self.match["revision"], "request_id": f"after {self.match['revision']}", "hand": hand}
        assert self.page.request.post(
            f"{self.api}/hands", data=body, headers={"Authorization": f"Bearer {self.key}"}
        ).ok
        return self

    @property
    def match(self):
        return self.page.request.get(self.api).json()

    def printed(self, lang="en"):
        return pdfium_text(self.page.request.get(f"{self.api}/sheet.pdf?lang={lang}").body())

    def prints(self, ruling):
        assert [each["hand"] for each in self.match["record"]["rulings"]] == [1]
        assert self.printed().count(ruling) == 1
        assert self.printed("ar")


@pytest.fixture
def small(new_phone):
    return new_phone(viewport={"width": 320, "height": 568})


def test_a_revoke(small):
    table = Dispute(small, "baloot")
    small.tap("sun-a", "sira-a")
    table.tap("to-referee").double_tap("ask-play").pick("AS 7D 7S 7C").tap(".options #card-7S").back()
    table.tap(".options #card-7D").pick("KS done").says("ما يحق له").tap("first-4").says("Abdulrahman: 30 لنا")
    table.tap("edit-first", "first-2").says("مخالفة على بو فهد: 30 لنا")
    table.tap("rule", ".bar > a:first-child").says("مخالفة على بو فهد: 30 لنا")
    table.record(30, 0).prints("Playing the seven of diamonds was a foul.")


def test_a_review_that_finds_a_foul_asks_for_the_projects(small):
    table = Dispute(small, "baloot")
    table.tap("to-referee", "ask-review").double_tap("trump-sun")
    table.pick("AS 7S 8S 9S AH 7H 8H 7D AC 7C 8C 9H done").says("مخالفة على Abdulrahman")
    table.tap("edit-first", "first-2", "buyer-a", "any_extras-no").says("عبدالرحمن: 26 لهم").back()
    table.tap("any_extras-yes")
    small.tap("holders-b", "fifty-1", "raised-double")
    # Sun's 26 and the fifty's 10, both doubled.
    table.fits().tap("done").says("عبدالرحمن: 72 لهم").record(0, 72).prints("fouled in the second trick")


def test_a_false_sawa_and_the_kaboot_that_it_hid(small):
    table = Dispute(small, "baloot")
    small.tap("sun-b")
    table.tap("to-referee", "ask-sawa").double_tap("first-2").tap("size-2").back().tap("size-1")
    table.pick("AS 7H 8H KS").says("السوا صحيح").tap("edit-first", "first-1").says("السوا خاطئ")
    table.tap("any_extras-no").says("عبدالرحمن: 26 لهم").record(0, 44, "record-kaboot").prints("sawa")


def test_projects_stay_with_their_players(small):
    table = Dispute(small, "baloot")
    small.tap("sun-a")
    table.tap("to-referee").double_tap("ask-projects").pick("7H 8H 9H TH pile-3 7S 8S pile-2 7C 8C 9C").fits()
    table.pick("done").sees("#facts").tap("done").says("المشاريع لنا")
    table.tap("edit-first", "first-2").says("المشاريع لنا")
    small.tap("fill").ready().tap(67, "record").sees(24, 12)
    expect(small.page.locator("#rows .ruled")).to_have_count(1)
    table.back().sees("#outdated").says("المشاريع لنا").prints("The projects go to us")


def test_a_count_corrects_the_hand_that_is_being_edited(small):
    table = Dispute(small, "baloot", hands=[{"contract": "sun", "buyer": "a", "count": {"a": 90}}])
    small.tap("#rows > li button", "[data-edit]")
    table.tap("to-referee").sees("#about").tap("ask-count").count("A A A T T K").tap("done").says("57")
    table.back().count("last").tap("done").says("67")
    small.tap("counted-a").ready().sees(14, 12).has_rows(1)
    assert "67" in table.printed()


def test_a_count_corrects_a_hand_that_was_opened_before_it_had_been_sent(small):
    table = Dispute(small, "baloot")
    small.page.context.set_offline(True)
    small.tap("sun-a", 90, "record").sees(18, 8).tap("#queued > li button", "edit-unsent")
    small.page.context.set_offline(False)
    small.has_rows(1)
    table.tap("count-pile").count("A A A T T K last")
    small.tap("counted-a").ready().sees(14, 12).has_rows(1)
    assert len(table.match["record"]["hands"]) == 1


def test_a_foul_corrects_the_hand_that_is_being_edited_and_a_watcher_sees_the_same_price(small, new_phone):
    hands = [{"contract": "sun", "buyer": "a", "count": {"a": 90}}, {"contract": "sun", "buyer": "b", "kaboot": "b"}]
    table, watcher = Dispute(small, "baloot", hands=hands), new_phone()
    small.tap("#rows > li >> nth=0 >> button", "[data-edit]")
    table.tap("to-referee", "ask-play").pick("AS 7D done").tap(".options #card-7D").pick("KS done")
    table.tap("first-3", "any_extras-no").says("عبدالعزيز الشمري: 26 لهم")
    watcher.page.goto(small.page.url + "&lang=en")
    expect(watcher.page.locator("#verdict")).to_contain_text("26 to them")
    expect(watcher.page.locator("main button")).to_have_count(0)
    small.tap("record-foul").ready().sees(0, 70).has_rows(2)
    # The correction is closed, so the next hand is a new one.
    small.tap("sun-a", 67, "record").sees(14, 82).has_rows(3)
    table.prints("Playing the seven of diamonds was a foul.")


def test_an_ashkal_out_of_turn(small):
    table = Dispute(small, "baloot")
    table.tap("to-referee").double_tap("ask-ashkal").tap("seat-3").says("يحق له").back().tap("seat-2")
    table.tap("edit-seat", "seat-1").says("عبدالرحمن: 16 لهم").record(0, 16).prints("ashkal")


def test_a_wrong_ekka(small):
    table = Dispute(small, "baloot")
    small.tap("hokum-b")
    table.tap("to-referee", "ask-ekka").double_tap("trump-H").pick("TS").sees("#facts")
    small.tap("AS-yes")
    table.tap("done").says("الإكة صحيحة").tap("edit-before_ekka")
    small.tap("AS-no")
    table.tap("done", "first-1").back().tap("first-2", "any_extras-no").says("بو فهد: 16 لنا")
    table.record(16, 0).prints("ekka")


def test_a_sound_kawesh_and_the_claim_against_it(small):
    table = Dispute(small, "baloot")
    table.tap("to-referee").double_tap("ask-kawesh").pick("7S 7H 7D 7C AS").says("ما يحق له").tap("edit-cards")
    small.tap(".laid button >> nth=4")
    table.pick("8S").says("الكاوش صحيح").tap("false-claim", "accusers-a").back().tap("accusers-b")
    table.says("ادّعاء غلط من فريقهم: 16 لنا").record(16, 0).prints("claimed a foul that was none")


def test_a_double(small):
    table = Dispute(small, "baloot", start={"a": 110, "b": 60})
    table.tap("to-referee", "ask-double").double_tap("contract-sun").tap("buyer-a").back().tap("buyer-b")
    table.says("ما يحق له").tap("edit-buyer", "buyer-a").keep().prints("The double is lawful.")


@pytest.mark.parametrize(("game", "cards"), [("baloot", "AS 7H 9S KS"), ("kout", "AS 7H 9S KS 2S 3S")])
def test_a_trick(small, game, cards):
    table = Dispute(small, game)
    table.tap("to-referee", "ask-trick").double_tap("trump-D").back().tap("trump-C").pick(cards).says("الأولى")
    table.tap("edit-trump", "trump-H").says("الثانية").keep().prints("The seven of hearts, played second")


def test_an_unlawful_joker_lead(small):
    table = Dispute(small, "kout")
    small.tap("seven-a")
    table.tap("to-referee", "ask-joker").double_tap("card-jeker").tap("bidder_faces-no").says("مسموحة").back()
    table.tap("bidder_faces-yes", "other_cards-ordinary", "first-1", "edit-first", "first-2")
    table.says("مخالفة على بو فهد: 14 لنا").record(14, 0).prints("Leading the jeker is a foul.")


def test_a_table_that_plays_on_after_a_joker_lead(small):
    table = Dispute(small, "kout")
    small.tap("six-a")
    table.tap("to-referee", "ask-joker", "card-meker", "bidder_faces-yes", "other_cards-ordinary")
    small.tap("adopt-joker_foul-play_on")
    table.says("واللعب يكمل").keep().prints("it is dead, and play goes on")


def test_a_kout_revoke(small):
    table = Dispute(small, "kout")
    table.tap("to-referee").double_tap("ask-play").pick("jeker 7D done").tap(".options #card-7D").pick("meker KS done")
    table.tap("live_jeker-no").says("يحق له يلعب").back().tap(
        "live_jeker-yes", "trump-S", "first-6", "bid-six", "bidder-a"
    )
    table.tap("edit-bid", "bid-bawn").says("بو عبداللطيف: 36 لنا").record(36, 0).prints("was a foul")


def test_a_kout_review(small):
    table = Dispute(small, "kout")
    small.tap("eight-b")
    table.tap("to-referee", "ask-review").double_tap("trump-C").tap("first-4").back().tap("first-2")
    table.pick("AS 7D 2S 3S 4S 5S AH KS done").says("عبدالعزيز الشمري: 16 لهم")
    table.tap("edit-first", "first-6").says("عبدالرحمن: 16 لهم").record(0, 16).prints("fouled in the first trick")


def test_an_auction(small):
    table = Dispute(small, "kout")
    table.tap("to-referee", "ask-auction").double_tap("call1-six").tap("call2-seven").back().tap("call2-bab")
    table.says("بو فهد ما يحق له").tap("edit-first", "first-2").says("الشمري ما يحق له").keep().prints("may not")


def test_a_foul_waits_for_a_connection_and_gives_way_to_another_phones_hand(small):
    table = Dispute(small, "baloot")
    small.tap("sun-a", "sira-a")
    table.tap("to-referee", "ask-play").pick("AS 7D done").tap(".options #card-7D").pick("KS done").tap("first-2")
    small.page.context.set_offline(True)
    small.tap("record-foul")
    table.sees("#failed").says("بو فهد: 30 لنا")
    small.page.context.set_offline(False)
    table.add({"contract": "sun", "buyer": "a", "count": {"a": 67}})
    small.tap("record-foul")
    table.sees("#outdated")
    assert (table.match["sheet"]["totals"], table.match["record"]["rulings"]) == ({"a": 14, "b": 12}, [])
    table.tap("correct").record(30, 0)


def test_a_ruling_is_undone_with_its_foul_and_can_be_removed(small):
    table = Dispute(small, "baloot")
    table.tap("to-referee", "ask-ashkal", "seat-1")
    small.tap("record-foul").ready().sees(0, 16).tap("undo").sees(0, 0).tap("sun-a", 67, "record").sees(14, 12)
    assert "ashkal" not in table.printed()
    table.tap("to-referee", "ask-ashkal", "seat-1")
    small.tap("keep")
    table.sees("#kept").tap("again")
    small.tap("withdraw-1")
    expect(small.page.locator("#rulings")).to_have_count(0)
    assert table.match["record"]["rulings"] == []


@pytest.mark.parametrize("width", [320, 360])
@pytest.mark.parametrize("lang", ["ar", "en"])
def test_every_card_can_be_reached_and_the_rulebooks_fit(new_phone, width, lang):
    page = new_phone(viewport={"width": width, "height": 568}).page
    for address, cards in [("baloot/trick?", 32), ("kout/trick?", 54), ("kout/trick?rule.players=4&", 38)]:
        page.goto(f"/referee/{address}trump=S&lang={lang}")
        page.locator("#picker[data-ready]").wait_for()
        assert (page.locator(".deck button").count(), page.evaluate(SPILT)) == (cards, [])
    questions = ("/referee?game=kout&", "/referee/baloot/need?", "/referee/baloot/play?")
    for address in ("/rules/baloot?", "/rules/kout?", *questions):
        page.goto(f"{address}lang={lang}")
        assert page.evaluate(SPILT) == []
