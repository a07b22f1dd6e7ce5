"""An evening in Chromium, from the first name to the summary."""

import io
import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.screens import fits, sound

pytestmark = pytest.mark.proof

SAAD, FAHAD, NASSER, ALI, KHALED, MISHARI, JASEM, YOUSEF, BADR = NINE = (
    "سعد",
    "فهد",
    "ناصر",
    "علي",
    "بو خالد",
    "مشاري",
    "جاسم",
    "يوسف",
    "بدر",
)


def arrive(phone, names):
    phone.page.fill("#names", "، ".join(names))
    expect(phone.tap("arrive").page.locator("#queue bdi").last).to_have_text(names[-1])
    expect(phone.page.locator("#names")).to_have_value("")


def gather(phone, names):
    phone.page.goto("/evenings")
    arrive(phone.tap("begin"), names)
    return phone.page.url


def seat(phone, names):
    for number, name in enumerate(names, 1):
        phone.page.select_option(f"#seat-{number}", label=name)
    return phone.tap("begin").ready()


def go_on(phone, offer):
    with phone.page.expect_navigation():
        phone.tap(offer)
    return phone.ready().sees(0, 0)


def offers(phone, offer, ours, theirs):
    expect(phone.page.locator(f"#{offer} .a bdi")).to_have_text(ours)
    expect(phone.page.locator(f"#{offer} .b bdi")).to_have_text(theirs)


def gahwa(phone, side):
    """The side buys hokum, is raised to gahwa, and takes every trick: the match is theirs."""
    phone.tap(f"hokum-{side}", "more", "gahwa", f"kaboot-{side}", "record").page.locator("#next").wait_for()


def records(page, table):
    """Each name with its played, won and lost."""
    rows = page.locator(f"{table} tbody tr").all()
    names = [row.locator("th").inner_text().strip("0123456789\n \u2068\u2069") for row in rows]
    figures = [tuple(map(int, row.locator("th ~ td").all_inner_texts())) for row in rows]
    return dict(zip(names, figures, strict=True))


def test_nine_people_play_five_matches_through_to_the_summary(phone, new_phone):
    page, evening = phone.page, gather(phone, NINE[:8])
    tv = new_phone().page
    tv.goto(f"{evening}/tv")

    # 1. Baloot. Badr arrives while it is being played.
    first = seat(phone.tap("new-table"), [SAAD, FAHAD, NASSER, ALI]).match_id
    arrive(phone.tap("[data-open=menu]", "to-evening"), [BADR])
    expect(page.locator("#queue bdi")).to_have_text([KHALED, MISHARI, JASEM, YOUSEF, BADR])
    gahwa(phone.tap("score-1").ready(), "a")

    expect(tv.locator(".a .players")).to_have_text(re.compile(f"{SAAD}.*{NASSER}"))

    # 2. The winners stay, and lose.
    offers(phone, "next-winners", [SAAD, NASSER], [KHALED, MISHARI])
    gahwa(go_on(phone, "next-winners"), "b")

    # 3. A rematch, which they win.
    offers(phone, "next", [SAAD, NASSER], [KHALED, MISHARI])
    gahwa(go_on(phone, "next"), "a")

    # 4. Bo 6: the next three challenge them, and one of the first losers joins them. A first-hand bawn wins it.
    phone.tap("to-lineup", "game-kout-6")
    page.wait_for_url("**/*game=kout*")
    phone.tap("way-winners").page.wait_for_url("**/*way=winners*rule.players=6")
    expect(page.locator(".seats .b option:checked")).to_have_text([JASEM, YOUSEF, BADR])
    page.select_option("#seat-5", label=FAHAD)
    phone.tap("begin").ready().tap("bawn-b", "made").sees(0, 36)

    # 5. The winners stay, against the three who have been waiting.
    expect(page.locator("#next-winners .a bdi").first).to_have_text(ALI)
    assert set(page.locator("#next-winners .a bdi").all_inner_texts()) == {ALI, KHALED, MISHARI}
    fifth = go_on(phone, "next-winners").match_id
    phone.tap("bawn-b", "made").sees(0, 36)
    expect(tv.locator("#total-b")).to_have_text("36")
    tv.wait_for_url(f"**/w/{fifth}/tv?*")
    expect(tv.locator(".b .players")).to_have_text(re.compile(f"{JASEM}.*{YOUSEF}.*{BADR}"))

    # The first match's kaboot was written down for the wrong side.
    phone.tap("to-people", f"#played a[href$='{first}']").ready()
    phone.tap("#hand-1 button", "edit", "kaboot-b", "record")
    expect(page.locator("#ending.b")).to_be_visible()
    expect(page.locator("#next")).to_have_attribute("href", f"/m/{fifth}")

    expected = {
        JASEM: (2, 2, 0),
        YOUSEF: (2, 2, 0),
        BADR: (2, 2, 0),
        FAHAD: (2, 1, 1),
        ALI: (2, 1, 1),
        KHALED: (3, 1, 2),
        MISHARI: (3, 1, 2),
        SAAD: (4, 1, 3),
        NASSER: (4, 1, 3),
    }
    phone.tap("to-people", "#settings summary").page.fill("#name", "ليلة الخميس")
    expect(phone.tap("rename").page.locator("h1")).to_contain_text("ليلة الخميس")
    phone.tap("#settings summary", "close").page.locator("#reopen").wait_for()
    assert records(page, "#standings") == expected
    expect(page.locator("#played li").nth(1).locator(".a bdi")).to_have_text([SAAD, NASSER])

    with page.expect_download() as download:
        phone.tap("to-exports", "csv")
    workbook = load_workbook(io.BytesIO(download.value.path().read_bytes()))
    assert any(BADR in str(cell) for row in workbook.active.values for cell in row)

    expect(phone.tap("to-summary").page.locator(".played > li")).to_have_count(5)
    assert records(page, ".places >> nth=0 >>") == expected
    assert page.request.get(f"{evening}/summary.pdf").body().startswith(b"%PDF")
    assert page.request.get(f"{evening}/summary.png").body().startswith(b"\x89PNG")


def test_the_pages_fit_a_phone_even_with_long_names(new_phone):
    phone = new_phone(reduced_motion="reduce")
    evening = gather(phone, [f"{name} بن عبدالرحمن بن عبدالعزيز المطيري أبو عبدالله" for name in NINE])
    expect(phone.tap("best-of-3").page.locator("#best-of-3")).to_have_attribute("aria-pressed", "true")
    phone.tap("new-table", "game-kout-6").page.locator("#seat-6").wait_for()
    sound(phone)
    phone.tap("begin").ready().tap("bawn-a", "made").sees(36, 0)
    fits(phone, "next", "next-winners", "next-draw", "print")
    sound(phone)
    phone.page.goto(evening)
    expect(phone.page.locator("#table-1 .series")).to_be_visible()
    sound(phone)


def test_choosing_a_seated_player_swaps_the_two_and_a_watcher_sees_it(phone, new_phone):
    watcher = new_phone().page
    watcher.goto(gather(phone, NINE[:5]))
    seat(phone.tap("new-table"), NINE[:4]).tap("[data-open=menu]", "to-evening", "seats-1")
    seat(phone, [FAHAD])
    expect(watcher.locator("#table-1 .duel bdi")).to_have_text([FAHAD, NASSER, SAAD, ALI])
    expect(watcher.locator("#queue bdi")).to_have_text([KHALED])


def test_the_fifth_win_promotes_and_an_undo_takes_it_back(phone):
    gather(phone, NINE[:4])
    seat(phone.tap("new-table"), NINE[:4])
    for _ in range(4):
        gahwa(phone, "a")
        go_on(phone, "next")
    gahwa(phone, "a")
    promoted = phone.page.locator("#ending .promoted")
    expect(promoted).to_have_text(re.compile(f"{SAAD}.*{NASSER}.*لعّيب"))
    fits(phone, "next", "print")
    expect(phone.tap("undo").sees(0, 0).page.locator(".promoted")).to_have_count(0)


def test_a_tv_goes_back_to_the_table_when_its_match_is_deleted(phone, new_phone):
    evening, tv = gather(phone, NINE[:4]), new_phone().page
    first = seat(phone.tap("new-table"), NINE[:4]).match_id
    gahwa(phone, "a")
    mistake = go_on(phone, "next").match_id
    tv.goto(f"{evening}/tv")
    assert mistake in tv.url
    phone.page.goto(f"/m/{mistake}/delete")
    expect(phone.page.locator("#confirm")).to_be_enabled()
    phone.tap("confirm")
    tv.wait_for_url(f"**/w/{first}/tv?evening=*")
    tv.locator(".bar a").first.click()
    expect(tv).to_have_url(evening)
