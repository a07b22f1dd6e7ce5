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
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match, with_setup
from scoring.play.matches.rulings import keep_ruling, with_ruling
from scoring.play.matches.undoing import reversibly
from scoring.play.refusals import Conflict


def record_remedy(verdict: Verdict, remedy: str, add: Callable[[Hand], Change]) -> Change:
    """The hand and its ruling together, so that neither is stored without the other. `add` is the table's way in."""

    def change(match: Match) -> tuple[Match, Entry]:
        deal, price = _open_deal(verdict), verdict.prices.get(remedy)
        if not price:
            raise Refusal(missing("foul"))
        # Nobody is blamed for a redeal, even if the foul had been priced.
        ruling = (replace(verdict, penalty=None) if remedy == "redeal" else verdict).ruling
        return _superseding(match, verdict, with_ruling(_scoring(deal, price.hand, add), ruling))

    return change


def record_hand(verdict: Verdict, hand: Hand, add: Callable[[Hand], Change]) -> Change:
    return lambda match: _scoring(_open_deal(verdict), hand, add)(match)


def _scoring(deal: Deal, hand: Hand, add: Callable[[Hand], Change]) -> Change:
    return amend_hand(hand, place=deal.place) if deal.line else add(hand)


def keep_verdict(verdict: Verdict, filled: Sequence[str]) -> Change:
    """A foul that is recorded already may still have its ruling corrected."""
    ruling = verdict.ruling | ({"filled": filled} if filled else {})

    def change(match: Match) -> tuple[Match, Entry]:
        deal = verdict.deal if verdict.deal and verdict.recorded else _open_deal(verdict)
        return _superseding(match, verdict, keep_ruling(ruling, deal.place))

    return change


def adopt_rules(verdict: Verdict, rules: Rules) -> Change:
    """From the hand in dispute on."""

    def change(match: Match) -> tuple[Match, Entry]:
        deal = _open_deal(verdict)
        return (adopt(rules, deal.place) if deal.line else agree(rules=rules))(match)

    return change


def _open_deal(verdict: Verdict) -> Deal:
    if verdict.deal is None or verdict.outdated or verdict.recorded:
        raise Conflict
    return verdict.deal


def _superseding(match: Match, verdict: Verdict, change: Change) -> tuple[Match, Entry]:
    rest = [ruling for ruling in match.setup["rulings"] if ruling not in verdict.replaced]
    return reversibly(match, *change(replace(match, setup=with_setup(match, rulings=rest))))
