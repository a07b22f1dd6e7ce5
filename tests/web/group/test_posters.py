"""Pictures to share, and what a chat shows for a link."""

import html
import io
import re

import pytest
from PIL import Image

from scoring.storage.matches.store import find_head
from scoring.web.group import posters as routes
from scoring.web.live import link_previews
from tests.support.group_keeper import points
from tests.support.printouts import plain
from tests.support.tournament_organiser import Organiser


@pytest.fixture
def asked(monkeypatch, client):
    """The poster that an address would draw, or else its status."""
    posters = []
    for module in (routes, link_previews):
        monkeypatch.setattr(module, "printout", lambda name, kind, poster: posters.append(poster) or "drawn")
    client.get("/?lang=en")

    def ask(address):
        reply = client.get(html.unescape(address))
        return posters.pop() if reply.status_code == 200 else reply.status_code

    return ask


def names(people):
    return sorted(plain(name) for name, _ in people)


def buttons(reply):
    return re.findall(r'href="([^"]+)" download data-picture', reply.text)


def test_only_a_won_match_has_a_victory_card(client, diwaniya):
    won, unfinished = diwaniya.play("b"), diwaniya.play([points(20, 6)])
    reply = client.get(f"/m/{won}/victory.png")
    assert (reply.mimetype, Image.open(io.BytesIO(reply.data)).size) == ("image/png", (1080, 1920))
    refused = client.get(f"/m/{unfinished}/victory.png?lang=en", headers={"Accept": "application/json"})
    assert (refused.status_code, "unfinished" in refused.json["errors"][0]["text"]) == (404, True)
    assert client.get(f"/m/{diwaniya.id}/victory.png").status_code == 404


def test_each_award_has_a_button_for_its_own_game_and_period(client, diwaniya, asked):
    diwaniya.play([points(3, 80), points(160, 10)])
    diwaniya.play([points(30, 0), points(10, 160)], played_at="2026-04-02")
    for period, holders, behind in (("", ["Ali", "Fahad"], 77), ("2026-04", ["Badr", "Saud"], 30)):
        shown = client.get(f"{diwaniya.url}?period={period}")
        assert len(buttons(shown)) == shown.text.count('id="award-')
        card = asked(next(each for each in buttons(shown) if "comeback" in each))
        assert (names(card.names), str(behind) in card.line, plain(card.detail)) == (holders, True, "Our diwaniya")
    assert [asked(f"{diwaniya.url}/awards/{each}") for each in ("comeback.png?game=kout", "none.png")] == [404, 404]


def test_a_promotion_is_shared_from_the_win_and_from_the_diwaniya(client, diwaniya, asked):
    # The first rank takes five matches.
    *_, fourth, fifth = (diwaniya.play("a") for _ in range(5))
    [at_table] = buttons(client.get(f"/w/{fifth}/promotions"))
    for address in (at_table, buttons(client.get(diwaniya.url))[0]):
        card = asked(address)
        assert (names(card.names), card.line) == (["Ali", "Fahad"], "New rank: Regular")
        assert "Our diwaniya" not in repr(card)
    assert [asked(f"/m/{fourth}/promotion.png"), asked(f"/m/{fifth}/promotion.png?rank=99")] == [404, 404]


def test_a_tournaments_podium_is_shared_once_it_has_champions(app, client, asked):
    cup = Organiser(app, teams=2).begins()
    assert (asked(f"{cup.url}/podium.png"), buttons(client.get(cup.url))) == (404, [])
    cup.types(cup.tables[1], (100, 160))
    for page in (client.get(cup.url), cup.get("/desk")):
        card = asked(*buttons(page))
        assert (names(card.names), [names(step.people) for step in card.steps]) == (
            [cup.name(2)],
            [[cup.name(2)], [cup.name(1)]],
        )
        assert names(card.members) == [cup.name(2).replace("Team", each) for each in ("Ali", "Badr")]


def preview(reply):
    """As the Open Graph protocol has a chat read it."""
    head = reply.text.partition("</head>")[0]
    return {name: html.unescape(value) for name, value in re.findall('property="og:(.+?)" content="(.*?)">', head)}


def test_watch_links_have_a_title_and_a_picture_and_no_other_link(app, diwaniya):
    match = diwaniya.play([points(20, 6)], teams={"a": '"><b>Us & co'})
    cup = Organiser(app, name="Ramadan cup")
    with app.app_context():
        secrets = {diwaniya.key, diwaniya.id, diwaniya.evening, match, find_head(match).key}
    titles = {
        f"/w/{match}?evening={diwaniya.evening}&": 'Baloot · "><b>Us & co against Badr & Saud',
        f"/e/{diwaniya.evening}?": "The evening",
        f"{diwaniya.url}?": "Our diwaniya",
        f"{cup.url}?": "Ramadan cup",
    }
    for address, title in titles.items():
        # The keeper's own page says no more than a stranger's.
        told, his = (preview(phone.get(f"{address}lang=en")) for phone in (app.test_client(), diwaniya.keeper))
        assert (plain(told["title"]), told) == (title, his)
        assert {each for each in secrets if each in str(told)} <= {address[3:35]}
        picture = app.test_client().get(told["image"])
        assert (told["image"][:17], Image.open(io.BytesIO(picture.data)).size) == ("http://localhost/", (1200, 630))
        # WhatsApp shows no larger picture.
        assert len(picture.data) < 300_000
