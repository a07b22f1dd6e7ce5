"""The tournament routes, as the public interface words them."""

import uuid

import pytest

from tests.support.group_keeper import words

URL = "/api/v1/tournaments"
RECORD = {"game": "baloot", "teams": [{"name": "الصقور", "players": ["سعد", "فهد"]}, *({"name": n} for n in "BCD")]}


def won(first, second, phase="knockout"):
    return {"phase": phase, "teams": [first, second], "scores": [[152, 90]]}


def codes(reply):
    return reply.status_code, [error["code"] for error in reply.json["errors"]]


@pytest.fixture
def made(client):
    reply = client.post(URL, json=RECORD)
    assert reply.status_code == 201
    return reply.json


@pytest.fixture
def read(client, made):
    return lambda: client.get(f"{URL}/{made['id']}").json


@pytest.fixture
def put(client, made, read):
    def send(result, key=made["key"], **fields):
        body = {"revision": read()["revision"], "request_id": str(uuid.uuid4()), "result": result} | fields
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return client.put(f"{URL}/{made['id']}/results?lang=en", json=body, headers=headers)

    return send


def test_it_is_stored_as_drawn_and_only_its_maker_is_given_the_key(client, made, read):
    assert read() == {name: value for name, value in made.items() if name not in ("key", "keep_url")}
    assert made["record"]["teams"] == RECORD["teams"]
    assert made["progress"]["bracket"] == [[[1, 4], [2, 3]], [[None, None]]]
    assert "الصقور" in words(client.get(made["watch_url"]))
    assert client.get(made["keep_url"], follow_redirects=True).request.path.endswith("/desk")
    assert client.post(URL, json=made["record"]).json["record"] == made["record"]


def test_results_lead_to_the_cup_and_each_replaces_its_fixtures(put):
    replies = [put(result) for result in (won(4, 1), won(1, 4), won(3, 2), won(3, 1))]
    assert [(reply.status_code, reply.json["revision"]) for reply in replies] == [(200, n) for n in (2, 3, 4, 5)]
    assert replies[-1].json["progress"]["places"] == [3, 1, None]
    assert replies[-1].json["record"]["results"] == [won(1, 4), won(3, 2), won(3, 1)]


def test_a_correction_names_the_fixture_in_its_way_and_passes_once_that_is_cleared(put):
    for result in (won(1, 4), won(2, 3), won(1, 2)):
        put(result)
    refused = put(won(3, 2))
    assert codes(refused) == (422, ["clear_first"])
    assert "الصقور\u2069 against \u2068B" in refused.json["errors"][0]["text"]
    assert put(won(2, 3) | {"scores": [[160, 0]]}).json["progress"]["places"] == [1, 2, None]
    assert put({"phase": "knockout", "teams": [2, 1]}).json["progress"]["places"] == [None] * 3
    assert put(won(3, 2)).json["progress"]["bracket"][1] == [[1, 3]]


def test_a_retry_changes_nothing_and_a_stale_revision_is_a_conflict(put, read):
    first = put(won(1, 4), request_id="once").json
    for carried in (won(1, 4), won(4, 1), "nonsense"):
        again = put(carried, request_id="once", revision=1)
        assert (again.status_code, again.json) == (200, first)
    assert put(won(2, 3), revision=1).status_code == 409
    assert read() == first


def test_a_refused_write_changes_nothing(put, read):
    before = read()
    assert [put(won(1, 4), key=key).status_code for key in ("", "0" * 32)] == [401, 403]
    assert codes(put(won(1, 2))) == codes(put(won(1, 4, "groups"))) == (422, ["no_such_fixture"])
    assert codes(put(won(1, 4) | {"scores": [[90, 90]]})) == (422, ["equal_totals"])
    assert codes(put(won(1, 4) | {"winner": 1})) == (422, ["unknown_field"])
    assert [put(result).status_code for result in (None, [], {"teams": [1, 4]}, "x" * 2**21)] == [422, 422, 422, 413]
    assert read() == before


def test_a_record_that_cannot_stand_and_an_unknown_id_are_refused(client):
    assert codes(client.post(URL, json=RECORD | {"groups": 3})) == (422, ["group_too_small"])
    assert codes(client.post(URL, json=RECORD | {"results": [won(1, 2)]})) == (422, ["no_such_fixture"])
    assert client.post(URL, data="{").json["errors"]
    assert codes(client.get(f"{URL}/{'0' * 32}")) == codes(client.get(f"{URL}/x")) == (404, ["no_such_tournament"])
