"""A player's emblem and colour follow him."""

import re
from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageCms

from scoring.play.crests import COLOURS, EMBLEMS, Crest
from scoring.printing.pdf.pictures import picture
from scoring.storage.players import group_people
from scoring.wording.translator import Translator
from tests.support.group_keeper import Diwaniya, everything_stored, post
from tests.support.printouts import colours_in
from tests.support.stored_group import exported, imported

CAMEL, FALCON = Crest("camel", "violet"), Crest("falcon", "yellow")


def choose(diwaniya, name, crest, **more):
    return diwaniya.post(f"/players/{diwaniya.ids[name]}/emblem", **crest._asdict(), **more)


def crests(app, group_id):
    with app.app_context():
        names, chosen = group_people(group_id)
    return {names[player]: crest for player, crest in chosen.items()}


@pytest.fixture
def match(diwaniya):
    match_id = diwaniya.play("a")
    assert choose(diwaniya, "Ali", CAMEL).status_code == 303
    return match_id


def test_it_is_on_his_sheets_standings_and_cards_until_it_is_removed(diwaniya, match):
    phone, evening = diwaniya.keeper, f"/e/{diwaniya.evening}"
    pages = [f"/m/{match}", f"/w/{match}", f"/w/{match}/tv", evening, f"{evening}/summary", diwaniya.url]
    pages.append(f"/w/{match}?shown=0")
    beside_him = re.compile(rf'fill="{CAMEL.fill}"/><use href="[^"]+#camel"[^>]+></svg><bdi>\u2068?Ali\b')
    assert [each for each in pages if not beside_him.search(phone.get(each).text)] == []
    pictures = [phone.get(each).data for each in (f"/m/{match}/victory.png", f"{evening}/summary.png")]
    pictures.append(picture(phone.get(f"/m/{match}/sheet.pdf").data, 2))
    assert [CAMEL.fill in colours_in(each) for each in pictures] == [True] * 3
    assert 'id="camel"' in phone.get("/emblems.svg").text

    choose(diwaniya, "Ali", CAMEL, remove="yes")
    assert [each for each in pages if "#camel" in phone.get(each).text] == []


def test_an_open_evening_page_is_sent_the_new_crest(client, diwaniya, match):
    page = client.get(f"/e/{diwaniya.evening}").text
    stamp = re.search('data-shown="(.+?)"', page)[1]
    choose(diwaniya, "Badr", FALCON)
    assert "#falcon" in client.get(f"/e/{diwaniya.evening}?shown={stamp}", headers={"HX-Request": "true"}).text


def test_only_a_keeper_chooses_and_only_from_what_is_offered(app, client, diwaniya, match):
    wrong = (Crest("camel", "#076553"), Crest("<b>", "blue"), Crest("", ""))
    assert [choose(diwaniya, "Ali", each).status_code for each in wrong] == [422] * 3
    assert post(client, f"{diwaniya.url}/players/{diwaniya.ids['Ali']}/emblem", **FALCON._asdict()).status_code == 403
    assert crests(app, diwaniya.id) == {"Ali": CAMEL}


@pytest.mark.parametrize("own", [None, FALCON])
def test_a_merge_keeps_the_survivors_crest_or_else_gives_him_the_others(app, diwaniya, match, own):
    diwaniya.play("a", ["Aly", "Badr", "Fahad", "Saud"])
    if own:
        choose(diwaniya, "Aly", own)
    diwaniya.post(f"/players/{diwaniya.ids['Ali']}/merge", into=diwaniya.ids["Aly"], sure="yes")
    assert crests(app, diwaniya.id) == {"Aly": own or CAMEL}


def test_it_moves_with_his_evening_and_is_erased_with_him(app, diwaniya, match):
    another = Diwaniya(app, "Another")
    diwaniya.keeper.get(f"{another.url}/keep/{another.key}")
    post(diwaniya.keeper, f"/e/{diwaniya.evening}/move", diwaniya=another.id)
    assert crests(app, another.id) == {"Ali": CAMEL}
    another.post(f"/players/{another.ids['Ali']}/delete", sure="yes")
    assert "camel" not in everything_stored(app)


def test_an_archive_holds_it(app, other, diwaniya, match):
    imported(other, exported(app, diwaniya.id))
    assert crests(other, diwaniya.id) == {"Ali": CAMEL}


def lab(colour):
    profiles = map(ImageCms.createProfile, ("sRGB", "LAB"))
    converted = ImageCms.applyTransform(
        Image.new("RGB", (1, 1), colour), ImageCms.buildTransform(*profiles, "RGB", "LAB")
    )
    light, a, b = converted.getpixel((0, 0))
    return light / 2.55, a, b


def test_no_colour_is_near_a_sides_in_either_theme():
    styles = (Path(__file__).parents[3] / "static/css/base.css").read_text(encoding="utf-8")
    sides = [
        each for pair in re.findall(r"--side: var\(--light, (#\w+)\) var\(--dark, (#\w+)\)", styles) for each in pair
    ]
    assert len(sides) == 4
    # In CIELAB, 2 is just noticeable, and the two sides' own colours are about 80 apart.
    assert [name for name, (fill, _) in COLOURS.items() if min(dist(lab(fill), lab(side)) for side in sides) < 40] == []


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_every_choice_has_a_name(lang):
    codes = [*(f"emblem.{name}" for name in EMBLEMS), *(f"colour.{name}" for name in COLOURS)]
    assert [code for code in codes if not Translator(lang).has(code)] == []
