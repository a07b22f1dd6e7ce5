"""What the commands that read a FILE share: options, reading, and reporting refusals."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from referee.rulings import Fault, Refusal
from scoring.formats.sheets import write_refusal
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.translator import Translator

T = TypeVar("T")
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


def reporting_in_lang(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--lang`, and reports a refusal that ends the command. If any was reported, the exit status is 1."""
    languages = click.Choice(LANGUAGES, case_sensitive=False)

    @click.option("--lang", type=languages, default="ar", show_default=True, help="Language.")
    @wraps(command)
    def reporting(**given: Any) -> None:
        try:
            command(**given)
        except Refusal as refusal:
            report(refusal, Translator(given["lang"]))
        if "refused" in click.get_current_context().meta:
            sys.exit(1)

    return reporting


@contextmanager
def opening(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(Fault("cannot_open", values={"path": path, "why": error.strerror})) from None


def read_file(path: str) -> bytes:
    with opening(path):
        return sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()


def write_file(path: str, data: bytes) -> None:
    with opening(path):
        sys.stdout.buffer.write(data) if path == "-" else Path(path).write_bytes(data)


def each_in(path: str, read: Callable[..., Iterable[T]], *arguments: Any) -> Iterator[T | Refusal]:
    """Each thing that `read` finds in the file's bytes, or the `Refusal` that stands in its place."""
    try:
        yield from read(read_file(path), *arguments)
    except Refusal as refusal:
        yield refusal


def print_json(value: Any) -> None:
    # These three break lines for some readers, and JSON lets them stand unescaped.
    breaks = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}
    click.echo(json.dumps(value, ensure_ascii=False).translate(breaks))


def report(refusal: Refusal, translator: Translator, as_json: bool = False, number: int | None = None) -> None:
    """`number` says which record it is, where the file has several."""
    click.get_current_context().meta["refused"] = True
    if as_json:
        print_json(write_refusal(refusal, translator))
        return
    if number:
        click.echo(translator.say("print.record_refused", number=number), err=True)
    for fault in refusal.faults:
        place = f"{translator.say('sheet.number', number=fault.hand)}: " if fault.hand else ""
        option = f" ({_ANSWERED_BY[fault.code]})" if fault.code in _ANSWERED_BY else ""
        click.echo(place + translator.fault(fault) + option, err=True)
