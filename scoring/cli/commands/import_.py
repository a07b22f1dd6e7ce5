from collections.abc import Sequence

import click

from scoring.cli.files import read_file, reporting_in_lang
from scoring.cli.progress import progress_shown
from scoring.storage.database import plain_failures
from scoring.storage.transfer.archive.importing import import_archive
from scoring.storage.transfer.receipts import take_back
from scoring.web.factory import create_app
from scoring.wording.translator import Translator


@click.command("import")
@click.argument("file", required=False)
@click.option("--undo", metavar="ID", help="Take back the import that printed this id.")
@reporting_in_lang
def command(file: str | None, undo: str | None, lang: str) -> None:
    """Add what the archive FILE holds and this Qaid lacks, all or nothing (- is standard input)."""
    if (file is None) == (undo is None):
        raise click.UsageError("Give either FILE or --undo.")
    said = _taken_back(undo or "", Translator(lang)) if file is None else _imported(file, Translator(lang))
    click.echo("\n".join(said))


def _imported(file: str, translator: Translator) -> list[str]:
    data = read_file(file)
    with create_app().app_context(), plain_failures("Nothing was imported"), progress_shown(translator.lang):
        done = import_archive(data)
    said = [f"{translator.say(f'data.count.{code}')}: {count}" for code, count in done.counts.items()]
    said += _listed(translator.say("data.parted"), done.parted)
    return said + [f"{translator.say('data.take_back')}: qaid import --undo {done.import_id}"] * bool(done.import_id)


def _taken_back(import_id: str, translator: Translator) -> list[str]:
    with create_app().app_context(), plain_failures("Cannot take it back"), progress_shown(translator.lang):
        done = take_back(import_id.strip())
    said = [f"{translator.say('data.count.taken_back')}: {done.matches}"]
    return said + _listed(translator.say("data.stayed"), done.stayed)


def _listed(heading: str, match_ids: Sequence[str]) -> list[str]:
    return [heading, *(f"/m/{match_id}" for match_id in match_ids)] if match_ids else []
