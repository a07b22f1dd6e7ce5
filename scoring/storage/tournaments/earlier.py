"""Turns what release 1.1.0 stored of a tournament into today's shapes, for the database and for archives."""

from typing import Any

Item = dict[str, Any]
_TABLES_REASONS = ("time", "conceded", "abandoned")


def hall_of_release_1(hall: Item) -> Item:
    """A call belonged to a sitting, and ended with it."""
    if "calls" in hall:
        return hall
    sittings = hall["sittings"].items()
    calls = {key: each["call"] | {"table": each["table"]} for key, each in sittings if each.get("call")}
    seated = {key: {name: value for name, value in each.items() if name != "call"} for key, each in sittings}
    return hall | {"sittings": seated, "calls": calls, "signed": {}, "papers": {}, "clocks": {}, "set_aside": []}


def sheet_of_release_1(match: Item) -> None:
    """Changes a match's `setup` and `entries` in place. Only a tournament ever locked a sheet."""
    if not any(entry["kind"] == "lock" for entry in match["entries"]):
        return
    setup = match["setup"]
    seated = {side for side, seats in (("a", setup["seats"][::2]), ("b", setup["seats"][1::2])) if any(seats)}
    told = (entry[when] or {} for entry in match["entries"] for when in ("before", "after", "reversal"))
    for state in (setup, *(each.get("setup", each) for each in told)):
        # A team with no name was stored under its players' names.
        if "teams" in state:
            labels = state["teams"].items()
            state["teams"] = {side: label for side, label in labels if not (side in seated and " / " in label)}
    if setup.get("locked") == "sheet" and (stopped := setup.get("stopped")) is not None:
        setup["stopped"] = stopped = dict(stopped)
        a, b = match["standing"]["totals"]
        # A side that was ahead was recorded at its real total, however the match had ended.
        if a != b and stopped.get("winner") == ("a" if a > b else "b"):
            stopped["winner"] = "leader"
        if stopped.get("reason") not in _TABLES_REASONS:
            stopped["reason"] = "desk"
