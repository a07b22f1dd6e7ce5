"""Exporting in any format and importing, in any order and any number of times, changes no standing."""

import gzip
import json
from dataclasses import replace
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from referee.games import GAMES
from referee.sheet import fold
from scoring.formats.documents import MOST_UPLOAD
from scoring.formats.records import write_record
from scoring.play.invented import invented_match
from scoring.storage.database import db
from scoring.storage.diwaniyas import create_group
from scoring.storage.evenings.store import create_evening
from scoring.storage.groups.standings import catch_up, ledger_of
from scoring.storage.keepers import grant
from scoring.storage.matches.store import create_match
from scoring.storage.models import groups
from scoring.storage.players import create_player, group_names
from scoring.storage.transfer.archive.exporting import matches_of
from scoring.storage.transfer.erasing import delete_group
from scoring.web.transfer.importing import ROOM
from tests.support.large_group import large_group
from tests.support.stored_group import PHONE, Browser

# Two people share a name.
NAMES = ["سعد", "محمد", "محمد", "Ali", "=Bo", "فهد"]
FORMS = ["archive", "csv", "xlsx", "json", "evening"]
# Few seeds and dates, so that some matches are alike in all but their place in the file.
MATCHES = st.fixed_dictionaries(
    {
        "game": st.sampled_from(list(GAMES)),
        "seed": st.integers(0, 2),
        "seats": st.permutations(range(len(NAMES))),
        "played_at": st.sampled_from([None, "2024-03-01T00:00:00", "2024-03-01T23:30:00+03:00", "2025-01-05T21:00:00"]),
        "hands": st.sampled_from([None, None, 1]),
    }
)
phones = (f"{number:032x}" for number in count(1))


def new_group(phone):
    grant(phone, group_id := create_group())
    db.session.commit()
    return group_id


def played(phone, evenings):
    group_id = new_group(phone)
    people = [create_player(group_id, name, namesake=name in NAMES[:at]) for at, name in enumerate(NAMES)]
    for matches in evenings:
        evening_id = create_evening(group_id, "Asia/Kuwait")
        for each in matches:
            game = GAMES[each["game"]]
            seats = each["seats"][: game.seats(game.presets[game.default_preset])]
            record, _ = invented_match(Random(each["seed"]), game.name, [NAMES[at] for at in seats], [0] * len(seats))
            record = replace(record, hands=record.hands[: each["hands"]], played_at=each["played_at"])
            create_match(record, fold(record), group_id, evening_id, seats=[people[at] for at in seats])
    db.session.commit()
    return group_id, evening_id


def standings(app, group_id):
    """By name, since a copy has its own ids."""
    with app.app_context():
        catch_up(group_id)
        names, found = group_names(group_id), {"stored": len(list(matches_of(group_id)))}
        for game in GAMES:
            ledger = ledger_of(group_id, game)
            rows = ((names[who], tally, ledger["ratings"].get(who)) for who, tally in ledger["players"].items())
            found[game] = ledger["matches"], sorted(ledger["months"]), sorted(map(json.dumps, rows))
    return found


def exports(app, browser, group_id, evening_id):
    paths = {"archive": "export", "csv": "matches.csv", "xlsx": "matches.xlsx"}
    files = {form: browser.client.get(f"/g/{group_id}/{path}").data for form, path in paths.items()}
    files["evening"] = browser.client.get(f"/e/{evening_id}/matches.csv").data
    with app.app_context():
        files["json"] = json.dumps([write_record(each.record) for each in matches_of(group_id)]).encode()
    return files


@pytest.mark.parametrize("examples", [2, pytest.param(12, marks=pytest.mark.proof)])
def test_no_order_of_exports_and_imports_changes_a_standing(app, other, examples):
    @settings(
        max_examples=examples,
        deadline=None,
        derandomize=True,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.lists(st.lists(MATCHES, min_size=1, max_size=3), min_size=1, max_size=2),
        # A JSON record cannot tell two people of one name apart, and one evening is not the whole.
        st.sampled_from(FORMS[:3]),
        st.lists(
            st.tuples(st.sampled_from(FORMS), st.booleans(), st.booleans(), st.booleans()), min_size=2, max_size=5
        ),
    )
    def holds(evenings, first, later):
        phone = next(phones)
        with app.app_context():
            home, evening_id = played(phone, evenings)
        with other.app_context():
            away = new_group(phone)
        here, there = (app, Browser(app, phone), home), (other, Browser(other, phone), away)
        expected, files = standings(app, home), exports(*here, evening_id)
        assert expected["stored"] == sum(map(len, evenings))
        assert there[1].upload(files[first], away, store="").status_code < 400
        assert standings(other, away) == expected
        copies = files | {form: there[1].client.get(f"/g/{away}/matches.{form}").data for form in ("csv", "xlsx")}
        for form, at_home, from_copy, named in later:
            server, browser, group_id = here if at_home else there
            into = group_id if named or form == "archive" else None
            assert browser.upload((copies if from_copy else files)[form], into, store="").status_code == 200
            assert standings(server, group_id) == expected
        with other.app_context():
            delete_group(away)

    holds()


@pytest.mark.proof
@pytest.mark.parametrize("path", ["export", "matches.csv", "matches.xlsx"])
def test_a_large_groups_own_export_fits_the_page(app, other, path):
    """A hundredth of 5,000 matches must take no more than a hundredth of what the page allows."""
    large_group(app, 50, [invented_match(Random(seed), "baloot", NAMES[:4], [0] * 4) for seed in range(50)])
    with app.app_context():
        grant(PHONE, group_id := db.session.scalar(select(groups.c.id)))
        db.session.commit()
    data = Browser(app, PHONE).client.get(f"/g/{group_id}/{path}").data
    assert 100 * len(data) < MOST_UPLOAD
    assert path != "export" or 100 * len(gzip.decompress(data)) < ROOM.whole
    assert 'id="count-match">50<' in Browser(other).upload(data, store="").text
