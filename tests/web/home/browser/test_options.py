"""Personal options, and the sounds and animations that they govern."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.proof

# Notes what the page asks of the speaker, the voice, the motor and the screen.
LISTEN = """
window.noted = { notes: [], said: [], buzzes: 0, motions: 0 };
const { start } = OscillatorNode.prototype, { animate } = Element.prototype;
OscillatorNode.prototype.start = function (at) { noted.notes.push(this.frequency.value); start.call(this, at); };
Element.prototype.animate = function (...given) { noted.motions++; return animate.apply(this, given); };
navigator.vibrate = () => noted.buzzes++;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ lang: "en-GB" }];
speechSynthesis.speak = ({ text }) => text && noted.said.push(text);
"""
TAKE = """async () => {
  await new Promise((done) => setTimeout(done, 100));
  return [noted, (noted = { notes: [], said: [], buzzes: 0, motions: 0 })][0];
}"""


def with_options(new_phone, server, **options):
    phone = new_phone(reduced_motion=options.pop("reduced_motion", "no-preference"))
    phone.page.context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in options.items()])
    phone.page.add_init_script(LISTEN)
    return phone


def test_options_change_this_phone_alone(new_phone):
    scorer, viewer = new_phone().start("baloot"), new_phone()
    match = scorer.match_id
    viewer.page.goto(f"/w/{match}/tv")
    viewer.tap("to-options", "theme-dark", "us-b")
    expect(viewer.page.locator("html")).to_have_css("color-scheme", "dark")
    with viewer.page.expect_navigation():
        viewer.tap("lang-en")
    viewer.tap("done")
    viewer.page.wait_for_url(f"**/w/{match}/tv")
    scorer.tap("sun-a", 67, "record")
    expect(viewer.page.locator(".side")).to_have_text(["Us 12", "Them 14"])
    expect(viewer.page.locator("html")).to_have_css("color-scheme", "dark")
    expect(scorer.page.locator(".side")).to_have_text(["لنا 14", "لهم 12"])
    expect(scorer.page.locator("html")).to_have_css("color-scheme", "light")


def test_options_are_saved_without_scripts_and_bad_ones_are_refused(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.page.goto("/options?match=//elsewhere.example")
    token = phone.page.locator("[name=csrf_token]").input_value()
    phone.tap("entry-points", "done")
    assert phone.page.request.post("/options", form={"csrf_token": token, "entry": "x"}).status == 400
    expect(phone.page.locator("#start-baloot")).to_be_visible()
    phone.page.reload()
    expect(phone.page.locator("html")).to_have_attribute("data-entry", "points")


def test_arabic_digits_are_shown_and_western_ones_stored(new_phone, server):
    phone = with_options(new_phone, server, digits="arabic").start("baloot").tap("sun-a", 67)
    expect(phone.page.locator("#key-7")).to_have_text("٧")
    expect(phone.page.locator("#field-a .typed")).to_have_text("٦٧")
    phone.tap("record").sees("١٤", "١٢").tap("sun-a", "sira-a", "sira-a")
    expect(phone.page.locator("#sira-a")).to_have_attribute("data-times", "٢")
    expect(phone.tap("cancel", "#rows button").page.locator("#panel .steps")).to_be_visible()
    assert not set(phone.page.locator("body").inner_text()) & set("0123456789·")
    assert phone.page.request.get(f"/api/v1/matches/{phone.match_id}").json()["record"]["hands"][0]["count"] == {
        "a": 67
    }
    phone.page.goto(f"/m/{phone.match_id}/evening")
    phone.tap("#settings summary", "close")
    expect(phone.page.locator("#played small")).to_have_text("١ | بلوت | ما خلصت")


def test_each_kind_of_hand_has_its_own_sound_and_word(new_phone, server):
    phone, tunes = with_options(new_phone, server, speech="on").start("baloot", "en"), []

    def marked(word):
        if word:
            expect(phone.page.locator(".passing")).to_have_text(word)
        noted = phone.page.evaluate(TAKE)
        assert noted["buzzes"] == 1
        assert noted["notes"] not in [[], *tunes]
        tunes.append(noted["notes"])
        return noted["said"]

    phone.tap("sun-a", 67, "record").sees(14, 12)
    assert marked("") == ["Us, 14, Them, 12"]
    phone.tap("sun-a", 30, "record").sees(14, 38)
    marked("Khasara")
    phone.tap("sun-a", "kaboot-a", "record").sees(58, 38)
    marked("Kaboot!")
    phone.tap("hokum-a", "more", "gahwa", 100, "record")
    marked("Gahwa! Mabrook!")
    phone.start("kout", "en").tap("bawn-a", "made")
    marked("Bawn! Mabrook!")


@pytest.mark.parametrize("stillness", [{"motion": "off"}, {"reduced_motion": "reduce"}])
def test_effects_can_be_turned_off(new_phone, server, stillness):
    phone = with_options(new_phone, server, sound="off", vibration="off", **stillness).start("baloot", "en")
    phone.tap("sun-a", "kaboot-a", "record").sees(44, 0)
    assert phone.page.evaluate(TAKE) == {"notes": [], "said": [], "buzzes": 0, "motions": 0}


def test_nothing_is_spoken_without_a_voice_for_the_language(new_phone, server):
    phone = with_options(new_phone, server, speech="on").start("baloot", "ar")
    assert phone.tap("sun-a", 67, "record").sees(14, 12).page.evaluate(TAKE)["said"] == []
    phone.page.goto("/options")
    expect(phone.page.locator("#no-voice")).to_be_visible()
