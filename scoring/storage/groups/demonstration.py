"""An invented diwaniya, so that a newcomer can see the pages filled. The referee scores every hand as usual."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import select, update

from referee.baloot.contracts import CONTRACTS, ContractName
from referee.games import GAMES
from referee.record import Record
from referee.sheet import Sheet, enter, opening
from referee.sides import Side, other, side_of
from scoring.storage.database import db
from scoring.storage.evenings.store import DEFAULT_ZONE, create_evening, create_group, store
from scoring.storage.groups.store import Group, find_group
from scoring.storage.matches.store import create_match
from scoring.storage.models import entries, groups, matches
from scoring.wording.translator import Translator

EVENINGS = 40
# How much more often than the others each player makes his contract.
_KNACKS = (0.04, 0.03, 0.02, 0.01, 0.0, 0.0, -0.01, -0.02, -0.03)


def demonstration(lang: str) -> Group:
    """The invented group, which is made if there is none yet."""
    group_id = db.session.scalar(select(groups.c.id).where(groups.c.invented).order_by(groups.c.created_at))
    group = find_group(group_id or _invent(Translator(lang)))
    assert group
    return group


def _invent(translator: Translator) -> str:
    chance, group_id = Random(152), create_group()
    marked = {"name": translator.say("demo.group"), "invented": True}
    db.session.execute(update(groups).where(groups.c.id == group_id).values(marked))
    knacks = dict(zip(translator.say("demo.players").split(), _KNACKS, strict=True))
    tonight = datetime.now(ZoneInfo(DEFAULT_ZONE)).replace(hour=21, minute=0, second=0, microsecond=0)
    for number in range(1, EVENINGS + 1):
        began = tonight - timedelta(days=2 + 7 * (EVENINGS - number))
        evening_id = create_evening(group_id)
        store(evening_id, name=translator.say("demo.evening", number=number), closed=True, created_at=began.timestamp())
        came = chance.sample(list(knacks), chance.randint(6, len(knacks)))
        for turn, game in enumerate(["baloot"] * chance.randint(4, 6) + ["kout"] * chance.randint(1, 3)):
            moment = began + timedelta(minutes=35 * turn)
            seated = chance.sample(came, GAMES[game].seats(GAMES[game].presets[GAMES[game].default_preset]))
            record, sheet = invented_match(chance, game, seated, [knacks[name] for name in seated])
            hands = ({**record.hands[0], "note": translator.say("demo.note")}, *record.hands[1:])
            match_id = create_match(
                replace(record, hands=hands, played_at=moment.isoformat()), sheet, group_id, evening_id
            )
            start, end = moment.timestamp(), moment.timestamp() + 1800
            db.session.execute(update(matches).where(matches.c.id == match_id).values(created_at=start, changed_at=end))
            db.session.execute(update(entries).where(entries.c.match_id == match_id).values(made_at=start))
    db.session.commit()
    return group_id


def invented_match(chance: Random, name: str, players: Sequence[str], knacks: Sequence[float]) -> tuple[Record, Sheet]:
    game = GAMES[name]
    record = Record(name, game.default_preset, game.presets[game.default_preset], players=tuple(players))
    standing, hands, rows = opening(record), [], []
    while not standing.winner:
        seat = chance.randint(1, len(players))
        side = side_of(seat)
        edge = sum(knack if side_of(at) == side else -knack for at, knack in enumerate(knacks, 1))
        hand = _baloot(chance, side, edge) if name == "baloot" else _kout(chance, side, edge)
        # Tables often record only the side.
        hands.append(hand | ({"seat": seat} if chance.random() < 0.6 else {}))
        row, standing = enter(game, standing, hands[-1])
        rows.append(row)
    return replace(record, hands=tuple(hands)), Sheet(tuple(rows), standing)


def _baloot(chance: Random, buyer: Side, edge: float) -> dict[str, Any]:
    contracts: list[ContractName] = ["hokum", "sun", "ashkal"]
    (contract,) = chance.choices(contracts, (12, 9, 1))
    hand: dict[str, Any] = {"contract": contract, "buyer": buyer}
    if chance.random() < 0.3:
        projects = chance.choices(["sira", "fifty", "hundred", "four_hundred"], (40, 12, 5, int(contract != "hokum")))
        hand["projects"] = {buyer if chance.random() < 0.65 else other(buyer): projects}
    if contract == "hokum" and chance.random() < 0.08:
        (hand["raised"],) = chance.choices(["double", "three", "four", "gahwa"], (20, 4, 1, 1))
    share, abnat = chance.gauss(0.63 + edge / 2, 0.16), CONTRACTS[contract].abnat
    if share > 0.92:
        return hand | {"kaboot": buyer}
    return hand | {"count": {buyer: max(10, round(share * abnat))}}


def _kout(chance: Random, bidder: Side, edge: float) -> dict[str, Any]:
    odds = {"malzoom": 0.45, "bab": 0.8, "six": 0.72, "seven": 0.65, "eight": 0.6, "bawn": 0.55}
    (bid,) = chance.choices(list(odds), (8, 25, 36, 22, 7, 2))
    return {"bid": bid, "bidder": bidder, "made": chance.random() < odds[bid] + edge}
