"""However a match was corrected, it reads as if the right thing had been entered the first time.

A seeded walk makes each change twice: to a stored match, and to its own list of what the table has said. That list is
then entered directly, and the two are compared wherever a player could look.
"""

import re
from copy import deepcopy
from dataclasses import dataclass, field, replace
from difflib import unified_diff
from itertools import takewhile
from random import Random

import pytest

from referee.games import GAMES
from referee.rulings import Refusal
from referee.sheet import agreed
from referee.sides import Score
from scoring.formats.records import read_record
from scoring.play.evenings.series import series_at
from scoring.play.matches.agreements import agree, rescore
from scoring.play.matches.changes import add_hand, amend_hand, remove_hand
from scoring.play.matches.rulings import keep_ruling, with_ruling
from scoring.play.matches.stopping import resume, stop
from scoring.printing.paper import Options
from scoring.printing.scoresheet import scoresheets
from scoring.printing.stored import stored_session
from scoring.storage.evenings.seating import substitute_by_name
from scoring.storage.evenings.store import find_evening
from scoring.storage.evenings.undoing import redo, undo
from scoring.storage.matches.store import find_match
from tests.support.api import hokum, points, sun
from tests.support.group_keeper import FOUR, Diwaniya, words
from tests.support.printouts import bid, kaboot, pdfium_text
from tests.support.stored_group import change
from tests.support.tournament_organiser import Organiser, english

ANY_GAME = [{"redeal": "misdeal"}, {"adjust": {"a": -9}, "reason": "x"}, {"adjust": {"b": 30}, "reason": "x"}]
HANDS = {
    "baloot": [
        *(sun(65), sun(100, "b"), hokum(78), hokum(81, "b"), kaboot("a"), kaboot("b"), points(60, 0), points(5, 70)),
        *(hokum(90, "b", raised="gahwa"), sun(90, seat=3), *ANY_GAME),
    ],
    "kout": [
        *(bid(name, side, made) for name in ("malzoom", "eight") for side in "ab" for made in (True, False)),
        *(bid("bawn", "a"), bid("bawn", "b", False), bid("six", "b") | {"seat": 2}, *ANY_GAME),
    ],
}
FOULS = {"baloot": {"foul": "a"}, "kout": {"bid": "bab", "bidder": "b", "foul": "a"}}
RULES = {
    "baloot": [{"target": 100}, {"target": 152}, {"target": 200}, {"level": "strict"}, {"counter": "defenders"}],
    "kout": [{"target": 31}, {"target": 71}, {"shutout": True}, {"made_bawn": 9}, {"next_dealer": "loser"}],
}
REVOKE = {"question": {"ask": "play"}, "rule": "foul", "steps": [{"code": "fouled", "values": {"side": "a"}}]}
TRICK = {"question": {"ask": "trick"}, "rule": "foul", "steps": [{"code": "fouled", "values": {"side": "b"}}]}


@dataclass
class Deal:
    """All that holds for one hand. The last on a list is the hand that is to come."""

    players: list
    rules: dict
    hand: dict = field(default_factory=dict)
    dealer: dict = field(default_factory=dict)
    rulings: list = field(default_factory=list)


@dataclass
class Facts:
    """What the table has said. Each step changes it, and returns the same change for the stored match."""

    game: str
    deals: list
    terms: dict = field(default_factory=dict)

    @property
    def record(self):
        hands = []
        for before, deal in zip(self.deals[:1] + self.deals, self.deals, strict=False):
            rules = {name: value for name, value in deal.rules.items() if before.rules[name] != value}
            hands.append(deal.hand | deal.dealer | {"players": deal.players} | ({"rules": rules} if rules else {}))
        rulings = [each | {"hand": n} for n, deal in enumerate(self.deals, 1) for each in deal.rulings]
        first = {"game": self.game, "rules": self.deals[0].rules, "players": self.deals[0].players}
        return first | self.terms | {"hands": hands[:-1], "upcoming": hands[-1], "rulings": rulings}

    @property
    def sheet(self):
        return read_record(self.record)[1]

    def add(self, chance, hand=None):
        deal = self.deals[-1]
        deal.hand = hand or chance.choice(HANDS[self.game])
        self.deals.append(Deal(list(deal.players), dict(deal.rules)))
        if "adjust" in deal.hand:
            deal.rulings, self.deals[-1].rulings = [], deal.rulings
        return add_hand(deal.hand)

    def adjust(self, chance):
        return self.add(chance, chance.choice(ANY_GAME[1:]))

    def foul(self, chance):
        # Undo would take an earlier ruling away with the foul.
        if not self.deals[-1].rulings:
            self.deals[-1].rulings.append(REVOKE)
            return with_ruling(self.add(chance, FOULS[self.game]), REVOKE)
        return None

    def ruling(self, _):
        if not self.sheet.standing.over and TRICK not in self.deals[-1].rulings:
            self.deals[-1].rulings.append(TRICK)
            return keep_ruling(TRICK)
        return None

    def amend(self, chance):
        deal = self.deals[at := chance.randrange(len(self.deals) - 1)]
        # A kaboot against the side that fouled is still its penalty.
        deal.hand = chance.choice([each for each in HANDS[self.game] if not deal.rulings or "kaboot" not in each])
        deal.rulings = [each for each in deal.rulings if each != REVOKE]
        return amend_hand(deal.hand, number=at + 1)

    def remove(self, chance):
        gone = self.deals.pop(at := chance.randrange(len(self.deals) - 1))
        self.deals[at].dealer = self.deals[at].dealer or gone.dealer
        return remove_hand(number=at + 1)

    def rules(self, chance):
        """One on when the match ends holds from the last counted hand, if the match is over or would be."""
        rules, (last, coming) = chance.choice(RULES[self.game]), (self.deals[-2:] * 2)[:2]
        coming.rules |= rules
        names = [switch.name for switch in GAMES[self.game].switches if switch.ends_match]
        ending = {name: coming.rules[name] for name in names if coming.rules[name] != last.rules[name]}
        sooner, sheet = deepcopy(self), self.sheet
        for deal in sooner.deals[sum(row.counted for row in sheet.rows) - 1 :]:
            deal.rules |= ending
        if sheet.standing.over or sooner.sheet.standing.over:
            self.deals = sooner.deals
        return agree(rules=rules)

    def rescore(self, _):
        for deal in self.deals:
            deal.rules = dict(self.deals[-1].rules)
        return rescore

    def dealer(self, chance):
        self.deals[-1].dealer = {"dealer": chance.randint(1, 4)}
        return agree(**self.deals[-1].dealer)

    def stop(self, chance):
        if self.terms.pop("stopped", None):
            return resume
        self.terms["stopped"] = chance.choice([{"winner": "leader", "reason": "time"}] * 3 + [{"winner": "b"}])
        return stop(**self.terms["stopped"])

    def substitute(self, chance):
        seat, name = chance.randrange(4), chance.choice(["Omar", "Nasser", *FOUR])
        at = chance.choice([len(self.deals) - 1, chance.randrange(len(self.deals))])
        leaves = self.deals[at].players[seat]
        for deal in takewhile(lambda deal: deal.players[seat] == leaves, self.deals[at:]):
            deal.players[seat] = name
        return lambda match: substitute_by_name(seat + 1, name, match.places[at])(match)

    def set_up(self, chance):
        terms = chance.choice(
            [{"friendly": True}, {"friendly": False}, {"teams": {"a": "Hawks"}}, {"start": {"b": 20}}]
        )
        self.terms |= terms
        return agree(**{name: Score.read(each) if name == "start" else each for name, each in terms.items()})


HAND_STEPS = [*["add"] * 6, *["amend"] * 3, "adjust", "foul", "ruling", "ruling", "remove", "stop"]
STEPS = [*HAND_STEPS, "rules", "rules", "rescore", "dealer", "substitute", "set_up"]


def walk(chance, match_id, steps=STEPS):
    """Yields the facts after each step. The match has no hands yet."""
    match = find_match(match_id)
    done, undone = [Facts(match.game.name, [Deal(list(match.players), dict(match.setup["rules"]))])], []
    while True:
        revision, turn = find_match(match_id).revision, chance.random()
        if turn < 0.15 and done[1:]:
            change(match_id, undo)
            undone.append(done.pop())
        elif turn < 0.3 and undone:
            change(match_id, redo)
            done.append(undone.pop())
        else:
            facts, step = deepcopy(done[-1]), chance.choice(steps)
            try:
                if (step in ("amend", "remove") and not facts.deals[1:]) or not (made := getattr(facts, step)(chance)):
                    continue
                change(match_id, made)
            except Refusal:
                continue
            if find_match(match_id).revision > revision:
                done, undone = [*done, facts], []
        match, (record, sheet) = find_match(match_id), read_record(done[-1].record)
        assert (match.sheet.rows, match.agreed) == (sheet.rows, agreed(sheet.standing, record.upcoming))
        assert match.record.rulings == tuple(done[-1].record["rulings"])
        yield done[-1]


def until_won(steps):
    return next(facts for facts in steps if facts.sheet.standing.winner and not facts.terms.get("friendly"))


def page(diwaniya, path):
    """The words of a page, without the mark on a corrected row, which is history."""
    reply = diwaniya.keeper.get(f"{path}{'&' if '?' in path else '?'}lang=en")
    assert reply.status_code == 200
    if reply.mimetype == "application/pdf":
        return pdfium_text(reply.data)
    reply.text = re.sub("(?s)<head>.*</head>", "", reply.text.replace("<mark>changed</mark>", ""))
    return words(reply)


def book(diwaniya, game, ids):
    awards = diwaniya.awards(game)
    return {
        "standings": diwaniya.records(game),
        "printed standings": page(diwaniya, f"{diwaniya.url}/standings.pdf?game={game}"),
        "awards": {name: (*each[:2], each[2] and ids.index(each[2]), each[3]) for name, each in awards.items()},
    }


def seen(diwaniya, game, ids):
    session, evening = stored_session(diwaniya.evening), find_evening(diwaniya.evening)
    unmarked = [replace(each, changed=()) for each in session.matches]
    return book(diwaniya, game, ids) | {
        "sheets": [page(diwaniya, f"/w/{each}") for each in ids],
        "printed sheets": pdfium_text(scoresheets(unmarked, Options(lang="en"))),
        "summary": page(diwaniya, f"/e/{evening.id}/summary"),
        "series": series_at(replace(evening, roster={"best_of": 5}), 1).wins,
    }


def assert_same(corrected, direct):
    for name, shown in corrected.items():
        changed = unified_diff(str(direct[name]).split(), str(shown).split(), n=8, lineterm="")
        assert shown == direct[name], f"{name}: {' '.join(changed)}"


def seeds(quick, long):
    return [*range(quick), *(pytest.param(seed, marks=pytest.mark.proof) for seed in range(quick, long))]


@pytest.mark.parametrize("game", HANDS)
@pytest.mark.parametrize("seed", seeds(1, 4))
def test_a_corrected_evening_equals_one_that_was_entered_right(app, game, seed):
    chance, corrected, direct = Random(seed), Diwaniya(app), Diwaniya(app)
    ids = [corrected.play([], game=game, rules=RULES[game][0]) for _ in range(3)]
    with app.app_context():
        walks = [walk(chance, match_id) for match_id in ids]
        for _ in range(5):
            facts = [[next(each) for _ in range(5)][-1] for each in walks]
            # Whatever is stored or cached now must not outlast the next corrections.
            corrected.ledger(game)
            page(corrected, f"/e/{corrected.evening}/summary")
        facts[:2] = map(until_won, walks[:2])
        entered = [direct.play(**each.record) for each in facts]
        expected = seen(direct, game, entered)
        assert expected["standings"]
        assert_same(seen(corrected, game, ids), expected)


def a_final(app):
    """A diwaniya's tournament of two teams, and the sheet of its one match."""
    diwaniya = Diwaniya(app)
    desk = Organiser(app, 2, english(app).opens(f"{diwaniya.url}/keep/{diwaniya.key}"), group=diwaniya.id)
    desk.does("/draw", format="0-0")
    desk.does("/start")
    return diwaniya, desk, desk.scans(1)[1]


def outcome(diwaniya, desk, match_id):
    [fixture] = desk.run.progress.fixtures.values()
    return fixture.scores, fixture.winner, diwaniya.ledger()["matches"], find_match(match_id).sheet


@pytest.mark.parametrize("seed", seeds(1, 3))
def test_a_final_that_was_reopened_and_corrected_equals_one_that_was_scored_right(app, seed):
    (diwaniya, desk, match_id), (other, direct, entered) = a_final(app), a_final(app)
    [key] = desk.tables.values()
    with app.app_context():
        steps, winners = walk(Random(seed), match_id, HAND_STEPS), set()
        while True:
            facts = until_won(steps)
            desk.confirms(key)
            diwaniya.ledger()
            winners.add(facts.sheet.standing.winner)
            if len(winners) == 2 and all(row.counted for row in facts.sheet.rows):
                break
            desk.agrees(f"/fixtures/{key}/reopen", reason="Wrong")
        change(entered, *(add_hand(deal.hand) for deal in facts.deals[:-1]))
        if facts.sheet.standing.ending == "stopped":
            change(entered, stop(**facts.terms["stopped"]))
        direct.confirms(key)
        assert outcome(diwaniya, desk, match_id) == outcome(other, direct, entered)
        winners = {name for name, (won, _) in diwaniya.records().items() if won}
        assert winners == set(desk.run.tournament.teams[desk.run.fixture(key).winner - 1].players)
