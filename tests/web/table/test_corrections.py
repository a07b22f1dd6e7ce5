"""A correction reaches everything that rested on it."""

import pytest

from scoring.play.matches.agreements import agree, call_bid, rescore
from scoring.play.matches.changes import add_hand, amend_hand, remove_hand
from scoring.play.matches.rulings import keep_ruling, with_ruling
from scoring.play.matches.stopping import resume, stop
from scoring.storage.evenings.undoing import redo, undo
from scoring.storage.matches.store import find_match
from tests.support.api import Program, points, sun
from tests.support.evening_keeper import Forms, Keeper, landed
from tests.support.group_keeper import FOUR, words
from tests.support.printouts import bid, kaboot, pdfium_text, plain
from tests.support.stored_group import a_ruling, change

ADJUSTMENT = {"adjust": {"a": 2}, "reason": "miscounted"}
REVOKE = {"question": {"ask": "play"}, "rule": "baloot.follow", "steps": [{"code": "fouled", "values": {"side": "a"}}]}


@pytest.fixture
def start(app, client):
    with app.app_context():
        yield lambda *hands, **record: Program(client, hands=hands, **record)


def printed(program):
    return pdfium_text(program.client.get(f"{program.url}/sheet.pdf?lang=en").data)


def ruled(program):
    return [(each["hand"], each["question"]["ask"]) for each in program.match["record"]["rulings"]]


def test_time_goes_to_whoever_leads_after_a_correction(keeper):
    match_id = keeper.score(keeper.start(), 19, 0)
    keeper.name(match_id, FOUR)
    keeper.press(f"/m/{match_id}/stop", "stop-time")
    assert keeper.match(match_id).standing.winner == "a"
    keeper.score(match_id, 0, 19, correcting=1)
    assert [name for name, won, _ in keeper.standings() if won] == ["Badr", "Saud"]
    keeper.score(match_id, 13, 13, correcting=1)
    assert (keeper.match(match_id).standing.ending, keeper.standings()) == ("stopped", [])


@pytest.mark.parametrize("since", [[], [add_hand(sun(67))]], ids=["before the next hand", "after it"])
def test_a_raised_target_holds_when_an_earlier_hand_is_corrected(start, since):
    program = start(points(100, 0), points(20, 0))
    change(program.id, agree(rules={"target": 200}), *since, amend_hand(points(160, 0), number=1))
    sheet = program.match["sheet"]
    assert (sheet["winner"], {row["counted"] for row in sheet["hands"]}) == (None, {True})


def test_a_hand_that_lowers_the_target_again_is_scored_as_in_a_record(start):
    program = start(points(160, 0), upcoming={"rules": {"target": 200}})
    sheet = program.add(points(0, 20) | {"rules": {"target": 152}}).json["sheet"]
    assert (sheet["winner"], sheet["totals"]) == ("a", {"a": 160, "b": 0})


def test_a_shutout_is_judged_by_the_highest_later_target(start):
    hands, rules = [bid("eight", "a")] * 4, {"target": 51, "shutout": True}
    assert start(*hands, game="kout", rules=rules).match["sheet"]["ending"] == "shutout"
    assert start(*hands, game="kout", rules=rules, upcoming={"rules": {"target": 101}}).match["sheet"]["ending"] is None


def test_a_new_match_follows_the_last_played_and_not_the_last_corrected(keeper):
    old = keeper.win(keeper.start())
    keeper.name(old, FOUR)
    keeper.change("close")
    last = keeper.start()
    keeper.name(last, ["Hamad", "Jasem", "Majed", "Omar"], **{"rule.target": 300})
    keeper.score(last, 300, 0)
    keeper.change("close")
    keeper.win(old, "b", correcting=1)
    new = keeper.match(keeper.start())
    assert (new.agreed.rules["target"], new.players) == (300, ("Hamad", "Jasem", "Majed", "Omar"))


def test_correcting_a_match_of_another_diwaniya_tonight_does_not_take_the_next_match_there(keeper):
    first, second = (landed(keeper.post("/groups", name=name)) for name in ("Thursday", "The camp"))
    landed(keeper.post(f"/g/{first}/evening"))
    old = keeper.win(keeper.name(keeper.start(), FOUR))
    landed(keeper.post(f"/g/{second}/evening"))
    keeper.score(keeper.start(target=300), 300, 0)
    keeper.win(old, "b", correcting=1)
    new = keeper.match(keeper.start())
    assert (new.group_id, new.agreed.rules["target"]) == (second, 300)


@pytest.fixture
def two_forms(app, keeper):
    """A match, and its set-up as each of two phones has opened it."""
    match_id = keeper.start()
    second = Keeper(app).join(keeper)
    return match_id, second, *(each.form(f"/m/{match_id}/setup", "save") for each in (keeper, second))


def test_two_phones_change_different_parts_of_the_set_up_and_both_stand(keeper, two_forms):
    match_id, second, mine, theirs = two_forms
    landed(keeper.send(mine, **{"player.1": "سعد", "team.a": "الصقور", "rule.level": "strict"}))
    landed(second.send(theirs, **{"typed.target": "200", "team.b": "Falcons", "player.2": "Badr"}))
    match = keeper.match(match_id)
    assert (match.players[:2], match.setup["teams"]) == (("سعد", "Badr"), {"a": "الصقور", "b": "Falcons"})
    assert (match.agreed.rules["target"], match.agreed.rules["level"]) == (200, "strict")


def test_the_second_phone_is_asked_when_both_change_the_same_part(keeper, two_forms):
    match_id, second, mine, theirs = two_forms
    landed(keeper.send(mine, **{"team.a": "Hawks", "note": "Thursday"}))
    asked = second.send(theirs, **{"team.a": "Eagles"})
    assert asked.status_code == 409
    assert "same thing, to: Hawks" in words(asked)
    assert keeper.match(match_id).setup["teams"] == {"a": "Hawks"}
    landed(second.send(Forms(asked.text).buttons["save"]))
    setup = keeper.match(match_id).setup
    assert (setup["teams"], setup["note"]) == ({"a": "Eagles"}, "Thursday")


def test_two_teams_cannot_be_given_one_name(keeper, two_forms):
    match_id, _, form, _ = two_forms
    refused = keeper.send(form, **{"team.a": "الأبطال", "team.b": "الابطال "})
    assert refused.status_code == 422
    assert "same name" in words(refused)
    assert "الأبطال" in refused.text
    assert keeper.match(match_id).setup["teams"] == {}


@pytest.mark.parametrize("back", [undo, resume])
def test_a_waiting_bid_outlasts_an_early_ending(start, back):
    match_id, called = start(game="kout").id, {"bid": "six", "bidder": "a"}
    change(match_id, call_bid(called), stop("leader", "time"), back)
    assert (find_match(match_id).bid, find_match(match_id).standing.over) == (called, False)


def test_the_pdf_says_which_rule_applies_from_now(start):
    program = start(bid("six", "a"), game="kout")
    change(program.id, agree(rules={"made_bawn": 9}))
    hands, rules = printed(program).split("House rules")
    assert "From the next hand" in hands
    assert " 9 " in rules
    assert "36" not in rules


def test_a_foul_that_becomes_an_ordinary_hand_loses_its_ruling_until_undo(start):
    program = start()
    change(program.id, keep_ruling(a_ruling()), with_ruling(add_hand({"foul": "a"}), REVOKE))
    change(program.id, amend_hand({"foul": "a", "contract": "sun", "buyer": "b"}, number=1))
    assert ruled(program) == [(1, "trick"), (1, "play")]
    change(program.id, amend_hand(sun(67), number=1))
    assert ruled(program) == [(1, "trick")]
    change(program.id, undo)
    assert ruled(program) == [(1, "trick"), (1, "play")]


@pytest.mark.parametrize(
    ("then", "expected"),
    [([], [2]), ([undo], [1]), ([undo, redo], [2]), ([remove_hand(number=1)], [1]), ([undo, undo], [])],
)
def test_a_ruling_waits_for_its_hand_past_an_adjustment(start, then, expected):
    program = start()
    change(program.id, keep_ruling(REVOKE), add_hand(ADJUSTMENT), *then, add_hand(sun(67)))
    match = find_match(program.id)
    assert [number for number, line in enumerate(match.lines, 1) if match.rulings_at(line.place)] == expected
    assert [number for number, _ in ruled(program)] == expected


def test_the_history_says_what_was_brought_back(start):
    program = start(sun(67), sun(65))
    change(program.id, remove_hand(number=2), undo, amend_hand(sun(90), number=1), undo, rescore, undo)
    assert [plain(each["text"]) for each in program.history if each["kind"] == "restore"] == [
        "Hand 2 put back",
        "Hand 1 put back as it was",
        "The earlier scoring put back",
    ]
    assert "Hand 1 put back as it was" in printed(program)


def test_a_result_from_paper_reads_as_one(start):
    winner_only = start(stopped={"winner": "b", "reason": "reported"}, teams={"b": "Falcons"})
    text = printed(winner_only).split("House rules")[0]
    assert "Falcons win" in text
    assert "Played on paper" in text
    assert " 0 " not in text
    assert "Stopped" not in text
    assert "We win, 160 to 90 · Played on paper" in printed(start(start={"a": 160, "b": 90}))
    assert "paper" not in printed(start(*[kaboot("a")] * 4))
