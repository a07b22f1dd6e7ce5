"""What a running tournament tells people: where a team plays next, what a correction would change, who did what."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from scoring.play.tournaments.corrections import lost_fixtures
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.hall import Run
from scoring.play.tournaments.phrases import Phrases
from scoring.wording.isolation import figure, isolated
from scoring.wording.translator import Translator

# A new format can change thousands of fixtures.
_MOST_LINES = 200


class Whereabouts(NamedTuple):
    team: int
    headline: str
    detail: str = ""


def phrases_of(run: Run, lang: str) -> Phrases:
    return Phrases(run.tournament, run.progress, Translator(lang, run.tournament.game))


def whereabouts(run: Run, says: Phrases, *teams: int) -> Iterator[Whereabouts]:
    """One for each of these teams, or else for every team."""
    say, sittings = says.translator.say, run.hall["sittings"]
    coming: dict[int, Fixture] = {}
    for fixture in (*map(run.fixture, sittings), *run.waiting(), *map(run.fixture, run.hall["postponed"])):
        for team in fixture.teams:
            coming.setdefault(team, fixture)
    waiting = run.awaiting()
    for team in teams or range(1, len(run.tournament.teams) + 1):
        if not run.hall["drawn"]:
            yield Whereabouts(team, say("tournament.mine.before_draw"))
        elif team in coming:
            fixture = coming[team]
            table = sittings[fixture.key]["table"] if fixture.key in sittings else None
            state = "table" if table else "postponed" if fixture.key in run.hall["postponed"] else "no_table"
            against = say("tournament.mine.against", team=says.team(fixture.opponent(team)), stage=says.stage(fixture))
            yield Whereabouts(team, say(f"tournament.mine.{state}", table=table), against)
        elif team in run.progress.places:
            yield Whereabouts(team, say(f"tournament.place.{run.progress.places.index(team) + 1}"))
        else:
            state = "withdrawn" if team in run.tournament.withdrawn else waiting.get(team, "out")
            yield Whereabouts(team, say(f"tournament.mine.{state}"))


def consequences(before: Run, after: Run, lang: str) -> list[str]:
    """Whom a change would touch. A new draw changes everything, so only its tables are told of."""
    old, new = phrases_of(before, lang), phrases_of(after, lang)
    lines = list(_for_tables(before, after, old))
    if before.hall["numbering"] == after.hall["numbering"] and before.hall["drawn"]:
        lines += islice(_for_results(before, after, old, new), _MOST_LINES)
    return lines


def _for_tables(before: Run, after: Run, says: Phrases) -> Iterator[str]:
    say, limit = says.translator.say, after.hall["limit"]
    for table, key in before.seated():
        was, now, stays = before.fixture(key), after.progress.fixtures.get(key), after.hall["sittings"].get(key)
        effects = {"called_off": True}
        if now and stays:
            timed = "keeps_time" if "limit" in stays else "limit" if limit else "no_limit"
            effects = {
                "length": was.best_of != now.best_of,
                "rules": before.tournament.rules != after.tournament.rules,
                timed: limit != before.hall["limit"],
                "appear": after.hall["appear"] != before.hall["appear"],
                "last": before.hall["tables"] >= table > after.hall["tables"],
            }
        values = {"limit": limit, "length": now.best_of if now else 0}
        if told := [say(f"tournament.would.table.{name}", **values) for name, holds in effects.items() if holds]:
            where = f"{say('tournament.mine.table', table=table)} · {says.versus(was.teams)}"
            yield "\n".join([where, *told])


def _for_results(before: Run, after: Run, old: Phrases, new: Phrases) -> Iterator[str]:
    say = new.translator.say
    for key, fixture in after.progress.fixtures.items():
        was = before.progress.fixtures.get(key)
        if was and was.teams == fixture.teams and (was.scores, was.absent) != (fixture.scores, fixture.absent):
            yield say("tournament.would.result", old=old.line(was), new=new.line(fixture))
    orders = [[row.team for row in rows] for rows in before.progress.groups]
    for number, rows in enumerate(after.progress.groups, 1):
        if [row.team for row in rows] not in orders:
            order = " · ".join(f"{place}. {isolated(new.team(row.team))}" for place, row in enumerate(rows, 1))
            yield say("tournament.would.order", group=new.group(number), order=order)
    for fixture in reversed(lost_fixtures(before.progress, after.progress)):
        yield say("tournament.would.lose", stage=old.stage(fixture), teams=old.versus(fixture.teams))
    for fixture in reversed(lost_fixtures(after.progress, before.progress)):
        yield say("tournament.would.gain", stage=new.stage(fixture), teams=new.versus(fixture.teams))
    for place, (had, team) in enumerate(zip(before.progress.places, after.progress.places, strict=True), 1):
        if had != team:
            holder = isolated(new.team(team)) if team else say("tournament.nobody")
            yield f"{say(f'tournament.place.{place}')}: {holder}"


def note_lines(run: Run, says: Phrases, kind: str, facts: Mapping[str, Any]) -> list[str]:
    """A line of the history, and its details. A note made before the latest draw cannot name its teams."""
    say, teams = says.translator.say, facts.get("teams", [])
    known = facts.get("numbering") == run.hall["numbering"] and all(0 < t <= len(run.tournament.teams) for t in teams)

    def name(team: int) -> str:
        return isolated(says.team(team)) if known and team in teams else say("tournament.a_team")

    def told(result: Mapping[str, Any]) -> list[str]:
        if absent := result.get("absent"):
            return [f"{name(team)} {say('tournament.absent')}" for team in absent]
        pairs = (zip(result.get("teams", ()), score, strict=False) for score in result.get("scores", ()))
        return [" · ".join(f"{name(team)} {figure(total)}" for team, total in pair) for pair in pairs]

    named = says.versus((teams[0], teams[1])) if known and len(teams) == 2 else name(teams[0] if teams else 0)
    lines = [say(f"tournament.note.{kind}", teams=named, count=facts.get("count", 0), points=facts.get("points", 0))]
    lines += [*told(facts), *(say("tournament.was", result=each) for each in told(facts.get("before", {})))]
    return [*lines, isolated(facts["reason"])] if facts.get("reason") else lines
