"""What an earlier release's table screen left on a phone. tests/releases has the hands that waited under 1.0."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import hands
from tests.support.hands import hokum, sun

pytestmark = pytest.mark.service_worker


def reopen_with(phone, **stored):
    for name, value in stored.items():
        key = f"qaid.{name}.{phone.match_id}"
        phone.page.evaluate("([key, value]) => localStorage.setItem(key, JSON.stringify(value))", [key, value])
    phone.page.reload()
    return phone.ready()


def test_a_correction_half_typed_under_1_0_is_deleted_and_not_taken_for_a_new_hand(phone):
    draft = {"facts": sun(), "typed": {"a": "9", "b": ""}, "mode": "", "side": "a", "own": [], "place": 1}
    reopen_with(phone.open("baloot", hands=[sun(80)]), draft=draft)
    expect(phone.page.locator("#sun-a")).to_have_attribute("aria-pressed", "false")
    assert phone.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('draft'))") == []


def test_hands_that_wait_under_1_1_arrive_with_their_corrections(phone):
    def change(kind, name, **more):
        return {"kind": kind, "id": name, "name": name, "label": name, "revision": 1, "at": 1, **more}

    outbox = [
        change("add", "first", hand=sun(80), points={"a": 16, "b": 10}),
        change("add", "second", hand=hokum(100), points={"a": 10, "b": 6}),
        change("amend", "mended", of="first", hand=sun(90), points={"a": 18, "b": 8}, gain={"a": 2, "b": -2}),
    ]
    reopen_with(phone.start("baloot"), outbox=outbox)
    phone.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('outbox'))")
    assert hands(phone.sees(28, 14)) == [sun(90), hokum(100)]
