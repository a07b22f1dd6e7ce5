"""Reads the many records of a file. The same hands come up again and again, so each is checked and scored once."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from referee.games import GAMES
from referee.hands import hand_faults, rule_on
from referee.record import MOST_HANDS, Hand, Record
from referee.rulings import Refusal, Ruling
from referee.sheet import Sheet, fold
from scoring.formats.records import read_hand, read_record


def read_one_of_many(data: Any) -> tuple[Record, Sheet]:
    """As `read_record`, which is left any record that has a fault or changes its rules."""
    given = data.get("hands") if isinstance(data, dict) else None
    if isinstance(given, list) and 0 < len(given) <= MOST_HANDS:
        with suppress(Refusal):
            record, _ = read_record(data | {"hands": []})
            rules = json.dumps(record.rules)
            hands, rulings = zip(*(_scored(record.game, rules, json.dumps(hand)) for hand in given), strict=True)
            if not any("rules" in hand for hand in hands):
                record = replace(record, hands=hands)
                return record, fold(record, dict(enumerate(rulings, 1)))
    return read_record(data)


# It outlasts the reading, because a file is read for its preview and again to be stored.
@lru_cache(maxsize=20_000)
def _scored(name: str, written_rules: str, written_hand: str) -> tuple[Hand, Ruling]:
    game, rules, hand = GAMES[name], json.loads(written_rules), read_hand(name, json.loads(written_hand))
    if faults := tuple(hand_faults(game, hand, rules)):
        raise Refusal(*faults)
    return hand, rule_on(game, hand, rules)
