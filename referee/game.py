"""What a game must supply for its hands to be folded into a sheet."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from referee.rulings import Fault, Ruling, Step
from referee.sides import NOTHING, Score, Side
from referee.switches import Rules, Switch


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a match stands between two hands: all that the next hand depends on."""

    rules: Rules
    totals: Score
    dealer: int
    dealer_named: bool
    # No hand has been played, and the match began at 0-0.
    first_hand: bool
    hands: int = 0
    winner: Side | None = None
    # Why it ended: `target`, `stopped`, or one of the game's own reasons.
    ending: str | None = None

    @property
    def over(self) -> bool:
        """A match that was stopped may be over with no winner."""
        return self.ending is not None

    @property
    def scoreless(self) -> bool:
        """It ended with nothing written down, so there are no totals to show."""
        return self.over and not self.hands and self.totals == NOTHING


@dataclass(frozen=True, slots=True)
class Section:
    """A section of the rulebook. Answers and links cite its id, so an id is never renamed or removed."""

    id: str
    # `basics`, `bidding`, `play`, `projects`, `jokers`, `scoring` or `match`.
    chapter: str
    # The house rules that it covers. Each switch belongs to one section.
    switches: tuple[str, ...] = ()
    # Tables differ here, although no switch says how.
    disputed: bool = False


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    switches: tuple[Switch, ...]
    # The first preset is the default.
    presets: Mapping[str, Rules]
    # A TypedDict of the hand's fields.
    hand: type
    # The fields that describe a played hand, and the one among them that names the side that bought or bid.
    play_fields: tuple[str, ...]
    declarer: str
    # Each kind of redeal, and whether it moves the deal on.
    redeals: Mapping[str, bool]
    seats: Callable[[Rules], int]
    faults: Callable[[Any, Rules], Iterable[Fault]]
    score: Callable[[Any, Rules], Ruling]
    warnings: Callable[[Any, Standing], Iterable[Step]]
    # Whether some hand under these rules gives these points.
    gives: Callable[[Score, Rules], bool]
    # These two see the standing with the hand's points added, and its dealer and `first_hand` as they were.
    moves_deal: Callable[[Ruling, Standing], bool]
    early_win: Callable[[Ruling | None, Standing], tuple[Side, str] | None]
    # The results that a phone may look up while it has no connection.
    lookup: Callable[[Rules], Mapping[str, Any]]
    # The few facts that an entry form needs before anything is typed.
    prompts: Callable[[Rules], Mapping[str, Any]]
    # Where both sides begin a short match, if the game has one.
    short_start: int = 0
    # The fields that may be announced before a hand is played.
    announced: tuple[str, ...] = ()
    # What a hand will be remembered for, and by which side.
    feats: Callable[[Any, Ruling], Iterable[tuple[str, Side]]] = lambda hand, ruling: ()
    # The name of every feat, and of those that are told in an evening's summary.
    feat_names: tuple[str, ...] = ()
    highlights: tuple[str, ...] = ()
    # Whether a side that claims a foul, and is wrong, has itself fouled.
    punishes_false_claims: bool = False
    sections: tuple[Section, ...] = ()
    # The hands that win a match outright if they come first. A list of results gives only their points.
    first_hand_wins: tuple[Mapping[str, Any], ...] = ()

    def redeal_moves(self, kind: str, rules: Rules) -> bool:
        """Whether this redeal moves the deal on. A switch named `<kind>_deal` lets the table say so."""
        return self.redeals[kind] or rules.get(f"{kind}_deal") == "moves"

    @property
    def contract_field(self) -> str:
        """The field that names what was bought or bid."""
        return self.play_fields[0]

    @property
    def sizes(self) -> list[Rules]:
        """The fixed switches of each size of table, the usual one first."""
        fixed = {switch.name: switch.choices for switch in self.switches if switch.fixed}
        return [dict(zip(fixed, values, strict=True)) for values in product(*fixed.values())]

    def completed(self, stored: Rules) -> Rules:
        """Rules that an earlier release stored, with each switch added since at its old behaviour."""
        lacking = [switch for switch in self.switches if switch.name not in stored]
        return {**stored, **{each.name: each.default if each.before is None else each.before for each in lacking}}

    @property
    def default_preset(self) -> str:
        return next(iter(self.presets))

    def preset_of(self, rules: Rules) -> str | None:
        """The preset whose distinguishing switches these rules all share."""
        for preset in self.presets:
            if all(rules[name] == value for name, value in self.marks_of(preset).items()):
                return preset
        return None

    def marks_of(self, preset: str) -> Rules:
        """The switches in which the presets differ, at this preset's values."""
        rules = self.presets[preset]
        return {k: v for k, v in rules.items() if any(rival[k] != v for rival in self.presets.values())}
