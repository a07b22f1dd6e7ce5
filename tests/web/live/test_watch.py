"""Which match a screen shows, and what it is told of the table around it."""

import html
import json
import re

import pytest

from tests.support.holder import Holder, stored


class Screen:
    """Asks for news as viewer.js does."""

    def __init__(self, app, address):
        self.get = app.test_client().get
        self.take(self.get(address, follow_redirects=True))

    def take(self, reply):
        self.text = reply.text
        self.shown = json.loads(html.unescape(re.search("data-shown='([^']+)'", reply.text)[1]))

    def catches_up(self):
        reply = self.get(self.shown["unchanged"])
        if reply.status_code != 204:
            self.take(reply)
        return reply.status_code == 200


@pytest.fixture
def scorer(app):
    scorer = Holder(app)
    scorer.match = scorer.start()
    scorer.evening = f"/e/{stored(app, scorer.match).evening.id}"
    scorer.record(scorer.match)
    return scorer


def test_a_match_started_by_mistake_gives_the_tv_back(app, scorer):
    tv, stray = Screen(app, f"{scorer.evening}/tv"), scorer.start()
    assert not tv.catches_up()
    scorer.record(stray)
    assert (tv.catches_up(), tv.shown["id"]) == (True, stray)
    scorer.record(scorer.match)
    assert (tv.catches_up(), tv.shown["id"], tv.shown["hands"]) == (True, scorer.match, 2)
    assert not tv.catches_up()
    assert Screen(app, f"{scorer.evening}/tv").shown["id"] == scorer.match


def test_correcting_the_last_match_does_not_take_the_tv(app, scorer):
    following = scorer.win_and_go_on(scorer.match)
    tv = Screen(app, f"{scorer.evening}/tv")
    assert scorer.write(scorer.match, "hands/1", hand='{"points": {"a": 12}}').status_code == 200
    assert (tv.catches_up(), tv.shown["id"]) == (False, following)


def test_a_watcher_is_told_that_the_next_match_has_begun_but_not_its_id(app, scorer):
    scorer.record(scorer.match, 160)
    watcher = Screen(app, f"/w/{scorer.match}")
    assert (watcher.shown["followed"], watcher.catches_up()) == (False, False)
    following = scorer.go_on(scorer.match)
    assert (watcher.catches_up(), watcher.shown["followed"], watcher.catches_up()) == (True, True, False)
    assert following not in watcher.text


def test_the_tv_shows_its_table_and_who_is_waiting(app, scorer):
    tv = Screen(app, f"{scorer.evening}/tv?lang=en")
    assert ("Table 1" in tv.text, "Next up" in tv.text) == (True, False)
    scorer.post(f"{scorer.evening}/arrive", names="Saad, Fahad")
    assert tv.catches_up()
    assert re.search("Next up.*Saad.*Fahad", tv.text)
    assert "Saad" not in Screen(app, f"/w/{scorer.match}/tv").text


def test_the_referee_is_asked_under_the_watched_matchs_rules(app, scorer, client):
    link = re.search(r'id="to-referee" href="([^"]+)"', client.get(f"/w/{scorer.match}").text)[1]
    assert link == f"/referee?match={scorer.match}"
    assert client.get(link).status_code == 200
