import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.proof


def pick(phone, cards):
    phone.page.locator("#picker[data-ready]").wait_for()
    return phone.tap(*(f"card-{card}" for card in cards.split()))


def says(phone, verdict):
    expect(phone.page.locator("#verdict")).to_contain_text(verdict)


def record_of(phone, match_id):
    return phone.page.request.get(f"/api/v1/matches/{match_id}").json()["record"]


def test_a_whole_trick_is_its_cards_and_two_taps_and_nothing_loses_them(phone):
    page = phone.page
    page.goto("/referee?lang=en")
    pick(phone.tap("ask-trick", "trump-H"), "AS 7H")
    page.reload()
    expect(page.locator("#card-AS")).to_be_disabled()
    pick(phone, "9H KS")
    says(phone, "The nine of hearts, played third, takes the trick.")
    assert phone.taps == 4 + 2
    expect(page.locator(".marked")).to_have_attribute("aria-label", "nine of hearts, a deciding card")

    page.go_back()
    page.get_by_label("Take back the seven of hearts").click()
    expect(page.locator("#done")).to_be_disabled()
    page.goto(f"{page.url}&lang=ar")
    expect(page.locator("#card-JH")).to_have_attribute("aria-label", "ولد الهاص")
    pick(phone, "JH")
    says(phone, "ولد الهاص، الورقة الثانية")

    phone.tap("again", "ask-trick", "trump-sun")
    pick(phone, "").tap("restore", "done")
    says(phone, "إكة السبيت، الورقة الأولى")


def test_a_project_contest_turns_on_an_adopted_rule_and_fills_the_form(phone):
    match_id = phone.start("baloot", "en").match_id
    phone.tap("hokum-a", "to-referee", "ask-projects", "trump-D", "first-a")
    pick(phone, "7S 8S 9S TS JS").tap("pile-2")
    pick(phone, "QS QH QD QC KD").tap("done", "#facts #done")
    says(phone, "The projects go to them: Hundred, worth 10.")
    phone.tap("adopt-higher_hundred-run")
    says(phone, "The projects go to us: Hundred, worth 10.")
    # 90 abnat make 9, and the hundred 10; the other side has 7 and its baloot.
    phone.tap("fill").ready().tap(90, "record").sees(19, 9)
    assert record_of(phone, match_id)["rules"]["higher_hundred"] == "run"


def test_a_pile_is_a_tap_for_each_card_that_scores_and_one_for_the_sheet(phone):
    phone.start("baloot").tap("sun-a", "count-pile").page.locator("#tally[data-ready]").wait_for()
    phone.tap("key-A", "key-A", "key-A", "key-T", "key-Q", "take-back", "key-T", "key-K", "key-last")
    phone.page.reload()
    expect(phone.page.locator("#total")).to_have_text("67")
    phone.tap("counted-a").ready().sees(14, 12).has_rows(1)


def test_a_corrected_contest_takes_its_baloot_out_of_the_form(phone):
    phone.start("baloot", "en").tap("hokum-a", "to-referee", "ask-projects", "trump-S", "first-a")
    pick(phone, "7H 8H 9H KS QS").tap("done", "#facts #done", "fill").ready().page.go_back()
    phone.tap("edit-seats").page.get_by_label("Take back the queen of spades").click()
    # 130 abnat make 13, and the sira 2.
    pick(phone, "QD").tap("done", "fill").ready().tap(130, "record").sees(15, 3)


def test_hands_that_wait_for_signal_go_before_the_referee_answers(phone):
    page = phone.start("baloot", "en").page
    match_id = phone.match_id
    page.route("**/m/*/**", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    phone.tap("sun-a", 90, "record").sees(18, 8)
    page.goto(f"/referee/baloot/double?match={match_id}&contract=sun&buyer=a")
    expect(page.locator("#waiting")).to_be_visible()
    expect(page.locator("#verdict")).to_be_hidden()
    page.unroute_all()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#edit-totals")).to_contain_text("18")
    page.goto(f"/referee/baloot/accident?match={match_id}&accident=signal&first=b&contract=none")
    phone.tap("record-foul").ready().sees(34, 8)
    assert ["foul" in hand for hand in record_of(phone, match_id)["hands"]] == [False, True]


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_the_smallest_phone_shows_every_player_and_a_trick_on_one_line(new_phone, lang):
    phone = new_phone(viewport={"width": 320, "height": 568})
    players = ["عبدالرحمن", "بو فهد", "عبدالعزيز الشمري", "Abdulrahman"]
    page, match_id = phone.open("baloot", lang, players=players, dealer=4).page, phone.match_id
    for address in ("projects?seats=7S.8S.9S.TS.JS&edit=seats", "sawa?first=1&size=5"):
        page.goto(f"/referee/baloot/{address}&trump=S&match={match_id}")
        pick(phone, "")
        for seen in ("#pile-1", "#pile-4", "#done"):
            expect(page.locator(seen)).to_be_in_viewport(ratio=0.95)
    for address, cards in (
        (f"baloot/review?match={match_id}&tricks=KS.TH.7D.8S", 4),
        ("baloot/trick?cards=KS.TH.7D.8S", 4),
        ("kout/trick?cards=KS.TH.7D.8S.2S.meker", 6),
    ):
        page.goto(f"/referee/{address}&trump=H")
        tops = page.locator(".scene .played").evaluate_all("all => all.map(each => each.offsetTop)")
        assert (len(tops), len(set(tops))) == (cards, 1), address


@pytest.mark.parametrize(("lang", "scheme"), [("ar", "dark"), ("en", "light")])
def test_each_kind_of_screen_is_accessible_and_fits(new_phone, lang, scheme):
    phone = new_phone(color_scheme=scheme)
    match_id, page = phone.start("baloot", lang).match_id, phone.page
    for address in (
        "/referee?game=kout",
        "/referee/baloot/trick",
        "/referee/kout/review?trump=S&tricks=AS.jeker&edit=tricks",
        "/referee/baloot/projects?trump=S&seats=7S.8S.9S&edit=seats",
        "/referee/baloot/need",
        f"/referee/baloot/review?match={match_id}&first=1&trump=H&tricks=KS.TH.7D.8S-AD.8H.8D.9D",
        f"/referee/baloot/ashkal?match={match_id}&seat=1&first=a",
    ):
        page.goto(address)
        assert [each["id"] for each in Axe().run(page).response["violations"]] == [], address
        assert page.evaluate("document.documentElement.scrollWidth") == 390, address
        boxes = "all => all.map(each => each.getBoundingClientRect()).filter(box => box.width)"
        sizes = page.locator("main :is(a, button)").evaluate_all(f"{boxes}.map(box => Math.min(box.width, box.height))")
        assert min(sizes) >= 44, address
