"""A diwaniya's evenings are listed by when they began."""

import pytest

from scoring.storage.groups.past import past_evenings
from scoring.storage.groups.standings import catch_up


@pytest.mark.parametrize("sizes", [(20, 20, 3, 2), (2, 2, 2, 40), (1, 1, 1, 1)])
def test_an_old_evening_with_a_late_match_keeps_its_place(app, diwaniya, sizes):
    evenings = []
    for size in sizes:
        if evenings:
            diwaniya.next_evening()
        evenings.append(diwaniya.evening)
        for _ in range(size):
            diwaniya.play("a")
    diwaniya.evening = evenings[0]
    diwaniya.play("b")
    expected = list(zip(evenings, (sizes[0] + 1, *sizes[1:]), strict=True))[::-1]
    with app.app_context():
        catch_up(diwaniya.id)
        for most in range(1, 6):
            assert [(each.id, each.matches) for each in past_evenings(diwaniya.id, most)] == expected[:most]
