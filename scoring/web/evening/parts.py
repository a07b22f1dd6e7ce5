"""The parts of an evening's page that change by themselves. A poll is sent only those that have.

Each part has a stamp, made from all that it shows. A page sends back the stamps that it has.
"""

import time
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple

from markupsafe import Markup

from scoring.cache import cached
from scoring.play.evenings.evening import MOST_TABLES, Evening
from scoring.play.evenings.queue import people
from scoring.play.evenings.series import series_at
from scoring.play.matches.match import is_empty
from scoring.play.standings.places import evening_standings
from scoring.printing.standings.wording import podium_of
from scoring.storage.evenings.defaults import handed_tables
from scoring.storage.evenings.store import must_find, version_of
from scoring.storage.keepers import Rung
from scoring.storage.players import group_names
from scoring.web.access import rung_in
from scoring.web.templating import page
from scoring.web.visitor import language, our_side, phone

LATEST_RESULTS = 12


class Part(NamedTuple):
    template: str
    stamp: str
    # The number of its table, for a table's card.
    table: int = 0


class Picture(NamedTuple):
    """What an evening's page shows at one moment, to anyone."""

    values: dict[str, Any]
    parts: list[Part]

    @property
    def stamp(self) -> str:
        return ".".join(part.stamp for part in self.parts)

    def newer_than(self, shown: str) -> list[Part]:
        stamps = shown.split(".")
        frame, newer = self.parts[0], [part for part in self.parts[1:] if part.stamp not in stamps]
        if frame.stamp in stamps:
            return newer
        # The frame is drawn with all the tables' cards in it, so that drawing holds only until anything changes.
        return [frame._replace(stamp=self.stamp), *(part for part in newer if not part.table)]


def picture_of(evening: Evening) -> Picture:
    going, everyone, standings = evening.going, people(evening), evening_standings(evening)
    tables = evening.tables if going else {}
    series = {number: series_at(evening, number) for number in tables}
    played = [match for match in evening.matches if not is_empty(match)]
    # A match in play has its card, and would change the list of results with every hand.
    in_play = {match.id for match in tables.values() if not match.standing.over}
    results = [(number, match) for number, match in enumerate(played, 1) if match.id not in in_play]

    def part(template: str, *shows: object, table: int = 0) -> Part:
        return Part(template, sha256(repr((template, going, *shows)).encode()).hexdigest()[:8], table)

    queue = [(person.id, person.name, person.presence, person.at and person.at.table_number) for person in everyone]
    parts = [
        part("tables", evening.began.date(), list(tables), bool(played) and not going),
        *(
            part("table", each.id, each.revision, each.players, each.crests, series[at], table=at)
            for at, each in tables.items()
        ),
        part("people", queue, sorted(evening.crests.items()), len(tables) > 1, evening.roster.get("best_of")),
        part("standings", standings),
        part(
            "results", bool(played), [(match.id, match.revision, match.players, match.crests) for _, match in results]
        ),
    ]
    values = {"evening": evening, "going": going, "tables": tables, "series": series, "people": everyone}
    values |= {"standings": standings, "played": played, "results": results, "latest_results": LATEST_RESULTS}
    values |= {"podium_of": podium_of, "most_tables": MOST_TABLES}
    return Picture(values, parts)


def for_visitor(picture: Picture, all_results: bool) -> dict[str, Any]:
    """The templates' values for the phone that asks. Only the diwaniya's keepers see who has not come."""
    evening, rung = picture.values["evening"], rung_in(picture.values["evening"].id)
    regulars = group_names(evening.group_id) if rung == Rung.GROUP_KEEPER and picture.values["going"] else {}
    present = {person.id for person in picture.values["people"]}
    return picture.values | {
        "all_results": all_results,
        "keeper": rung >= Rung.EVENING_KEEPER,
        "own_tables": handed_tables(phone(), evening.id) if rung == Rung.SCORER else [],
        "regulars": sorted((name, player) for player, name in regulars.items() if name and player not in present),
    }


def shared_picture(evening_id: str) -> Picture:
    """It takes one query, unless the evening has changed."""
    # An evening also ends by itself, after a long pause.
    revision = version_of(evening_id), time.time() // 60
    return cached(("evening", evening_id), revision, lambda: picture_of(must_find(evening_id)))


def drawn(part: Part, values: dict[str, Any], *, swapped: bool) -> Markup:
    draw = partial(page, f"evening/{part.template}.html", swapped=swapped, number=part.table, **values)
    # A scorer's parts hold his own links and token.
    if values["keeper"] or values["own_tables"] or values["all_results"]:
        return Markup(draw())
    key = values["evening"].id, part.template, part.table, swapped, language(), our_side()
    return Markup(cached(key, part.stamp, draw))


def changes_since(evening_id: str, shown: str, all_results: bool) -> str:
    """Empty if the page is up to date."""
    if shown == (picture := shared_picture(evening_id)).stamp:
        return ""
    values = for_visitor(picture, all_results)
    stamp = f'<div id="shown" data-shown="{picture.stamp}" hidden hx-swap-oob="true"></div>'
    return "".join([*(drawn(part, values, swapped=True) for part in picture.newer_than(shown)), stamp])
