"""Takes in an archive, all or nothing. It adds what is missing and never takes a stored hand away."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from hmac import compare_digest
from itertools import groupby, islice
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from referee.rulings import Fault, Refusal
from scoring.formats.archives import ANY_SIZE, Room, read_archive
from scoring.play.people import find_player
from scoring.storage.archive.checking import Contents, Item, check_archive
from scoring.storage.archive.exporting import BATCH, TABLES
from scoring.storage.archive.items import brought_up_to_date, seatings
from scoring.storage.database import db, new_id
from scoring.storage.groups.players import group_names
from scoring.storage.groups.store import Group, find_group
from scoring.storage.keepers import grant, keeps, keeps_evening, revoke
from scoring.storage.matches.notifications import commit_and_tell
from scoring.storage.models import entries, evenings, keepers, lines, matches

# Not `before`, `after` and `reversal`, which erasing a name rewrites.
_TOLD_ALIKE = ("request_id", "kind", "place", "number", "made_at")


class NotTheirs(Refusal):
    def __init__(self) -> None:
        super().__init__(Fault("archive_not_yours"))


@dataclass(slots=True)
class Imported:
    """What an import did."""

    # The groups that it went into.
    group_ids: list[str] = field(default_factory=list)
    added: Counter[str] = field(default_factory=Counter)
    # Stored matches that the archive had played on from, with their new revisions.
    advanced: dict[str, int] = field(default_factory=dict)
    # How many were stored already, as they are in the archive or further on.
    known: int = 0
    # Those that went one way here and another in the archive. They are left as stored.
    parted: list[str] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        others = {"advanced": len(self.advanced), "known": self.known}
        others |= {kind: self.added[kind] for kind in ("evening", "player")}
        return {"match": self.added["match"]} | {name: count for name, count in others.items() if count}


def import_archive(data: bytes, phone: str | None = None, into: Group | None = None, room: Room = ANY_SIZE) -> Imported:
    """Without a `phone`, the host is importing, and may add to any group. `into` is a group that the phone keeps."""
    # Checking comes first because it is slow, and writing holds up every table's saves.
    contents = iter(check_archive(data, room))
    done = Imported()
    try:
        merge = None
        for kind, items in groupby(read_archive(data, room), key=lambda line: line[1]):
            for batch in _batched(brought_up_to_date(kind, item) for _, _, item in items):
                if kind == "group":
                    for _ in batch:
                        merge = _Merge(next(contents), phone, into, done)
                elif merge:
                    merge.take(kind, batch)
        db.session.commit()
    except IntegrityError:
        db.session.rollback()
        raise Refusal(Fault("import_raced")) from None
    except Exception:
        db.session.rollback()
        raise
    for match_id, revision in done.advanced.items():
        commit_and_tell(match_id, revision)
    return done


def _batched(items: Iterator[Any]) -> Iterator[list[Any]]:
    while batch := list(islice(items, BATCH)):
        yield batch


def _row(item: Item) -> Item:
    return {name: value for name, value in item.items() if name not in ("keepers", "lines", "entries")}


class _Merge:
    """One group of an archive on its way into one stored group."""

    def __init__(self, contents: Contents, phone: str | None, into: Group | None, done: Imported) -> None:
        group = contents.group
        self.phone, self.done = phone, done
        self.group_id: str = into.id if into else group["id"]
        # Another group's matches are copied, since the originals may be stored here too.
        self.copying = self.group_id != group["id"]
        self.ids = {each: self._copy_of(each) if self.copying else each for each in contents.kinds}
        stored = into or find_group(self.group_id)
        if stored and phone and not (into or compare_digest(stored.key, group["key"]) or keeps(phone, stored.id)):
            raise NotTheirs
        if into and group["invented"] and not into.invented:
            raise Refusal(Fault("archive_invented"))
        self._claim({self.ids[each]: kind for each, kind in contents.kinds.items()})
        self.is_new = stored is None
        self.names = group_names(self.group_id)
        copied = set(self.ids.values())
        self.unclaimed = {player: name for player, name in self.names.items() if player not in copied}
        # Players who are not stored. They are added only with something that names them, so the erased stay erased.
        self.absent: dict[str, str] = {}
        self.new_evenings: set[str] = set()
        if stored is None:
            self._add("group", [group])
        if phone:
            grant(phone, self.group_id)
        if self.group_id not in done.group_ids[-1:]:
            done.group_ids.append(self.group_id)

    def _copy_of(self, original: str) -> str:
        """The same each time, so that a second import finds the copies that the first one made."""
        return sha256(f"{self.group_id} {original}".encode()).hexdigest()[:32]

    def _claim(self, kinds: dict[str, str]) -> None:
        """An id that is in use must be this group's own, and for the same kind of thing."""
        for ids in _batched(iter(kinds)):
            for kind, table in TABLES.items():
                owner = table.c["id" if kind == "group" else "group_id"]
                for each, group_id in db.session.execute(select(table.c.id, owner).where(table.c.id.in_(ids))).all():
                    if (group_id, kind) != (self.group_id, kinds[each]):
                        raise NotTheirs if self.phone else Refusal(Fault("archive_clashes"))

    def _add(self, kind: str, items: Sequence[Item]) -> None:
        if not items:
            return
        belonging = {} if kind == "group" else {"group_id": self.group_id}
        db.session.execute(insert(TABLES[kind]), [_row(item) | belonging for item in items])
        self.done.added[kind] += len(items)
        if kind == "player":
            return
        revoke(*(item["id"] for item in items))
        phones = [{"phone": phone, "kept_id": item["id"]} for item in items for phone in set(item.get("keepers", ()))]
        if phones and not self.phone:
            db.session.execute(insert(keepers), phones)

    def take(self, kind: str, items: Sequence[Item]) -> None:
        self._as_stored_here(kind, items)
        {"player": self._take_players, "evening": self._take_evenings, "match": self._take_matches}[kind](items)

    def _take_players(self, items: Sequence[Item]) -> None:
        if self.is_new:
            self._add("player", items)
            return
        for item in items:
            player = self.ids[item["id"]]
            if player in self.names:
                continue
            if self.copying and (known := find_player(item["name"], self.unclaimed)):
                # Taking him off the list keeps two namesakes in the archive two people here.
                del self.unclaimed[known]
                self.ids[item["id"]] = known
            else:
                self.absent[player] = item["name"]

    def _as_stored_here(self, kind: str, items: Sequence[Item]) -> None:
        for item in items if kind != "player" else ():
            item |= {name: self.ids[item[name]] for name in ("id", "evening_id") if name in item}
            # In a stored group an old key may have been withdrawn since, and would open its evening again.
            if "key" not in item or (self.phone and not self.is_new):
                item["key"] = new_id()
            for holder, at in seatings(kind, item):
                holder[at] = self.ids[holder[at]]

    def _add_players_of(self, kind: str, items: Sequence[Item]) -> None:
        named = {holder[at] for item in items for holder, at in seatings(kind, item)} if self.absent else set()
        self._add("player", [{"id": each, "name": self.absent.pop(each)} for each in named & self.absent.keys()])

    def _stored(self, kind: str, items: Sequence[Item]) -> dict[str, Any]:
        table = TABLES[kind]
        query = select(table).where(table.c.id.in_([item["id"] for item in items]), table.c.group_id == self.group_id)
        return {each.id: each for each in db.session.execute(query)}

    def _must_keep(self, evening_ids: set[str]) -> None:
        """An evening whose scorer has revoked the other phones is closed to the group's keepers too."""
        if self.phone and not all(keeps_evening(self.phone, each) for each in evening_ids - self.new_evenings):
            raise NotTheirs

    def _keep_new(self, evening_ids: set[str]) -> None:
        """Whoever brings an evening keeps it, even where keeping its group is not enough."""
        for each in evening_ids & self.new_evenings:
            if self.phone and not keeps_evening(self.phone, each):
                grant(self.phone, each)

    def _take_evenings(self, items: Sequence[Item]) -> None:
        stored = self._stored("evening", items)
        new = [item for item in items if item["id"] not in stored]
        later = [item for item in items if item["id"] in stored and item["revision"] > stored[item["id"]].revision]
        self._must_keep({item["id"] for item in later})
        self._add("evening", new)
        self.new_evenings |= {item["id"] for item in new}
        self._keep_new({item["id"] for item in new})
        self._add_players_of("evening", new + later)
        for item in later:
            behind = update(evenings).where(evenings.c.id == item["id"], evenings.c.revision < item["revision"])
            db.session.execute(behind, {name: item[name] for name in ("name", "closed", "roster", "revision")})

    def _take_matches(self, items: Sequence[Item]) -> None:
        stored = self._stored("match", items)
        new = [item for item in items if item["id"] not in stored]
        later = [item for item in items if item["id"] in stored and self._has_played_on(item, stored[item["id"]])]
        self._must_keep({item["evening_id"] for item in new + later})
        self._add("match", new)
        self._add_players_of("match", new + later)
        for item in later:
            self._advance(item, stored[item["id"]].revision)
        sheets, told = [], []
        for item in new + later:
            since = stored[item["id"]].revision if item["id"] in stored else 0
            sheets += [line | {"match_id": item["id"]} for line in item["lines"]]
            told += [entry | {"match_id": item["id"]} for entry in item["entries"][since:]]
        for table, rows in ((lines, sheets), (entries, told)):
            if rows:
                db.session.execute(insert(table), rows)
        self._keep_new({item["evening_id"] for item in new})

    def _has_played_on(self, item: Item, stored: Any) -> bool:
        """Whether the stored match's history is only the start of the archive's."""
        query = select(*entries.c[_TOLD_ALIKE]).where(entries.c.match_id == item["id"]).order_by(entries.c.revision)
        told = (tuple(entry[name] for name in _TOLD_ALIKE) for entry in item["entries"])
        alike = all(tuple(here) == there for here, there in zip(db.session.execute(query).all(), told, strict=False))
        if not alike or (stored.game, stored.evening_id) != (item["game"], item["evening_id"]):
            self.done.parted.append(item["id"])
            return False
        self.done.known += stored.revision >= item["revision"]
        return bool(stored.revision < item["revision"])

    def _advance(self, item: Item, revision: int) -> None:
        # Its key stays: an archive must not bring back one that was withdrawn.
        state = {name: value for name, value in _row(item).items() if name not in ("id", "key", "created_at")}
        unmoved = update(matches).where(matches.c.id == item["id"], matches.c.revision == revision)
        if not db.session.execute(unmoved.values(state).returning(matches.c.id)).first():
            raise Refusal(Fault("import_raced"))
        db.session.execute(delete(lines).where(lines.c.match_id == item["id"]))
        self.done.advanced[item["id"]] = item["revision"]
