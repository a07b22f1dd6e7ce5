"""Reads the many records of one file. The same hands come up again and again, so each is checked and scored once."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from referee.record import MOST_HANDS, Hand, Record
from referee.rulings import Refusal, Ruling
from referee.sheet import Sheet, fold
from scoring.formats.records import read_hand, read_record


class RecordReader:
    def __init__(self) -> None:
        # By the game and its rules, and then by the hand as it was given.
        self._scored: dict[str, dict[str, tuple[Hand, Ruling]]] = {}

    def read(self, data: Any) -> tuple[Record, Sheet]:
        """As `read_record`, which is left any record that has a fault or changes its rules."""
        given = data.get("hands") if isinstance(data, dict) else None
        if isinstance(given, list) and 0 < len(given) <= MOST_HANDS:
            with suppress(Refusal):
                record, _ = read_record(data | {"hands": []})
                scored, keys = self._scored.setdefault(f"{record.game} {record.rules}", {}), list(map(repr, given))
                pairs = zip(keys, given, strict=True)
                hands = tuple(scored[key][0] if key in scored else read_hand(record.game, hand) for key, hand in pairs)
                if not any("rules" in hand for hand in hands):
                    record = replace(record, hands=hands)
                    sheet = fold(record, {at: scored[key][1] for at, key in enumerate(keys, 1) if key in scored})
                    scored.update(zip(keys, zip(hands, (row.ruling for row in sheet.rows), strict=True), strict=True))
                    return record, sheet
        return read_record(data)
