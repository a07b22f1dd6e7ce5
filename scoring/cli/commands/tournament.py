import sys

import click

from referee.rulings import Refusal
from scoring.cli.files import documents, json_option, lang_option, print_json, report
from scoring.formats.tournaments import read_tournament
from scoring.play.tournaments.phrases import Phrases
from scoring.play.tournaments.progress import progress_of, write_progress
from scoring.wording.translator import Translator


@click.command("tournament")
@click.argument("file")
@json_option
@lang_option
def command(file: str, as_json: bool, lang: str) -> None:
    """Work out each tournament in FILE (- is standard input) from its record."""
    refused = False
    for document in documents(file):
        try:
            if isinstance(document, Refusal):
                raise document
            tournament = read_tournament(document)
            phrases = Phrases(tournament, progress_of(tournament), Translator(lang, tournament.game))
        except Refusal as refusal:
            report(refusal, lang, as_json)
            refused = True
            continue
        if as_json:
            print_json(write_progress(phrases.progress))
        else:
            click.echo("\n".join(phrases.lines()))
    sys.exit(1 if refused else 0)
