"""What the organiser, the referees and the tables do to a tournament. Nothing here stores anything."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Phase, Result, Tournament, write_result
from scoring.play.refusals import Conflict, NotFound
from scoring.play.tournaments.corrections import corrected, with_result, with_walkovers
from scoring.play.tournaments.hall import MOST_PAUSES, Call, Run, Signed, Sitting, set_aside
from scoring.play.tournaments.playing import InPlay


@dataclass(frozen=True, slots=True)
class Moment:
    """What a change is made upon. `playing` looks up a fixture's sheet, by key."""

    run: Run
    playing: Callable[[str], InPlay]
    now: float

    def has_begun(self, key: str) -> bool:
        """A later match's sheet waits behind one that has been reopened."""
        sheets = self.run.hall["sheets"].get(key, [])
        return len(sheets) > 1 or (bool(sheets) and self.playing(key).begun)

    @property
    def play_has_begun(self) -> bool:
        return bool(self.run.tournament.results) or any(map(self.has_begun, self.run.hall["sheets"]))


@dataclass(frozen=True, slots=True)
class Note:
    """A line of the tournament's history. It names teams by number, so that it never holds a person's name."""

    kind: str
    teams: Sequence[int] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)


# None if nothing has changed.
Changed = tuple[Run, Note] | None


def with_record(moment: Moment, wanted: Tournament) -> Run:
    """A match that ends or gives way at its table keeps the time that it has had."""
    tournament, progress = corrected(moment.run.progress, wanted, moment.has_begun)
    run = replace(moment.run, tournament=tournament, progress=progress)
    for key in moment.run.hall["sittings"]:
        was, now = moment.run.progress.fixtures[key], progress.fixtures.get(key)
        if now and (now.decided or len(now.scores) != len(was.scores)):
            run = _clock_stopped(moment, run, key, played=len(now.scores) > len(was.scores))
    return run


def _clock_stopped(moment: Moment, run: Run, key: str, played: bool = False) -> Run:
    """The time for which a table only waited for its teams is not counted."""
    if key not in run.hall["sittings"]:
        return run
    playing, sitting = moment.playing(key), run.hall["sittings"][key]
    at, clocks = len(playing.fixture.scores), run.hall["clocks"].get(key, [])
    if played or playing.begun or (sitting["present"] and not at):
        clocks = [*clocks, *[0] * (at + 1 - len(clocks))]
        lasted = max(0, round(playing.lasted(moment.now)))
        # A match that was still on its last hand comes back to it.
        clocks[at] = 60 * playing.limit - 1 if playing.over_time and not playing.last_hand_played else lasted
        run = run.with_entry("clocks", key, clocks)
    return run.with_entry(
        "sittings", key, Sitting(table=sitting["table"], since=moment.now, present=sitting["present"])
    )


def _with_sitting(run: Run, key: str, **changes: Any) -> Run:
    sitting = run.hall["sittings"].get(key)
    return run.with_entry("sittings", key, {**sitting, **changes}) if sitting else run


def _must_be_drawn(run: Run) -> None:
    if not run.hall["drawn"]:
        raise Refusal(Fault("not_drawn"))


def overwrites(run: Run, result: Result) -> bool:
    """Whether a result changes what is recorded, and does not merely repeat it or add to an open fixture."""
    if (old := run.result_of(result.key)) is None:
        return False
    scores = old.scores_of(result.teams)
    return scores != result.scores[: len(scores)] or bool(old.absent and old.absent != result.absent)


def enter_result(moment: Moment, result: Result, reason: str = "", kind: str = "result") -> tuple[Run, Note]:
    """A score typed from paper, a forfeit or a correction."""
    run, before = moment.run, moment.run.result_of(result.key)
    _must_be_drawn(run)
    facts = write_result(result) | {"reason": reason} | ({"before": write_result(before)} if before else {})
    return with_record(moment, with_result(run.tournament, run.progress, result)), Note(kind, result.teams, facts)


def clear(moment: Moment, key: str, reason: str) -> tuple[Run, Note]:
    """The fixture starts again on a new sheet, and its own are set aside."""
    fixture = moment.run.fixture(key)
    run, note = enter_result(moment, Result(fixture.phase, fixture.teams), reason, "clear")
    return _with_sitting(set_aside(_clock_stopped(moment, run, key), key), key, present=False), note


def bring_back(moment: Moment, key: str, match_id: str) -> Changed:
    """Clears the fixture, and gives it the sheets that were set aside with this one. Each must be confirmed again."""
    run, _ = clear(moment, key, "")
    if not (wanted := next((each for each in moment.run.set_aside_from(key) if match_id in each["sheets"]), None)):
        raise NotFound("fixture_gone")
    run = run.with_hall(set_aside=[each for each in run.hall["set_aside"] if each != wanted])
    run = run.with_entry("sheets", key, wanted["sheets"]).with_entry("clocks", key, wanted["clocks"])
    return run, Note("bring_back", run.fixture(key).teams)


def reopen(moment: Moment, key: str, reason: str) -> Changed:
    """Takes back a forfeit, or the last match's result. The table's sheet comes back as it was, with its clock."""
    if (result := moment.run.result_of(key)) is None:
        raise Conflict
    scores = result.scores if result.absent else result.scores[:-1]
    return enter_result(moment, Result(result.phase, result.teams, scores), reason, "reopen")


def confirm(moment: Moment, key: str, match_id: str, revision: int, team: int = 0, referee: bool = False) -> Changed:
    """Takes a match's score, as it stood at `revision`, into the record. A referee may end a match early.

    The match that decides a fixture takes a referee, or both teams, each of which confirms for itself.
    """
    run, fixture, playing = moment.run, moment.run.fixture(key), moment.playing(key)
    if match_id in run.hall["sheets"].get(key, [])[: len(fixture.scores)]:
        return None
    if playing.match is None or (playing.match.id, playing.match.revision) != (match_id, revision):
        raise Refusal(Fault("score_moved"))
    if playing.abandoned:
        raise Refusal(Fault("abandoned_match"))
    if not referee and not playing.finished:
        raise Refusal(Fault("not_finished"))
    takes_both = playing.decides and not referee
    if (team or takes_both) and team not in fixture.teams:
        raise Refusal(Fault("teams_confirm"))
    if takes_both and fixture.opponent(team) not in playing.signed:
        signed = Signed(scores=playing.scores, teams=[team], tries=playing.tries)
        return None if team in playing.signed else (run.with_entry("signed", key, signed), Note("sign", [team]))
    run, _ = enter_result(moment, Result(fixture.phase, fixture.teams, (*fixture.scores, playing.score)))
    return run, Note("confirm", fixture.teams, {"scores": [list(playing.score)]})


def confirm_by_code(moment: Moment, key: str, match_id: str, revision: int, teams: Sequence[int]) -> Changed:
    """`teams` are those of the fixture that have the code that was typed. A wrong one is counted."""
    playing = moment.playing(key)
    if not playing.takes_codes:
        raise Refusal(Fault("too_many_codes"))
    if teams:
        return confirm(moment, key, match_id, revision, min(teams, key=playing.signed.count))
    signed = Signed(scores=playing.scores, teams=playing.signed, tries=playing.tries + 1)
    return moment.run.with_entry("signed", key, signed), Note("wrong_code", playing.fixture.teams)


def open_sheet(moment: Moment, key: str, match_id: str) -> Changed:
    """Gives a fixture the match that is to be played next, unless it has one."""
    run, fixture = moment.run, moment.run.fixture(key)
    if fixture.decided or moment.playing(key).match:
        return None
    at, sheets = len(fixture.scores), run.hall["sheets"].get(key, [])
    sheets = [*sheets[:at], *[None] * (at - len(sheets)), match_id, *sheets[at + 1 :]]
    return run.with_entry("sheets", key, sheets), Note("sheet", fixture.teams)


def withdraw(moment: Moment, team: int, reason: str) -> Changed:
    tournament, progress = moment.run.tournament, moment.run.progress
    if team in tournament.withdrawn:
        return None
    _must_be_drawn(moment.run)
    phase: Phase = "knockout" if tournament.has_knockout and progress.groups_over else "groups"
    wanted = replace(with_walkovers(tournament, progress, team), withdrawn={**tournament.withdrawn, team: phase})
    return with_record(moment, wanted), Note("withdraw", [team], {"reason": reason})


def reinstate(moment: Moment, team: int, reason: str) -> Changed:
    withdrawn = dict(moment.run.tournament.withdrawn)
    if not withdrawn.pop(team, None):
        return None
    wanted = replace(moment.run.tournament, withdrawn=withdrawn)
    return with_record(moment, wanted), Note("reinstate", [team], {"reason": reason})


def start(moment: Moment) -> Changed:
    _must_be_drawn(moment.run)
    return None if moment.run.hall["started"] else (moment.run.with_hall(started=True), Note("start"))


def pause(moment: Moment, paused: bool) -> Changed:
    """Every clock stands still, and no fixture is called."""
    run, pauses = moment.run, moment.run.hall["pauses"]
    if paused == run.paused:
        return None
    if paused:
        return run.with_hall(pauses=[*pauses[1 - MOST_PAUSES :], [moment.now]]), Note("pause")
    return run.with_hall(pauses=[*pauses[:-1], [pauses[-1][0], moment.now]]), Note("go_on")


def open_round(moment: Moment, number: int) -> Changed:
    run = moment.run
    return (run.with_hall(open_round=number), Note("round")) if 0 < run.hall["open_round"] < number else None


def postpone(moment: Moment, key: str) -> Changed:
    """A postponed fixture gives up its table, and is not called until it is put back."""
    fixture, postponed = moment.run.fixture(key), moment.run.hall["postponed"]
    if fixture.decided or key in postponed:
        return None
    run = _clock_stopped(moment, moment.run, key).without(key, "sittings")
    return run.with_hall(postponed=[*postponed, key]), Note("postpone", fixture.teams)


def put_back(moment: Moment, key: str) -> Changed:
    run, note = moment.run, Note("put_back", moment.run.fixture(key).teams)
    others = [each for each in run.hall["postponed"] if each != key]
    return (run.with_hall(postponed=others), note) if key in run.hall["postponed"] else None


def present(moment: Moment, key: str) -> Changed:
    """Both teams have come, and the match's time runs from now."""
    if not (playing := moment.playing(key)).awaited:
        return None
    return _with_sitting(moment.run, key, present=True, since=moment.now), Note("present", playing.fixture.teams)


def call_referee(moment: Moment, key: str, table: int, topic: str = "", query: str = "") -> Changed:
    """The call stays until a referee closes it, whatever becomes of the fixture."""
    run, earlier = moment.run, moment.run.hall["calls"].get(key)
    if earlier and query in ("", earlier["query"]):
        return None
    call = Call(at=earlier["at"] if earlier else moment.now, table=table, topic=topic, query=query)
    return run.with_entry("calls", key, call), Note("call", run.fixture(key).teams)


def end_call(moment: Moment, key: str) -> Changed:
    run, fixture = moment.run, moment.run.progress.fixtures.get(key)
    note = Note("call_ended", fixture.teams if fixture else ())
    return (run.without(key, "calls"), note) if key in run.hall["calls"] else None
