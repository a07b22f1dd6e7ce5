import html
import re
from datetime import date, timedelta

import pytest

from scoring.play.matches.agreements import agree
from scoring.play.matches.changes import amend_hand
from scoring.play.standings.periods import new_among, ramadans
from scoring.storage.groups.seasons import seasons_of
from scoring.web.factory import create_app
from scoring.web.group import pages, seasons, standings
from tests.support.group_keeper import Diwaniya, everything_stored, ladder_on, post, won_by, words
from tests.support.stored_group import exported, imported

RAMADAN = {"name": "Ramadan", "first_day": "2026-02-18", "last_day": "2026-03-19"}
NAMES = {"new_winners": ["Ali", "Badr"], "new_losers": ["Fahad", "Saud"]}


@pytest.fixture
def on(monkeypatch):
    def set_day(day):
        for module in (pages, seasons, standings):
            monkeypatch.setattr(module, "today", lambda: date.fromisoformat(day))

    set_day("2026-06-01")
    return set_day


def stored(diwaniya):
    with diwaniya.app.app_context():
        return seasons_of(diwaniya.id)


def roll(diwaniya, path="/seasons"):
    reply = diwaniya.keeper.get(diwaniya.url + path)
    reply.text = reply.text.partition('id="roll">')[2].partition("</ol>")[0]
    return words(reply)


def test_a_champion_is_crowned_when_the_season_ends_and_follows_every_correction(diwaniya, on):
    diwaniya.play("b", played_at="2026-02-17T21:00")
    first = diwaniya.play("a", played_at="2026-02-18T21:00")
    diwaniya.play("a", ["Ali", "Badr", "Saud", "Fahad"], played_at="2026-03-19T23:00")
    late = diwaniya.play("a", played_at="2026-03-20T02:00")
    assert diwaniya.post("/season", **RAMADAN).status_code == 303

    on("2026-03-19")
    assert roll(diwaniya) == ""
    assert "In the lead Ali won 3 of 3 Baloot · Ramadan" in words(diwaniya.keeper.get(diwaniya.url))
    on("2026-03-20")
    assert roll(diwaniya) == roll(diwaniya, "") == "Ramadan Ali Baloot · won 3 of 3"
    # The page stays on the champion until play goes on.
    assert "Champion Ali won 3 of 3" in words(diwaniya.keeper.get(diwaniya.url))
    diwaniya.play("b", played_at="2026-03-20T21:00")
    assert ladder_on(diwaniya.keeper.get(diwaniya.url))[0] == (1, "Ali", 3, 5)
    [season] = stored(diwaniya)
    assert "Champion Ali won 3 of 3" in words(diwaniya.keeper.get(f"{diwaniya.url}?period={season['id']}"))

    for match_id in (first, late):
        diwaniya.change(match_id, amend_hand(won_by("b")[0], number=1))
    assert roll(diwaniya) == "Ramadan Saud Baloot · won 3 of 3"
    diwaniya.change(late, agree(friendly=True))
    assert roll(diwaniya) == "Ramadan Saud Baloot · won 2 of 2"
    # The moon was sighted a day late.
    diwaniya.post(f"/season?id={season['id']}", **RAMADAN | {"first_day": "2026-02-19"})
    assert roll(diwaniya) == "Ramadan Ali Saud Baloot · won 1 of 1"
    diwaniya.post("/season/delete", id=season["id"])
    assert (roll(diwaniya), diwaniya.records()["Ali"]) == ("", (1, 4))


def test_a_new_season_that_is_saved_again_with_other_days_has_moved(diwaniya):
    next_year = {"first_day": "2027-02-08", "last_day": "2027-03-08"}
    for changes in ({}, {"last_day": "2026-03-20"}, next_year):
        diwaniya.post("/season", **RAMADAN | changes)
    assert [each["last_day"] for each in stored(diwaniya)] == ["2026-03-20", "2027-03-08"]


def test_each_game_has_its_champion_and_an_empty_season_has_none(diwaniya, on):
    diwaniya.play("a")
    diwaniya.play("b", game="kout")
    diwaniya.post("/season", **RAMADAN)
    diwaniya.post("/season", name="<i>Winter</i>", first_day="2025-12-01", last_day="2026-01-31")
    assert roll(diwaniya) == (
        "Ramadan Ali Fahad Baloot · won 1 of 1 Badr Saud Kout · won 1 of 1 "
        "<i>Winter</i> No champion: no named player won."
    )
    assert "<i>" not in diwaniya.keeper.get(diwaniya.url).text


def test_ramadans_dates_are_offered_until_a_season_has_them(diwaniya, on):
    def offers():
        listed = diwaniya.keeper.get(f"{diwaniya.url}/seasons").text
        return [html.unescape(link) for link in re.findall(r'href="([^"]*first_day[^"]*)"', listed)]

    # Umm al-Qura: 1 Ramadan 1447 is 18 February 2026, and Eid is 20 March; in 1446 they were 1 and 30 March 2025.
    on("2026-03-19")
    form = diwaniya.keeper.get(offers()[0]).text
    assert all(f'value="{each}"' in form for each in ("Ramadan 1447", "2026-02-18", "2026-03-19"))
    diwaniya.post("/season", **RAMADAN | {"first_day": "2026-02-19"})
    assert [link.partition("&")[2] for link in offers()] == ["first_day=2025-03-01&last_day=2025-03-29"]
    assert [year for year, _, _ in ramadans(date(2026, 3, 19) + timedelta(days=1))] == [1448, 1447]


def test_a_bad_season_is_refused_with_what_was_typed_and_a_second_send_adds_nothing(diwaniya):
    diwaniya.post("/season", **RAMADAN)
    before = everything_stored(diwaniya.app)
    assert diwaniya.post("/season", **RAMADAN).status_code == 303
    for change, said in (
        ({"name": " "}, "name"),
        ({"name": "Another"}, "Ramadan has those very dates"),
        ({"last_day": "2026-02-17"}, "The last day comes before the first"),
        ({"last_day": "2026-02-30"}, "is not a date"),
        ({"last_day": ""}, "Give the first day and the last"),
    ):
        reply = diwaniya.post("/season", **RAMADAN | change)
        assert (reply.status_code, said in words(reply), 'value="2026-02-18"' in reply.text) == (422, True, True)
    assert diwaniya.post(f"/season?id={'0' * 32}", **RAMADAN).status_code == 404
    assert post(diwaniya.app.test_client(), f"{diwaniya.url}/season", **RAMADAN).status_code == 403
    assert everything_stored(diwaniya.app) == before


def test_a_brought_season_is_known_by_its_id_or_its_dates():
    ours = [RAMADAN | {"id": "1"}]
    moved, renamed = RAMADAN | {"id": "1", "last_day": "2026-03-20"}, RAMADAN | {"id": "2", "name": "رمضان"}
    new = RAMADAN | {"id": "3", "last_day": "2026-04-01"}
    assert new_among(ours, [moved, renamed, new, new]) == [new]


def test_a_ramadans_whole_book_survives_an_archive_into_the_pocket_edition(diwaniya, on, tmp_path):
    sweeps = [{"contract": "sun", "buyer": "a", "kaboot": "a"} for _ in range(4)]
    sweeps[1]["players"] = ["Talal", "Badr", "Fahad", "Saud"]
    diwaniya.play(sweeps, played_at="2026-03-19T23:30")
    diwaniya.play("b", played_at="2026-03-20T00:30", friendly=True)
    diwaniya.play("a", ["Talal", "Badr", "Saud", "Fahd"], played_at="2026-03-20T01:30")
    diwaniya.post("/result", game="baloot", day="2026-02-18", request_id="1", **NAMES)
    diwaniya.post(f"/players/{diwaniya.ids['Fahd']}/merge", into=diwaniya.ids["Fahad"], sure="yes")
    diwaniya.post("/season", **RAMADAN)
    table = [(1, "Talal", 2, 2), (2, "Ali", 1, 1), (3, "Badr", 1, 3), (3, "Fahad", 1, 3), (3, "Saud", 1, 3)]
    assert ladder_on(diwaniya.keeper.get(diwaniya.url)) == table

    pocket = create_app({"TESTING": True, "ALONE": True, "DATA_FOLDER": tmp_path / "phone"})
    imported(pocket, exported(diwaniya.app, diwaniya.id))
    diwaniya.keeper = pocket.test_client()
    assert roll(diwaniya, "/seasons?lang=en") == "Ramadan Talal Baloot · won 2 of 2"
    assert ladder_on(diwaniya.keeper.get(diwaniya.url)) == table

    made_there = Diwaniya(pocket)
    made_there.post("/result", game="baloot", day="2026-03-01", request_id="1", **NAMES)
    made_there.post("/season", **RAMADAN)
    assert roll(made_there) == "Ramadan Ali Badr Baloot · won 1 of 1"
