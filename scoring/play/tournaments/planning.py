"""Which formats suit a field, and how long each would take."""

from dataclasses import dataclass, replace
from math import ceil, comb
from typing import Any

from scoring.formats.tournaments import Tournament
from scoring.play.tournaments.groups import snake
from scoring.play.tournaments.progress import format_faults

# A guess, for a match with no time limit, and the time it takes to change tables.
MATCH_MINUTES, CHANGE_MINUTES = 30, 5
# How many matches a fixture takes between equal teams.
_MATCHES = {1: 1, 3: 2.5, 5: 4.125}


@dataclass(frozen=True, slots=True)
class Plan:
    groups: int
    advance: int
    fixtures: int
    # How many fixtures each team is sure of.
    sure: int
    minutes: int


def plan_of(tournament: Tournament, tables: int, limit: int = 0) -> Plan:
    teams, best_of = len(tournament.teams), tournament.best_of
    fixtures, sittings, sure = 0, 0.0, 1
    if tournament.groups:
        sizes = [len(each) for each in snake(teams, tournament.groups)]
        fixtures, sure = sum(comb(size, 2) for size in sizes), min(sizes) - 1
        rounds = max(sizes) - 1 + max(sizes) % 2
        sittings = max(rounds, ceil(fixtures / tables)) * _MATCHES[best_of["groups"]]
    left = tournament.groups * tournament.advance if tournament.groups else teams
    play_off = tournament.third_place and left > 3
    while left > 1:
        through = 1 << (left - 1).bit_length() - 1
        played = left - through + (play_off and through == 1)
        fixtures += played
        sittings += ceil(played / tables) * _MATCHES[best_of["final" if through == 1 else "knockout"]]
        left = through
    minutes = round(sittings * ((limit or MATCH_MINUTES) + CHANGE_MINUTES) / 5) * 5
    return Plan(tournament.groups, tournament.advance, fixtures, sure, minutes)


def format_terms(tournament: Tournament, groups: int, advance: int) -> dict[str, Any]:
    """As fields of the record. A league has no play-off for third, and a format that gains a knockout gains one."""
    third_place = (tournament.third_place or not tournament.has_knockout) and bool(advance or not groups)
    return {"groups": groups, "advance": advance, "third_place": third_place}


def plans(tournament: Tournament, tables: int, limit: int = 0) -> list[Plan]:
    """The usual formats that this field allows, and the one that it has, the shortest first."""
    teams = len(tournament.teams)
    formats = {(0, 0), (1, 0), (tournament.groups, tournament.advance)}
    formats |= {(1, advance) for advance in (2, 4) if advance < teams <= 12}
    counts = [groups for groups in (2**power for power in range(1, 9)) if 3 <= teams / groups <= 8]
    formats |= {(groups, advance) for groups in counts for advance in (1, 2)}
    tried = (replace(tournament, **format_terms(tournament, *each)) for each in sorted(formats))
    found = (plan_of(each, tables, limit) for each in tried if not any(format_faults(each)))
    return sorted(found, key=lambda plan: plan.minutes)


def suggested(found: list[Plan], hours: int) -> Plan:
    """Of those that fit the hours, the one that gives each team the most play. If none fits, the shortest."""
    fitting = [plan for plan in found if plan.minutes <= 60 * hours]
    return max(fitting, key=lambda plan: (plan.sure, plan.fixtures), default=found[0])
