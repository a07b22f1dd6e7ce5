"""A sheet as plain text, for a terminal."""

from referee.record import Record
from referee.seating import lineups
from referee.sheet import Sheet, agreed
from referee.sides import NOTHING, SIDES, Score
from scoring.formats.rulings import ruling_words
from scoring.formats.sheets import row_words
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
    sat = [record.players, *lineups(record)]
    for number, (hand, row) in enumerate(zip(record.hands, sheet.rows, strict=True), 1):
        lines += [INDENT + change for change in hands.substitutions(translator, sat[number - 1], sat[number])]
        translator = translator.seating(sat[number])
        lines += [INDENT + change for change in hands.rule_changes(translator, hand.get("rules", {}))]
        words = row_words(translator, hands.row_title(translator, hand), hand, row)
        figures = "" if "redeal" in hand else f"{row.points.a:>5}{row.points.b:>5}  {_totals(row.totals)}"
        lines.append(f"{number:>3} {figures:23} {words}")
        lines += [] if "redeal" in hand else [INDENT + translator.step(step) for step in row.ruling.steps]
        lines += [f"{INDENT}{translator.say('sheet.warning')}: {translator.step(step)}" for step in row.warnings]
        lines += [INDENT + isolated(hand["note"])] if "note" in hand else []
    for ruling in record.rulings:
        verdict = ruling_words(translator, record, ruling)[0]
        lines.append(f"{translator.say('sheet.number', number=ruling['hand'])}: {verdict}")
    totals = sheet.standing.totals
    lines += ["", hands.result(translator.seating(sat[-1]), agreed(sheet.standing, record.upcoming))]
    lines += hands.remarks(translator, record, sheet.standing)
    lines += [isolated(record.note)] if record.note else []
    lines += [] if sheet.standing.scoreless else [f"{translator.say('sheet.total')}: {totals.a}-{totals.b}"]
    return "\n".join(lines)


def _totals(totals: Score) -> str:
    return f"{totals.a:>5}-{totals.b:<5}"
