"""A verdict at a real table: told in its seats and sides, priced, and set beside the sheet as it is now."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from referee.answers import Answer, missing, seated
from referee.questions import Otherwise, answer, otherwise
from referee.rulings import Refusal, Step
from referee.sides import SIDES
from scoring.formats.questions import write_question
from scoring.play.interview.deals import Deal, deal_at, numbers_in, rules_in_address, unpinned
from scoring.play.interview.penalties import Penalty, Price, ask_penalty, may_be_claimed, redeal
from scoring.play.interview.screens import Interview, Screen, Unanswered
from scoring.play.interview.topics import Case, Topic


@dataclass(frozen=True, slots=True)
class Verdict:
    talk: Interview
    case: Case
    given: Answer
    # Who the question's first player was when it was answered. Naming an offender later moves no card.
    first: int
    # The hand in dispute. None without a match, or if that hand has left the sheet.
    deal: Deal | None
    penalty: Penalty | None = None
    # What must still be asked before a foul can be priced.
    pending: Screen | None = None

    @classmethod
    def on(cls, talk: Interview, topic: Topic) -> "Verdict":
        """Raises `Unanswered` until the cards can be judged."""
        try:
            talk.agree_on(topic.agreed)
            case = topic.gather(talk)
            given = answer(case.asked)
        except Refusal as refusal:
            raise Unanswered(talk.screen_at_fault(refusal)) from None
        deal = deal_at(talk.match, numbers_in(talk.args)["at"]) if talk.match else None
        verdict = cls(talk, case, given, talk.first or 1, deal)
        try:
            return replace(verdict, penalty=ask_penalty(talk, case, given))
        except Unanswered as unanswered:
            return replace(verdict, pending=unanswered.screen)
        except Refusal as refusal:
            return replace(verdict, pending=talk.screen_at_fault(refusal))

    def _seated(self, step: Step) -> Step:
        return seated(step, self.first, self.talk.seats)

    @property
    def steps(self) -> list[Step]:
        return [self._seated(step) for step in self.given.steps]

    @property
    def against(self) -> bool:
        return self.given.offender is not None or self.given.facts.get("legal") is False

    @property
    def may_be_claimed(self) -> bool:
        return may_be_claimed(self.talk, self.case, self.given) and not (self.penalty or self.pending)

    def others(self) -> list[Otherwise]:
        return [each._replace(step=self._seated(each.step)) for each in otherwise(self.case.asked, self.given)]

    @property
    def ruling(self) -> dict[str, Any]:
        """It holds no price: that is the hand's, which can be corrected or rescored."""
        verdict, *reasons = self.steps
        blame = [self.penalty.blame] if self.penalty and (self.penalty.claimed or "seat" not in verdict.values) else []
        steps = [{"code": step.code, "values": dict(step.values)} for step in (verdict, *blame, *reasons)]
        return {"question": write_question(self.case.asked), "rule": self.given.rule, "steps": steps}

    @property
    def is_on_sheet(self) -> bool:
        """Whether the hand in dispute already has this ruling."""
        match, deal, ruling = self.talk.match, self.deal, self.ruling
        return bool(match and deal and any(ruling.items() <= each.items() for each in match.rulings_at(deal.place)))

    @property
    def replaced(self) -> list[dict[str, Any]]:
        """The hand's earlier rulings on this dispute. A card that is corrected does not make it another dispute."""
        match, asked = self.talk.match, write_question(self.case.asked)
        earlier = match.rulings_at(self.deal.place) if match and self.deal else []
        return [old for old in earlier if _same_dispute(old["question"], asked)]

    @property
    def filled_before(self) -> list[str]:
        """What the rulings that this one replaces put into the entry form."""
        return [name for old in self.replaced for name in old.get("filled", ())]

    @property
    def prices(self) -> dict[str, Price]:
        """The hands that this verdict may put on the sheet, by the button that records each."""
        offered = {"record": self.penalty.foul, "kaboot": self.penalty.sweep} if self.penalty else {}
        return {name: price for name, price in (offered | {"redeal": redeal(self.talk, self.case)}).items() if price}

    @property
    def recorded(self) -> bool:
        """Whether the sheet already has one of them as the hand's result."""
        if not (self.deal and self.deal.line):
            return False
        saved = {name: value for name, value in self.deal.line.hand.items() if name not in ("rules", "dealer")}
        return any(price.hand == saved for price in self.prices.values())

    @property
    def outdated(self) -> str | None:
        """What has happened to the hand since the question was asked, if the verdict can no longer be applied."""
        if self.deal is None:
            return "gone"
        if self.deal.before.rules != self.talk.rules:
            return "other_rules"
        return "saved" if self.deal.line and numbers_in(self.talk.args).get("place") != self.deal.place else None

    @property
    def about_hand_in_play(self) -> str:
        """The address that puts the same question about the hand that is being played now."""
        return "?" + urlencode(unpinned(self.talk.facts))

    @property
    def under_todays_rules(self) -> str:
        return self.talk.query(**rules_in_address(self.deal.before.rules if self.deal else {}))

    def fill(self, counted_side: str | None) -> dict[str, Any]:
        """What goes into the entry form. A field that is None leaves it."""
        fill = {**dict.fromkeys(self.filled_before), **self.case.fill}
        if self.case.counted is not None:
            if counted_side not in SIDES:
                raise Refusal(missing("counted"))
            fill["count"] = {counted_side: self.case.counted}
        return fill | ({"place": self.deal.place} if self.deal and self.deal.line else {})


def _same_dispute(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    """A hand has many tricks, so questions about one trick must share a card. Any other is settled once a hand."""

    def cards(question: Mapping[str, Any]) -> list[Any]:
        piles = (question.get(name) for name in ("cards", "table", "held"))
        return [card for pile in piles if isinstance(pile, list) for card in pile]

    one_trick = new["ask"] in ("trick", "play")
    return old.get("ask") == new["ask"] and (not one_trick or any(card in cards(old) for card in cards(new)))
