import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from scoring.cli.files import opening, reporting_in_lang
from scoring.cli.progress import progress_shown
from scoring.storage.database import data_folder, must_have_database, plain_failures
from scoring.storage.transfer.archive.exporting import export_archive
from scoring.web.factory import create_app
from scoring.wording.translator import Translator


@click.command("export")
@click.option("-o", "--output", required=True, metavar="FILE", help="The archive to write (- is standard output).")
@reporting_in_lang
def command(output: str, lang: str) -> None:
    """Write everything stored to one archive, even while Qaid runs. It holds every key: keep it private."""
    must_have_database()
    with create_app().app_context(), plain_failures("Nothing was exported"), progress_shown(lang), opening(output):
        written = export_archive(sys.stdout.buffer) if output == "-" else _to_file(Path(output).resolve())
    counts = {kind: written[kind] for kind in ("match", "evening", "player")}
    click.echo(Translator(lang).say("data.exported", **counts), err=output == "-")


def _to_file(target: Path) -> Counter[str]:
    if target.parent == data_folder() and target.name.startswith("qaid.db"):
        raise click.ClickException(f"{target} is the database itself. Name another file.")
    if target.exists() and not target.is_file():
        with target.open("wb") as stream:
            return export_archive(stream)
    # An export that fails halfway must not spoil the last good one.
    with TemporaryDirectory(dir=target.parent, prefix=".qaid-") as folder:
        draft = Path(folder) / "archive"
        draft.touch(0o600)
        with draft.open("wb") as out:
            written = export_archive(out)
            out.flush()
            os.fsync(out.fileno())
        draft.replace(target)
    return written
