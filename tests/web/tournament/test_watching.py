"""What players, spectators and the TV are shown."""

import re

import pytest

from tests.support.group_keeper import words
from tests.support.tournament_organiser import Organiser, english


def slides(made):
    return re.findall(r'data-kind="(\w+)"', made.get("/tv").text)


def test_each_team_is_told_where_and_whom_it_plays_next(app):
    made = Organiser(app, 8, tables=1).begins().types("knockout-1-8", (152, 0))
    told = re.findall(
        r"<strong>(.*?)</strong>(.*?)</p>", re.sub("[\u2066-\u2069]", "", made.get("/board/en/mine").text)
    )
    assert told[3] == ("Table 1", f"against {made.name(5)} · Quarter-finals")
    assert told[1] == ("Waiting to be called", f"against {made.name(7)} · Quarter-finals")
    assert (told[0][0], told[7][0]) == ("Waiting for your opponents", "No more fixtures. Well played!")


def test_a_board_is_sent_again_only_when_it_has_changed(app):
    made, watcher = Organiser(app).begins(), english(app)
    phone, match_id = made.scans(1)
    address = f"{made.url}/board/en/now"
    address += f"?shown={watcher.get(address).headers['Qaid-Board']}"
    assert watcher.get(address).status_code == 204
    phone.record(match_id, 26)
    assert f"{made.name(1)} 26 {made.name(4)} 0" in words(watcher.get(address))


def test_the_tv_goes_from_the_field_through_the_draw_and_play_to_the_podium(app):
    made = Organiser(app, 4, tables=1)
    assert slides(made) == ["field"]
    assert slides(made.does("/draw", format="2-1")) == ["groups"]
    assert 'id="revealing"' in made.get("/tv").text
    assert slides(made.does("/start")) == ["tables", "calls", "groups"]
    assert 'id="revealing"' not in made.get("/tv").text
    assert slides(made.types("groups-1-4", (152, 0)).types("groups-2-3", (152, 0))) == ["tables", "bracket"]
    assert slides(made.types("knockout-1-2", (0, 152))) == ["podium", "bracket"]
    assert f"Champions {made.name(2)}" in made.reads("/tv")


def test_a_tv_without_scripts_is_given_one_slide_and_the_address_of_the_next(app):
    made = Organiser(app, 4, tables=1).begins()
    shown = [made.get(f"/tv?slide={number}").text for number in range(3)]
    assert [re.findall(r'data-kind="(\w+)"', each) for each in shown] == [["tables"], ["calls"], ["bracket"]]
    assert [re.search(r"url=\?slide=(\d)", each)[1] for each in shown] == ["1", "2", "0"]


def test_a_tv_is_paired_by_its_code(app):
    made, tv = Organiser(app), app.test_client()
    screen = tv.get("/tv").location
    code = re.search(r'id="code"[^>]*>([\d ]+)<', tv.get(screen).text)[1]
    made.does("/share/tv", code=code)
    assert tv.get(screen).location == f"{made.url}/tv?lang=en"


@pytest.mark.parametrize(("teams", "format"), [(2, "0-0"), (5, "0-0"), (3, "1-0"), (5, "1-2"), (5, "2-0"), (7, "3-2")])
def test_every_page_opens_at_every_stage_and_names_stay_text(app, teams, format):
    made = Organiser(app, "\n".join(f'<i>"{{{number}}}' for number in range(teams)), name="<i>")
    watched = ["?view=" + view for view in ("now", "groups", "bracket", "fixtures")]
    paths = [*watched, *(f"/{each}?" for each in ("tv", "desk", "teams", "teams/1", "fixtures", "print", "history"))]

    def look(lang, *more):
        for path in (*paths, "/settings?", "/share?", *more):
            assert "<i>" not in made.get(f"{path}&lang={lang}").text, path

    look("ar")
    key = made.begins(format).tables[1]
    look("en", f"/fixtures/{key}?")
    made.does(f"/fixtures/{key}/result", absent=key.split("-")[1:], reason="Nobody came")
    look("ar", f"/fixtures/{key}?")
    while made.tables:
        made.types(next(iter(made.tables.values())), (152, 90))
    look("en")
    assert "The tournament is over" in made.reads("/desk")


def test_the_podium_shows_its_players_emblems_even_if_chosen_after_the_final(app, diwaniya):
    made = Organiser(app, 2, english(app).opens(f"{diwaniya.url}/keep/{diwaniya.key}"), group=diwaniya.id)
    made.begins().types("knockout-1-2", (152, 90))
    assert "#falcon" not in made.get("/tv").text
    diwaniya.post(f"/players/{diwaniya.ids['Ali001']}/emblem", emblem="falcon", colour="blue")
    assert [made.get(path).text.count("#falcon") for path in ("", "/tv", "/desk")] == [1, 1, 1]
