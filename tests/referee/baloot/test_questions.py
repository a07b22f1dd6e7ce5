import pytest

from tests.support.questions import baloot, codes, refusal
from tests.support.second_referee import BALOOT_PACK


@pytest.mark.parametrize(
    ("trump", "cards", "winner", "abnat"),
    [
        (None, "QD TD KD AS", 2, 28),
        (None, "7C 9C JC 8C", 3, 2),
        ("D", "AD TD 9D KD", 3, 39),
        ("D", "9D JD", 2, 34),
        ("C", "AH 7C 8C TH", 3, 21),
        ("C", "9H JH AS 7H", 2, 13),
        ("C", "", None, 0),
    ],
)
def test_who_takes_a_trick(trump, cards, winner, abnat):
    reply = baloot("trick", trump=trump, cards=cards)
    assert (reply["winner"], reply["abnat"]) == (winner, abnat)


@pytest.mark.parametrize(
    ("table", "held", "more", "allowed", "reason"),
    [
        ("KS", "7S AS JH", {}, "7S AS", "must_follow"),
        ("KS 7H", "7S JH", {}, "7S", "must_follow"),
        ("KS", "JH 7D", {"trump": None}, "JH 7D", "cannot_follow"),
        ("AH", "9H TH 7D", {}, "9H", "must_go_higher"),
        ("9H", "AH TH 7D", {}, "AH TH", "must_follow"),
        ("AH 7H", "JH 8H", {}, "JH 8H", "need_not_beat_partner"),
        ("KS", "7H 7D", {}, "7H", "must_trump"),
        ("KS TH", "AH 7H 7D", {}, "AH", "must_overtrump"),
        ("KS TH", "7H 7D", {}, "7H", "must_undertrump"),
        ("KS TH", "7H 7D", {"preset": "abnat"}, "7H 7D", "need_not_undertrump"),
        ("KS 7S", "7H 7D", {}, "7H 7D", "partner_excuses"),
        ("KS 7S", "7H 7D", {"preset": "abnat"}, "7H", "third_seat_trumps"),
        ("KS 7S", "7H 7D", {"preset": "abnat", "ekka": True}, "7H 7D", "ekka_excuses"),
        ("AS 7S", "7H 7D", {"preset": "abnat"}, "7H 7D", "ekka_excuses"),
        ("AS 8H", "9H 7D", {"preset": "abnat", "ekka": True}, "9H", "must_overtrump"),
        ("7S 8H 8S", "JH 7H 7D", {"preset": "abnat"}, "JH 7H 7D", "partner_excuses"),
        ("", "JH 7D", {}, "JH 7D", "leads_freely"),
        ("", "JH 7D", {"locked": True}, "7D", "locked_lead"),
        ("", "JH 7H", {"locked": True}, "JH 7H", "locked_only_trumps"),
    ],
)
def test_what_may_be_played(table, held, more, allowed, reason):
    for card in held.split():
        reply = baloot("play", **{"trump": "H", "table": table, "held": held, "card": card} | more)
        assert (reply["allowed"], reply["legal"], codes(reply)[1]) == (allowed.split(), card in allowed, reason)


def test_the_rule_that_would_change_a_verdict_is_named():
    reply = baloot("play", trump="H", table="KS TH", held="7H 7D", card="7D")
    assert [(other["switch"], other["value"]) for other in reply["otherwise"]] == [("undertrump", False)]
    assert "lawful" in reply["otherwise"][0]["text"]
    assert baloot("play", trump="H", table="KS", held="7S 7D", card="7D")["otherwise"] == []


def test_the_proof_is_the_first_later_card_that_was_lawful():
    # Seat 2 shows a trump first, but it is the spade that he owed.
    reply = baloot("review", trump="H", tricks="AS 7D 7S 8S / JH 7H 8H 9H / KS 9S")
    assert reply["fouls"] == [{"trick": 1, "seat": 2, "card": "7D", "proof": "9S"}]
    assert (reply["winners"], reply["abnat"]) == ([1, 1], {"a": 45, "b": 0})


def test_review_takes_ekka_and_the_lock_as_given():
    hand = {"trump": "H", "preset": "abnat", "tricks": "KS 7S 7D 8S / JH 7H 8H 9H"}
    assert baloot("review", **hand)["fouls"] == [{"trick": 1, "seat": 3, "card": "7D", "proof": "8H"}]
    assert baloot("review", **hand, ekka=[1])["fouls"] == []
    locked = baloot("review", trump="H", locked=True, tricks="JH 7H 8H 9H / AS")
    assert locked["fouls"] == [{"trick": 1, "seat": 1, "card": "JH", "proof": "AS"}]


@pytest.mark.parametrize(("trump", "last", "abnat"), [(None, True, 130), ("C", True, 162), ("C", False, 152)])
def test_the_whole_pack_counts_the_contract(trump, last, abnat):
    assert baloot("count", trump=trump, cards=BALOOT_PACK, last_trick=last)["abnat"] == abnat


@pytest.mark.parametrize(
    ("trump", "hand", "projects"),
    [
        (None, "9S TS JS", "sira"),
        (None, "AS TS KS", ""),
        (None, "9S 9H 9D 9C 8S 8H 8D 8C", ""),
        (None, "7S 8S 9S TS JS QS", "hundred"),
        ("H", "7S 8S 9S TS JS QS KS", "hundred"),
        (None, "7S 8S 9S JH QH KH AH", "fifty sira"),
        (None, "AS AH AD AC KS KH KD KC", "four_hundred hundred"),
        ("H", "AS AH AD AC KS QS", "hundred"),
        (None, "JS JH JD JC TS 9S 8S", "hundred sira"),
        (None, "TS TH TD TC JS QS KS AS", "hundred fifty"),
    ],
)
def test_a_player_gets_his_best_two_projects(trump, hand, projects):
    assert baloot("projects", trump=trump, hands=f"{hand}///")["projects"] == [projects.split(), [], [], []]


@pytest.mark.parametrize(
    ("hands", "more", "winner", "points", "reason"),
    [
        ("QS KS AS / 7H 8H 9H TH / / 7D 8D 9D", {}, 2, 14, "stronger_project"),
        ("8S 9S TS / 9H TH JH //", {}, 2, 4, "higher_top_card"),
        ("/ 9H TH JH / 9S TS JS /", {}, 2, 4, "earlier_player"),
        ("TS TH TD TC / JS JH JD JC //", {}, 2, 20, "higher_top_card"),
        ("7S 8S 9S TS JS QS / 7H 8H 9H TH JH //", {}, 1, 20, "higher_top_card"),
        ("7S 8S 9S TS JS / KS KH KD KC //", {}, 2, 20, "higher_hundred_set"),
        ("7S 8S 9S TS JS / AS AH AD AC //", {"preset": "abnat", "trump": "D"}, 1, 10, "higher_hundred_run"),
        ("7S 8S 9S TS JS / AS AH AD AC //", {"preset": "abnat"}, 2, 40, "stronger_project"),
        ("QS KS AS / 7H 8H 9H TH //", {"lapsed": "8H"}, 1, 4, "project_lapsed"),
    ],
)
def test_whose_projects_stand(hands, more, winner, points, reason):
    reply = baloot("projects", hands=hands, **more)
    assert (reply["winner"], reply["points"]) == (winner, points)
    assert reason in codes(reply)


@pytest.mark.parametrize(
    ("hands", "more", "holder"),
    [
        ("7H 8H 9H TH / KS QS //", {}, 2),
        ("KS / / QS /", {}, None),
        ("KS QS ///", {"trump": None}, None),
        ("KS QS ///", {"baloot_called": False}, None),
        ("KS QS JS ///", {"preset": "abnat"}, 1),
        ("KS KH KD KC QS ///", {}, 1),
        ("KS KH KD KC QS ///", {"preset": "abnat"}, None),
        # Here the run is the stronger hundred, so his four queens are no project.
        ("QS QH QD QC AS KS JS TS ///", {"preset": "abnat"}, 1),
        ("KS KH KD KC QS ///", {"preset": "abnat", "lapsed": "KH"}, 1),
        ("QS QH QD QC KS JS TS 9S ///", {"preset": "abnat"}, None),
    ],
)
def test_baloot(hands, more, holder):
    assert baloot("projects", **{"trump": "S", "hands": hands} | more)["baloot"] == holder


def test_sawa_shows_the_order_that_works_and_the_one_that_does_not():
    reply = baloot("sawa", trump="D", hands="JD AC / 8D 7H / 7C 8H / 8C 9H")
    assert (reply["verdict"], reply["line"][0][0], reply["trap"][0][:2]) == ("in_order", "JD", ["AC", "8D"])
    assert baloot("sawa", trump="D", locked=True, hands="JD AC / 8D 7H / 7C 8H / 8C 9H")["verdict"] == "wrong"


def test_a_partner_who_can_spoil_a_sawa_makes_it_wrong():
    # He may overtake the king, and must then lead his losing heart.
    assert baloot("sawa", hands="KS QS / 7D AH / AS 7H / 8D 9D")["verdict"] == "wrong"
    assert baloot("sawa", hands="KS QS / 7D 7H / AS AH / 8D 9D")["verdict"] == "any_order"


@pytest.mark.parametrize(
    ("fields", "legal"),
    [
        ({"contract": "hokum"}, True),
        ({"contract": "ashkal", "buyer_total": 120, "doubler_total": 0}, True),
        ({"contract": "sun", "buyer_total": 120, "doubler_total": 101}, False),
        ({"contract": "sun", "buyer_total": 100}, False),
        ({"contract": "sun", "doubler_total": 101}, False),
        ({"contract": "sun", "rules": {"sun_double": "always"}}, True),
        ({"contract": "sun", "rules": {"sun_double": "never"}}, False),
    ],
)
def test_double(fields, legal):
    assert baloot("double", **fields)["legal"] is legal


@pytest.mark.parametrize(("dealer", "open_to"), [(4, [3, 4]), (1, [1, 4]), (2, [1, 2])])
def test_ashkal_is_for_the_dealer_and_the_seat_before(dealer, open_to):
    assert [seat for seat in (1, 2, 3, 4) if baloot("ashkal", seat=seat, dealer=dealer)["legal"]] == open_to


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"card": "AS"}, "ekka_highest"),
        ({"card": "KS", "played": "AS TS"}, "ekka_highest"),
        ({"card": "KS", "played": "AS QS"}, "ekka_higher_out"),
        ({"card": "AH"}, "ekka_on_trump"),
        ({"card": "AS", "trump": None}, "ekka_in_sun"),
        ({"card": "AS", "leading": False}, "ekka_not_leading"),
    ],
)
def test_ekka(fields, reason):
    reply = baloot("ekka", **{"trump": "H"} | fields)
    assert (reply["legal"], codes(reply)[1]) == (reason == "ekka_highest", reason)


def test_kawesh():
    assert baloot("kawesh", cards="9S 9H 9D 9C 7S")["legal"]
    assert not baloot("kawesh", cards="9S 9H 9D 9C JS")["legal"]


@pytest.mark.parametrize(
    ("fields", "needs", "fails_at"),
    [
        ({"contract": "hokum"}, 76, 75),
        ({"contract": "hokum", "preset": "abnat"}, 81, 80),
        ({"contract": "sun"}, 65, 64),
        ({"contract": "sun", "projects": {"b": ["sira"]}}, 75, 74),
        ({"contract": "hokum", "baloot": "a"}, 66, 65),
        ({"contract": "sun", "projects": {"b": ["four_hundred"]}}, None, 130),
        ({"contract": "sun", "projects": {"a": ["four_hundred"]}}, 0, None),
    ],
)
def test_what_a_buyer_needs(fields, needs, fails_at):
    reply = baloot("need", buyer="a", **fields)
    assert (reply["needs"], reply["fails_at"]) == (needs, fails_at)


def test_the_count_that_wins_the_match():
    # He lacks 12, and 116 is the least that rounds to 120.
    assert baloot("need", contract="hokum", buyer="b", totals={"a": 30, "b": 140})["wins_at"] == 116


@pytest.mark.parametrize(
    ("ask", "fields", "fault"),
    [
        ("trick", {}, ("missing", "cards")),
        ("trick", {"cards": "AS jeker"}, ("not_in_pack", "cards")),
        ("trick", {"cards": "TS 10s"}, ("card_twice", "cards")),
        ("trick", {"cards": "AS KS QS JS TS"}, ("too_many", "cards")),
        ("play", {"table": "AS", "held": "AS", "card": "AS"}, ("card_twice", "held")),
        ("play", {"table": "AS", "held": "KS", "card": "QS"}, ("card_not_held", "card")),
        ("play", {"table": "AS KS QS JS", "held": "7S", "card": "7S"}, ("too_many", "table")),
        ("review", {"tricks": "AS KS / QS"}, ("trick_size", "tricks")),
        ("review", {"tricks": "AS", "ekka": [9]}, ("out_of_range", "ekka")),
        ("projects", {"hands": "AS / KS"}, ("needs_exactly", "hands")),
        ("projects", {"hands": "AS / AS //"}, ("card_twice", "hands")),
        ("sawa", {"hands": "AS KS / QS / JS / TS"}, ("sawa_hands", "hands")),
        ("sawa", {"hands": "///"}, ("sawa_hands", "hands")),
        ("kawesh", {"cards": "7S 8S"}, ("needs_exactly", "cards")),
        ("double", {"contract": "sun", "buyer_total": 110}, ("missing", "doubler_total")),
        ("ekka", {"trump": "H", "card": "KS"}, ("missing", "played")),
        ("ashkal", {"seat": 5, "dealer": 1}, ("out_of_range", "seat")),
        ("need", {"contract": "sun", "buyer": "a", "baloot": "a"}, ("baloot_in_sun", "baloot")),
        ("auction", {}, ("unknown_value", "ask")),
    ],
)
def test_refusals(ask, fields, fault):
    assert refusal(baloot, ask, **fields) == [fault]
