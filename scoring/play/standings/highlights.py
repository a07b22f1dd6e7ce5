"""The moments that an evening's summary tells, as numbers and codes."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.games import GAMES
from referee.sides import Side
from scoring.play.matches.played import PlayedMatch
from scoring.play.standings.feats import BIG_HAND, CLOSE, COMEBACK, biggest_hands, comeback, hand_feats, margin


@dataclass(frozen=True, slots=True)
class Highlight:
    kind: str
    # These two count from 1.
    match: int
    hand: int | None
    side: Side
    points: int


def highlights(matches: Sequence[PlayedMatch]) -> list[Highlight]:
    """Games are compared by shares of their targets, since their points differ in size."""
    comebacks, closest, biggest, feats = [], [], [], []
    for number, played in enumerate(matches, 1):
        record, sheet = played.record, played.sheet
        if record.friendly:
            continue
        target, winner = sheet.standing.rules["target"], sheet.standing.winner
        if back := comeback(record, sheet):
            comebacks.append((back.size / target, Highlight("comeback", number, None, back.side, back.size)))
        if winner and sheet.standing.ending == "target":
            closest.append((-margin(sheet) / target, Highlight("closest", number, None, winner, margin(sheet))))
        told = (feat for feat in hand_feats(record, sheet) if feat.name in GAMES[record.game].highlights)
        feats += [Highlight(feat.name, number, feat.hand, feat.side, feat.size) for feat in told]
        biggest += [
            (gain.size / target, Highlight("biggest", number, gain.hand, gain.side, gain.size))
            for gain in biggest_hands(record, sheet)
        ]
    with_feats = {(feat.match, feat.hand) for feat in feats}
    big = [each for each in _best(biggest, BIG_HAND) if (each.match, each.hand) not in with_feats]
    return [*_best(comebacks, COMEBACK), *feats, *big, *_best(closest, -CLOSE)]


def _best(rated: Sequence[tuple[float, Highlight]], least: float) -> list[Highlight]:
    return [highlight for rating, highlight in sorted(rated, key=lambda each: -each[0])[:1] if rating >= least]
