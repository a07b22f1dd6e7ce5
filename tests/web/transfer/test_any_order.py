"""Exports, renames, swaps, merges, edits and imports in any order, against a tally that is kept beside them."""

import json
from collections import Counter
from datetime import date, timedelta
from itertools import count
from random import Random

import pytest

from scoring.storage.groups.standings import catch_up, ledger_of
from tests.support.stored_group import imported
from tests.web.transfer.keeper import Keeper, edited


class Diwaniya:
    """People are numbers. A match is its day, its four people in seat order, and its two hands' points."""

    def __init__(self, app, seed):
        self.keeper, self.chance, self.fresh = Keeper(app), Random(seed), (f"لاعب {n}" for n in count())
        self.names = [next(self.fresh) for _ in range(5)]
        self.matches, self.files, self.corrected = [], [], set()

    def record(self, match, names):
        day, seats, hands = match
        points = [{"points": {"a": a, "b": b}} for a, b in hands]
        return {"game": "baloot", "played_at": str(day), "players": [names[at] for at in seats], "hands": points}

    def play(self, names=None, seats=None):
        hands = self.chance.choice([[(88, 0), (88, 0)], [(0, 88), (0, 88)]])
        day = date(2026, 1, 1) + timedelta(len(self.matches))
        self.matches.append([day, seats or self.chance.sample(range(5), 4), hands])
        self.files.append(json.dumps(self.record(self.matches[-1], names or self.names)))
        self.keeper.bring(self.files[-1])

    def merge(self):
        """Someone is misspelt in a new match."""
        seats = self.chance.sample(range(5), 4)
        right, slip = self.names[seats[0]], next(self.fresh)
        self.play([slip if name == right else name for name in self.names], seats)
        self.keeper.merge(slip, right)

    def rename(self):
        for at in self.chance.sample(range(5), self.chance.choice([1, 5])):
            self.keeper.rename(self.names[at], new := next(self.fresh))
            self.names[at] = new

    def swap(self):
        """Names pass round among two or three people."""
        first, *others = self.chance.sample(range(5), self.chance.choice([2, 3]))
        free = next(self.fresh)
        for at in (first, *others, first):
            self.keeper.rename(self.names[at], free)
            self.names[at], free = free, self.names[at]

    def export(self):
        self.files.append(self.keeper.export(self.chance.choice(["matches.csv", "matches.xlsx", "export"])))

    def write_out(self):
        """As a sheet kept by hand."""
        between = self.chance.choice([",", " و", "-"])
        rows = ["Date,Player 1,Player 2,Player 3,Player 4,Us,Them" if between == "," else "Date,Team 1,Team 2,Us,Them"]
        for day, seats, hands in self.matches:
            pairs = (between.join(self.names[at].replace(" ", "") for at in seats[first::2]) for first in (0, 1))
            rows.append(",".join([str(day), *pairs, *(str(sum(side)) for side in zip(*hands, strict=True))]))
        self.files.append("\n".join(rows))

    def edit(self):
        """A match's two sides change places in an export."""
        at = self.chance.randrange(len(self.matches))

        def turn(rows):
            # Each match has a header, a start, two hands, a total and an empty row.
            for row in rows[6 * at + 2 : 6 * at + 4]:
                row[1], row[2] = row[2], row[1]

        if at not in self.corrected:
            self.corrected.add(at)
            self.matches[at][2] = [hand[::-1] for hand in self.matches[at][2]]
            self.files.append(edited(self.keeper.export(), turn))
            self.keeper.bring(self.files[-1])

    def bring(self):
        for file in self.chance.sample(self.files, 2):
            route = self.chance.choice(["diwaniya", "home", "host"])
            if route == "host" and file[:2] == b"\x1f\x8b":
                imported(self.keeper.app, file)
            else:
                self.keeper.bring(file, from_home=route == "home")

    def check(self):
        wins = Counter(self.names[at] for _, seats, hands in self.matches for at in seats[hands[0][0] == 0 :: 2])
        assert (len(self.keeper.matches()), self.keeper.wins()) == (len(self.matches), wins)
        assert sorted(self.keeper.players()) == sorted(self.names)
        with self.keeper.app.app_context():
            catch_up(self.keeper.group)
            assert ledger_of(self.keeper.group, "baloot")["matches"] == len(self.matches)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.proof) for seed in range(1, 5))])
def test_the_count_of_matches_and_everyones_wins_stay_right(app, seed):
    diwaniya = Diwaniya(app, seed)
    diwaniya.play(seats=[0, 1, 2, 3])
    diwaniya.play(seats=[1, 2, 3, 4])
    steps = ["play", "merge", "rename", "swap", "export", "export", "write_out", "edit", *["bring"] * 3] * 3
    diwaniya.chance.shuffle(steps)
    for step in steps:
        getattr(diwaniya, step)()
        diwaniya.check()
    for file in diwaniya.files:
        diwaniya.keeper.bring(file)
    diwaniya.check()
