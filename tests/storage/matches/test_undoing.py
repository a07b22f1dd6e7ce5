"""Undo takes back the last thing done, whatever it was, and redo brings it back."""

from random import Random

import pytest

from referee.games import GAMES
from referee.rulings import Refusal
from referee.sides import Score
from scoring.play.matches.agreements import adopt, agree, call_bid, rescore
from scoring.play.matches.changes import add_hand, amend_hand, remove_hand
from scoring.play.matches.locking import lock
from scoring.play.matches.rulings import keep_ruling, remove_ruling, with_ruling
from scoring.play.matches.stopping import resume, stop
from scoring.storage.evenings.seating import agree_with_names, substitute_by_name
from scoring.storage.evenings.undoing import last_deed, redo, undo, undone_deed
from scoring.storage.matches.history import deed_text, history
from scoring.storage.matches.store import find_match
from scoring.wording.translator import Translator
from tests.support.api import Program, hokum, points, sun
from tests.support.stored_group import a_ruling, change, exported, imported, new_app, stored


@pytest.fixture
def start(app, client):
    with app.app_context():
        yield lambda *hands, **record: Program(client, hands=hands, **record).id


def totals(match_id):
    return find_match(match_id).standing.totals


def state(match_id):
    match = find_match(match_id)
    return match.setup, match.lines, match.standing, match.players


def test_undo_brings_back_a_removed_hand_and_then_takes_the_last(start):
    match_id = start(sun(67), sun(90), hokum(100))
    change(match_id, remove_hand(number=1))
    assert deed_text(last_deed(find_match(match_id)), Translator("en")) == "removing hand 1"
    change(match_id, undo)
    assert totals(match_id) == (14 + 18 + 10, 12 + 8 + 6)
    change(match_id, undo)
    assert totals(match_id) == (32, 20)
    assert deed_text(undone_deed(find_match(match_id)), Translator("en")) == "hand 3"
    change(match_id, redo, redo)
    assert totals(match_id) == (28, 14)


@pytest.mark.parametrize("new", [add_hand(sun(67)), adopt(GAMES["baloot"].marks_of("abnat"), 1)])
def test_a_new_change_ends_redo(start, new):
    match_id = start()
    change(match_id, add_hand(hokum(78)), add_hand(hokum(79)), undo, new)
    with pytest.raises(Refusal, match="nothing_to_restore"):
        change(match_id, redo)


def test_a_pending_bid_is_undone_first_and_does_not_come_back_with_an_undone_hand(start):
    bid = {"bid": "six", "bidder": "a"}
    match_id = start(game="kout")
    change(match_id, call_bid(bid), add_hand(bid | {"made": True}), call_bid(bid), undo)
    assert (totals(match_id), find_match(match_id).bid) == ((6, 0), None)
    change(match_id, redo)
    assert find_match(match_id).bid == bid
    change(match_id, undo, undo)
    assert (totals(match_id), find_match(match_id).bid) == ((0, 0), None)


@pytest.mark.parametrize("leave", [undo, remove_hand(number=1)])
def test_a_ruling_leaves_with_its_foul(start, leave):
    match_id = start()
    change(match_id, keep_ruling(a_ruling()), add_hand({"foul": "a"}), leave, add_hand(sun(67)))
    assert find_match(match_id).record.rulings == ()


@pytest.mark.parametrize("then", [[], [redo]])
def test_a_ruling_stays_when_its_hand_is_undone_and_entered_again(start, then):
    match_id = start()
    change(match_id, keep_ruling(a_ruling()), add_hand(sun(67)), undo, *then, add_hand(sun(76)))
    assert [each["hand"] for each in find_match(match_id).record.rulings] == [1]


def test_a_ruling_after_the_end_belongs_to_the_last_hand(start):
    match_id = start(points(100, 0), points(60, 0))
    change(match_id, keep_ruling(a_ruling()), keep_ruling(a_ruling()))
    assert [each["hand"] for each in find_match(match_id).record.rulings] == [2]


def test_a_change_that_changes_nothing_is_not_logged(start):
    match_id = start(sun(67))
    change(match_id, amend_hand(sun(67), number=1), agree(teams={}, start=Score()), agree_with_names([""] * 4))
    assert find_match(match_id).revision == 1


def test_a_lock_holds_the_terms_or_the_whole_sheet(start):
    match_id = start()
    change(match_id, lock("terms"), add_hand(sun(67)), agree(dealer=1))
    for forbidden in (agree(teams={"a": "x"}), agree(rules={"target": 10}), add_hand(sun(67, rules={"target": 10}))):
        with pytest.raises(Refusal, match="terms_locked"):
            change(match_id, forbidden)
    change(match_id, lock("sheet"))
    with pytest.raises(Refusal, match="sheet_locked"):
        change(match_id, undo)
    change(match_id, lock(None), undo, undo)
    assert totals(match_id) == (0, 0)


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_changes_is_undone_and_redone_exactly(app, start, seed, tmp_path):
    chance, match_id = Random(seed), start()
    changes = [
        *(add_hand(hand) for hand in (sun(67), hokum(78), points(90, 0), {"redeal": "passed"})),
        *(amend_hand(sun(30), number=1), remove_hand(number=1), remove_hand(number=2), rescore),
        *(agree(rules={"level": "strict"}), agree(rules={"target": 100}), agree(rules={"target": 300})),
        *(agree(dealer=2), agree(start=Score(52, 52), note="x"), agree_with_names(["A", "B", "C", "D"])),
        *(agree(friendly=True), substitute_by_name(1, "E"), substitute_by_name(2, "F", 1), stop("leader", "time")),
        *(stop("b", "conceded"), stop(), resume, with_ruling(add_hand({"foul": "a"}), a_ruling()), remove_ruling(1, 0)),
    ]
    states = [state(match_id)]
    for each in chance.choices(changes, k=40):
        revision = find_match(match_id).revision
        try:
            change(match_id, each)
        except Refusal:
            continue
        states += [state(match_id)] * (find_match(match_id).revision - revision)
    assert len(states) > 10
    for expected in states[-2::-1]:
        change(match_id, undo)
        assert state(match_id) == expected
    half = len(states) // 2
    for expected in states[1:half]:
        change(match_id, redo)
        assert state(match_id) == expected
    assert all(entry["text"] for lang in ("ar", "en") for entry in history(match_id, Translator(lang, "baloot")))
    imported(again := new_app(tmp_path / "again"), exported(app))
    assert stored(again) == stored(app)
