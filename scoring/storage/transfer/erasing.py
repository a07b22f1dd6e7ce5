"""Merges two players, and erases a player, a match, a tournament or a group. Each is one transaction."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, exists, select

from referee.rulings import Fault, Refusal
from scoring.play.matches.locking import lock
from scoring.play.matches.match import Match
from scoring.play.refusals import NotFound
from scoring.play.tournaments.hall import Run
from scoring.storage.database import db
from scoring.storage.disk import leave_no_trace
from scoring.storage.diwaniyas import holding, is_diwaniya
from scoring.storage.evenings.store import BEGUN, must_find, store
from scoring.storage.groups.standings import uncount
from scoring.storage.keepers import leave_table, revoke, shut_out
from scoring.storage.matches.seats import matches_seating, players_by_match
from scoring.storage.matches.writing import delete_matches, revise
from scoring.storage.models import evenings, groups, matches, players, tournaments
from scoring.storage.players import former_names, group_names, pass_on_crests, remember_names
from scoring.storage.transfer.reseating import forget_unless_named, in_matches, in_rosters, in_tournaments


def shared_matches(group_id: str, one: str, another: str) -> Sequence[str]:
    return matches_seating([one, another], matches.c.group_id == group_id, BEGUN)


def merge_players(group_id: str, gone: str, heir: str) -> None:
    """Everything that `gone` played becomes his heir's."""
    with holding(group_id):
        if gone == heir or shared_matches(group_id, gone, heir):
            raise Refusal(Fault("players_sat_together"))
        name, former = group_names(group_id).get(gone, ""), former_names([group_id]).get(gone, [])
        _replace_player(group_id, gone, heir)
        remember_names(heir, [*former, name])


def erase_player(group_id: str, player: str) -> None:
    """His matches stay, with his seat unnamed."""
    with holding(group_id):
        _replace_player(group_id, player, None)


def _replace_player(group_id: str, old: str, new: str | None) -> None:
    # Another keeper may have erased either of them.
    if not {old, new or old} <= group_names(group_id).keys():
        raise NotFound("no_such_player")
    in_tournaments(group_id, old, new)
    in_rosters(group_id, old, new)
    his = [match_id for match_id, named in players_by_match(matches.c.group_id == group_id).items() if old in named]
    in_matches(group_id, his, {old: new})
    pass_on_crests({old: new} if new else {})
    db.session.execute(delete(players).where(players.c.id == old))
    leave_no_trace()


def delete_match(match: Match) -> None:
    """An evening goes with its last match, unless people are waiting to play. So does an unnamed group."""
    with holding(match.group_id):
        uncount(match.group_id, [match.id])
        leave_table(match)
        delete_matches((matches.c.id == match.id) & (matches.c.group_id == match.group_id))
        evening = must_find(match.evening_id)
        if not (evening.roster.get("guests") and evening.going):
            delete_empty_evenings(evenings.c.id == evening.id)
        if not is_diwaniya(match.group_id):
            # Nobody keeps a list of an unnamed group's players, so a name would stay for ever, unseen.
            forget_unless_named(match.group_id, group_names(match.group_id))
            delete_if_empty(match.group_id)
        leave_no_trace()


def delete_tournament(run: Run, phone: str) -> None:
    """A diwaniya keeps the matches, as an evening that is over. Any other tournament takes them with it."""
    if not is_diwaniya(run.group_id):
        delete_group(run.group_id)
        return
    with holding(run.group_id):
        end_tournament(run.id, run.evening_id, run.group_id, phone)


def end_tournament(tournament_id: str, evening_id: str, group_id: str, *spared: str) -> None:
    """Its matches stay, unlocked, as an evening that is over."""
    revoke(tournament_id)
    db.session.execute(delete(tournaments).where(tournaments.c.id == tournament_id))
    store(evening_id, roster={}, closed=True, revision=evenings.c.revision + 1)
    locked = matches.c.evening_id == evening_id, matches.c.setup["locked"].as_string().is_not(None)
    revise(db.session.scalars(select(matches.c.id).where(*locked)).all(), lock(None))
    # Unlocked sheets must not be left open to whoever once held a table's card.
    shut_out(group_id, evening_id, None, *spared)


def delete_group(group_id: str) -> None:
    with holding(group_id):
        delete_matches(matches.c.group_id == group_id)
        delete_empty_evenings(evenings.c.group_id == group_id)
        delete_if_empty(group_id)
        leave_no_trace()


def delete_empty_evenings(which: ColumnElement[bool]) -> None:
    """A tournament goes with its evening."""
    empty = select(evenings.c.id).where(which, ~exists().where(matches.c.evening_id == evenings.c.id)).correlate(None)
    revoke(*db.session.scalars(select(tournaments.c.id).where(tournaments.c.evening_id.in_(empty))))
    revoke(*db.session.scalars(delete(evenings).where(evenings.c.id.in_(empty)).returning(evenings.c.id)).all())


def delete_if_empty(group_id: str) -> None:
    empty = delete(groups).where(groups.c.id == group_id, ~exists().where(evenings.c.group_id == group_id))
    revoke(*db.session.scalars(empty.returning(groups.c.id)).all())
