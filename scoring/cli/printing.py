"""What the commands that print share."""

from dataclasses import replace

import click

from referee.rulings import Refusal
from scoring.cli.files import each_in, report
from scoring.cli.progress import progress_shown
from scoring.formats.match_files import MatchFile
from scoring.formats.spreadsheets.layouts import Choices
from scoring.play.matches.played import PlayedMatch, Session
from scoring.printing.paper import PAPERS
from scoring.wording.translator import Translator

_PAPERS = click.Choice(tuple(PAPERS), case_sensitive=False)
paper_option = click.option("--paper", type=_PAPERS, default="a4", show_default=True, help="Its size.")
hijri_option = click.option("--hijri", is_flag=True, help="Add the Hijri date.")


def read_played(path: str, choices: Choices, lang: str, quiet: bool = False) -> tuple[Session, dict[int, Refusal]]:
    """The file's matches, and its refusals by the number of their record. Unless `quiet`, these are reported."""
    with progress_shown(lang):
        read = list(each_in(path, MatchFile, choices))
    refusals = {number: each for number, each in enumerate(read, 1) if isinstance(each, Refusal)}
    if not quiet:
        for number, refusal in refusals.items():
            report(refusal, Translator(lang), number=number if len(read) > 1 else None)
    filed = (each for each in read if not isinstance(each, Refusal))
    matches = tuple(replace(PlayedMatch.of(each.record, each.sheet), table=each.table) for each in filed)
    return Session(matches, refused=len(refusals)), refusals
