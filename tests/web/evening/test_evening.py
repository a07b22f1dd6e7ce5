"""What watchers see, where the links lead, and what the forms refuse."""

import re

import pytest

from tests.support.evening_keeper import NINE, Keeper, landed

CHANGES = ["arrive", "mark", "series", "clear", "name", "close", "reopen", "table/1"]


def test_a_watcher_sees_the_evening_but_no_key_and_no_group(app, nine):
    match = nine.match(nine.win(nine.seat(NINE[:4])))
    watcher, path = Keeper(app), f"/e/{nine.evening_id}"
    seen = watcher.html(path) + watcher.html(f"{path}/share")
    seen += watcher.client.get(path, headers={"HX-Request": "true"}).text
    assert all(name in seen for name in NINE)
    assert not [secret for secret in (match.key, match.group_id, nine.evening.key) if secret in seen]
    assert watcher.client.get(f"/m/{match.id}/evening").status_code == 403
    assert {watcher.post(f"{path}/{change}").status_code for change in CHANGES} == {403}


def test_the_keeper_link_opens_the_evening_but_not_its_group(app, nine):
    match, other = nine.seat(NINE[:4]), Keeper(app)
    assert other.client.get(f"/e/{nine.evening_id}/keep/{'0' * 32}").status_code == 403
    assert f"/keep/{nine.evening.key}" in nine.html(f"/e/{nine.evening_id}/share")
    other.join(nine)
    assert landed(other.client.get(f"/m/{match}/evening")) == nine.evening_id
    assert nine.evening.group_id not in other.html(f"/e/{nine.evening_id}")


def test_watch_and_tv_lead_to_the_match_on_their_table(client, nine):
    path = f"/e/{nine.evening_id}"
    unchanged = re.search('data-unchanged="(.*?)"', client.get(f"{path}/tv").text)[1]
    assert client.get(f"{path}/tv{unchanged}").status_code == 204
    one, two = nine.next(nine.win(nine.seat(NINE[:4]))), nine.seat(NINE[4:8], table=2)
    assert client.get(f"{path}/watch").location == f"/w/{one}?evening={nine.evening_id}"
    assert client.get(f"{path}/tv?table=2").location == f"/w/{two}/tv?evening={nine.evening_id}"


def test_an_open_page_is_sent_nothing_until_something_changes(client, nine):
    match = nine.seat(NINE[:4])
    stamp = nine.html(f"/e/{nine.evening_id}").partition('data-shown="')[2].partition('"')[0]
    poll = {"path": f"/e/{nine.evening_id}?shown={stamp}", "headers": {"HX-Request": "true"}}
    assert client.get(**poll).status_code == 204
    nine.score(match, 26, 0)
    assert "<b>26</b>" in client.get(**poll).text


@pytest.mark.parametrize("path", ["/e/nothing", f"/e/{'0' * 32}", "/e/%00/tv", f"/e/{'0' * 32}/table/1"])
def test_an_unknown_evening_is_not_found(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ("arrive", {"names": " ، , "}),
        ("arrive", {"names": "Zaid, " + "x" * 61}),
        ("arrive", {"names": "Zaid, a\0b"}),
        ("arrive", {"names": ",".join(f"p{number}" for number in range(495))}),
        ("mark", {"player": "0" * 32, "presence": "here"}),
        ("mark", {"presence": "asleep"}),
        ("series", {"best_of": "4"}),
        ("name", {"name": "x" * 61}),
        ("table/1", {"seat": ["", ""]}),
        ("table/1", {"seat": ["0" * 32, "", "", ""]}),
        ("table/1", {"game": "kout", "rule.target": "2"}),
        ("table/1", {"way": "sideways"}),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(nine, change, fields):
    before = nine.evening
    assert nine.post(f"/e/{nine.evening_id}/{change}", **fields).status_code == 422
    assert nine.evening == before


def test_one_person_cannot_take_two_seats(nine):
    form = nine.form(f"/e/{nine.evening_id}/table/1", "begin")
    assert "is in two seats" in nine.send(form, seat=nine.ids(["Ali", "Ali", "Badr", "Omar"])).text


def test_a_name_is_one_person_however_its_hamza_is_written(keeper):
    assert keeper.gather(["أحمد", "احمد", "سعد"]).listed("queue") == ["أحمد", "سعد"]


def test_names_stay_text(keeper):
    match = keeper.win(keeper.gather(["<i>Ali", *NINE[1:]]).start())
    keeper.change("name", name="<i>{Eid}")
    for path in ("/evenings", f"/e/{keeper.evening_id}", f"/e/{keeper.evening_id}/table/1", f"/m/{match}"):
        assert "&lt;i&gt;" in keeper.html(path)
        assert "<i>Ali" not in keeper.html(path)
        assert "<i>{Eid" not in keeper.html(path)


def test_the_phone_that_began_an_evening_can_reach_its_group(nine):
    group = f"/g/{nine.evening.group_id}"
    assert f'href="{group}"' in nine.html(f"/e/{nine.evening_id}")
    assert nine.client.get(group, follow_redirects=True).status_code == 200


@pytest.mark.parametrize(("winner", "said", "standings"), [("b", "Ended early", 4), ("", "no winner", 0)])
def test_a_stopped_match_is_over_on_every_page(nine, winner, said, standings):
    match = nine.score(nine.seat(NINE[:4]), 16, 0)
    nine.post(f"/m/{match}/stop", revision=nine.match(match).revision, request_id="stop", winner=winner)
    assert (nine.match(match).standing.ending, len(nine.standings())) == ("stopped", standings)
    group, summary = f"/g/{nine.evening.group_id}", nine.html(f"/e/{nine.evening_id}/summary.txt")
    for path in ("/", f"/e/{nine.evening_id}", f"{group}/matches"):
        assert (said in nine.html(path), "In play" in nine.html(path)) == (True, False)
    assert ("unfinished" in summary.lower(), summary.count(" of 1")) == (False, standings)
    assert nine.html(group).count("data-player") == standings


def test_a_summary_has_one_standings_heading_and_calls_the_readers_side_us(keeper):
    keeper.win(keeper.start(), "b")
    path = f"/e/{keeper.evening_id}/summary.txt"
    assert "1. Them: won 1 of 1" in keeper.html(path)
    keeper.client.set_cookie("us", "b")
    assert "1. Us: won 1 of 1" in keeper.html(path)
    keeper.win(keeper.name(keeper.start(), NINE[:4]))
    assert [line for line in keeper.html(path).splitlines() if line in ("Standings", "Teams")] == ["Standings", "Teams"]


def test_no_comma_stands_between_arabic_names_in_english(keeper):
    keeper.win(keeper.gather(["سعد", "فهد", "ناصر", "علي"]).start())
    for path in ("/evenings", f"/e/{keeper.evening_id}", "/groups", f"/g/{keeper.evening.group_id}"):
        assert not re.search("[ء-ي](</bdi>|\u2069),", keeper.html(path))
