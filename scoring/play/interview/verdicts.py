"""A verdict at a real table: told in its seats and sides, and made ready for its sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.answers import Answer, missing, refuse, seated
from referee.questions import Otherwise, answer, otherwise
from referee.rulings import Step
from referee.sides import other, side_of
from scoring.formats.questions import write_question
from scoring.play.interview.games import FOUL_FIELDS
from scoring.play.interview.screens import Field, Interview
from scoring.play.interview.topics import Case, side_options


@dataclass(frozen=True, slots=True)
class Verdict:
    talk: Interview
    case: Case
    given: Answer

    @classmethod
    def on(cls, talk: Interview, case: Case) -> "Verdict":
        return cls(talk, case, answer(case.asked))

    def _seated(self, step: Step) -> Step:
        return seated(step, self.talk.first or 1, self.talk.seats)

    @property
    def steps(self) -> list[Step]:
        return [self._seated(step) for step in self.given.steps]

    @property
    def against(self) -> bool:
        return self.given.offender is not None or self.given.facts.get("legal") is False

    def others(self) -> list[Otherwise]:
        return [each._replace(step=self._seated(each.step)) for each in otherwise(self.case.asked, self.given)]

    @property
    def ruling(self) -> dict[str, Any]:
        steps = [{"code": step.code, "values": dict(step.values)} for step in self.steps]
        return {"question": write_question(self.case.asked), "rule": self.given.rule, "steps": steps}

    @property
    def kept(self) -> bool:
        """Whether the match already holds this ruling for the hand that is being played."""
        match = self.talk.match
        return match is not None and {**self.ruling, "place": match.last_place + 1} in match.setup["rulings"]

    def foul_fields(self) -> list[Field]:
        """Empty where no foul can follow. In some games an accusation that fails is itself the fault."""
        talk, hand, offender = self.talk, self.case.hand, self.given.offender
        if hand is None or (offender is None and not talk.game.punishes_false_claims):
            return []
        side = ""
        if talk.first and offender:
            side = side_of(talk.seat(offender))
        elif talk.first and self.case.asked.ask != "review":
            side = other(side_of(talk.first))
        whose = Field("foul", talk.say("foul_by" if offender else "accusers"), side_options(talk, who=True), side)
        return [whose, *FOUL_FIELDS[talk.game.name](talk, dict(hand))]

    def foul(self, sent: Mapping[str, str]) -> dict[str, Any]:
        fields = self.foul_fields()
        refuse([] if fields else [missing("foul")])
        return {**(self.case.hand or {}), **_chosen(fields, sent)}

    @property
    def may_be_swept(self) -> bool:
        """Whether the wronged side may take a kaboot in place of the foul."""
        return self.against and "contract" in (self.case.hand or {})

    def kaboot(self, sent: Mapping[str, str]) -> dict[str, Any]:
        refuse([] if self.may_be_swept else [missing("foul")])
        hand = self.foul(sent)
        return hand | {"foul": None, "kaboot": other(hand["foul"])}

    def fill(self, sent: Mapping[str, str]) -> dict[str, Any]:
        fill, chosen = dict(self.case.fill), _chosen(self.case.choices, sent)
        if "counted" in chosen:
            fill["count"] = {chosen["counted"]: fill["count"]}
        return fill


def _chosen(fields: Sequence[Field], sent: Mapping[str, str]) -> dict[str, str | None]:
    refuse(missing(each.name) for each in fields if sent.get(each.name) not in [o.value for o in each.options])
    return {each.name: None if sent[each.name] == "none" else sent[each.name] for each in fields}
