"""An evening that passes midnight belongs wholly to the day on which it began."""

import pytest

from scoring.play.matches.entries import Entry
from scoring.play.standings.periods import ALL_TIME
from scoring.storage.database import transaction
from scoring.storage.groups.standings import catch_up, results_of
from scoring.storage.matches.writing import delete_matches
from scoring.storage.models import matches
from tests.support.group_keeper import post


def days(diwaniya):
    with diwaniya.app.app_context():
        catch_up(diwaniya.id)
        return [each.day for each in results_of(diwaniya.id, "baloot", ALL_TIME)]


def at(diwaniya, *times, hands="a"):
    return [diwaniya.play(hands, played_at=f"2026-{time}:00+03:00") for time in times]


def test_the_small_hours_count_for_the_month_in_which_the_evening_began(diwaniya):
    at(diwaniya, "03-31T23:30", "04-01T00:20")
    assert days(diwaniya) == ["2026-03-31"] * 2
    at(diwaniya, "04-01T03:50")
    assert (diwaniya.records(period="2026-03")["Ali"], diwaniya.records(period="2026-04")) == ((3, 3), {})


def test_a_tournaments_second_night_is_another_day(diwaniya):
    at(diwaniya, "03-01T22:00", "03-02T02:00", "03-02T21:00", "03-03T01:00")
    assert days(diwaniya) == ["2026-03-01"] * 2 + ["2026-03-02"] * 2


def test_a_sheet_that_nobody_played_on_begins_no_evening(diwaniya):
    at(diwaniya, "03-31T23:50", hands=[])
    at(diwaniya, "04-01T00:10")
    assert days(diwaniya) == ["2026-04-01"]


@pytest.mark.parametrize("how", ["redated", "deleted", "taken back"])
def test_the_rest_of_an_evening_follows_its_first_match(diwaniya, how):
    first, *_ = at(diwaniya, "03-31T23:30", "04-01T00:20", "04-01T01:00")
    assert diwaniya.records(period="2026-03")["Ali"] == (3, 3)
    if how == "redated":
        later = "2026-04-01T00:01:00+03:00"
        diwaniya.change(first, lambda match: (match.with_setup(played_at=later), Entry("setup")))
    elif how == "deleted":
        post(diwaniya.keeper, f"/m/{first}/delete", sure="yes")
    else:
        with diwaniya.app.app_context(), transaction():
            delete_matches(matches.c.id == first)
    assert (set(days(diwaniya)), diwaniya.records(period="2026-03")) == ({"2026-04-01"}, {})
