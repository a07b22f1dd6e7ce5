"""Sheets and refusals as the API and the command line give them."""

from typing import Any

from referee.record import Hand, Record
from referee.rulings import Refusal, Step
from referee.sheet import Row, Sheet
from scoring.wording import hands
from scoring.wording.translator import Translator


def write_sheet(record: Record, sheet: Sheet, translator: Translator) -> dict[str, Any]:
    standing = sheet.standing
    return {
        "totals": standing.totals.as_dict(),
        "winner": standing.winner,
        "ending": standing.ending,
        "next_dealer": None if standing.over else record.upcoming.get("dealer", standing.dealer),
        "hands": [_write_row(row, translator) for row in sheet.rows],
    }


def _write_row(row: Row, translator: Translator) -> dict[str, Any]:
    return {
        "points": row.points.as_dict(),
        "totals": row.totals.as_dict(),
        "dealer": row.dealer,
        "counted": row.counted,
        "outcome": row.ruling.outcome,
        "steps": [write_step(step, translator) for step in row.ruling.steps],
        "warnings": [write_step(step, translator) for step in row.warnings],
    }


def row_words(translator: Translator, title: str, hand: Hand, row: Row) -> str:
    """A hand in one line, without its figures and its note."""
    uncounted = "" if row.counted else translator.say("sheet.not_counted")
    words = [title, *hands.details(translator, hand), hands.outcome(translator, hand, row.ruling), uncounted]
    return " · ".join(filter(None, words))


def write_step(step: Step, translator: Translator) -> dict[str, Any]:
    return {"code": step.code, "text": translator.step(step), "points": step.points.as_dict(), "switch": step.switch}


def write_refusal(refusal: Refusal, translator: Translator) -> dict[str, Any]:
    errors = [{"code": f.code, "text": translator.fault(f), "hand": f.hand, "field": f.field} for f in refusal.faults]
    return {"errors": errors}
