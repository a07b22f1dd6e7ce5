from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from referee.games import GAMES
from referee.rulings import Ruling, Step
from referee.sides import Score
from tests.support.api import Program, sun


def test_a_release_that_scores_otherwise_leaves_stored_hands_alone(client, monkeypatch):
    program = Program(client, hands=[sun(67), sun(90), sun(100)])
    ruling = Ruling("adjust", (Step("sun_never_doubled", points=Score(1, 0)),))
    monkeypatch.setitem(GAMES, "baloot", replace(GAMES["baloot"], score=lambda hand, rules: ruling))
    assert program.totals == (52, 26)
    program.write("DELETE", "/1")
    assert program.totals == (38, 14)
    program.write("PUT", "/1", hand=sun(70))
    assert program.totals == (21, 6)


def test_of_many_writers_from_one_revision_one_wins(app, client):
    program = Program(client)

    def add(number):
        body = {"revision": 1, "request_id": f"writer-{number}", "hand": sun(67)}
        headers = {"Authorization": f"Bearer {program.key}"}
        return app.test_client().post(f"{program.url}/hands", json=body, headers=headers).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(add, range(8))) == [201] + [409] * 7
    assert program.totals == (14, 12)
