from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from openskill.models import PlackettLuce
from sqlalchemy import delete

from scoring.play.invented import invented_match
from scoring.play.matches.changes import add_hand, amend_hand, remove_hand
from scoring.play.standings.periods import ALL_TIME
from scoring.play.standings.ratings import rank_after
from scoring.play.standings.results import result_of
from scoring.storage.database import as_json, db
from scoring.storage.evenings.seating import agree_with_names
from scoring.storage.groups import standings as counting
from scoring.storage.matches.store import find_match
from scoring.storage.models import matches
from scoring.web.factory import create_app
from tests.support.group_keeper import FOUR, points, post, won_by, words

SIX = [*FOUR, "Talal", "Hamad"]
US, THEM = ["Ali", "Fahad"], ["Badr", "Saud"]


def test_wins_and_runs_belong_to_people_wherever_they_sit(diwaniya):
    diwaniya.play("a")
    diwaniya.play("b", ["Badr", "Ali", "Saud", "Fahad"])
    diwaniya.play("a", ["Ali", "Fahad", "Badr", "Saud"])
    diwaniya.play("b")
    diwaniya.play([points(100, 0)])
    assert diwaniya.records() == {"Ali": (3, 4), "Badr": (2, 4), "Fahad": (2, 4), "Saud": (1, 4)}
    assert diwaniya.career("Ali").tally == {"played": 4, "won": 3, "run": -1, "best_run": 3}
    assert diwaniya.career("Ali", "Fahad").tally == {"played": 3, "won": 2, "run": -1, "best_run": 2}
    against = diwaniya.career("Ali").rivals
    assert {n: (against[p]["won"], against[p]["played"]) for n, p in diwaniya.ids.items() if p in against} == {
        "Badr": (2, 3),
        "Fahad": (1, 1),
        "Saud": (3, 4),
    }


def test_games_and_periods_are_kept_apart_by_the_clock_at_the_table(diwaniya):
    diwaniya.play("a", played_at="2025-12-31T20:59:00Z")
    diwaniya.next_evening()
    diwaniya.play("b", played_at="2025-12-31T21:01:00Z")
    diwaniya.play("b", played_at="2026-02-01")
    diwaniya.play("a", SIX, "kout")
    assert [diwaniya.records(period=period)["Ali"] for period in ("", "2025", "2026", "2026-01")] == [
        (1, 3),
        (1, 1),
        (0, 2),
        (0, 1),
    ]
    assert diwaniya.records("kout") == {name: (int(name in [*US, "Talal"]), 1) for name in SIX}


def test_a_bid_recorded_for_a_side_is_credited_to_no_person(diwaniya):
    bids = [
        {"bid": "seven", "bidder": "a", "made": True},
        {"bid": "seven", "bidder": "a", "made": False, "seat": 3},
        {"bid": "six", "bidder": "a", "made": True, "seat": 3},
        {"bid": "six", "bidder": "a", "foul": "b", "seat": 3},
    ]
    diwaniya.play([*bids, points(101, 0), bids[2]], SIX, "kout")
    assert diwaniya.career("Ali", game="kout").own == {}
    own, of_side = diwaniya.career("Fahad", game="kout").own, diwaniya.career("Ali", game="kout").of_side
    assert {bid: (each["played"], each["won"]) for bid, each in own.items()} == {"seven": (1, 0), "six": (1, 1)}
    assert {bid: (each["played"], each["won"]) for bid, each in of_side.items()} == {"seven": (2, 1), "six": (1, 1)}


def test_best_partner_needs_more_than_a_lucky_match_or_three(diwaniya):
    for side in "aaaaaaaab":
        diwaniya.play(side)
    for _ in range(3):
        diwaniya.play("a", ["Ali", "Fahad", "Badr", "Saud"])
    diwaniya.play("a", ["Saud", "Ali", "Talal", "Badr"])
    assert diwaniya.career("Ali").best_partner == diwaniya.ids["Fahad"]
    assert diwaniya.career("Talal").best_partner is None


def test_ratings_are_openskills_and_an_unnamed_seat_plays_as_a_newcomer(diwaniya):
    diwaniya.play("a")
    diwaniya.play("b", ["Ali", "Badr", "", "Saud"])
    model = PlackettLuce()
    (ali, _), (badr, saud) = model.rate([[model.rating(), model.rating()], [model.rating(), model.rating()]])
    (ali, _), (badr, _) = model.rate([[ali, model.rating()], [badr, saud]], ranks=[2, 1])
    ratings = diwaniya.ledger()["ratings"]
    assert len(ratings) == 4
    for name, theirs in (("Ali", ali), ("Badr", badr)):
        assert ratings[diwaniya.ids[name]]["skill"] == pytest.approx((theirs.mu, theirs.sigma))
        assert ratings[diwaniya.ids[name]]["rating"] == round(1000 + 40 * (theirs.mu - theirs.sigma - 50 / 3))


@pytest.mark.parametrize(
    ("held", "rating", "played", "won", "rank"),
    [
        (0, 1400, 4, True, 0),
        (0, 1050, 5, True, 1),
        (0, 1400, 5, False, 0),
        (2, 1100, 30, False, 2),
        (2, 1099, 30, False, 1),
    ],
)
def test_ranks(held, rating, played, won, rank):
    assert rank_after(held, rating, played, won) == rank


def test_a_promotion_is_shown_and_a_correction_takes_it_back(diwaniya, client):
    *_, fourth, fifth = [diwaniya.play("a") for _ in range(5)]
    assert "Promoted! Ali is now Regular" in words(diwaniya.keeper.get(diwaniya.url))
    told = client.get(f"/w/{fifth}/promotions?lang=en")
    assert words(told) == "Promoted! Ali, Fahad: Regular"
    assert diwaniya.id not in told.text
    assert words(client.get(f"/w/{fourth}/promotions")) == ""
    diwaniya.change(fifth, remove_hand(number=1))
    assert "Promoted" not in words(diwaniya.keeper.get(diwaniya.url))


def test_baloot_awards_name_the_hand_that_earned_them(diwaniya):
    kaboot = {"contract": "sun", "buyer": "b", "kaboot": "b"}
    sunk = {"contract": "sun", "buyer": "b", "count": {"b": 30}}
    aces = {"contract": "sun", "buyer": "a", "count": {"a": 80}, "projects": {"a": ["four_hundred"]}}
    # 0-44, 0-88, 26-88, 82-98, 108-98, 152-149.
    close = diwaniya.play([kaboot, {"redeal": "passed"}, kaboot, sunk, aces, sunk, points(44, 51), kaboot])
    coffee = diwaniya.play([{"contract": "hokum", "buyer": "a", "raised": "gahwa", "count": {"a": 100}}])
    assert diwaniya.awards() == {
        "streak": (2, US, coffee, None),
        "duo": (2, US, coffee, None),
        "comeback": (88, US, close, 3),
        "kaboot": (2, THEM, close, 3),
        "four_hundred": (1, US, close, 5),
        "gahwa": (1, US, coffee, 1),
        "wall": (2, US, close, 6),
        "big_hand": (56, US, close, 5),
        "whisker": (3, US, close, 7),
        "lightning": (1, US, coffee, None),
    }
    assert f'id="award-comeback" href="/w/{close}#hand-3"' in diwaniya.keeper.get(diwaniya.url).text
    diwaniya.change(close, amend_hand(points(56, 10), number=5))
    assert "four_hundred" not in diwaniya.awards()


@pytest.mark.parametrize(
    ("hands", "earned"),
    [
        # To 51: a whisker is 5 at most, a comeback 6 at least, a big hand 11, and a rout 26.
        ([(0, 1), *[(10, 0)] * 4, (5, 4), (6, 0)], {"rout"}),
        ([(0, 5), *[(10, 8)] * 5, (1, 0)], set()),
        ([(0, 6), *[(10, 8)] * 5, (1, 0)], {"comeback", "whisker"}),
        ([(11, 6), *[(10, 5)] * 4], {"big_hand", "lightning"}),
        ([*[(4, 3)] * 11, (7, 0)], {"marathon"}),
    ],
)
def test_an_ordinary_match_earns_no_award(diwaniya, hands, earned):
    diwaniya.play([points(*hand) for hand in hands], SIX, "kout", rules={"target": 51})
    assert diwaniya.awards("kout").keys() == earned


def test_a_side_that_is_handed_the_match_has_made_no_comeback(diwaniya):
    diwaniya.play([points(0, 26)], stopped={"winner": "a"})
    assert (diwaniya.records()["Ali"], diwaniya.awards()) == ((1, 1), {})


def test_a_partnership_that_mostly_loses_is_nobodys_best(diwaniya):
    for side in "abb":
        diwaniya.play(side)
    assert (diwaniya.career("Ali").best_partner, diwaniya.career("Badr").best_partner) == (None, diwaniya.ids["Saud"])
    pairs = diwaniya.keeper.get(diwaniya.url).text.partition('id="pairs"')[2].partition("</ol>")[0]
    assert ("Badr" in pairs, "Ali" in pairs) == (True, False)


def test_kout_awards(diwaniya):
    hands = [
        {"bid": bid, "bidder": "b", "made": made} for bid, made in (("malzoom", True), ("bawn", False), ("bawn", True))
    ]
    match_id = diwaniya.play([*hands, points(0, 60)], SIX, "kout")
    awards, theirs = diwaniya.awards("kout"), ["Badr", "Hamad", "Saud"]
    assert awards["malzoom"] == (1, theirs, match_id, 1)
    assert "wall" not in awards
    assert awards["bawn"] == (1, theirs, match_id, 3)


def test_only_beating_a_stronger_side_is_an_upset(diwaniya):
    for _ in range(3):
        diwaniya.play("a")
    assert "upset" not in diwaniya.awards()
    ratings = diwaniya.ledger()["ratings"]
    gap = ratings[diwaniya.ids["Ali"]]["rating"] - ratings[diwaniya.ids["Badr"]]["rating"]
    match_id = diwaniya.play("b")
    assert diwaniya.awards()["upset"] == (gap, THEM, match_id, None)


def test_stored_standings_always_equal_a_count_from_scratch(diwaniya, monkeypatch):
    for name, value in (("_SNAPSHOT_EVERY", 5), ("_BATCH", 7)):
        monkeypatch.setattr(counting, name, value)
    chance = Random(5)
    played = [diwaniya.play(chance.choice("ab"), chance.sample(SIX, 4)) for _ in range(25)]

    def deleted_directly(match_id):
        with diwaniya.app.app_context():
            db.session.execute(delete(matches).where(matches.c.id == match_id))
            db.session.commit()

    def replayed():
        match_id = chance.choice(played)
        diwaniya.change(match_id, remove_hand(number=1))
        diwaniya.ledger()
        diwaniya.change(match_id, add_hand(won_by(chance.choice("ab"))[0]))

    changes = [
        lambda: played.append(diwaniya.play(chance.choice("ab"), chance.sample(SIX, 4))),
        lambda: played.append(diwaniya.play("b", played_at=f"2026-0{chance.randint(1, 4)}-01T12:30:00+03:00")),
        lambda: diwaniya.change(chance.choice(played), amend_hand(points(chance.randint(0, 300), 152), number=1)),
        lambda: diwaniya.change(chance.choice(played), agree_with_names(chance.sample(SIX, 4))),
        lambda: post(diwaniya.keeper, f"/m/{played.pop(chance.randrange(20))}/delete", sure="yes"),
        lambda: (deleted_directly(played.pop(3)), played.append(diwaniya.play("a"))),
        replayed,
    ]
    for _ in range(7):
        for change in chance.sample(changes, 3):
            diwaniya.ledger(), diwaniya.ledger(period="2026-03")
            change()
        assert [diwaniya.ledger(), diwaniya.ledger(period="2026-03")] == [
            diwaniya.from_scratch(),
            diwaniya.from_scratch(period="2026-03"),
        ]


def test_a_new_result_is_folded_alone(diwaniya, monkeypatch):
    for _ in range(22):
        diwaniya.play("a")
    diwaniya.ledger()
    folded, enter = [], counting.enter
    monkeypatch.setattr(
        counting, "enter", lambda *given, rate: (folded.append(given[1].match_id), enter(*given, rate=rate))
    )
    diwaniya.play([points(10, 16)])
    newest = diwaniya.play("b")
    assert diwaniya.records()["Ali"] == (22, 23)
    assert folded == [newest]


def test_a_fold_that_a_correction_overtakes_is_not_stored(diwaniya, monkeypatch):
    first, _ = diwaniya.play("a"), diwaniya.play("a")
    enter = counting.enter

    def overtaken(*given, rate):
        monkeypatch.setattr(counting, "enter", enter)
        diwaniya.change(first, amend_hand(won_by("b")[0], number=1))
        with diwaniya.app.app_context():
            counting.catch_up(diwaniya.id)
        enter(*given, rate=rate)

    monkeypatch.setattr(counting, "enter", overtaken)
    diwaniya.ledger()
    assert diwaniya.records()["Ali"] == (1, 2)


def test_several_servers_count_one_group_at_once(diwaniya, tmp_path):
    played = [diwaniya.play("a") for _ in range(24)]
    servers = [create_app({"TESTING": True, "DATA_FOLDER": tmp_path / "data"}) for _ in range(3)]

    def correct_and_look(number):
        diwaniya.change(played[number], amend_hand(won_by("b")[0], number=1))
        return servers[number % 3].test_client().get(diwaniya.url).status_code

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(correct_and_look, range(0, 24, 2))) == {200}
    assert diwaniya.records()["Ali"] == (12, 24)
    assert diwaniya.ledger() == diwaniya.from_scratch()


def test_a_result_from_paper_is_neither_a_fast_win_nor_a_big_hand(diwaniya):
    diwaniya.play([points(160, 20)])
    assert set(diwaniya.awards()) == {"rout"}


def test_a_count_that_another_overtakes_is_not_stored(diwaniya, monkeypatch):
    first, _ = diwaniya.play("a", played_at="2026-03-31T23:00"), diwaniya.play("a", played_at="2026-04-01T00:30")
    holding = counting.holding
    with diwaniya.app.app_context():
        counting.catch_up(diwaniya.id, most=0)

    def overtaken(group_id):
        monkeypatch.setattr(counting, "holding", holding)
        with ThreadPoolExecutor(1) as other:
            other.submit(post, diwaniya.keeper, f"/m/{first}/delete", sure="yes").result()
            other.submit(diwaniya.ledger).result()
        return holding(group_id)

    monkeypatch.setattr(counting, "holding", overtaken)
    assert (diwaniya.records(period="2026-04")["Ali"], diwaniya.records(period="2026-03")) == ((1, 1), {})


@pytest.mark.parametrize(("game", "players"), [("baloot", FOUR), ("kout", SIX)])
def test_counting_without_the_hands_reasons_gives_the_same_results(diwaniya, game, players):
    chance = Random(3)
    played = [
        diwaniya.play(list(invented_match(chance, game, players, [0] * len(players))[0].hands), players, game)
        for _ in range(12)
    ]
    with diwaniya.app.app_context():
        counting.catch_up(diwaniya.id)
        stored = [as_json(each.result) for each in counting.results_of(diwaniya.id, game, ALL_TIME)]
        assert stored == [as_json(result_of(find_match(match_id))) for match_id in played]
