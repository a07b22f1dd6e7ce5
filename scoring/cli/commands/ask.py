import click

from referee.rulings import Refusal
from scoring.cli.files import each_in, json_option, print_json, report, reporting_in_lang
from scoring.formats.documents import read_documents
from scoring.formats.questions import read_question, reply_to, translator_of


@click.command("ask")
@click.argument("file")
@json_option
@reporting_in_lang
def command(file: str, as_json: bool, lang: str) -> None:
    """Answer each referee question in FILE (- is standard input)."""
    given = list(each_in(file, read_documents))
    for place, document in enumerate(given):
        translator = translator_of(document, lang)
        try:
            if isinstance(document, Refusal):
                raise document
            reply = reply_to(read_question(document), translator)
        except Refusal as refusal:
            report(refusal, translator, as_json, number=place + 1 if len(given) > 1 else None)
            continue
        if as_json:
            print_json(reply)
        else:
            lines = [each["text"] for each in (*reply["steps"], *reply["otherwise"])]
            lines += [" ".join(trick) for trick in reply.get("line", ())]
            lines += [translator.say("ask.cites", rule=reply["rule"])] if reply["rule"] else []
            click.echo("\n" * bool(place) + "\n  ".join(lines))
