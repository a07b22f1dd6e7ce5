"""What the organiser, the referees and the tables do to a tournament. Most functions here make a `Change`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Phase, Result, Tournament, write_result
from scoring.play.refusals import Conflict
from scoring.play.tournaments.corrections import corrected, with_result, with_walkovers
from scoring.play.tournaments.hall import Call, Run, Sitting
from scoring.play.tournaments.sheets import InPlay

# Only the latest can matter to a table's clock.
MOST_PAUSES = 100


@dataclass(frozen=True, slots=True)
class Moment:
    """What a change is made upon. `playing` looks up a fixture's sheet, by key."""

    run: Run
    playing: Callable[[str], InPlay]
    now: float

    def has_begun(self, key: str) -> bool:
        return key in self.run.hall["sheets"] and self.playing(key).begun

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


def _revised(moment: Moment, wanted: Tournament) -> Run:
    tournament, progress = corrected(moment.run.progress, wanted, moment.has_begun)
    return replace(moment.run, tournament=tournament, progress=progress)


def _with_sitting(run: Run, key: str, **changes: Any) -> Run:
    sittings: dict[str, Any] = run.hall["sittings"]
    return run.but(sittings={**sittings, key: {**sittings[key], **changes}}) if key in sittings else run


def _sitting(run: Run, key: str) -> Sitting:
    if key not in run.hall["sittings"]:
        raise Refusal(Fault("not_at_table"))
    return run.hall["sittings"][key]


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
        after = _revised(moment, with_result(run.tournament, run.progress, result))
        if len(result.scores) > len(before.scores if before else ()):
            after = _with_sitting(after, result.key, since=moment.now)
        facts = write_result(result) | ({"before": write_result(before)} if before else {})
        return after, Note(kind, facts | ({"reason": reason} if reason else {}))

    return change


def must_have_waited(playing: InPlay) -> None:
    """A forfeit may be given only once the minutes to appear have passed."""
    left = playing.seconds_left(playing.run.hall["appear"])
    if playing.awaited and left is not None and left > 0:
        raise Refusal(Fault("too_soon_to_forfeit", "absent", {"minutes": int(left // 60) + 1}))


def clear(key: str, reason: str) -> Change:
    """The fixture starts again, on a new sheet."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        fixture = moment.run.fixture(key)
        run, note = enter_result(Result(fixture.phase, fixture.teams), reason, "clear")(moment)
        sheets = {each: ids for each, ids in run.hall["sheets"].items() if each != key}
        return _with_sitting(run.but(sheets=sheets), key, since=moment.now, present=False), note

    return change


def reopen(key: str, reason: str) -> Change:
    """Takes back a forfeit, or the last match's result. Its sheet can be written again."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        if (result := stored_result(moment.run, key)) is None:
            raise Conflict
        scores = result.scores if result.absent else result.scores[:-1]
        return enter_result(Result(result.phase, result.teams, scores), reason, "reopen")(moment)

    return change


def confirm(key: str, match_id: str, revision: int, by: str | None, referee: bool) -> Change:
    """Takes a match's totals, as they stood at `revision`, into the record. A referee may end a match early."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        fixture, playing = moment.run.fixture(key), moment.playing(key)
        if match_id in moment.run.hall["sheets"].get(key, [])[: len(fixture.scores)]:
            return moment.run, None
        if playing.match is None or (playing.match.id, playing.match.revision) != (match_id, revision):
            raise Refusal(Fault("score_moved"))
        if not referee and not playing.finished:
            raise Refusal(Fault("not_finished"))
        if not referee and playing.decides and playing.scorer == by:
            raise Refusal(Fault("other_side_confirms"))
        run, _ = enter_result(Result(fixture.phase, fixture.teams, (*fixture.scores, playing.score)))(moment)
        return run, Note("confirm", {"teams": list(fixture.teams), "scores": [list(playing.score)]})

    return change


def open_sheet(key: str, match_id: str) -> Change:
    """Gives a fixture the match that is to be played next, unless it has one."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run, fixture = moment.run, moment.run.fixture(key)
        if fixture.decided or moment.playing(key).match:
            return run, None
        earlier = [*run.hall["sheets"].get(key, []), *[None] * len(fixture.scores)][: len(fixture.scores)]
        run = run.but(sheets={**run.hall["sheets"], key: [*earlier, match_id]})
        return run, Note("sheet", {"teams": list(fixture.teams)})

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
        return _revised(moment, wanted), Note("withdraw", {"teams": [team], "reason": reason})

    return change


def reinstate(team: int, reason: str) -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        tournament = moment.run.tournament
        if team not in tournament.withdrawn:
            return moment.run, None
        wanted = replace(tournament, withdrawn={each: p for each, p in tournament.withdrawn.items() if each != team})
        return _revised(moment, wanted), Note("reinstate", {"teams": [team], "reason": reason})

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
        sittings = {each: sitting for each, sitting in run.hall["sittings"].items() if each != key}
        note = Note("postpone" if postponed else "put_back", {"teams": list(fixture.teams)})
        return run.but(postponed=others + [key] * postponed, sittings=sittings), note

    return change


def both_present(key: str) -> Change:
    """The match's time runs from now."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        if not moment.playing(key).awaited:
            return moment.run, None
        note = Note("present", {"teams": list(moment.run.fixture(key).teams)})
        return _with_sitting(moment.run, key, present=True, since=moment.now), note

    return change


def call_referee(key: str, topic: str = "", query: str = "") -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        earlier = _sitting(moment.run, key)["call"]
        if earlier and query in ("", earlier["query"]):
            return moment.run, None
        call = Call(at=earlier["at"] if earlier else moment.now, topic=topic, query=query)
        return _with_sitting(moment.run, key, call=call), Note("call", {"teams": list(moment.run.fixture(key).teams)})

    return change


def end_call(key: str) -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        if not moment.playing(key).call:
            return moment.run, None
        note = Note("call_ended", {"teams": list(moment.run.fixture(key).teams)})
        return _with_sitting(moment.run, key, call=None), note

    return change
