"""A TV's code, a link's short code, and a pasted link."""

import re

import pytest

from scoring.web.live.codes import MOST
from tests.support.holder import Holder, stored

ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


def code_in(reply):
    return re.search(r'id="code"[^>]*>([\d ]+)<', reply.text)[1]


class Tv:
    """It keeps no cookies."""

    def __init__(self, app):
        self.get = app.test_client(use_cookies=False).get
        self.address = self.get("/tv").location
        self.code = code_in(self.get(self.address))

    def has_news(self):
        return self.get(f"{self.address}&shown={self.code.replace(' ', '')}").status_code != 204

    def lands_on(self):
        return self.get(self.address, follow_redirects=True).request.path


@pytest.fixture
def scorer(app):
    scorer = Holder(app)
    scorer.match = scorer.start()
    scorer.table = f"/e/{stored(app, scorer.match).evening.id}/table/1/tv"
    return scorer


def short_code(scorer):
    return code_in(scorer.post("/code", link=scorer.keep_link(scorer.match)))


def test_a_typed_code_sends_that_tv_alone_to_the_table(app, scorer):
    tv, next_door = Tv(app), Tv(app)
    assert (code_in(tv.get(tv.address)), tv.has_news()) == (tv.code, False)
    for _double_tap in range(2):
        assert scorer.post(scorer.table, code=tv.code.translate(ARABIC_DIGITS)).status_code == 303
    assert (tv.has_news(), next_door.has_news()) == (True, False)
    assert (tv.lands_on(), next_door.lands_on()) == (f"/w/{scorer.match}/tv", "/tv")
    assert scorer.post(scorer.table, code=tv.code).status_code == 422
    assert tv.lands_on() == "/tv"


def test_a_scan_offers_the_phones_own_tables(app, scorer):
    assert f'action="{scorer.table}"' in scorer.get("/tv/123456").text
    stranger = Holder(app)
    assert "/table/" not in stranger.get("/tv/123456").text
    assert stranger.post(scorer.table, code=Tv(app).code).status_code == 403


@pytest.mark.parametrize("minutes", [11, -11])
def test_codes_expire_and_the_tv_shows_a_new_one(app, scorer, hours_pass, minutes):
    tv, code = Tv(app), short_code(scorer)
    hours_pass(minutes / 60)
    assert scorer.post(scorer.table, code=tv.code).status_code == 422
    assert Holder(app).post("/open", link=code).status_code == 422
    assert tv.has_news()
    assert scorer.post(scorer.table, code=code_in(tv.get(tv.address))).status_code == 303


def test_after_too_many_wrong_guesses_even_a_right_one_waits(app, scorer, monkeypatch):
    clock = [1_800_000_000]
    monkeypatch.setattr("time.time", lambda: clock[0])
    for _ in range(3):
        assert scorer.post(scorer.table, code=Tv(app).code).status_code == 303
    clock[0] += 590
    tv, code = Tv(app), short_code(scorer)
    assert [Holder(app).post("/open", link="1").status_code for _ in range(MOST["wrong"])] == [422] * MOST["wrong"]
    assert scorer.post(scorer.table, code=tv.code).status_code == scorer.post("/open", link=code).status_code == 429
    clock[0] += 20
    assert scorer.post(scorer.table, code=tv.code).status_code == 303


def test_a_short_code_hands_over_the_sheet_once(app, scorer):
    code, guest, late = short_code(scorer), Holder(app), Holder(app)
    assert guest.opens(guest.post("/open", link=code).location).record(scorer.match) == 200
    assert late.post("/open", link=code).status_code == 422


def test_a_short_code_dies_with_its_key_and_is_no_tv_code(app, scorer):
    code, guest = short_code(scorer), Holder(app)
    assert scorer.post(scorer.table, code=code).status_code == 422
    scorer.write(scorer.match, "revoke")
    assert guest.get(guest.post("/open", link=code).location).status_code == 403


def test_a_link_is_found_in_a_pasted_message(app, scorer):
    guest, link = Holder(app), scorer.keep_link(scorer.match).replace("localhost", "192.168.1.9:8000")
    assert guest.opens(guest.post("/open", link=f"خذ القيد\n{link}، لا تتأخر").location).record(scorer.match) == 200
    assert guest.post("/open", link="https://elsewhere.example/w/x?lang=en").location == "/w/x?lang=en"
    assert guest.post("/open", link="123 456").location == "/tv/123456"


@pytest.mark.parametrize(
    "pasted", ["", "hello", "//elsewhere.example/a", "/\\elsewhere.example", "http://[", "http://a/code", "/m/\0", "²"]
)
def test_anything_else_is_refused(app, pasted):
    assert Holder(app).post("/open", link=pasted).status_code == 422
