"""However a match was corrected, it reads as if the right thing had been entered the first time."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from random import Random

import pytest

from referee.rulings import Refusal
from referee.sides import Score
from scoring.formats.records import write_record
from scoring.formats.sheets import write_sheet
from scoring.play.evenings.series import series_at
from scoring.play.matches.agreements import agree, rescore
from scoring.play.matches.changes import add_hand, amend_hand, remove_hand
from scoring.play.matches.rulings import with_ruling
from scoring.play.matches.stopping import resume, stop
from scoring.play.standings.places import evening_standings
from scoring.printing.paper import Options
from scoring.printing.scoresheet import scoresheets
from scoring.printing.stored import stored_session
from scoring.printing.summary.wording import summarise
from scoring.storage.evenings.seating import substitute_by_name
from scoring.storage.evenings.store import find_evening
from scoring.storage.evenings.undoing import redo, undo
from scoring.storage.matches.store import find_match
from scoring.wording.translator import Translator
from tests.support.api import hokum, points, sun
from tests.support.group_keeper import FOUR, Diwaniya
from tests.support.printouts import bid, kaboot, pdfium_text
from tests.support.stored_group import change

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
RULING = {"question": {"ask": "play"}, "rule": "foul", "steps": [{"code": "fouled", "values": {"side": "a"}}]}


@dataclass
class Facts:
    """What the table has said, kept apart from the product. `sat` has the names at each hand, and then at the next."""

    hands: list = field(default_factory=list)
    sat: list = field(default_factory=lambda: [list(FOUR)])
    more: dict = field(default_factory=dict)


def any_step(chance, game, facts):
    """A change, and what it makes of the facts."""
    facts, hand, at = deepcopy(facts), chance.choice(HANDS[game]), chance.randrange(len(facts.hands) or 1)
    kind = chance.choice(["add"] * 6 + ["amend"] * 3 + ["foul", "remove", "rules", "rules", "stop", "seat", "terms"])
    if kind in ("add", "foul") or (kind in ("amend", "remove") and not facts.hands):
        facts.hands.append(FOULS[game] if kind == "foul" else hand)
        facts.sat.append(facts.sat[-1])
        return with_ruling(add_hand(FOULS[game]), RULING) if kind == "foul" else add_hand(hand), facts
    if kind == "amend":
        # A kaboot against the side that fouled is still its penalty.
        facts.hands[at] = hand = points(9, 0) if "foul" in facts.hands[at] and "kaboot" in hand else hand
        return amend_hand(hand, number=at + 1), facts
    if kind == "remove":
        del facts.hands[at], facts.sat[at]
        return remove_hand(number=at + 1), facts
    if kind == "rules":
        return chance.choice([rescore, agree(dealer=2), *(agree(rules=each) for each in RULES[game])]), facts
    if kind == "stop":
        if facts.more.pop("stopped", None):
            return resume, facts
        facts.more["stopped"] = chance.choice([{"winner": "leader", "reason": "time"}] * 3 + [{"winner": "b"}])
        return stop(**facts.more["stopped"]), facts
    if kind == "seat":
        seat, name = chance.randrange(4), chance.choice(["Omar", "Nasser", *FOUR])
        facts.sat[-1] = [name if each == seat else old for each, old in enumerate(facts.sat[-1])]
        return substitute_by_name(seat + 1, name), facts
    terms = chance.choice([{"friendly": True}, {"friendly": False}, {"teams": {"a": "Hawks"}}, {"start": {"b": 20}}])
    facts.more |= terms
    return agree(**{name: Score.read(each) if name == "start" else each for name, each in terms.items()}), facts


def walk(chance, match_id, game):
    """Yields the facts after each step."""
    done, undone = [Facts()], []
    while True:
        revision, turn = find_match(match_id).revision, chance.random()
        if turn < 0.15 and done[1:]:
            change(match_id, undo)
            undone.append(done.pop())
        elif turn < 0.3 and undone:
            change(match_id, redo)
            done.append(undone.pop())
        else:
            step, facts = any_step(chance, game, done[-1])
            try:
                change(match_id, step)
            except Refusal:
                continue
            if find_match(match_id).revision > revision:
                done, undone = [*done, facts], []
        yield done[-1]


def as_entered(facts, match):
    """Only the hand from which each house rule and dealer holds is read from the stored match."""
    stored = write_record(match.record)
    hands = [
        hand | {"players": names} | {name: its[name] for name in ("rules", "dealer") if name in its}
        for hand, names, its in zip(
            [*facts.hands, {}], facts.sat, [*stored["hands"], match.setup["upcoming"]], strict=True
        )
    ]
    rulings = [RULING | {"hand": number} for number, hand in enumerate(facts.hands, 1) if "foul" in hand]
    agreed = {name: stored.get(name) for name in ("game", "preset", "rules", "dealer")}
    return agreed | facts.more | {"hands": hands[:-1], "upcoming": hands[-1], "rulings": rulings}


def seen(diwaniya, ids, game):
    session, evening = stored_session(diwaniya.evening), find_evening(diwaniya.evening)
    # The stars beside corrected hands are history.
    session = replace(session, matches=tuple(replace(each, changed=()) for each in session.matches))
    return {
        "sheets": [write_sheet(each.record, each.sheet, Translator.of(each.record, "en")) for each in session.matches],
        "printed": pdfium_text(scoresheets(session.matches, Options(lang="en"))),
        "summary": summarise(session, "ar"),
        "evening": evening_standings(evening),
        "series": series_at(replace(evening, roster={"best_of": 5}), 1).wins,
        "standings": diwaniya.records(game),
        "awards": {
            name: (*each[:2], each[2] and ids.index(each[2]), each[3]) for name, each in diwaniya.awards(game).items()
        },
    }


@pytest.mark.parametrize("game", HANDS)
@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.proof) for seed in (2, 3, 4))])
def test_a_corrected_evening_equals_one_that_was_entered_right(app, game, seed):
    chance, corrected, direct = Random(seed), Diwaniya(app), Diwaniya(app)
    ids = [corrected.play([], game=game, rules=RULES[game][0]) for _ in range(3)]
    with app.app_context():
        walks = [walk(chance, match_id, game) for match_id in ids]
        for _ in range(6):
            facts = [[next(each) for _ in range(4)][-1] for each in walks]
            # Whatever is stored of the standings now must not outlast the next corrections.
            corrected.ledger(game)
        for at in (0, 1):
            while not find_match(ids[at]).standing.winner:
                facts[at] = next(walks[at])
        entered = [direct.play(**as_entered(*each)) for each in zip(facts, map(find_match, ids), strict=True)]
        assert seen(corrected, ids, game) == seen(direct, entered, game)
