"""The order of an evening when the clock steps back, and which match its TV follows."""

import pytest

from tests.support.evening_keeper import NINE, landed

TEN_MINUTES = 1 / 6


@pytest.fixture(autouse=True)
def _an_hour_in(keeper, hours_pass):
    """So that the clock never steps back to before the phone's cookie, which has tests of its own."""
    hours_pass(1)


def on_tv(keeper, showing):
    """Where a TV that shows this match goes, which must be where a new one does."""
    moved = keeper.client.get(f"/w/{showing}/tv?evening={keeper.evening_id}").location or f"/w/{showing}/"
    assert moved.split("/")[2] == keeper.client.get(f"/e/{keeper.evening_id}/tv").location.split("/")[2]
    return moved.split("/")[2]


def test_the_next_match_follows_the_last_although_the_clock_stepped_back(nine, hours_pass):
    first = nine.win(nine.seat(NINE[:4]))
    hours_pass(-TEN_MINUTES)
    second = nine.next(first, "winners")
    assert ([match.id for match in nine.evening.matches], on_tv(nine, first)) == ([first, second], second)
    assert nine.listed("queue")[:3] == ["Majed", "Nasser", "Omar"]
    hours_pass(-TEN_MINUTES)
    third = nine.next(nine.win(second), "winners")
    assert (nine.players(third), on_tv(nine, second)) == (["Ali", "Majed", "Fahad", "Nasser"], third)
    times = [nine.match(each).setup["played_at"] for each in (first, second, third)]
    assert times == sorted(times)


def test_a_late_arrival_joins_the_back_although_the_clock_stepped_back(nine, hours_pass):
    hours_pass(-TEN_MINUTES)
    nine.change("arrive", names="Zaid")
    nine.change("arrive", names="Saad")
    assert nine.listed("queue") == [*NINE, "Zaid", "Saad"]


def test_a_table_is_cleared_and_taken_up_again_although_the_clock_stepped_back(nine, hours_pass):
    match = nine.score(nine.seat(NINE[:4]), 16, 0)
    hours_pass(TEN_MINUTES / 2)
    nine.change("clear", match=match)
    hours_pass(-TEN_MINUTES)
    nine.score(match, 16, 0)
    assert nine.listed("seated") == NINE[:4]
    nine.change("clear", match=match)
    assert nine.listed("seated") == []


@pytest.mark.parametrize("hours", [0, -TEN_MINUTES])
def test_a_match_started_by_mistake_does_not_take_the_tv(nine, hours_pass, hours):
    real = nine.score(nine.seat(NINE[:4]), 16, 0)
    mistake = nine.start("kout")
    hours_pass(hours)
    assert on_tv(nine, real) == real
    assert on_tv(nine, nine.score(mistake, 5, 0)) == mistake
    nine.score(real, 16, 0)
    assert on_tv(nine, mistake) == real
    assert on_tv(nine, nine.win(real)) == real


def test_the_tv_leaves_a_match_that_was_given_up_and_ignores_corrections(nine):
    given_up = nine.score(nine.seat(NINE[:4]), 16, 0)
    nine.change("clear", match=given_up)
    second = nine.seat(NINE[4:8])
    assert on_tv(nine, given_up) == second
    nine.score(given_up, 26, 0, correcting=1)
    assert on_tv(nine, second) == second


@pytest.mark.parametrize(("game", "start", "next_start"), [("baloot", 78, 0), ("baloot", 52, 52), ("kout", 52, 0)])
def test_only_a_short_start_is_carried_into_the_next_match(keeper, game, start, next_start):
    first = keeper.win(keeper.name(keeper.start(game), [], **{"start.a": start, "start.b": start}))
    assert keeper.match(landed(keeper.post(f"/m/{first}/next"))).standing.totals == (next_start, next_start)
