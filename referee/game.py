"""What a game must supply for its hands to be folded into a sheet."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from referee.rulings import Fault, Ruling, Step
from referee.sides import Score, Side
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
    # Why it ended: `target`, or one of the game's own reasons.
    ending: str | None = None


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
