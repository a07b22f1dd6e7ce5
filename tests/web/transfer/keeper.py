"""A keeper who brings files in through the import page's own forms."""

import csv
import io
import re
from collections import Counter

from sqlalchemy import select

from scoring.storage.database import db
from scoring.storage.diwaniyas import create_diwaniya
from scoring.storage.groups.people import rename_player
from scoring.storage.groups.standings import catch_up
from scoring.storage.matches.store import find_match
from scoring.storage.models import matches
from scoring.storage.players import group_names
from scoring.storage.transfer.erasing import erase_player, merge_players
from tests.support.evening_keeper import Forms
from tests.support.stored_group import PHONE, Browser


def counts(reply):
    """Of matches."""
    found = re.findall(r'id="count-(\w+)">(\d+)', reply.text)
    return {kind: int(count) for kind, count in found if kind not in ("evening", "player")}


def edited(export, change):
    """A CSV as a spreadsheet saves it, after `change` has been at its rows."""
    rows = list(csv.reader(io.StringIO(export.decode("utf-8-sig"), newline="")))
    change(rows)
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue().encode()


class Keeper(Browser):
    def __init__(self, app, diwaniya="Thursday"):
        super().__init__(app, PHONE)
        self.app, self.group = app, None
        if diwaniya:
            with app.app_context():
                self.group = create_diwaniya(PHONE, diwaniya)

    def press(self, reply, button, **changes):
        fields = Forms(reply.text).buttons[button][1]
        fields.poplist("all_new")
        for name, value in re.findall(r'name="(answer\.\d+)" value="(\w+)" checked', reply.text):
            fields[name] = value
        changes |= {f"answer.{place}": answer for place, answer in changes.pop("answers", {}).items()}
        for name, value in changes.items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        action = re.search(f'id="{button}" formaction="(.+?)"', reply.text)
        return self.client.post(action[1] if action else reply.request.full_path, data=fields)

    def preview(self, data, *, from_home=False):
        reply = self.upload(data if isinstance(data, bytes) else data.encode(), None if from_home else self.group)
        for button in (f"into-{self.group}", "game-baloot"):
            reply = self.press(reply, button) if f'id="{button}"' in reply.text else reply
        return reply

    def bring(self, data, *, from_home=False, **changes):
        reply = self.preview(data, from_home=from_home)
        reply = self.press(reply, "store", **changes) if 'id="store"' in reply.text else reply
        assert reply.status_code < 400, re.findall('class="fault">(.*?)<', reply.text)
        return reply

    def take_back(self):
        link = re.search(r'href="(/import/undo[^"]+)"', self.client.get("/import").text)[1]
        return self.press(self.client.get(link), "take-back")

    def export(self, path="matches.csv"):
        return self.client.get(f"/g/{self.group}/{path}").data

    def matches(self):
        """Of the whole installation."""
        with self.app.app_context():
            return list(map(find_match, db.session.scalars(select(matches.c.id).order_by(matches.c.created_at)).all()))

    def wins(self):
        won = [(each.credited, "ab".index(each.standing.winner)) for each in self.matches() if each.standing.winner]
        return Counter(player.name for credited, side in won for player in credited[side::2] if player)

    def players(self):
        with self.app.app_context():
            return {name: player for player, name in group_names(self.group).items()}

    def rename(self, old, new):
        self._change(rename_player, self.players()[old], new)

    def merge(self, gone, heir):
        self._change(merge_players, self.players()[gone], self.players()[heir])

    def erase(self, name):
        self._change(erase_player, self.players()[name])

    def _change(self, change, *arguments):
        with self.app.app_context():
            change(self.group, *arguments)
            catch_up(self.group)
