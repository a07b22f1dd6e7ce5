"""The options that say how a spreadsheet kept by hand is laid out."""

import shlex
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from referee.games import GAMES
from referee.rulings import Refusal
from scoring.formats.match_files import MatchFile
from scoring.formats.rules import read_game
from scoring.formats.spreadsheets.layouts import ROLES, ROW_KINDS, Choices
from scoring.wording.translator import Translator


def _game(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else read_game({"game": name}).name
    except Refusal as refusal:
        raise click.BadParameter(Translator("en").fault(refusal.faults[0])) from None


def _roles(context: click.Context, option: click.Parameter, given: str | None) -> list[str] | None:
    if given is None:
        return None
    spellings = {"": "skip", "-": "skip", "us": "a", "them": "b", "لنا": "a", "لهم": "b"}
    roles = [spellings.get(word, word) for word in map(str.strip, given.lower().replace("،", ",").split(","))]
    if unknown := [role for role in roles if role not in ROLES]:
        raise click.BadParameter(f"{unknown[0]!r} is not one of {', '.join(ROLES)}.")
    return roles


_GAMES = f"[{'|'.join(GAMES)}]"
_OPTIONS = (
    click.option("--game", metavar=_GAMES, callback=_game, help="The game of a spreadsheet that does not name it."),
    click.option("--target", type=click.IntRange(10, 1000), help="What its matches were played to."),
    click.option("--tab", metavar="NAME", help="Read only this tab of a workbook, by name or number."),
    click.option("--across/--down", default=None, help="Which way its hands run."),
    click.option("--header", type=click.IntRange(0), metavar="ROW", help="The row of its headings, or 0 for none."),
    click.option("--columns", metavar="LIST", callback=_roles, help=f"What each column holds: {', '.join(ROLES)}."),
    click.option(
        "--rows",
        type=click.Choice(ROW_KINDS, case_sensitive=False),
        help="Its rows are hands, hands with sums among them, running totals, or matches' results.",
    ),
    click.option("--month-first/--day-first", default=None, help="How to read a date such as 1/3/2026."),
)


def layout_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command one argument, `choices`, for all of them."""

    @wraps(command)
    def gathered(**given: Any) -> None:
        chosen = {field.name: given.pop(field.name) for field in fields(Choices) if field.name in given}
        command(choices=Choices(**chosen), **given)

    decorated: Callable[..., None] = gathered
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def as_options(file: MatchFile) -> str:
    """The layout that a file was read by, as the options that would choose it."""
    if file.layout is None:
        return ""
    layout = file.layout
    words = ["--across"] if layout.listing.across else ["--down", "--header", str(layout.listing.header.number)]
    words += ["--columns", ",".join(layout.columns.get(at, "skip") for at in range(max(layout.columns) + 1))]
    words += ["--rows", file.rows] if file.rows else []
    words += ["--month-first" if layout.month_first else "--day-first"] if layout.having("date") else []
    return shlex.join(words)
