import sys

import click

from scoring.cli.files import reporting_in_lang, write_file
from scoring.cli.layouts import layout_options
from scoring.cli.printing import hijri_option, paper_option, read_played
from scoring.formats.spreadsheets.layouts import Choices
from scoring.printing.paper import Options
from scoring.printing.scoresheet import scoresheets


@click.command("sheet")
@click.argument("file")
@click.option("-o", "--output", required=True, metavar="OUT.pdf", help="Where to write (- is standard output).")
@reporting_in_lang
@paper_option
@hijri_option
@layout_options
def command(file: str, output: str, lang: str, paper: str, hijri: bool, choices: Choices) -> None:
    """Write the printable scoresheet of each match in FILE (- is standard input)."""
    session, _ = read_played(file, choices, lang)
    if not session.matches:
        sys.exit(1)
    write_file(output, scoresheets(session.matches, Options(lang, paper, hijri)))
