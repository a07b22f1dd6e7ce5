"""What each poster says. The server works this out, and leaves the drawing to another process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from referee.sides import Side, other
from scoring.play.crests import Crest
from scoring.play.matches.played import PlayedMatch
from scoring.play.matches.story import story_of
from scoring.play.standings.awards import Award
from scoring.play.standings.ratings import RANKS
from scoring.play.tournaments.phrases import Phrases
from scoring.printing.phrases import day, dotted, together
from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator

Named = tuple[str, Crest | None]
CUP = "rout"


class Step(NamedTuple):
    """One step of a podium."""

    place: int
    people: Sequence[Named]
    # Written on the step in place of its number. Partners share a place, so an evening's would run 1, 3, 5.
    about: str = ""

    @property
    def names(self) -> str:
        return dotted(*(name for name, _ in self.people))


@dataclass(frozen=True, slots=True)
class Poster:
    """Its parts, from the top."""

    lang: str
    # The award whose symbol it bears, or else the rank whose shield.
    award: str = ""
    rank: int | None = None
    title: str = ""
    names: Sequence[Named] = ()
    # The players of a team that has a name.
    members: Sequence[Named] = ()
    # The winners' total first.
    score: tuple[int, int] | None = None
    # The winners' step first. Their names are in `names`.
    steps: Sequence[Step] = ()
    # Whom the line is about, if not those above.
    caption: str = ""
    line: str = ""
    detail: str = ""
    footer: str = ""


def side_name(translator: Translator, played: PlayedMatch, side: Side) -> str:
    """Its team's name, or else its players'. Empty if it has neither."""
    return played.record.teams.get(side) or together(translator, played.players_of(side))


def victory(played: PlayedMatch, lang: str, us: Side = "a", in_tournament: bool = False) -> Poster | None:
    """None unless somebody has won. In a tournament, only those who take the cup are called champions."""
    translator, standing = Translator.of(played.record, lang, us), played.sheet.standing
    story, winner = story_of(played.record, played.sheet), standing.winner
    if story is None or winner is None:
        return None
    team, people = played.record.teams.get(winner), played.crested(winner)
    nameless = translator.say("poster.us" if winner == us else "poster.them")
    beaten = side_name(translator, played, other(winner))
    return Poster(
        lang,
        award=CUP,
        title=translator.say("tournament.match_winners" if in_tournament else "poster.winners"),
        names=[(team or nameless, None)] if team or not people else people,
        members=people if team else (),
        score=None if standing.scoreless else (standing.totals.of(winner), standing.totals.of(other(winner))),
        line=story.told(translator),
        detail=translator.say("poster.against", beaten=beaten) if beaten else "",
        footer=_footer(translator, played.when),
    )


def award(translator: Translator, name: str, held: Award, holders: Sequence[Named], group: str) -> Poster:
    return Poster(
        translator.lang,
        award=name,
        title=translator.say(f"award.{name}"),
        names=holders,
        line=translator.say(f"award_for.{name}", n=held["value"]),
        detail=isolated(group) if group else "",
        footer=_footer(translator, date.fromisoformat(held["day"])),
    )


def promotion(translator: Translator, rank: int, promoted: Sequence[Named], when: date | None) -> Poster:
    return Poster(
        translator.lang,
        rank=rank,
        title=translator.say("group.new_rank"),
        names=promoted,
        line=translator.say("poster.now_one" if len(promoted) == 1 else "poster.now_many", rank=RANKS[rank].name),
        footer=_footer(translator, when),
    )


def podium(says: Phrases, crests: Mapping[str, Crest]) -> Poster | None:
    """A tournament's. None until there are champions."""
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
        line=says.heading,
        footer=dotted(translator.word(says.tournament.game, "game"), says.format),
    )


def _footer(translator: Translator, when: date | None) -> str:
    return dotted(translator.word(translator.game, "game"), day(translator, when) if when else "")
