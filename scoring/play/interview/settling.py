"""The changes by which a verdict reaches the sheet. Each is refused if the hand is no longer as the verdict saw it."""

from dataclasses import replace

from referee.answers import missing
from referee.rulings import Refusal
from referee.switches import Rules
from scoring.play.interview.deals import Deal
from scoring.play.interview.verdicts import Verdict
from scoring.play.matches.agreements import adopt, agree
from scoring.play.matches.changes import add_hand, amend_hand
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match, with_setup
from scoring.play.matches.rulings import keep_ruling, with_ruling
from scoring.play.matches.undoing import reversibly
from scoring.play.refusals import Conflict


def record_penalty(verdict: Verdict, swept: bool) -> Change:
    """The hand and its ruling together, so that neither is kept without the other."""

    def change(match: Match) -> tuple[Match, Entry]:
        deal, penalty = _open_deal(verdict), verdict.penalty
        price = penalty and (penalty.sweep if swept else penalty.foul)
        if not price:
            raise Refusal(missing("foul"))
        scored = amend_hand(price.hand, place=deal.place) if deal.line else add_hand(price.hand)
        return _superseding(match, verdict, with_ruling(scored, verdict.ruling))

    return change


def keep_verdict(verdict: Verdict) -> Change:
    return lambda match: _superseding(match, verdict, keep_ruling(verdict.ruling, _open_deal(verdict).place))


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
    """A hand keeps one ruling on the same cards: the last, with whatever was corrected since."""
    asked = verdict.ruling["question"] | {"rules": None}
    earlier = [old for old in match.rulings_at(_open_deal(verdict).place) if old["question"] | {"rules": None} == asked]
    rest = [ruling for ruling in match.setup["rulings"] if ruling not in earlier]
    return reversibly(match, *change(replace(match, setup=with_setup(match, rulings=rest))))
