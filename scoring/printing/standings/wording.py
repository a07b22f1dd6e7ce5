"""What a diwaniya's standings say. The server works this out, and leaves the drawing to another process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from babel.dates import format_date

from scoring.play.crests import Crest
from scoring.play.standings.awards import AWARDS
from scoring.play.standings.ledger import Ledger, ladder, leaders
from scoring.play.standings.periods import Period
from scoring.play.standings.wins import Tally
from scoring.printing.phrases import dotted, together
from scoring.printing.posters.wording import Named
from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator

# In the picture and the text. The PDF has everyone.
MOST_PLACES = 20


class Line(NamedTuple):
    place: int
    name: str
    crest: Crest | None
    tally: Tally


class Honour(NamedTuple):
    title: str
    holders: str
    record: str


@dataclass(frozen=True, slots=True)
class Standings:
    lang: str
    group: str
    # The game and the period, and then its dates and how many matches it had.
    title: str
    about: str
    # "Champion" once a season is over, and until then "In the lead".
    crown: str
    leaders: Sequence[Named]
    lines: Sequence[Line]
    # Why there are no lines.
    nothing: str
    awards: Sequence[Honour]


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


def standings_of(
    translator: Translator,
    group: str,
    period: Period,
    ledger: Ledger,
    names: Mapping[str, str],
    crests: Mapping[str, Crest],
    today: date,
) -> Standings:
    def named(people: Sequence[str]) -> str:
        return together(translator, [names.get(player, "") for player in people])

    first, counted = leaders(ledger, names), ledger["matches"]
    crown = "champion" if period.is_over_season(today) else "leader"
    held = ((name, ledger["awards"][name]) for name in AWARDS if name in ledger["awards"])
    return Standings(
        translator.lang,
        group=isolated(group),
        title=dotted(translator.word(translator.game, "game"), period_name(translator, period)),
        about=dotted(
            days_of(translator, period) if period.name else "", translator.word(counted, "#played") * bool(counted)
        ),
        crown=translator.say(f"standings.{crown}{'s' * (len(first) > 1)}"),
        leaders=[(names[player], crests.get(player)) for player in first],
        lines=[
            Line(place, isolated(names[who]), crests.get(who), tally) for place, who, tally in ladder(ledger, names)
        ],
        nothing=translator.say("group.no_names" if counted else "group.no_matches"),
        awards=[
            Honour(
                translator.say(f"award.{name}"),
                named(award["holders"]),
                translator.say(f"award_for.{name}", n=award["value"]),
            )
            for name, award in held
        ],
    )


def as_text(standings: Standings) -> str:
    """For a group chat, whose list shows only its first line."""
    translator, lines = Translator(standings.lang), standings.lines
    first = together(translator, [name for name, _ in standings.leaders[:MOST_PLACES]])
    places = [
        f"{line.place}. {line.name}: {translator.say('group.won_of', **line.tally)}" for line in lines[:MOST_PLACES]
    ]
    more = [translator.say("summary.more", n=len(lines) - MOST_PLACES)] if lines[MOST_PLACES:] else []
    parts = (
        [f"🏆 {standings.crown}: {isolated(first)}"] if first else [],
        [standings.group, standings.title, standings.about],
        [*places, *more] or [standings.nothing],
    )
    return "\n\n".join("\n".join(filter(None, part)) for part in parts if part)
