"""Takes in an archive, all or nothing. It adds what is missing and never takes a stored hand away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from hmac import compare_digest
from itertools import chain, count, groupby
from typing import Any

from flask import current_app
from sqlalchemy import func, select, update

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from referee.sides import Score
from scoring.formats.archives import ANY_SIZE, Room, read_archive
from scoring.play.matches.entries import Entry
from scoring.play.matches.locking import lock
from scoring.play.matches.match import Match
from scoring.play.people import Directory
from scoring.play.standings.periods import new_among
from scoring.storage.database import db, in_batches, new_id
from scoring.storage.diwaniyas import Group, find_group, name_group, set_rules
from scoring.storage.evenings.store import store
from scoring.storage.groups.seasons import join_seasons, seasons_of
from scoring.storage.keepers import grant, has_keeper, keeps
from scoring.storage.matches.store import find_match, with_state
from scoring.storage.matches.writing import UNPLAYED, revise
from scoring.storage.models import entries, evenings, matches, tournament_notes, tournaments
from scoring.storage.players import former_names, remember_names
from scoring.storage.transfer.archive.checking import Contents, check_archive
from scoring.storage.transfer.archive.exporting import BATCH, PARTS, TABLES
from scoring.storage.transfer.archive.items import Item, bring_up_to_date, seatings
from scoring.storage.transfer.bearers import Bearers
from scoring.storage.transfer.growing import play_on
from scoring.storage.transfer.likeness import Likeness
from scoring.storage.transfer.pairing import Pairing, Recognised, Stored
from scoring.storage.transfer.pending import Imported, Outdated, PendingImport, run_import
from scoring.storage.transfer.recognising import copy_of, groups_of_keeper, is_reported, likeness_of, stored_in

# Not `before`, `after` and `reversal`, which erasing a name rewrites.
_TOLD_ALIKE = ("request_id", "kind", "place", "number", "made_at")
_EVENING_STATE = ("name", "closed", "roster", "revision")
_TOURNAMENT_STATE = ("revision", "record", "hall", "changed_at")


def import_archive(data: bytes, phone: str | None = None, into: Group | None = None, room: Room = ANY_SIZE) -> Imported:
    """Without a `phone`, the host is importing, and may add to any group. `into` is a group that the phone keeps."""
    archive = _Archive(data, room, check_archive(data, room))
    return run_import(partial(_prepare, archive, into or _home_of(archive, phone)), phone)


@dataclass
class _Archive:
    """One that has been checked."""

    data: bytes
    room: Room
    groups: list[Contents]
    # Each player's present and former names, once `likenesses` has been read.
    names: list[list[str]] = field(default_factory=list)

    def paired(self, ids: Sequence[str], stored: Sequence[Stored], bearers: Bearers) -> Pairing:
        given = [self.likenesses[each][1] for each in ids]
        for names in self.names:
            bearers.learn(names)
        return Pairing(given, stored, bearers)

    def items(self) -> Iterator[tuple[str, Item]]:
        for _, kind, item in read_archive(self.data, self.room, "storing"):
            bring_up_to_date(kind, item)
            yield kind, item

    @cached_property
    def likenesses(self) -> dict[str, tuple[str, Likeness]]:
        """Each match's evening and likeness, by id."""
        found, names, zones = {}, {}, {}
        for kind, item in self.items():
            if kind == "player":
                names[item["id"]] = item["name"]
                self.names.append([item["name"], *item.get("former_names", ())])
            elif kind == "evening":
                zones[item["id"]] = item["zone"]
            elif kind == "match":
                running = [line["scored"]["totals"] for line in item["lines"]]
                origin = item["entries"][0]["request_id"]
                zone, brought = zones[item["evening_id"]], is_reported(item["setup"])
                like = likeness_of(item, running, names, zone, origin, brought=brought)
                found[item["id"]] = item["evening_id"], like
        return found


def _home_of(archive: _Archive, phone: str | None) -> Group | None:
    """The phone's group that a spreadsheet of this same diwaniya has gone into, if the diwaniya itself is not here."""
    if not phone or len(archive.groups) != 1:
        return None
    group, ids = archive.groups[0].group, [each for each, kind in archive.groups[0].kinds.items() if kind == "match"]
    if group["invented"] or find_group(group["id"]):
        return None
    stored, bearers = stored_in(list(groups_of_keeper(phone)))
    sizes = Counter(each.group_id for each in stored)
    twins = archive.paired(ids, stored, bearers).found if stored else []
    shared = Counter(twin.stored.group_id for twin in twins if twin and twin.likely)
    # A match or two may only have been moved from one diwaniya to another.
    homes = (home for home, count in shared.most_common() if 2 * count > min(len(ids), sizes[home]))
    return next(map(find_group, homes), None)


def _prepare(archive: _Archive, into: Group | None, pending: PendingImport) -> None:
    merges = (_Merge(archive, contents, pending, into) for contents in archive.groups)
    for kind, lines in groupby(archive.items(), key=lambda line: line[0]):
        if kind == "group":
            merge = [next(merges) for _ in lines][-1]
            continue
        for batch in in_batches((item for _, item in lines), BATCH):
            merge.take(kind, batch)


class _Merge:
    """One group of an archive on its way into one stored group. It writes nothing itself."""

    def __init__(self, archive: _Archive, contents: Contents, pending: PendingImport, into: Group | None) -> None:
        group, phone = contents.group, pending.phone
        self.pending, self.phone = pending, phone
        self.group_id: str = into.id if into else group["id"]
        # Another group's matches are copied, since the originals may be stored here too.
        self.copying = self.group_id != group["id"]
        self.ids = {each: copy_of(each, self.group_id) if self.copying else each for each in contents.kinds}
        stored = into or find_group(self.group_id)
        if stored and phone and not (into or compare_digest(stored.key, group["key"]) or keeps(phone, stored.id)):
            raise Refusal(Fault("archive_not_yours"))
        if into and group["invented"] and not into.invented:
            raise Refusal(Fault("archive_invented"))
        self.moved = self._claim({self.ids[each]: kind for each, kind in contents.kinds.items()})
        # When the latest match of each stored evening began.
        began = select(evenings.c.id, func.max(matches.c.created_at)).outerjoin(matches).group_by(evenings.c.id)
        self.latest = dict(db.session.execute(began.where(evenings.c.group_id == self.group_id)).all())
        stand_ins = self._stand_ins(contents)
        self.ids |= stand_ins
        self.is_new = stored is None
        self.are_his_own = current_app.config["ALONE"] or not (stored.name if stored else group["name"])
        self.names = pending.into(self.group_id, group if self.is_new else None)
        self.claimed, self.former = set(self.ids.values()), former_names([self.group_id])
        self.people, self.once_called = Directory(self.names), Directory()
        self.once_called.add_former(self.former, but=self.people)
        # Players who are not stored. They are added only with something that names them, so the erased stay erased.
        self.absent: dict[str, Item] = {}
        self.new_evenings: set[str] = set()
        # The archive's matches that are stored under other ids, and the evenings that hold none that is to be added.
        self.twins: dict[str, Recognised] = {}
        self.spare_evenings = set(stand_ins.values())
        # By evening and match, the locks that only the archive has.
        self.locks: dict[str, Item] = defaultdict(dict)
        if self.is_new:
            pending.keepers += [(each, self.group_id) for each in ({phone} if phone else set(group.get("keepers", ())))]
        self._find_those_stored_otherwise(archive, contents)
        if stored:
            self._join(stored, group)
        if phone:
            pending.last_steps.append(partial(self._keep, phone))

    def _stand_ins(self, contents: Contents) -> dict[str, str]:
        """New ids for the evenings that were moved away. Each is made if a match needs it, and is then used again."""
        absent = (
            each for each, kind in contents.kinds.items() if kind == "evening" and self.ids[each] not in self.latest
        )
        copies = {each: copy_of(self.ids[each], self.group_id) for each in absent}
        return {each: copy for each, copy in copies.items() if self.ids[each] in self.moved or copy in self.latest}

    def _join(self, stored: Group, group: Item) -> None:
        """A stored group takes the name, house rules and seasons that it lacks."""
        steps = self.pending.last_steps
        if group["name"] and not stored.name:
            steps.append(partial(name_group, stored.id, group["name"]))
            lacking = group["rules"].keys() - stored.rules.keys()
            steps += [partial(set_rules, stored.id, GAMES[game], group["rules"][game]) for game in lacking]
        if seasons := new_among(seasons_of(stored.id), group.get("seasons", [])):
            steps.append(partial(join_seasons, stored.id, seasons))
            self.pending.effects.setdefault("seasons", {})[stored.id] = [each["id"] for each in seasons]

    def _keep(self, phone: str) -> None:
        """Whoever brings an evening keeps it, even where keeping its group is not enough."""
        grant(phone, self.group_id)
        if self.are_his_own:
            # A home page lists only the evenings that its phone holds.
            grant(phone, *self.new_evenings)
        closed_to_him = select(evenings.c.id).where(evenings.c.group_id == self.group_id, ~has_keeper(phone))
        grant(phone, *self.new_evenings.intersection(db.session.scalars(closed_to_him)))

    def _find_those_stored_otherwise(self, archive: _Archive, contents: Contents) -> None:
        """A spreadsheet may have brought the same matches first."""
        stored = set(db.session.scalars(select(matches.c.id).where(matches.c.group_id == self.group_id)))
        absent = [each for each, kind in contents.kinds.items() if kind == "match" and self.ids[each] not in stored]
        unknown = [each for each in absent if self.ids[each] not in self.moved]
        if unknown and stored - set(self.ids.values()):
            pairing = archive.paired(unknown, *stored_in([self.group_id], but=frozenset(self.ids.values())))
            self.people.redirect(pairing.passed_on)
            found = zip(unknown, pairing.found, strict=True)
            self.twins = {self.ids[each]: twin for each, twin in found if twin and twin.likely}
        if self.twins or self.moved:
            evening_of = {each: self.ids[archive.likenesses[each][0]] for each in absent}
            self.spare_evenings |= set(evening_of.values())
            self.spare_evenings -= {evening_of[each] for each in unknown if self.ids[each] not in self.twins}
        self.spare_evenings -= self.latest.keys()

    def _claim(self, kinds: dict[str, str]) -> set[str]:
        """An id that is in use must be for the same kind of thing, and this group's own.

        Returns those that have been moved to another group of the importer's.
        """
        moved = set()
        for ids in in_batches(kinds):
            for kind, table in TABLES.items():
                owner = table.c["id" if kind == "group" else "group_id"]
                for each, group_id in db.session.execute(select(table.c.id, owner).where(table.c.id.in_(ids))).all():
                    if (group_id, kind) == (self.group_id, kinds[each]):
                        continue
                    can_move = kind == kinds[each] and kind in ("match", "evening")
                    if not can_move or (self.phone and not keeps(self.phone, group_id)):
                        raise Refusal(Fault("archive_not_yours" if self.phone else "archive_clashes"))
                    moved.add(each)
        return moved

    def take(self, kind: str, items: Sequence[Item]) -> None:
        if kind == "player":
            self._take_players(items)
            return
        for item in items:
            self._as_stored_here(kind, item)
        table = TABLES[kind]
        query = select(table).where(table.c.id.in_([item["id"] for item in items]), table.c.group_id == self.group_id)
        stored = {each.id: each for each in db.session.execute(query)}
        taking = {"evening": self._take_evening, "match": self._take_match, "tournament": self._take_tournament}[kind]
        for item in items:
            taking(item, stored.get(item["id"]))

    def _add(self, kind: str, item: Item) -> None:
        self._add_players_of(kind, item)
        self.pending.add(kind, self.group_id, item)
        for table in PARTS.get(kind, ()):
            for part in item[table.name]:
                self.pending.rows.add(table, part | {f"{kind}_id": item["id"]})
        # Only the host's archive says who keeps what.
        self.pending.keepers += [(phone, item["id"]) for phone in item.get("keepers", ()) if not self.phone]

    def _add_players_of(self, kind: str, item: Item) -> None:
        for player in {holder[at] for holder, at in seatings(kind, item)} & self.absent.keys():
            self._add("player", self.absent.pop(player) | {"id": player})

    def _take_players(self, items: Sequence[Item]) -> None:
        for item in items:
            names = [item["name"], *item.get("former_names", ())]
            player = self.ids[item["id"]]
            if player not in self.names:
                named = (self.people.find(name, but=self.claimed) for name in names * self.copying)
                # He may have been renamed there, or renamed or merged here.
                player = next(filter(None, named), None) or self.once_called.find(item["name"]) or player
            # Claiming him keeps two namesakes in the archive two people here.
            self.claimed.add(player)
            self.ids[item["id"]] = player
            if self.is_new:
                self._add("player", item)
            elif player not in self.names:
                self.absent[player] = item
            elif set(names) - {self.names[player], *self.former[player]}:
                self.pending.last_steps.append(partial(remember_names, player, names))

    def _as_stored_here(self, kind: str, item: Item) -> None:
        item |= {name: self.ids[item[name]] for name in ("id", "evening_id") if name in item}
        # In a stored group an old key may have been withdrawn since, and would open its evening again.
        if "key" not in item or (self.phone and not self.is_new):
            item["key"] = new_id()
        for holder, at in seatings(kind, item):
            holder[at] = self.ids[holder[at]]

    def _take_evening(self, item: Item, stored: Any) -> None:
        if stored and item["revision"] > stored.revision:
            self._add_players_of("evening", item)
            state, was = ({name: each[name] for name in _EVENING_STATE} for each in (item, stored._mapping))
            self.pending.effects["evenings"][stored.id] = item["revision"], was
            behind = update(evenings).where(evenings.c.id == stored.id, evenings.c.revision < item["revision"])
            self.pending.last_steps.append(partial(db.session.execute, behind, state))
        elif not stored and item["id"] not in self.spare_evenings:
            self.new_evenings.add(item["id"])
            self._add("evening", item)

    def _take_tournament(self, item: Item, stored: Any) -> None:
        hall = item["hall"]
        for sheets in (*hall["sheets"].values(), *hall["papers"].values(), *(it["sheets"] for it in hall["set_aside"])):
            sheets[:] = map(self.ids.get, sheets)
        if stored and _has_gone_on(item):
            self._add_players_of("tournament", item)
            # If it goes on meanwhile, the key of its notes refuses these.
            for note in item["tournament_notes"][stored.revision :]:
                self.pending.rows.add(tournament_notes, note | {"tournament_id": stored.id})
            state = {name: item[name] for name in _TOURNAMENT_STATE}
            advancing = update(tournaments).filter_by(id=stored.id)
            self.pending.last_steps.append(partial(db.session.execute, advancing, state))
        elif not stored and item["evening_id"] not in self.spare_evenings:
            self._add("tournament", item)
            self.pending.last_steps.append(partial(_take_over, item["evening_id"], self.locks[item["evening_id"]]))

    def _take_match(self, item: Item, stored: Any) -> None:
        if stored:
            self._take_history(item, stored)
            if item["setup"].get("locked") and not stored.setup.get("locked"):
                self.locks[item["evening_id"]][stored.id] = item["setup"]["locked"]
        elif item["id"] in self.moved:
            self.pending.parted.append(item["id"])
        elif twin := self.twins.get(item["id"]):
            self._take_twin(item, twin)
        elif item["created_at"] < (self.latest.get(item["evening_id"]) or 0):
            # Its scorers would score the later matches too, though they may have been stopped since.
            self._add("match", item | {"key": new_id(), "keepers": []})
        else:
            self._add("match", item)

    def _take_twin(self, item: Item, twin: Recognised) -> None:
        running = [Score.read(item["setup"]["start"]), *(Score(*line["scored"]["totals"]) for line in item["lines"])]
        hands = [line["hand"] for line in item["lines"]]
        if twin.differences:
            self.pending.parted.append(twin.stored.id)
        elif not (twin.grown and play_on(self.pending, twin.stored.id, hands, running)):
            self.pending.known += 1

    def _take_history(self, item: Item, stored: Any) -> None:
        """A match goes on only if its stored history is the start of the archive's."""
        query = select(*entries.c["revision", *_TOLD_ALIKE]).filter_by(match_id=stored.id).order_by(entries.c.revision)
        here, there = _as_played(db.session.execute(query).mappings()), _as_played(item["entries"])
        alike = all(ours[name] == its[name] for ours, its in zip(here, there, strict=False) for name in _TOLD_ALIKE)
        if not alike or (stored.game, stored.evening_id) != (item["game"], item["evening_id"]):
            self.pending.parted.append(stored.id)
        elif len(here) >= len(there):
            self.pending.known += 1
        else:
            before = find_match(stored.id)
            if before is None or before.revision != stored.revision:
                raise Outdated
            self._advance(before, item, here, there)

    def _advance(self, before: Match, item: Item, here: list[Any], there: list[Any]) -> None:
        """Its key stays: an archive must not bring back one that was withdrawn."""
        # Either history may hold entries that the other lacks, so the same entry can have two revisions.
        revisions = chain((entry["revision"] for entry in here), count(before.revision + 1))
        renumbered = dict(zip((entry["revision"] for entry in there), revisions, strict=False))
        for name in ("reversible", "redoable"):
            item[name] = [renumbered[each] for each in item[name] if each in renumbered]
        after = replace(with_state(before, item, item["lines"]), table_number=item["table_number"])
        self._add_players_of("match", item)
        self.pending.advance(before, after, [Entry(**entry) for entry in there[len(here) :]])


def _take_over(evening_id: str, locks: Item) -> None:
    """A diwaniya keeps the evening of a tournament that was deleted, unlocked. The tournament is now back."""
    store(evening_id, roster={"tournament": True}, closed=False)
    unlocked = select(matches.c.id).where(matches.c.id.in_(locks), matches.c.setup["locked"].as_string().is_(None))
    revise(db.session.scalars(unlocked).all(), lambda match: lock(locks[match.id])(match))


def _has_gone_on(tournament: Item) -> bool:
    """Whether the stored tournament's history is only the start of the archive's."""
    query = select(tournament_notes.c.request_id).filter_by(tournament_id=tournament["id"])
    here = list(db.session.scalars(query.order_by(tournament_notes.c.revision)))
    there = [note["request_id"] for note in tournament["tournament_notes"]]
    return len(here) < len(there) and there[: len(here)] == here


def _as_played(history: Iterable[Any]) -> list[Any]:
    return [entry for entry in history if not entry["request_id"].startswith(UNPLAYED)]
