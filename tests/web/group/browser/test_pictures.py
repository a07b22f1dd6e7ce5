"""Sharing a picture, against the Web Share API's documented outcomes; choosing a crest; and the display face."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST
from tests.support.screens import sound

pytestmark = pytest.mark.proof

# Each call ends in the next of `outcomes`: the name of an error, or nothing for success.
SHARE_SHEET = """window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({files: [file]}) => {
    shared.push(`${file.name} ${file.type}`);
    if (outcomes[0]) throw new DOMException("", outcomes.shift());
};"""


def test_over_plain_http_a_picture_is_downloaded(phone, server, group):
    page = phone.page
    with page.expect_request_finished(lambda request: request.url.endswith("/pictures.js")):
        page.goto(f"http://{PLAIN_HOST}:{server.port}{group.url}?lang=en")
    page.context.set_offline(True)
    phone.tap("share-rout")
    expect(page.locator("#toast")).to_contain_text("connection")
    page.context.set_offline(False)
    with page.expect_download(timeout=60_000) as download:
        phone.tap("share-rout")
    assert (download.value.suggested_filename, download.value.path().read_bytes()[:4]) == ("qaid-rout.png", b"\x89PNG")


def test_a_late_picture_waits_for_a_second_tap_and_a_cancelled_one_is_not_downloaded(phone, group):
    page, asked, downloads = phone.page, [], []
    page.add_init_script(f"window.outcomes = ['NotAllowedError', 'AbortError']; {SHARE_SHEET}")
    page.on("request", lambda request: "rout.png" in request.url and asked.append(request.url))
    page.on("download", downloads.append)
    page.goto(f"{group.url}?lang=en")
    expect(phone.tap("share-rout").page.locator("#toast")).to_contain_text("Tap again", timeout=60_000)
    with page.expect_console_message(lambda line: line.text == "shared"):
        page.evaluate("shared.push = (each) => { shared[shared.length] = each; console.log('shared'); }; 0")
        phone.tap("share-rout")
    assert (page.evaluate("[...shared]"), len(asked), downloads) == (["qaid-rout.png image/png"] * 2, 1, [])


def test_a_crest_is_seen_as_it_is_chosen(phone, group):
    page = phone.page
    page.goto(f"{group.url}/keep/{group.key}")
    phone.tap(f"[data-player='{group.ids['Ali']}']", "to-crest", "[value=camel]", "[value=yellow]")
    expect(page.locator("#bearer [fill='#f7d31e'] + [href$='#camel']")).to_have_count(1)
    sound(phone)
    expect(phone.tap("save").page.locator("h1 [href$='#camel']")).to_have_count(1)
    page.goto(group.url)
    sound(phone)


def test_the_table_screen_does_not_load_the_display_face(new_phone, group):
    phone, fonts = new_phone(), []
    phone.page.request.get(f"{group.url}/keep/{group.key}")
    phone.page.context.on("request", lambda request: ".woff2" in request.url and fonts.append(request.url))
    phone.page.goto(f"/m/{group.play([])}")
    phone.ready().page.evaluate("document.fonts.ready")
    assert (bool(fonts), [each for each in fonts if "display" in each]) == (True, [])
    with phone.page.expect_request("**/display.woff2"):
        phone.page.goto("/")
