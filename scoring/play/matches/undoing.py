"""Undo and redo, of any change. Each entry keeps a reversal: what differed in the match before it.

A reversal has `lines` to put back, the places of those that were `added`, former values of `setup`, and `rulings` to
put back and `ruled` to take away.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from scoring.formats.stored_rows import load_row, save_row
from scoring.play.matches.entries import CORRECTIONS, Entry, hand_state
from scoring.play.matches.match import Line, Match, completed_setup
from scoring.play.matches.refolding import Draft, carried, drafts_of, refold

MOST_UNDONE = 50
_OPPOSITES = {"add": "remove", "stop": "resume", "resume": "stop", "ruling": "withdrawal", "withdrawal": "ruling"}


def reversibly(match: Match, after: Match, entry: Entry) -> tuple[Match, Entry]:
    """Makes a change the next thing to be undone. What had been undone before it can no longer be redone."""
    after = replace(after, reversible=_pushed(match.reversible, match.revision), redoable=[])
    return after, replace(entry, reversal=_reversal(match, after))


def next_undo(match: Match, latest: Entry | None, *, bid_last: bool = True) -> Entry | None:
    """What undo would take back. `latest` is the last entry of `reversible`; `match.lines` ends with the last line.

    `bid_last` says that the pending bid, if there is one, was called after `latest`.
    """
    if match.bid and bid_last:
        return Entry("bid", None, match.bid, reversal={"bid": None})
    if latest or not match.lines:
        return latest
    # An imported hand, or one from long ago, has no entry to reverse.
    line, upcoming = match.lines[-1], match.setup["upcoming"]
    reversal = {"added": [line.place], "setup": {"upcoming": carried(line.hand, upcoming)}}
    return Entry("add", None, hand_state(line), line.place, match.standing.hands, reversal)


def undone(match: Match, entry: Entry) -> tuple[Match, Entry]:
    """Takes back the entry that `next_undo` gave."""
    after, opposite = _reversed(match, entry)
    reversible = [revision for revision in match.reversible if revision != entry.revision]
    return replace(after, reversible=reversible, redoable=_pushed(match.redoable, match.revision)), opposite


def redone(match: Match, entry: Entry) -> tuple[Match, Entry]:
    """Takes back the last entry of `redoable`."""
    after, opposite = _reversed(match, entry)
    # A bid is undone from the match itself, so it needs no place in `reversible`.
    reversible = match.reversible if entry.kind == "bid" else _pushed(match.reversible, match.revision)
    return replace(after, reversible=reversible, redoable=match.redoable[:-1]), opposite


def _pushed(revisions: list[int], revision: int) -> list[int]:
    return [*revisions, revision][-MOST_UNDONE:]


def _reversal(match: Match, after: Match) -> dict[str, Any]:
    def entered(line: Line) -> tuple[Any, ...]:
        return line.hand, line.row.ruling, line.changed

    now = {line.place: entered(line) for line in after.lines}
    lost = [line for line in match.lines if now.get(line.place) != entered(line)]
    old: Mapping[str, Any] = match.setup
    rulings, later = match.setup["rulings"], after.setup["rulings"]
    parts = {
        "lines": [[line.place, line.hand, save_row(line.row), line.changed] for line in lost],
        "added": sorted(now.keys() - {line.place for line in match.lines}),
        "setup": {name: old[name] for name, value in after.setup.items() if name != "rulings" and old[name] != value},
        "rulings": [each for each in rulings if each not in later],
        "ruled": [each for each in later if each not in rulings],
    }
    return {name: part for name, part in parts.items() if part}


def _reversed(match: Match, entry: Entry) -> tuple[Match, Entry]:
    reversal = entry.reversal
    setup = {**match.setup, **reversal.get("setup", {}), "rulings": _former_rulings(match, reversal)}
    after = refold(match, _former_drafts(match, reversal), keep_rulings=True, **completed_setup(match.game, setup))
    after = replace(after, bid=reversal.get("bid", match.bid) if after.standing.ending in (None, "stopped") else None)
    back = _reversal(match, after) | {"of": entry.deed} | ({"bid": match.bid} if entry.kind == "bid" else {})
    return after, Entry(_opposite_kind(entry), entry.after, entry.before, entry.place, entry.number, back)


def _former_drafts(match: Match, reversal: Mapping[str, Any]) -> list[Draft]:
    drafts = {draft.place: draft for draft in drafts_of(match) if draft.place not in reversal.get("added", ())}
    for place, hand, scored, changed in reversal.get("lines", ()):
        drafts[place] = Draft(place, hand, load_row(scored).ruling, changed)
    return [drafts[place] for place in sorted(drafts)]


def _former_rulings(match: Match, reversal: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A ruling leaves with its foul. One that was given before any other hand waits for that hand again."""
    added, back = reversal.get("added", ()), [line[0] for line in reversal.get("lines", ())]
    fouls = [line.place for line in match.lines if line.place in added and "foul" in line.hand]
    left = [each for each in match.setup["rulings"] if each["place"] not in fouls]
    places = {line.place for line in match.lines}.difference(added).union(back)

    def placed(rulings: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
        # No place is given out twice, so the hand that it waits for will have a new one.
        return [each if each["place"] in places else each | {"place": match.last_place + 1} for each in rulings]

    gone = placed(reversal.get("ruled", ()))
    rulings = [*(each for each in placed(left) if each not in gone), *placed(reversal.get("rulings", ()))]
    return sorted(rulings, key=lambda each: int(each["place"]))


def _opposite_kind(entry: Entry) -> str:
    if entry.kind in CORRECTIONS:
        return "remove" if entry.before is None else "restore"
    return _OPPOSITES.get(entry.kind, entry.kind)
