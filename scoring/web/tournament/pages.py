"""What a tournament's pages share, and its boards: the parts that are drawn once for all who watch."""

from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

from flask import redirect, request, url_for
from markupsafe import Markup
from werkzeug import Response

from scoring.cache import cached
from scoring.play.crests import Crest
from scoring.play.tournaments.announcements import phrases_of, whereabouts
from scoring.play.tournaments.hall import Run
from scoring.play.tournaments.phrases import Phrases
from scoring.play.tournaments.sheets import by_team
from scoring.storage.players import people_of
from scoring.storage.tournaments.store import must_find, totals_in_play
from scoring.web.long_work import short_work
from scoring.web.templating import page
from scoring.web.visitor import language
from scoring.wording.isolation import signed

_FIXTURES_ON_A_PAGE = 1200
# With more fixtures or teams than this, a board is too slow to draw for each visitor.
_MOST_OF_SMALL = 100


class Board(NamedTuple):
    html: Markup
    stamp: str

    @classmethod
    def of(cls, html: str) -> "Board":
        return cls(Markup(html), str(crc32(html.encode())))

    def reply(self) -> Response:
        """Nothing, for a page that shows this already."""
        if request.args.get("shown") == self.stamp:
            return Response(status=204)
        return Response(self.html, headers={"Qaid-Board": self.stamp})


def run_page(template: str, run: Run, /, **values: Any) -> str:
    """Renders with `run`, `says` (its `Phrases`) and `here`, which begins each of its addresses."""
    says = phrases_of(run, values.get("lang") or language())
    here = url_for("tournament_hall.watch", tournament_id=run.id)
    helpers = {"signed": signed, "some_rounds": some_rounds, "whereabouts": whereabouts, "crests_of": crests_of}
    given = {"run": run, "says": says, "here": here, **helpers}
    return page(f"tournament/{template}.html", None, says.translator, **given, **values)


def crests_of(run: Run, team: int) -> list[Crest]:
    """The emblems of a team's players."""
    players = run.tournament.teams[team - 1].player_ids
    chosen = people_of(players).crests
    return [chosen[each] for each in players if each and each in chosen]


def is_large(run: Run) -> bool:
    return max(len(run.progress.fixtures), len(run.tournament.teams)) > _MOST_OF_SMALL


def some_rounds(says: Phrases, first: int | None = None) -> tuple[list[Any], int | None, int | None]:
    """A page of rounds, by default from the last one played, and where the pages before and after it begin."""
    rounds = says.by_round()
    if len(says.progress.fixtures) <= _FIXTURES_ON_A_PAGE:
        return rounds, None, None
    most = max(2, _FIXTURES_ON_A_PAGE // len(rounds[0][1]))
    if first is None:
        going = (at for at, (_, fixtures) in enumerate(rounds) if not all(each.decided for each in fixtures))
        first = next(going, len(rounds) - 1) - 1
    first = min(max(first, 0), len(rounds) - 1)
    later = first + most if first + most < len(rounds) else None
    return rounds[first : first + most], max(first - most, 0) if first else None, later


def to_page(run: Run, path: str = "desk") -> Response:
    return redirect(f"{url_for('tournament_hall.watch', tournament_id=run.id)}/{path}".rstrip("/"), 303)


def board(run: Run, view: str, lang: str) -> Board:
    """It holds nothing of the visitor's."""
    job = partial(_board, run.id, view, lang)
    return short_work(job) if is_large(run) else job()


def _board(tournament_id: str, view: str, lang: str) -> Board:
    run = must_find(tournament_id)
    totals = totals_in_play(run) if view in ("now", "tv") else {}

    def draw() -> Board:
        live = {key: by_team(run.fixture(key), score) for key, score in totals.items()}
        return Board.of(run_page(f"boards/{view}", run, lang=lang, live=live))

    return cached((run.id, view, lang), (run.key, run.revision, run.names_revision, totals), draw)
