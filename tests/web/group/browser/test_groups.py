import re
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST
from tests.support.server import CHECKOUT, Server

pytestmark = pytest.mark.proof

SMALL = """[...document.querySelectorAll('a, button, summary, select, input:not([type=hidden])')]
  .filter(each => each.offsetHeight && Math.min(each.offsetHeight, each.offsetWidth) < 44)
  .map(each => each.outerHTML)"""


@pytest.mark.sqlite
@pytest.mark.parametrize(("lang", "scheme"), [("ar", "dark"), ("en", "light")])
def test_every_page_fits_a_phone_and_passes_axe(new_phone, tmp_path, lang, scheme):
    with Server(tmp_path / "demo") as server:
        command = [sys.executable, "-m", "scoring.cli", "demo", "--lang", lang]
        told = subprocess.run(command, cwd=CHECKOUT, env=server.environment, capture_output=True, text=True, check=True)
        phone = new_phone(base_url=server.url, color_scheme=scheme)
        page = phone.page
        page.goto(f"/groups?lang={lang}")
        page.goto(re.search(r"/g/\w+/keep/\w+", told.stdout)[0])
        home = page.url
        walks = [
            ["#game-baloot", "#ladder a", "#partners a"],
            ["#manage", ".people a", "#delete"],
            ["#manage", "#rules-baloot"],
            ["#manage", "#delete"],
            ["#share"],
            ["#all-matches", ".past .tool"],
            [".bar a"],
        ]
        seen = set()
        for walk in walks:
            page.goto(home)
            for link in walk:
                page.goto(page.locator(link).first.evaluate("link => link.href"))
                if page.url not in seen:
                    seen.add(page.url)
                    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
                    assert page.evaluate("document.documentElement.scrollWidth") == 390, page.url
                    assert page.evaluate(SMALL) == [], page.url
                    report = Axe().run(page)
                    assert report.violations_count == 0, report.generate_report()


def test_a_keeper_makes_a_diwaniya_and_deletes_it_over_plain_http(new_phone, server):
    phone = new_phone(base_url=server.url.replace("127.0.0.1", PLAIN_HOST))
    page = phone.page
    page.goto("/groups?lang=en")
    page.fill("#create input[name=name]", "Thursdays")
    phone.tap("#create button", "share", "[data-copy=watch-link]")
    expect(page.locator("#toast")).to_contain_text("copied")
    phone.tap(".bar a >> nth=0", "manage", "rules-baloot")
    page.wait_for_load_state()
    phone.tap("[name=preset][value=abnat]", "save", "rules-baloot")
    expect(page.locator("[name='rule.counter'][value=defenders]")).to_be_checked()
    page.go_back()
    phone.tap("delete")
    page.fill("input[name=name]", "thursdays")
    page.wait_for_load_state()
    phone.tap("confirm")
    expect(page.locator("#create")).to_be_visible()
    expect(page.locator("#diwaniyas")).to_have_count(0)
