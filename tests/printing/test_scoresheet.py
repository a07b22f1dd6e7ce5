import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pypdfium2
import pytest
from click.testing import CliRunner
from sqlalchemy import update

from referee.baloot.contracts import CONTRACTS, SUN
from referee.games import GAMES
from scoring.cli import main
from scoring.printing.blank import blank_sheet
from scoring.printing.house_rules import rules_page
from scoring.printing.paper import Options
from scoring.printing.scoresheet import scoresheets
from scoring.storage.database import db
from scoring.storage.models import players
from scoring.wording.translator import Translator
from tests.support.printouts import EVENING, pages_of, pdfium_text, played, poppler_text, size_of, store, sun

NAMES = ["أبو عبدالله", "بوچاسم", "مُحَمَّد", "عبد الإله بن سلام"]
LONG = "عبدالرحمن بن عبدالعزيز بن عبدالله بن محمد آل عبداللطيف الكبر"
MATCH = {"game": "baloot", "players": NAMES, "hands": [sun("a", 67), sun("b", 100)]}
languages = pytest.mark.parametrize("lang", ["ar", "en"])


def printed(record, lang="en", **options):
    return scoresheets([played(record)], Options(lang, **options))


@languages
@pytest.mark.parametrize("read", [pdfium_text, poppler_text])
def test_names_are_found_in_reading_order(lang, read):
    text = read(printed(MATCH | {"teams": {"a": "فريق Ali (2)", "b": "الصقور 🦅"}}, lang))
    for name in [*NAMES, "فريق", "Ali (2)", "الصقور", "🦅"]:
        assert name in text


@languages
def test_the_longest_name_is_whole_and_inside_the_margins(lang):
    pdf = printed(MATCH | {"teams": {"a": LONG, "b": "W" * 60}}, lang)
    assert len(LONG) == 60
    assert LONG in pdfium_text(pdf)
    with pypdfium2.PdfDocument(pdf) as document:
        left, _, right, _ = document[0].render().to_pil().convert("L").point(lambda grey: grey < 250).getbbox()
    assert 38 <= left < right <= 595 - 37


def test_our_column_is_on_the_right_in_arabic_only():
    for lang, ours_on_right in (("ar", True), ("en", False)):
        with pypdfium2.PdfDocument(printed(MATCH, lang)) as document:
            text = document[0].get_textpage()
            ours, theirs = (text.get_charbox(text.search(total).get_next()[0])[0] for total in ("20", "32"))
        assert (ours > theirs) == ours_on_right


def test_each_hand_has_its_points_and_running_totals():
    text = pdfium_text(printed(MATCH | {"start": {"a": 52, "b": 52}, "players": []}))
    assert "Start 52 52" in text
    assert "1 Sun by us count 67 to us Seat 4 14 66 12 64" in text
    assert "2 Sun by them count 100 to them Seat 1 6 72 20 84" in text
    assert "Not finished" in text
    assert "Winner" not in text


def test_the_winner_the_date_and_the_rules_are_printed():
    text = pdfium_text(printed(EVENING[1], hijri=True))
    for words in ("Falcons win, 53 to 15", "Winner", "Monday 2 March 2026", "13 Ramadan 1447", "12:20 am", "Target 51"):
        assert words in text


def test_redeals_fold_and_late_hands_are_marked():
    hands = [*[{"redeal": "passed"}] * 3, {"points": {"a": 152}}, sun("b", 100)]
    text = pdfium_text(printed({"game": "baloot", "hands": hands}))
    assert "1–3 Nobody bought ×3" in text
    assert "not counted" in text
    assert "Total 152 0" in text


def test_a_long_match_repeats_the_header_and_loses_no_hand():
    record = {"game": "baloot", "rules": {"target": 1000}, "hands": [{"points": {"a": 8, "b": 8}}] * 100}
    pages = pages_of(printed(record))
    with_hands = [page for page in pages if " Seat " in page]
    assert len(with_hands) > 2
    assert all("Us Them # Hand Dealer Points Total" in page for page in with_hands)
    assert all(f" 8 {8 * number} 8 {8 * number} " in " ".join(pages) for number in range(1, 101))
    assert f"Page 2 of {len(pages)}" in pages[1]


def test_users_text_stays_text():
    words = "<b>x</b> ) Tj \\ {0} %s"
    assert words in pdfium_text(printed({"game": "baloot", "hands": [sun("a", 67) | {"note": words}]}))


def test_more_characters_than_one_font_holds_are_all_searchable():
    note = "".join(chr(0x4E00 + number) for number in range(400))
    text = pdfium_text(printed({"game": "baloot", "hands": [sun("a", 67) | {"note": note}]}))
    assert note in text.replace(" ", "")


def test_rulings_are_printed_with_their_hand():
    steps = [{"code": "fouled", "values": {"side": "b"}}]
    ruling = {"hand": 2, "question": {}, "rule": "any", "steps": steps}
    verdict = Translator("en").say("step.fouled", side="b")
    assert f"rulings Hand 2 {verdict}" in pdfium_text(printed(MATCH | {"rulings": [ruling]}))


@languages
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", GAMES)
def test_blank_sheets_and_house_rules_take_one_page(game, paper, lang):
    options, translator = Options(lang, paper), Translator(lang, game, {"a": LONG, "b": "W" * 60}, (LONG,) * 6)
    rules = {switch.name: 999 if switch.span else switch.choices[-1] for switch in GAMES[game].switches}
    for pdf in (blank_sheet(game, options), rules_page(game, rules, translator, options)):
        assert len(pages_of(pdf)) == 1
        assert size_of(pdf) == {"a4": (595, 842), "letter": (612, 792)}[paper]


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        ("baloot", ["Sun 130 26 44 4 10 20 40 –", "Hokum 162 16 25 2 5 10 – 2"]),
        ("kout", ["needed 5 5 6 7 8 9", "bidder 5 5 6 7 8 36", "side 5 10 12 14 16 18"]),
    ],
)
def test_a_blank_sheet_has_the_scoring_table(client, game, rows):
    text = pdfium_text(client.get(f"/blank/{game}.pdf?lang=en").data)
    assert all(row in text for row in rows)


def test_house_rules_are_the_tables_own(app, client):
    _, [match] = store(app, [{"game": "kout", "rules": {"made_bawn": 9, "target": 61}, "hands": []}])
    text = pdfium_text(client.get(f"/m/{match}/rules.pdf?lang=en").data)
    assert "Target 101 71 51 61" in text
    assert "bidder 5 5 6 7 8 9" in text
    assert "Abnat: The published rules" in pdfium_text(client.get("/rules/baloot.pdf?preset=abnat&lang=en").data)


@pytest.mark.parametrize(
    ("preset", "chosen", "other"),
    [("majlis", "Four of a kind", "Five in a run"), ("abnat", "Five in a run", "Four of a kind")],
)
def test_only_the_chosen_rule_has_its_circle_filled(client, preset, chosen, other):
    with pypdfium2.PdfDocument(client.get(f"/rules/baloot.pdf?preset={preset}&lang=en").data) as document:
        text, picture = document[0].get_textpage(), document[0].render().to_pil().convert("L")
        boxes = [text.get_charbox(text.search(words).get_next()[0]) for words in (chosen, other)]
    greys = [picture.getpixel((left - 9, picture.height - (bottom + top) / 2)) for left, bottom, _, top in boxes]
    assert [grey < 128 for grey in greys] == [True, False]


def test_the_searchable_text_lies_on_drawn_letters():
    with pypdfium2.PdfDocument(printed(MATCH, "ar")) as document:
        text, picture = document[0].get_textpage(), document[0].render(scale=2).to_pil().convert("L")
        left, bottom, right, top = text.get_charbox(text.search("بوچاسم").get_next()[0] + 2)
    assert (
        picture.crop((2 * left, picture.height - 2 * top, 2 * right, picture.height - 2 * bottom)).getextrema()[0] < 128
    )


@pytest.mark.parametrize("route", ["/m/{}/sheet.pdf", "/api/v1/matches/{}/sheet.pdf"])
def test_anyone_with_the_id_can_print(app, client, route):
    _, [match] = store(app, [MATCH])
    reply = client.get(route.format(match) + "?paper=Letter")
    assert (reply.status_code, reply.mimetype, size_of(reply.data)) == (200, "application/pdf", (612, 792))
    assert "نشرة بلوت" in pdfium_text(reply.data)


@pytest.mark.parametrize(
    ("address", "status"),
    [
        (f"/m/{'0' * 32}/sheet.pdf", 404),
        ("/m/x/rules.pdf", 404),
        ("/blank/chess.pdf", 404),
        ("/rules/chess.pdf", 404),
        ("/blank/kout.pdf?paper=a9", 422),
        ("/rules/kout.pdf?preset=abnat", 422),
    ],
)
def test_a_wrong_address_is_refused(client, address, status):
    assert client.get(address).status_code == status


def test_a_correction_says_what_stood_before(client):
    match = client.post("/api/v1/matches", json=MATCH).json
    address, key = f"/api/v1/matches/{match['id']}", {"Authorization": f"Bearer {match['key']}"}
    assert "Corrections" not in pdfium_text(client.get(f"{address}/sheet.pdf?lang=en").data)
    client.put(f"{address}/hands/1", json={"revision": 1, "request_id": "r", "hand": sun("a", 90)}, headers=key)
    text = pdfium_text(client.get(f"{address}/sheet.pdf?lang=en").data)
    assert "1* Sun by us count 90" in text
    assert "Hand 1 corrected: was Sun by us · count 67" in text


def test_a_new_name_is_printed_although_the_revision_is_the_same(app, client):
    _, [match] = store(app, [MATCH])
    assert "بوچاسم" in pdfium_text(client.get(f"/m/{match}/sheet.pdf").data)
    with app.app_context():
        db.session.execute(update(players).where(players.c.name == "بوچاسم").values(name="جاسم"))
        db.session.commit()
    text = pdfium_text(client.get(f"/m/{match}/sheet.pdf").data)
    assert ("جاسم" in text, "بوچاسم" in text) == (True, False)


def test_a_stored_match_is_not_scored_again(app, client, monkeypatch):
    with monkeypatch.context() as older_release:
        older_release.setitem(CONTRACTS, "sun", replace(SUN, base=30))
        _, [match] = store(app, [{"game": "baloot", "hands": [sun("a", 100)]}])
    assert "Total 20 10" in pdfium_text(client.get(f"/m/{match}/sheet.pdf?lang=en").data)


def test_requests_at_once_each_get_their_own_sheet(app):
    _, ids = store(app, [MATCH | {"teams": {"a": f"Team{number}"}} for number in range(8)])
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda match: app.test_client().get(f"/m/{match}/sheet.pdf").data, ids)
    assert all(f"Team{number}" in pdfium_text(pdf) for number, pdf in enumerate(replies))


def sheet_command(text, *options):
    return CliRunner().invoke(main, ["sheet", "-", "--lang", "en", *map(str, options)], input=text)


def test_the_command_prints_every_record(tmp_path):
    result = sheet_command("\n".join(map(json.dumps, EVENING)), "-o", tmp_path / "out.pdf", "--paper", "letter")
    pdf = (tmp_path / "out.pdf").read_bytes()
    assert (result.exit_code, size_of(pdf)) == (0, (612, 792))
    assert [page.split()[0] for page in pages_of(pdf)] == ["Baloot", "Kout", "Baloot"]


def test_the_command_reads_csv():
    result = sheet_command("us,them\n14,12\n0,26\n", "-o", "-", "--game", "baloot")
    assert "Total 14 38" in pdfium_text(result.stdout_bytes)


def test_a_refused_record_is_named_and_the_rest_are_printed(tmp_path):
    result = sheet_command(f"{json.dumps(MATCH)}\n{{}}", "-o", tmp_path / "out.pdf")
    assert (result.exit_code, len(pages_of((tmp_path / "out.pdf").read_bytes()))) == (1, 1)
    assert "Record 2 was refused" in result.stderr


def test_nothing_is_overwritten_when_nothing_can_be_printed(tmp_path):
    (tmp_path / "out.pdf").write_text("kept")
    assert sheet_command("{", "-o", tmp_path / "out.pdf").exit_code == 1
    assert (tmp_path / "out.pdf").read_text() == "kept"


def test_a_missing_folder_is_a_clear_error(tmp_path):
    result = sheet_command(json.dumps(MATCH), "-o", tmp_path / "nowhere" / "out.pdf")
    assert (result.exit_code, "nowhere" in result.stderr) == (1, True)
