"""Takes in an archive, all or nothing. It adds what is missing and never takes a stored hand away."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from hmac import compare_digest
from itertools import chain, count, groupby
from typing import Any

from flask import current_app
from sqlalchemy import select

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from referee.sides import Score
from scoring.formats.archives import ANY_SIZE, Room, read_archive
from scoring.play.matches.entries import Entry
from scoring.play.matches.likeness import Likeness, Pool, Recognised
from scoring.play.people import Directory
from scoring.play.standings.periods import new_among
from scoring.storage.database import db, in_batches, new_id
from scoring.storage.diwaniyas import Group, find_group, name_group, set_rules
from scoring.storage.evenings.store import store
from scoring.storage.groups.seasons import join_seasons, seasons_of
from scoring.storage.keepers import grant, has_keeper, keeps
from scoring.storage.matches.store import find_match, with_state
from scoring.storage.matches.writing import UNPLAYED
from scoring.storage.models import entries, evenings, matches, tournament_notes
from scoring.storage.players import former_names, remember_names
from scoring.storage.transfer.archive.checking import Contents, check_archive
from scoring.storage.transfer.archive.exporting import BATCH, PARTS, TABLES
from scoring.storage.transfer.archive.items import Item, bring_up_to_date, seatings
from scoring.storage.transfer.growing import play_on
from scoring.storage.transfer.pending import Outdated, PendingImport, run_import
from scoring.storage.transfer.recognising import copy_of, groups_kept, likeness_of, pool_of

# Not `before`, `after` and `reversal`, which erasing a name rewrites.
_TOLD_ALIKE = ("request_id", "kind", "place", "number", "made_at")
_EVENING_STATE = ("name", "closed", "roster", "revision")
Items = Iterator[tuple[str, Item]]


class NotTheirs(Refusal):
    def __init__(self) -> None:
        super().__init__(Fault("archive_not_yours"))


@dataclass(slots=True)
class Imported:
    """What an import did."""

    # None if it changed nothing.
    import_id: str | None = None
    # The groups that it went into.
    groups: list[Group] = field(default_factory=list)
    added: Counter[str] = field(default_factory=Counter)
    # Stored matches that the archive had played on from, by id.
    advanced: list[str] = field(default_factory=list)
    # How many were stored already, as they are in the archive or further on.
    known: int = 0
    # Those that went one way here and another in the archive. They are left as stored.
    parted: list[str] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        others = {"advanced": len(self.advanced), "known": self.known}
        others |= {kind: self.added[kind] for kind in ("evening", "player")}
        return {"match": self.added["match"]} | {name: number for name, number in others.items() if number}


def import_archive(data: bytes, phone: str | None = None, into: Group | None = None, room: Room = ANY_SIZE) -> Imported:
    """Without a `phone`, the host is importing, and may add to any group. `into` is a group that the phone keeps."""
    archive = _Archive(data, room, check_archive(data, room))
    stored, done = run_import(partial(_prepare, archive, into or _home_of(archive, phone)), phone)
    done.import_id = stored.id if stored.changed_anything else None
    done.groups, done.added, done.advanced = stored.groups, stored.added, list(stored.advanced)
    return done


@dataclass
class _Archive:
    """One that has been checked."""

    data: bytes
    room: Room
    groups: list[Contents]
    # Each player's present and former names, once `likenesses` has been read.
    names: list[list[str]] = field(default_factory=list)

    def twins(self, pool: Pool, ids: Sequence[str]) -> list[Recognised | None]:
        """For each of these matches, the one in the pool that it is."""
        given = [self.likenesses[each][1] for each in ids]
        for names in self.names:
            pool.learn(names)
        return pool.claim(given)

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
                like = likeness_of(item, running, names, zones[item["evening_id"]], origin, brought=False)
                found[item["id"]] = item["evening_id"], like
        return found


def _home_of(archive: _Archive, phone: str | None) -> Group | None:
    """The phone's group that a spreadsheet of this same diwaniya has gone into, if the diwaniya itself is not here."""
    if not phone or len(archive.groups) != 1:
        return None
    group, ids = archive.groups[0].group, [each for each, kind in archive.groups[0].kinds.items() if kind == "match"]
    if group["invented"] or find_group(group["id"]) or not (pool := pool_of(list(groups_kept(phone)))).free:
        return None
    sizes = Counter(each.group_id for each in pool.free.values())
    shared = Counter(twin.stored.group_id for twin in archive.twins(pool, ids) if twin)
    # A match or two may only have been moved from one diwaniya to another.
    homes = (home for home, count in shared.most_common() if 2 * count > min(len(ids), sizes[home]))
    return next(map(find_group, homes), None)


def _prepare(archive: _Archive, into: Group | None, pending: PendingImport) -> Imported:
    contents, merge, done = iter(archive.groups), None, Imported()
    for kind, items in groupby(archive.items(), key=lambda line: line[0]):
        for batch in in_batches((item for _, item in items), BATCH):
            if kind == "group":
                for _ in batch:
                    merge = _Merge(archive, next(contents), pending, into, done)
            elif merge:
                for its_kind, item in merge.take(kind, batch):
                    _add(pending, its_kind, merge.group_id, item)
    return done


def _add(pending: PendingImport, kind: str, group_id: str, item: Item) -> None:
    pending.add(kind, group_id, item)
    for table in PARTS.get(kind, ()):
        for part in item[table.name]:
            pending.rows.add(table, part | {f"{kind}_id": item["id"]})
    # Only the host's archive says who keeps what.
    pending.keepers += [(phone, item["id"]) for phone in item.get("keepers", ()) if not pending.phone]


class _Merge:
    """One group of an archive on its way into one stored group. It gives what is new, and writes nothing itself."""

    def __init__(
        self, archive: _Archive, contents: Contents, pending: PendingImport, into: Group | None, done: Imported
    ) -> None:
        group, phone = contents.group, pending.phone
        self.pending, self.phone, self.done = pending, phone, done
        self.group_id: str = into.id if into else group["id"]
        # Another group's matches are copied, since the originals may be stored here too.
        self.copying = self.group_id != group["id"]
        self.ids = {each: copy_of(each, self.group_id) if self.copying else each for each in contents.kinds}
        stored = into or find_group(self.group_id)
        if stored and phone and not (into or compare_digest(stored.key, group["key"]) or keeps(phone, stored.id)):
            raise NotTheirs
        if into and group["invented"] and not into.invented:
            raise Refusal(Fault("archive_invented"))
        self._claim({self.ids[each]: kind for each, kind in contents.kinds.items()})
        self.is_new = stored is None
        self.are_his_own = current_app.config["ALONE"] or not (stored.name if stored else group["name"])
        self.names = pending.into(self.group_id, group if self.is_new else None)
        self.claimed, self.former = set(self.ids.values()), former_names([self.group_id])
        self.people, self.once_called = Directory(self.names), Directory()
        self.once_called.add_former(self.former, but=self.people)
        # Players who are not stored. They are added only with something that names them, so the erased stay erased.
        self.absent: dict[str, Item] = {}
        self.new_evenings: set[str] = set()
        # The archive's matches that are stored under other ids, and the evenings that hold no others.
        self.twins: dict[str, Recognised] = {}
        self.spare_evenings: set[str] = set()
        if self.is_new:
            pending.keepers += [(each, self.group_id) for each in ({phone} if phone else set(group.get("keepers", ())))]
        else:
            self._find_twins(archive, contents)
        if stored:
            self._join(stored, group)
        if phone:
            pending.last_steps.append(partial(self._keep, phone))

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

    def _find_twins(self, archive: _Archive, contents: Contents) -> None:
        """A spreadsheet may have brought the same matches first."""
        stored = set(db.session.scalars(select(matches.c.id).where(matches.c.group_id == self.group_id)))
        absent = [each for each, kind in contents.kinds.items() if kind == "match" and self.ids[each] not in stored]
        if not absent or not stored - set(self.ids.values()):
            return
        pool = pool_of([self.group_id], but=frozenset(self.ids.values()))
        found = dict(zip(absent, archive.twins(pool, absent), strict=True))
        self.twins = {self.ids[each]: twin for each, twin in found.items() if twin}
        evening_of = {each: self.ids[archive.likenesses[each][0]] for each in absent}
        needed = {evening_of[each] for each, twin in found.items() if not twin}
        self.spare_evenings = set(evening_of.values()) - needed

    def _claim(self, kinds: dict[str, str]) -> None:
        """An id that is in use must be this group's own, and for the same kind of thing."""
        for ids in in_batches(kinds):
            for kind, table in TABLES.items():
                owner = table.c["id" if kind == "group" else "group_id"]
                owned = db.session.execute(select(table.c.id, owner).where(table.c.id.in_(ids))).all()
                for each, group_id in owned:
                    if (group_id, kind) != (self.group_id, kinds[each]):
                        raise NotTheirs if self.phone else Refusal(Fault("archive_clashes"))

    def take(self, kind: str, items: Sequence[Item]) -> Items:
        self._as_stored_here(kind, items)
        taking = {"player": self._take_players, "evening": self._take_evenings, "match": self._take_matches}
        return (taking | {"tournament": self._take_tournaments})[kind](items)

    def _take_players(self, items: Sequence[Item]) -> Items:
        if self.is_new:
            yield from (("player", item) for item in items)
            return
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
            if player not in self.names:
                self.absent[player] = item
            elif set(names) - {self.names[player], *self.former[player]}:
                self.pending.last_steps.append(partial(remember_names, player, names))

    def _as_stored_here(self, kind: str, items: Sequence[Item]) -> None:
        for item in items if kind != "player" else ():
            item |= {name: self.ids[item[name]] for name in ("id", "evening_id") if name in item}
            # In a stored group an old key may have been withdrawn since, and would open its evening again.
            if "key" not in item or (self.phone and not self.is_new):
                item["key"] = new_id()
            for holder, at in seatings(kind, item):
                holder[at] = self.ids[holder[at]]

    def _players_of(self, kind: str, items: Sequence[Item]) -> Items:
        named = {holder[at] for item in items for holder, at in seatings(kind, item)} if self.absent else set()
        for player in named & self.absent.keys():
            yield "player", self.absent.pop(player) | {"id": player}

    def _stored(self, kind: str, items: Sequence[Item]) -> dict[str, Any]:
        table = TABLES[kind]
        query = select(table).where(table.c.id.in_([item["id"] for item in items]), table.c.group_id == self.group_id)
        return {each.id: each for each in db.session.execute(query)}

    def _take_evenings(self, items: Sequence[Item]) -> Items:
        stored = self._stored("evening", items)
        new = [item for item in items if item["id"] not in stored and item["id"] not in self.spare_evenings]
        later = [item for item in items if item["id"] in stored and item["revision"] > stored[item["id"]].revision]
        self.new_evenings |= {item["id"] for item in new}
        for item in later:
            self.pending.advance_evening(stored[item["id"]], {name: item[name] for name in _EVENING_STATE})
        yield from self._players_of("evening", new + later)
        yield from (("evening", item) for item in new)

    def _take_matches(self, items: Sequence[Item]) -> Items:
        stored = self._stored("match", items)
        new = [item for item in items if item["id"] not in stored and item["id"] not in self.twins]
        later = [item for item in items if item["id"] in stored and self._has_played_on(item, stored[item["id"]])]
        for item in later:
            self._advance(item)
        for item in items:
            if twin := self.twins.get(item["id"]):
                self._take_twin(item, twin)
        yield from self._players_of("match", new + later)
        yield from (("match", item) for item in new)

    def _take_tournaments(self, items: Sequence[Item]) -> Items:
        stored = self._stored("tournament", items)
        new = [item for item in items if item["id"] not in stored and item["evening_id"] not in self.spare_evenings]
        later = [item for item in items if item["id"] in stored and _has_gone_on(item)]
        for hall in (item["hall"] for item in new + later):
            for sheets in (
                *hall["sheets"].values(),
                *hall["papers"].values(),
                *(each["sheets"] for each in hall["set_aside"]),
            ):
                sheets[:] = map(self.ids.get, sheets)
        for item in new:
            # A diwaniya keeps the evening of a tournament that was deleted, and the tournament is now back.
            self.pending.last_steps.append(
                partial(store, item["evening_id"], roster={"tournament": True}, closed=False)
            )
        for item in later:
            self.pending.advance_tournament(item, stored[item["id"]].revision)
        yield from self._players_of("tournament", new + later)
        yield from (("tournament", item) for item in new)

    def _take_twin(self, item: Item, twin: Recognised) -> None:
        running = [Score.read(item["setup"]["start"]), *(Score(*line["scored"]["totals"]) for line in item["lines"])]
        hands = [line["hand"] for line in item["lines"]]
        if twin.differs:
            self.done.parted.append(twin.stored.id)
        elif not (twin.grown and play_on(self.pending, twin.stored.id, hands, running)):
            self.done.known += 1

    def _has_played_on(self, item: Item, stored: Any) -> bool:
        """Whether the stored match's history is only the start of the archive's."""
        here, there = _stored_history(item["id"]), _as_played(item["entries"])
        alike = all(
            one[name] == another[name] for one, another in zip(here, there, strict=False) for name in _TOLD_ALIKE
        )
        if not alike or (stored.game, stored.evening_id) != (item["game"], item["evening_id"]):
            self.done.parted.append(item["id"])
            return False
        self.done.known += len(here) >= len(there)
        return len(here) < len(there)

    def _advance(self, item: Item) -> None:
        """Its key stays: an archive must not bring back one that was withdrawn."""
        before, here, there = find_match(item["id"]), _stored_history(item["id"]), _as_played(item["entries"])
        if before is None or len(here) >= len(there):
            raise Outdated
        # Either history may hold entries that the other lacks, so the same entry can have two revisions.
        revisions = chain((entry["revision"] for entry in here), count(before.revision + 1))
        renumbered = dict(zip((entry["revision"] for entry in there), revisions, strict=False))
        undoable = {
            name: [renumbered[each] for each in item[name] if each in renumbered] for name in ("reversible", "redoable")
        }
        after = replace(with_state(before, item | undoable, item["lines"]), table_number=item["table_number"])
        self.pending.advance(before, after, [Entry(**entry) for entry in there[len(here) :]])


def _has_gone_on(tournament: Item) -> bool:
    """Whether the stored tournament's history is only the start of the archive's."""
    query = select(tournament_notes.c.request_id).filter_by(tournament_id=tournament["id"])
    here = list(db.session.scalars(query.order_by(tournament_notes.c.revision)))
    there = [note["request_id"] for note in tournament["tournament_notes"]]
    return len(here) < len(there) and there[: len(here)] == here


def _stored_history(match_id: str) -> list[Any]:
    query = select(*entries.c["revision", *_TOLD_ALIKE]).where(entries.c.match_id == match_id)
    return _as_played(db.session.execute(query.order_by(entries.c.revision)).mappings())


def _as_played(history: Iterable[Any]) -> list[Any]:
    return [entry for entry in history if not entry["request_id"].startswith(UNPLAYED)]
