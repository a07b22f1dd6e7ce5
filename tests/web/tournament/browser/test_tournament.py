"""A tournament on phones and a TV."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.screens import fits, sound
from tests.support.tournament_organiser import card_of, pairs
from tests.support.wire import eventually

TV = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}


def make(phone, teams, lang="en", **fields):
    """Returns its address."""
    phone.page.goto(f"/tournaments/new?lang={lang}")
    for name, value in {"teams": teams, **fields}.items():
        phone.page.locator(f"[name={name}]").fill(str(value))
    phone.tap("create").page.wait_for_url("**/desk")
    return phone.page.url.removesuffix("/desk")


def begin(phone, format):
    phone.tap(f"[name=format][value='{format}']", "draw", "start").page.locator("#pause").wait_for()


def referee_link(organiser, url):
    return re.search(r'id="keep-link" value="(.+?)"', organiser.page.request.get(f"{url}/share/referee").text())[1]


def types(phone, key, score):
    """On a fixture's page. The team with the lower number comes first."""
    for team, total in zip(key.split("-")[1:], score, strict=True):
        phone.page.locator(f"[name='score.{team}']").fill(str(total))


def from_paper(phone, key, score):
    types(phone.tap(f"#tables a[href$='/{key}']"), key, score)
    phone.tap("save-result").page.wait_for_url("**/desk")


def says(phone, selector, text):
    expect(phone.page.locator(selector)).to_contain_text(text)


def wakes(phone):
    """A page asks for news at once when it comes back into view."""
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    return phone


def test_sixteen_pairs_reach_their_first_match_in_one_paste_and_eight_taps(phone):
    phone.page.goto("/")
    phone.tap("new-tournament", "[name=kind][value=kout-4]", "teams").page.keyboard.insert_text(f"🏆 Cup\n{pairs(16)}")
    expect(phone.page.locator("#entrants li")).to_have_count(16)
    phone.tap("create", "draw", "start", "#at-tables li:first-child a", "open-sheet")
    assert phone.taps <= 8
    phone.ready().tap("seven-a", "made").sees(7, 0)


@pytest.mark.proof
def test_thirteen_pairs_on_four_tables_from_the_groups_to_the_cup(new_phone):
    organiser, referee, scorer, rival, tv = new_phone(), new_phone(), new_phone(), new_phone(), new_phone(**TV)
    url = make(organiser, pairs(13), name="Ramadan Cup", tables=4)
    begin(organiser, "4-2")
    tv.page.goto(f"{url}/tv?lang=en")
    link = referee_link(organiser, url)
    referee.page.goto(f"{url}?lang=en")
    referee.page.goto(link)
    for player in (scorer, rival):
        player.page.goto(f"{url}?lang=en")
    drawn = rival.page.locator("#whereabouts p")
    expect(drawn).to_have_count(13)
    names = dict(enumerate(drawn.evaluate_all("lines => lines.map((line) => line.dataset.name)"), 1))

    # The groups are 1 8 9, 2 7 10, 3 6 11 and 4 5 12 13. Teams 8 and 9 open at table 1.
    rival.page.locator("#team").select_option(names[9])
    rival.page.reload()
    expect(rival.page.locator("#whereabouts p:visible")).to_contain_text(re.compile(f"Table 1.*{names[8]}"))
    scorer.page.goto(card_of(link, 1))
    says(scorer.ready(), "#tournament-row", "Table 1")
    fits(scorer, "sun-a", "passed", "tournament-call")
    scorer.tap("sun-a", 67, "record").sees(14, 12)

    scorer.tap("to-referee", "ask-trick", "trump-H").page.locator("#picker[data-ready]").wait_for()
    scorer.tap("card-AS", "card-7H", "card-9H", "card-KS", "call-referee")
    says(scorer, "#tournament-row", "Referee called")
    says(wakes(referee), "#attention", "Calling the referee")
    says(referee.tap("#attention a", "question"), "#verdict", "The nine of hearts")
    referee.page.go_back()
    expect(referee.tap("end-call").page.locator("#at-tables li")).to_have_count(4)

    # A hand that is entered with no signal arrives later.
    scorer.ready().page.context.set_offline(True)
    scorer.tap("sun-a", "kaboot-a", "record").sees(58, 12)
    scorer.page.context.set_offline(False)
    for total in (102, 146, 190):
        scorer.tap("sun-a", "kaboot-a", "record").sees(total, 12)
    ours, theirs = (organiser.page.request.get(f"{url}/teams/{team}").text() for team in (8, 9))
    scorer.page.locator("#tournament-code").fill(re.search(r'id="team-code".*?>(\d+)', ours)[1])
    says(scorer.tap("tournament-sign"), "#tournament", re.compile(f"Waiting for .?{names[9]}"))
    rival.page.goto(re.search(r'id="team-link" value="(.+?)"', theirs)[1])
    says(rival.tap("confirm"), "#whereabouts", "Waiting to be called")
    says(scorer, "#tournament", "Confirmed and locked")
    expect(scorer.page.locator("#undo")).to_be_hidden()

    # Each of 1, 8 and 9 wins once, by 12, 178 and 22: 8 ends on +166, 1 on -10 and 9 on -156.
    papers = {"groups-1-8": (152, 140), "groups-1-9": (130, 152)}
    token = organiser.page.locator("#act [name=csrf_token]").input_value()

    def enter(key, score):
        """As the fixture's page sends it, which is quicker than driving that page each time."""
        form = {f"score.{team}": total for team, total in zip(key.split("-")[1:], score, strict=True)}
        sent = organiser.page.request.post(
            f"{url}/fixtures/{key}/result", form=form | {"csrf_token": token}, max_redirects=0
        )
        assert sent.status == 303

    organiser.page.goto(f"{url}/fixtures/groups-4-13")
    organiser.tap("[name=absent][value='13']").page.locator("#typed [name=reason]").fill("Never came")
    organiser.tap("save-result").page.wait_for_url("**/desk")
    fixtures = organiser.page.request.get(url.replace("/t/", "/api/v1/tournaments/")).json()["progress"]["fixtures"]
    for key in ("groups-{}-{}".format(*each["teams"]) for each in fixtures if not each["decided"]):
        enter(key, papers.get(key, (152, 90)))
    rival.page.goto(f"{url}?view=groups")
    tied = rival.page.locator(".ranking").first.locator("tbody tr")
    expect(tied.locator("bdi")).to_have_text([names[8], names[1], names[9]])
    expect(tied.nth(1)).to_contain_text("behind on head-to-head point difference")
    says(rival, "#whereabouts p:visible", "No more fixtures")

    # Each runner-up is in the other half from its group's winner.
    for key in ("knockout-6-8", "knockout-4-7", "knockout-2-5", "knockout-1-3"):
        enter(key, (152, 90))
    referee.tap("to-fixtures", "knockout-6-8")
    types(referee, "knockout-6-8", (90, 152))
    referee.page.locator("#typed [name=reason]").fill("The columns were swapped")
    says(referee.tap("save-result"), "#consequences", re.compile(f"New fixture .Semi-finals.:\\s*.?{names[8]}"))
    referee.tap("sure").page.wait_for_url("**/desk")
    for key, score in {"4-8": (90, 152), "1-2": (152, 90), "2-4": (152, 90)}.items():
        enter(f"knockout-{key}", score)
    referee.page.reload()
    from_paper(referee, "knockout-1-8", (90, 152))
    wakes(tv)

    for screen in (referee, tv):
        expect(screen.page.locator(".winners strong")).to_have_text([names[8], names[1], names[2]], timeout=30_000)
    says(referee.tap("to-history"), "#notes", "The columns were swapped")
    says(referee, "#notes", "Never came")


@pytest.mark.proof
def test_a_bracket_of_32_suits_the_narrowest_phone(new_phone):
    phone = new_phone(viewport={"width": 320, "height": 568})
    url = make(phone, "\n".join(f"{'عبدالرحمن' * 3} {number} / Abdulrahman" for number in range(32)), "ar")
    begin(phone, "0-0")
    phone.page.locator("#find").fill("١٦")
    expect(phone.page.locator("#at-tables li:visible .table-number b").last).to_have_text("16")
    assert phone.page.locator("#at-tables li:visible").count() <= 2
    for path in ("/desk", "/teams/1", "/fixtures/knockout-1-32", "/settings", "?view=bracket"):
        phone.page.goto(url + path)
        sound(phone)
    last = phone.page.locator("#round-1 .entrant").last
    phone.page.locator("#team").select_option(last.locator("bdi").text_content())
    expect(last).not_to_be_in_viewport()
    phone.tap("[href='#round-1']")
    expect(last).to_be_in_viewport()
    expect(phone.tap("[href='#round-5']").page.locator("#round-5")).to_be_in_viewport()


@pytest.mark.proof
def test_back_from_a_preview_keeps_what_was_typed(phone):
    make(phone, pairs(2))
    begin(phone, "0-0")
    from_paper(phone, "knockout-1-2", (152, 90))
    types(phone.tap("to-fixtures", "knockout-1-2"), "knockout-1-2", (90, 153))
    phone.page.locator("#typed [name=reason]").fill("Swapped")
    phone.tap("save-result").page.locator("#sure").wait_for()
    phone.page.go_back()
    expect(phone.page.locator("[name='score.2']")).to_have_value("153")
    expect(phone.page.locator("#typed [name=reason]")).to_have_value("Swapped")
    phone.tap("save-result", "sure").page.wait_for_url("**/desk")
    phone.page.go_back()
    expect(phone.page.locator("[name='score.2']")).to_have_value("153")


@pytest.mark.proof
def test_a_phone_left_on_a_free_table_opens_its_fixture(new_phone):
    organiser, player = new_phone(), new_phone()
    url = make(organiser, pairs(4))
    organiser.tap("to-teams", "check-in-2")
    says(organiser, "#present", "1 of 4")
    player.page.goto(card_of(referee_link(organiser, url), 2))
    expect(player.page.locator("#free")).to_be_visible()
    organiser.page.goto(f"{url}/settings")
    organiser.page.locator("[name=limit]").fill("20")
    preset = organiser.tap("#house-rules summary").page.locator("[name=preset]").last
    preset.check()
    for name, value in json.loads(preset.get_attribute("data-rules")).items():
        expect(organiser.page.locator(f"[name='rule.{name}']:checked")).to_have_value(str(value).lower())
    begin(organiser.tap("save"), "0-0")
    says(player.ready(), "#tournament-clock", "19:")
    organiser.tap("pause").page.locator("#resume").wait_for()
    says(wakes(player), "#tournament", "وقفة للصلاة")


@pytest.mark.proof
def test_a_player_still_follows_his_team_after_a_substitute_renames_it(new_phone):
    organiser, player = new_phone(), new_phone()
    url = make(organiser, "Saad, Fahad\nAli, Badr")
    begin(organiser, "0-0")
    player.page.goto(f"{url}?lang=en")
    player.page.locator("#team").select_option("Saad / Fahad")
    organiser.tap("to-teams", "#field a:has-text('Fahad')").page.locator("[name=player]").last.fill("Omar")
    organiser.tap("save").page.wait_for_url("**/teams")
    player.page.reload()
    expect(player.page.locator("#team :checked")).to_have_text("Saad / Omar", timeout=30_000)
    says(player, "#whereabouts p:visible", "Table 1")


@pytest.mark.proof
def test_a_renamed_team_is_offered_to_a_player_who_has_picked_none(new_phone):
    organiser, player = new_phone(), new_phone()
    url = make(organiser, "Saad, Fahad\nAli, Badr")
    player.page.goto(f"{url}?lang=en")
    says(player, "#team", "Saad / Fahad")
    organiser.tap("to-teams", "#field a:has-text('Fahad')").page.locator("[name=player]").last.fill("Omar")
    organiser.tap("save").page.wait_for_url("**/teams")
    # The board is shared for some seconds.
    eventually(lambda: "Saad / Omar" in wakes(player).page.locator("#team").text_content(), 20)


@pytest.mark.proof
def test_next_match_leads_on_although_the_locked_sheet_reloads_first(new_phone):
    organiser, scorer = new_phone(), new_phone()
    url = make(organiser, pairs(2))
    organiser.tap("[name=format][value='0-0']", "draw", "to-settings", "[name='best_of.final'][value='3']")
    organiser.tap("save", "start").page.locator("#pause").wait_for()
    scorer.page.goto(f"{url}?lang=en")
    scorer.page.goto(card_of(referee_link(organiser, url), 1))
    for total in (44, 88, 132, 176):
        scorer.ready().tap("sun-a", "kaboot-a", "record").sees(total, 0)
    # An empty reply leaves the page where it is, as a slow one does.
    scorer.page.route("**/tournament/next", lambda route: route.fulfill(status=204), times=1)
    says(scorer.tap("tournament-confirm"), "#tournament-row", "Match 2 of 3")
    scorer.sees(0, 0)


def test_chromium_87_turns_through_the_slides(phone, old_tv):
    url = make(phone, pairs(13), tables=4)
    begin(phone, "4-2")
    old_tv.goto(f"{url}/tv?lang=en").reads(".shown h2", "At the tables")
    old_tv.run("document.body.click()")
    old_tv.reads(".shown h2", "Up next")
