import pytest

from tests.support.questions import codes, kout, refusal

ALL_TRUMPS = " ".join(rank + "S" for rank in "AKQJT98765432")


@pytest.mark.parametrize(
    ("cards", "dead", "winner"),
    [
        ("meker AH KS", False, 1),
        ("meker AS", False, 2),
        ("meker AS jeker", False, 3),
        ("2H AD 3H", False, 3),
        ("AH 2S", False, 2),
        ("meker", True, None),
        ("meker jeker", True, None),
        ("meker jeker 2H AD", True, 3),
        ("jeker 2H meker AH", True, 3),
    ],
)
def test_who_takes_a_trick(cards, dead, winner):
    assert kout("trick", cards=cards, dead_lead=dead)["winner"] == winner


@pytest.mark.parametrize(
    ("table", "held", "more", "allowed"),
    [
        ("AH", "2H 2S jeker", {}, "2H jeker"),
        ("AH", "2D 2S", {}, "2D 2S"),
        ("AS", "meker 2D", {}, "meker 2D"),
        ("meker 2H", "2S 3H jeker", {}, "2S jeker"),
        ("meker 2H", "2S 3H", {"rules": {"after_joker_lead": "any"}}, "2S 3H"),
        ("meker", "2S 3H", {"dead_lead": True}, "2S 3H"),
        ("meker 2H", "2S 3H", {"dead_lead": True}, "3H"),
        ("meker jeker 2H", "2S 3H", {"dead_lead": True}, "3H"),
    ],
)
def test_following(table, held, more, allowed):
    for card in held.split():
        reply = kout("play", table=table, held=held, card=card, **more)
        assert (reply["allowed"], reply["legal"]) == (allowed.split(), card in allowed)


@pytest.mark.parametrize(
    ("bid", "leader", "rules", "known", "free"),
    [
        ("bawn", "partner", {"joker_lead": "never"}, {}, "jeker meker"),
        ("eight", "partner", {"joker_lead": "never"}, {}, "jeker"),
        ("bawn", "opponent", {"joker_lead": "never"}, {}, ""),
        ("bawn", "partner", {"joker_leaders": "bidder"}, {}, ""),
        (None, "opponent", {"joker_lead": "always", "joker_leaders": "bidder"}, {}, ""),
        (None, None, {"joker_lead": "always"}, {}, "jeker meker"),
        ("six", "opponent", {}, {"bidder_holds": "JS"}, ""),
        (None, "opponent", {}, {"bidder_holds": "TS AH"}, "jeker meker"),
        ("six", "opponent", {}, {"played": "AS KS QS JS"}, "jeker meker"),
        ("six", "partner", {"joker_lead": "trumps"}, {"bidder_holds": "2S"}, ""),
        ("six", "partner", {"joker_lead": "trumps"}, {"bidder_holds": ""}, "jeker meker"),
        ("six", "partner", {"joker_lead": "ace"}, {"bidder_holds": "KS"}, "jeker meker"),
        ("six", None, {"joker_watch": "table"}, {"played": "AS KS QS"}, ""),
        ("six", None, {"joker_watch": "table"}, {"played": "AS KS QS JS"}, "jeker meker"),
        ("six", None, {"joker_watch": "table", "joker_lead": "ace"}, {"played": "AS"}, "jeker meker"),
        ("six", None, {"joker_watch": "table", "joker_lead": "trumps"}, {"played": ALL_TRUMPS}, "jeker meker"),
        ("six", None, {"joker_watch": "table", "joker_lead": "trumps"}, {"played": ALL_TRUMPS[:-3]}, ""),
        (
            "six",
            None,
            {"joker_watch": "table", "joker_lead": "trumps", "players": 4},
            {"played": "AS KS QS JS TS 9S 8S 7S"},
            "jeker meker",
        ),
        ("six", "partner", {"joker_lead": "trumps", "players": 4}, {"bidder_holds": "6S"}, ""),
    ],
)
def test_leading_a_joker(bid, leader, rules, known, free):
    for card in ("jeker", "meker"):
        reply = kout("play", table="", held="7H jeker meker", card=card, bid=bid, leader=leader, rules=rules, **known)
        assert (reply["allowed"], reply["legal"]) == (["7H", *free.split()], card in free)


def test_a_leader_with_only_jokers_must_lead_one():
    lead = {"table": "", "held": "jeker meker", "card": "meker", "leader": "partner", "bidder_holds": "AS"}
    forced = kout("play", **lead, bid="six")
    assert (forced["allowed"], "joker_dead" in codes(forced)) == (["jeker", "meker"], True)
    assert kout("play", **lead, bid="eight")["allowed"] == ["jeker"]
    assert kout("play", table="", held="meker", card="meker")["legal"]


@pytest.mark.parametrize(
    ("fields", "needed"),
    [
        ({"bid": "six", "leader": "opponent"}, ["bidder_holds"]),
        ({"bid": "six", "rules": {"joker_watch": "table"}}, ["played"]),
        ({"leader": "partner", "bidder_holds": "AS"}, ["bid"]),
        ({"bid": "bawn", "rules": {"joker_lead": "never"}}, ["leader"]),
    ],
)
def test_only_the_facts_that_matter_are_asked_for(fields, needed):
    faults = refusal(kout, "play", table="", held="7H jeker", card="jeker", **fields)
    assert faults == [("missing", name) for name in needed]
    assert kout("play", table="", held="7H 8H", card="7H", **fields)["legal"]


@pytest.mark.parametrize(
    ("fields", "legal", "dead"),
    [
        ({"condition_met": True}, True, False),
        ({"bid": "bawn", "leader": "partner"}, True, False),
        ({"bid": "six", "leader": "bidder", "condition_met": False}, False, True),
        ({"bid": "six", "leader": "bidder", "other_cards": "none"}, True, False),
        ({"bid": "six", "condition_met": False, "other_cards": "joker"}, True, True),
        ({"bid": "eight", "leader": "partner", "condition_met": False, "other_cards": "joker"}, False, True),
        ({"bid": "eight", "leader": "partner", "condition_met": False, "other_cards": "none"}, True, True),
    ],
)
def test_a_joker_lead_without_showing_a_hand(fields, legal, dead):
    reply = kout("joker", card="meker", **fields)
    assert (reply["legal"], reply["dead"]) == (legal, dead)


@pytest.mark.parametrize(
    ("ask", "fields", "fact", "value"),
    [
        ("trick", {"cards": "AH jeker KS"}, "winner", 2),
        ("trick", {"cards": "2H KH 3H"}, "winner", 2),
        ("play", {"table": "AH", "held": "2H 3S meker", "card": "3S"}, "allowed", ["2H", "meker"]),
        ("play", {"table": "", "held": "2H jeker", "card": "jeker", "bid": "bawn", "leader": "partner"}, "legal", True),
        ("review", {"tricks": "2H AH 3H 4H 5H 6H"}, "winners", [2]),
    ],
)
def test_trumps_are_not_asked_for_or_assumed_where_they_change_nothing(ask, fields, fact, value):
    reply = kout(ask, trump=None, **fields)
    assert reply[fact] == value
    assert {"highest_trump", "highest_of_suit"}.isdisjoint(codes(reply))
    assert codes(reply)[-1] == "whatever_trumps"


@pytest.mark.parametrize(
    ("held", "bidders", "rules", "legal", "reason"),
    [
        ("2H jeker", "AS", {}, False, "joker_faces_bidder_unmet"),
        ("KS jeker", "2S", {}, True, "joker_faces_bidder_met"),
        ("2H jeker", "2S", {"joker_leaders": "bidder"}, False, "joker_bidder_only"),
        ("2H jeker", "2H jeker", {"joker_leaders": "bidder"}, True, "joker_faces_bidder_met"),
    ],
)
def test_the_bidders_cards_show_whether_he_is_the_leader(held, bidders, rules, legal, reason):
    reply = kout("play", table="", held=held, card="jeker", bid="six", bidder_holds=bidders, rules=rules)
    assert (reply["legal"], codes(reply)[1]) == (legal, reason)


@pytest.mark.parametrize(("leader", "needed"), [("bidder", ["trump"]), ("opponent", ["trump", "bidder_holds"])])
def test_a_joker_lead_that_waits_for_trumps_asks_for_them(leader, needed):
    faults = refusal(kout, "play", trump=None, table="", held="AS jeker", card="jeker", bid="six", leader=leader)
    assert faults == [("missing", name) for name in needed]


def test_two_other_sixes_show_that_the_trump_six_is_not_in_a_bo_4_pack():
    lead = {"table": "", "held": "6H jeker", "card": "jeker", "leader": "opponent"}
    lead["rules"] = {"players": 4, "joker_lead": "trumps"}
    trumps = "AS KS QS JS TS 9S 8S 7S"
    assert kout("play", **lead, played=f"{trumps} 6D")["legal"]
    assert refusal(kout, "play", **lead, played=trumps) == [("missing", "bidder_holds")]


def test_a_joker_is_never_the_proof():
    tricks = "AH 7D 7H 8H / AD jeker 8D 9D / 9H"
    assert kout("review", rules={"players": 4}, tricks=tricks)["fouls"] == [
        {"trick": 1, "seat": 2, "card": "7D", "proof": "9H"}
    ]


def test_a_dead_lead_changes_the_winner_and_the_suit():
    hand = {"rules": {"players": 4}, "tricks": "jeker 7H AH 8H / 7S 8S 9S TS"}
    assert [foul["seat"] for foul in kout("review", **hand)["fouls"]] == [2, 3, 4]
    dead = kout("review", **hand, dead_leads=[1])
    assert (dead["winners"], dead["fouls"]) == ([3, 2], [])


@pytest.mark.parametrize(
    ("calls", "players", "fault_at", "winner", "bid"),
    [
        ("pass pass pass malzoom", 4, None, 4, "malzoom"),
        ("pass pass pass bab", 4, None, 4, "bab"),
        ("طاف 6 pass باون", 4, None, 4, "bawn"),
        ("pass pass pass malzoom", 6, 4, None, None),
        ("bab pass pass malzoom", 4, 4, None, None),
        ("pass pass pass pass", 4, 4, None, None),
        ("seven pass six", 6, 3, None, None),
        ("bab pass pass pass six", 4, 5, None, None),
        ("bab six", 6, None, None, None),
    ],
)
def test_auction(calls, players, fault_at, winner, bid):
    reply = kout("auction", calls=calls, rules={"players": players})
    assert [reply[name] for name in ("legal", "fault_at", "winner", "bid")] == [not fault_at, fault_at, winner, bid]


def test_the_bids_that_end_a_match():
    reply = kout("need", totals={"a": 94, "b": 86})
    assert reply["by_making"] == {"a": ["seven", "eight", "bawn"], "b": ["bawn"]}
    assert reply["by_breaking"] == {"a": ["bab", "six", "seven", "eight", "bawn"], "b": ["eight", "bawn"]}
    assert kout("need", totals={"a": 0, "b": 0})["by_making"]["a"] == ["bawn"]
    assert kout("need", totals={"a": 0, "b": 0}, first_hand=False)["by_making"]["a"] == []
    assert kout("need", totals={"a": 43, "b": 0}, rules={"shutout": True})["by_making"]["a"] == ["eight", "bawn"]


@pytest.mark.parametrize(
    ("ask", "fields", "fault"),
    [
        ("trick", {"cards": "AS 2H", "trump": None}, ("missing", "trump")),
        ("trick", {"cards": "AH meker", "trump": None}, ("missing", "trump")),
        ("trick", {"cards": "AH AH", "trump": None}, ("card_twice", "cards")),
        ("play", {"table": "jeker", "held": "2H 3S", "card": "2H", "trump": None}, ("missing", "trump")),
        ("trick", {"cards": "5H", "rules": {"players": 4}}, ("not_in_pack", "cards")),
        ("trick", {"cards": "6H 6S 6D", "rules": {"players": 4}}, ("too_many_sixes", "cards")),
        ("trick", {"cards": "jeker جيكر"}, ("card_twice", "cards")),
        ("trick", {"cards": "AS", "dead_lead": True}, ("only_jokers_die", "dead_lead")),
        ("play", {"table": "", "held": "AS", "card": "AS", "played": "AS"}, ("card_twice", "played")),
        (
            "play",
            {"table": "", "held": "AS", "card": "AS", "leader": "partner", "bidder_holds": "AS"},
            ("card_twice", "bidder_holds"),
        ),
        ("review", {"tricks": "AS KS QS JS / TS"}, ("trick_size", "tricks")),
        ("joker", {"card": "AS"}, ("not_a_joker", "card")),
        ("need", {"totals": {"a": 3}}, ("missing", "totals")),
        ("need", {"totals": {"a": 101, "b": 3}}, ("already_won", "totals")),
    ],
)
def test_refusals(ask, fields, fault):
    assert refusal(kout, ask, **fields) == [fault]
