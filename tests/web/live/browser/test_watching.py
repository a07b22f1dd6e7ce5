"""Screens that keep up with a match, in Chromium."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.proof, pytest.mark.service_worker]

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
NOTE_STREAMS = """window.streams = [];
window.EventSource = class extends EventSource { constructor(url) { super(url); streams.push(this); } };"""
OPEN_STREAMS = "streams.filter((stream) => stream.readyState !== 2).length"


def watching(phone, scorer, view=""):
    phone.page.goto(f"/w/{scorer.match_id}{view}?lang=en")
    return phone


def hand_over(scorer, other):
    scorer.tap("to-share", "hand-over")
    link = scorer.page.locator("#keep-link").input_value()
    scorer.tap(".page > .primary").ready()
    other.page.goto(link)
    other.ready()
    return link


def test_a_viewer_is_told_by_the_stream_and_can_change_nothing(device):
    scorer, viewer = device().start("baloot"), device()
    # With its timers stopped the page cannot poll.
    viewer.page.clock.install(time=0)
    viewer.page.clock.pause_at(100_000)
    viewer.page.goto(f"/m/{scorer.match_id}?lang=en")
    expect(viewer.page).to_have_url(scorer.page.url.replace("/m/", "/w/"))
    scorer.tap("sun-a", 67, "record")
    viewer.sees(14, 12).has_rows(1).tap("#rows button")
    expect(viewer.page.locator("#panel .steps")).to_be_visible()
    expect(viewer.page.locator("form, [hx-post], #edit, #entry")).to_have_count(0)
    scorer.tap("undo")
    viewer.sees(0, 0).has_rows(0)


@pytest.mark.parametrize("stream", [{"status": 404}, {"content_type": "text/event-stream", "body": ""}])
def test_a_viewer_polls_where_there_is_no_stream(new_phone, stream):
    scorer, viewer = new_phone().start("baloot"), new_phone()
    viewer.page.route("**/events", lambda route: route.fulfill(**stream))
    watching(viewer, scorer)
    scorer.tap("sun-a", 67, "record")
    viewer.sees(14, 12)
    expect(viewer.page.locator("#touch")).to_be_empty()


def test_a_viewer_that_loses_touch_says_so_and_catches_up(new_phone):
    scorer = new_phone().start("baloot")
    viewer = watching(new_phone(), scorer, "/flat")
    viewer.page.context.set_offline(True)
    expect(viewer.page.locator("#touch")).to_contain_text("Out of touch")
    scorer.tap("sun-a", 67, "record").sees(14, 12).tap("sun-a", 67, "record").sees(28, 24)
    viewer.sees(0, 0).page.context.set_offline(False)
    expect(viewer.page.locator(".total")).to_have_text(["28", "24", "28", "24"])
    expect(viewer.page.locator("#touch")).to_be_empty()


def test_a_viewer_taps_from_one_view_to_another(new_phone):
    viewer = watching(new_phone(), new_phone().start("baloot"))
    for view in ("tv", "flat", "sheet"):
        expect(viewer.tap(f"view-{view}").page.locator(f".as-{view}")).to_be_visible()


def test_a_hidden_page_closes_its_one_stream(new_phone):
    scorer, viewer = new_phone().start("baloot"), new_phone()
    viewer.page.add_init_script(NOTE_STREAMS)
    assert watching(viewer, scorer).page.evaluate(OPEN_STREAMS) == 1
    viewer.page.evaluate(HIDE, True)
    assert viewer.page.evaluate(OPEN_STREAMS) == 0
    scorer.tap("sun-a", 67, "record").sees(14, 12)
    viewer.page.evaluate(HIDE, False)
    assert viewer.sees(14, 12).page.evaluate(OPEN_STREAMS) == 1


def test_the_tv_shows_the_bid_and_follows_the_table_only_with_the_evening(new_phone):
    scorer, tv = new_phone().start("kout").tap("to-share"), new_phone(viewport={"width": 1280, "height": 720})
    tv.page.goto(scorer.page.locator("#tv-link").input_value() + "&lang=en")
    scorer.page.go_back()
    plain = watching(new_phone(), scorer.ready(), "/tv")
    scorer.tap("bawn-b")
    expect(tv.page.locator(".called")).to_contain_text("Bawn by them")
    expect(tv.page.locator(".deals")).to_contain_text("Seat 6")
    scorer.tap("made")
    expect(tv.page.locator("#outcome")).to_contain_text("They win")
    with scorer.page.expect_navigation():
        scorer.tap("next")
    scorer.ready().tap("seven-a", "made")
    tv.sees(7, 0)
    expect(tv.page.locator(".last-hand")).to_contain_text("Seven by us")
    assert scorer.match_id in tv.page.url
    assert scorer.match_id in tv.page.locator("#view-flat").get_attribute("href")
    expect(plain.page.locator("#outcome")).to_contain_text("They win")
    expect(plain.page.locator("#followed")).to_be_visible()


def test_an_open_explanation_follows_a_correction_and_closes_with_its_hand(new_phone):
    viewer = new_phone()
    api = viewer.page.request
    made = api.post("/api/v1/matches", data={"game": "baloot", "hands": [{"points": {"a": 14, "b": 12}}]}).json()
    hand, bearer = f"/api/v1/matches/{made['id']}/hands/1", {"Authorization": f"Bearer {made['key']}"}
    viewer.page.goto(f"/w/{made['id']}")
    expect(viewer.tap("#rows button").page.locator("#panel .share b")).to_have_text(["14", "12"])
    api.put(hand, data={"revision": 1, "request_id": "a", "hand": {"points": {"a": 20, "b": 6}}}, headers=bearer)
    expect(viewer.page.locator("#panel .share b")).to_have_text(["20", "6"])
    api.delete(hand, data={"revision": 2, "request_id": "b"}, headers=bearer)
    expect(viewer.page.locator("#panel")).to_be_hidden()


def test_news_leaves_a_half_typed_hand_alone(new_phone):
    first, second = new_phone().start("baloot"), new_phone()
    hand_over(first, second)
    second.tap("hokum-b", "sira-b", 9)
    first.tap("sun-a", 67, "record")
    second.sees(14, 12).tap(5)
    expect(second.page.locator("#field-b .typed")).to_have_text("95")
    expect(second.page.locator("#sira-b")).to_have_attribute("aria-pressed", "true")


def test_a_phone_does_not_fetch_its_own_save(new_phone):
    scorer, asked = new_phone(), []
    scorer.start("baloot").tap("sun-a", 67, "record").sees(14, 12)
    scorer.page.on(
        "response", lambda reply: asked.append((reply.url.partition("?")[0].rpartition("/")[2], reply.status))
    )
    scorer.tap("sun-a", 67, "record").sees(28, 24).tap("sun-a", 67, "record").sees(42, 36)
    assert asked.count(("hands", 200)) == 2
    assert ("parts", 200) not in asked


def test_a_revoked_phone_is_told_and_keeps_its_waiting_hand(new_phone):
    new, old = new_phone().start("baloot"), new_phone()
    old.page.goto("/?lang=en")
    link = hand_over(new, old)
    old.tap("sun-a", 67, "record").sees(14, 12)
    new.sees(14, 12)
    old.page.context.set_offline(True)
    old.tap("sun-a", 80, "record")
    new.tap("to-share", "ask-revoke", "revoke")
    expect(new.page.locator("#only-this-phone")).to_be_visible()
    old.page.context.set_offline(False)
    expect(old.page.locator("#revoked")).to_contain_text("Another phone keeps the score")
    old.tap("#revoked a").sees(14, 12)
    expect(old.page.locator("#stranded")).to_contain_text("Hands waiting on this phone (1)")
    expect(old.page.locator("#stopped")).to_be_visible()
    assert old.page.goto(link).status == 403

    old.page.goto(new.tap("hand-over").page.locator("#keep-link").input_value())
    old.ready().sees(30, 22).has_rows(2)
    new.page.goto(old.page.url)
    new.sees(30, 22).has_rows(2)


def test_a_link_is_copied(device):
    scorer = device().start("baloot", "en").tap("to-share", "[data-copy=watch-link]")
    expect(scorer.page.locator("#toast")).to_have_text("Link copied.")
    link = scorer.page.locator("#watch-link").input_value()
    scorer.page.set_content("<input>")
    scorer.page.locator("input").press("ControlOrMeta+v")
    expect(scorer.page.locator("input")).to_have_value(link)


def test_markup_and_the_longest_words_widen_no_view(phone):
    record = {"game": "kout", "teams": {"a": "<b>" + "ص" * 57}, "players": ["W" * 60, *"bcdef"], "dealer": 6}
    match = phone.page.request.post("/api/v1/matches", data=record | {"hands": [{"points": {"a": 100}}]}).json()
    for path in ("/w/{}", "/w/{}/tv", "/w/{}/flat", "/options?match={}"):
        phone.page.goto(path.format(match["id"]))
        expect(phone.page.locator("#board .a .name")).to_contain_text("<b>")
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 390, path


def test_a_renamed_player_changes_on_every_open_screen(new_phone):
    keeper = new_phone().start("baloot")
    table, match = keeper.page, keeper.match_id
    table.goto(f"/m/{match}/setup")
    for seat, name in enumerate(["Ahmd", "Badr", "Saad", "Ali"], 1):
        table.fill(f"[name='player.{seat}']", name)
    keeper.tap("save").ready().tap("sun-a", 67, "record").has_rows(1)
    screens = [table, *(watching(new_phone(), keeper, view).page for view in ("", "/tv"))]
    office = table.context.new_page()
    office.goto(f"/m/{match}/evening")
    screens.append(new_phone().page)
    screens[-1].goto(office.url)
    for screen in screens:
        expect(screen.locator("main")).to_contain_text("Ahmd")
    office.goto(office.locator("#to-group").get_attribute("href") + "/manage")
    office.get_by_role("link", name="Ahmd").click()
    office.locator("main input[name=name]").fill("Ahmed")
    office.keyboard.press("Enter")
    for screen in screens:
        expect(screen.locator("main")).to_contain_text("Ahmed")
        expect(screen.locator("main")).not_to_contain_text("Ahmd")
