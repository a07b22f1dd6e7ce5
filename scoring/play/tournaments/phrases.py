"""A tournament's fixtures in words, for its pages, its printouts and the command line."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from scoring.formats.tournaments import Pair, Tournament
from scoring.play.tournaments.bracket import NOBODY, Tie, seed_order, seeds_after_groups
from scoring.play.tournaments.fixtures import Fixture, names_of
from scoring.play.tournaments.groups import Row
from scoring.play.tournaments.progress import Progress
from scoring.wording.isolation import figure, isolated, signed
from scoring.wording.translator import Translator

_LAST_ROUNDS = ("final", "semi", "quarter")


def format_name(translator: Translator, groups: int, advance: int) -> str:
    if not groups:
        return translator.say("tournament.format.knockout")
    if groups == 1:
        return translator.say(f"tournament.format.{'league_then' if advance else 'league'}", advance=advance)
    return translator.say(f"tournament.format.groups_{advance}", groups=groups)


@dataclass(frozen=True, slots=True)
class Phrases:
    tournament: Tournament
    progress: Progress
    translator: Translator

    @property
    def title(self) -> str:
        return self.tournament.name or self.translator.say("tournament.unnamed", game=self.tournament.game)

    @property
    def heading(self) -> str:
        """The title where there is no markup to isolate it."""
        return isolated(self.title)

    @property
    def format(self) -> str:
        return format_name(self.translator, self.tournament.groups, self.tournament.advance)

    def team(self, number: int) -> str:
        return self.tournament.label(number)

    def players(self, number: int) -> str:
        """Empty for a team that goes by their names anyway."""
        team = self.tournament.teams[number - 1]
        unsaid = [name for name in team.players if name not in team.label]
        # A team that is named after one of its players still lists him.
        return " · ".join(isolated(name) for name in (team.players if team.name and unsaid else unsaid) if name)

    def group(self, number: int) -> str:
        return self.translator.say(f"tournament.{'group' if self.tournament.groups > 1 else 'table'}", number=number)

    def round(self, number: int) -> str:
        """Of the knockout."""
        if (left := len(self.progress.bracket) - number) < len(_LAST_ROUNDS):
            return self.translator.say(f"tournament.round.{_LAST_ROUNDS[left]}")
        return self.translator.say("tournament.round.of", teams=2 ** (left + 1))

    def round_of(self, fixture: Fixture) -> str:
        if fixture.group:
            return self.translator.say("tournament.round.number", number=fixture.round)
        return self.translator.say("tournament.round.third") if fixture.for_third else self.round(fixture.round)

    def stage(self, fixture: Fixture) -> str:
        group = f"{self.group(fixture.group)} · " if fixture.group and self.tournament.groups > 1 else ""
        return group + self.round_of(fixture)

    def progress_in(self, fixture: Fixture) -> str:
        """Its stage, and which match of a series is being played."""
        match = self.translator.say("tournament.match_of", number=len(fixture.scores) + 1, of=fixture.best_of)
        return self.stage(fixture) + (f" · {match}" if fixture.best_of > 1 and not fixture.decided else "")

    def versus(self, teams: Pair) -> str:
        return self.translator.say("tournament.versus", **names_of(self.tournament, teams))

    def figures(self, fixture: Fixture) -> tuple[str, str]:
        """What stands beside each team: its total in a single match, or else its matches won."""
        if fixture.absent:
            first, second = (self.translator.say("tournament.absent") * (t in fixture.absent) for t in fixture.teams)
            return first, second
        if not fixture.scores:
            return "", ""
        a, b = fixture.scores[0] if fixture.best_of == 1 else fixture.matches_won
        return figure(a), figure(b)

    def series(self, fixture: Fixture) -> tuple[list[str], list[str]]:
        """Each team's total in each match, in a fixture of more than one."""
        scores = fixture.scores if fixture.best_of > 1 else ()
        return [figure(first) for first, _ in scores], [figure(second) for _, second in scores]

    def absence(self, team: int, fixture: Fixture) -> str:
        """Whether it did not come to this fixture, or had withdrawn."""
        marked = any(each.key == fixture.key and team in each.absent for each in self.tournament.results)
        return self.translator.say("tournament.absent" if marked else "tournament.parted.withdrawn")

    def line(self, fixture: Fixture) -> str:
        sides = zip(fixture.teams, self.figures(fixture), self.series(fixture), strict=True)
        told = " · ".join(
            f"{isolated(self.team(team))} {each}".strip() + (f" ({' / '.join(totals)})" if totals else "")
            for team, each, totals in sides
        )
        return told if fixture.scores or fixture.absent else self.versus(fixture.teams)

    def by_round(self) -> list[tuple[str, list[Fixture]]]:
        rounds = groupby(self.progress.fixtures.values(), lambda each: (each.phase, each.round, each.for_third))
        return [(self.round_of(fixtures[0]), fixtures) for fixtures in (list(each) for _, each in rounds)]

    def parted(self, row: Row) -> str:
        """Why a team is below the one above it. Before it has played, the order of the draw goes without saying."""
        said = row.parted_by and (row.tally.played or row.parted_by != "draw")
        code = "withdrawn" if row.withdrawn else row.parted_by
        return self.translator.say(f"tournament.parted.{code}") if said or row.withdrawn else ""

    def names(self, tie: Tie) -> tuple[str, str]:
        bye = self.translator.say("tournament.bye")
        first, second = (self.team(team) if team else bye * (team == NOBODY) for team in tie.entrants)
        return first, second

    def entrants(self) -> list[list[tuple[str, str]]]:
        """The bracket's names. A place that waits for a group says which."""
        tournament, say = self.tournament, self.translator.say
        rounds = [[list(self.names(tie)) for tie in ties] for ties in self.progress.bracket]
        if tournament.groups and rounds:
            seeds = seeds_after_groups(tournament.groups, tournament.advance)
            for at, seed in enumerate(seed_order(len(seeds))):
                if not rounds[0][at // 2][at % 2]:
                    group, place = seeds[seed]
                    code = "league" if tournament.groups == 1 else ("winner", "runner_up")[place]
                    rounds[0][at // 2][at % 2] = say(f"tournament.seed.{code}", group=group + 1, place=place + 1)
        return [[(first, second) for first, second in ties] for ties in rounds]

    def lines(self) -> Iterator[str]:
        """The whole tournament as plain text."""
        say = self.translator.say
        yield f"{self.heading} · {self.format}"
        for number, rows in enumerate(self.progress.groups, 1):
            yield f"\n{self.group(number)}"
            for place, row in enumerate(rows, 1):
                tally = say("tournament.tally", won=row.tally.won, played=row.tally.played)
                parted = f" ({why})" if (why := self.parted(row)) else ""
                yield f"  {place}. {isolated(self.team(row.team))} · {tally} · {signed(row.tally.points)}{parted}"
        for name, fixtures in self.by_round():
            yield f"\n{name}"
            yield from (f"  {self.line(fixture)}" for fixture in fixtures)
        for place, team in enumerate(self.progress.places, 1):
            if team:
                yield "\n" * (place == 1) + f"{say(f'tournament.place.{place}')}: {isolated(self.team(team))}"
