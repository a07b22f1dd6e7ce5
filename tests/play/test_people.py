import pytest

from scoring.play.people import find_player, find_seated, namesakes


@pytest.mark.parametrize(
    ("known", "typed"), [("أحمد", "احمد"), ("Badr", " badr"), ("عبد الله", "عبدالله"), ("أبو فهد", "بو فهد")]
)
def test_spellings_of_one_name_are_one_person(known, typed):
    assert find_player(typed, {"other": "سعد", "him": known}) == "him"
    assert namesakes({"one": known, "two": typed, "other": "سعد"}) == [("one", "two")]


def test_another_name_is_nobody_known():
    assert find_player("حمد", {"him": "أحمد"}) is None


def test_the_likeliest_people_come_first_and_then_the_exact_spelling():
    group = {"one": "Badr", "two": "badr"}
    assert find_player("badr", group) == "two"
    assert find_player("badr", {"one": "Badr"}, group) == "one"


def test_two_seats_are_two_people():
    assert find_seated(["احمد", "أحمد", "", "سعد"], {"him": "أحمد"}) == [None, "him", None, None]
