"""What standings say. The server works this out, and leaves the drawing to another process."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from babel.dates import format_date

from scoring.play.crests import Crest
from scoring.play.standings.awards import AWARDS
from scoring.play.standings.ledger import Ledger, ladder
from scoring.play.standings.periods import Period
from scoring.play.standings.places import Place
from scoring.printing.phrases import dotted, together
from scoring.printing.posters.wording import Step
from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator

# In a picture or a text. A PDF has everyone.
MOST_PLACES = 20
# With more who are level, only the table says who they all are.
MOST_LEADERS, _MOST_RUNNERS_UP = 6, 3


class Item(NamedTuple):
    label: str
    words: str


@dataclass(frozen=True, slots=True)
class Standings:
    lang: str
    group: str
    # The game and the period, and then its dates and how many matches it had.
    title: str
    about: str
    # "Champion" once a season is over, and until then "In the lead".
    crown: str
    podium: Sequence[Step]
    places: Sequence[Place]
    # Why there are no places.
    nothing: str
    awards: Sequence[Item]


@lru_cache(maxsize=1024)
def dated(lang: str, day: str, pattern: str = "d MMMM y") -> str:
    """A day, or a month given as `2026-03`."""
    return format_date(date.fromisoformat(f"{day}-01"[:10]), pattern, locale=lang)


def days_of(translator: Translator, period: Period) -> str:
    first, last = (day and dated(translator.lang, day) for day in (period.first, period.last))
    code = "between" if first and last else "since" if first else "until"
    return first if first == last else translator.say(f"period.{code}", first=first, last=last)


def period_name(translator: Translator, period: Period) -> str:
    if period.name:
        return isolated(period.name)
    if not (period.first or period.last):
        return translator.say("group.all_time")
    if not period.code:
        return days_of(translator, period)
    return dated(translator.lang, period.first, "MMMM y" if "-" in period.code else "y")


def places_in(ledger: Ledger, names: Mapping[str, str], crests: Mapping[str, Crest]) -> list[Place]:
    return [
        Place(isolated(names[who]), played=tally["played"], won=tally["won"], rank=rank, crest=crests.get(who))
        for rank, who, tally in ladder(ledger, names)
    ]


def standings_of(
    translator: Translator,
    group: str,
    period: Period,
    ledger: Ledger,
    names: Mapping[str, str],
    crests: Mapping[str, Crest],
    today: date,
) -> Standings:
    places = places_in(ledger, names, crests)
    crown, counted = "champion" if period.is_over_season(today) else "leader", ledger["matches"]
    awards = [
        Item(
            dotted(translator.say(f"award.{name}"), translator.say(f"award_for.{name}", n=award["value"])),
            together(translator, [names.get(player, "") for player in award["holders"]]),
        )
        for name in AWARDS
        if (award := ledger["awards"].get(name))
    ]
    days = days_of(translator, period) if period.name else ""
    return Standings(
        translator.lang,
        group=isolated(group),
        title=dotted(translator.word(translator.game, "game"), period_name(translator, period)),
        about=dotted(days, translator.word(counted, "#played") if counted else ""),
        crown=translator.say(f"standings.{crown}{'s' if sum(place.leads for place in places) > 1 else ''}"),
        podium=podium_of(translator, places),
        places=places,
        nothing=translator.say("group.no_names" if counted else "group.no_matches"),
        awards=awards,
    )


def _won_of(translator: Translator, place: Place) -> str:
    return translator.say("group.won_of", won=place.won, played=place.played)


def podium_of(translator: Translator, places: Sequence[Place]) -> list[Step]:
    """The best three records that have a win."""
    steps = []
    for rank in sorted({place.rank for place in places if place.won})[:3]:
        level = [place for place in places if place.rank == rank]
        most = MOST_LEADERS if rank == 1 else _MOST_RUNNERS_UP
        people = [(place.name, place.crest) for place in level]
        if len(people) > most:
            people[most - 1 :] = [(translator.say("summary.others", n=len(people) - most + 1), None)]
        steps.append(Step(rank, people, _won_of(translator, level[0])))
    return steps


def crown_line(crown: str, podium: Sequence[Step]) -> str:
    """A text begins with it, since a list of chats shows only each one's first line."""
    return f"🏆 {crown}: {podium[0].names}" if podium else ""


def place_lines(translator: Translator, places: Sequence[Place]) -> list[str]:
    lines = [f"{place.rank}. {place.name}: {_won_of(translator, place)}" for place in places if place.played]
    return cut_short(translator, lines, MOST_PLACES)


def cut_short(translator: Translator, lines: list[str], most: int) -> list[str]:
    return [*lines[:most], translator.say("summary.more", n=len(lines) - most)] if len(lines) > most else lines


def paragraphs(*parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, ("\n".join(filter(None, part)) for part in parts)))


def as_text(standings: Standings) -> str:
    return paragraphs(
        [crown_line(standings.crown, standings.podium)],
        [standings.group, standings.title, standings.about],
        place_lines(Translator(standings.lang), standings.places) or [standings.nothing],
    )
