"""The standings as a page, a PDF, a picture and text."""

import io
import re
from datetime import date

import pytest
from PIL import Image

from scoring.play.standings.awards import AWARDS, Award
from scoring.play.standings.ledger import new_ledger
from scoring.play.standings.periods import Period
from scoring.play.standings.wins import count
from scoring.printing.paper import Options
from scoring.printing.standings.drawing import standings_pdf
from scoring.printing.standings.wording import standings_of
from scoring.wording.translator import Translator
from tests.support.group_keeper import FOUR, Diwaniya, everything_stored, ladder_on, points, words
from tests.support.printouts import pages_of, pdfium_text, plain


@pytest.fixture
def played(diwaniya):
    """Badr has the best share of wins in March, and Ali the most."""
    for day, side, players in (
        ("02-28", "b", FOUR),
        ("03-01", "a", ["Ali", "Talal", "Badr", "Saud"]),
        ("03-10", "a", ["Ali", "Talal", "Fahad", "Saud"]),
        ("03-10", "b", ["Ali", "Talal", "Fahad", "Saud"]),
        ("03-11", "b", FOUR),
    ):
        diwaniya.play(side, players, played_at=f"2026-{day}T21:00")
    return diwaniya


def test_every_form_has_the_same_table_for_two_dates_both_included(played, client):
    query = "?game=baloot&from=2026-03-01&to=2026-03-10&lang=en"
    table = [(1, "Ali", 2, 3), (2, "Badr", 1, 1), (3, "Fahad", 1, 2), (4, "Saud", 1, 3), (4, "Talal", 1, 3)]
    played.ledger()
    before = everything_stored(played.app)
    assert ladder_on(client.get(played.url + query)) == table
    assert plain(client.get(f"{played.url}/standings.txt{query}").text) == (
        "🏆 In the lead: Ali Our diwaniya Baloot · 1 March 2026 to 10 March 2026 3 matches "
        + " ".join(f"{place}. {name}: won {won} of {of}" for place, name, won, of in table)
    )
    printed = client.get(f"{played.url}/standings.pdf{query}")
    assert printed.mimetype == "application/pdf"
    rows = "1 Ali 3 2 1 67% 2 Badr 1 1 0 100% 3 Fahad 2 1 1 50% 4 Saud 3 1 2 33% 4 Talal 3 1 2 33%"
    assert rows in pdfium_text(printed.data)
    assert everything_stored(played.app) == before


def test_either_end_may_be_open_and_a_period_may_be_empty(played, client):
    def first_line(query):
        return plain(client.get(f"{played.url}/standings.txt?lang=en&{query}").text.splitlines()[0])

    assert first_line("game=Baloot") == "🏆 In the lead: Badr"
    assert first_line("to=٢٠٢٦-٠٢-٢٨") == first_line("from=2026-03-11") == "🏆 Sharing the lead: Badr · Saud"
    assert "No finished matches" in pdfium_text(client.get(f"{played.url}/standings.pdf?game=kout&lang=en").data)


def test_a_bad_game_or_date_is_refused(played, client):
    for query in ("game=chess", "from=yesterday", "to=2026-13-01", "from=2026-03-02&to=2026-03-01"):
        assert client.get(f"{played.url}/standings.pdf?{query}").status_code == 422
    assert client.get(f"/g/{'0' * 32}/standings.pdf?game=kout").status_code == 404


def test_a_large_diwaniya_is_whole_in_the_pdf_and_cut_short_for_a_chat(app, client):
    diwaniya, names = Diwaniya(app, "ديوانية <بو فهد>"), [f"Player{number}" for number in range(10, 54)]
    for at in range(0, len(names), 4):
        diwaniya.play("a", names[at : at + 4])
    pages = pages_of(client.get(f"{diwaniya.url}/standings.pdf?game=baloot").data)
    assert (len(pages) > 1, [name for name in names if name not in " ".join(pages)]) == (True, [])
    assert "وغيرها 24 في ملف PDF" in client.get(f"{diwaniya.url}/standings.txt").text
    assert Image.open(io.BytesIO(client.get(f"{diwaniya.url}/standings.png").data)).width == 1080


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_dozen_players_and_every_award_fit_one_page(paper):
    names = {str(number): f"عبدالرحمن {number}" for number in range(12)}
    held = Award(value=3, holders=["1", "2", "3"], match_id="", hand=None, day="2026-03-01")
    ledger = new_ledger() | {"matches": 9, "awards": dict.fromkeys(AWARDS, held)}
    for player in names:
        count(ledger["players"], player, won=player in ("0", "1"))
    season = Period("2026-02-18", "2026-03-19", "id", "رمضان")
    standings = standings_of(Translator("ar", "kout"), "ديوانية", season, ledger, names, {}, date(2026, 4, 1))
    assert len(pages_of(standings_pdf(standings, Options(paper=paper)))) == 1


def test_the_newest_awards_are_shown_and_the_rest_folded(diwaniya):
    sweep = {"contract": "sun", "buyer": "a", "kaboot": "a"}
    diwaniya.play([sweep] * 4, played_at="2026-03-01")
    diwaniya.play([points(0, 30), *[points(10, 10)] * 12, points(33, 0)], played_at="2026-03-08")
    shown, _, folded = diwaniya.keeper.get(diwaniya.url).text.partition('id="more-awards"')
    assert (shown.count('id="award-'), 'id="award-comeback"' in shown) == (3, True)
    assert all(f'id="award-{name}"' in folded for name in ("kaboot", "rout", "lightning"))


def test_a_friendly_is_listed_and_counts_for_nothing(diwaniya):
    diwaniya.play([{"contract": "sun", "buyer": "a", "kaboot": "a"}] * 4, friendly=True)
    ledger = diwaniya.ledger()
    assert (ledger["matches"], ledger["players"], ledger["ratings"], ledger["awards"]) == (0, {}, {}, {})
    assert "Friendly" in words(diwaniya.keeper.get(f"{diwaniya.url}/matches"))


@pytest.mark.parametrize(("own_hands", "credited", "other"), [(3, "Ali", "Talal"), (2, "Talal", "Ali")])
def test_a_seat_goes_to_who_sat_longest_or_last_and_a_contract_to_who_bought(diwaniya, own_hands, credited, other):
    hands = [{"contract": "sun", "buyer": "a", "kaboot": "a", "seat": 1} for _ in range(4)]
    hands[own_hands]["players"] = ["Talal", *FOUR[1:]]
    diwaniya.play(hands)
    assert diwaniya.records() == {credited: (1, 1), "Fahad": (1, 1), "Badr": (0, 1), "Saud": (0, 1)}
    assert [diwaniya.career(name).own["sun"]["won"] for name in ("Ali", "Talal")] == [own_hands, 4 - own_hands]
    for address in (f"{diwaniya.url}/matches", f"/e/{diwaniya.evening}"):
        [listed] = re.findall('(?s)class="result".*?</a>', diwaniya.keeper.get(address).text)
        assert (credited in listed, other in listed) == (True, False)
