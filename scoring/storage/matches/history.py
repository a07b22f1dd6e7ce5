"""A match's entries as the API gives them and as players read them."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from referee.sides import Score
from scoring.formats.rulings import steps_of
from scoring.play.matches.entries import CORRECTIONS, Entry
from scoring.storage.groups.players import names_of
from scoring.storage.matches.writing import entries_of
from scoring.wording import hands
from scoring.wording.translator import Translator


def history(match_id: str, translator: Translator) -> list[dict[str, Any]]:
    told = []
    for entry in entries_of(match_id):
        before, after = _named(entry.before), _named(entry.after)
        told.append(
            {
                "revision": entry.revision,
                "kind": entry.kind,
                "at": datetime.fromtimestamp(entry.made_at, UTC).isoformat(timespec="seconds"),
                "hand": entry.number,
                "before": before,
                "after": after,
                "text": translator.say(f"entry.{entry.kind}", number=entry.number),
                "before_text": _state_text(before, translator),
                "after_text": _state_text(after, translator),
            }
        )
    return told


def corrections(match_id: str, translator: Translator) -> list[str]:
    """One line for each correction, saying what stood before."""
    return [entry_text(entry, translator) for entry in entries_of(match_id) if entry.kind in CORRECTIONS]


def entry_text(entry: Entry, translator: Translator) -> str:
    before, after = _state_text(_named(entry.before), translator), _state_text(_named(entry.after), translator)
    told = translator.say("entry.was_now", before=before, after=after) if before and after else before or after
    return translator.say(f"entry.{entry.kind}", number=entry.number) + (f": {told}" if told else "")


def _named(state: Any) -> Any:
    if not state or "seats" not in state:
        return state
    names = names_of(state["seats"])
    return {k: v for k, v in state.items() if k != "seats"} | {"players": [names.get(p, "") for p in state["seats"]]}


def _state_text(state: Any, translator: Translator) -> str:
    return " · ".join(filter(None, _state_words(state or {}, translator)))


def _state_words(state: dict[str, Any], translator: Translator) -> Iterator[str]:
    if "steps" in state:
        yield translator.step(steps_of(state)[0])
    elif "hand" in state:
        yield hands.title(translator, state["hand"])
        yield from hands.details(translator, state["hand"])
        yield "" if "redeal" in state["hand"] else hands.points(translator, Score.read(state["points"]))
    elif "bid" in state:
        yield hands.title(translator, state)
    if "totals" in state:
        yield hands.points(translator, Score.read(state["totals"]))
    if "start" in state:
        yield f"{translator.say('sheet.start')} {hands.points(translator, Score.read(state['start']))}"
    yield translator.word(list(state.get("teams", {}).values()), "name")
    yield translator.word([name for name in state.get("players", ()) if name], "name")
    yield from hands.rule_changes(translator, state.get("rules", {}))
    if "dealer" in state:
        yield f"{translator.say('dealer')} {translator.seat(state['dealer'])}"
