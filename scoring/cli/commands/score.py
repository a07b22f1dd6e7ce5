import sys
from itertools import chain, islice

import click

from referee.rulings import Refusal
from scoring.cli.files import json_option, lang_option, print_json, read_file, records, report, write_file
from scoring.cli.layouts import as_options, layout_options
from scoring.cli.printing import written
from scoring.cli.progress import progress_shown
from scoring.formats.match_files import MatchFile
from scoring.formats.sheets import write_sheet
from scoring.formats.spreadsheets.layouts import Choices
from scoring.formats.spreadsheets.qaid_csv import write_csv, write_xlsx
from scoring.printing.text import sheet_text
from scoring.wording.translator import Translator


@click.command("score")
@click.argument("file")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option("--xlsx", metavar="OUT.xlsx", help="Write a workbook (- is standard output).")
@click.option("--layout", is_flag=True, help="Print how a spreadsheet would be read, as options.")
@layout_options
@lang_option
def command(
    file: str, as_json: bool, as_csv: bool, xlsx: str | None, layout: bool, choices: Choices, lang: str
) -> None:
    """Print the sheet of each match in FILE, which is JSON, CSV or XLSX (- is standard input)."""
    if as_json + as_csv + bool(xlsx) + layout > 1:
        raise click.UsageError("Choose only one of --json, --csv, --xlsx and --layout.")
    if layout:
        sys.exit(_print_layout(file, choices, lang))
    rest = records(file, choices)
    if as_csv or xlsx:
        # Nothing is printed until the last match has been read.
        with progress_shown(lang):
            rest = iter(list(rest))
    first = list(islice(rest, 2))
    refused, gathered = False, []
    for place, read in enumerate(chain(first, rest)):
        if isinstance(read, Refusal):
            report(read, lang, as_json, number=place + 1 if len(first) > 1 else None)
            refused = True
            continue
        translator = Translator.of(read.record, lang)
        if as_json:
            print_json(write_sheet(read.record, read.sheet, translator))
        elif as_csv or xlsx:
            gathered.append(read)
        else:
            click.echo("\n" * bool(place) + sheet_text(read.record, read.sheet, translator))
    if gathered and xlsx:
        refused |= not written(xlsx, write_xlsx(gathered, lang), lang)
    elif gathered:
        write_file("-", write_csv(gathered, lang))
    sys.exit(1 if refused else 0)


def _print_layout(path: str, choices: Choices, lang: str) -> int:
    try:
        file = MatchFile(read_file(path), choices)
        first = next(iter(file), None)
        if options := as_options(file):
            click.echo(options)
        if isinstance(first, Refusal):
            raise first
    except Refusal as refusal:
        report(refusal, lang)
        return 1
    return 0
