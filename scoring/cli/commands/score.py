import sys

import click

from referee.rulings import Refusal
from scoring.cli.files import json_option, lang_option, print_json, records, report
from scoring.formats.sheets import write_sheet
from scoring.sheets.text import sheet_text
from scoring.wording.voice import Voice


@click.command("score")
@click.argument("file")
@json_option
@lang_option
def command(file: str, as_json: bool, lang: str) -> None:
    """Print the sheet of each match record in FILE (- is standard input)."""
    refused = False
    for place, scored in enumerate(records(file)):
        if isinstance(scored, Refusal):
            report(scored, lang, as_json)
            refused = True
            continue
        record, sheet = scored
        voice = Voice.of(record, lang)
        if as_json:
            print_json(write_sheet(record, sheet, voice))
        else:
            click.echo("\n" * bool(place) + sheet_text(record, sheet, voice))
    sys.exit(1 if refused else 0)
