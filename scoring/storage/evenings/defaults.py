"""What a phone's next match would be unless it is told otherwise: its group, its table and its rules."""

from sqlalchemy import exists, select

from referee.game import Game
from scoring.play.evenings.evening import Evening
from scoring.play.evenings.next_match import Terms
from scoring.play.matches.match import Match, is_empty
from scoring.storage.database import db
from scoring.storage.diwaniyas import diwaniyas_of, find_group
from scoring.storage.evenings.store import evenings_of_phone, going_evening
from scoring.storage.keepers import keeps, keeps_evening, scored_on
from scoring.storage.matches.store import heads_from
from scoring.storage.models import imported_matches, keepers, matches


def terms_at_table(phone: str, game: Game, evening: Evening, table: int) -> Terms:
    """As this table, or else another, played the game tonight; or else as its group does."""
    tonight = [match for match in evening.matches if match.game is game]
    like = max(tonight, key=lambda match: (match.table_number == table, match.created_at), default=None)
    return Terms.of(like) if like else _group_terms(phone, game, evening.group_id)


def usual_terms(phone: str, game: Game) -> Terms:
    """How a match started from the home page would be played."""
    if evening := going_evening(phone):
        return terms_at_table(phone, game, evening, own_table(phone, evening))
    return _group_terms(phone, game, usual_group(phone))


def _group_terms(phone: str, game: Game, group_id: str | None) -> Terms:
    group = find_group(group_id) if group_id else None
    like = _last_casual(phone, game.name)
    if group and group.rules.get(game.name):
        return Terms(group.rules_for(game), True, like)
    return Terms.of(like) if like else Terms(game.presets[game.default_preset], False, None)


def _last_casual(phone: str, game: str | None = None) -> Match | None:
    """The match that the phone last began, whatever it has corrected or brought in since.

    A tournament's says nothing of how its own table plays.
    """
    from_file = exists().where(imported_matches.c.match_id == matches.c.id, imported_matches.c.former.is_(None))
    standing = matches.c.standing
    on_paper = (standing["hands"].as_integer() == 0) & standing["ending"].as_string().is_not(None)
    query = select(matches).where(scored_on(phone), *([matches.c.game == game] if game else []))
    last = db.session.execute(query.order_by(from_file, on_paper, matches.c.created_at.desc()).limit(1)).all()
    return next((match for match in heads_from(last) if not match.setup["locked"]), None)


def usual_group(phone: str) -> str | None:
    """The diwaniya that this phone last played in or made, or else its unnamed group. Never the demonstration."""
    evenings = [each for each in evenings_of_phone(phone, 1) if not each.closed]
    played = [each.group_id for each in (*evenings, _last_casual(phone)) if each and keeps(phone, each.group_id)]
    named = {group.id: group for group in diwaniyas_of(phone)}
    likely = [*(each for each in played if each in named), *named, *played]
    return next((each for each in likely if each not in named or not named[each].invented), None)


def handed_tables(phone: str, evening_id: str) -> list[int]:
    """The tables at which this phone holds a match, the one last played at first."""
    held = select(matches.c.table_number).join(keepers, keepers.c.kept_id == matches.c.id)
    held = held.where(keepers.c.phone == phone, matches.c.evening_id == evening_id)
    return list(dict.fromkeys(db.session.scalars(held.order_by(matches.c.changed_at.desc()))))


def own_table(phone: str, evening: Evening) -> int:
    """A match that another phone is scoring is never pushed off its table, and a guest has only his own."""
    if not keeps_evening(phone, evening.id) and (handed := handed_tables(phone, evening.id)):
        return handed[0]
    tables = sorted(evening.tables.values(), key=lambda match: -match.changed_at)
    mine = [match for match in tables if keeps(phone, match.id)]
    idle = [match for match in tables if match.standing.over or is_empty(match)]
    return next((match.table_number for match in (*mine, *idle)), evening.free_table)
