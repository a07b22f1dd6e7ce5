"""A small invented diwaniya that has used every kind of change, and ways to look at what is stored."""

import gzip
import io
import json
import re

from sqlalchemy import select

from referee.games import GAMES
from referee.questions import answer
from referee.sides import Score
from scoring.formats.questions import read_question, write_question
from scoring.play.matches import agreements, changes
from scoring.play.matches.entries import Entry
from scoring.play.matches.rulings import keep_ruling
from scoring.play.people import Player
from scoring.storage import diwaniyas as groups
from scoring.storage.database import db, new_id
from scoring.storage.diwaniyas import create_group
from scoring.storage.evenings import rosters
from scoring.storage.evenings.starting import start_at
from scoring.storage.evenings.store import create_evening, find_evening
from scoring.storage.evenings.undoing import undo
from scoring.storage.keepers import grant
from scoring.storage.matches.store import find_match
from scoring.storage.matches.writing import Request, write
from scoring.storage.players import group_names
from scoring.storage.transfer.archive.exporting import export_archive
from scoring.storage.transfer.archive.importing import import_archive
from scoring.storage.transfer.erasing import erase_player
from scoring.web.factory import create_app

PHONE = "f" * 32
NAMES = ["لاعب ١", "لاعب ٢", "لاعب ٣", "Player 4", "=Player 5", "<b>6</b>", "Erased"]


def new_app(folder):
    return create_app({"TESTING": True, "DATA_FOLDER": folder})


def change(match_id, *made):
    for each in made:
        write(match_id, Request(find_match(match_id).revision, new_id()), each)


def add(**hand):
    return changes.add_hand(hand)


def a_ruling():
    asked = read_question({"game": "baloot", "ask": "trick", "trump": "H", "cards": ["AS", "7H", "TS", "KS"]})
    given = answer(asked)
    steps = json.loads(json.dumps([{"code": step.code, "values": dict(step.values)} for step in given.steps]))
    return {"question": write_question(asked), "rule": given.rule, "steps": steps}


def play(name="Invented for the tests"):
    """Returns the ids of the group, its evening, and its three matches.

    The Baloot match ends 176 to 12, the first Kout match stands at 6 to 0 with a bid open, and the second is won
    by a first-hand bawn.
    """
    group_id = create_group()
    groups.name_group(group_id, name)
    groups.set_rules(group_id, GAMES["kout"], {**GAMES["kout"].presets[GAMES["kout"].default_preset], "target": 51})
    evening_id = create_evening(group_id, "Asia/Kuwait")
    grant(PHONE, group_id, evening_id)
    db.session.commit()
    rosters.arrive(evening_id, NAMES)
    rosters.rename(evening_id, "ليلة الخميس")
    ids = {name: player for player, name in find_evening(evening_id).names.items()}
    seats = [ids[name] for name in NAMES]

    baloot = start_at(PHONE, evening_id, 1, "", GAMES["baloot"], {}, [*seats[:3], seats[6]], "draw")
    sweep = add(contract="sun", buyer="a", kaboot="a")
    change(
        baloot,
        agreements.agree(teams={"a": "الصقور", "b": "Falcons"}, seated=list(map(Player, seats[:4], NAMES)), dealer=2),
    )
    change(baloot, add(contract="sun", buyer="a", count={"a": 67}, note="أول جولة"), add(redeal="passed"))
    change(baloot, keep_ruling(a_ruling()), add(points={"a": 9, "b": 4}), changes.remove_hand(number=3))
    change(baloot, undo, changes.remove_hand(number=3))
    change(baloot, agreements.agree(rules={"reverse_kaboot": True}), sweep, agreements.rescore)
    change(baloot, lambda match: (match, Entry("new_key")), add(adjust={"a": -14}, reason="غلط"), sweep, sweep)
    change(
        baloot, add(points={"a": 26}), changes.amend_hand({"contract": "sun", "buyer": "a", "kaboot": "a"}, number=7)
    )

    rosters.play_best_of(evening_id, 3)
    bawn = start_at(PHONE, evening_id, 1, baloot, GAMES["kout"], {"players": 6}, seats[:6])
    change(bawn, add(bid="bawn", bidder="b", made=True, seat=2))
    kout = start_at(PHONE, evening_id, 1, bawn, GAMES["kout"], {}, seats[:6])
    change(kout, agreements.agree(start=Score(1, 0)), agreements.call_bid({"bid": "bab", "bidder": "a"}))
    change(kout, add(bid="bab", bidder="a", tricks={"a": 5}), agreements.agree(dealer=3))
    change(kout, agreements.call_bid({"bid": "seven", "bidder": "b", "trump": "H"}))
    erase_player(group_id, seats[6])
    return {"group": group_id, "evening": evening_id, "baloot": baloot, "kout": kout, "bawn": bawn}


def exported(app, group_id=None):
    with app.app_context():
        export_archive(out := io.BytesIO(), group_id)
    return out.getvalue()


def imported(app, data, *more):
    with app.app_context():
        return import_archive(data, *more)


def unpacked(data):
    return [json.loads(line) for line in gzip.decompress(data).splitlines()]


def packed(lines):
    return "\n".join(json.dumps(line) for line in [*lines[:-1], {"end": len(lines) - 2}]).encode()


def kept_tables():
    shared = ("imports", "imported_matches", "settings", "rates")
    return [table for table in db.metadata.sorted_tables if not table.info.get("derived") and table.name not in shared]


def stored(app):
    with app.app_context():
        rows = {table.name: db.session.execute(select(table)).mappings() for table in kept_tables()}
        return {name: sorted(json.dumps(dict(row)) for row in found) for name, found in rows.items()}


class Browser:
    def __init__(self, app, phone=None):
        self.client = app.test_client()
        if phone:
            with self.client.session_transaction() as session:
                session["phone"] = phone
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', self.client.get("/import?lang=en").text)[1]

    def upload(self, data, group=None, **fields):
        form = {"csrf_token": self.token, "file": (io.BytesIO(data), "file"), **fields}
        return self.client.post("/import", query_string={"group": group} if group else {}, data=form)


def pages_of(app, ids, printed=True):
    """The address of every page that shows this group, evening or these matches."""
    values = {"group_id": [ids["group"]], "evening_id": [ids["evening"]], "place": [1, 2]}
    values["match_id"] = [ids[name] for name in ("baloot", "kout", "bawn")]
    with app.app_context():
        values["player"] = sorted(group_names(ids["group"]))[:1]
    for rule in app.url_map.iter_rules():
        needed = sorted(rule.arguments - set(rule.defaults or ()))
        wanted = "GET" in rule.methods and needed and set(needed) <= set(values) and not rule.rule.endswith("/events")
        if wanted and (printed or not rule.rule.endswith((".pdf", ".png"))):
            choices = [{}]
            for name in needed:
                choices = [chosen | {name: value} for chosen in choices for value in values[name]]
            yield from (rule.build(chosen)[1] for chosen in choices)
