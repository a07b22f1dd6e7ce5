"""Tonight's wins between the two sides, at the head of the sheet."""

import re

from tests.support.evening_keeper import NINE, Keeper


def tally(keeper, match_id):
    return [int(wins) for wins in re.findall(r'id="wins-[ab]">.*?(\d+)</b>', keeper.html(f"/m/{match_id}"))]


def test_it_follows_the_partners_to_other_seats_and_leaves_out_other_pairs(app):
    keeper = Keeper(app).gather(NINE[:5])
    ali, badr, fahad, hamad, jasem = NINE[:5]
    first = keeper.win(keeper.seat([ali, badr, fahad, hamad]))
    keeper.win(keeper.next(first))
    assert tally(keeper, keeper.win(keeper.seat([ali, badr, jasem, hamad]), "b")) == [0, 1]
    swapped = keeper.win(keeper.seat([badr, fahad, hamad, ali]))
    assert tally(keeper, swapped) == [1, 2]
    keeper.win(first, "b", correcting=1)
    assert tally(keeper, swapped) == [2, 1]
    keeper.press(f"/m/{first}", "friendly")
    assert tally(keeper, swapped) == [1, 1]


def test_sides_with_no_names_are_counted_for_each_game(app):
    keeper = Keeper(app)
    keeper.win(keeper.next(keeper.win(keeper.start())), "b")
    assert tally(keeper, keeper.win(keeper.start("kout"))) == [1, 0]
    assert tally(keeper, keeper.start()) == [1, 1]
