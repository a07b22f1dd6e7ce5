"""The invented diwaniya's tournament: its groups are over, and the quarter-finals are at the tables."""

from itertools import zip_longest
from random import Random

from referee.games import GAMES
from scoring.formats.tournaments import Result, Team, Tournament
from scoring.play.invented import invented_match
from scoring.play.matches.changes import add_hand
from scoring.play.tournaments import changes
from scoring.play.tournaments.hall import Run, new_hall
from scoring.storage.database import new_id, transaction
from scoring.storage.matches import writing
from scoring.storage.matches.store import find_head
from scoring.storage.tournaments.store import create_tournament, must_find, tournaments_of
from scoring.storage.tournaments.writing import Asker, sheet_for, write
from scoring.wording.translator import Translator

_GAME, _TABLES, _HANDS_PLAYED = GAMES["baloot"], 3, 4


def demonstration_tournament(group_id: str, lang: str) -> Run:
    """The group's latest tournament, which is made if it has none."""
    found = tournaments_of(group_id, 1)
    return must_find(found[0].id if found else _invent(group_id, Translator(lang)))


@transaction()
def _invent(group_id: str, translator: Translator) -> str:
    chance, seats = Random(16), _GAME.seats(rules := _GAME.presets[_GAME.default_preset])
    # The diwaniya's own players make the first pairs. The rest are guests.
    players = translator.say("demo.players").split()
    pairs = zip(players[::2], players[1::2], strict=False)
    teams = tuple(Team(name, pair or ()) for name, pair in zip_longest(translator.say("demo.teams").split("|"), pairs))
    terms = (_GAME.name, _GAME.default_preset, rules, teams, translator.say("demo.tournament"))
    tournament = Tournament(*terms, groups=4, advance=2, third_place=True)
    its_id = create_tournament(tournament, new_hall(_TABLES, drawn=True), group_id=group_id)
    for fixture in must_find(its_id).progress.fixtures.values():
        totals = invented_match(chance, _GAME.name, [""] * seats, [0] * seats)[1].standing.totals
        write(its_id, Asker("organiser"), changes.enter_result, Result("groups", fixture.teams, (totals,)))
    run = write(its_id, Asker("organiser"), changes.start)
    for key in run.hall["sittings"]:
        match = find_head(sheet_for(run, key, Asker("table")) or "")
        assert match
        for hand in invented_match(chance, _GAME.name, [""] * seats, [0] * seats)[0].hands[:_HANDS_PLAYED]:
            match = writing.write(match.id, writing.Request(match.revision, new_id()), add_hand(hand)).match
    return its_id
