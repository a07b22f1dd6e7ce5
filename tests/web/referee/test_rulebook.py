"""The rulebook's pages, with a match and without."""

import html
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from referee.sections import SECTIONS


def section(page, name):
    return re.search(rf'<section class="passage" id="{name}">.*?</section>', page.text, re.DOTALL)[0]


@pytest.fixture
def match(client):
    record = {"game": "kout", "rules": {"target": 77}, "hands": [], "upcoming": {"rules": {"joker_lead": "ace"}}}
    return client.post("/api/v1/matches", json=record).json


@pytest.mark.parametrize("game", SECTIONS)
def test_each_section_is_anchored_by_its_id(client, game):
    anchors = re.findall(r'class="passage" id="([^"]+)"', client.get(f"/rules/{game}").text)
    assert anchors == [each.id for each in SECTIONS[game]]


def test_a_match_shows_the_rules_agreed_for_its_next_hand_and_never_its_key(client, match):
    page = client.get(f"/rules?match={match['id']}&lang=en", follow_redirects=True)
    assert 'class="chosen">Play to 77.' in section(page, "kout.match")
    assert 'class="chosen">After the ace' in section(page, "kout.joker_lead")
    assert f'href="/w/{match["id"]}"' in page.text
    assert match["key"] not in page.text


def test_a_preset_can_be_read_with_no_match(client):
    page = client.get("/rules/baloot?preset=abnat&lang=en")
    assert 'class="chosen">The defenders count' in section(page, "baloot.rounding")


def test_house_rules_named_in_the_address_are_read_and_handed_on(client):
    page = client.get("/rules/kout?rule.joker_lead=never&lang=en")
    assert 'class="chosen">Never' in section(page, "kout.joker_lead")
    assert 'href="/referee?rule.joker_lead=never&amp;game=kout"' in page.text
    assert client.get("/rules/kout?rule.target=3").status_code == 422


def test_another_games_match_does_not_lend_its_rules(client, match):
    assert "Play to 152." in section(client.get(f"/rules/baloot?match={match['id']}&lang=en"), "baloot.match")


@pytest.mark.parametrize(
    "path", ["/rules", "/rules?q=bawn", "/rules/baloot", "/rules/kout?match={}&q=foul", "/rules/kout?match={}"]
)
def test_every_link_leads_somewhere(client, match, path):
    links = re.findall(r'<a [^>]*href="(/[^"#]*)', client.get(path.format(match["id"])).text)
    statuses = {link: client.get(html.unescape(link), follow_redirects=True).status_code for link in set(links)}
    assert set(statuses.values()) == {200}, statuses


@pytest.mark.parametrize(
    "path", ["/rules/trix", "/rules/kout?preset=abnat", "/rules/kout?match=" + "0" * 32, "/rules?match=x"]
)
def test_what_does_not_exist_is_not_found(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("path", ["/rules", "/rules/baloot"])
def test_a_query_stays_text(client, path):
    page = client.get(path, query_string={"q": '"><b id=x>{n}\0 sawa'})
    assert "baloot.sawa" in page.text
    assert "<b id=x>" not in page.text


@pytest.mark.proof
@pytest.mark.parametrize(("lang", "scheme"), [("ar", "dark"), ("en", "light")])
def test_a_player_looks_up_a_rule_on_his_phone(new_phone, lang, scheme):
    phone = new_phone(color_scheme=scheme).start("kout", lang)
    page, match_id = phone.page, phone.match_id
    for path in ("/rules?q=foul", "/rules/baloot", f"/rules/kout?match={match_id}"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        audit = Axe().run(page)
        assert audit.violations_count == 0, audit.generate_report()
    phone.tap('.contents [href="#kout.shutout"]')
    expect(page.locator('[id="kout.shutout"] h3')).to_be_in_viewport()
    phone.tap(".to-top")
    page.fill("#q", "bawan")
    phone.tap("seek")
    expect(page.locator(".passage:first-of-type h3 mark")).to_have_text("الباون" if lang == "ar" else "Bawn")
    phone.tap("whole", ".bar > a:first-child").ready()
    assert phone.match_id == match_id
