"""Each entry is made with real taps, saving included, and must reach the sheet with the right points."""

import pytest

ENTRIES = {
    "plain": (["sun-{us}", 67, "record"], 4, (14, 12)),
    "project": (["sun-{us}", "sira-{us}", 67, "record"], 5, (18, 12)),
    "doubled": (["hokum-{us}", "double", 95, "record"], 5, (32, 0)),
    "doubled, by who won": (["hokum-{us}", "double", "won", "record"], 4, (32, 0)),
    "khasara": (["sun-{us}", "lost", "record"], 3, (0, 26)),
    "kaboot": (["sun-{us}", "kaboot-{us}", "record"], 3, (44, 0)),
    "foul": (["hokum-{us}", "more", "foul-{them}", "record"], 4, (16, 0)),
    "nobody bought": (["passed"], 1, (0, 0)),
}
SIDES = [("a", "b"), ("b", "a")]


@pytest.mark.parametrize(("us", "them"), SIDES)
@pytest.mark.parametrize("entry", ENTRIES)
def test_baloot(phone, entry, us, them):
    taps, budget, points = ENTRIES[entry]
    phone.start("baloot").tap(*(tap if isinstance(tap, int) else tap.format(us=us, them=them) for tap in taps))
    phone.has_rows(1).sees(*(points if us == "a" else points[::-1]))
    assert phone.taps <= budget


def test_typed_points_where_that_is_the_tables_way(phone):
    phone.choose(entry="points").start("baloot").tap(14, 12, "record").sees(14, 12)
    assert phone.taps <= 5


def test_correcting_an_earlier_count(phone):
    phone.start("baloot").tap("sun-a", 67, "record", "hokum-b", 100, "record").sees(20, 22).ready()
    phone.tap("#hand-1 button", "edit", 90, "record").sees(24, 18).has_rows(2)
    assert phone.taps <= 5


@pytest.mark.parametrize(("bid", "result", "totals"), [("seven-a", "made", (7, 0)), ("six-b", "failed", (12, 0))])
def test_kout(phone, bid, result, totals):
    phone.start("kout").tap(bid)
    assert str(max(totals)) in phone.page.locator(f"#{result}").inner_text()
    phone.tap(result).sees(*totals)
    assert phone.taps <= 2
