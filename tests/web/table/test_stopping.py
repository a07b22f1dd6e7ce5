"""Ending a match early, and changes of set-up that would end or reopen one."""

import re

import pytest

from tests.support.api import Program, Scorer, points, sun
from tests.support.printouts import pdfium_text


def ending(program):
    sheet = program.match["sheet"]
    return sheet["winner"], sheet["ending"]


def stopping(program, method="POST", **body):
    body = {"revision": program.match["revision"], "request_id": f"{method} {program.match['revision']}", **body}
    headers = {"Authorization": f"Bearer {program.key}"}
    return program.client.open(f"{program.url}/stop", method=method, json=body, headers=headers)


def printed(program, address=None):
    return " ".join(pdfium_text(program.client.get(address or f"{program.url}/sheet.pdf?lang=en").data).split())


def test_a_program_stops_a_match_and_takes_that_back(client):
    program = Program(client, hands=[sun(67)])
    assert stopping(program, "DELETE").status_code == 422
    reply = stopping(program, winner="b", reason="the lights went out")
    assert (reply.status_code, reply.json["record"]["stopped"]) == (
        200,
        {"winner": "b", "reason": "the lights went out"},
    )
    assert (ending(program), reply.json["sheet"]["next_dealer"]) == (("b", "stopped"), None)
    assert "the lights went out" in printed(program)
    assert program.add(sun(67)).status_code == stopping(program).status_code == 422
    assert stopping(program, "DELETE").status_code == 200
    assert (ending(program), program.add(sun(67)).status_code) == ((None, None), 201)


def test_the_page_offers_each_ending_and_will_not_act_on_an_old_score(app, client):
    program = Program(client, hands=[sun(67)])
    scorer = Scorer(app, program)
    page = scorer.client.get(f"{scorer.url}/stop").text
    offers = re.findall(r'name="reason" value="(\w+)">\s*<input type="hidden" name="winner" value="(\w*)"', page)
    assert offers == [("time", "leader"), ("conceded", "b"), ("conceded", "a"), ("abandoned", "")]
    program.add(sun(30))
    assert scorer.post("/stop", revision=1, winner="a", reason="time").status_code == 409
    assert scorer.post("/stop", winner="", reason="abandoned").status_code == 303
    assert ending(program) == (None, "stopped")
    assert "Stopped with no winner" in printed(program)
    assert scorer.post("/resume").status_code == 303
    assert ending(program) == (None, None)


BAWN = {"bid": "bawn", "bidder": "a", "made": True}


@pytest.mark.parametrize(
    ("hands", "rules", "form", "before", "after"),
    [
        ([points(0, 5), points(52, 0)], {"target": 51}, {"rule.target": "101"}, "a", None),
        ([points(60, 0), points(0, 70)], {}, {"rule.target": "51"}, None, "b"),
        ([BAWN], {}, {"rule.first_bawn_wins": "false"}, "a", None),
        ([], {}, {"start.a": "520"}, None, "a"),
    ],
)
def test_a_set_up_that_changes_the_result_is_asked_about_first(app, client, hands, rules, form, before, after):
    program = Program(client, "kout", hands, rules=rules)
    scorer = Scorer(app, program)
    question = scorer.post("/setup", **form)
    assert (question.status_code, ending(program)[0], program.match["revision"]) == (422, before, 1)
    sure = re.search(r'name="sure" value="([^"]+)"', question.text)[1]
    assert scorer.post("/setup", sure=sure, **form).status_code == 303
    assert ending(program)[0] == after
    assert all(row["counted"] for row in program.match["sheet"]["hands"])
    assert f"to {form.get('rule.target', 101)}" in printed(program).lower()


def test_a_match_is_given_a_date_and_a_note(app, client):
    program = Program(client, played_at="2026-03-01T21:30:00+03:00")
    assert Scorer(app, program).post("/setup", day="2025-12-31", note="At the camp").status_code == 303
    assert (program.match["record"]["played_at"], program.match["record"]["note"]) == (
        "2025-12-31T21:30:00+03:00",
        "At the camp",
    )
    assert "At the camp" in printed(program)


def test_the_set_up_page_shows_all_its_faults_at_once(app, client):
    form = {"typed.target": "5", "start.a": "x", "team.a": "x" * 61, "day": "soon"}
    assert Scorer(app, Program(client)).post("/setup", **form).text.count('<p class="fault"') == 1 + len(form)


def test_printed_corrections_use_the_numbers_on_the_sheet(client):
    program = Program(client, hands=[sun(67), sun(70), sun(80), sun(90)])
    program.write("PUT", "/4", hand=sun(100))
    program.write("DELETE", "/3")
    text = printed(program)
    assert ("3*" in text, "Hand 3 corrected" in text, "Hand 4" in text) == (True, True, False)
    assert "A hand after hand 2 removed" in text


def test_a_rescored_row_has_its_note_under_the_chosen_preset(app, client):
    program = Program(client, hands=[{"contract": "hokum", "buyer": "a", "count": {"a": 78}}])
    Scorer(app, program).post("/preset/abnat/1")
    text = printed(program)
    assert "Hand 1 was rescored" in text
    assert "abnat" in text.partition("House rules")[2][:20].lower()


def test_the_printed_sheet_calls_the_same_side_us_as_the_screen(client):
    program = Program(client, hands=[points(152, 0)])
    client.set_cookie("us", "b")
    assert "They win, 152 to 0" in printed(program, f"/m/{program.id}/sheet.pdf?lang=en")
    assert "Four hundr…" not in printed(program, "/blank/baloot.pdf?lang=en")
