"""Turns what release 1.1.0 stored of a match into today's facts, for the database and for archives."""

from typing import Any

from referee.sides import Score

Item = dict[str, Any]
_RESCORING = ("amend", "remove", "restore", "rescore", "setup", "rules")


def _for_time(stopped: Item | None) -> bool:
    return stopped is not None and stopped.get("reason") == "time"


def leader_of_release_1(match: Item) -> None:
    """A match stopped for time held whoever led at that moment. Changes `setup`, `standing` and `entries` in place."""
    setup, standing, entries = match["setup"], match["standing"], match["entries"]
    for former in ((entry["reversal"] or {}).get("setup", {}) for entry in entries):
        if _for_time(former.get("stopped")):
            former["stopped"] = former["stopped"] | {"winner": "leader"}
    if not _for_time(setup.get("stopped")):
        return
    leader, stops = Score(*standing["totals"]).ahead, (each["revision"] for each in entries if each["kind"] == "stop")
    stopped_at = min(stops, default=0)
    corrected = any(entry["kind"] in _RESCORING and entry["revision"] > stopped_at for entry in entries)
    # Otherwise a program chose its own winner, or an organiser has confirmed this one.
    if setup["stopped"].get("winner") == leader or (corrected and setup.get("locked") != "sheet"):
        setup["stopped"] = setup["stopped"] | {"winner": "leader"}
        if standing["ending"] == "stopped":
            standing["winner"] = leader
