"""A large hall's boards, which a real server shares between spectators and has drawn aside."""

import json

from tests.support.server import Server
from tests.support.wire import Wire, eventually


def test_a_large_halls_board_is_shared_and_still_follows_the_results(tmp_path):
    record = {"game": "baloot", "teams": [{"name": f"Pair {number}"} for number in range(1, 129)]}
    with Server(tmp_path) as server, Wire(server.port) as wire:
        made = wire.ask("POST", "/api/v1/tournaments", json.dumps(record)).json
        assert b"Pair 128" not in wire.get(f"/t/{made['id']}?view=now").body
        board = f"/t/{made['id']}/board/en/now"
        first = wire.get(board)
        assert b"Pair 128" in first.body
        assert "Set-Cookie" not in first.headers
        shown = f"{board}?shown={first.headers['Qaid-Board']}"
        assert wire.get(shown).status == 204
        result = {"phase": "knockout", "teams": [128, 1], "scores": [[152, 7]]}
        body = json.dumps({"revision": 1, "request_id": "one", "result": result})
        wire.ask("PUT", f"/api/v1/tournaments/{made['id']}/results", body, {"Authorization": f"Bearer {made['key']}"})
        assert b"Pair 128" not in eventually(lambda: wire.get(shown).body)
        assert wire.get(f"/t/{'0' * 32}/board/en/bracket").status == 404
