import sys
from dataclasses import asdict
from typing import Any

import click

from scoring.cli.files import print_json, reporting_in_lang, write_file
from scoring.cli.layouts import layout_options
from scoring.cli.printing import hijri_option, paper_option, read_played
from scoring.formats.sheets import write_refusal
from scoring.formats.spreadsheets.layouts import Choices
from scoring.play.matches.played import PlayedMatch, Session
from scoring.play.standings.highlights import highlights
from scoring.play.standings.places import Place, players_standings, teams_standings
from scoring.printing.paper import Options
from scoring.printing.summary.drawing import summary_pdf, summary_picture
from scoring.printing.summary.wording import short_text, summarise
from scoring.wording.translator import Translator


@click.command("summary")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("-o", "--output", metavar="OUT.pdf", help="Write a PDF, or a picture if the name ends in .png.")
@reporting_in_lang
@paper_option
@hijri_option
@click.option("--sheets", is_flag=True, help="Add each match's scoresheet to the PDF.")
@layout_options
def command(
    file: str, as_json: bool, output: str | None, lang: str, paper: str, hijri: bool, sheets: bool, choices: Choices
) -> None:
    """Sum up the matches in FILE (- is standard input) as one evening."""
    if as_json and output == "-":
        raise click.UsageError("--json and -o - would both write to standard output.")
    session, refusals = read_played(file, choices, lang, quiet=as_json)
    if as_json:
        translator = Translator(lang)
        errors = [e | {"record": n} for n, each in refusals.items() for e in write_refusal(each, translator)["errors"]]
        print_json((write_summary(session) if session.matches else {}) | ({"errors": errors} if errors else {}))
    if session.matches and output:
        draw = summary_picture if output.lower().endswith(".png") else summary_pdf
        write_file(output, draw(session, Options(lang, paper, hijri, sheets)))
    elif session.matches and not as_json:
        click.echo(short_text(summarise(session, lang, hijri), lang))
    sys.exit(0 if session.matches and not refusals else 1)


def write_summary(session: Session) -> dict[str, Any]:
    def place(each: Place) -> dict[str, Any]:
        return {"name": each.name or each.side, "played": each.played, "won": each.won, "lost": each.lost}

    def match(played: PlayedMatch) -> dict[str, Any]:
        standing = played.sheet.standing
        return {"game": played.record.game, "totals": standing.totals.as_dict(), "winner": standing.winner}

    return {
        "players": [place(each) for each in players_standings(session.matches)],
        "teams": [place(each) for each in teams_standings(session.matches)],
        "matches": [match(played) for played in session.matches],
        "highlights": [asdict(each) for each in highlights(session.matches)],
    }
