"""Whether an archive can be trusted. Whatever passes here must be safe for every page and printout to show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from referee.game import Game
from referee.games import GAMES
from referee.hands import hand_faults, kind_of
from referee.rulings import Fault, Refusal
from referee.sheet import Row, Sheet, awarded
from referee.sides import Score
from referee.switches import Rules
from scoring.formats.archives import Room, damaged, read_archive
from scoring.formats.documents import shown
from scoring.formats.records import read_hand, read_record, write_record
from scoring.formats.rules import rules_shape
from scoring.formats.rulings import read_ruling
from scoring.formats.stored_rows import load_row, load_standing, save_row
from scoring.storage.transfer.archive.items import KINDS, SHAPES, STATE, seatings
from scoring.storage.transfer.archive.tournaments import check_tournament
from scoring.wording import hands
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.translator import Translator

Item = dict[str, Any]
_HAND, _TOTALS = {"hand", "points"}, {"totals"}
# The fields that each kind of entry has before and after. An empty set stands for None.
_FIXED_STATES: dict[str, list[tuple[set[str], set[str]]]] = {
    "create": [(set(), {"hands", "totals"})],
    "add": [(set(), _HAND)],
    "amend": [(_HAND, _HAND)],
    "remove": [(_HAND, set())],
    "rescore": [(_TOTALS, _TOTALS)],
    "restore": [(_HAND, _HAND), (set(), _HAND), (_TOTALS, _TOTALS)],
    "stop": [(set(), {"stopped"})],
    "resume": [({"stopped"}, set())],
    "substitute": [({"seats"}, {"seats"})],
    "lock": [({"locked"}, {"locked"})],
    **{kind: [(set(), set())] for kind in ("new_key", "names", "table")},
}
_AGREED = {"teams", "seats", "start", "rules", "dealer", "played_at", "note", "friendly"}


class _Unsound(Exception):
    """Names the part of an item that is at fault."""


@dataclass(slots=True)
class Contents:
    """One group of a sound archive."""

    group: Item
    # The kind of everything that it holds or names, by id.
    kinds: dict[str, str] = field(default_factory=dict)


def check_archive(data: bytes, room: Room) -> list[Contents]:
    found: list[Contents] = []
    # Who has each id. Keepers are granted by id alone, so two things must never share one.
    owners: dict[str, tuple[str, str]] = {}
    reached, order = 0, list(KINDS)
    for line, kind, item in read_archive(data, room):
        try:
            _need(kind in KINDS and item and (kind == "group" or (found and order.index(kind) >= reached)), kind)
            reached = order.index(kind)
            SHAPES[kind].validate_python(item)
            _CHECKS[kind](item)
            if kind == "group":
                found.append(Contents(item))
            group_id, kinds = found[-1].group["id"], found[-1].kinds
            _need(item["id"] not in owners, "id")
            _need("evening_id" not in item or kinds.get(item["evening_id"]) == "evening", "evening_id")
            for each, is_a in [(item["id"], kind), *((holder[at], "player") for holder, at in seatings(kind, item))]:
                _need(owners.setdefault(each, (group_id, is_a)) == (group_id, is_a), "players")
                kinds[each] = is_a
        except ValidationError as error:
            raise damaged(line, shown(".".join(map(str, error.errors()[0]["loc"])) or kind)) from None
        except Refusal as refusal:
            raise damaged(line, refusal.faults[0].field or kind) from None
        except _Unsound as part:
            raise damaged(line, shown(str(part))) from None
        if len(found) > room.groups:
            raise Refusal(Fault("archive_too_large"))
    return found


def _need(truth: Any, part: str) -> None:
    if not truth:
        raise _Unsound(part)


def _same(given: Any, read: Any) -> bool:
    """Equal, without taking True or 1.0 for 1."""
    if isinstance(given, dict) and isinstance(read, dict):
        return given.keys() == read.keys() and all(_same(value, read[name]) for name, value in given.items())
    if isinstance(given, list) and isinstance(read, list):
        return len(given) == len(read) and all(map(_same, given, read))
    return type(given) is type(read) and bool(given == read)


def _check_rules(game: str, rules: Rules) -> None:
    _need(game in GAMES and _same(rules, rules_shape(game).read(rules)), "rules")


def _check_group(group: Item) -> None:
    for game, rules in group["rules"].items():
        _check_rules(game, rules)


def _check_evening(evening: Item) -> None:
    _need(type(evening["roster"].get("best_of", 1)) is int, "roster")
    try:
        ZoneInfo(evening["zone"])
    except (ValueError, KeyError, OSError):
        raise _Unsound("zone") from None


def _check_match(match: Item) -> None:
    _need(match["game"] in GAMES, "game")
    game, setup, lines = GAMES[match["game"]], match["setup"], match["lines"]
    today = _scored_today(game, setup, [line["hand"] for line in lines])
    places = [line["place"] for line in lines]
    _need(places == sorted(set(places)) and max(places, default=0) <= match["last_place"], "place")
    _need(all(each["place"] <= match["last_place"] + 1 for each in setup.get("replaced", ())), "replaced")
    _check_kept_rulings(game, setup["rulings"])
    _check_sheet(game, match, today)
    if match["bid"] is not None:
        _check_bid(game, match["bid"])
        _need(not any(hand_faults(game, {**match["bid"], "made": True}, _widest(game))), "bid")
    _check_history(game, match)


def _scored_today(game: Game, setup: Item, given: Sequence[Item]) -> Sheet:
    """Only to learn that the facts are lawful, and which stored rows need a closer look. It is never stored."""
    facts = {name: setup[name] for name in ("preset", "rules", "teams", "played_at", "dealer", "start", "upcoming")}
    _need({switch.name for switch in game.switches if switch.before is None} <= setup["rules"].keys(), "rules")
    facts |= {"rules": game.completed(setup["rules"]), "hands": list(given), "players": [""] * len(setup["seats"])}
    facts |= {"note": setup.get("note") or None, "stopped": setup.get("stopped")}
    record, sheet = read_record(facts | {"game": game.name})
    written: Item = {"teams": {}, "upcoming": {}, "players": []} | write_record(record)
    for name, value in facts.items():
        _need(_same(value, written.get(name)), name)
    left = [(each["place"], each["seat"]) for each in setup.get("replaced", ())]
    _need(left == sorted(set(left)) and all(seat <= game.seats(record.rules) for _, seat in left), "replaced")
    _need(not any("players" in hand for hand in (*given, setup["upcoming"])), "players")
    return sheet


def _check_sheet(game: Game, match: Item, today: Sheet) -> None:
    standing = load_standing(game, match["standing"])
    seats, totals, over = game.seats(today.standing.rules), Score.read(match["setup"]["start"]), False
    for line, fresh in zip(match["lines"], today.rows, strict=True):
        row = load_row(line["scored"])
        if not _same(line["scored"], save_row(fresh)):
            _check_row(game, line["hand"], row)
        totals = totals.plus(row.points) if row.counted else totals
        _need(row.totals == totals and row.dealer <= seats and not (over and row.counted), "scored")
        over = not row.counted
    _need(_same(standing.rules, today.standing.rules) and standing.dealer <= seats, "standing")
    _need(standing.totals == totals and standing.hands == len(today.rows), "standing")
    stopped = match["setup"].get("stopped")
    if standing.ending == "stopped":
        _need(stopped is not None and standing.winner == awarded(stopped, totals) and not over, "standing")
    else:
        _need(
            bool(standing.winner) == standing.over and (standing.over or not (over or stopped is not None)), "standing"
        )
    _need(standing.ending not in ("dealer", "abandoned"), "standing")
    _say(game, lambda translator: hands.result(translator, standing), "standing")


def _check_row(game: Game, hand: Item, row: Row) -> None:
    """A row that another release scored. Its points stand, but it must be something that can be said."""
    kind, outcome, steps = kind_of(hand), row.ruling.outcome, (*row.ruling.steps, *row.warnings)
    _need(outcome == kind if kind != "played" else Translator().has(f"outcome.{outcome}"), "outcome")
    _need(row.ruling.steps and {step.switch for step in steps} <= {None, *(s.name for s in game.switches)}, "steps")
    presets = list(game.presets)
    _need(all(step.values.get("preset", presets[0]) in presets for step in steps), "steps")
    _say(game, lambda translator: [translator.step(step) for step in steps], "steps")


def _say(game: Game, saying: Callable[[Translator], Any], part: str) -> None:
    try:
        for lang in LANGUAGES:
            saying(Translator(lang, game.name))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise _Unsound(part) from None


def _widest(game: Game) -> Rules:
    """Rules under which any hand is lawful that ever was, whatever the table has agreed since."""
    return {s.name: True if isinstance(s.default, bool) else s.default for s in game.switches}


def _check_hand(game: Game, hand: Item) -> None:
    _need("players" not in hand, "players")
    _need(_same(hand, read_hand(game.name, hand)) and not any(hand_faults(game, hand, _widest(game))), "hand")


def _check_bid(game: Game, bid: Item) -> None:
    _need(bid.keys() <= set(game.announced), "bid")
    _check_hand(game, bid | {"made": True})


def _check_ruling(game: Game, ruling: Item) -> None:
    _need("hand" not in ruling, "rulings")
    _need(_same(ruling | {"hand": 1}, read_ruling(game.name, ruling | {"hand": 1})), "rulings")


def _check_kept_rulings(game: Game, rulings: Sequence[Item]) -> None:
    for ruling in rulings:
        _need(type(ruling.get("place")) is int and 0 < ruling["place"] <= 10**6, "rulings")
        _check_ruling(game, {name: value for name, value in ruling.items() if name != "place"})


def _check_history(game: Game, match: Item) -> None:
    entries = match["entries"]
    _need([entry["revision"] for entry in entries] == list(range(1, len(entries) + 1)), "entries")
    _need(len({entry["request_id"] for entry in entries}) == len(entries) == match["revision"], "entries")
    for entry in entries:
        _need((entry["kind"] == "create") == (entry["revision"] == 1), "entries")
        _check_entry(game, entry)
    for revisions in (match["reversible"], match.get("redoable", [])):
        _need(revisions == sorted(set(revisions)), "reversible")
        setup = match["setup"]
        for revision in reversed(revisions):
            _need(revision <= len(entries) and entries[revision - 1]["reversal"] is not None, "reversible")
            setup = _check_reversal(game, match, setup, entries[revision - 1]["reversal"])


def _check_entry(game: Game, entry: Item) -> None:
    kind, states = entry["kind"], [state for state in (entry["before"], entry["after"]) if state is not None]
    fields = (set(entry["before"] or ()), set(entry["after"] or ()))
    if entry["reversal"] is not None:
        _need(Translator().has(f"deed.{entry['reversal'].get('of', kind)}"), "reversal")
    for _, hand, _, _ in (entry["reversal"] or {}).get("lines", ()):
        _check_hand(game, hand)
    if kind == "bid":
        for state in states:
            _check_bid(game, state)
    elif kind in ("ruling", "withdrawal"):
        _need(len(states) == 1 and entry["after" if kind == "ruling" else "before"], "entries")
        _check_ruling(game, states[0])
    else:
        agreed = kind in ("setup", "rules") and len(states) == 2 and fields[0] | fields[1] <= _AGREED
        _need(agreed or fields in _FIXED_STATES.get(kind, ()), "entries")
        _need(_HAND not in fields or (entry["place"] and entry["number"]), "entries")
        for state in states:
            _check_state(game, state)


def _check_state(game: Game, state: Item) -> None:
    STATE.validate_python(state)
    for hand in [state["hand"]] if "hand" in state else state.get("hands", ()):
        _check_hand(game, hand)
    if "rules" in state:
        _check_rules(game.name, state["rules"])


def _check_reversal(game: Game, match: Item, setup: Item, reversal: Item) -> Item:
    """What one tap would put back on the sheet. Returns the set-up that the next tap would begin from."""
    former: Item = setup | reversal.get("setup", {})
    if former != setup:
        _scored_today(game, former, [])
    for place, hand, scored, _ in reversal.get("lines", ()):
        _need(place <= match["last_place"], "reversal")
        _check_row(game, hand, load_row(scored))
    _check_kept_rulings(game, reversal.get("rulings", ()))
    if reversal.get("bid") is not None:
        _check_bid(game, reversal["bid"])
    return former


_CHECKS: Mapping[str, Callable[[Item], None]] = {
    "group": _check_group,
    "player": lambda player: None,
    "evening": _check_evening,
    "tournament": check_tournament,
    "match": _check_match,
}
