"""Stand-ins for what real phones do. Chromium is given each phone's name, and its documented behaviour."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST, Phone
from tests.support.pocket import StaticHost, pieces_of

pytestmark = pytest.mark.proof

IOS = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
SAFARI = IOS + "Version/17.5 Mobile/15E148 Safari/604.1"
WEB_VIEW = "Mozilla/5.0 (Linux; Android 14; wv) AppleWebKit/537.36 Version/4.0 Chrome/125.0 Mobile Safari/537.36"
DENIED = "() => { throw new DOMException('Denied', 'SecurityError'); }"
# What each browser lacks, and the section that must say so.
LACKING = {
    "iOS 16.3": (
        "window.RegExp = new Proxy(RegExp, { construct: (R, [s, f]) => new R(s === '(?<=a)b' ? '(' : s, f) })",
        "unable",
    ),
    "iOS 15.4": ("delete AbortSignal.timeout", "unable"),
    "Firefox 113": ("window.Worker = class {}", "unable"),
    "Lockdown Mode": ("delete window.WebAssembly", "blocked"),
    "no cookies": (f"Object.defineProperty(window, 'localStorage', {{ get: {DENIED} }})", "blocked"),
    "no site data": (f"IDBFactory.prototype.open = {DENIED}", "blocked"),
}


@pytest.fixture
def slow_host(site):
    """Python never arrives."""
    with StaticHost(site) as host:
        large = pieces_of(site, "first")
        host.drops = lambda path: path.endswith(large)
        yield host


def test_a_browser_that_cannot_run_it_is_told_what_is_needed(slow_host, new_pocket):
    pocket = new_pocket(slow_host.url).start_browser()
    pocket.shell.goto(slow_host.url.replace("127.0.0.1", PLAIN_HOST))
    expect(pocket.shell.locator("#insecure")).to_be_visible()
    for browser, (script, section) in LACKING.items():
        tab = pocket.context.new_page()
        tab.add_init_script(script)
        tab.goto(slow_host.url)
        for lang in ("ar", "en"):
            said = tab.locator(f"#{section} [lang={lang}]")
            expect(said, browser).to_be_visible()
            assert ("16.4" in said.text_content()) == (section == "unable")
        tab.close()


def test_another_apps_browser_is_warned_of_before_the_first_match(slow_host, new_pocket):
    pocket = new_pocket(slow_host.url).start_browser(user_agent=WEB_VIEW).launch(None)
    expect(pocket.shell.locator("#exposed [data-in=app]")).to_be_visible()
    pocket.phone.tap("start-baloot").ready()
    expect(pocket.shell.locator("#exposed")).to_be_hidden()


@pytest.mark.parametrize(("version", "sleeps"), [("18.3", True), ("18.4", False)])
def test_a_home_screen_app_asks_for_safaris_backup_and_tells_of_a_screen_that_sleeps(
    slow_host, new_pocket, version, sleeps
):
    pocket = new_pocket(slow_host.url).start_browser(user_agent=SAFARI.replace("17.5", version))
    pocket.context.add_init_script("navigator.standalone = true")
    expect(pocket.launch(None).shell.locator("#bring")).to_be_visible()
    assert pocket.shell.locator("#sleeps").is_visible() == sleeps
    assert pocket.shell.locator("#exposed").is_hidden()


# Chrome on Android says yes to any file, and then refuses those that are not on its list.
ANDROID_SHARE = """navigator.canShare = () => true;
navigator.share = async () => { throw new DOMException("Permission denied", "NotAllowedError"); };"""
# Safari 26.5 sends nothing for a file that came from the disk. One that a script made goes whole.
EMPTY_FROM_DISK = """const made = new WeakSet();
window.File = new Proxy(File, {
  construct(Kind, given) { const file = new Kind(...given); made.add(file); return file; },
});
addEventListener("formdata", ({ target, formData }) => {
  for (const { name, files } of target.querySelectorAll("[type=file]")) {
    if (!made.has(files[0])) formData.set(name, new File([], "empty"));
  }
});"""


def test_a_match_won_in_safari_is_led_to_a_backup_that_restores(slow_host, visited, new_pocket):
    pocket = new_pocket(slow_host.url).start_browser(user_agent=SAFARI)
    pocket.context.add_init_script(ANDROID_SHARE)
    phone, warning = pocket.launch(None).phone.tap("start-baloot").ready(), pocket.shell.locator("#exposed")
    for total in (44, 88, 132, 176):
        expect(warning).to_be_hidden()
        phone.tap("sun-a", "kaboot-a", "record").sees(total, 0)
    expect(warning).to_be_visible()
    expect(warning).to_contain_text("7 days")
    match_id, later = phone.match_id, pieces_of(Path(slow_host.folder), "later")

    # The backup is asked for before Python has come.
    with pocket.shell.expect_download(timeout=120_000) as first:
        Phone(pocket.shell).tap("#steps summary", "back-up")
        slow_host.drops = lambda path: path.endswith(later)
    with pocket.shell.expect_download():
        Phone(pocket.shell).tap("file-share")
    backup = first.value.path().read_bytes()
    expect(pocket.goto("/").page.locator("#alone")).to_be_visible()
    expect(warning).to_be_hidden()
    pocket.goto(f"/m/{match_id}").ready().tap("undo").has_rows(3).tap("sun-a", "kaboot-a", "record")
    expect(warning).to_be_visible()
    pocket.close()

    other = new_pocket(visited[1].url, visited[0]).start_browser()
    other.context.add_init_script(EMPTY_FROM_DISK)
    other.launch().upload("backup.qaid", backup).page.locator("#counts").wait_for()
    other.goto(f"/m/{match_id}").ready().sees(176, 0).has_rows(4)
