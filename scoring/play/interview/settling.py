"""The changes by which a verdict reaches the sheet. Each is refused if the hand is no longer as the verdict saw it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee.answers import missing
from referee.record import Hand
from referee.rulings import Refusal
from referee.switches import Rules
from scoring.play.interview.deals import Deal
from scoring.play.interview.verdicts import Verdict
from scoring.play.matches.agreements import adopt, agree
from scoring.play.matches.changes import amend_hand
from scoring.play.matches.entries import Change, Entry, as_change
from scoring.play.matches.match import Match
from scoring.play.matches.rulings import keep_ruling, with_ruling
from scoring.play.matches.undoing import reversibly
from scoring.play.refusals import Conflict


@as_change
def record_remedy(match: Match, verdict: Verdict, remedy: str, add: Callable[[Hand], Change]) -> tuple[Match, Entry]:
    """The hand and its ruling together, so that neither is stored without the other. `add` is the table's way in."""
    _open_deal(verdict)
    if not (price := verdict.prices.get(remedy)):
        raise Refusal(missing("foul"))
    # Nobody is blamed for a redeal, even if the foul had been priced.
    ruling = (replace(verdict, penalty=None) if remedy == "redeal" else verdict).ruling
    return _superseding(match, verdict, with_ruling(record_hand(verdict, price.hand, add), ruling))


@as_change
def record_hand(match: Match, verdict: Verdict, hand: Hand, add: Callable[[Hand], Change]) -> tuple[Match, Entry]:
    deal = _open_deal(verdict)
    return (amend_hand(hand, place=deal.place) if deal.line else add(hand))(match)


@as_change
def keep_verdict(match: Match, verdict: Verdict, filled: Sequence[str]) -> tuple[Match, Entry]:
    """A foul that is recorded already may still have its ruling corrected."""
    ruling = verdict.ruling | ({"filled": filled} if filled else {})
    deal = verdict.deal if verdict.deal and verdict.recorded else _open_deal(verdict)
    return _superseding(match, verdict, keep_ruling(ruling, deal.place))


@as_change
def adopt_rules(match: Match, verdict: Verdict, rules: Rules) -> tuple[Match, Entry]:
    """From the hand in dispute on."""
    deal = _open_deal(verdict)
    return (adopt(rules, deal.place) if deal.line else agree(rules=rules))(match)


def _open_deal(verdict: Verdict) -> Deal:
    if verdict.deal is None or verdict.outdated or verdict.recorded:
        raise Conflict
    return verdict.deal


def _superseding(match: Match, verdict: Verdict, change: Change) -> tuple[Match, Entry]:
    rest = [ruling for ruling in match.setup["rulings"] if ruling not in verdict.replaced]
    return reversibly(match, *change(match.with_setup(rulings=rest)))
