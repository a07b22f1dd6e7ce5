"""What every screen owes its reader."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text("utf-8")
SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, input:not(.unseen), summary")]
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""


def sound(phone):
    page = phone.page
    found = Axe().run(page).response["violations"]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in found] == []
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def fits(phone, *ids):
    phone.page.evaluate("scrollTo(0, 0)")
    for each in ("total-a", "total-b", *ids):
        bottom = phone.page.evaluate("id => document.getElementById(id).getBoundingClientRect().bottom", each)
        assert 0 < bottom <= phone.page.viewport_size["height"], each
