import sys

import click

from referee.rulings import Refusal
from scoring.cli.files import lang_option, read_file, report
from scoring.storage.archive.importing import import_archive
from scoring.storage.database import plain_failures
from scoring.web.factory import create_app
from scoring.wording.translator import Translator


@click.command("import")
@click.argument("file")
@lang_option
def command(file: str, lang: str) -> None:
    """Add what the archive FILE holds and this Qaid lacks, all or nothing (- is standard input)."""
    try:
        data = read_file(file)
        with create_app().app_context(), plain_failures("Nothing was imported"):
            done = import_archive(data)
    except Refusal as refusal:
        report(refusal, lang)
        sys.exit(1)
    translator = Translator(lang)
    for code, count in done.counts.items():
        click.echo(f"{translator.say(f'data.count.{code}')}: {count}")
    if done.parted:
        click.echo("\n".join([translator.say("data.parted"), *(f"/m/{match_id}" for match_id in done.parted)]))
