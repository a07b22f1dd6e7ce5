from random import Random

import pytest

from referee.rulings import Refusal
from scoring.play.tournaments.entrants import pasted, teams_by_lot, teams_in_rows


def told(teams):
    return [(team.name, *team.players) for team in teams]


@pytest.mark.parametrize(
    ("line", "team"),
    [
        ("الصقور", ("الصقور",)),
        ("\u200f١- سعد، فهد", ("", "سعد", "فهد")),
        ("سعد و فهد", ("", "سعد", "فهد")),
        ("سعد وفهد", ("", "سعد", "فهد")),
        ("بو سعد ووليد", ("", "بو سعد", "وليد")),
        ("سعد وليد", ("سعد وليد",)),
        ("عبدالله والوليد", ("", "عبدالله", "الوليد")),
        ("النار والثلج: سعد وفهد", ("النار والثلج", "سعد", "فهد")),
        ("12. Falcons: Saad & Ali", ("Falcons", "Saad", "Ali")),
        ("Falcons (Saad / Ali)", ("Falcons", "Saad", "Ali")),
        ("Falcons (B)", ("Falcons (B)",)),
        ("Falcons - Saad - Al-Ali", ("Falcons", "Saad", "Al-Ali")),
        ("3\tFalcons\tSaad\tAli", ("Falcons", "Saad", "Ali")),
        ("1990", ("1990",)),
    ],
)
def test_a_line_is_read_as_people_write_it(line, team):
    assert told(pasted(f"\n {line}\r\n\n", 2).teams) == [team]


@pytest.mark.parametrize(
    "text",
    [
        "🏆 *بطولة رمضان* 🏆\nالسبت والأحد\n\n1️⃣ سعد وفهد ✅\n2️⃣ عبدالله والوليد 👍🏽\n3️⃣ الصقور 🦅\n4️⃣\nحياكم الله",
        "أسماء المشاركين:\n١-سعد وفهد\n٢) عبدالله و الوليد\n٣ـ *الصقور*\n٤-\n٥-",
        "بطولة الديوانية\n🔹سعد وفهد\n🔹عبدالله والوليد\n-----\n🔹الصقور",
        "ليلة الخميس\n1 سعد 🤝 وفهد\n2 عبدالله - الوليد\n3 الصقور",
        "[12/3, 9:41 PM] بو علي: سعد وفهد\n[12/3, 9:44 PM] +965 555: عبدالله والوليد\n12/3/26, 21:50 - Ali: الصقور",
    ],
)
def test_a_list_from_a_group_chat(text):
    assert told(pasted(text, 2).teams) == [("", "سعد", "فهد"), ("", "عبدالله", "الوليد"), ("الصقور",)]


def test_a_pair_that_was_added_under_a_numbered_list_is_taken_and_a_greeting_is_not():
    found = pasted("Thursday\n1. A & B\n2. C & D\nSaad, Fahad\nSee you all there", 2)
    assert (len(found.teams), found.left_out) == (3, ["Thursday", "See you all there"])


@pytest.mark.parametrize("line", ["a, b, c, d", "x" * 61])
def test_a_line_that_is_no_team_is_refused(line):
    with pytest.raises(Refusal):
        pasted(line, 2)


def test_a_spreadsheets_heading_and_numbers_are_left_out():
    rows = [["م", "اسم الفريق", "اللاعب الأول", "اللاعب 2"], ["1", "الصقور", "سعد", "فهد"], [], ["2", "", "A", "B"]]
    assert told(teams_in_rows(rows, 2)) == [("الصقور", "سعد", "فهد"), ("", "A", "B")]
    assert told(teams_in_rows([["Team 1"], ["Team 2"]], 2)) == [("Team 1",), ("Team 2",)]


def test_a_title_and_the_columns_that_hold_no_names_are_left_out():
    rows = [["Ramadan Cup"], ["Team name", "Player1", "Player2", "Phone", "Paid"], ["Falcons", "A", "B", "555", "yes"]]
    assert told(teams_in_rows(rows, 2)) == [("Falcons", "A", "B")]
    assert told(teams_in_rows([["الفريق", "رقم الجوال"], ["الصقور", "555"]], 2)) == [("الصقور",)]
    assert told(teams_in_rows([["Team", "Players"], ["Falcons", "A & B"]], 2)) == [("Falcons", "A", "B")]
    assert told(teams_in_rows([["Team 1", "Player 1", "Player 2"]], 2)) == [("Team 1", "Player 1", "Player 2")]


def test_a_team_with_a_player_missing_is_not_taken_for_two_players():
    with pytest.raises(Refusal, match="team_size"):
        teams_in_rows([["Team", "Player 1", "Player 2"], ["Falcons", "A", ""]], 2)


def test_lone_players_are_each_put_in_one_team_by_lot():
    lots = [teams_by_lot("a\nb\nc, d\n1. e\nf", 3, Random(seed)) for seed in range(5)]
    assert {"".join(sorted(teams[0].players + teams[1].players)) for teams in lots} == {"abcdef"}
    assert len({teams[0].players for teams in lots}) > 1
    with pytest.raises(Refusal, match="lone_left_over"):
        teams_by_lot("a\nb\nc", 2, Random(1))
