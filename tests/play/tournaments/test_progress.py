"""Each sentence of the rules, with its answer worked out by hand, and whole fields played at random."""

import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from click.testing import CliRunner

from referee.rulings import Refusal
from scoring.cli import main
from scoring.formats.tournaments import Result, read_tournament, write_tournament
from scoring.play.tournaments.bracket import seed_order, seeds_after_groups
from scoring.play.tournaments.corrections import corrected, with_result
from scoring.play.tournaments.progress import progress_of, write_progress


def record(teams, *results, **fields):
    return {
        "game": "baloot",
        "teams": [{"name": f"T{n}"} for n in range(1, teams + 1)],
        "results": [*results],
        **fields,
    }


def worked(*given, **fields):
    return write_progress(progress_of(read_tournament(record(*given, **fields))))


def group(first, second, *scores, absent=()):
    return {"phase": "groups", "teams": [first, second], "scores": [*map(list, scores)], "absent": [*absent]}


def tie(first, second, *scores, absent=()):
    return group(first, second, *scores, absent=absent) | {"phase": "knockout"}


def left(phase, *teams):
    return [{"team": team, "phase": phase} for team in teams]


WIN = (152, 100)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        (record(1), "too_few_teams"),
        (record(8, advance=2), "no_such_format"),
        (record(8, groups=1, advance=1), "no_such_format"),
        (record(8, groups=2, advance=3), "no_such_format"),
        (record(5, groups=3), "group_too_small"),
        (record(3, groups=1, advance=4), "too_many_advance"),
        (record(300, groups=1), "too_many_fixtures"),
        (record(4, groups=1, third_place=True), "third_without_knockout"),
        (record(4, withdrawn=left("groups", 1)), "no_such_phase"),
        (record(4, groups=1, withdrawn=left("knockout", 1)), "no_such_phase"),
        (record(4, withdrawn=left("knockout", 5)), "no_such_team"),
        (record(2, best_of={"final": 2}), "unknown_value"),
        (record(2, tie(1, 2, (9, 9))), "equal_totals"),
        (record(2, tie(1, 2, WIN, WIN)), "match_after_decided"),
        (record(2, tie(1, 2, WIN, absent=[2])), "absent_but_decided"),
        (record(4, tie(1, 4, absent=[2])), "absent_stranger"),
        (record(2, tie(1, 1, WIN)), "no_such_fixture"),
        (record(2, tie(1, 9, WIN)), "no_such_fixture"),
        (record(2, tie(1, 2, WIN), groups=1, advance=2), "no_such_fixture"),
        (record(2, tie(1, 2), tie(2, 1, WIN)), "second_result"),
        (record(2, tie(1, 2, (1, 2, 3))), "not_two"),
        (record(2, {"teams": [1, 2]}), "missing"),
        (record(2, third=True), "unknown_field"),
        ({"game": "baloot", "teams": [{"players": ["A", "B", "C"]}, {"name": "D"}]}, "team_size"),
        ({"game": "baloot", "teams": [{}, {"name": "D"}]}, "team_unnamed"),
    ],
)
def test_what_cannot_stand_is_refused(given, code):
    with pytest.raises(Refusal) as refusal:
        progress_of(read_tournament(given))
    assert [fault.code for fault in refusal.value.faults] == [code]


def test_a_record_is_read_as_people_write_it_and_written_so_that_it_reads_the_same():
    teams = [{"Name": " الصقور ", "players": ["سعد", "فهد"]}, {"name": "B"}]
    result = {"phase": "Knockout", "teams": ["٢", 1], "scores": [["١٠١", "40"]]}
    read = read_tournament({"game": "Kout", "teams": teams, "best_of": {"knockout": "٣"}, "results": [result]})
    assert (read.team_size, read.best_of["final"], read.results) == (2, 3, (Result("knockout", (2, 1), ((101, 40),)),))
    assert read_tournament(write_tournament(read)) == read


def test_seeds_are_placed_as_the_rules_say():
    assert seed_order(8) == seed_order(5) == [1, 8, 4, 5, 2, 7, 3, 6]
    assert seeds_after_groups(3, 2) == {1: (0, 0), 2: (1, 0), 3: (2, 0), 6: (0, 1), 4: (1, 1), 5: (2, 1)}


@pytest.mark.parametrize("groups", range(2, 40))
def test_two_teams_of_a_group_are_in_different_halves(groups):
    seeds, order = seeds_after_groups(groups, 2), seed_order(2 * groups)
    for half in order[: len(order) // 2], order[len(order) // 2 :]:
        assert sorted(seeds[seed][0] for seed in half if seed in seeds) == list(range(groups))


@pytest.mark.parametrize("teams", range(2, 12))
def test_each_pair_meets_once_in_the_fewest_rounds(teams):
    fixtures = worked(teams, groups=1)["fixtures"]
    assert sorted(tuple(each["teams"]) for each in fixtures) == list(combinations(range(1, teams + 1), 2))
    assert max(each["round"] for each in fixtures) == teams - 1 + teams % 2
    assert max(Counter((each["round"], team) for each in fixtures for team in each["teams"]).values()) == 1


def test_teams_that_are_still_level_start_again_from_their_own_fixture():
    # Point differences are +20, -10 and -10. Team 3 scored more than team 2, but lost to it.
    results = group(1, 2, (152, 112)), group(2, 3, (170, 140)), group(3, 1, (160, 140))
    (rows,) = worked(3, *results, groups=1)["tables"]
    assert [(row["team"], row["parted_by"]) for row in rows] == [(1, None), (2, "between_points"), (3, "between_won")]


def test_teams_that_have_not_met_are_parted_by_all_their_fixtures():
    (rows,) = worked(4, group(1, 3, (152, 140)), group(2, 4, (152, 20)), groups=1)["tables"]
    assert [(row["team"], row["parted_by"]) for row in rows] == [
        (2, None),
        (1, "all_points"),
        (3, None),
        (4, "all_points"),
    ]


def test_a_forfeit_voids_open_scores_and_an_open_fixture_counts_for_nothing():
    results = group(1, 2, WIN, absent=[1]), group(3, 1, WIN)
    (rows,) = worked(3, *results, groups=1, best_of={"groups": 3})["tables"]
    figures = [(row["team"], row["played"], row["matches"], row["scored"], row["parted_by"]) for row in rows]
    assert figures == [(2, 1, 2, 0, None), (3, 0, 0, 0, None), (1, 1, -2, 0, "forfeited")]


def test_a_withdrawn_team_keeps_its_wins_but_takes_no_place():
    results = group(1, 2, absent=[2]), group(2, 3, WIN)
    progress = worked(3, *results, groups=1, withdrawn=left("groups", 1))
    assert [(row["team"], row["won"]) for row in progress["tables"][0]] == [(3, 1), (2, 1), (1, 1)]
    assert progress["places"] == [3, 2, None]


def test_a_withdrawn_runner_ups_seed_is_a_bye_and_nobody_moves_into_it():
    progress = worked(6, group(1, 6, WIN), group(3, 4, WIN), groups=3, advance=2, withdrawn=left("groups", 5))
    assert progress["bracket"][0] == [[1, None], [None, 4], [2, None], [3, 6]]


def test_withdrawing_from_the_knockout_promotes_nobody():
    results = group(1, 2, WIN), group(1, 3, WIN), group(2, 3, WIN)
    progress = worked(3, *results, groups=1, advance=2, withdrawn=left("knockout", 1))
    assert (progress["groups"], progress["places"]) == ([[1, 2, 3]], [2, 1, None])


@pytest.mark.parametrize(
    ("results", "places"),
    [
        ([tie(1, 4, absent=[1, 4]), tie(2, 3, WIN)], [2, None, 3]),
        ([tie(1, 4, WIN), tie(2, 3, WIN), tie(1, 2, absent=[1, 2]), tie(4, 3, WIN)], [None, None, 4]),
        ([tie(1, 4, WIN), tie(2, 3, WIN), tie(1, 2, absent=[1]), tie(4, 3, absent=[3, 4])], [2, 1, None]),
        ([tie(1, 4, absent=[1, 4]), tie(2, 3, absent=[2, 3])], [None, None, None]),
        ([tie(2, 3, WIN)], [None, None, None]),
    ],
)
def test_places_when_teams_are_absent(results, places):
    assert worked(4, *results, third_place=True, best_of={"final": 3})["places"] == places


def test_a_correction_is_refused_only_if_a_begun_fixture_would_get_another_team():
    tournament = read_tournament(record(4, tie(1, 4, WIN), tie(2, 3, WIN), tie(1, 2, WIN), third_place=True))
    progress = progress_of(tournament)

    def correct(*score, in_play=()):
        wanted = with_result(tournament, progress, Result("knockout", (1, 4), (score,)))
        return corrected(progress, wanted, lambda key: key in in_play)

    assert correct(160, 3)[1].places == [1, 2, None]
    with pytest.raises(Refusal) as refusal:
        correct(3, 160, in_play=["knockout-3-4"])
    assert [list(fault.values.values()) for fault in refusal.value.faults] == [["T1", "T2"], ["T4", "T3"]]


def test_the_command_answers_each_record_on_its_own_line():
    given = "\n".join(json.dumps(each) for each in (record(2, tie(2, 1, WIN)), record(1)))
    done = CliRunner().invoke(main, ["tournament", "-", "--json", "--lang", "en"], input=given)
    first, second = map(json.loads, done.output.splitlines())
    assert (done.exit_code, first["places"], second["errors"][0]["code"]) == (1, [2, 1, None], "too_few_teams")
    assert "Champions: \u2068T2" in CliRunner().invoke(main, ["tournament", "-", "--lang", "en"], input=given).output


def test_the_order_of_results_and_of_their_teams_does_not_matter():
    chance = Random(7)
    results = [group(a, b, chance.choice([WIN, (90, 160), (152, 151)])) for a, b in combinations(range(1, 8), 2)]
    turned = [group(*each["teams"][::-1], each["scores"][0][::-1]) for each in reversed(results)]
    assert worked(7, *results, groups=1) == worked(7, *turned, groups=1)
