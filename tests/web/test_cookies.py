"""A phone stays the same phone."""

import pytest
from flask.sessions import SecureCookieSessionInterface

from tests.support.holder import Holder


@pytest.mark.parametrize("hours", [-30 / 3600, -24 * 365, 24 * 365 * 5])
def test_a_cookie_outlasts_any_step_of_the_servers_clock(app, hours_pass, hours):
    phone = Holder(app)
    match = phone.start()
    phone.record(match)
    hours_pass(hours)
    assert match in phone.get("/").text
    assert phone.record(match) == 200


def test_a_cookie_signed_by_flask_itself_is_taken_and_a_forged_one_is_not(app):
    phone = Holder(app)
    match = phone.start()
    with phone.client.session_transaction() as session:
        released = SecureCookieSessionInterface().get_signing_serializer(app).dumps(dict(session))
    for cookie, status in ((released, 200), (released.rpartition(".")[0] + ".forged", 302)):
        client = app.test_client()
        client.set_cookie("qaid", cookie)
        assert client.get(f"/m/{match}").status_code == status


def test_plain_http_works_where_https_has_taken_the_cookies_name(app):
    """A browser hides a secure cookie from plain HTTP, and drops one of that name that plain HTTP sets."""
    phone = Holder(app)
    phone.client.delete_cookie("qaid")
    match = phone.start()
    phone.client.delete_cookie("qaid")
    assert phone.record(match) == 200


def test_over_https_the_phones_id_is_never_set_in_a_plain_cookie_but_its_options_are(client):
    cookies = client.get("/?lang=en", base_url="https://localhost").headers.getlist("Set-Cookie")
    assert {each.partition("=")[0]: "Secure" in each for each in cookies} == {"qaid": True, "lang": False}


def test_a_page_that_asks_for_news_does_not_change_the_language(app, client):
    client.get(f"/w/{Holder(app).start()}?shown=0&lang=en", headers={"Accept": "application/json"})
    assert client.get_cookie("lang") is None
