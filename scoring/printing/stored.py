"""Stored matches, ready to print. Their sheets are the saved ones: nothing is scored again."""

from referee.sides import Side
from scoring.play.days import moment_of
from scoring.play.matches.match import Match
from scoring.play.matches.played import PlayedMatch, Session
from scoring.storage.evenings.store import must_find, sheets_of
from scoring.storage.matches.history import corrections
from scoring.wording.translator import Translator


def stored_match(match: Match, zone: str, lang: str | None = None, us: Side = "a") -> PlayedMatch:
    """With a language, its corrections are read too."""
    record = match.record
    return PlayedMatch(
        record,
        match.sheet,
        when=moment_of(match.setup["played_at"], match.created_at, zone),
        stored=match.lineups,
        table=match.table_number,
        corrections=tuple(corrections(match, Translator.of(record, lang, us))) if lang else (),
        changed=tuple(number for number, line in enumerate(match.lines, 1) if line.changed),
        crests=match.crests,
    )


def stored_session(evening_id: str, lang: str | None = None, us: Side = "a") -> Session:
    evening = must_find(evening_id)
    matches = tuple(stored_match(match, evening.zone, lang, us) for match in sheets_of(evening))
    return Session(matches, evening.name, moment_of(None, evening.created_at, evening.zone))
