"""From an empty page to the first call."""

import html
import re
from io import BytesIO

import pytest
from openpyxl import Workbook

from scoring.web.factory import create_app
from tests.support.group_keeper import words
from tests.support.tournament_organiser import Organiser, english, pairs


def field(organiser):
    return [(team.name, team.players) for team in organiser.run.tournament.teams]


def test_a_pasted_list_a_workbook_and_lone_players_make_one_field(app):
    book, file = Workbook(), BytesIO()
    for row in (["الفريق", "اللاعب 1", "اللاعب 2"], ["الذيابة", "علي", "بدر"]):
        book.active.append(row)
    book.save(file)
    file.seek(0)
    made = Organiser(app, "1- الصقور\n\n2- سعد وفهد", lone="Omar\nZaid\nNoor\nHadi", file=(file, "teams.xlsx"))
    assert field(made)[:3] == [("الصقور", ()), ("", ("سعد", "فهد")), ("الذيابة", ("علي", "بدر"))]
    assert sorted(name for _, players in field(made)[3:] for name in players) == ["Hadi", "Noor", "Omar", "Zaid"]


@pytest.mark.parametrize(
    ("form", "told"),
    [
        ({"teams": "Falcons"}, "at least two teams"),
        ({"teams": "Falcons\nfalcons"}, "entered twice"),
        ({"teams": "Falcons\na, b, c, d, e"}, "not one team of 2 players"),
        ({"teams": "Falcons\nWolves", "lone": "a\nb\nc"}, "lone players (3) does not divide"),
        ({"teams": "Falcons\nWolves", "tables": "0"}, "512"),
        ({"teams": "Falcons\nWolves", "hours": "many"}, "many"),
    ],
)
def test_a_refused_list_is_explained_and_kept(app, form, told):
    phone = english(app)
    reply = phone.post("/tournaments/new", kind="baloot", request_id="1", **form)
    assert reply.status_code == 422
    assert told in words(reply)
    assert f">{form['teams']}</textarea>" in reply.text
    assert "/desk" not in phone.get("/tournaments").text


@pytest.mark.parametrize("pasted", ["Wolves", "Tonight:\n1- Wolves"])
def test_a_refused_form_gives_back_the_teams_of_its_file_in_the_list(app, pasted):
    file = BytesIO(b"Cup Kings,Ali,Badr\n7 Stars (B),Saad,Fahad\nOmar,Zaid\nFalcons\n"), "teams.csv"
    reply = english(app).post("/tournaments/new", kind="baloot", teams=pasted, hours="2.5", file=file)
    listed = html.unescape(re.search('id="teams".*?>(.*?)</textarea>', reply.text, re.DOTALL)[1])
    named = [("Wolves", ()), ("Cup Kings", ("Ali", "Badr")), ("7 Stars (B)", ("Saad", "Fahad"))]
    assert field(Organiser(app, listed))[-5:] == [*named, ("", ("Omar", "Zaid")), ("Falcons", ())]


def test_a_form_sent_twice_makes_one_tournament_unless_it_was_changed(app):
    phone = english(app)
    sent = [phone.post("/tournaments/new", kind="baloot", request_id="1", teams=pairs(n)).location for n in (4, 4, 5)]
    assert sent[0] == sent[1] != sent[2]


@pytest.mark.parametrize(
    ("hours", "suggested"),
    [
        # A sitting is 35 minutes. Sixteen pairs on eight tables need four for a knockout, and fifteen for a league.
        (1, "Knockout Suggested About 2:20 h · 16 fixtures"),
        (4, "4 groups, top two advance Suggested About 3:30 h · 32 fixtures · at least 3 each"),
        (9, "League Suggested About 8:45 h · 120 fixtures"),
    ],
)
def test_the_format_is_suggested_from_the_teams_tables_and_hours(app, hours, suggested):
    assert suggested in Organiser(app, 16, hours=hours).reads("/desk")


def test_kout_agrees_its_target_at_the_draw_and_keeps_its_size_of_table(app):
    made = Organiser(app, "a, b, c\nd, e, f", kind="kout-6")
    assert 'name="rule.target"' in made.get("/desk").text
    made.does("/draw", **{"rule.target": "51", "rule.players": "4"})
    assert (made.run.tournament.rules["target"], made.run.tournament.team_size) == (51, 3)


def test_seeds_head_the_draw_and_the_rest_fall_by_lot(app):
    made = Organiser(app, 16).does("/teams/9", name="Top", seed=1).does("/teams/3", name="Second", seed=2)
    draws = [[name for name, _ in field(made.does("/draw"))] for _ in range(2)]
    assert [order[:2] for order in draws] == [["Top", "Second"]] * 2
    assert draws[0] != draws[1]
    assert "Made the draw again" in made.reads("/history")


def test_a_list_is_shown_as_it_is_read_before_it_is_taken(app):
    reply = english(app).post("/tournaments/entrants", kind="baloot", teams="🏆 Cup\n1- سعد وفهد ✅\n2- Falcons")
    assert words(reply).strip() == "Read as 2 teams سعد فهد Falcons Left out: Cup"


def test_before_the_start_a_team_with_no_bye_undoes_the_draw_and_play_settles_it(app):
    made = Organiser(app).does("/draw", format="0-0")
    stale = made.run.hall["numbering"]
    assert "made again" in made.agrees("/teams", teams="Latecomers")
    assert not made.run.hall["drawn"]
    assert "changed since this page" in made.is_refused("/teams/1", name="Wrong team", numbering=stale)
    phone, match_id = made.begins().scans(1)
    assert "Table 1" in words(made.post("/draw"))
    assert phone.record(match_id) == 200
    for path in ("/draw", "/teams/1/remove"):
        assert "Play has begun" in made.is_refused(path)


def test_teams_check_in_and_the_missing_are_removed(app):
    made = Organiser(app)
    assert "at least two teams" in made.is_refused("/teams/remove-missing")
    for team, here in ((1, "yes"), (2, "yes"), (4, "yes"), (2, "no")):
        made.does(f"/teams/{team}/check-in", here=here)
    assert "Checked in: 2 of 4" in made.reads("/teams")
    assert [name for name, _ in field(made.does("/teams/remove-missing"))] == ["Team001", "Team004"]


def test_a_substitute_plays_the_next_match_and_not_the_last(app):
    made = Organiser(app).begins()
    phone, first = made.scans(1)
    phone.record(first, 160)
    made.agrees("/fixtures/knockout-1-4/result", reason="paper", **{"score.1": 160, "score.4": 0})
    stays, leaves = made.run.tournament.teams[0].players
    made.does("/teams/1", name=made.name(1), player=[stays, "Saad"]).types("knockout-2-3", (152, 0))
    final = made.scans(next(table for table, key in made.tables.items() if key == "knockout-1-2"))[1]
    played = [phone.get(f"/api/v1/matches/{each}").json["record"]["players"][::2] for each in (first, final)]
    assert played == [[stays, leaves], [stays, "Saad"]]


def test_settings_hold_the_format_the_lengths_and_the_house_rules(app):
    made = Organiser(app, 6)
    assert "cannot fill 4 groups" in made.is_refused("/settings", tables=2, groups=4)
    made.arranges(name="Cup", groups=2, advance=1, **{"best_of.final": 3, "typed.target": "٢٠٠"}).does("/draw")
    tournament = made.run.tournament
    assert (tournament.groups, tournament.advance, tournament.best_of["final"]) == (2, 1, 3)
    phone, match_id = made.does("/start").scans(1)
    assert phone.get(f"/api/v1/matches/{match_id}").json["record"]["rules"]["target"] == 200


def test_a_league_over_many_nights_waits_for_each_round(app):
    made = Organiser(app).arranges(by_round="yes").begins("1-0")
    for key in made.tables.values():
        made.types(key, (152, 0))
    assert made.tables == {}
    assert "Open the next round: Round 2" in made.reads("/desk")
    assert len(made.does("/round/2").tables) == 2


def test_a_long_league_is_listed_some_rounds_at_a_time(app):
    made = Organiser(app, 52).begins("1-0")
    first = made.get("/fixtures").text
    rest = made.get("/fixtures" + re.search(r'id="later" href="(.+?)"', first)[1]).text
    listed = [re.findall(r'id="(groups-\d+-\d+)"', each) for each in (first, rest)]
    assert len(listed[0]) <= 1200
    assert len({*listed[0], *listed[1]}) == 52 * 51 // 2


def test_deleting_asks_first(app):
    made = Organiser(app).begins()
    _, match_id = made.scans(1)
    made.is_refused("/delete")
    made.does("/delete", sure="yes")
    assert [made.phone.get(path).status_code for path in (made.url, f"/w/{match_id}")] == [404, 404]


def test_the_pocket_edition_runs_on_typed_results_and_offers_no_other_phone(tmp_path):
    made = Organiser(create_app({"TESTING": True, "DATA_FOLDER": tmp_path / "pocket", "ALONE": True}))
    seen = [made.get("/desk").text, made.does("/draw", format="0-0").get("/desk").text]
    paths = ("", "/desk", "/teams", "/fixtures", "/fixtures/knockout-1-4", "/print", "/settings", "/history")
    seen += [made.does("/start").get(path).text for path in paths]
    assert re.findall(r'/share|/tv"|/cards|/sheet"|/keep/| TV', "".join(seen)) == []
    for key in ("knockout-1-4", "knockout-2-3", "knockout-3-4", "knockout-1-2"):
        made.types(key, (152, 90))
    assert f"Champions {made.name(1)}" in made.reads("/desk")


def test_a_team_named_after_one_player_lists_both(app):
    listed = Organiser(app, "Saad's Falcons: Saad, Fahad\nAli, Badr").reads("/teams")
    assert "Saad · Fahad" in listed
    assert listed.count("Badr") == 1
