"""One match of each game, from the home page to the PDF."""

import pypdfium2
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.service_worker


def printed(phone):
    reply = phone.page.request.get(phone.page.locator("#print").get_attribute("href"))
    assert reply.headers["content-type"] == "application/pdf"
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(reply.body()))


def test_baloot(phone):
    phone.start("baloot", "en").tap("a.said")
    for name, value in {"team.a": "Falcons", "team.b": "الصقور", "player.1": "Ali"}.items():
        phone.page.fill(f"[name='{name}']", value)
    phone.tap("[data-fill*='52']", "save").ready().sees(52, 52)
    phone.tap("sun-a", 67, "record").sees(66, 64)
    phone.tap("passed", "hokum-b", "fifty-b", "baloot-b", 100, "record").sees(72, 81)
    phone.tap("sun-b", 40, "record").sees(98, 81)
    phone.tap("hokum-a", "kaboot-a", "record").sees(123, 81)
    phone.tap("sun-a", "hundred-a", 90, "record").sees(161, 89)
    expect(phone.page.locator("#ending h2")).to_contain_text("Falcons")
    text = printed(phone)
    assert all(part in text for part in ("Falcons", "Ali", "161", "89", "123"))
    phone.tap("next").sees(52, 52)
    expect(phone.page.locator(".side.b .name")).to_contain_text("الصقور")


def test_kout(phone):
    phone.page.goto("/")
    phone.tap("start-kout", "[name='rule.target'][value='51']", "begin").ready()
    phone.tap("bab-a", "made").sees(5, 0)
    phone.tap("seven-a", "failed").sees(5, 14)
    phone.tap("malzoom-b", "failed").sees(10, 14)
    phone.tap("bawn-b", "made").sees(10, 50)
    phone.tap("six-b", "made").sees(10, 56)
    assert all(part in printed(phone) for part in ("36", "50", "56"))
    phone.tap("next").sees(0, 0)
    expect(phone.page.locator(".between")).to_contain_text("51")
