"""A sheet as plain text, for a terminal."""

from referee.record import Record
from referee.sheet import Sheet, agreed
from referee.sides import NOTHING, SIDES, Score
from scoring.formats.rulings import steps_of
from scoring.wording import hands
from scoring.wording.names import isolated
from scoring.wording.voice import Voice

INDENT = " " * 28


def sheet_text(record: Record, sheet: Sheet, voice: Voice) -> str:
    target = voice.say("sheet.target", target=sheet.standing.rules["target"])
    lines = [f"{voice.word(record.game, 'game')} · {voice.word(record.preset, 'preset')} · {target}"]
    for first, side in enumerate(SIDES):
        names = voice.word([name for name in record.players[first::2] if name], "name")
        lines.append(f"{side}: {voice.side(side)}" + (f" ({names})" if names else ""))
    lines += ["", f"{'#':>3} {'a':>5}{'b':>5}  {voice.say('sheet.total'):^11}"]
    if record.start != NOTHING:
        lines.append(f"{'':14}  {_totals(record.start)} {voice.say('sheet.start')}")
    for number, (hand, row) in enumerate(zip(record.hands, sheet.rows, strict=True), 1):
        lines += [INDENT + change for change in hands.rule_changes(voice, hand.get("rules", {}))]
        words = [hands.title(voice, hand), *hands.details(voice, hand), hands.outcome(voice, hand, row.ruling)]
        words += [] if row.counted else [voice.say("sheet.not_counted")]
        figures = "" if "redeal" in hand else f"{row.points.a:>5}{row.points.b:>5}  {_totals(row.totals)}"
        lines.append(f"{number:>3} {figures:23} {' · '.join(filter(None, words))}")
        lines += [] if "redeal" in hand else [INDENT + voice.step(step) for step in row.ruling.steps]
        lines += [f"{INDENT}{voice.say('sheet.warning')}: {voice.step(step)}" for step in row.warnings]
        lines += [INDENT + isolated(hand["note"])] if "note" in hand else []
    for ruling in record.rulings:
        lines.append(f"{voice.say('sheet.number', number=ruling['hand'])}: {voice.step(steps_of(ruling)[0])}")
    totals = sheet.standing.totals
    lines += ["", hands.result(voice, agreed(sheet.standing, record.upcoming))]
    return "\n".join([*lines, f"{voice.say('sheet.total')}: {totals.a}-{totals.b}"])


def _totals(totals: Score) -> str:
    return f"{totals.a:>5}-{totals.b:<5}"
