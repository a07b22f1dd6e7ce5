"""Chromium at phone size, and a scorer who counts his taps."""

import os
import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.server import Server

# The headless shell comes first because it opens pages much faster.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
# This name leads to loopback but is no secure context, like a laptop on home Wi-Fi.
PLAIN_HOST = "qaid.test"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}

# Ends what holds off the second tap of a double tap. Until that runs out, Playwright tries a tap again and again.
AS_AFTER_A_PAUSE = """() => {
  for (const shield of document.querySelectorAll(".shield")) shield.remove();
  for (const each of document.getAnimations()) if (["unready", "settle"].includes(each.animationName)) each.finish();
}"""


class Phone:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, *targets):
        """Each target is an element's id, a selector, or a number to type on the keypad."""
        for target in targets:
            for each in [f"key-{digit}" for digit in str(target)] if isinstance(target, int) else [target]:
                if not each.startswith("key-"):
                    # It fails if the page is being left.
                    with suppress(Error):
                        self.page.evaluate(AS_AFTER_A_PAUSE)
                self.page.locator(f"#{each}" if each.replace("-", "_").isidentifier() else each).click()
                self.taps += 1
        return self

    def start(self, game, lang="ar"):
        self.page.goto(f"/?lang={lang}")
        self.tap(f"start-{game}", *(["begin"] if game == "kout" else []))
        return self.ready()

    def open(self, game, lang="en", **record):
        """Makes a match of this record, and opens its table."""
        made = self.page.request.post("/api/v1/matches", data={"game": game, "hands": [], **record}).json()
        self.link = f"/m/{made['id']}/keep/{made['key']}?lang={lang}"
        return self.join(self)

    def join(self, other):
        """Scores the match that another phone opened."""
        self.page.goto(other.link)
        return self.ready()

    def offline(self, cut=True):
        self.page.context.set_offline(cut)
        return self

    def online(self):
        return self.offline(False)

    def relaunch(self, path="/"):
        """Closes the app and opens it again."""
        context = self.page.context
        self.page.close()
        self.page = context.new_page()
        self.page.goto(path)
        return self

    def choose(self, **options):
        """Sets this phone's options."""
        self.page.goto("/health")
        self.page.context.add_cookies(
            [{"name": name, "value": options[name], "url": self.page.url} for name in options]
        )
        return self

    def ready(self):
        self.page.locator("#entry[data-ready]").wait_for(state="attached")
        self.taps = 0
        return self

    def sees(self, a, b):
        expect(self.page.locator("#total-a")).to_have_text(str(a))
        expect(self.page.locator("#total-b")).to_have_text(str(b))
        return self

    def has_rows(self, count):
        expect(self.page.locator("#rows > li")).to_have_count(count)
        return self

    @property
    def match_id(self):
        return self.page.locator("#table").get_attribute("data-match")


@pytest.fixture(scope="session")
def chromium(request):
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH: the browser tests need it")
    browser = request.getfixturevalue("playwright").chromium.launch(executable_path=CHROMIUM, args=FLAGS)
    expect.set_options(timeout=15_000)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def new_phone(request, chromium, server):
    """Opens a browser context of its own. A script error or a CSP violation on any page fails the test."""
    contexts, errors = [], []
    # Installing the service worker is a third of the cost of a new phone.
    workers = "allow" if request.node.get_closest_marker("service_worker") else "block"

    def watch(page):
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))

    def open_phone(**options):
        usual = PHONE | {"base_url": server.url, "service_workers": workers}
        contexts.append(chromium.new_context(**usual | options))
        contexts[-1].on("page", watch)
        contexts[-1].set_default_timeout(15_000)
        return Phone(contexts[-1].new_page())

    yield open_phone
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


def hands(phone):
    return phone.page.request.get(f"/api/v1/matches/{phone.match_id}").json()["record"]["hands"]
