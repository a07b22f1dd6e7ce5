"""Gathers a question's facts one screen at a time.

Every fact lives in the address, so a reload, Back or a shared link loses nothing. A topic is a plain function
that asks for facts in order; the first one that is not in the address raises `Unanswered` with its screen.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from referee.answers import Answer, seat_at
from referee.cards import Card, pack_faults
from referee.game import Game, Standing
from referee.questions import Asked, answer
from referee.rulings import Fault, Refusal
from referee.sides import Score, Side
from referee.switches import Rules
from scoring.formats.documents import shown
from scoring.formats.questions import read_question
from scoring.play.interview.deals import draft_in, numbers_in, rules_in_address
from scoring.play.matches.match import Match
from scoring.wording.translator import Translator


class Option(NamedTuple):
    value: str
    label: str
    # A side's colour, a suit's sign or a card's face to go with the label.
    side: str = ""
    suit: str = ""
    card: Card = ""
    # What it stands under, in a long list.
    heading: str = ""


class Field(NamedTuple):
    """One group of a form: a choice, or without options a number."""

    name: str
    label: str
    options: Sequence[Option] = ()
    value: str = ""
    cards: Sequence[Card] = ()


class Pile(NamedTuple):
    label: str
    size: int
    side: str = ""


class Key(NamedTuple):
    """One key of a tally. Each tap takes the next of its cards."""

    name: str
    label: str
    cards: Sequence[Card]
    worth: int


@dataclass(frozen=True, slots=True)
class Screen:
    name: str
    prompt: str
    options: Sequence[Option] = ()
    fields: Sequence[Field] = ()
    piles: Sequence[Pile] = ()
    deck: Sequence[Card] = ()
    keys: Sequence[Key] = ()
    # Cards that an earlier screen used.
    taken: Sequence[Card] = ()
    # Whether the cards of a pile are in playing order.
    ordered: bool = False
    least: int = 0
    # The pile that is filled first, counted from 0.
    opens: int = 0
    faults: Sequence[Fault] = ()


class Unanswered(Exception):
    def __init__(self, screen: Screen) -> None:
        self.screen = screen


@dataclass(slots=True)
class Interview:
    game: Game
    rules: Rules
    translator: Translator
    # It lends its names. Every fact that a verdict rests on comes from the address.
    match: Match | None
    args: dict[str, str]
    # The seat of the first player that the question names, once it is known.
    first: int | None = None
    # False where only his side was told, and `first` is just some seat on that side.
    seat_known: bool = False
    # Each screen that is answered, with its answer in a few words.
    answered: list[tuple[Screen, str]] = field(default_factory=list)

    @property
    def seats(self) -> int:
        return self.game.seats(self.rules)

    @property
    def standing(self) -> Standing:
        """Where the match stood as the hand was dealt."""
        numbers = numbers_in(self.args)
        totals, dealer = Score(numbers.get("at.a", 0), numbers.get("at.b", 0)), numbers.get("at.dealer")
        return Standing(self.rules, totals, dealer or 1, dealer is not None, numbers.get("at.first", False))

    @property
    def draft(self) -> dict[str, Any]:
        return draft_in(self.game, self.args)

    @property
    def dealer(self) -> int | None:
        return self.standing.dealer if self.standing.dealer_named else None

    def say(self, code: str, **values: Any) -> str:
        return self.translator.say(f"ask.{code}", **values)

    @property
    def facts(self) -> dict[str, str]:
        """The address, without what concerns only the page that is showing."""
        return {name: value for name, value in self.args.items() if name not in ("edit", "lang", "overtaken")}

    @property
    def under(self) -> dict[str, str]:
        """The part of an address that puts another page under these rules."""
        if not self.match:
            return {name: value for name, value in self.args.items() if name.startswith("rule.")}
        changed = {name: value for name, value in self.rules.items() if value != self.match.rules[name]}
        return {"match": self.match.id, **rules_in_address(changed)}

    def query(self, **changes: Any) -> str:
        return "?" + urlencode({**self.facts, **changes})

    def seat(self, position: int) -> int:
        return seat_at(position, self.first or 1, self.seats)

    def asked(self, ask: str, **facts: Any) -> Asked:
        return read_question({"game": self.game.name, "ask": ask, "rules": dict(self.rules), **facts})

    def answer(self, ask: str, **facts: Any) -> Answer:
        return answer(self.asked(ask, **facts))

    def choice(self, name: str, prompt: str, options: Sequence[Option], known: Any = None, told: str = "") -> str:
        """`known` is what the match already says. `told` names the fact where its label alone would not."""
        screen, value = Screen(name, prompt, options), self.args.get(name, str(known))
        chosen = next((option for option in options if option.value == value), None)
        if chosen is None or self.args.get("edit") == name:
            raise Unanswered(screen)
        self.answered.append((screen, f"{told}: {chosen.label}" if told else chosen.label))
        return chosen.value

    def agree_on(self, names: Sequence[str]) -> None:
        """Asks for house rules that no table assumes. A match has already put its own in the address."""
        for switch in (each for each in self.game.switches if each.name in names and not self.match):
            values = dict.fromkeys([*switch.choices, self.rules[switch.name]])
            options = [Option(str(value).lower(), self.translator.choice(switch.name, value)) for value in values]
            told = self.translator.say(f"switch.{switch.name}")
            self.choice(f"rule.{switch.name}", self.say(f"agreed.{switch.name}"), options, told=told)

    def sides(self, who: bool = False) -> list[Option]:
        # In Arabic, لنا answers "whose?" but not "who?".
        form = "We" if who and self.translator.rtl else "side"
        return [Option(side, self.translator.side(side, form), side) for side in self.translator.sides]

    def side(self, name: str, code: str, known: str | None = None, who: bool = True) -> Side:
        chosen = self.choice(name, self.say(code), self.sides(who), known, self.say(f"{code}.told"))
        return "a" if chosen == "a" else "b"

    def yes_or_no(self) -> list[Option]:
        return [Option("yes", self.say("yes")), Option("no", self.say("no"))]

    def whether(self, name: str, code: str, **values: Any) -> bool:
        told = self.say(f"{code}.told", **values)
        return self.choice(name, self.say(code, **values), self.yes_or_no(), told=told) == "yes"

    def form(self, name: str, fields: Sequence[Field], known: bool = False) -> dict[str, str]:
        """`known` takes the fields' own values without asking."""
        filled = [each._replace(value=self.args.get(each.name, each.value)) for each in fields]
        screen = Screen(name, self.say(name), fields=filled)
        sound = all(not each.options or each.value in [option.value for option in each.options] for each in filled)
        if self.args.get("edit") == name or not sound or not (known or all(f.name in self.args for f in fields)):
            raise Unanswered(screen)
        self.answered.append((screen, self.say(f"{name}.told", **{each.name: each.value for each in filled})))
        return {each.name: each.value for each in filled}

    def cards(
        self, name: str, prompt: str, piles: Sequence[Pile], deck: Sequence[Card], **how: Any
    ) -> list[list[Card]]:
        """The address holds piles between dashes, and their cards between dots."""
        screen = Screen(name, self.say(prompt), piles=piles, deck=deck, **how)
        if name not in self.args or self.args.get("edit") == name:
            raise Unanswered(screen)
        written = (self.args[name].split("-") + [""] * len(piles))[: len(piles)]
        picked = [[card for card in pile.split(".") if card] for pile in written]
        every = [card for pile in picked for card in pile]
        faults = list(pack_faults({name: [*screen.taken, *map(shown, every)]}, deck))[:5]
        if len(every) < screen.least or any(len(p) > pile.size for p, pile in zip(picked, piles, strict=True)):
            faults.append(Fault("pick_again", name))
        if faults:
            raise Unanswered(replace(screen, faults=faults))
        self.answered.append((screen, self.say(f"{prompt}.told")))
        return picked

    def screen_at_fault(self, refusal: Refusal) -> Screen:
        """Single taps cannot be impossible, so the fault is in the last cards or form."""
        screens = [screen for screen, _ in self.answered if not screen.options]
        if not screens:
            raise refusal
        return replace(screens[-1], faults=refusal.faults)
