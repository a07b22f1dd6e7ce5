"""A finished tournament's podium."""

from collections.abc import Mapping

from scoring.play.crests import Crest
from scoring.play.tournaments.phrases import Phrases
from scoring.printing.phrases import dotted
from scoring.printing.posters.wording import Named, Poster, Step
from scoring.wording.isolation import isolated


def podium(says: Phrases, crests: Mapping[str, Crest]) -> Poster | None:
    """None until there are champions."""
    translator, places = says.translator, says.progress.places
    if not places or not places[0]:
        return None

    def players(number: int) -> list[Named]:
        team = says.tournament.teams[number - 1]
        seats = zip(team.players, team.player_ids, strict=False)
        return [(name, crests.get(player or "")) for name, player in seats if name]

    def names(number: int) -> list[Named]:
        unnamed = not says.tournament.teams[number - 1].name
        return players(number) if unnamed and players(number) else [(says.team(number), None)]

    champions = names(places[0])
    return Poster(
        translator.lang,
        title=translator.say("tournament.place.1"),
        names=champions,
        members=[each for each in players(places[0]) if each not in champions],
        steps=[Step(place, names(team)) for place, team in enumerate(places, 1) if team],
        line=isolated(says.title),
        footer=dotted(translator.word(says.tournament.game, "game"), says.format),
    )
