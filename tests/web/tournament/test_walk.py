"""Whole tournaments through the pages, by a seeded walk. The walk keeps its own account of every hand and result."""

import json
import re
import time
from collections import Counter, defaultdict
from random import Random
from uuid import uuid4

import pytest

from scoring.formats.tournaments import Result
from scoring.play.tournaments import changes
from scoring.storage.matches.store import find_match
from tests.support.group_keeper import Diwaniya, words
from tests.support.stored_group import exported, imported, stored
from tests.support.tournament_organiser import Organiser, confirms, english, sheet, typed
from tests.support.tournaments import made, step

TARGET = 152
HANDS = [(88, 0), (0, 88), (44, 0), (0, 44), (16, 10), (70, 60)]


class Night:
    def __init__(self, app, seed, hours_pass, teams, format, length):
        self.app, self.chance, self.hours_pass, self.done = app, Random(seed), hours_pass, Counter()
        self.diwaniya = Diwaniya(app)
        keeper = english(app).opens(f"{self.diwaniya.url}/keep/{self.diwaniya.key}")
        self.desk = Organiser(app, teams, keeper, tables=3, group=self.diwaniya.id)
        groups, advance = format.split("-")
        self.terms = {"tables": 3, "groups": groups, "advance": advance, "third_place": "yes", "limit": 40}
        self.terms |= {"best_of.knockout": length, "best_of.final": 3}
        self.desk.arranges(**self.terms).begins(format)
        # By sheet: its phone, its hands, the side that conceded, and what waits on the phone for a signal.
        self.phones, self.hands, self.conceded, self.waiting = {}, defaultdict(list), {}, defaultdict(list)
        # By fixture, with the lower-numbered team first.
        self.scores, self.revision = defaultdict(list), 0

    def asks(self, path, **form):
        """Goes ahead if he is asked. False if it is refused, which must change nothing."""
        before, reply = self.desk.run.revision, self.desk.post(path, **form)
        if reply.status_code == 200:
            reply = self.desk.post(path, sure=re.search(r'name="sure" value="(\w+)"', reply.text)[1], **form)
        assert reply.status_code == 303 or (reply.status_code, self.desk.run.revision) == (422, before), words(reply)
        return reply.status_code == 303

    def a_table(self):
        """A fixture at a table, with its phone and its sheet."""
        table, key = self.chance.choice(sorted(self.desk.tables.items()))
        phone, match_id = self.desk.scans(table, self.phones.get(self.desk.run.sheet_in_play(key)))
        self.phones[match_id] = phone
        return key, phone, match_id

    def score_of(self, match_id):
        a, b = (sum(hand[at] for hand in self.hands[match_id]) for at in (0, 1))
        raised = {"a": (a, max(TARGET, a + 1)), "b": (max(TARGET, b + 1), b)}
        return raised.get(self.conceded.get(match_id), (a, b))

    def send(self, match_id):
        """A hand that is refused stays on the phone."""
        while self.waiting[match_id]:
            (a, b), at = self.waiting[match_id][0]
            hand = json.dumps({"points": {"a": a, "b": b}})
            reply = self.phones[match_id].write(match_id, "hands", hand=hand, waited=int(time.time() - at))
            if reply.status_code != 200:
                assert reply.status_code in (403, 409, 422)
                return False
            self.hands[match_id].append(self.waiting[match_id].pop(0)[0])
        return True

    def play(self):
        _, _, match_id = self.a_table()
        self.waiting[match_id] += [(self.chance.choice(HANDS), time.time()) for _ in range(2)]
        return self.send(match_id)

    def lose_signal(self):
        self.waiting[self.a_table()[2]].append((self.chance.choice(HANDS), time.time()))
        self.hours_pass(0.1)
        return True

    def regain_signal(self):
        self.lose_signal()
        return sum(self.send(match_id) for match_id, hands in self.waiting.items() if hands)

    def concede(self):
        (_, phone, match_id), loser = self.a_table(), self.chance.choice("ab")
        winner = "ba"["ab".index(loser)]
        if stopped := phone.write(match_id, "stop", winner=winner, reason="conceded").status_code == 303:
            self.conceded[match_id] = loser
        return stopped

    def abandon(self):
        """Nothing can be confirmed, and the table then plays on."""
        key, phone, match_id = self.a_table()
        if stopped := phone.write(match_id, "stop", reason="abandoned").status_code == 303:
            seen = sheet(phone, match_id)["revision"]
            assert "Abandoned" in self.desk.reads("/desk")
            assert not self.asks(f"/fixtures/{key}/confirm?match={match_id}&revision={seen}")
            assert phone.write(match_id, "resume").status_code == 303
        return stopped

    def postpone(self):
        key = self.a_table()[0]
        return self.asks(f"/fixtures/{key}/postpone") and self.asks(f"/fixtures/{key}/put_back")

    def confirm(self):
        """Both teams do, at every table that has finished."""
        before = self.desk.run.tournament.results
        for table, key in self.desk.tables.items():
            if match_id := self.desk.run.sheet_in_play(key):
                phone, _ = self.desk.scans(table, self.phones.get(match_id))
                for team in key.split("-")[1:]:
                    confirms(phone, match_id, code=self.desk.team_page(team)[1])
                if self.desk.run.sheet_in_play(key) != match_id:
                    self.scores[key].append(self.score_of(match_id))
        return self.desk.run.tournament.results != before

    def type(self, key=None):
        fixtures = self.desk.run.progress.fixtures
        key = key or self.chance.choice([*fixtures])
        scores = [self.chance.choice([(152, 90), (61, 170)])] * fixtures[key].needed
        if taken := self.asks(f"/fixtures/{key}/result", reason="Paper", **typed(key, *scores)):
            self.scores[key] = scores
        return taken

    def reopen(self):
        played = [key for key, scores in self.scores.items() if scores]
        if taken := played and self.asks(f"/fixtures/{(key := self.chance.choice(played))}/reopen", reason="Wrong"):
            self.scores[key].pop()
        return taken

    def clear(self):
        key = self.a_table()[0]
        if taken := self.asks(f"/fixtures/{key}/clear", reason="Again"):
            self.scores[key].clear()
        return taken

    def withdraw(self):
        gone = self.desk.run.tournament.withdrawn
        return self.asks(
            f"/teams/{next(iter(gone))}/reinstate" if gone else f"/teams/{self.a_team()}/withdraw", reason="Left"
        )

    def a_team(self):
        return self.chance.choice(self.desk.run.fixture(self.a_table()[0]).teams)

    def add_late_team(self):
        name = uuid4().hex[:6]
        return len(self.desk.run.tournament.teams) < 8 and self.asks("/teams", teams=f"T{name}: A{name}, B{name}")

    def substitute(self):
        team = self.desk.run.tournament.teams[(number := self.a_team()) - 1]
        return self.asks(f"/teams/{number}", name=team.name, player=[team.players[0], f"Sub{uuid4().hex[:6]}"])

    def change_settings(self):
        tables = self.desk.tables
        wanted = {"tables": self.chance.randint(2, 4), "limit": self.chance.choice([0, 10, 40])}
        taken = self.asks("/settings", **self.terms | wanted | {"best_of.final": self.chance.choice([1, 3])})
        assert tables.items() <= self.desk.tables.items(), "a table was called off"
        return taken

    def must_have_every_hand(self):
        hall = self.desk.run.hall
        listed = {
            each for ids in (*hall["sheets"].values(), *(one["sheets"] for one in hall["set_aside"])) for each in ids
        }
        with self.app.app_context():
            for match_id, hands in self.hands.items():
                assert [tuple(line.row.points) for line in find_match(match_id).lines] == hands
                assert match_id in listed

    def must_show_one_score(self):
        run, hall = self.desk.run, self.desk.get().text
        seated = re.findall(r'data-team="(\d+)"', hall.partition('id="at-tables"')[2].partition("</ul>")[0])
        assert len(seated) == len(set(seated)) == 2 * len(run.hall["sittings"]), "a team is at two tables"
        stored = self.desk.phone.get(f"/api/v1/tournaments/{run.id}").json
        assert stored["revision"] >= self.revision
        record, self.revision = stored["record"], stored["revision"]
        results = {
            "{}-{}-{}".format(each["phase"], *sorted(each["teams"])): [
                tuple(score if each["teams"] == sorted(each["teams"]) else score[::-1]) for score in each["scores"]
            ]
            for each in record["results"]
            if "scores" in each
        }
        assert results == {key: scores for key, scores in self.scores.items() if scores}
        listed = self.desk.get("?view=fixtures").text
        for key, fixture in run.progress.fixtures.items():
            if (scores := self.scores[key]) and not fixture.absent:
                row = re.search(f'id="{key}">(.*?)<small', listed, re.DOTALL)[1]
                sides = (
                    re.findall(r">(\d+)<", each.partition(">")[2]) for each in sorted(row.split('data-team="')[1:])
                )
                assert [*zip(*(map(int, each[: len(scores)]) for each in sides), strict=True)] == scores
        boards = (hall, self.desk.get("/tv").text, self.desk.get("/desk").text)
        for key, match_id in run.sheets_in_play().items():
            if key in run.hall["sittings"] and any(score := self.score_of(match_id)):
                wanted = dict(zip(key.split("-")[1:], map(str, score), strict=True))
                for page in (*boards, self.desk.get(f"/fixtures/{key}").text):
                    sides = re.findall(r'class="entrant.*?"(?: data-team="(\d+)")?>.*?<b>(.*?)</b>', page, re.DOTALL)
                    duels = [dict(pair) for pair in zip(sides[::2], sides[1::2], strict=True)]
                    assert next(each for each in duels if each.keys() == wanted.keys()) == wanted
                if hands := self.hands[match_id]:
                    table = self.desk.phone.get(f"/{'mw'[len(hands) % 2]}/{match_id}").text
                    assert tuple(int(re.search(rf'id="total-{side}".*?>(\d+)', table)[1]) for side in "ab") == score

    def must_be_able_to_end(self):
        run = self.desk.run
        while run.hall["sittings"]:
            fixture = run.fixture(next(iter(run.hall["sittings"])))
            run = made(
                run, step(changes.enter_result, Result(fixture.phase, fixture.teams, ((152, 0),) * fixture.needed))
            )
        assert run.over

    def walk(self, steps):
        rare = [self.reopen, self.type, self.clear, self.withdraw, self.add_late_team, self.substitute, self.concede]
        rare += [self.change_settings, self.lose_signal, self.regain_signal, self.reopen, self.abandon, self.postpone]
        deck = []
        for _ in range(steps):
            if not self.desk.tables:
                break
            deck = deck or self.chance.sample([*rare, *[self.play] * 7, *[self.confirm] * 3], len(rare) + 10)
            mishap = deck.pop()
            self.done[mishap.__name__] += bool(mishap())
            self.must_have_every_hand()
            self.must_show_one_score()
            self.must_be_able_to_end()
        while tables := self.desk.tables:
            assert self.type(next(iter(tables.values())))
        self.must_have_every_hand()
        self.must_show_one_score()


@pytest.mark.parametrize(
    ("seed", "teams", "format", "length", "steps"),
    [
        (1, 5, "2-2", 1, 46),
        pytest.param(2, 6, "0-0", 3, 46, marks=pytest.mark.proof),
        pytest.param(3, 4, "1-2", 3, 69, marks=pytest.mark.proof),
    ],
)
def test_no_hand_vanishes_and_every_screen_agrees(app, other, hours_pass, seed, teams, format, length, steps):
    night = Night(app, seed, hours_pass, teams, format, length)
    night.walk(steps)
    assert all(night.done.values()), night.done
    assert "The tournament is over" in night.desk.reads("/desk")
    # Each match that the tournament counts is counted once in the diwaniya, for four players, and no other is.
    matches = sum(len(fixture.scores) for fixture in night.desk.run.progress.fixtures.values())
    assert sum(played for _, played in night.diwaniya.records().values()) == 4 * matches
    for match_id, hands in night.hands.items():
        assert len(sheet(night.desk.phone, match_id)["record"]["hands"]) == len(hands)
    imported(other, exported(app))
    assert stored(other) == stored(app)
