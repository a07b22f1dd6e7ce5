"""The right people get the credit: names carried over, corrected spellings and namesakes."""

import re

import pytest

from scoring.storage.players import group_names
from tests.support.evening_keeper import NINE, Forms, Keeper, landed

WEEK = 7 * 24
AHMD = ["Ahmd", "Badr", "Fahad", "Hamad"]


def everyone(keeper):
    with keeper.app.app_context():
        return sorted(group_names(keeper.evening.group_id).values())


def carried(keeper, match_id):
    return re.findall("<bdi>(.*?)</bdi>", keeper.html(f"/m/{match_id}/carried"))


def retype(keeper, match_id, names):
    players = {f"player.{seat}": name for seat, name in enumerate(names, 1)}
    return keeper.send(keeper.form(f"/m/{match_id}/setup", "save"), **players)


def answer(keeper, question, button):
    assert question.status_code == 409
    return keeper.send(Forms(question.text).buttons[button])


def guest_of(host, match_id):
    guest = Keeper(host.app)
    landed(guest.client.get(f"/m/{match_id}/keep/{host.match(match_id).key}"))
    return guest


@pytest.fixture
def next_week(keeper, hours_pass):
    first = keeper.win(keeper.name(keeper.start(), NINE[:4], **{"team.a": "Falcons"}))
    assert carried(keeper, first) == []
    hours_pass(WEEK)
    return keeper.start()


def test_last_weeks_names_are_shown_until_they_are_confirmed(keeper, next_week):
    second = keeper.next(keeper.win(next_week))
    assert carried(keeper, second) == NINE[:4]
    keeper.press(f"/m/{second}/carried", "carried-confirm")
    assert (carried(keeper, second), keeper.players(second), keeper.listed("seated")) == ([], NINE[:4], NINE[:4])


def test_clearing_them_keeps_the_hands_and_credits_nobody(keeper, next_week):
    second = keeper.score(keeper.next(keeper.win(next_week)), 16, 0)
    keeper.change("arrive", names="Omar")
    form = keeper.form(f"/m/{second}/carried", "carried-clear")
    assert landed(keeper.send(form)) == landed(keeper.send(form)) == second
    match = keeper.match(second)
    assert (match.players, match.setup["teams"], match.standing.totals) == ((), {}, (16, 0))
    assert (keeper.standings(), keeper.listed("queue"), carried(keeper, second)) == ([], ["Omar"], [])


def test_someone_carried_over_and_replaced_is_not_in_the_queue(keeper, next_week):
    landed(retype(keeper, next_week, ["Omar", *NINE[1:4]]))
    assert (keeper.listed("queue"), carried(keeper, next_week)) == ([], [])
    assert everyone(keeper) == [*NINE[:4], "Omar"]


def test_a_corrected_spelling_leaves_one_person(keeper):
    second = keeper.next(keeper.win(keeper.gather(AHMD).seat(AHMD)))
    question = retype(keeper, second, ["Ahmed", *AHMD[1:]])
    assert keeper.players(second) == AHMD
    landed(answer(keeper, question, "same-person"))
    landed(answer(keeper, question, "same-person"))
    assert (everyone(keeper), keeper.listed("queue")) == (["Ahmed", *AHMD[1:]], [])
    assert keeper.standings()[0] == ("Ahmed", 1, 0)


def test_each_changed_name_is_asked_about_and_another_person_leaves_the_first_his_results(keeper):
    second = keeper.next(keeper.win(keeper.gather(AHMD).seat(AHMD)))
    question = answer(keeper, retype(keeper, second, ["Ahmed", "Bader", *AHMD[2:]]), "another-person")
    landed(answer(keeper, question, "same-person"))
    assert (keeper.players(second), keeper.listed("queue")) == (["Ahmed", "Bader", *AHMD[2:]], ["Ahmd"])
    assert keeper.standings() == [("Ahmd", 1, 0), ("Fahad", 1, 0), ("Bader", 0, 1), ("Hamad", 0, 1)]


def test_a_slip_for_a_regulars_name_is_merged_into_him(keeper):
    second = keeper.next(keeper.win(keeper.gather([*AHMD, "Ahmed"]).seat(AHMD)))
    landed(answer(keeper, retype(keeper, second, ["Ahmed", *AHMD[1:]]), "same-person"))
    assert (everyone(keeper), keeper.standings()[0]) == (["Ahmed", *AHMD[1:]], ("Ahmed", 1, 0))


@pytest.mark.parametrize("names", [["Badr", "Ali", "Fahad", "Hamad"], ["Omar", *NINE[1:4]], ["ALI", *NINE[1:4]]])
def test_changing_seats_taking_a_regular_or_a_capital_letter_asks_nothing(nine, names):
    match = nine.seat(NINE[:4])
    landed(retype(nine, match, names))
    assert (nine.players(match), len(everyone(nine))) == (names, 9)


def test_a_guest_cannot_rename_a_regular(keeper, next_week):
    ali = keeper.ids(["Ali"])[0]
    guest = guest_of(keeper, next_week)
    landed(guest.send(guest.form(f"/m/{next_week}/setup", "save"), **{"player.1": "Alii", f"same.{ali}": "Alii"}))
    assert everyone(keeper) == ["Ali", "Alii", *NINE[1:4]]


def test_only_the_diwaniyas_keeper_is_offered_those_who_are_absent(keeper, next_week):
    keeper.post(f"/g/{keeper.evening.group_id}/players", name="Absent")
    paths = (f"/m/{next_week}/setup", f"/e/{keeper.evening_id}")
    phones = (keeper, Keeper(keeper.app).join(keeper), guest_of(keeper, next_week))
    assert [["Absent" in phone.html(path) for path in paths] for phone in phones] == [[True] * 2, *[[False] * 2] * 2]


def test_a_guest_starts_only_his_own_tables_next_match(nine):
    one, two = nine.win(nine.seat(NINE[:4])), nine.win(nine.seat(NINE[4:8], table=2))
    guest = guest_of(nine, two)
    assert guest.post(f"/m/{one}/next").status_code == guest.post(f"/e/{nine.evening_id}/table/1").status_code == 403
    third = guest.win(guest.next(two))
    fourth = guest.match(guest.start())
    assert (guest.match(third).table_number, fourth.table_number, fourth.evening_id) == (2, 2, nine.evening_id)
    assert landed(guest.post("/evenings")) != nine.evening_id
    assert guest.post(f"/e/{nine.evening_id}/close").status_code == 403


@pytest.mark.parametrize("typed", [["Mohammed, Badr, mohammed"], ["Mohammed, Badr", "Mohammed"]])
def test_a_second_mohammed_is_asked_about(keeper, typed):
    keeper.evening_id = landed(keeper.post("/evenings"))
    asked = [keeper.post(f"/e/{keeper.evening_id}/arrive", names=names).location for names in typed][-1]
    offered = re.findall(r'<input name="names"[^>]* value="(.*?)"', keeper.html(asked))
    assert (offered, keeper.listed("queue")) == (["Mohammed 2"], ["Mohammed", "Badr"])


def test_one_name_in_two_seats_is_two_people_who_can_be_told_apart(keeper):
    names = ["Mohammed", "Badr", "Fahad", "Mohammed"]
    first = keeper.win(keeper.name(keeper.start(), names))
    keeper.win(keeper.name(keeper.next(first), names))
    assert keeper.standings() == [("Fahad", 2, 0), ("Mohammed", 2, 0), ("Badr", 0, 2), ("Mohammed 2", 0, 2)]


def test_a_match_with_no_hands_neither_stops_a_merge_nor_is_counted(keeper):
    keeper.gather([*AHMD, "Ahmed"]).seat(["Ahmd", "Ahmed", "Badr", "Fahad"])
    keeper.score(keeper.seat(["Ahmd", "Badr", "Fahad", "Hamad"], query="game=kout&rule.players=4"), 5, 0)
    (gone, kept), group = keeper.ids(["Ahmd", "Ahmed"]), f"/g/{keeper.evening.group_id}"
    landed(keeper.post(f"{group}/players/{gone}/merge", into=kept, sure="yes"))
    assert everyone(keeper) == ["Ahmed", *AHMD[1:]]
    for path in ("/groups", f"{group}/delete", f"{group}/evenings"):
        assert re.findall(r"(\d+) (?:sheet|match)", keeper.html(path)) == ["1"]
