"""Uploads and downloads, and what an uploaded archive may not do."""

import gzip
import html
import json
import re
from itertools import product

import pytest

from scoring.storage.database import db
from scoring.storage.diwaniyas import create_group, find_group, name_group
from scoring.storage.groups.past import match_count, past_matches
from scoring.storage.groups.people import add_player
from scoring.storage.groups.standings import catch_up
from scoring.storage.keepers import change_keys, grant
from scoring.storage.matches.store import find_match
from scoring.storage.players import group_names
from scoring.storage.transfer.erasing import delete_group, delete_match
from scoring.web.transfer import importing, previews
from tests.support.match_files import read_matches
from tests.support.stored_group import NAMES, PHONE, Browser, exported, packed, play, stored, unpacked

STRANGER = "5" * 32
CSV = "لهم;لنا\n12;14\n16;\n".encode("cp1256")


@pytest.fixture
def own_group(app):
    """A diwaniya that the stranger keeps."""
    with app.app_context():
        name_group(group_id := create_group(), "Another")
        add_player(group_id, NAMES[0])
        grant(STRANGER, group_id)
        db.session.commit()
    return group_id


@pytest.fixture
def foreign(other):
    """An archive from another installation, as lines to be tampered with."""
    with other.app_context():
        group_id = play()["group"]
    return unpacked(exported(other, group_id))


def first(lines, kind):
    return next(line[kind] for line in lines if kind in line)


def test_a_match_and_an_evening_download_as_csv_that_reads_back(app, ids, client):
    reply = client.get(f"/m/{ids['baloot']}/sheet.csv")
    assert (reply.mimetype, reply.headers["Content-Disposition"][-4:]) == ("text/csv", ".csv")
    with app.app_context():
        match = find_match(ids["baloot"])
        kout = find_match(ids["kout"])
    assert list(read_matches(reply.data)) == [(match.record, match.sheet)]
    assert list(read_matches(client.get(f"/m/{ids['kout']}/sheet.xlsx").data)) == [(kout.record, kout.sheet)]
    evening = client.get(f"/e/{ids['evening']}/matches.csv").data
    assert [sheet.standing.winner for _, sheet in read_matches(evening)] == ["a", "b", None]
    # An id lets its holder watch, and no more.
    assert set(re.findall("[0-9a-f]{32}", evening.decode())) == {ids[name] for name in ("baloot", "bawn", "kout")}


def test_only_its_keeper_takes_a_group_out(app, ids, own_group):
    for path in ("/g/{}/export", "/g/{}/matches.csv", "/g/{}/matches.xlsx", "/import?group={}"):
        assert Browser(app, STRANGER).client.get(path.format(ids["group"])).status_code == 403
        assert Browser(app, PHONE).client.get(path.format(ids["group"])).status_code == 200


def test_a_group_moves_to_another_server_with_its_links(app, ids, own_group, other):
    data = Browser(app, PHONE).client.get(f"/g/{ids['group']}/export").data
    assert not re.search(f"{own_group}|{PHONE}".encode(), gzip.decompress(data))
    there = Browser(other)
    assert f"/g/{ids['group']}" in there.upload(data).text
    assert there.client.get(f"/g/{ids['group']}/export").data == data
    assert there.client.get(f"/m/{ids['kout']}/setup").status_code == 200
    before = stored(other)
    assert "Nothing new" in there.upload(data).text
    assert stored(other) == before


def test_an_archive_with_a_withdrawn_key_opens_nothing(app, ids):
    data = exported(app, ids["group"])
    with app.app_context():
        change_keys(ids["group"], PHONE)
        delete_match(find_match(ids["kout"]))
    before = stored(app)
    assert Browser(app, STRANGER).upload(data).status_code == 403
    assert Browser(app, STRANGER).upload(data, ids["group"]).status_code == 403
    assert stored(app) == before
    assert Browser(app, PHONE).upload(data).status_code == 200
    assert len(stored(app)["matches"]) == 3


def test_an_archive_cannot_take_an_id_from_another_group(app, ids, foreign):
    with app.app_context():
        taken = [ids["group"], ids["evening"], ids["kout"], next(iter(group_names(ids["group"])))]
    before, browser = stored(app), Browser(app, STRANGER)
    posing = [(first(foreign, kind)["id"], foreign) for kind in ("group", "evening", "match", "player")]
    seated = first(foreign, "match")["setup"]["seats"][0]
    posing.append((seated, [line for line in foreign if line.get("player", {}).get("id") != seated]))
    for theirs, (own, lines) in product(taken, posing):
        assert browser.upload(packed(lines).replace(own.encode(), theirs.encode())).status_code == 403
    assert stored(app) == before


def test_a_match_cannot_join_an_evening_outside_its_archive(app, ids, foreign):
    first(foreign, "match")["evening_id"] = ids["evening"]
    before = stored(app)
    assert Browser(app, STRANGER).upload(packed(foreign)).status_code == 422
    assert stored(app) == before


def test_an_upload_grants_nothing_to_other_phones(app, foreign):
    first(foreign, "group")["keepers"] = [PHONE]
    assert Browser(app, STRANGER).upload(packed(foreign)).status_code == 200
    assert {json.loads(row)["phone"] for row in stored(app)["keepers"]} == {STRANGER}


def test_another_groups_archive_is_copied_in_once(app, ids, own_group):
    data, browser = exported(app, ids["group"]), Browser(app, STRANGER)
    assert browser.upload(data, own_group).status_code == 200
    assert exported(app, ids["group"]) == data
    once = stored(app)
    assert browser.upload(data, own_group).status_code == 200
    assert stored(app) == once
    assert browser.client.get(f"/g/{ids['group']}/export").status_code == 403
    copied = gzip.decompress(exported(app, own_group)).decode()
    assert not any(each in copied for each in ids.values())
    with app.app_context():
        delete_group(ids["group"])
        catch_up(own_group)
        assert sorted(group_names(own_group).values()) == sorted(NAMES[:6])
        assert [match.players for match, _ in past_matches(own_group, 5)][-1] == tuple(NAMES[:4])
        assert find_group(own_group).name == "Another"


def test_invented_people_cannot_join_a_real_group(app, own_group, foreign):
    first(foreign, "group")["invented"] = True
    assert Browser(app, STRANGER).upload(packed(foreign), own_group).status_code == 422


def test_a_csv_is_shown_before_it_is_stored_and_stored_once(app):
    browser = Browser(app)
    asked = browser.upload(CSV).text
    form = {"csrf_token": browser.token, "carried": html.unescape(re.search('"carried" value="(.+?)"', asked)[1])}
    preview = browser.client.post("/import", data=form | {"game": "baloot"})
    assert re.findall(r"<td.*?>(\d+)</td>", preview.text) == ["14", "12", "0", "16", "14", "28"]
    assert not stored(app)["matches"]
    form |= {"game": "baloot", "store": "", "typed.target": "100"}
    table = browser.client.post("/import", data=form).location
    match = browser.client.get(table.replace("/m/", "/api/v1/matches/")).json
    assert (match["sheet"]["totals"], match["record"]["rules"]["target"]) == ({"a": 14, "b": 28}, 100)
    assert browser.client.get(f"{table}/setup").status_code == 200
    assert "Nothing new" in browser.client.post("/import", data=form).text
    assert len(stored(app)["matches"]) == 1


def test_a_csv_goes_by_its_groups_house_rules(app, ids):
    table = Browser(app, PHONE).upload(b"us,them\n5,\n", ids["group"], game="kout", store="").location
    with app.app_context():
        match = find_match(table.removeprefix("/m/"))
    assert (match.group_id, match.standing.rules["target"]) == (ids["group"], 51)


def test_records_join_a_group_evening_by_evening(app, own_group):
    times = ["2026-03-01T23:30", "2026-03-02T00:30", "2026-03-08T21:00"]
    record = {"game": "baloot", "players": NAMES[:4], "hands": [{"points": {"a": 14, "b": 12}}]}
    data = "\n".join(json.dumps(record | {"played_at": at}) for at in times)
    assert Browser(app, STRANGER).upload(data.encode(), own_group, store="").status_code == 200
    with app.app_context():
        assert (match_count(own_group), len(group_names(own_group))) == (3, 4)
    assert len(stored(app)["evenings"]) == 2


def test_one_bad_match_stops_the_whole_file(app):
    reply = Browser(app).upload(b"us,them\n14,12\nus,them\n<i>,0\n", game="baloot", store="")
    assert (reply.status_code, "Row 4" in reply.text, "<i>" in reply.text) == (422, True, False)
    assert not any(stored(app).values())


def test_only_this_page_takes_a_large_body(app, foreign):
    browser = Browser(app)
    large = packed(foreign) + b" " * (2 << 20)
    assert browser.upload(large).status_code == 200
    assert browser.client.post("/api/v1/matches", data=large).status_code == 413
    assert browser.upload(b" " * (importing.MOST_UPLOAD + 1)).status_code == 413
    bomb = {"csrf_token": browser.token, "carried": previews.packed(b" " * (importing.MOST_UPLOAD + 1))}
    assert browser.client.post("/import", data=bomb).status_code == 413


def test_an_upload_unpacks_only_so_far(app, foreign, monkeypatch):
    room = importing.ROOM
    for limit in ({"whole": 5000}, {"line": 5000}, {"lines": 5}, {"groups": 0}):
        monkeypatch.setattr(importing, "ROOM", room._replace(**limit))
        reply = Browser(app).upload(gzip.compress(packed(foreign)))
        assert (reply.status_code, "too large" in reply.text) == (413, True)
    assert not any(stored(app).values())
