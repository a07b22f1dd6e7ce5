import io
import json

import pytest
from click.testing import CliRunner
from PIL import Image
from sqlalchemy import update

from scoring.cli import main
from scoring.cli.commands.summary import write_summary
from scoring.printing.paper import Options
from scoring.printing.summary.drawing import summary_pdf, summary_picture
from scoring.printing.summary.wording import short_text, summarise
from scoring.storage.database import db
from scoring.storage.matches.store import find_head
from scoring.storage.models import evenings, players
from tests.support.printouts import EVENING, bid, kaboot, pages_of, pdfium_text, plain, session, store, won_by


def standings(*records, of="players"):
    return [tuple(each.values()) for each in write_summary(session(*records))[of]]


def highlights(*records):
    return [tuple(each.values()) for each in write_summary(session(*records))["highlights"]]


def command(records, *options):
    return CliRunner().invoke(main, ["summary", "-", *map(str, options)], input="\n".join(map(json.dumps, records)))


def test_results_follow_people_across_sides_and_games():
    assert {name: rest for name, *rest in standings(*EVENING)} == {
        "سعد": [2, 1, 1],
        "ناصر": [2, 1, 1],
        "فهد": [2, 0, 2],
        "Ali": [2, 1, 1],
        "بوچاسم": [1, 1, 0],
        "أبو عبدالله": [1, 1, 0],
        "مُحَمَّد": [0, 0, 0],
    }


def test_equal_records_share_a_rank():
    [places] = summarise(session(*EVENING), "en").standings.values()
    assert [place.rank for place in places] == [1, 1, 3, 3, 3, 6, 0]


def test_case_and_spaces_do_not_split_a_person_but_two_seats_do():
    found = standings(won_by("a", ["Abu Ali", "Abu Ali", "", ""]), won_by("a", [" abu  ali", "", "", ""]))
    assert found == [("Abu Ali", 2, 2, 0), ("Abu Ali", 1, 0, 1)]


def test_without_players_the_teams_stand():
    records = [won_by("a", teams={"a": "X", "b": "Y"}), won_by("b", teams={"a": "Y", "b": "X"}), won_by("b")]
    assert standings(*records) == []
    assert standings(*records, of="teams") == [("X", 2, 2, 0), ("b", 1, 1, 0), ("a", 1, 0, 1), ("Y", 2, 0, 2)]


def test_the_highlights_are_what_happened():
    assert highlights(*EVENING) == [
        ("comeback", 1, None, "a", 88),
        ("kaboot", 1, 1, "b", 44),
        ("kaboot", 1, 2, "b", 44),
        ("kaboot", 1, 4, "a", 44),
        ("kaboot", 1, 6, "a", 44),
        ("bawn", 2, 3, "b", 36),
    ]


def test_a_failed_bawn_and_a_kaboot_after_the_end_are_no_feats():
    late = {"game": "baloot", "start": {"a": 152}, "hands": [kaboot("b")]}
    assert highlights(late, {"game": "kout", "hands": [bid("bawn", "a", made=False)]}) == []


def test_a_close_finish_is_told():
    close = {"game": "baloot", "start": {"a": 140, "b": 139}, "hands": [{"points": {"a": 14, "b": 12}}]}
    assert highlights(close) == [("closest", 1, None, "a", 3)]


def test_a_partnership_is_one_whichever_seats_it_takes():
    first = {"game": "baloot", "players": ["A", "B", "C", "D"], "hands": [kaboot("a")]}
    second = {"game": "baloot", "players": ["B", "C", "D", "A"], "hands": [kaboot("b")]}
    assert "Kaboots: A & C (2 times)" in plain(short_text(summarise(session(first, second), "en"), "en"))


def test_the_short_text_names_who_was_beaten():
    six = {"game": "kout", "players": ["سعد", "فهد", "بدر", "علي", "حمد", "خالد"], "hands": [bid("bawn", "a")]}
    told = plain(short_text(summarise(session(six, won_by("a")), "ar"), "ar"))
    assert "1. كوت: بدر وحمد وسعد غلبوا خالد وعلي وفهد بباون من أول جولة 2. بلوت: الصكة لنا" in told
    assert "كوت: قيم واحد · بلوت: صكة وحدة" in told
    assert "الباونات: بدر وحمد وسعد" in told
    assert "beat خالد & علي & فهد" in plain(short_text(summarise(session(six), "en"), "en"))


def test_the_chart_holds_totals_below_zero_and_above_the_target():
    hands = [{"adjust": {"b": -40}, "reason": "late"}, {"redeal": "passed"}, {"points": {"a": 160}}]
    chart = summarise(session({"game": "baloot", "hands": hands}), "en").matches[0].chart
    assert chart.lines == {"a": [(0, 0.8), (0.5, 0.8), (1, 0)], "b": [(0, 0.8), (0.5, 1), (1, 1)]}


def test_an_evening_keeps_the_date_on_which_it_began():
    assert summarise(session(*EVENING[::-1]), "ar", hijri=True).date == "الأحد 1 مارس 2026 · 12 رمضان 1447 هـ"


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_nine_people_and_five_matches_fit_one_page(lang):
    records = [*EVENING, EVENING[0], won_by("a", ["خالد", "Omar", "سعد", "فهد"])]
    [page] = pages_of(summary_pdf(session(*records), Options(lang)))
    assert all(words in page for words in ("أبو عبدالله", "Omar", "168", "112", "88"))


def test_a_crowded_evening_is_whole_in_the_pdf_and_cut_short_elsewhere():
    crowd = session(*(won_by("a", [f"P{match}x{seat}" for seat in range(4)]) for match in range(20)))
    text = pdfium_text(summary_pdf(crowd, Options("en")))
    assert all(f"P{match}x3 1 0 1" in text and f"Match {match + 1} " in text for match in range(20))
    assert "And 8 more" in short_text(summarise(crowd, "en"), "en")
    assert Image.open(io.BytesIO(summary_picture(crowd, Options("en")))).height < 5000


def test_the_command_prints_one_object():
    result = command(EVENING, "--json")
    assert result.exit_code == 0
    assert {"name": "فهد", "played": 2, "won": 0, "lost": 2} in json.loads(result.stdout)["players"]


def test_the_command_says_which_record_it_left_out(tmp_path):
    result = command([EVENING[0], {"game": "chess"}], "--json", "--lang", "en", "-o", tmp_path / "out.pdf")
    assert (result.exit_code, [error["record"] for error in json.loads(result.stdout)["errors"]]) == (1, [2])
    assert "Records refused and left out: 1" in pdfium_text((tmp_path / "out.pdf").read_bytes())


def test_the_command_adds_scoresheets_and_the_hijri_date():
    pages = pages_of(command(EVENING, "-o", "-", "--sheets", "--hijri", "--lang", "en").stdout_bytes)
    assert [page.split()[0] for page in pages] == ["Session", "Baloot", "Kout", "Baloot"]
    assert "12 Ramadan 1447 AH" in pages[0]


def test_the_command_prints_the_short_text():
    assert "Kout: Falcons beat الصقور, 53 to 15" in plain(command(EVENING, "--lang", "en").stdout)


def test_a_stored_evening_has_every_form(app, client):
    evening, _ = store(app, [*EVENING, {"game": "kout", "hands": []}], tables=[1, 2, 1, 2])
    with app.app_context():
        db.session.execute(update(evenings).values(name="<i>ليلة الخميس</i>"))
        db.session.commit()
    address = f"/e/{evening}/summary"
    page = client.get(f"{address}?lang=en").text
    assert "&lt;i&gt;ليلة الخميس" in page
    assert "<i>" not in page
    text = pdfium_text(client.get(f"{address}.pdf?lang=en").data)
    assert ("ليلة الخميس" in text, "Table 2" in text, "Match 4" in text) == (True, True, False)
    assert len(pages_of(client.get(f"{address}.pdf?sheets=1").data)) == 4
    assert Image.open(io.BytesIO(client.get(f"{address}.png").data)).width == 1080
    assert "فهد: فاز 0 من 2" in plain(client.get(f"{address}.txt?lang=ar").text)


def test_two_people_with_one_name_stay_two(app, client):
    evening, _ = store(app, [won_by("a", ["Ali", "", "", ""]), won_by("b", ["Omar", "", "", ""])])
    with app.app_context():
        db.session.execute(update(players).values(name="Ali"))
        db.session.commit()
    text = plain(client.get(f"/e/{evening}/summary.txt?lang=en").text)
    assert "1. Ali: won 1 of 1 2. Ali (2): won 0 of 1" in text


def test_each_table_has_its_own_us(app, client):
    evening, _ = store(app, [won_by("a"), won_by("b")], tables=[1, 2])
    text = plain(client.get(f"/e/{evening}/summary.txt?lang=en").text)
    assert "Us · Table 1: won 1 of 1" in text
    assert "Us · Table 2: won 0 of 1" in text


def test_utc_is_shown_on_the_tables_clock(app, client):
    evening, _ = store(app, [won_by("a", played_at="2026-03-01T22:00:00Z")], zone="Asia/Kuwait")
    assert "Monday 2 March 2026" in client.get(f"/e/{evening}/summary.txt?lang=en").text


def test_a_corrected_result_corrects_the_summary(app, client):
    evening, [match] = store(app, [won_by("a", ["Ali", "Omar", "", ""])])
    assert "Ali 1 1 0" in pdfium_text(client.get(f"/e/{evening}/summary.pdf?lang=en").data)
    with app.app_context():
        key = {"Authorization": f"Bearer {find_head(match).key}"}
    change = {"revision": 1, "request_id": "r", "hand": {"points": {"b": 152}}}
    client.put(f"/api/v1/matches/{match}/hands/1", json=change, headers=key)
    assert "Ali 1 0 1" in pdfium_text(client.get(f"/e/{evening}/summary.pdf?lang=en").data)


@pytest.mark.parametrize("form", ["", ".pdf", ".png", ".txt"])
def test_only_an_evenings_own_id_opens_it_even_when_empty(app, client, form):
    evening, [match] = store(app, [{"game": "kout", "hands": []}])
    statuses = [client.get(f"/e/{each}/summary{form}").status_code for each in (evening, match, "x%00")]
    assert statuses == [200, 404, 404]


def test_the_text_leads_with_who_won_and_the_best_moment():
    first, second = short_text(summarise(session(*EVENING), "en"), "en").splitlines()[:2]
    assert plain(first) == "🏆 Top of the evening: أبو عبدالله · بوچاسم"
    assert plain(second) == "🔥 سعد & ناصر: A comeback from 88 points behind!"


def test_the_podium_has_the_three_best_records_with_a_win():
    wins = [["A", "X", "B", "Y"]] * 3 + [["C", "X", "D", "Y"]] * 2 + [[name, "X", "", "Y"] for name in "EFGHI"]
    steps = summarise(session(*(won_by("a", players) for players in wins)), "en").podium
    assert [([plain(name) for name, _ in step.people], step.about) for step in steps] == [
        (["A", "B"], "won 3 of 3"),
        (["C", "D"], "won 2 of 2"),
        (["E", "F", "and 3 more"], "won 1 of 1"),
    ]
    level = summarise(session(won_by("a"), won_by("b")), "en")
    assert level.podium == []


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_long_names_stay_whole_on_every_match_card(lang):
    words = ["Abdulrahman", "Mohammedabdulkareem", "Almutairi"]
    six = [f"{' '.join(words)} Seat{seat}" for seat in range(6)]
    text = pdfium_text(summary_pdf(session(*[{"game": "kout", "players": six, "hands": []}] * 3), Options(lang)))
    # Once in the standings, and once on each of three cards.
    assert [text.count(f"Seat{seat}") for seat in range(6)] == [4] * 6
    assert [text.count(word) for word in words] == [24] * 3


def test_a_result_from_paper_has_no_chart_and_no_count_of_hands():
    reported = session({"game": "baloot", "hands": [], "stopped": {"winner": "a", "reason": "reported"}})
    summary = summarise(reported, "en")
    assert (summary.counts, summary.matches[0].chart) == ("Baloot: 1 match", None)
    assert "152" not in pdfium_text(summary_pdf(reported, Options("en")))
