"""What a table can do to its sheet. Most functions here make a `Change`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from referee.game import Game
from referee.record import Hand
from referee.rulings import Fault, Refusal
from referee.sheet import Row, enter
from scoring.formats.stored_rows import load_row, save_row
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Line, Match, completed_setup, with_setup
from scoring.play.matches.refolding import Draft, drafts_of, refold
from scoring.play.refusals import NotFound


def carried(agreed: Hand, hand: Hand) -> dict[str, Any]:
    """The hand, with the rules and dealer that were agreed before it, unless it names its own."""
    rules = {**agreed.get("rules", {}), **hand.get("rules", {})}
    dealer = {"dealer": agreed["dealer"]} if "dealer" in agreed else {}
    return {**dealer, **hand, **({"rules": rules} if rules else {})}


def next_row(match: Match, hand: Hand) -> tuple[Line, Match]:
    """What adding this hand would give."""
    if match.standing.over:
        raise Refusal(Fault("match_over"))
    hand = carried(match.setup["upcoming"], hand)
    row, standing = enter(match.game, match.standing, hand)
    line = Line(match.last_place + 1, hand, row)
    setup = with_setup(match, upcoming={})
    # A bid still stands through an adjustment, which is no hand of cards.
    bid = match.bid if "adjust" in hand else None
    return line, replace(match, setup=setup, standing=standing, last_place=line.place, bid=bid, reversible=[])


def add_hand(hand: Hand) -> Change:
    """It needs only the match's head, so that a save costs the same on any sheet."""

    def change(match: Match) -> tuple[Match, Entry]:
        line, match = next_row(match, hand)
        return replace(match, lines=(*match.lines, line)), Entry(
            "add", None, _shown(line), line.place, match.standing.hands
        )

    return change


def amended(match: Match, index: int, hand: Hand) -> Match:
    """What replacing one hand would give."""
    drafts = drafts_of(match)
    drafts[index] = Draft(drafts[index].place, carried(drafts[index].hand, hand), None, True)
    return refold(match, match.setup, drafts)


def amend_hand(hand: Hand, *, number: int = 0, place: int = 0) -> Change:
    def change(match: Match) -> tuple[Match, Entry]:
        index = index_of(match, number, place)
        after = amended(match, index, hand)
        old, new = match.lines[index], after.lines[index]
        return reversibly(match, after, Entry("amend", _shown(old), _shown(new), old.place, index + 1))

    return change


def remove_hand(*, number: int = 0, place: int = 0) -> Change:
    def change(match: Match) -> tuple[Match, Entry]:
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


def restore(entry: Entry) -> Change:
    """Takes back this removal, correction or rescoring, which must be the latest."""

    def change(match: Match) -> tuple[Match, Entry]:
        if match.reversible[-1:] != [entry.revision]:
            raise Refusal(Fault("nothing_to_restore"))
        drafts = {draft.place: draft for draft in drafts_of(match)}
        for place, hand, scored, changed in entry.reversal["lines"]:
            drafts[place] = Draft(place, hand, load_row(scored).ruling, changed)
        setup = completed_setup(match.game, with_setup(match, **entry.reversal["setup"]))
        after = refold(match, setup, [drafts[place] for place in sorted(drafts)], keep_rulings=True)
        undone = Entry("restore", entry.after, entry.before, entry.place, entry.number)
        return replace(after, reversible=match.reversible[:-1]), undone

    return change


def index_of(match: Match, number: int, place: int) -> int:
    found = match.number_of(place) if place else number
    if not found or not 1 <= found <= len(match.lines):
        raise NotFound("no_such_hand")
    return found - 1


def reversibly(match: Match, after: Match, entry: Entry) -> tuple[Match, Entry]:
    """Keeps with the entry what `restore` would have to put back."""
    now = {line.place: _entered(line) for line in after.lines}
    lost = [line for line in match.lines if now.get(line.place) != _entered(line)]
    old: Mapping[str, Any] = match.setup
    reversal = {
        "lines": [[line.place, line.hand, save_row(line.row), line.changed] for line in lost],
        "setup": {name: old[name] for name, value in after.setup.items() if old[name] != value},
    }
    return replace(after, reversible=[*match.reversible[-49:], match.revision]), replace(entry, reversal=reversal)


def same_hand(game: Game, hand: Hand, row: Row, entry: Entry) -> bool:
    """Whether another phone's entry is this hand: either may have typed the other side's count, or just points."""
    if entry.kind != "add" or entry.after["points"] != row.points.as_dict():
        return False
    theirs = entry.after["hand"]
    typed = "points" in hand or "points" in theirs
    compared = ("redeal", "adjust", *(() if typed else (game.contract_field, game.declarer)))
    return all(hand.get(name) == theirs.get(name) for name in compared)


def _entered(line: Line) -> tuple[Any, ...]:
    return line.hand, line.row.ruling, line.changed


def _shown(line: Line) -> dict[str, Any]:
    return {"hand": line.hand, "points": line.row.points.as_dict()}
