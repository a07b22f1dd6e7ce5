"""What a table can do to its sheet. Each function makes a `Change` for `writing.write`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from sqlalchemy import delete, insert

from referee.record import Hand
from referee.rulings import Fault, Refusal
from referee.sheet import Row, enter
from scoring.formats.stored_rows import load_row, save_row
from scoring.play.matches.refolding import Draft, drafts_of, refold
from scoring.storage.database import db
from scoring.storage.matches.store import Line, Match, Setup, line_values, with_lines
from scoring.storage.matches.writing import Change, Entry, NotFound, entries_of
from scoring.storage.models import lines

# The kinds of entry that change which hands are on the sheet, or what they say.
HAND_KINDS = ("add", "amend", "remove", "restore")
_ADD_LINE = insert(lines)


def with_setup(match: Match, **changes: Any) -> Setup:
    return cast("Setup", {**match.setup, **changes})


def carried(agreed: Hand, hand: Hand) -> dict[str, Any]:
    """The hand, with the rules and dealer that were agreed before it, unless it names its own."""
    rules = {**agreed.get("rules", {}), **hand.get("rules", {})}
    dealer = {"dealer": agreed["dealer"]} if "dealer" in agreed else {}
    return {**dealer, **hand, **({"rules": rules} if rules else {})}


def whole(head: Match) -> Match:
    match = with_lines(head)
    assert match, "a locked match cannot move on"
    return match


def next_row(match: Match, hand: Hand) -> tuple[Line, Match]:
    """What adding this hand would give. Nothing is stored."""
    if match.standing.winner:
        raise Refusal(Fault("match_over"))
    hand = carried(match.setup["upcoming"], hand)
    row, standing = enter(match.game, match.standing, hand)
    line = Line(match.last_place + 1, hand, row)
    setup = with_setup(match, upcoming={})
    # A bid still stands through an adjustment, which is no hand of cards.
    bid = match.bid if "adjust" in hand else None
    return line, replace(match, setup=setup, standing=standing, last_place=line.place, bid=bid, reversible=[])


def add_hand(hand: Hand) -> Change:
    """The match that it returns has the new line alone, so that a save costs the same on any sheet."""

    def change(match: Match) -> tuple[Match, Entry]:
        line, match = next_row(match, hand)
        db.session.execute(_ADD_LINE, line_values(match.id, line))
        return replace(match, lines=(line,)), Entry("add", None, _shown(line), line.place, match.standing.hands)

    return change


def amended(match: Match, index: int, hand: Hand) -> Match:
    """What replacing one hand would give. Nothing is stored."""
    drafts = drafts_of(match)
    drafts[index] = Draft(drafts[index].place, carried(drafts[index].hand, hand), None, True)
    return refold(match, match.setup, drafts)


def amend_hand(hand: Hand, *, number: int = 0, place: int = 0) -> Change:
    def change(head: Match) -> tuple[Match, Entry]:
        match = whole(head)
        index = index_of(match, number, place)
        after = amended(match, index, hand)
        old, new = match.lines[index], after.lines[index]
        return reversibly(match, after, Entry("amend", _shown(old), _shown(new), old.place, index + 1))

    return change


def remove_hand(*, number: int = 0, place: int = 0) -> Change:
    def change(head: Match) -> tuple[Match, Entry]:
        match = whole(head)
        index = index_of(match, number, place)
        old, drafts, setup = match.lines[index], drafts_of(match), match.setup
        del drafts[index]
        # What the table agreed at this hand outlives it.
        if index < len(drafts):
            drafts[index] = drafts[index]._replace(hand=carried(old.hand, drafts[index].hand))
        else:
            setup = with_setup(match, upcoming=carried(old.hand, setup["upcoming"]))
        return reversibly(match, refold(match, setup, drafts), Entry("remove", _shown(old), None, old.place, index + 1))

    return change


def restore(revision: int) -> Change:
    """Takes back the latest removal, correction or rescoring."""

    def change(head: Match) -> tuple[Match, Entry]:
        if head.reversible[-1:] != [revision]:
            raise Refusal(Fault("nothing_to_restore"))
        match, (entry,) = whole(head), entries_of(head.id, revision - 1, revision)
        drafts = {draft.place: draft for draft in drafts_of(match)}
        for place, hand, scored, changed in entry.reversal["lines"]:
            drafts[place] = Draft(place, hand, load_row(scored).ruling, changed)
        setup = with_setup(match, **entry.reversal["setup"])
        after = refold(match, setup, [drafts[place] for place in sorted(drafts)], keep_rulings=True)
        store_lines(match, after)
        undone = Entry("restore", entry.after, entry.before, entry.place, entry.number)
        return replace(after, reversible=match.reversible[:-1]), undone

    return change


def index_of(match: Match, number: int, place: int) -> int:
    found = match.number_of(place) if place else number
    if not found or not 1 <= found <= len(match.lines):
        raise NotFound("no_such_hand")
    return found - 1


def reversibly(match: Match, after: Match, entry: Entry) -> tuple[Match, Entry]:
    """Stores the new lines, and keeps with the entry what `restore` would have to put back."""
    store_lines(match, after)
    now = {line.place: _entered(line) for line in after.lines}
    lost = [line for line in match.lines if now.get(line.place) != _entered(line)]
    old: Mapping[str, Any] = match.setup
    reversal = {
        "lines": [[line.place, line.hand, save_row(line.row), line.changed] for line in lost],
        "setup": {name: old[name] for name, value in after.setup.items() if old[name] != value},
    }
    return replace(after, reversible=[*match.reversible[-49:], match.revision]), replace(entry, reversal=reversal)


def store_lines(match: Match, after: Match) -> None:
    old, new = ({line.place: line for line in each.lines} for each in (match, after))
    if gone := [place for place, line in old.items() if new.get(place) != line]:
        db.session.execute(delete(lines).where(lines.c.match_id == match.id, lines.c.place.in_(gone)))
    if come := [line_values(match.id, line) for place, line in new.items() if old.get(place) != line]:
        db.session.execute(_ADD_LINE, come)


def same_hand(hand: Hand, row: Row, entry: Entry) -> bool:
    """Whether another phone's entry is this hand: either may have typed the other side's count, or just points."""
    if entry.kind != "add" or entry.after["points"] != row.points.as_dict():
        return False
    theirs = entry.after["hand"]
    told: Sequence[str] = ("contract", "buyer", "bid", "bidder", "redeal", "adjust")
    if "points" in hand or "points" in theirs:
        told = ("redeal", "adjust")
    return all(hand.get(name) == theirs.get(name) for name in told)


def _entered(line: Line) -> tuple[Any, ...]:
    return line.hand, line.row.ruling, line.changed


def _shown(line: Line) -> dict[str, Any]:
    return {"hand": line.hand, "points": line.row.points.as_dict()}
