"""What the commands that print share."""

from dataclasses import replace

import click

from referee.rulings import Refusal
from scoring.cli.files import records, report, write_file
from scoring.cli.progress import progress_shown
from scoring.formats.spreadsheets.layouts import Choices
from scoring.play.matches.played import PlayedMatch
from scoring.printing.paper import PAPERS

paper_option = click.option(
    "--paper",
    type=click.Choice(tuple(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="Its size.",
)
hijri_option = click.option("--hijri", is_flag=True, help="Add the Hijri date.")


def read_played(path: str, choices: Choices, lang: str) -> tuple[tuple[PlayedMatch, ...], dict[int, Refusal]]:
    """The file's matches, and its refusals by the number of their record."""
    with progress_shown(lang):
        read = dict(enumerate(records(path, choices), 1))
    filed = (each for each in read.values() if not isinstance(each, Refusal))
    matches = tuple(replace(PlayedMatch.of(each.record, each.sheet), table=each.table) for each in filed)
    return matches, {number: each for number, each in read.items() if isinstance(each, Refusal)}


def report_all(refusals: dict[int, Refusal], others: int, lang: str) -> None:
    for number, refusal in refusals.items():
        report(refusal, lang, number=number if others + len(refusals) > 1 else None)


def written(path: str, data: bytes, lang: str) -> bool:
    try:
        write_file(path, data)
    except Refusal as refusal:
        report(refusal, lang)
        return False
    return True
