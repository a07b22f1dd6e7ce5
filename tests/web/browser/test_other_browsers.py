"""A match, a dispute and a watch page in WebKit and Firefox. Chromium is the other phone."""

import pypdfium2
import pytest

from tests.support.other_browsers import until

pytestmark = pytest.mark.proof


def test_a_match_of_each_game_with_a_dispute(other_phone, phone):
    scorer = other_phone.goto("/?lang=en").tap("start-baloot").ready()
    scorer.tap("sun-a", 67, "record").sees(14, 12)
    scorer.tap("hokum-b", "fifty-b", "baloot-b", 100, "record").sees(20, 29)
    scorer.tap("undo").sees(14, 12)
    scorer.driver.refresh()
    scorer.ready().sees(14, 12)

    # Three aces, two tens, a king and the last trick are 67.
    scorer.tap("sun-b", "count-pile").find("#tally[data-ready]")
    scorer.tap("key-A", "key-A", "key-A", "key-T", "key-T", "key-K", "key-last", "counted-b").ready().sees(26, 26)

    scorer.tap("to-share").find("#watch-link")
    scorer.driver.back()
    for total in (70, 114, 158):
        scorer.ready().tap("sun-a", "kaboot-a", "record").sees(total, 26)
    printed = phone.page.request.get(scorer.find("#print").get_attribute("href")).body()
    assert "158" in pypdfium2.PdfDocument(printed)[0].get_textpage().get_text_range()
    scorer.tap("next").sees(0, 0)

    scorer.goto("/?lang=ar").tap("start-kout", "begin").ready()
    scorer.tap("bab-a", "made").sees(5, 0).tap("seven-a", "failed").sees(5, 14)


def test_a_watch_page_keeps_up_and_explains(other_phone, phone):
    viewer = other_phone.goto(f"/w/{phone.start('baloot').match_id}?lang=en")
    until(lambda: viewer.run("return window.stayed = 'live' in document.documentElement.dataset"))
    phone.tap("sun-a", 67, "record")
    viewer.sees(14, 12).tap("#rows button").reads("#panel .steps", "67")
    phone.tap("undo")
    until(lambda: viewer.sees(0, 0).run("return !document.getElementById('panel').open"))
    assert viewer.run("return window.stayed"), "it kept up without reloading"

    viewer.tap("view-tv").find(".as-tv")
    phone.tap("sun-a", "kaboot-a", "record")
    viewer.sees(44, 0).reads(".last-hand", "Sun")
    assert viewer.run("return document.documentElement.scrollHeight <= innerHeight")
