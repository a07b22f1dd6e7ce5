"""Whether an archive can be trusted. Whatever passes here must be safe for every page and printout to show."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple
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
from scoring.formats.tournaments import read_tournament, write_tournament
from scoring.play.matches.match import Setup, completed_setup
from scoring.play.tournaments.progress import progress_of
from scoring.storage.transfer.archive.items import KINDS, SHAPES, STATE, TEAMS, Item, bring_up_to_date, seatings
from scoring.wording import hands
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.translator import Translator

_OF_A_RECORD = ("preset", "rules", "teams", "played_at", "dealer", "start", "upcoming", "stopped")


class Contents(NamedTuple):
    """One group of a sound archive."""

    group: Item
    # The kind of everything that it holds or names, by id.
    kinds: dict[str, str]


def check_archive(data: bytes, room: Room) -> list[Contents]:
    found: list[Contents] = []
    # Who has each id. Keepers are granted by id alone, so two things must never share one.
    owners: dict[str, tuple[str, str]] = {}
    reached, order = 0, list(KINDS)
    for line, kind, item in read_archive(data, room):
        try:
            _need(kind == "group" or order.index(kind) >= reached, kind)
            reached = order.index(kind)
            _check(kind, item)
            if kind == "group":
                found.append(Contents(item, {}))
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
        except (LookupError, TypeError, ValueError, AttributeError, OSError):
            # It names a game, a zone or a sentence that Qaid lacks, or cannot be brought up to date.
            raise damaged(line, shown(kind)) from None
        if len(found) > room.groups:
            raise Refusal(Fault("archive_too_large"))
    return found


def _check(kind: str, item: Item) -> None:
    bring_up_to_date(kind, item)
    SHAPES[kind].validate_python(item)
    if kind == "group":
        _need("key" in item, "key")
        for game, rules in item["rules"].items():
            _check_rules(game, rules)
    elif kind == "evening":
        _need(type(item["roster"].get("best_of", 1)) is int and ZoneInfo(item["zone"]), "roster")
    elif kind == "match":
        _check_match(GAMES[item["game"]], item)
    elif kind == "tournament":
        _check_tournament(item["record"], item["hall"])
        _check_notes(item["tournament_notes"], item["revision"])


def _need(truth: Any, part: str) -> None:
    if not truth:
        raise Refusal(Fault("bad_value", part))


def _same(given: Any, read: Any) -> bool:
    """Equal, without taking True or 1.0 for 1."""
    return json.dumps(given, sort_keys=True) == json.dumps(read, sort_keys=True)


def _check_rules(game: str, rules: Rules) -> None:
    _need(_same(rules, rules_shape(game).read(rules)), "rules")


def _check_order(changes: Sequence[Item], revision: int) -> None:
    _need([each["revision"] for each in changes] == list(range(1, len(changes) + 1)), "revision")
    _need(len({each["request_id"] for each in changes}) == len(changes) == revision, "request_id")


def _check_tournament(record: Item, hall: Item) -> None:
    TEAMS.validate_python(record["teams"])
    # Its teams name their players by id. The rest is a record as any program writes it.
    teams = [{"name": "—", "players": team["seats"], "table": team.get("table") or None} for team in record["teams"]]
    tournament, rules = read_tournament(record | {"teams": teams}), GAMES[record["game"]].completed(record["rules"])
    _need(_same(record | {"teams": [], "rules": rules}, write_tournament(tournament) | {"teams": []}), "record")
    _need(all(team.table <= hall["tables"] for team in tournament.teams), "teams")
    _need({*hall["sittings"], *hall["sheets"], *hall["postponed"]} <= progress_of(tournament).fixtures.keys(), "hall")


def _check_notes(notes: Sequence[Item], revision: int) -> None:
    _check_order(notes, revision)
    _need(all(Translator().has(f"tournament.note.{note['kind']}") for note in notes), "kind")


def _check_match(game: Game, match: Item) -> None:
    setup, places = match["setup"], [line["place"] for line in match["lines"]]
    _need(places == sorted(set(places)) and max(places, default=0) <= match["last_place"], "place")
    _need(all(each["place"] <= match["last_place"] + 1 for each in setup.get("replaced", ())), "replaced")
    _check_sheet(game, match, _scored_today(game, setup, [line["hand"] for line in match["lines"]]))
    _check_rulings(game, setup["rulings"])
    _check_bid(game, match["bid"])
    _check_order(match["entries"], match["revision"])
    for entry in match["entries"]:
        _check_entry(game, entry)
    for revisions in (match["reversible"], match["redoable"]):
        _check_undoing(game, match, revisions)


def _scored_today(game: Game, stored: Item, given: Sequence[Item]) -> Sheet:
    """Only to learn that the facts are lawful, and which stored rows need a closer look. It is never stored."""
    setup: Item = dict(completed_setup(game, stored))
    _need(setup.keys() == Setup.__annotations__.keys(), "setup")
    _need({switch.name for switch in game.switches if switch.before is None} <= stored["rules"].keys(), "rules")
    facts = {name: setup[name] for name in _OF_A_RECORD} | {"hands": given, "players": [""] * len(setup["seats"])}
    record, sheet = read_record(facts | {"game": game.name})
    written: Item = {"teams": {}, "upcoming": {}, "players": []} | write_record(record)
    for name, value in facts.items():
        _need(_same(value, written.get(name)), name)
    left = [(each["place"], each["seat"]) for each in setup["replaced"]]
    _need(
        left == sorted(set(left)) and all(place and seat <= game.seats(record.rules) for place, seat in left),
        "replaced",
    )
    _need(not any("players" in hand for hand in (*given, setup["upcoming"])), "players")
    return sheet


def _check_sheet(game: Game, match: Item, today: Sheet) -> None:
    standing, stopped = load_standing(game, match["standing"]), match["setup"].get("stopped")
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
    if standing.ending == "stopped":
        _need(stopped is not None and standing.winner == awarded(stopped, totals) and not over, "ending")
    else:
        _need(bool(standing.winner) == standing.over and (standing.over or (stopped is None and not over)), "ending")
    _need(standing.ending not in ("dealer", "abandoned"), "ending")
    for lang in LANGUAGES:
        hands.result(Translator(lang, game.name), standing)


def _check_row(game: Game, hand: Item, row: Row) -> None:
    """A row that another release scored. Its points stand, but it must be something that can be said."""
    kind, outcome, steps = kind_of(hand), row.ruling.outcome, (*row.ruling.steps, *row.warnings)
    _need(outcome == kind if kind != "played" else Translator().has(f"outcome.{outcome}"), "outcome")
    _need(row.ruling.steps and {step.switch for step in steps} <= {None, *(s.name for s in game.switches)}, "steps")
    _need(all(step.values.get("preset", game.default_preset) in game.presets for step in steps), "steps")
    _need(all(Translator(lang, game.name).step(step) for lang in LANGUAGES for step in steps), "steps")


def _check_hand(game: Game, hand: Item) -> None:
    """Under rules that allow any hand that ever was lawful, whatever the table has agreed since."""
    widest = {s.name: True if isinstance(s.default, bool) else s.default for s in game.switches}
    is_read_alike = "players" not in hand and _same(hand, read_hand(game.name, hand))
    _need(is_read_alike and not any(hand_faults(game, hand, widest)), "hand")


def _check_bid(game: Game, bid: Item | None) -> None:
    if bid is not None:
        _need(bid.keys() <= set(game.announced), "bid")
        _check_hand(game, bid | {"made": True})


def _check_rulings(game: Game, rulings: Sequence[Item]) -> None:
    """Each has the `place` of its hand, where a record has the hand's number."""
    for ruling in rulings:
        _need(type(ruling["place"]) is int and 0 < ruling["place"] <= 10**6 and "hand" not in ruling, "rulings")
        numbered = {name: value for name, value in ruling.items() if name != "place"} | {"hand": 1}
        _need(_same(numbered, read_ruling(game.name, numbered)), "rulings")


def _check_entry(game: Game, entry: Item) -> None:
    kind, reversal = entry["kind"], entry["reversal"] or {}
    _need(kind == "restore" or Translator().has(f"entry.{kind}"), "kind")
    _need((kind == "create") == (entry["revision"] == 1) and (kind != "create" or entry["after"]["totals"]), "kind")
    _need(entry["reversal"] is None or Translator().has(f"deed.{reversal.get('of', kind)}"), "reversal")
    for _, hand, _, _ in reversal.get("lines", ()):
        _check_hand(game, hand)
    for state in (each for each in (entry["before"], entry["after"]) if each is not None):
        if kind == "bid":
            _check_bid(game, state)
        elif kind in ("ruling", "withdrawal"):
            _check_rulings(game, [state | {"place": 1}])
        else:
            STATE.validate_python(state)
            _need("hand" not in state or (state["points"] and entry["place"] and entry["number"]), "entries")
            _check_rules(game.name, state.get("rules", {}))
            for hand in [state["hand"]] if "hand" in state else state.get("hands", ()):
                _check_hand(game, hand)


def _check_undoing(game: Game, match: Item, revisions: list[int]) -> None:
    """What each tap of undo, or of redo, would put back on the sheet."""
    _need(revisions == sorted(set(revisions)), "reversible")
    setup = match["setup"]
    for reversal in (match["entries"][revision - 1]["reversal"] for revision in reversed(revisions)):
        if "setup" in reversal:
            _scored_today(game, setup := setup | reversal["setup"], [])
        for place, hand, scored, _ in reversal.get("lines", ()):
            _need(place <= match["last_place"], "reversal")
            _check_row(game, hand, load_row(scored))
        _check_rulings(game, [*reversal.get("rulings", ()), *reversal.get("ruled", ())])
        _check_bid(game, reversal.get("bid"))
