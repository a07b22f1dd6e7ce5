"""Which diwaniya a match counts in: choosing it, moving it, and finding the way back."""

import io
import json
import re

import pytest

from tests.support.evening_keeper import NINE, Keeper, landed
from tests.support.group_keeper import FOUR, Diwaniya, post, words
from tests.support.holder import Holder, stored
from tests.support.stored_group import exported, imported


@pytest.fixture
def two(keeper, app):
    """The keeper's two diwaniyas. His matches go to the second."""
    both = Diwaniya(app, "Monday"), Diwaniya(app, "Thursday")
    for each in both:
        landed(keeper.client.get(f"{each.url}/keep/{each.key}"))
    return both


def test_home_says_where_a_match_goes_and_can_change_it(keeper, two):
    for chosen, said in ((two[1], "Thursday"), (two[0], "Monday"), (None, "no diwaniya"), (two[1], "Thursday")):
        keeper.post("/evenings", diwaniya=chosen.id if chosen else "")
        assert f"A new match counts in {said}" in words(keeper.client.get("/?lang=en"))
        group_id = keeper.match(keeper.win(keeper.start())).group_id
        assert [each for each in two if each.id == group_id] == ([chosen] if chosen else [])


def test_an_evening_takes_its_results_queue_and_history_to_the_other_diwaniya(keeper, two):
    monday, thursday = two
    monday.play("b")
    keeper.post("/evenings", diwaniya=thursday.id)
    first = keeper.gather(["ali", *NINE[1:6]]).seat(["ali", "Badr", "Jasem", "Hamad"])
    keeper.win(keeper.seat(["ali", "Badr", "Fahad", "Hamad"]))
    assert thursday.records()["ali"] == (1, 1)
    queue = keeper.listed("queue")
    keeper.press(f"/e/{keeper.evening_id}/move", "move-it", diwaniya=monday.id)
    assert monday.records() == {"Ali": (1, 2), "Fahad": (1, 2), "Badr": (1, 2), "Saud": (1, 1), "Hamad": (0, 1)}
    assert (thursday.ledger()["matches"], thursday.ids, keeper.listed("queue")) == (0, {}, queue)
    assert "Jasem" in keeper.html(f"/m/{first}/history")
    assert keeper.match(keeper.next(first)).group_id == monday.id


def test_one_match_joins_the_evening_that_the_other_diwaniya_is_having(keeper, two):
    monday, thursday = two
    keeper.post("/evenings", diwaniya=monday.id)
    theirs = keeper.score(keeper.name(keeper.start(), NINE[4:8]), 16, 0)
    keeper.post("/evenings", diwaniya=thursday.id)
    stays = keeper.win(keeper.name(keeper.start(), FOUR))
    goes = keeper.win(keeper.next(stays), "b")
    keeper.press(f"/m/{goes}/move", "move-it", diwaniya=monday.id)
    assert (thursday.records()["Ali"], monday.records()["Ali"]) == ((1, 1), (0, 1))
    keeper.evening_id = keeper.match(theirs).evening_id
    assert [match.id for match in keeper.evening.tables.values()] == [theirs, goes]


def test_a_match_can_leave_every_diwaniya(keeper, two):
    goes = keeper.win(keeper.next(keeper.win(keeper.name(keeper.start(), FOUR))))
    keeper.press(f"/m/{goes}/move", "move-it", diwaniya="none")
    assert (two[1].records()["Ali"], keeper.players(goes)) == ((1, 1), FOUR)
    assert keeper.client.get(f"/m/{goes}").status_code == 200


def test_moving_takes_the_keeper_of_both_diwaniyas(app, keeper, two):
    match, strangers = keeper.start(), Diwaniya(app)
    guest = Keeper(app).join(keeper)
    landed(guest.client.get(f"{strangers.url}/keep/{strangers.key}"))
    for path in (f"/m/{match}/move", f"/e/{keeper.evening_id}/move"):
        assert [phone.post(path, diwaniya=strangers.id).status_code for phone in (keeper, guest)] == [403, 403]
        assert keeper.post(path, diwaniya=two[1].id).status_code == 422
    assert keeper.match(match).group_id == two[1].id


def test_keeping_the_players_as_a_diwaniya_asks_for_its_name(nine):
    group_id = nine.press(f"/e/{nine.evening_id}", "name-group", name="Thursday")
    assert (group_id, "Thursday" in nine.html("/")) == (nine.evening.group_id, True)


def test_a_watchers_back_arrow_leads_to_the_diwaniya_only_if_he_came_from_it(client, diwaniya):
    def back():
        return re.search(r'<a class="tool" href="(.*?)"', client.get(f"/e/{diwaniya.evening}").text)[1]

    assert back() == "/"
    client.get(diwaniya.url)
    assert back() == diwaniya.url


def test_an_evening_stored_late_is_listed_by_when_it_was_played(keeper, diwaniya):
    landed(keeper.client.get(f"{diwaniya.url}/keep/{diwaniya.key}"))
    keeper.post(f"/e/{diwaniya.evening}/close")
    keeper.win(keeper.start())
    tonight = keeper.evening_id
    keeper.change("close")
    keeper.name(keeper.win(keeper.start()), [], day="2024-03-01")
    for path in ("/evenings", diwaniya.url, f"{diwaniya.url}/evenings"):
        assert re.findall(r'href="/e/(\w+)"', keeper.html(path)) == [tonight, keeper.evening_id]


@pytest.mark.parametrize(("deed", "which"), [("move", 0), ("move", 1), ("delete", 0)])
def test_a_tables_scorer_goes_on_when_a_match_leaves_the_table(app, keeper, two, deed, which):
    first = keeper.win(keeper.start())
    guest = Holder(app).opens(f"/m/{first}/keep/{keeper.match(first).key}")
    played = first, keeper.next(first)
    keeper.post(f"/m/{played[which]}/{deed}", diwaniya=two[0].id, sure="yes")
    assert keeper.client.get(f"{two[1].url}/matches.csv").text.count(played[which]) == 0
    assert guest.record(played[1]) == 200


def upload(diwaniya, data, **form):
    return post(diwaniya.keeper, f"/import?group={diwaniya.id}", file=(io.BytesIO(data), "file"), **form)


@pytest.fixture
def both(app):
    monday, thursday = Diwaniya(app, "Monday"), Diwaniya(app, "Thursday")
    thursday.keeper.get(f"{monday.url}/keep/{monday.key}")
    return monday, thursday


@pytest.mark.parametrize("moved", ["match", "evening"])
def test_an_archive_from_before_a_move_brings_the_rest_and_leaves_what_was_moved(app, both, moved):
    monday, thursday = both
    goes, deleted = thursday.play("a"), thursday.play("b")
    archive = thursday.keeper.get(f"{thursday.url}/export").data
    post(thursday.keeper, f"/m/{deleted}/delete", sure="yes")
    if moved == "match":
        thursday.play("a", players=NINE[4:8])
    address = f"/m/{goes}" if moved == "match" else f"/e/{thursday.evening}"
    assert post(thursday.keeper, f"{address}/move", diwaniya=monday.id).status_code == 303
    for _ in range(2):
        assert goes in upload(thursday, archive).text.partition('id="parted"')[2]
        assert (thursday.records()["Ali"], monday.records()["Ali"]) == ((0, 1), (1, 1))
    assert thursday.keeper.get(f"{thursday.url}/export").status_code == 200


@pytest.mark.parametrize(
    ("deed", "form"),
    [("setup", {"note": "Checked"}), ("friendly", {"friendly": "true"}), ("move", {})],
)
def test_taking_an_import_back_leaves_a_match_that_was_corrected_or_moved(both, deed, form):
    monday, thursday = both
    records = [{"game": "baloot", "players": FOUR, "hands": [], "start": {"a": 158, "b": b}} for b in (96, 40)]
    undo = re.search(r'id="undo" href="(.*?)"', upload(thursday, json.dumps(records).encode(), store="1").text)[1]
    stays, goes = dict.fromkeys(re.findall(r"/[mw]/(\w{32})", thursday.keeper.get(f"{thursday.url}/matches").text))
    sent = post(thursday.keeper, f"/m/{stays}/{deed}", revision=1, request_id="mine", diwaniya=monday.id, **form)
    assert sent.status_code == 303
    assert stays in post(thursday.keeper, undo).text
    assert [thursday.keeper.get(f"/w/{each}").status_code for each in (stays, goes)] == [200, 404]


def test_an_evening_that_was_moved_and_then_deleted_match_by_match_comes_back_as_one(both):
    monday, thursday = both
    played = thursday.play("a"), thursday.play("b")
    archive = thursday.keeper.get(f"{thursday.url}/export").data
    post(thursday.keeper, f"/e/{thursday.evening}/move", diwaniya=monday.id)
    for each in played:
        post(thursday.keeper, f"/m/{each}/delete", sure="yes")
        upload(thursday, archive)
    homes = {(found.match.group_id, found.match.evening_id) for found in (stored(thursday.app, it) for it in played)}
    assert [group for group, _ in homes] == [thursday.id]


def test_a_move_lets_every_scorer_finish_a_match_and_nobody_reopen_a_settled_one(app, keeper, two):
    first = keeper.win(keeper.start())
    guest = Holder(app).opens(f"/m/{first}/keep/{keeper.match(first).key}")
    other_keeper = Holder(app).opens(f"{two[1].url}/keep/{two[1].key}")
    over = keeper.win(keeper.next(first))
    going = keeper.next(over)
    for each in (over, going):
        keeper.post(f"/m/{each}/move", diwaniya=two[0].id)
    assert guest.scores(over, going) == other_keeper.scores(over, going) == [False, True]


def test_the_hosts_archive_does_not_bring_back_a_scorer_who_was_stopped(app, keeper):
    first = keeper.win(keeper.start())
    link = f"/m/{first}/keep/{keeper.match(first).key}"
    guest, second, archive = Holder(app).opens(link), keeper.next(first), exported(app)
    keeper.post(f"/m/{second}/revoke")
    keeper.post(f"/m/{first}/delete", sure="yes")
    assert imported(app, archive).counts["match"] == 1
    assert (guest.record(second), guest.get(link).status_code) == (403, 403)
