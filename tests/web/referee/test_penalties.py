"""A verdict is about one hand and the right people, names its price, and reaches the sheet once."""

import json
import re
from html import unescape
from urllib.parse import quote

import pypdfium2
import pytest

from tests.support.api import Program, Scorer, hokum, sun
from tests.support.disputes import address_of, filled, link, post, verdict

FOUR = ["Saad", "Fahad", "Nasser", "Ali"]
SIX = [*FOUR, "Jasem", "Bader"]
REVOKE = "/referee/baloot/play?trump=sun&cards=AS.7D&card=7D&later=KS"
FAHADS = f"{REVOKE}&first=2&buyer=a&any_extras=no"
JOKER = "/referee/kout/joker?card=jeker&bidder_faces=yes&other_cards=ordinary"


@pytest.fixture
def scorer(app, client):
    return Scorer(app, Program(client, players=FOUR, dealer=4))


def ask(scorer, address, **draft):
    tapped = f"&draft={quote(json.dumps(draft))}" if draft else ""
    return scorer.client.get(f"{address}&match={scorer.program.id}{tapped}")


def rulings(scorer):
    return [(each["hand"], each["rule"]) for each in scorer.program.match["record"]["rulings"]]


def buttons(reply):
    return re.findall(r'<button[^>]* id="([\w-]+)"', reply.text)


@pytest.mark.parametrize(
    ("game", "address", "draft"),
    [
        ("baloot", "projects?trump=S&seats=7H.8H.9H-7D.8D.9D&shown_9H=yes&shown_9D=yes", {}),
        ("baloot", "review?trump=sun&tricks=AS.7S.8S.9S-AH.7H.8H.7D-AC.7C.8C.9H&buyer=a&any_extras=no", {}),
        ("baloot", "play?trump=H&cards=KS.TH.7D&card=7D&later=7H&first=3&buyer=a&any_extras=no", {}),
        ("baloot", "ashkal?seat=3", {}),
        ("baloot", "double?contract=sun&buyer=a", {}),
        ("baloot", "need?contract=sun&buyer=a&holders=none&sira=0&fifty=0&hundred=0&four_hundred=0&baloot=none", {}),
        ("kout", "auction?call1=six&call2=bab", {}),
        ("kout", "need?", {}),
        ("kout", "joker?card=jeker&bidder_faces=yes&other_cards=ordinary&first=2", {"bid": "seven", "bidder": "a"}),
    ],
)
def test_a_verdicts_address_gives_the_same_verdict_after_the_match_has_moved_on(app, client, game, address, draft):
    players = FOUR if game == "baloot" else SIX
    scorer = Scorer(app, Program(client, game, players=players, dealer=len(players)))
    if draft:
        assert scorer.post("/bid", draft).status_code == 200
    first = ask(scorer, f"/referee/{game}/{address}&raised=none")
    rules = {"undertrump": False, "counter": "defenders"} if game == "baloot" else {"joker_lead": "always"}
    assert scorer.program.add({"points": {"a": 98 if game == "kout" else 130}, "rules": rules}).status_code == 201
    again = scorer.client.get(address_of(first))

    def said(reply):
        return verdict(reply), re.search(r'id="reasons">(.*?)</ul>', reply.text)[1]

    assert said(again) == said(first)
    if "pending" not in (afresh := ask(scorer, f"/referee/{game}/{address}&raised=none")).text:
        assert 'id="verdict"' not in afresh.text or said(afresh) != said(first)


def test_cards_stay_with_their_seat_when_the_first_leader_is_corrected(scorer):
    address = "/referee/baloot/projects?trump=sun&seats=7H.8H.9H.TH&shown_TH=yes"
    for first in (1, 2, 3, 4):
        sent = post(scorer, f"{address}&first={first}", "keep", action="fill")
        assert filled(sent) == {"contract": "sun", "projects": {"a": ["fifty"]}}


def test_a_corrected_ruling_takes_the_place_of_the_first(scorer):
    for first in (1, 2):
        post(scorer, f"{REVOKE}&first={first}&buyer=a&any_extras=no", "keep", action="keep")
    (ruling,) = scorer.program.match["record"]["rulings"]
    assert ruling["steps"][1] == {"code": "foul_by_player", "values": {"seat": 2}}


def test_the_offender_and_the_price_come_first_and_adopting_a_rule_last(scorer):
    address = "/referee/baloot/play?trump=H&cards=KS.TH.7D&card=7D&later=7H&first=2"
    shown = ask(scorer, address, buyer="a", projects={"a": ["fifty"]}, baloot="a", raised="double")
    # 16 doubled, the fifty's 5 doubled, and the baloot's 2.
    assert verdict(shown) == "Foul by Fahad: 44 to us"
    assert (buttons(shown)[0], buttons(shown)[-1]) == ("record-foul", "adopt-undertrump-false")
    assert scorer.program.totals == (0, 0)


def test_projects_that_were_not_tapped_are_asked_for(scorer):
    shown = ask(scorer, f"{REVOKE}&first=2", contract="sun", buyer="a")
    assert 'id="any_extras-yes"' in shown.text
    assert "record-foul" not in buttons(shown)
    assert post(scorer, address_of(shown), "keep", action="record").status_code == 422
    told = f"{link(shown, 'any_extras-yes')}&holders=a&sira=1&fifty=1&hundred=0&four_hundred=0&raised=none"
    assert verdict(scorer.client.get(told)) == "Foul by Fahad: 40 to us"
    assert rulings(scorer) == []


def test_what_was_tapped_for_one_hand_is_not_taken_for_the_next(scorer):
    topics = address_of(ask(scorer, "/referee?", contract="sun", buyer="a", projects={"a": ["sira"]}))

    def asks_the_contract():
        return 'id="trump-sun"' in scorer.client.get(link(scorer.client.get(topics), "ask-play")).text

    assert not asks_the_contract()
    scorer.program.add(sun(67))
    assert asks_the_contract()


def test_a_watcher_is_told_the_price_under_the_matchs_rules(app, client):
    program = Program(client, players=FOUR, rules={"foul_projects": "taken"})
    extras = "any_extras=yes&holders=b&sira=1&fifty=0&hundred=0&four_hundred=0&raised=none"
    shown = app.test_client().get(f"{REVOKE}&first=2&buyer=a&{extras}&match={program.id}&lang=ar")
    assert (verdict(shown), buttons(shown)) == ("مخالفة على Fahad: 30 لنا", [])


@pytest.mark.parametrize(
    ("facts", "points"), [("bid=seven", 14), ("bid=bawn&by_bidders=yes", 18), ("bid=bawn&by_bidders=no", 36)]
)
def test_a_foul_is_priced_without_a_match(client, facts, points):
    shown = client.get(f"/referee/kout/play?cards=AS.7D&card=7D&later=KS&{facts}&lang=en")
    assert verdict(shown) == f"A foul: {points} to the other side"


def test_a_foul_is_recorded_once_however_often_it_is_sent(scorer):
    address, seen = address_of(ask(scorer, FAHADS)), scorer.program.match["revision"]
    for sent in ({"request_id": "one", "revision": seen}, {"request_id": "one", "revision": seen}, {}):
        assert post(scorer, address, "keep", action="record", **sent).status_code == 303
    assert (scorer.program.totals, rulings(scorer)) == ((26, 0), [(1, "baloot.follow")])
    back = scorer.client.get(address)
    assert ('id="recorded"' in back.text, buttons(back)) == (True, [])


def test_a_foul_leaves_the_sheet_with_its_ruling_and_can_be_recorded_again(scorer):
    address = address_of(ask(scorer, FAHADS))
    post(scorer, address, "keep", action="record")
    scorer.program.write("DELETE", "/1")
    assert rulings(scorer) == []
    assert buttons(scorer.client.get(address))[0] == "record-foul"
    scorer.program.add(sun(67))
    assert rulings(scorer) == []
    assert buttons(scorer.client.get(address)) == []


def test_another_phones_hand_is_not_scored_twice_and_can_be_corrected(scorer):
    address, seen = address_of(ask(scorer, FAHADS)), scorer.program.match["revision"]
    scorer.program.add(sun(67))
    shown = scorer.client.get(post(scorer, address, "keep", action="record", revision=seen).location)
    assert "Hand 1 has been recorded since" in shown.text
    assert (scorer.program.totals, rulings(scorer)) == ((14, 12), [])
    assert buttons(scorer.client.get(link(shown, "anew")))[0] == "record-foul"
    post(scorer, link(shown, "correct"), "keep", action="record")
    assert (scorer.program.totals, rulings(scorer)) == ((26, 0), [(1, "baloot.follow")])


def test_the_hand_that_is_being_edited_is_the_one_corrected(scorer):
    scorer.program.add(sun(67, projects={"a": ["sira"]}, note="late"))
    scorer.program.add(hokum(100))
    counted = post(scorer, "/referee/baloot/count?place=1&cards=AS&last_trick=no", "keep", action="fill", counted="a")
    assert filled(counted) == {"contract": "sun", "count": {"a": 11}, "place": 1}
    shown = ask(scorer, "/referee/baloot/play?place=1&cards=AS.7D&card=7D&later=KS&first=2")
    post(scorer, address_of(shown), "keep", action="record")
    first, second = scorer.program.match["record"]["hands"]
    assert first == {"contract": "sun", "buyer": "a", "foul": "b", "projects": {"a": ["sira"]}, "note": "late"}
    assert (second, scorer.program.totals, rulings(scorer)) == (hokum(100), (40, 6), [(1, "baloot.follow")])


def test_a_dispute_after_the_end_is_about_the_last_hand(app, client):
    scorer = Scorer(app, Program(client, hands=[sun(67)], start={"a": 140, "b": 0}))
    post(scorer, REVOKE, "keep", action="keep")
    assert rulings(scorer) == [(1, "baloot.follow")]
    post(scorer, f"{REVOKE}&first=a&any_extras=no", "keep", action="record")
    assert (scorer.program.totals, scorer.program.match["sheet"]["winner"]) == ((140, 26), None)


def test_a_verdict_under_rules_that_were_since_changed_cannot_be_recorded(scorer):
    address = address_of(ask(scorer, "/referee/baloot/play?trump=H&cards=KS.TH.7D&card=7D&later=7H&first=3&buyer=a"))
    post(scorer, address, "adopt", **{"rule.undertrump": "false"})
    post(scorer, f"{address}&any_extras=no", "keep", action="record")
    assert scorer.program.totals == (0, 0)
    assert "lawful" in verdict(scorer.client.get(link(scorer.client.get(address), "anew")))


def test_a_refused_foul_keeps_no_ruling(scorer):
    extras = "any_extras=yes&holders=a&sira=4&fifty=4&hundred=0&four_hundred=0&raised=none"
    address = f"{REVOKE}&first=2&buyer=a&{extras}"
    assert (ask(scorer, address).status_code, post(scorer, address, "keep", action="record").status_code) == (422, 422)
    assert (scorer.program.totals, rulings(scorer)) == ((0, 0), [])


def test_a_locked_hand_is_priced_only_as_a_raised_one(scorer):
    address = "/referee/baloot/play?trump=H&cards=JH&card=JH&later=7D&locked=yes&first=1&buyer=a"
    address += "&holders=none&sira=0&fifty=0&hundred=0&baloot=none"
    assert 'id="pending"' in ask(scorer, f"{address}&raised=none").text
    assert verdict(ask(scorer, f"{address}&raised=four")) == "Foul by Saad: 64 to them"


def test_a_wronged_side_may_take_the_kaboot_and_a_wrong_claim_is_the_claimants_foul(scorer):
    claim = f"{REVOKE.replace('KS', 'KH')}&claim=yes&accusers=a&buyer=a&any_extras=no"
    assert verdict(ask(scorer, claim)) == "A wrong claim by us: 26 to them"
    assert post(scorer, claim, "keep", action="kaboot").status_code == 422
    post(scorer, claim, "keep", action="record")
    post(scorer, FAHADS, "keep", action="kaboot")
    assert scorer.program.totals == (44, 26)


def test_a_ruling_can_be_removed_by_the_scorer_alone(app, scorer):
    post(scorer, REVOKE, "keep", action="keep")
    watcher = Scorer(app, Program(app.test_client()))
    watcher.program = scorer.program
    assert "Playing the seven of diamonds" in ask(watcher, "/referee?").text
    assert post(watcher, "/referee?", "withdraw", place=1, index=0).status_code == 403
    assert post(scorer, "/referee?", "withdraw", place=1, index=0).status_code == 303
    assert rulings(scorer) == []


@pytest.mark.parametrize(
    ("rule", "said", "unsaid", "first_button"),
    [("penalty", "Foul by Fahad: 14 to us", "is dead", "record-foul"), ("play_on", "play goes on", "foul", "keep")],
)
def test_an_unlawful_joker_lead_has_one_consequence(app, client, rule, said, unsaid, first_button):
    scorer = Scorer(app, Program(client, "kout", players=SIX, rules={"joker_foul": rule}))
    shown = ask(scorer, f"{JOKER}&first=2", bid="seven", bidder="a")
    assert said in verdict(shown)
    assert unsaid not in verdict(shown) + re.search(r'id="reasons">(.*?)</ul>', shown.text)[1]
    assert buttons(shown)[0] == first_button
    assert buttons(shown)[-1].startswith("adopt-")


def test_no_projects_means_none_whatever_was_counted_before(client):
    facts = "contract=sun&buyer=a&holders=none&sira=1&fifty=0&hundred=0&four_hundred=0&baloot=none&raised=none"
    assert "65" in verdict(client.get(f"/referee/baloot/need?{facts}"))


def test_the_rulebook_returns_to_the_verdict_even_after_a_search(scorer):
    shown = ask(scorer, FAHADS)
    book = scorer.client.get(link(shown, "rule").partition("#")[0] + "&q=sun")
    for page in (book, scorer.client.get(link(book, "whole"))):
        back = unescape(re.search(r'class="tool" href="([^"]+)"', page.text)[1])
        assert verdict(scorer.client.get(back)) == "Foul by Fahad: 26 to us"
    assert (
        "elsewhere" not in re.search(r"<header.*?</a>", scorer.client.get("/rules/kout?back=//elsewhere").text, re.S)[0]
    )


def test_printed_rules_leave_open_what_no_table_has_agreed(client):
    def unagreed(query):
        with pypdfium2.PdfDocument(client.get(f"/rules/kout.pdf?lang=en{query}").data) as document:
            assert len(document) == 1
            return document[0].get_textpage().get_text_range().count("Agree on this before the deal")

    assert [unagreed(query) for query in ("", "&rule.target=101", "&rule.target=51&rule.joker_lead=ace")] == [2, 1, 0]
