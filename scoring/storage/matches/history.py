"""A match's entries as the API gives them and as players read them."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from referee.sides import SIDES, Score
from scoring.formats.rulings import steps_of
from scoring.play.matches.entries import CORRECTIONS, Entry
from scoring.play.matches.match import Match
from scoring.storage.matches.writing import entries_of
from scoring.storage.players import names_of
from scoring.wording import hands
from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator


def history(match_id: str, translator: Translator) -> list[dict[str, Any]]:
    return [
        {
            "revision": entry.revision,
            "kind": entry.kind,
            "at": datetime.fromtimestamp(entry.made_at, UTC).isoformat(timespec="seconds"),
            "by": entry.by,
            "hand": entry.number,
            "before": _named(entry.before),
            "after": _named(entry.after),
            "text": _title(entry, translator),
            "before_text": _state_text(entry.before, translator),
            "after_text": _state_text(entry.after, translator),
        }
        for entry in entries_of(match_id)
    ]


def _title(entry: Entry, translator: Translator) -> str:
    restored = "restored_totals" if entry.place is None else "restored_correction" if entry.before else "restored_hand"
    return translator.say(f"entry.{restored if entry.kind == 'restore' else entry.kind}", number=entry.number)


def corrections(match: Match, translator: Translator) -> list[str]:
    """One line for each correction, saying what stood before. Hands have the numbers that they have now."""
    made = [entry for entry in entries_of(match.id) if entry.kind in CORRECTIONS]
    amended = {entry.place for entry in made if entry.kind == "amend"}
    rescored = [number for number, line in enumerate(match.lines, 1) if line.changed and line.place not in amended]
    return [
        *(_with_states(_correction_title(match, entry, translator), entry, translator) for entry in made),
        *(translator.say("entry.rescored_hand", number=number) for number in rescored),
    ]


def _correction_title(match: Match, entry: Entry, translator: Translator) -> str:
    number = entry.place and match.number_of(entry.place)
    if number or entry.place is None:
        return _title(replace(entry, number=number), translator)
    earlier = sum(line.place < entry.place for line in match.lines)
    where = translator.say("entry.after_hand", number=earlier) if earlier else translator.say("entry.at_start")
    return translator.say(f"entry.gone.{entry.kind}", where=where)


def deed_text(entry: Entry, translator: Translator) -> str:
    """What an undo or a redo of this entry is about, in a few words."""
    friendly = entry.kind == "setup" and entry.after.keys() == {"friendly"}
    return translator.say("deed.friendly" if friendly else f"deed.{entry.deed}", number=entry.number)


def entry_text(entry: Entry, translator: Translator) -> str:
    return _with_states(_title(entry, translator), entry, translator)


def _with_states(title: str, entry: Entry, translator: Translator) -> str:
    before, after = _state_text(entry.before, translator), _state_text(entry.after, translator)
    states = translator.say("entry.was_now", before=before, after=after) if before and after else before or after
    return f"{title}: {states}" if states else title


def _named(state: Any) -> Any:
    if not state or "seats" not in state:
        return state
    names = names_of(state["seats"])
    return {k: v for k, v in state.items() if k != "seats"} | {"players": [names.get(p, "") for p in state["seats"]]}


def _state_text(state: Any, translator: Translator) -> str:
    return " · ".join(filter(None, _state_words(_named(state) or {}, translator)))


def _state_words(state: dict[str, Any], translator: Translator) -> Iterator[str]:
    if "steps" in state:
        yield translator.step(steps_of(state)[0])
    elif "hand" in state:
        yield hands.title(translator, state["hand"])
        yield from hands.details(translator, state["hand"])
        yield "" if "redeal" in state["hand"] else hands.points(translator, Score.read(state["points"]))
    elif "bid" in state:
        yield hands.title(translator, state)
    if "stopped" in state:
        winner = state["stopped"].get("winner")
        how = "" if winner in SIDES else "_leader" if winner else "_nobody"
        yield translator.say(f"entry.won_by{how}", side=winner)
        yield from hands.stop_reason(translator, state["stopped"])
    if "friendly" in state:
        yield translator.say("friendly.is" if state["friendly"] else "friendly.counts")
    if "locked" in state:
        yield translator.say(f"entry.locked.{state['locked'] or 'open'}")
    yield (state.get("played_at") or "")[:10]
    yield isolated(state["note"]) if state.get("note") else ""
    if "totals" in state:
        yield hands.points(translator, Score.read(state["totals"]))
    if "start" in state:
        yield f"{translator.say('sheet.start')} {hands.points(translator, Score.read(state['start']))}"
    yield translator.word(list(state.get("teams", {}).values()), "name")
    yield translator.word([name for name in state.get("players", ()) if name], "name")
    yield from hands.rule_changes(translator, state.get("rules", {}))
    if "dealer" in state:
        yield f"{translator.say('dealer')} {translator.seat(state['dealer'])}"
