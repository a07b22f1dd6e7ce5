"""What the organiser, the referees and the tables do to a tournament. Most functions here make a `Change`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Phase, Result, Tournament, write_result
from scoring.play.refusals import Conflict, NotFound
from scoring.play.tournaments.corrections import corrected, with_result, with_walkovers
from scoring.play.tournaments.hall import Call, Run, Signed, Sitting, set_aside
from scoring.play.tournaments.playing import InPlay

# Only the latest can matter to a table's clock.
MOST_PAUSES = 100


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
    facts: Mapping[str, Any] = field(default_factory=dict)


# It stores nothing. With no note, nothing has changed.
Change = Callable[[Moment], tuple[Run, Note | None]]


def revised(moment: Moment, wanted: Tournament) -> Run:
    """With this record. A match that ends or gives way at its table keeps the time that it has had."""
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
        clocks[at] = max(0, round(playing.lasted(moment.now)))
        run = run.but(clocks=run.hall["clocks"] | {key: clocks})
    again = Sitting(table=sitting["table"], since=moment.now, present=sitting["present"])
    return run.but(sittings=run.hall["sittings"] | {key: again})


def _with_sitting(run: Run, key: str, **changes: Any) -> Run:
    sittings: dict[str, Any] = run.hall["sittings"]
    return run.but(sittings={**sittings, key: {**sittings[key], **changes}}) if key in sittings else run


def stored_result(run: Run, key: str) -> Result | None:
    return next((result for result in run.tournament.results if result.key == key), None)


def overwrites(run: Run, result: Result) -> bool:
    """Whether a result changes what is recorded, and does not merely repeat it or add to an open fixture."""
    if (old := stored_result(run, result.key)) is None:
        return False
    scores = old.scores_of(result.teams)
    return scores != result.scores[: len(scores)] or bool(old.absent and old.absent != result.absent)


def enter_result(result: Result, reason: str = "", kind: str = "result") -> Change:
    """A score typed from paper, a forfeit or a correction."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run, before = moment.run, stored_result(moment.run, result.key)
        if not run.hall["drawn"]:
            raise Refusal(Fault("not_drawn"))
        after = revised(moment, with_result(run.tournament, run.progress, result))
        facts = write_result(result) | ({"before": write_result(before)} if before else {})
        return after, Note(kind, facts | ({"reason": reason} if reason else {}))

    return change


def must_have_waited(playing: InPlay) -> None:
    """A forfeit may be given only once the minutes to appear have passed."""
    if (left := playing.seconds_to_appear) is not None and left > 0:
        raise Refusal(Fault("too_soon_to_forfeit", "absent", {"minutes": int(left // 60) + 1}))


def clear(key: str, reason: str) -> Change:
    """The fixture starts again on a new sheet, and its own are set aside."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        fixture = moment.run.fixture(key)
        run, note = enter_result(Result(fixture.phase, fixture.teams), reason, "clear")(moment)
        return _with_sitting(set_aside(_clock_stopped(moment, run, key), key), key, present=False), note

    return change


def bring_back(key: str, match_id: str, reason: str) -> Change:
    """Clears the fixture, and gives it the sheets that were set aside with this one. Each must be confirmed again."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run, _ = clear(key, reason)(moment)
        wanted = next((each for each in moment.run.hall["aside"] if match_id in each["sheets"]), None)
        if wanted is None or (wanted["fixture"], wanted["numbering"]) != (key, run.hall["numbering"]):
            raise NotFound("fixture_gone")
        run = run.but(
            aside=[each for each in run.hall["aside"] if each != wanted],
            sheets=run.hall["sheets"] | {key: wanted["sheets"]},
            clocks=run.hall["clocks"] | {key: wanted["clocks"]},
        )
        return run, Note("bring_back", {"teams": list(run.fixture(key).teams), "reason": reason})

    return change


def reopen(key: str, reason: str) -> Change:
    """Takes back a forfeit, or the last match's result. The table's sheet comes back as it was, with its clock."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        if (result := stored_result(moment.run, key)) is None:
            raise Conflict
        scores = result.scores if result.absent else result.scores[:-1]
        return enter_result(Result(result.phase, result.teams, scores), reason, "reopen")(moment)

    return change


def confirm(key: str, match_id: str, revision: int, *, team: int | None = None, referee: bool = False) -> Change:
    """Takes a match's score, as it stood at `revision`, into the record. A referee may end a match early.

    The match that decides a fixture takes a referee, or both teams, each of which confirms for itself.
    """

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run, fixture, playing = moment.run, moment.run.fixture(key), moment.playing(key)
        if match_id in run.hall["sheets"].get(key, [])[: len(fixture.scores)]:
            return run, None
        if playing.match is None or (playing.match.id, playing.match.revision) != (match_id, revision):
            raise Refusal(Fault("score_moved"))
        if playing.abandoned:
            raise Refusal(Fault("abandoned_match"))
        if not referee and not playing.finished:
            raise Refusal(Fault("not_finished"))
        if not referee and playing.decides:
            if team is None or team not in fixture.teams:
                raise Refusal(Fault("teams_confirm"))
            if fixture.opponent(team) not in playing.signed:
                signed = Signed(scores=playing.scores, teams=[team], tries=playing.tries)
                note = None if team in playing.signed else Note("sign", {"teams": [team]})
                return run.but(signed=run.hall["signed"] | {key: signed}), note
        run, _ = enter_result(Result(fixture.phase, fixture.teams, (*fixture.scores, playing.score)))(moment)
        return run, Note("confirm", {"teams": list(fixture.teams), "scores": [list(playing.score)]})

    return change


def confirm_by_code(key: str, match_id: str, revision: int, teams: Sequence[int]) -> Change:
    """`teams` are those of the fixture that have the code that was typed. A wrong one is counted."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run, playing = moment.run, moment.playing(key)
        if not playing.takes_codes:
            raise Refusal(Fault("too_many_codes"))
        if teams:
            return confirm(key, match_id, revision, team=min(teams, key=playing.signed.count))(moment)
        signed = Signed(scores=playing.scores, teams=playing.signed, tries=playing.tries + 1)
        return run.but(signed=run.hall["signed"] | {key: signed}), Note(
            "wrong_code", {"teams": [*playing.fixture.teams]}
        )

    return change


def open_sheet(key: str, match_id: str) -> Change:
    """Gives a fixture the match that is to be played next, unless it has one."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run, fixture = moment.run, moment.run.fixture(key)
        if fixture.decided or moment.playing(key).match:
            return run, None
        at, sheets = len(fixture.scores), run.hall["sheets"].get(key, [])
        sheets = [*sheets[:at], *[None] * (at - len(sheets)), match_id, *sheets[at + 1 :]]
        return run.but(sheets=run.hall["sheets"] | {key: sheets}), Note("sheet", {"teams": list(fixture.teams)})

    return change


def withdraw(team: int, reason: str) -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        tournament, fixtures = moment.run.tournament, moment.run.progress.fixtures.values()
        if team in tournament.withdrawn:
            return moment.run, None
        if not moment.run.hall["drawn"]:
            raise Refusal(Fault("not_drawn"))
        in_groups = not tournament.has_knockout or any(each.group and not each.decided for each in fixtures)
        phase: Phase = "groups" if in_groups else "knockout"
        earlier = with_walkovers(tournament, moment.run.progress, team)
        wanted = replace(earlier, withdrawn={**tournament.withdrawn, team: phase})
        return revised(moment, wanted), Note("withdraw", {"teams": [team], "reason": reason})

    return change


def reinstate(team: int, reason: str) -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        tournament = moment.run.tournament
        if team not in tournament.withdrawn:
            return moment.run, None
        wanted = replace(tournament, withdrawn={each: p for each, p in tournament.withdrawn.items() if each != team})
        return revised(moment, wanted), Note("reinstate", {"teams": [team], "reason": reason})

    return change


def start(moment: Moment) -> tuple[Run, Note | None]:
    if not moment.run.hall["drawn"]:
        raise Refusal(Fault("not_drawn"))
    return moment.run.but(started=True), None if moment.run.hall["started"] else Note("start")


def pause(paused: bool) -> Change:
    """Every clock stands still, and no fixture is called."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run, pauses = moment.run, moment.run.hall["pauses"]
        if paused == run.paused:
            return run, None
        if paused:
            return run.but(pauses=[*pauses[1 - MOST_PAUSES :], [moment.now]]), Note("pause")
        return run.but(pauses=[*pauses[:-1], [pauses[-1][0], moment.now]]), Note("go_on")

    return change


def open_round(number: int) -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        if not 0 < moment.run.hall["open_round"] < number:
            return moment.run, None
        return moment.run.but(open_round=number), Note("round")

    return change


def postpone(key: str, postponed: bool) -> Change:
    """A postponed fixture gives up its table, and is not called until it is put back."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run, fixture = moment.run, moment.run.fixture(key)
        if fixture.decided or postponed == (key in run.hall["postponed"]):
            return run, None
        others = [each for each in run.hall["postponed"] if each != key]
        note = Note("postpone" if postponed else "put_back", {"teams": list(fixture.teams)})
        return _clock_stopped(moment, run, key).without("sittings", key).but(postponed=others + [key] * postponed), note

    return change


def both_present(key: str) -> Change:
    """The match's time runs from now."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        if not moment.playing(key).awaited:
            return moment.run, None
        note = Note("present", {"teams": list(moment.run.fixture(key).teams)})
        return _with_sitting(moment.run, key, present=True, since=moment.now), note

    return change


def call_referee(key: str, table: int, topic: str = "", query: str = "") -> Change:
    """The call stays until a referee closes it, whatever becomes of the fixture."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run, earlier = moment.run, moment.run.hall["calls"].get(key)
        if earlier and query in ("", earlier["query"]):
            return run, None
        call = Call(at=earlier["at"] if earlier else moment.now, table=table, topic=topic, query=query)
        return run.but(calls=run.hall["calls"] | {key: call}), Note("call", {"teams": list(run.fixture(key).teams)})

    return change


def end_call(key: str) -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        fixture = moment.run.progress.fixtures.get(key)
        note = Note("call_ended", {"teams": list(fixture.teams) if fixture else []})
        return moment.run.without("calls", key), note if key in moment.run.hall["calls"] else None

    return change
