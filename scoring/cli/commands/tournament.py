import click

from referee.rulings import Refusal
from scoring.cli.files import each_in, json_option, print_json, report, reporting_in_lang, write_file
from scoring.cli.printing import paper_option
from scoring.formats.documents import read_documents
from scoring.formats.tournaments import read_tournament
from scoring.play.tournaments.phrases import Phrases
from scoring.play.tournaments.progress import progress_of, write_progress
from scoring.printing.paper import Options
from scoring.printing.press import draw
from scoring.printing.tournaments.orders import OVERVIEW, Order
from scoring.wording.translator import Translator

_PARTS = click.Choice((*OVERVIEW, "report", "scoresheets", "certificates"), case_sensitive=False)


@click.command("tournament")
@click.argument("file")
@json_option
@click.option("-o", "--output", metavar="OUT.pdf", help="Write the group tables, the bracket and the schedule.")
@click.option("--part", "parts", type=_PARTS, multiple=True, help="Write this instead. It may be given again.")
@reporting_in_lang
@paper_option
def command(file: str, as_json: bool, output: str | None, parts: tuple[str, ...], lang: str, paper: str) -> None:
    """Work out each tournament in FILE (- is standard input) from its record."""
    if as_json and output == "-":
        raise click.UsageError("--json and -o - would both write to standard output.")
    orders = []
    for document in each_in(file, read_documents):
        try:
            if isinstance(document, Refusal):
                raise document
            tournament = read_tournament(document)
            phrases = Phrases(tournament, progress_of(tournament), Translator(lang, tournament.game))
            order = Order(tournament, parts or OVERVIEW)
            order.must_have_contents(phrases.progress)
        except Refusal as refusal:
            report(refusal, Translator(lang), as_json)
            continue
        orders.append(order)
        if as_json:
            print_json(write_progress(phrases.progress))
        elif not output:
            click.echo("\n".join(phrases.lines()))
    if output and orders:
        write_file(output, draw("tournament_pdf", orders, Options(lang, paper)))
