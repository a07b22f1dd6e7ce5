"""Random deals, played by the second referee and judged by the real one."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import second_referee as second
from tests.support.questions import baloot, kout

deals = settings(max_examples=60, deadline=None, derandomize=True, database=None)
seeds = given(st.integers(0, 2**32))


@dataclass
class PlayedMatch:
    tricks: list = field(default_factory=list)
    winners: list = field(default_factory=list)
    fouls: list = field(default_factory=list)


def play_out(random, pack, seats, lawful, taker, cheat):
    """With `cheat`, one play that has an unlawful alternative takes it."""
    pack = random.sample(pack, len(pack))
    hands, played, leader = [pack[seat::seats] for seat in range(seats)], PlayedMatch(), 0
    for number in range(1, len(hands[0]) + 1):
        table = []
        for seat in [(leader + turn) % seats for turn in range(seats)]:
            allowed = lawful(number, hands[seat], table)
            barred = [card for card in hands[seat] if card not in allowed]
            fouling = cheat and barred and not played.fouls and random.random() < 0.25
            card = random.choice(barred if fouling else allowed)
            if fouling:
                played.fouls.append({"trick": number, "seat": seat + 1, "card": card, "owed": list(allowed)})
            elif played.fouls and (foul := played.fouls[0])["seat"] == seat + 1 and card not in second.JOKERS:
                foul |= {"proof": card} if card in foul["owed"] and "proof" not in foul else {}
            hands[seat].remove(card)
            table.append(card)
        leader = (leader + taker(number, table)) % seats
        played.tricks.append(table)
        played.winners.append(leader + 1)
    for foul in played.fouls:
        del foul["owed"]
    return played


def baloot_terms(random):
    rules = {"partner_excuses": random.choice(["always", "ekka"]), "undertrump": random.random() < 0.5}
    return {"rules": rules, "trump": random.choice([None, *"SHDC"]), "locked": random.random() < 0.3}


@pytest.mark.parametrize("cheat", [False, True])
@deals
@seeds
def test_baloot_review_finds_the_planted_foul_and_no_other(cheat, seed):
    random = Random(seed)
    terms, ekka = baloot_terms(random), random.sample(range(1, 9), 3)
    trump, rules, locked = terms["trump"], terms["rules"], terms["locked"]
    played = play_out(
        random,
        second.BALOOT_PACK,
        4,
        lambda number, hand, table: second.baloot_lawful(hand, table, trump, rules, locked, number in ekka),
        lambda number, table: second.baloot_taker(table, trump),
        cheat,
    )
    reply = baloot("review", tricks=played.tricks, ekka=ekka, **terms)
    assert (reply["winners"], reply["fouls"]) == (played.winners, played.fouls)
    assert sum(reply["abnat"].values()) == (162 if trump else 130)
    ours = [card for trick, seat in zip(played.tricks, played.winners, strict=True) if seat % 2 for card in trick]
    assert (
        baloot("count", trump=trump, cards=ours, last_trick=played.winners[-1] % 2 == 1)["abnat"] == reply["abnat"]["a"]
    )
    # Part of a hand may prove less, but never accuses anyone else.
    early = baloot("review", tricks=played.tricks[: random.randint(1, 7)], ekka=ekka, **terms)["fouls"]
    assert [foul["card"] for foul in early] in ([], [foul["card"] for foul in played.fouls])


@pytest.mark.parametrize("cheat", [False, True])
@deals
@seeds
def test_kout_review_finds_the_planted_foul_and_no_other(cheat, seed):
    random = Random(seed)
    rules = {"players": random.choice([4, 6]), "after_joker_lead": random.choice(["trumps", "any"])}
    trump, deadly = random.choice("SHDC"), random.sample(range(1, 10), 4)
    played = play_out(
        random,
        second.kout_pack(rules["players"]),
        rules["players"],
        lambda number, hand, table: second.kout_lawful(hand, table, trump, number in deadly, rules),
        lambda number, table: second.kout_taker(table, trump, number in deadly),
        cheat,
    )
    dead = [number for number in deadly if played.tricks[number - 1][0] in second.JOKERS]
    reply = kout("review", trump=trump, rules=rules, tricks=played.tricks, dead_leads=dead)
    assert (reply["winners"], reply["fouls"]) == (played.winners, played.fouls)


def replay(line, hands, terms):
    """The seats that take a line's tricks. Every play in it must be lawful."""
    hands, leader, takers = [list(hand) for hand in hands], 0, []
    for trick in line:
        for turn, card in enumerate(trick):
            hand = hands[(leader + turn) % 4]
            assert card in second.baloot_lawful(hand, trick[:turn], terms["trump"], terms["rules"], terms["locked"])
            hand.remove(card)
        leader = (leader + second.baloot_taker(trick, terms["trump"])) % 4
        takers.append(leader % 2)
    return takers


def test_sawa_agrees_with_trying_every_line():
    random, verdicts = Random(7), Counter()
    for _ in range(400):
        terms, size = baloot_terms(random), random.choice([1, 2, 3, 3, 3])
        # The claimant's side gets mostly high cards, or nearly every claim would fail at once.
        cards = random.sample(second.BALOOT_PACK, 4 * size)
        cards.sort(key=lambda card: -second.baloot_power(card, card[1], terms["trump"]) % -100 + random.random() * 4)
        cards.sort(key=lambda card: card[1] != terms["trump"] or random.random() < 0.3)
        hands = [cards[at * size : (at + 1) * size] for at in (0, 2, 1, 3)]
        holds = [second.sawa_holds(hands, terms["trump"], terms["rules"], terms["locked"], how) for how in (all, any)]
        reply = baloot("sawa", hands=hands, **terms)
        assert reply["verdict"] == ("any_order" if holds[0] else "in_order" if holds[1] else "wrong")
        takers = replay(reply["line"], hands, terms)
        assert takers == ([0] * size if holds[1] else [0] * (len(takers) - 1) + [1])
        if reply["verdict"] == "in_order":
            assert replay(reply["trap"], hands, terms)[-1] == 1
        verdicts[reply["verdict"]] += 1
    assert min(verdicts[name] for name in ("any_order", "in_order", "wrong")) >= 20
