"""A tournament on paper, read back from its PDFs."""

import json
import re

import pypdfium2
import pytest
import segno
from click.testing import CliRunner

from scoring.cli import main
from scoring.formats.tournaments import write_tournament
from scoring.printing.paper import Options
from scoring.printing.press import draw
from scoring.printing.tournaments.orders import Order
from tests.support.printouts import pages_of
from tests.support.tournaments import field, played_out

THIRTEEN = field(13, name="Ramadan Cup", groups=4, advance=2, third_place=True, best_of={"final": 3})
LONG = ("ديوانية المرحوم عبدالرحمن بن عبدالعزيز المطيري وأولاده", "The Extraordinarily Long Named Gentlemen of Salmiya")
PARTS = ("schedule", "groups", "bracket", "scoresheets", "certificates", "cards")


def printed(tournament, part, lang="en", **order):
    return pages_of(draw("tournament_pdf", [Order(tournament, (part,), **order)], Options(lang)))


def teams_on(page):
    return [int(number) for number in re.findall(r"\bT(\d+)", page)]


def test_the_schedule_has_every_fixture_with_its_score():
    # Three groups of three and one of four make 15 fixtures, and a knockout of eight 8 more.
    text = " ".join(printed(played_out(THIRTEEN), "schedule"))
    assert len(teams_on(text)) == 2 * 23
    assert "T1 152 100 T8" in text
    assert "T1 2 0 T2 Match 1 of 3 152 100 Match 2 of 3 152 100" in text


def test_the_report_has_the_places_groups_scores_forfeits_penalties_and_bracket(tmp_path):
    results = [{"phase": "groups", "teams": [1, 4], "absent": [4]}]
    penalties = [{"phase": "groups", "teams": [1, 2], "team": 2, "points": 16, "reason": "Signals"}]
    terms = {"results": results, "penalties": penalties, "withdrawn": [{"team": 3, "phase": "groups"}]}
    record = write_tournament(played_out(field(4, groups=1, advance=2, best_of={"final": 3}, **terms)))
    asked = ["tournament", "-", "--part", "report", "--lang", "en", "-o", str(tmp_path / "out.pdf")]
    assert CliRunner().invoke(main, asked, input=json.dumps(record)).exit_code == 0
    *pages, tree = pages_of((tmp_path / "out.pdf").read_bytes())
    assert re.search(
        "Final report.*Champions T1 Runners-up T2.*League table.*Every score.*T1 absent T4.*T1 152 100 T2"
        ".*Forfeits T4 absent T1 v T4.*T3 withdrew.*Penalties T2 .16 · Signals T1 v T2",
        " ".join(pages),
    )
    assert "T1 152 152 2 T2 100 100 0" in tree


@pytest.mark.parametrize("part", ["schedule", "cards", "slips", "certificates"])
def test_a_name_that_begins_in_arabic_reads_from_the_right_in_english(part):
    order = Order(played_out(field(2, name="ديوانية Zenith")), (part,), cards=["http://a"], slips=[("http://a", "1")])
    with pypdfium2.PdfDocument(draw("tournament_pdf", [order], Options("en"))) as document:
        text = document[0].get_textpage()
        letters = [(text.get_text_range(at, 1), text.get_charbox(at)) for at in range(text.count_chars())]
    latin = [box for letter, box in letters if letter == "Z"]
    arabic = [box for letter, box in letters if letter == "ن"]
    assert latin
    assert all(one[0] < another[0] for one, another in zip(latin, arabic, strict=True))


def test_each_team_has_a_slip_with_its_own_code():
    pages = printed(field(7), "slips", slips=[(f"http://hall/{n}", f"00{n}7") for n in range(1, 8)])
    assert re.findall(r"T(\d).*?00(\d)7", " ".join(pages)) == [(n, n) for n in "1234567"]


def test_the_group_tables_are_in_order_of_standing():
    (page,) = printed(played_out(THIRTEEN), "groups")
    assert teams_on(page) == [1, 8, 9, 2, 7, 10, 3, 6, 11, 4, 5, 12, 13]
    assert "T4 3 3 0 +3 +156 456" in page


def test_a_bracket_that_waits_for_the_groups_says_who_will_fill_it():
    (page,) = printed(THIRTEEN, "bracket")
    assert (teams_on(page), page.count(" winner"), page.count(" runner-up")) == ([], 4, 4)


def test_a_large_bracket_is_cut_into_sixteens_and_loses_nobody():
    *sixteens, last = printed(played_out(field(70)), "bracket")
    assert len(sixteens) == 8
    assert sorted(team for page in sixteens for team in set(teams_on(page))) == list(range(1, 71))
    assert teams_on(last)[:8] == [1, 8, 4, 5, 2, 7, 3, 6]


def test_there_is_a_scoresheet_for_each_match_that_may_still_be_played():
    results = [{"phase": "knockout", "teams": [1, 4], "scores": [[152, 0]]}]
    pages = printed(field(4, best_of={"knockout": 3}, results=results), "scoresheets", tables={"knockout-2-3": 7})
    told = [(teams_on(page)[:2], re.search(r"(\d) of 3", page)[1], "Table 7" in page) for page in pages]
    assert told == [([1, 4], "2", False), ([1, 4], "3", False), *(([2, 3], number, True) for number in "123")]


def test_each_place_has_a_certificate():
    pages = printed(played_out(THIRTEEN), "certificates")
    assert [teams_on(page) for page in pages] == [[1], [2], [3]]
    assert all(title in page for title, page in zip(("Champions", "Runners-up", "Third place"), pages, strict=True))


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_a_cards_code_is_its_links_and_is_never_mirrored(lang):
    url = f"https://qaid.example/t/{'a' * 32}/card/1/{'b' * 32}"
    pdf = draw("tournament_pdf", [Order(THIRTEEN, ("cards",), cards=[url])], Options(lang))
    with pypdfium2.PdfDocument(pdf) as document:
        picture = document[0].render(scale=3).to_pil().convert("L")
    # Only the code is printed in pure black.
    code = picture.crop(picture.point(lambda grey: 255 * (grey < 8)).getbbox())
    wanted = [list(row) for row in segno.make(url, error="m", micro=False).matrix]
    middles = [(at + 0.5) * code.width / len(wanted) for at in range(len(wanted))]
    assert [[int(code.getpixel((x, y)) < 128) for x in middles] for y in middles] == wanted


@pytest.mark.parametrize(("lang", "paper"), [("ar", "a4"), ("en", "letter")])
def test_the_longest_names_stay_within_the_margins(lang, paper):
    teams = [{"name": f"{LONG[n % 2]} {n}", "players": [*LONG, "<b>"]} for n in range(4)]
    tournament = field(teams, "kout", name=LONG[lang == "en"], groups=1, advance=4, third_place=True)
    orders = [Order(each, PARTS, cards=["x"], watch_url="x") for each in (tournament, played_out(tournament))]
    with pypdfium2.PdfDocument(draw("tournament_pdf", orders, Options(lang, paper))) as document:
        for page in document:
            text, (width, height) = page.get_textpage(), page.get_size()
            boxes = [
                box for box in map(text.get_rect, range(text.count_rects())) if text.get_text_bounded(*box).strip()
            ]
            assert boxes
            assert all(
                left > 36 and right < width - 36 and 20 < low < top < height - 36 for left, low, right, top in boxes
            )


def test_the_command_prints_what_it_can_and_refuses_a_part_that_the_format_lacks(tmp_path):
    def run(tournament, *more):
        asked = ["tournament", "-", "-o", str(tmp_path / "out.pdf"), "--lang", "en", *more]
        return CliRunner().invoke(main, asked, json.dumps(write_tournament(tournament)), catch_exceptions=False)

    refused = run(field(4), "--part", "groups")
    assert (refused.exit_code, "nothing to print" in refused.output, list(tmp_path.iterdir())) == (1, True, [])
    assert run(THIRTEEN).exit_code == 0
    assert [len(teams_on(page)) for page in pages_of((tmp_path / "out.pdf").read_bytes())] == [13, 0, 30]
    assert [path.name for path in tmp_path.iterdir()] == ["out.pdf"]


def test_the_rules_name_the_tournament_its_clock_and_only_the_choices_that_hold():
    (page,) = pages_of(draw("tournament_rules", THIRTEEN, 5, 40, Options("en")))
    for term in ("Ramadan Cup", "In the final Best of 3", "Minutes to appear 5", "Minutes for a match 40", "If level"):
        assert term in page
    (page,) = pages_of(draw("tournament_rules", field(4), 0, 0, Options("en")))
    assert not re.search("Minutes|If level|In the groups|before the deal", page)
