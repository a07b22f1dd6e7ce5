"""Times five-card sawa claims: the whole reply, with its line and the other house rules, from a cold cache.

The hard claims were found by swapping cards to make the search visit as many positions as possible.
"""

import sys
import time
from random import Random
from statistics import median

from referee.baloot import sawa
from scoring.formats.questions import read_question, reply_to
from scoring.wording.translator import Translator
from tests.support.questions import question
from tests.support.second_referee import BALOOT_PACK, sawa_holds

LIMIT = 1.0
HARD = [
    (None, "AS TS KS QS JS / AH TD 9C QH 7D / TH KC 9D JH 7C / KH AD TC 9H 8D"),
    (None, "AS 7S QS JC TH / AC 7H 9C JD KH / 7D AH KC KD QH / TD 9H 9D TC QC"),
    (None, "KS AH KH AC 9H / 8S 8C TS TC QD / AS 8H QH JH JC / KC TD JS KD QC"),
    ("S", "JS 9S KS TS AS / 8D JH TD 8C AH / TH 7C 7D 9C KC / QC TC KH 9D 9H"),
    ("S", "JS 7S 9S 8S JH / QC AH AC QH 9H / JD JC 8D QS KH / AD KC QD 7D 9D"),
    ("S", "JS 7S QD AC KS / 9C KH TC KC QH / QS 9S JC 9D KD / 7C JH QC 7H 9H"),
    ("S", "7S JS 9C TS QS / 9H 9D KH KD AH / JH 7D QD 7C JC / AD 8H TD 8D 8C"),
    ("S", "7C KS AH AD 8S / KH 9H JC 7H AC / QS TS TC QH JD / TD 8C JH TH 8D"),
    ("S", "JS 8H QH 7S TH / 7C QC 9H KH JH / 8S 8C TD 9D 9S / AD AS 7D KC JD"),
]


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def claim(trump, hands, locked=False):
    sawa._searched.cache_clear()
    reply_to(
        read_question(question("baloot", "sawa", trump=trump, hands=hands, locked=locked)), Translator("ar", "baloot")
    )


def random_claim(random):
    cards = random.sample(BALOOT_PACK, 20)
    return random.choice([None, "S"]), [cards[seat::4] for seat in range(4)]


def main():
    claim(None, "AS / KS / QS / JS")
    three_each = [hand.split()[:3] for hand in HARD[0][1].split("/")]
    baseline = median(
        seconds(sawa_holds, three_each, None, {"partner_excuses": "always", "undertrump": True}, False, all)
        for _ in range(9)
    )
    random = Random(1)
    usual = [seconds(claim, *random_claim(random)) for _ in range(300)]
    hard = [seconds(claim, trump, hands, locked) for trump, hands in HARD for locked in (False, True)]
    print(f"Sawa, in processor time. Baseline: trying every line of only three cards each, {baseline * 1000:.1f} ms")
    figures = {"300 random claims, median": median(usual), "300 random claims, worst": max(usual)}
    figures[f"{len(HARD)} hard claims, open and locked, worst"] = max(hard)
    for name, taken in figures.items():
        print(f"  {name}: {taken * 1000:.1f} ms, {taken / baseline:.2f} × baseline (limit {LIMIT * 1000:.0f} ms)")
    return int(max(figures.values()) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
