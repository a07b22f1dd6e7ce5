"""A match's entries as the API gives them and as players read them."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from referee.sides import Score
from scoring.book.players import names_of
from scoring.book.writing import Entry, entries_of
from scoring.formats.rulings import steps_of
from scoring.wording import hands
from scoring.wording.voice import Voice

# What the scoresheet lists as corrections.
CORRECTIONS = ("amend", "remove", "restore", "rescore")


def history(match_id: str, voice: Voice) -> list[dict[str, Any]]:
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
                "text": voice.say(f"entry.{entry.kind}", number=entry.number),
                "before_text": _state_text(before, voice),
                "after_text": _state_text(after, voice),
            }
        )
    return told


def corrections(match_id: str, voice: Voice) -> list[str]:
    """One line for each correction, saying what stood before."""
    return [entry_text(entry, voice) for entry in entries_of(match_id) if entry.kind in CORRECTIONS]


def entry_text(entry: Entry, voice: Voice) -> str:
    before, after = _state_text(_named(entry.before), voice), _state_text(_named(entry.after), voice)
    told = voice.say("entry.was_now", before=before, after=after) if before and after else before or after
    return voice.say(f"entry.{entry.kind}", number=entry.number) + (f": {told}" if told else "")


def _named(state: Any) -> Any:
    if not state or "seats" not in state:
        return state
    names = names_of(state["seats"])
    return {k: v for k, v in state.items() if k != "seats"} | {"players": [names.get(p, "") for p in state["seats"]]}


def _state_text(state: Any, voice: Voice) -> str:
    return " · ".join(filter(None, _state_words(state or {}, voice)))


def _state_words(state: dict[str, Any], voice: Voice) -> Iterator[str]:
    if "steps" in state:
        yield voice.step(steps_of(state)[0])
    elif "hand" in state:
        yield hands.title(voice, state["hand"])
        yield from hands.details(voice, state["hand"])
        yield "" if "redeal" in state["hand"] else hands.points(voice, Score.read(state["points"]))
    elif "bid" in state:
        yield hands.title(voice, state)
    if "totals" in state:
        yield hands.points(voice, Score.read(state["totals"]))
    if "start" in state:
        yield f"{voice.say('sheet.start')} {hands.points(voice, Score.read(state['start']))}"
    yield voice.word(list(state.get("teams", {}).values()), "name")
    yield voice.word([name for name in state.get("players", ()) if name], "name")
    yield from hands.rule_changes(voice, state.get("rules", {}))
    if "dealer" in state:
        yield f"{voice.say('dealer')} {voice.seat(state['dealer'])}"
