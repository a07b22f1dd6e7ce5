"""A won match in one line, for its victory card and for the screens that announce it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from referee.games import GAMES
from referee.record import Record
from referee.sheet import Sheet, is_reported
from referee.sides import Side, other
from scoring.play.standings.feats import CLOSE, COMEBACK, ROUT, comeback, ends_on_paper, hand_feats, margin, played_rows
from scoring.wording.translator import Translator

# The most remarkable first. A match is told by the first that is true of it.
KINDS = (
    *("outright_comeback", "outright", "great_comeback", "last_feat", "whisker", "feats"),
    *("comeback", "nil", "seesaw", "rout", "led", "margin", "stopped"),
)
_UNREMARKABLE = ("led", "margin", "stopped")
# As a share of the target.
_GREAT_COMEBACK = 0.25
# Fewer rows may be a result that was copied from paper, which says nothing of how the match went.
_FEWEST_HANDS = 3
_SEESAW = 3


class Story(NamedTuple):
    kind: str
    # Its sentence, and that sentence's values.
    code: str
    values: dict[str, Any]

    def told(self, translator: Translator) -> str:
        """It names nobody, so that it can stand under the winners' names."""
        return translator.say(f"story.{self.code}", **self.values)

    @property
    def order(self) -> int:
        """Lower for the more remarkable."""
        return KINDS.index(self.kind)

    @property
    def remarkable(self) -> bool:
        return self.kind not in _UNREMARKABLE


def story_of(record: Record, sheet: Sheet) -> Story | None:
    """None unless somebody has won."""
    if sheet.standing.winner is None:
        return None
    if is_reported(record.stopped, sheet.standing):
        return Story("stopped", "reported", {})
    if sheet.standing.ending == "stopped":
        timed = (record.stopped or {}).get("winner") == "leader"
        return Story("stopped", "leader" if timed else "stopped", {})
    if ends_on_paper(record):
        return Story("margin", "margin", {"lead": margin(sheet)})
    return min(_true_of(record, sheet, sheet.standing.winner), key=lambda story: story.order)


def _true_of(record: Record, sheet: Sheet, winner: Side) -> Iterator[Story]:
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
    true = {
        "outright_comeback": ending != "target" and behind >= _GREAT_COMEBACK * target,
        "outright": ending != "target",
        "great_comeback": behind >= _GREAT_COMEBACK * target,
        "last_feat": last,
        "whisker": lead <= CLOSE * target,
        "comeback": behind >= COMEBACK * target,
        "feats": times,
        "nil": standing.totals.of(other(winner)) == 0 and not any(row.points.of(other(winner)) for _, row in rows),
        "seesaw": changes >= _SEESAW,
        "rout": lead >= ROUT * target,
        "led": whole and set(leaders[1:]) - {None} == {winner} and rows[0][1].totals.ahead == winner,
        "margin": True,
    }
    codes = {
        "outright": f"by_{ending}",
        "great_comeback": "comeback",
        "last_feat": f"last_{last}",
        "feats": f"with_{feat}",
    }
    values = {"behind": behind, "lead": lead, "times": times, "changes": changes, "ending": ending}
    return (Story(kind, codes.get(kind, kind), values) for kind, holds in true.items() if holds)
