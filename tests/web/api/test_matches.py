import pytest

from tests.support.api import Program, hokum, points, sun


def codes(response):
    return [error["code"] for error in response.json["errors"]]


def test_a_new_match_gives_its_key_once(client):
    made = client.post("/api/v1/matches", json={"game": "baloot", "hands": [sun(67)]})
    assert made.status_code == 201
    assert made.json["sheet"]["totals"] == {"a": 14, "b": 12}
    assert made.json["key"] in made.json["keep_url"]
    for url in (f"/api/v1/matches/{made.json['id']}", f"/api/v1/matches/{made.json['id']}/history"):
        assert made.json["key"] not in client.get(url).text
    watching = client.get(made.json["watch_url"])
    assert watching.status_code == 200
    assert made.json["key"] not in watching.text


def test_adding_amending_and_removing(client):
    program = Program(client)
    assert program.add(sun(67)).status_code == 201
    assert program.add(hokum(100, "b")).status_code == 201
    assert program.totals == (20, 22)
    assert program.write("PUT", "/1", hand=sun(90)).status_code == 200
    assert program.totals == (24, 18)
    assert program.write("DELETE", "/1").status_code == 200
    assert program.totals == (6, 10)
    assert [entry["kind"] for entry in program.history] == ["create", "add", "add", "amend", "remove"]
    amendment = program.history[3]
    assert (amendment["before"]["hand"], amendment["after"]["hand"]) == (sun(67), sun(90))


@pytest.mark.parametrize(("method", "path"), [("POST", ""), ("PUT", "/1"), ("DELETE", "/1")])
def test_a_retry_changes_nothing_and_a_stale_write_conflicts(client, method, path):
    program = Program(client, hands=[sun(67), sun(70)])
    body = {"revision": program.match["revision"], **({} if method == "DELETE" else {"hand": sun(90)})}
    first = program.write(method, path, request_id="once", **body)
    again = program.write(method, path, request_id="once", **body)
    assert (again.status_code, again.json) == (200, first.json)
    assert program.write(method, path, **body).status_code == 409
    assert program.match == first.json


def test_the_winning_hand_can_be_retried_but_not_followed(client):
    program = Program(client, start={"a": 150})
    assert program.add(sun(67), request_id="win").json["sheet"]["winner"] == "a"
    assert program.add(sun(67), request_id="win").status_code == 200
    late = program.add(sun(67))
    assert (late.status_code, codes(late)) == (422, ["match_over"])
    assert program.write("DELETE", "/1").json["sheet"]["winner"] is None


def test_a_refused_hand_uses_up_neither_revision_nor_request_id(client):
    program = Program(client)
    before = program.match
    refused = program.add(sun(131), request_id="mine")
    assert (refused.status_code, codes(refused)) == (422, ["count_out_of_range"])
    assert program.match == before
    assert program.add(sun(113), request_id="mine").status_code == 201


def test_a_correction_that_ends_the_match_early_keeps_the_later_hands(client):
    program = Program(client, hands=[points(10, 16), points(14, 12)], start={"a": 120})
    sheet = program.write("PUT", "/1", hand=points(44, 0)).json["sheet"]
    assert [row["counted"] for row in sheet["hands"]] == [True, False]
    assert sheet["totals"] == {"a": 164, "b": 0}


@pytest.mark.parametrize(("header", "status"), [(None, 401), ("Basic abc", 401), ("Bearer é", 403), ("Bearer 0", 403)])
def test_a_write_needs_the_key(client, header, status):
    program = Program(client)
    client.get(f"/m/{program.id}/keep/{program.key}")
    body = {"revision": 1, "request_id": "x", "hand": sun(67)}
    response = client.post(f"{program.url}/hands", json=body, headers={"Authorization": header} if header else {})
    assert response.status_code == status
    assert program.totals == (0, 0)


@pytest.mark.parametrize(
    "body",
    [{"revision": "soon"}, {"revision": 10**30}, {"revision": None}, {"request_id": ""}, {"request_id": "x" * 201}],
)
def test_a_malformed_write_names_its_field(client, body):
    response = Program(client).add(sun(67), **body)
    assert (response.status_code, response.json["errors"][0]["field"]) == (422, next(iter(body)))


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_hand_that_is_not_there(client, number):
    assert Program(client, hands=[sun(67)]).write("DELETE", f"/{number}").status_code == 404


def test_every_refusal_is_json_in_the_asked_language(client):
    assert client.post("/api/v1/matches", data="{").status_code == 400
    assert client.post("/api/v1/matches", data=" " * 1_100_000).status_code == 413
    assert codes(client.get("/api/v1/nothing")) == ["no_such_page"]
    assert codes(client.delete("/api/v1/matches")) == ["wrong_method"]
    missing = f"/api/v1/matches/{'0' * 32}"
    assert client.get(f"{missing}?lang=en").json["errors"][0]["text"].isascii()
    assert not client.get(missing).json["errors"][0]["text"].isascii()


def test_a_stored_record_comes_back_whole(client):
    given = {
        "teams": {"a": "الصقور", "b": "Falcons"},
        "players": ["سعد", "فهد", "سعد", "Ali"],
        "played_at": "2026-03-01T21:30:00+03:00",
        "dealer": 2,
        "start": {"a": 52, "b": 52},
        "hands": [sun(67, note="ملاحظة", seat=3), {"redeal": "passed", "rules": {"level": "strict"}}],
    }
    match = Program(client, **given).match
    assert {name: match["record"][name] for name in given} == given
    assert client.post("/api/v1/matches", json=match["record"]).json["sheet"] == match["sheet"]
