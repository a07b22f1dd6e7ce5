"""What a running tournament tells people: where a team plays next, what a correction would change, who did what."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from scoring.play.tournaments.corrections import lost_fixtures
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.hall import Run
from scoring.play.tournaments.phrases import Phrases
from scoring.wording.isolation import figure, isolated
from scoring.wording.translator import Translator


class Whereabouts(NamedTuple):
    team: int
    headline: str
    detail: str = ""
    table: int | None = None


def phrases_of(run: Run, lang: str) -> Phrases:
    return Phrases(run.tournament, run.progress, Translator(lang, run.tournament.game))


def whereabouts(run: Run, says: Phrases) -> Iterator[Whereabouts]:
    """One for each team."""
    say, sittings, fixtures = says.translator.say, run.hall["sittings"], run.progress.fixtures
    coming: dict[int, Fixture] = {}
    for fixture in (
        *(fixtures[key] for key in sittings),
        *run.waiting(),
        *(fixtures[k] for k in run.hall["postponed"]),
    ):
        for team in fixture.teams:
            coming.setdefault(team, fixture)
    waiting = _still_in(run)
    for team in range(1, len(run.tournament.teams) + 1):
        if not run.hall["drawn"]:
            yield Whereabouts(team, say("tournament.mine.before_draw"))
        elif team in coming:
            fixture = coming[team]
            table = sittings[fixture.key]["table"] if fixture.key in sittings else None
            state = "table" if table else "postponed" if fixture.key in run.hall["postponed"] else "no_table"
            against = say("tournament.mine.against", team=says.team(fixture.opponent(team)), stage=says.stage(fixture))
            yield Whereabouts(team, say(f"tournament.mine.{state}", table=table), against, table)
        elif team in run.progress.places:
            yield Whereabouts(team, say(f"tournament.place.{run.progress.places.index(team) + 1}"))
        else:
            state = "withdrawn" if team in run.tournament.withdrawn else waiting.get(team, "out")
            yield Whereabouts(team, say(f"tournament.mine.{state}"))


def _still_in(run: Run) -> dict[int, str]:
    """What each team that has no fixture yet is waiting for."""
    if any(fixture.group and not fixture.decided for fixture in run.progress.fixtures.values()):
        return dict.fromkeys(range(1, len(run.tournament.teams) + 1), "groups_going")
    ties = [*(tie for ties in run.progress.bracket for tie in ties), *filter(None, [run.progress.play_off])]
    return {team: "opponent" for tie in ties if None in tie.entrants for team in tie.entrants if team}


def consequences(before: Run, after: Run, lang: str) -> Iterator[str]:
    old, new = phrases_of(before, lang), phrases_of(after, lang)
    say = new.translator.say
    for key, fixture in after.progress.fixtures.items():
        was = before.progress.fixtures.get(key)
        if was and was.teams == fixture.teams and (was.scores, was.absent) != (fixture.scores, fixture.absent):
            yield say("tournament.would.result", old=old.line(was), new=new.line(fixture))
    for number, (was_rows, rows) in enumerate(zip(before.progress.groups, after.progress.groups, strict=True), 1):
        if [row.team for row in was_rows] != [row.team for row in rows]:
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

    def told(result: Mapping[str, Any]) -> str:
        if absent := result.get("absent"):
            return " · ".join(f"{name(team)} {say('tournament.absent')}" for team in absent)
        pairs = (zip(result.get("teams", ()), score, strict=False) for score in result.get("scores", ()))
        return " / ".join(" · ".join(f"{name(team)} {figure(total)}" for team, total in pair) for pair in pairs)

    named = says.versus((teams[0], teams[1])) if known and len(teams) == 2 else name(teams[0] if teams else 0)
    lines = [say(f"tournament.note.{kind}", teams=named, count=facts.get("count", 0), points=facts.get("points", 0))]
    lines += [told(facts), say("tournament.was", result=told(facts["before"])) if "before" in facts else ""]
    return [line for line in (*lines, isolated(facts["reason"]) if facts.get("reason") else "") if line]
