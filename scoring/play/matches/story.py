"""A won match in one line, for its victory card and for the screens that announce it."""

from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from referee.games import GAMES
from referee.record import Record
from referee.sheet import Sheet, is_reported
from referee.sides import Side, other
from scoring.play.standings.feats import CLOSE, COMEBACK, ROUT, comeback, ends_on_paper, hand_feats, margin, played_rows
from scoring.wording.translator import Translator

_UNREMARKABLE = ("led", "margin", "stopped", "leader", "reported")
# As a share of the target.
_GREAT_COMEBACK = 0.25
# Fewer rows may be a result that was copied from paper, which says nothing of how the match went.
_FEWEST_HANDS = 3
_SEESAW = 3


class Story(NamedTuple):
    # Its sentence, and that sentence's values.
    code: str
    values: dict[str, Any]
    # Among remarkable stories, lower for the more so.
    order: int = 0

    def told(self, translator: Translator) -> str:
        """It names nobody, so that it can stand under the winners' names."""
        return translator.say(f"story.{self.code}", **self.values)

    @property
    def remarkable(self) -> bool:
        return self.code not in _UNREMARKABLE


def story_of(record: Record, sheet: Sheet) -> Story | None:
    """None unless somebody has won."""
    if sheet.standing.winner is None:
        return None
    if is_reported(record.stopped, sheet.standing):
        return Story("reported", {})
    if sheet.standing.ending == "stopped":
        timed = (record.stopped or {}).get("winner") == "leader"
        return Story("leader" if timed else "stopped", {})
    if ends_on_paper(record):
        return Story("margin", {"lead": margin(sheet)})
    return _most_remarkable(record, sheet, sheet.standing.winner)


def _most_remarkable(record: Record, sheet: Sheet, winner: Side) -> Story:
    standing, rows, lead = sheet.standing, played_rows(sheet), margin(sheet)
    target, ending = standing.rules["target"], str(standing.ending)
    behind = back.size if (back := comeback(record, sheet)) else 0
    feats = [
        feat for feat in hand_feats(record, sheet) if feat.side == winner and feat.name in GAMES[record.game].highlights
    ]
    counted = sum(row.counted for row in sheet.rows)
    last = next((feat.name for feat in feats if feat.hand == counted), None)
    feat, times = next(iter(Counter(feat.name for feat in feats).most_common(1)), (None, 0))
    leaders = [record.start.ahead, *(row.totals.ahead for row in sheet.rows if row.counted)]
    led = [(leader, number) for number, leader in enumerate(leaders) if leader]
    changes = sum(one != another and number in dict(rows) for (one, _), (another, number) in pairwise(led))
    whole = len(rows) >= _FEWEST_HANDS and not any(record.start)
    # A match is told by the first that is true of it.
    stories = [
        ("outright_comeback", ending != "target" and behind >= _GREAT_COMEBACK * target),
        (f"by_{ending}", ending != "target"),
        ("comeback", behind >= _GREAT_COMEBACK * target),
        (f"last_{last}", last),
        ("whisker", lead <= CLOSE * target),
        (f"with_{feat}", times),
        ("comeback", behind >= COMEBACK * target),
        ("nil", standing.totals.of(other(winner)) == 0 and not any(row.points.of(other(winner)) for _, row in rows)),
        ("seesaw", changes >= _SEESAW),
        ("rout", lead >= ROUT * target),
        ("led", whole and set(leaders[1:]) - {None} == {winner} and rows[0][1].totals.ahead == winner),
        ("margin", True),
    ]
    values = {"behind": behind, "lead": lead, "times": times, "changes": changes, "ending": ending}
    return next(Story(code, values, order) for order, (code, holds) in enumerate(stories) if holds)
