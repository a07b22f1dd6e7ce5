"""An invented diwaniya, so that a newcomer can see the pages filled. The referee scores every hand as usual."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from sqlalchemy import select

from referee.games import GAMES
from scoring.play.days import DEFAULT_ZONE
from scoring.play.invented import invented_evening, invented_match
from scoring.storage.database import db, transaction
from scoring.storage.diwaniyas import Group, create_group, find_group
from scoring.storage.evenings.store import create_evening
from scoring.storage.matches.store import create_match
from scoring.storage.models import groups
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


@transaction()
def _invent(translator: Translator) -> str:
    chance, group_id = Random(152), create_group(name=translator.say("demo.group"), invented=True)
    knacks = dict(zip(translator.say("demo.players").split(), _KNACKS, strict=True))
    tonight = datetime.now(ZoneInfo(DEFAULT_ZONE)).replace(hour=21, minute=0, second=0, microsecond=0)
    for number in range(1, EVENINGS + 1):
        began = tonight - timedelta(days=2 + 7 * (EVENINGS - number))
        title = translator.say("demo.evening", number=number)
        evening_id = create_evening(group_id, name=title, closed=True, created_at=began.timestamp())
        came = chance.sample(list(knacks), chance.randint(6, len(knacks)))
        for turn, game in enumerate(invented_evening(chance)):
            moment = began + timedelta(minutes=35 * turn)
            seated = chance.sample(came, GAMES[game].seats(GAMES[game].presets[GAMES[game].default_preset]))
            record, sheet = invented_match(chance, game, seated, [knacks[name] for name in seated])
            hands = ({**record.hands[0], "note": translator.say("demo.note")}, *record.hands[1:])
            dated = replace(record, hands=hands, played_at=moment.isoformat())
            create_match(dated, sheet, group_id, evening_id, stamp=moment.timestamp())
    return group_id
