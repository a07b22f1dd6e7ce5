"""What the commands that read a FILE share: options, reading, and reporting refusals."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.formats.documents import read_documents
from scoring.formats.filed import Filed
from scoring.formats.match_files import MatchFile
from scoring.formats.rules import read_game
from scoring.formats.sheets import write_refusal
from scoring.formats.spreadsheets.layouts import Choices
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.translator import Translator

lang_option = click.option(
    "--lang", type=click.Choice(LANGUAGES, case_sensitive=False), default="ar", show_default=True, help="Language."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one line for each input.")
# The options that answer a question about a spreadsheet. The page has a form for them.
_ANSWERED_BY = {
    "csv_no_header": "--columns",
    "csv_which_columns": "--columns",
    "csv_strange_columns": "--columns",
    "csv_stray_figure": "--columns",
    "csv_not_yes_or_no": "--columns",
    "csv_hand_or_total": "--rows",
    "csv_running_totals": "--rows",
    "csv_hands_or_matches": "--rows, --target",
}


def _game(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else read_game({"game": name}).name
    except Refusal as refusal:
        raise click.BadParameter(Translator("en").fault(refusal.faults[0])) from None


game_option = click.option(
    "--game", metavar=f"[{'|'.join(GAMES)}]", callback=_game, help="The game of a spreadsheet that does not name it."
)


def read_file(path: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise Refusal(Fault("cannot_open", values={"path": path, "why": error.strerror})) from None


def write_file(path: str, data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data) if path == "-" else Path(path).write_bytes(data)
    except OSError as error:
        raise Refusal(Fault("cannot_open", values={"path": path, "why": error.strerror})) from None


def documents(path: str) -> Iterator[Any]:
    """Each JSON value in the file, or the `Refusal` that stands in its place."""
    try:
        yield from read_documents(read_file(path))
    except Refusal as refusal:
        yield refusal


def records(path: str, choices: Choices) -> Iterator[Filed | Refusal]:
    """Each match in a JSON file or a spreadsheet, or the `Refusal` that stands in its place."""
    try:
        yield from MatchFile(read_file(path), choices)
    except Refusal as refusal:
        yield refusal


def print_json(value: Any) -> None:
    # These three break lines for some readers, and JSON lets them stand unescaped.
    breaks = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}
    click.echo(json.dumps(value, ensure_ascii=False).translate(breaks))


def report(refusal: Refusal, lang: str, as_json: bool = False, number: int | None = None) -> None:
    """`number` says which record it is, where the file has several."""
    translator = Translator(lang)
    if as_json:
        print_json(write_refusal(refusal, translator))
        return
    if number:
        click.echo(translator.say("print.record_refused", number=number), err=True)
    for fault in refusal.faults:
        place = f"{translator.say('sheet.number', number=fault.hand)}: " if fault.hand else ""
        option = f" ({_ANSWERED_BY[fault.code]})" if fault.code in _ANSWERED_BY else ""
        click.echo(place + translator.fault(fault) + option, err=True)
