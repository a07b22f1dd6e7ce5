"""Whatever has happened to its players or its file since, a match that comes in again is not counted again."""

import gzip
import json
import re

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import update

from scoring.storage.database import db
from scoring.storage.diwaniyas import diwaniyas_of, unnamed_of
from scoring.storage.evenings.defaults import usual_group
from scoring.storage.groups.seasons import save_season, seasons_of
from scoring.storage.migrations.versions import pair_names
from scoring.storage.models import matches
from tests.support.evening_keeper import Forms
from tests.support.stored_group import PHONE, add, change, stored
from tests.web.transfer.keeper import Keeper, counts, edited

ARABIC = {"Saad": "سعد", "Fahad": "فهد", "Omar": "عمر", "Nasser": "ناصر"}
COLUMNS = (
    "Date,Player 1,Player 2,Player 3,Player 4,Us,Them\n"
    "1/3/2026,Saad,Fahad,Omar,Nasser,158,96\n8/3/2026,Saad,Omar,Fahad,Nasser,110,160\n"
)
PAIRS = "Team 1,Team 2,Score 1,Score 2\nSaad & Fahad,Omar & Nasser,158,96\nSaad & Omar,Fahad & Nasser,110,160\n"
WINNERS = "Date,Winners,Losers\n1/3/2026,Saad & Fahad,Omar & Nasser\n1/3/2026,Fahad & Nasser,Saad & Omar\n"
SWEEP = {"contract": "sun", "buyer": "a", "kaboot": "a"}
PLAYED = {"game": "baloot", "players": list(ARABIC), "hands": [SWEEP, {"points": {"b": 88}}, SWEEP, SWEEP, SWEEP]}


@pytest.fixture
def keeper(app):
    return Keeper(app)


@pytest.mark.parametrize("sheet", [COLUMNS, PAIRS, WINNERS], ids=["columns", "pairs", "winners"])
@pytest.mark.parametrize("way", ["rename", "merge"])
def test_a_file_is_known_after_all_its_players_are_renamed_or_merged(keeper, sheet, way):
    keeper.bring(sheet)
    if way == "merge":
        keeper.bring("لنا,لهم\nسعد وفهد,عمر وناصر\n0,16")
    for old, new in ARABIC.items():
        getattr(keeper, way)(old, new)
    assert counts(keeper.bring(sheet)) == {"match": 0, "known": 2}
    assert keeper.wins() == {"فهد": 2, "سعد": 1, "ناصر": 1}
    assert not any(each.record.teams for each in keeper.matches())


@pytest.mark.parametrize(
    ("row", "totals", "winners"),
    [
        ("Saad & Fahad,Omar & Nasser,158-96", (158, 96), ["Saad", "Fahad"]),
        ("Omar & Nasser,Saad & Fahad,160-40", (160, 40), ["Omar", "Nasser"]),
        ("Omar & Nasser,Saad & Fahad,", (0, 0), ["Omar", "Nasser"]),
    ],
)
@pytest.mark.parametrize("was", ["", "152-0"])
def test_a_row_that_was_written_over_is_offered_as_a_correction(keeper, was, row, totals, winners):
    sheet = "Date,Winners,Losers,Score\n1/3/2026,{}\n1/3/2026,Ali & Bo,Cy & Di,152-8"
    keeper.bring(sheet.format(f"Saad & Fahad,Omar & Nasser,{was}"))
    assert counts(keeper.preview(sheet.format(row))) == {"match": 0, "differing": 1, "known": 1}
    keeper.bring(sheet.format(row), answers={0: "correct"})
    assert keeper.matches()[0].standing.totals == totals
    assert keeper.wins() == dict.fromkeys([*winners, "Ali", "Bo"], 1)
    assert counts(keeper.preview(sheet.format(row))) == {"match": 0, "known": 2}


def test_another_tables_match_of_the_same_second_is_another_match(other, keeper):
    there, empty = Keeper(other), {"game": "baloot", "played_at": "2026-03-01T21:30:07", "hands": []}
    for each, points in ((keeper, 26), (there, 16)):
        match_id = each.bring(json.dumps(empty)).location.removeprefix("/m/")
        with each.app.app_context():
            change(match_id, add(points={"a": points}))
    assert counts(there.bring(keeper.export("export"))) == {"match": 1}


def test_a_return_match_in_a_file_of_its_own_is_new(keeper):
    keeper.bring(WINNERS)
    assert counts(keeper.preview("Date,Winners,Losers\n1/3/2026,Omar & Nasser,Saad & Fahad")) == {"match": 1}


def test_a_spelling_that_was_mended_in_a_sheet_of_winners_makes_no_new_match(keeper):
    keeper.bring(WINNERS.replace("Nasser", "Naser"))
    assert counts(keeper.bring(WINNERS)) == {"match": 0, "known": 2}


def test_a_new_row_finds_a_player_by_his_former_name_until_he_is_erased(app, keeper):
    keeper.bring(COLUMNS)
    keeper.rename("Saad", "Sa3d")
    keeper.rename("Sa3d", "سعد")
    keeper.bring(grown := COLUMNS + "15/3/2026,Saad,Nasser,Omar,Fahad,152,40\n")
    assert (keeper.wins()["سعد"], len(keeper.players())) == (2, 4)
    keeper.erase("سعد")
    assert "Saad" not in json.dumps(stored(app))
    assert counts(keeper.bring(grown)) == {"match": 0, "known": 3}


def test_a_former_name_that_another_now_has_is_his(keeper):
    keeper.bring(COLUMNS)
    keeper.rename("Saad", "Old Saad")
    keeper.rename("Omar", "Saad")
    keeper.bring("Winners,Losers\nSaad & Ali,Bo & Cy")
    assert (keeper.wins()["Saad"], keeper.wins()["Old Saad"]) == (1, 1)


def renamed(preview):
    return [re.findall("\u2068(.*?)\u2069", hint) for hint in re.findall('renamed">(.*?)</p>', preview.text)]


def pass_round(keeper, first, *others):
    """Each takes the name of the one before him, and the first takes the last one's."""
    keeper.rename(first, "Spare")
    for old, new in zip([*others, "Spare"], [first, *others], strict=True):
        keeper.rename(old, new)


@pytest.mark.parametrize("sheet", [COLUMNS, PAIRS, WINNERS], ids=["columns", "pairs", "winners"])
@pytest.mark.parametrize("names", ["Saad Fahad", "Saad Omar", "Saad Omar Nasser", "Saad Fahad Omar Nasser"])
def test_a_file_is_known_after_its_players_swap_names(keeper, sheet, names):
    keeper.bring(sheet)
    pass_round(keeper, *names.split())
    assert counts(keeper.bring(sheet)) == {"match": 0, "known": 2}


def test_a_sheet_that_grows_keeps_its_own_names_for_the_players(keeper):
    keeper.bring(WINNERS)
    keeper.rename("Saad", "Saad Ali")
    keeper.rename("Omar", "Saad")
    grown = WINNERS + "2/3/2026,Saad & Nasser,Omar & Fahad"
    assert renamed(keeper.preview(grown)) == [["Saad", "Saad Ali"]]
    for added in (1, 0):
        assert counts(keeper.bring(grown))["match"] == added
    assert keeper.wins() == {"Saad Ali": 2, "Fahad": 2, "Nasser": 2}


def test_a_sheet_may_have_rows_from_before_a_swap_and_after_it(keeper):
    keeper.bring(WINNERS)
    pass_round(keeper, "Saad", "Omar")
    later = "".join(f"{day}/3/2026,Saad & Nasser,Omar & Fahad\n" for day in (2, 3, 4))
    assert renamed(keeper.preview("Date,Winners,Losers\n" + later)) == []
    keeper.bring("Date,Winners,Losers\n" + later)
    assert counts(keeper.bring(WINNERS + later)) == {"match": 0, "known": 5}
    assert keeper.wins() == {"Omar": 1, "Fahad": 2, "Nasser": 4, "Saad": 3}


def test_a_name_that_two_have_given_up_is_read_by_the_files_matches(keeper):
    keeper.bring(WINNERS)
    keeper.rename("Saad", "سعد")
    keeper.rename("Omar", "Saad")
    keeper.bring(later := "Date,Winners,Losers\n2/3/2026,Saad & Fahad,Ali & Nasser")
    keeper.rename("Saad", "عمر")
    assert [counts(keeper.bring(sheet))["match"] for sheet in (WINNERS, later)] == [0, 0]


def test_an_archive_joins_its_spreadsheet_after_a_swap(other, keeper):
    there = Keeper(other)
    for each in (keeper, there):
        each.bring(COLUMNS + "9/3/2026,Saad,Omar,Fahad,Nasser,40,152")
    pass_round(keeper, "Saad", "Omar", "Nasser")
    # Saad is now called Nasser, and Omar is called Saad.
    keeper.bring("Date,Winners,Losers\n2/3/2026,Nasser & Saad,Omar & Fahad")
    assert counts(there.bring(keeper.export("export")))["match"] == 1
    assert there.wins() == {"Saad": 2, "Fahad": 3, "Nasser": 2, "Omar": 1}


def test_winners_alone_are_told_apart_by_every_name_and_by_who_won(keeper):
    keeper.bring(WINNERS)
    for row in ("Omar & Nasser,Saad & Fahad", "Saad & Ali,Omar & Nasser"):
        assert counts(keeper.preview(f"Date,Winners,Losers\n1/3/2026,{row}")) == {"match": 1}
    assert counts(keeper.preview(WINNERS + WINNERS.split("\n")[1])) == {"match": 1, "known": 2}


@pytest.mark.parametrize("diwaniya", [None, "Made here"])
def test_an_archive_joins_its_own_spreadsheet(other, keeper, diwaniya):
    keeper.bring(COLUMNS)
    sheet = keeper.export()
    for old, new in ARABIC.items():
        keeper.rename(old, new)
    keeper.bring(json.dumps(PLAYED))
    there = Keeper(other, diwaniya)
    there.bring(sheet, from_home=True)
    for added in (1, 0):
        assert counts(there.bring(keeper.export("export"), from_home=True))["match"] == added
    assert there.wins() == {"Saad": 2, "Fahad": 2, "Omar": 1, "Nasser": 1}
    with other.app_context():
        assert ([each.name for each in diwaniyas_of(PHONE)], unnamed_of(PHONE, 5)) == ([diwaniya or "Thursday"], [])


def test_an_archive_brings_its_seasons_and_former_names_to_a_stored_diwaniya(app, other, keeper):
    keeper.bring(COLUMNS)
    there = Keeper(other, None)
    there.bring(keeper.export("export"))
    there.group = keeper.group
    keeper.rename("Saad", "سعد")
    with app.app_context():
        save_season(keeper.group, None, "Ramadan", "2026-02-18", "2026-03-19")
    there.bring(keeper.export("export"))
    there.bring("Winners,Losers\nسعد & Omar,Fahad & Nasser")
    assert (there.wins()["Saad"], len(there.players())) == (2, 4)
    with other.app_context():
        assert [each["name"] for each in seasons_of(there.group)] == ["Ramadan"]
    there.take_back()
    there.take_back()
    with other.app_context():
        assert seasons_of(there.group) == []


def turn_the_last_hand(rows):
    rows[6][1:3] = ["0", "88"]


def test_an_edited_export_is_offered_as_a_correction(keeper):
    keeper.bring(json.dumps(PLAYED))
    (before,), export = keeper.matches(), keeper.export()
    assert before.id in export.decode()
    changed = edited(export, turn_the_last_hand)
    assert counts(keeper.preview(changed)) == {"match": 0, "differing": 1}
    assert counts(keeper.bring(changed, answers={0: "keep"})) == {"match": 0, "known": 1}
    assert counts(keeper.bring(changed)) == {"match": 0, "advanced": 1}
    (after,) = keeper.matches()
    assert (after.id, after.standing.totals, after.lines[:4]) == (before.id, (132, 176), before.lines[:4])
    # The export from before the correction does not undo it, unless the keeper says so.
    keeper.bring(export)
    assert keeper.wins() == {"Fahad": 1, "Nasser": 1}
    keeper.take_back()
    assert keeper.matches()[0].lines == before.lines


def drop_the_second_hand(rows):
    del rows[3]
    rows[-1][1:3] = ["176", "0"]


def add_a_second_hand(rows):
    rows.insert(3, ["", "0", "16"])
    rows[-1][1:3] = ["176", "104"]


@pytest.mark.parametrize(("edit", "totals"), [(drop_the_second_hand, (176, 0)), (add_a_second_hand, (176, 104))])
def test_a_row_may_be_deleted_from_an_export_or_added_to_it(keeper, edit, totals):
    keeper.bring(json.dumps(PLAYED))
    keeper.bring(edited(keeper.export(), edit), answers={0: "correct"})
    assert [each.standing.totals for each in keeper.matches()] == [totals]


def test_the_home_page_asks_which_diwaniya_a_file_is_for(app, keeper):
    asked = keeper.upload(COLUMNS.encode(), game="baloot", store="")
    assert ({f"into-{keeper.group}", "alone"} <= Forms(asked.text).buttons.keys(), keeper.matches()) == (True, [])
    keeper.bring(COLUMNS, from_home=True)
    assert counts(keeper.bring(COLUMNS)) == {"match": 0, "known": 2}
    alone = keeper.press(keeper.upload((COLUMNS + "9/3/2026,A,B,C,D,152,0").encode()), "alone")
    keeper.press(keeper.press(alone, "game-baloot"), "store")
    assert [each.group_id == keeper.group for each in keeper.matches()] == [True, True, False]


def test_a_file_with_no_dates_leaves_the_phone_its_own_group(app):
    keeper = Keeper(app, None)
    match_id = keeper.client.post("/new/baloot", data={"csrf_token": keeper.token}).location.split("/")[2][:32]
    with app.app_context():
        change(match_id, add(points={"a": 16}))
    keeper.bring(PAIRS)
    with app.app_context():
        assert usual_group(PHONE) == keeper.matches()[0].group_id != keeper.matches()[-1].group_id


@pytest.mark.parametrize("form", ["matches.csv", "matches.xlsx", "export"])
def test_a_substitute_a_friendly_and_a_reported_result_travel(other, keeper, form):
    relieved = SWEEP | {"players": ["Ali", "Fahad", "Omar", "Nasser"]}
    record = PLAYED | {"hands": [SWEEP, relieved, SWEEP, SWEEP]}
    keeper.bring(json.dumps(record | {"hands": record["hands"][:1]}))
    others = [PLAYED | {"friendly": True, "hands": PLAYED["hands"][1:3], "stopped": {"winner": "leader"}}]
    others += [PLAYED | {"hands": [], "stopped": {"winner": "b", "reason": "reported"}}]
    assert counts(keeper.bring(json.dumps([record, *others]))) == {"match": 2, "advanced": 1}
    there = Keeper(other)
    for added in (3, 0):
        assert counts(there.bring(keeper.export(form)))["match"] == added
    assert there.wins() == keeper.wins() == {"Ali": 1, "Omar": 1, "Fahad": 2, "Nasser": 2}
    assert [each.record.friendly for each in there.matches()] == [False, True, False]
    assert len(there.players()) == 5


def test_an_old_archive_loses_the_team_names_that_were_only_pairs(other, keeper):
    keeper.bring(PAIRS)
    lines = [json.loads(line) for line in gzip.decompress(keeper.export("export")).splitlines()]
    names = [{"a": "Gone & Renamed", "b": "Omar & Nasser"}, {"a": "Falcons", "b": "Salt & Pepper"}]
    for match, teams in zip((line["match"] for line in lines if "match" in line), names, strict=True):
        match["setup"]["teams"] = teams
        del match["setup"]["friendly"], match["setup"]["replaced"]
    there = Keeper(other, None)
    there.bring("\n".join(map(json.dumps, [lines[0] | {"format": 2}, *lines[1:]])))
    assert [each.record.teams for each in there.matches()] == [{}, names[1]]


def test_upgrading_takes_away_the_team_names_that_were_only_pairs(app, keeper):
    keeper.bring(PAIRS)
    keeper.bring(json.dumps(PLAYED))
    pairs = {"a": "Gone & Renamed", "b": "Omar & Nasser"}
    names = [pairs, {"a": "Falcons", "b": "Eagles"}, pairs]
    with app.app_context():
        for match, teams in zip(keeper.matches(), names, strict=True):
            db.session.execute(update(matches).filter_by(id=match.id).values(setup=match.setup | {"teams": teams}))
        with Operations.context(MigrationContext.configure(db.session.connection())):
            pair_names.upgrade()
        db.session.commit()
    # The last was scored hand by hand, so its table chose those names.
    assert [each.record.teams for each in keeper.matches()] == [{}, *names[1:]]
