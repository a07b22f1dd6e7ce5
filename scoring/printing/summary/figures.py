"""An evening's figures, as `qaid summary --json` gives them."""

from dataclasses import asdict
from typing import Any

from scoring.play.matches.played import PlayedMatch, Session
from scoring.play.standings.highlights import highlights
from scoring.play.standings.places import Place, players_standings, teams_standings


def write_summary(session: Session) -> dict[str, Any]:
    def place(each: Place) -> dict[str, Any]:
        return {"name": each.name or each.side, "played": each.played, "won": each.won, "lost": each.lost}

    def match(played: PlayedMatch) -> dict[str, Any]:
        standing = played.sheet.standing
        return {"game": played.record.game, "totals": standing.totals.as_dict(), "winner": standing.winner}

    return {
        "players": [place(each) for each in players_standings(session.matches)],
        "teams": [place(each) for each in teams_standings(session.matches)],
        "matches": [match(played) for played in session.matches],
        "highlights": [asdict(each) for each in highlights(session.matches)],
    }
