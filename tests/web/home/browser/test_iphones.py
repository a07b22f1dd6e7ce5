"""What an iPhone does differently, played by Chromium as WebKit's and the W3C's documents describe it."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.proof, pytest.mark.service_worker]

# A lock, and a share, are granted only while a tap is being handled.
DURING_A_TAP = """let tapping;
addEventListener("click", () => { tapping = true; setTimeout(() => { tapping = false; }); }, true);
const duringTap = async (result) => {
  if (!tapping || !event.isTrusted) throw new DOMException("", "NotAllowedError");
  return result();
};
window.locks = [];
navigator.wakeLock && (navigator.wakeLock.request = () => duringTap(() => locks[locks.push({ released: false }) - 1]));
if (isSecureContext) {
  navigator.canShare = ({ files }) => files.length > 0;
  navigator.share = ({ files }) => duringTap(() => { window.shared = files[0]; });
}"""
ON_THE_HOME_SCREEN = "navigator.standalone = true"


def test_a_watch_page_asks_for_the_tap_that_keeps_it_awake(new_phone):
    scorer, viewer = new_phone().start("baloot"), new_phone()
    viewer.page.add_init_script(DURING_A_TAP)
    viewer.page.goto(f"/w/{scorer.match_id}/flat")
    expect(viewer.page.locator("#keep-awake")).to_be_visible()
    expect(viewer.tap("#board").page.locator("#keep-awake")).to_be_hidden()
    assert viewer.tap("#board").page.evaluate("locks.length") == 1
    viewer.page.evaluate("locks[0].released = true")
    viewer.page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: 1}))")
    expect(viewer.page.locator("#keep-awake")).to_be_visible()
    assert viewer.tap("#board").page.evaluate("locks.length") == 2


def test_the_home_screen_app_hands_a_pdf_over_and_stays_on_its_page(device):
    phone = device()
    phone.page.add_init_script(DURING_A_TAP + ON_THE_HOME_SCREEN)
    address = f"/w/{phone.start('baloot').match_id}"
    with phone.page.expect_response("**/files.js") as script:
        phone.page.goto(address)
    phone.page.evaluate("url => import(url).then(() => {})", script.value.url)
    phone.tap("to-exports", "print")
    if phone.page.evaluate("isSecureContext"):
        expect(phone.tap("#file .primary").page.locator("#file")).to_have_count(0)
        assert phone.page.evaluate("[shared.name.slice(-4), shared.type]") == [".pdf", "application/pdf"]
        assert phone.page.evaluate("shared.slice(0, 4).text()") == "%PDF"
    else:
        with phone.page.expect_download() as download:
            phone.tap("#file .primary")
        assert download.value.path().read_bytes().startswith(b"%PDF")
        phone.tap("#file button")
    assert phone.page.url.endswith(address)
    phone.page.context.set_offline(True)
    expect(phone.tap("to-exports", "print").page.locator("#file .fault")).to_be_visible()


def test_a_short_code_brings_the_sheet_into_the_app(new_phone):
    old, new = new_phone().start("baloot").tap("to-share", "hand-over", "short-code"), new_phone()
    new.page.goto("/")
    new.tap("to-open").page.locator("#link").fill(old.page.locator("#code").inner_text())
    new.tap("open").ready().tap("sun-a", 67, "record").sees(14, 12)
    expect(old.tap("done").page.locator("#keep-link")).to_be_visible()


def test_going_back_does_not_undo_a_choice_of_language(phone):
    phone.page.goto("/?lang=en")
    phone.page.goto("/evenings")
    with phone.page.expect_navigation():
        phone.tap("language")
    expect(phone.page.locator("html")).to_have_attribute("lang", "ar")
    phone.page.go_back()
    phone.page.go_back()
    phone.page.reload()
    expect(phone.page.locator("html")).to_have_attribute("lang", "ar")


def test_back_leaves_the_keypad_alive_where_there_is_no_navigation_api(phone):
    phone.page.add_init_script("window.navigation = undefined")
    phone.start("baloot").page.evaluate("document.getElementById('entry').stayed = true")
    popped = "() => new Promise((done) => { onpopstate = () => setTimeout(done, 500); history.back(); })"
    phone.page.evaluate("location.hash = 'sheet'")
    phone.page.evaluate(popped)
    assert phone.page.evaluate("document.getElementById('entry').stayed")
    phone.tap("sun-a", 67, "record").sees(14, 12)
