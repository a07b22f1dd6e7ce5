import re

import pytest
from click.testing import CliRunner

from scoring.cli import main
from scoring.storage.database import db
from scoring.storage.diwaniyas import find_group
from scoring.storage.evenings import rosters
from scoring.storage.evenings.seating import agree_with_names
from scoring.storage.evenings.store import find_evening
from scoring.storage.matches.store import find_head
from scoring.storage.players import create_player
from scoring.web.factory import create_app
from tests.support.group_keeper import FOUR, Diwaniya, everything_stored, points, post, words


def record_of(client, match_id):
    return client.get(f"/api/v1/matches/{match_id}").json["record"]


def head(app, match_id):
    with app.app_context():
        return find_head(match_id)


def start(client):
    return post(client, "/new/baloot").location.rpartition("/")[2]


def in_files(tmp_path, text):
    """Only SQLite has such files; on PostgreSQL the rows alone are checked."""
    return any(text.encode() in file.read_bytes() for file in (tmp_path / "data").glob("qaid.db*"))


def test_naming_the_phones_group_keeps_its_matches(app, client):
    match_id = start(client)
    url = f"/g/{head(app, match_id).group_id}"
    assert f'action="{url}/name"' in client.get("/groups").text
    assert post(client, f"{url}/name", name=" ديوانية  بو فهد ").location == url
    assert "ديوانية بو فهد" in client.get("/groups").text
    assert url not in app.test_client().get("/groups").text


@pytest.mark.parametrize("name", ["", "  ", "\u200f\u202e", "x" * 61, "a\0b"])
def test_a_bad_name_is_refused_and_changes_nothing(diwaniya, name):
    diwaniya.play("a")
    before = everything_stored(diwaniya.app)
    for path in ("/name", "/players", f"/players/{diwaniya.ids['Ali']}"):
        reply = diwaniya.post(path, name=name)
        assert (reply.status_code, reply.text.count('class="fault"')) == (422, 1)
    assert post(diwaniya.keeper, "/groups", name=name).status_code == 422
    assert everything_stored(diwaniya.app) == before


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_a_watcher_reads_every_page_and_names_stay_text(app, client, lang):
    diwaniya = Diwaniya(app, "<i>Ours</i>")
    for _ in range(5):
        match_id = diwaniya.play("a", ["<i>Ali</i>", *FOUR[1:]])
    ali, fahad = diwaniya.ids["<i>Ali</i>"], diwaniya.ids["Fahad"]
    paths = ["", f"/p/{ali}", f"/p/{ali}/{fahad}", "/evenings", "/matches", "/share", "/rules/kout"]
    for path in paths:
        for query in ("", "game=kout&period=1999", "game=chess&period=2026-13&skip=99999999999999999999"):
            reply = client.get(f"{diwaniya.url}{path}?lang={lang}&{query}")
            assert reply.status_code == 200
            assert not re.search(f"<i>|{diwaniya.key}|{head(app, match_id).key}", reply.text)
    for path in (
        "/manage",
        "/delete",
        f"/players/{ali}",
        f"/players/{ali}/delete",
        f"/players/{ali}/merge?into={fahad}",
    ):
        assert "<i>" not in diwaniya.keeper.get(diwaniya.url + path).text
        assert client.get(diwaniya.url + path).status_code == 403


def test_neither_a_watcher_nor_one_matchs_scorer_changes_the_group(diwaniya, app, client):
    match_id = diwaniya.play("a")
    scorer = app.test_client()
    scorer.get(f"/m/{match_id}/keep/{head(app, match_id).key}")
    assert client.get(f"{diwaniya.url}/keep/{'0' * 32}").status_code == 403
    player, before = f"/players/{diwaniya.ids['Ali']}", everything_stored(app)
    paths = ["/name", "/key", "/players", "/rules/kout", "/delete", player, f"{player}/merge", f"{player}/delete"]
    for phone in (client, scorer):
        for path in [*(diwaniya.url + path for path in paths), f"/m/{match_id}/delete"]:
            assert post(phone, path, name="Our diwaniya", sure="yes", into=diwaniya.ids["Badr"]).status_code == 403
    assert everything_stored(app) == before


def test_another_groups_players_are_out_of_reach(diwaniya, app):
    other = Diwaniya(app)
    diwaniya.play("a"), other.play("a")
    ours, theirs = diwaniya.ids["Ali"], other.ids["Ali"]
    assert diwaniya.keeper.get(f"{diwaniya.url}/p/{theirs}").status_code == 404
    for path in (f"/players/{theirs}", f"/players/{theirs}/delete", f"/players/{ours}/merge"):
        assert diwaniya.post(path, name="Omar", sure="yes", into=theirs).status_code == 404


def test_a_new_keepers_link_shuts_out_the_old_one(diwaniya, client):
    link, manage = f"{diwaniya.url}/keep/{diwaniya.key}", f"{diwaniya.url}/manage"
    assert client.get(link).location == diwaniya.url
    assert client.get(manage).status_code == 200
    diwaniya.post("/key", sure="yes")
    assert [client.get(link).status_code, client.get(manage).status_code] == [403, 403]
    assert diwaniya.keeper.get(manage).status_code == 200


def test_house_rules_start_the_next_evening_and_leave_the_last(diwaniya, app, client):
    earlier = diwaniya.play("a")
    diwaniya.post("/rules/kout", **{"rule.target": "51"})
    assert diwaniya.post("/rules/baloot", **{"typed.target": "3"}).status_code == 422
    diwaniya.post("/rules/baloot", **{"typed.target": "٢٠٠"})
    with app.app_context():
        assert {game: rules["target"] for game, rules in find_group(diwaniya.id).rules.items()} == {
            "kout": 51,
            "baloot": 200,
        }
    with app.app_context():
        rosters.close(diwaniya.evening)
    diwaniya.post("/evening")
    assert record_of(client, start(diwaniya.keeper))["rules"]["target"] == 200
    assert record_of(client, earlier)["rules"]["target"] == 152


def test_a_name_changes_on_every_sheet_but_not_to_anothers(diwaniya, client):
    match_id = diwaniya.play("a")
    path = f"/players/{diwaniya.ids['Ali']}"
    assert "already a player called Badr" in words(diwaniya.post(path, name="Badr"))
    diwaniya.post(path, name="Bu Khaled")
    assert record_of(client, match_id)["players"] == ["Bu Khaled", *FOUR[1:]]
    assert "Bu Khaled" in diwaniya.keeper.get(diwaniya.url).text


def test_two_spellings_become_one_person_everywhere(diwaniya, app, client):
    diwaniya.play("a", ["أحمد", *FOUR[1:]])
    with app.app_context():
        # The first release took these two spellings for two people.
        create_player(diwaniya.id, "احمد", namesake=True)
        db.session.commit()
    second, third = diwaniya.play("b", ["احمد", *FOUR[1:]]), diwaniya.play("a", ["احمد", *FOUR[1:]])
    diwaniya.change(third, agree_with_names(FOUR))
    kept, gone = diwaniya.ids["أحمد"], diwaniya.ids["احمد"]
    with app.app_context():
        rosters.mark(diwaniya.evening, gone, "here"), rosters.mark(diwaniya.evening, kept, "resting")
        revision = find_evening(diwaniya.evening).revision
    assert diwaniya.records()["أحمد"] == (1, 1)
    assert "one person? Merge them" in words(diwaniya.keeper.get(f"{diwaniya.url}/manage"))
    assert diwaniya.post(f"/players/{gone}/merge", into=kept).status_code == 422
    assert diwaniya.post(f"/players/{gone}/merge", into=kept, sure="yes").status_code == 303
    assert gone not in everything_stored(app)
    assert diwaniya.records()["أحمد"] == (1, 2)
    assert record_of(client, second)["players"][0] == "أحمد"
    assert client.get(f"/api/v1/matches/{third}/history").json["entries"][1]["before"]["players"][0] == "أحمد"
    assert [each["revision"] for each in client.get(f"/api/v1/matches/{second}/history").json["entries"]] == [1, 2]
    with app.app_context():
        evening = find_evening(diwaniya.evening)
    assert evening.revision > revision
    assert [each["presence"] for each in evening.roster["guests"] if each["id"] == kept] == ["resting"]


def test_two_who_sat_in_one_match_cannot_be_merged(diwaniya):
    diwaniya.play([points(10, 16)])
    before = everything_stored(diwaniya.app)
    reply = diwaniya.post(f"/players/{diwaniya.ids['Ali']}/merge", into=diwaniya.ids["Badr"], sure="yes")
    assert (reply.status_code, "sat in the same match" in reply.text) == (422, True)
    assert everything_stored(diwaniya.app) == before


def test_an_erased_name_leaves_nothing_and_his_matches_stay(diwaniya, app, client, tmp_path):
    match_id, left = diwaniya.play("a", ["Zaydoun", *FOUR[1:]]), diwaniya.play("a", ["Zaydoun", *FOUR[1:]])
    diwaniya.change(left, agree_with_names(FOUR))
    gone = diwaniya.ids["Zaydoun"]
    with app.app_context():
        rosters.mark(diwaniya.evening, gone, "here")
    diwaniya.ledger(), diwaniya.ledger(period="2026")
    assert diwaniya.post(f"/players/{gone}/delete").status_code == 422
    assert gone in everything_stored(app)
    diwaniya.post(f"/players/{gone}/delete", sure="yes")
    assert not re.search(f"{gone}|Zaydoun", everything_stored(app))
    assert not in_files(tmp_path, "Zaydoun")
    assert record_of(client, match_id)["players"] == ["", *FOUR[1:]]
    assert diwaniya.records()["Fahad"] == (2, 2)
    assert client.get(f"/e/{diwaniya.evening}").status_code == 200


def test_a_deleted_match_leaves_nothing(diwaniya, app, client):
    diwaniya.play("a")
    match_id = diwaniya.play("b")
    client.get(f"/m/{match_id}/keep/{head(app, match_id).key}")
    assert diwaniya.keeper.get(f"/m/{match_id}/delete").status_code == 200
    assert post(diwaniya.keeper, f"/m/{match_id}/delete").status_code == 422
    assert diwaniya.records()["Ali"] == (1, 2)
    post(diwaniya.keeper, f"/m/{match_id}/delete", sure="yes")
    assert match_id not in everything_stored(app)
    assert diwaniya.records()["Ali"] == (1, 1)


def test_a_lone_match_takes_its_names_and_unnamed_group_with_it(app, client):
    before = everything_stored(app)
    made = client.post("/api/v1/matches", json={"game": "baloot", "players": FOUR, "hands": [points(160, 0)]}).json
    assert post(client, f"/m/{made['id']}/delete", sure="yes").status_code == 403
    client.get(made["keep_url"])
    assert head(app, made["id"]).group_id not in client.get(f"/m/{made['id']}/delete").text
    assert post(client, f"/m/{made['id']}/delete", sure="yes").location == "/"
    assert everything_stored(app) == before


def test_a_guest_scorer_deletes_nothing(app, client):
    first = start(client)
    post(client, f"/m/{first}/hands", revision=1, request_id="x", hand='{"points": {"a": 160}}')
    second, guest = post(client, f"/m/{first}/next").location.rpartition("/")[2], app.test_client()
    guest.get(f"/m/{second}/keep/{head(app, second).key}")
    assert post(guest, f"/m/{first}/delete", sure="yes").status_code == 403
    assert post(guest, f"/m/{second}/delete", sure="yes").status_code == 403
    assert post(client, f"/m/{second}/delete", sure="yes").status_code == 303
    assert (head(app, second), head(app, first).id) == (None, first)


def test_a_deleted_group_leaves_nothing_and_spares_the_rest(app, client, tmp_path):
    Diwaniya(app, "Next door").play("a")
    before = everything_stored(app)
    diwaniya = Diwaniya(app, "ديوانية أحمد")
    match_id = diwaniya.play("a", ["Zaydoun", *FOUR[1:]])
    client.get(f"/m/{match_id}/keep/{head(app, match_id).key}")
    assert diwaniya.post("/delete", sure="yes", name="ديوانية").status_code == 422
    assert client.get(diwaniya.url).status_code == 200
    assert diwaniya.post("/delete", sure="yes", name="ديوانيه احمد").location == "/groups"
    assert everything_stored(app) == before
    assert not in_files(tmp_path, "Zaydoun")
    assert client.get(diwaniya.url).status_code == 404


def test_the_demonstration_is_filled_marked_and_loaded_once(app, client):
    asked = ["demo", "--lang", "en", "--host", "192.168.1.7", "--port", "8080"]
    first, again = (CliRunner().invoke(main, asked).output for _ in range(2))
    assert first == again
    url = re.search(r"http://192.168.1.7:8080(/g/\w+)", first)[1]
    for game in ("baloot", "kout"):
        home = client.get(f"{url}?lang=en&game={game}").text
        assert (home.count("data-player="), home.count('id="award-') >= 12) == (9, True)
    for path in {url, *re.findall(f'href="({url}/[^".]+|/e/\\w+)"', home)}:
        assert "invented" in words(client.get(path)).lower(), path
    with app.app_context():
        assert len(db.session.execute(db.metadata.tables["groups"].select()).all()) == 1


def test_standings_survive_an_archive_after_a_merge_and_an_erasure(diwaniya, tmp_path, monkeypatch):
    for first, side in (("Ali", "a"), ("Aly", "b"), ("Zaydoun", "a"), ("Aly", "a")):
        diwaniya.play(side, [first, *FOUR[1:]])
    diwaniya.post(f"/players/{diwaniya.ids['Aly']}/merge", into=diwaniya.ids["Ali"], sure="yes")
    diwaniya.post(f"/players/{diwaniya.ids['Zaydoun']}/delete", sure="yes")
    before, archive = diwaniya.ledger(), str(tmp_path / "archive.zip")
    assert CliRunner().invoke(main, ["export", "-o", archive]).exit_code == 0
    monkeypatch.setenv("QAID_DATA", str(tmp_path / "elsewhere"))
    assert CliRunner().invoke(main, ["import", archive]).exit_code == 0
    diwaniya.app = create_app({"TESTING": True})
    assert diwaniya.records()["Ali"] == (2, 3)
    assert diwaniya.ledger() == before
