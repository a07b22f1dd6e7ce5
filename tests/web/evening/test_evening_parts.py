"""What an open evening page is sent, and what that costs."""

import re

import pytest
from flask import template_rendered
from sqlalchemy import event

from scoring.storage.database import db
from tests.support.evening_keeper import NINE


class Page:
    def __init__(self, app, evening_id, lang="en"):
        self.client, self.path = app.test_client(), f"/e/{evening_id}?lang={lang}"
        self.text = self.client.get(self.path).text
        self.stamp = re.search('data-shown="(.*?)"', self.text)[1]

    def poll(self):
        """The ids of the parts that came."""
        reply = self.client.get(f"{self.path}&shown={self.stamp}", headers={"HX-Request": "true"})
        if reply.status_code == 204:
            return []
        self.text, self.stamp = reply.text, re.search('data-shown="(.*?)"', reply.text)[1]
        return re.findall(r'id="([\w-]+)"[^>]*hx-swap-oob', reply.text)[:-1]


@pytest.fixture
def tables(nine):
    return nine.score(nine.seat(NINE[:4]), 16, 0), nine.score(nine.seat(NINE[4:8], table=2), 16, 0)


@pytest.mark.own_app
def test_an_unchanged_poll_takes_one_query(app, nine, tables):
    page, queries = Page(app, nine.evening_id), []
    page.poll()
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *call: queries.append(call[2]))
    assert (page.poll(), len(queries)) == ([], 1)


def test_watchers_who_open_the_page_share_its_parts_but_never_the_keepers(app, nine, tables):
    def opened():
        return app.test_client().get(f"/e/{nine.evening_id}").text

    assert 'id="score-1"' in nine.html(f"/e/{nine.evening_id}")
    assert 'id="score-1"' not in opened()
    drawn = []
    with template_rendered.connected_to(lambda _, template, **__: drawn.append(template.name), app):
        assert 'id="table-2"' in opened()
    assert drawn == ["evening/evening.html"]


def test_a_hand_sends_its_table_alone_drawn_once_for_each_language(app, nine, tables):
    pages, drawn = [Page(app, nine.evening_id, lang) for lang in ("en", "ar") * 3], []
    nine.score(tables[1], 26, 0)

    def note(_, template, **__):
        drawn.append(template.name)

    with template_rendered.connected_to(note, app):
        assert [page.poll() for page in pages] == [["table-2"]] * 6
    assert drawn == ["evening/table.html"] * 2
    assert [("<b>42</b>" in page.text, "Watch" in page.text) for page in pages[:2]] == [(True, True), (True, False)]


def test_every_kind_of_change_reaches_an_open_page(app, nine, tables, hours_pass):
    page = Page(app, nine.evening_id)
    nine.mark("Omar", "resting")
    assert page.poll() == ["people"]
    nine.win(tables[0])
    assert {"table-1", "places", "results"} <= set(page.poll())
    nine.post(f"/g/{nine.evening.group_id}/players/{nine.ids(['Ali'])[0]}", name="Aly")
    assert (page.poll(), "Ali" in page.text) == (["table-1", "people", "places", "results"], False)
    nine.change("clear", match=tables[0])
    assert (page.poll()[0], re.findall('id="(table-.)"', page.text)) == ("tables", ["table-2"])
    hours_pass(7)
    assert (page.poll()[0], "This evening is over" in page.text) == ("tables", True)


def test_a_keepers_parts_are_not_shared_with_watchers(app, nine, tables):
    page = Page(app, nine.evening_id)
    nine.win(tables[0])
    assert "csrf_token" in nine.client.get(page.path, headers={"HX-Request": "true"}).text
    assert (bool(page.poll()), "csrf_token" in page.text, "/m/" in page.text) == (True, False, False)
