"""A sheet as plain text, for a terminal."""

from referee.record import Record
from referee.sheet import Sheet, agreed
from referee.sides import NOTHING, SIDES, Score
from scoring.formats.rulings import steps_of
from scoring.wording import hands
from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator

INDENT = " " * 28


def sheet_text(record: Record, sheet: Sheet, translator: Translator) -> str:
    target = translator.say("sheet.target", target=sheet.standing.rules["target"])
    lines = [f"{translator.word(record.game, 'game')} · {translator.word(record.preset, 'preset')} · {target}"]
    for first, side in enumerate(SIDES):
        names = translator.word([name for name in record.players[first::2] if name], "name")
        lines.append(f"{side}: {translator.side(side)}" + (f" ({names})" if names else ""))
    lines += ["", f"{'#':>3} {'a':>5}{'b':>5}  {translator.say('sheet.total'):^11}"]
    if record.start != NOTHING:
        lines.append(f"{'':14}  {_totals(record.start)} {translator.say('sheet.start')}")
    for number, (hand, row) in enumerate(zip(record.hands, sheet.rows, strict=True), 1):
        lines += [INDENT + change for change in hands.rule_changes(translator, hand.get("rules", {}))]
        words = [
            hands.row_title(translator, hand),
            *hands.details(translator, hand),
            hands.outcome(translator, hand, row.ruling),
        ]
        words += [] if row.counted else [translator.say("sheet.not_counted")]
        figures = "" if "redeal" in hand else f"{row.points.a:>5}{row.points.b:>5}  {_totals(row.totals)}"
        lines.append(f"{number:>3} {figures:23} {' · '.join(filter(None, words))}")
        lines += [] if "redeal" in hand else [INDENT + translator.step(step) for step in row.ruling.steps]
        lines += [f"{INDENT}{translator.say('sheet.warning')}: {translator.step(step)}" for step in row.warnings]
        lines += [INDENT + isolated(hand["note"])] if "note" in hand else []
    for ruling in record.rulings:
        lines.append(f"{translator.say('sheet.number', number=ruling['hand'])}: {translator.step(steps_of(ruling)[0])}")
    totals = sheet.standing.totals
    lines += ["", hands.result(translator, agreed(sheet.standing, record.upcoming))]
    lines += hands.stop_reason(translator, record.stopped) if sheet.standing.ending == "stopped" else []
    lines += [isolated(record.note)] if record.note else []
    return "\n".join([*lines, f"{translator.say('sheet.total')}: {totals.a}-{totals.b}"])


def _totals(totals: Score) -> str:
    return f"{totals.a:>5}-{totals.b:<5}"
