"""What an entry costs a scorer who knows only what he wants to say. The screen decides how many taps that takes."""

import pytest

ENTRIES = {
    "plain": (["sun-{us}", 67, "record"], 4, (14, 12)),
    "project": (["sun-{us}", "sira-{us}", 67, "record"], 5, (18, 12)),
    "doubled": (["hokum-{us}", "double", 95, "record"], 5, (32, 0)),
    "doubled, by who won": (["hokum-{us}", "double", "won", "record"], 4, (32, 0)),
    "khasara": (["sun-{us}", "lost", "record"], 3, (0, 26)),
    "kaboot": (["sun-{us}", "kaboot-{us}", "record"], 3, (44, 0)),
    "foul": (["hokum-{us}", "foul-{them}", "record"], 4, (16, 0)),
    "nobody bought": (["passed"], 1, (0, 0)),
}
IN_SIGHT = "each => each.getBoundingClientRect().top >= 0 && each.getBoundingClientRect().bottom <= innerHeight"


def cost(phone, wishes, points):
    """He opens the drawer for a button that he cannot see, scrolls to one, and answers any question: a tap each."""
    page, start = phone.page, phone.taps
    totals = [int(page.locator(f"#total-{side}").inner_text()) + gain for side, gain in zip("ab", points, strict=True)]
    for wish in wishes:
        if not isinstance(wish, int):
            if not page.locator(f"#{wish}").is_visible():
                phone.tap("more")
            phone.taps += not page.locator(f"#{wish}").evaluate(IN_SIGHT)
        phone.tap(wish)
    if page.locator("#question").is_visible():
        phone.tap(f"#answers button:has(.a b:text-is('{points[0]}')):has(.b b:text-is('{points[1]}'))")
    phone.sees(*totals)
    return phone.taps - start


@pytest.mark.parametrize(("us", "them"), [("a", "b"), ("b", "a")])
def test_baloot(phone, us, them):
    phone.open("baloot", "ar", rules={"target": 1000})
    for name, (wishes, budget, points) in ENTRIES.items():
        wishes = [wish if isinstance(wish, int) else wish.format(us=us, them=them) for wish in wishes]
        assert cost(phone, wishes, points if us == "a" else points[::-1]) <= budget, name
    phone.has_rows(len(ENTRIES))


def test_points_cost_a_question_only_the_first_time(phone):
    phone.start("baloot")
    assert [cost(phone, ["sun-a", 18, "record"], (18, 8)) for _ in range(2)] == [5, 4]
    assert cost(phone, ["sun-a", 44, "record"], (44, 0)) <= 4
    assert cost(phone, ["points", 1412, "record"], (14, 12)) <= 6


def test_a_hidden_button_and_a_question_are_counted(phone):
    assert cost(phone.start("baloot"), ["hokum-a", "three", "won", "record"], (48, 0)) == 5
    assert cost(phone, ["sun-a", 44, "record"], (44, 0)) == 5


def test_typed_points_where_that_is_the_tables_way(phone):
    assert cost(phone.choose(entry="points").start("baloot"), [1412, "record"], (14, 12)) <= 5


def test_correcting_an_earlier_count(phone):
    phone.start("baloot").tap("sun-a", 67, "record", "hokum-b", 100, "record").has_rows(2)
    phone.ready().tap("#hand-1 button").page.locator("#edit").wait_for()
    assert phone.taps + cost(phone, ["edit", 90, "record"], (4, -4)) <= 5


def test_kout(phone):
    phone.start("kout")
    assert cost(phone, ["seven-a", "made"], (7, 0)) <= 2
    assert cost(phone, ["six-b", "failed"], (12, 0)) <= 2
