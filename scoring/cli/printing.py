"""What the commands that print share."""

import click

from referee.rulings import Refusal
from scoring.cli.files import records, report, write_file
from scoring.play.matches.played import PlayedMatch
from scoring.printing.paper import PAPERS
from scoring.wording.translator import Translator

paper_option = click.option(
    "--paper",
    type=click.Choice(tuple(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="Its size.",
)
hijri_option = click.option("--hijri", is_flag=True, help="Add the Hijri date.")


def read_played(path: str, game: str | None) -> tuple[tuple[PlayedMatch, ...], dict[int, Refusal]]:
    """The file's matches, and its refusals by the number of their record."""
    read = dict(enumerate(records(path, game), 1))
    matches = tuple(PlayedMatch.of(*each) for each in read.values() if not isinstance(each, Refusal))
    return matches, {number: each for number, each in read.items() if isinstance(each, Refusal)}


def report_all(refusals: dict[int, Refusal], others: int, lang: str) -> None:
    for number, refusal in refusals.items():
        if others + len(refusals) > 1:
            click.echo(Translator(lang).say("print.record_refused", number=number), err=True)
        report(refusal, lang)


def written(path: str, data: bytes, lang: str) -> bool:
    try:
        write_file(path, data)
    except Refusal as refusal:
        report(refusal, lang)
        return False
    return True
