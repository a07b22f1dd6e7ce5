"""A knockout of eight as release 1.1.0 stored it.

Table 1 was conceded at 14 to 12 by the side behind. Table 2 stood at 26 to 0 when 152 to 80 was typed over it. Table 3
stood at 0 to 44 when it was forfeited. Table 4 stands at 16 to 10, and has called the referee.
"""

import gzip
from pathlib import Path

import pytest
from sqlalchemy import select

from scoring.play.tournaments import changes, organising
from scoring.play.tournaments.sheets import final_totals
from scoring.storage.database import db
from scoring.storage.matches.store import find_match
from scoring.storage.models import tournaments
from scoring.storage.tournaments.store import in_play, must_find
from scoring.storage.tournaments.writing import Asker, write
from scoring.storage.transfer.erasing import erase_player
from tests.support.group_keeper import everything_stored
from tests.support.stored_group import add, change, exported, imported, new_app, stored
from tests.support.tournaments import won_by_first_drawn

FOLDER = Path(__file__).with_name("release_1")
KEYS = ("knockout-1-8", "knockout-4-5", "knockout-2-7", "knockout-3-6")


@pytest.mark.parametrize("source", [pytest.param("database", marks=pytest.mark.sqlite), "archive"])
def test_it_opens_whole_and_its_fixtures_reopen_as_they_were_played_and_it_goes_on(source, tmp_path):
    if source == "database":
        (tmp_path / "qaid.db").write_bytes(gzip.decompress((FOLDER / "qaid.db.gz").read_bytes()))
    app = new_app(tmp_path)
    assert imported(app, (FOLDER / "archive.qaid").read_bytes()).counts["match"] == (0 if source == "database" else 4)
    with app.app_context():
        run = must_find(db.session.scalar(select(tournaments.c.id)))
        write(run.id, Asker("organiser"), organising.check_in, 1, True)
        sheets = [find_match(run.hall["sheets"][key][0]) for key in KEYS]
        assert [tuple(final_totals(each)) for each in sheets] == [(14, 12), (152, 80), (0, 44), (16, 10)]
        assert [run.fixture(key).scores for key in KEYS] == [((14, 12),), ((152, 80),), (), ()]
        assert not any(each.setup["friendly"] for each in sheets)
        assert sheets[0].teams == {"a": run.tournament.label(1), "b": run.tournament.label(8)}
        assert [(key, call["table"]) for key, call in run.hall["calls"].items()] == [(KEYS[3], 4)]

        for key in KEYS[1:3]:
            run = write(run.id, Asker("organiser"), changes.reopen, key, "why")
        reopened = in_play(run, KEYS[1:3]).values()
        assert [(each.score, each.match.standing.over) for each in reopened] == [((26, 0), False), ((0, 44), False)]
        for hand in [add(contract="sun", buyer="a", kaboot="a")] * 4:
            change(sheets[3].id, hand)
        run = write(
            run.id,
            Asker("referee"),
            changes.confirm,
            KEYS[3],
            sheets[3].id,
            find_match(sheets[3].id).revision,
            referee=True,
        )
        assert run.fixture(KEYS[3]).scores == ((16 + 4 * 44, 10),)
        while run.hall["sittings"]:
            run = write(
                run.id, Asker("referee"), changes.enter_result, won_by_first_drawn(run.fixture(run.seated()[0][1]))
            )
        assert run.progress.places[:2] == [1, 2]
        team = run.tournament.teams[0]
        erase_player(run.group_id, team.player_ids[0])
    assert team.players[0] not in everything_stored(app)
    imported(again := new_app(tmp_path / "again"), exported(app))
    assert stored(again) == stored(app)
