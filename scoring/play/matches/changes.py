"""What a table can do to its sheet."""

from dataclasses import replace

from referee.record import Hand
from referee.rulings import Fault, Refusal
from referee.sheet import enter
from referee.sides import other
from scoring.play.matches.entries import UNCHANGED, Entry, as_change, hand_state
from scoring.play.matches.match import Line, Match
from scoring.play.matches.refolding import Draft, carried, drafts_of, refold, rules_in_force, under_rules
from scoring.play.matches.undoing import reversibly
from scoring.play.refusals import NotFound

# A ruling on one of these questions holds however its hand turns out to have ended.
_FIND_NO_FAULT = ("trick", "count", "projects")


def next_row(match: Match, hand: Hand) -> tuple[Line, Match]:
    """What adding this hand would give."""
    if match.standing.over:
        raise Refusal(Fault("match_over"))
    hand = _with_agreed(match.setup["upcoming"], hand)
    row, standing = enter(match.game, match.standing, hand)
    line = Line(match.last_place + 1, hand, row)
    after = match.with_setup(upcoming={})
    bid = None
    if "adjust" in hand:
        # It is no hand of cards, so a bid and a ruling still wait for theirs.
        bid, rulings = match.bid, match.setup["rulings"]
        waiting = [each | {"place": line.place + 1} if each["place"] == line.place else each for each in rulings]
        after = after.with_setup(rulings=waiting)
    return line, replace(after, standing=standing, last_place=line.place, bid=bid)


def _with_agreed(agreed: Hand, hand: Hand) -> Hand:
    # A line holds no names, which could never be erased from it. They come in through `substitutes`.
    if "players" in hand:
        raise Refusal(Fault("bad_request"))
    return carried(agreed, hand)


@as_change
def add_hand(match: Match, hand: Hand) -> tuple[Match, Entry]:
    """It needs only the match's head, so that a save costs the same on any sheet."""
    line, after = next_row(match, hand)
    after = replace(after, lines=(*match.lines, line))
    if after.standing.rules["target"] < match.agreed.rules["target"] and len(match.lines) == match.standing.hands:
        # The higher target that it overrules may be all that kept an earlier hand from ending the match.
        after = refold(after)
    return reversibly(match, after, Entry("add", None, hand_state(line), line.place, after.standing.hands))


def amended(match: Match, index: int, hand: Hand) -> Match:
    """What replacing one hand would give."""
    drafts = drafts_of(match)
    old, rulings = drafts[index], match.setup["rulings"]
    drafts[index] = Draft(old.place, _with_agreed(old.hand, hand), None, True)
    if _penalty_in(old.hand) not in (None, _penalty_in(hand)):
        gone = [each for each in match.rulings_at(old.place) if each["question"].get("ask") not in _FIND_NO_FAULT]
        rulings = [each for each in rulings if each not in gone]
    return refold(match, drafts, rulings=rulings)


def _penalty_in(hand: Hand) -> str | None:
    """What a ruling may have cost: a foul by one side, or a kaboot against it, or the deal."""
    return hand.get("foul") or (other(hand["kaboot"]) if "kaboot" in hand else hand.get("redeal"))


@as_change
def amend_hand(match: Match, hand: Hand, *, number: int = 0, place: int = 0) -> tuple[Match, Entry]:
    index = index_of(match, number, place)
    after = amended(match, index, hand)
    old, new = match.lines[index], after.lines[index]
    if (old.hand, old.row) == (new.hand, new.row):
        return match, UNCHANGED
    return reversibly(match, after, Entry("amend", hand_state(old), hand_state(new), old.place, index + 1))


@as_change
def remove_hand(match: Match, *, number: int = 0, place: int = 0) -> tuple[Match, Entry]:
    index = index_of(match, number, place)
    old, drafts, rules = match.lines[index], drafts_of(match), rules_in_force(match)
    del drafts[index], rules[index]
    after = match.with_setup(rulings=[each for each in match.setup["rulings"] if each["place"] != old.place])
    # What the table agreed at this hand outlives it.
    if index < len(drafts):
        drafts[index] = drafts[index]._replace(hand=carried(old.hand, drafts[index].hand))
    else:
        after = after.with_setup(upcoming=carried(old.hand, match.setup["upcoming"]))
    after = under_rules(after, rules, drafts)
    return reversibly(match, after, Entry("remove", hand_state(old), None, old.place, index + 1))


def index_of(match: Match, number: int, place: int) -> int:
    found = match.number_of(place) if place else number
    if not found or not 1 <= found <= len(match.lines):
        raise NotFound("no_such_hand")
    return found - 1
