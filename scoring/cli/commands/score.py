from itertools import chain, islice

import click

from referee.rulings import Refusal
from scoring.cli.files import each_in, json_option, print_json, read_file, report, reporting_in_lang, write_file
from scoring.cli.layouts import as_options, layout_options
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
@reporting_in_lang
def command(
    file: str, as_json: bool, as_csv: bool, xlsx: str | None, layout: bool, choices: Choices, lang: str
) -> None:
    """Print the sheet of each match in FILE, which is JSON, CSV or XLSX (- is standard input)."""
    if as_json + as_csv + bool(xlsx) + layout > 1:
        raise click.UsageError("Choose only one of --json, --csv, --xlsx and --layout.")
    if layout:
        _print_layout(MatchFile(read_file(file), choices))
        return
    rest = each_in(file, MatchFile, choices)
    if as_csv or xlsx:
        # Nothing is printed until the last match has been read.
        with progress_shown(lang):
            rest = iter(list(rest))
    first = list(islice(rest, 2))
    gathered = []
    for place, read in enumerate(chain(first, rest)):
        if isinstance(read, Refusal):
            report(read, Translator(lang), as_json, number=place + 1 if len(first) > 1 else None)
            continue
        translator = Translator.of(read.record, lang)
        if as_json:
            print_json(write_sheet(read.record, read.sheet, translator))
        elif as_csv or xlsx:
            gathered.append(read)
        else:
            click.echo("\n" * bool(place) + sheet_text(read.record, read.sheet, translator))
    if gathered:
        write_file(xlsx or "-", (write_xlsx if xlsx else write_csv)(gathered, lang))


def _print_layout(file: MatchFile) -> None:
    first = next(iter(file), None)
    if options := as_options(file):
        click.echo(options)
    if isinstance(first, Refusal):
        raise first
