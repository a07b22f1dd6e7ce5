import sys

import click

from referee.rulings import Refusal
from scoring.cli.files import game_option, json_option, lang_option, print_json, records, report, write_file
from scoring.formats.sheets import write_sheet
from scoring.formats.spreadsheets.qaid_csv import write_csv
from scoring.printing.text import sheet_text
from scoring.wording.translator import Translator


@click.command("score")
@click.argument("file")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@game_option
@lang_option
def command(file: str, as_json: bool, as_csv: bool, game: str | None, lang: str) -> None:
    """Print the sheet of each match in FILE, which is JSON or CSV (- is standard input)."""
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv, not both.")
    refused, gathered = False, []
    for place, scored in enumerate(records(file, game)):
        if isinstance(scored, Refusal):
            report(scored, lang, as_json)
            refused = True
            continue
        record, sheet = scored
        translator = Translator.of(record, lang)
        if as_json:
            print_json(write_sheet(record, sheet, translator))
        elif as_csv:
            gathered.append(scored)
        else:
            click.echo("\n" * bool(place) + sheet_text(record, sheet, translator))
    if gathered:
        write_file("-", write_csv(gathered, lang))
    sys.exit(1 if refused else 0)
