"""Hands that the first release's table screen left waiting on a phone reach the sheet after an upgrade."""

from tests.support.browser import hands

SUN = {"contract": "sun", "buyer": "a", "count": {"a": 80}}
HOKUM = {"contract": "hokum", "buyer": "b", "count": {"b": 90}}


def waiting(name, hand, a, b, **more):
    """As the first release's outbox stored it."""
    facts = {"label": name, "points": {"a": a, "b": b}, "guessed": False, "revision": 1, "own": [], "at": 1}
    return {"id": name, "hand": hand, **facts, **more}


def test_the_new_screen_sends_them(phone):
    phone.start("baloot")
    left = [
        waiting("first", SUN, 16, 10, tried=True),
        waiting("taken-back", HOKUM, 7, 9, withdraws="never-arrived"),
        waiting("second", HOKUM, 7, 9),
    ]
    key = f"qaid.outbox.{phone.match_id}"
    phone.page.evaluate("([key, left]) => localStorage.setItem(key, JSON.stringify(left))", [key, left])
    phone.page.reload()
    phone.ready().page.wait_for_function("key => !localStorage.getItem(key)", arg=key)
    phone.sees(23, 19)
    assert hands(phone) == [SUN, HOKUM]
