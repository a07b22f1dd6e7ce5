import sys

import click

from referee.rulings import Refusal
from scoring.cli.files import documents, json_option, lang_option, print_json
from scoring.formats.questions import read_question, reply_to, translator_of
from scoring.formats.sheets import write_refusal


@click.command("ask")
@click.argument("file")
@json_option
@lang_option
def command(file: str, as_json: bool, lang: str) -> None:
    """Answer each referee question in FILE (- is standard input)."""
    refused = False
    given = list(documents(file))
    for place, document in enumerate(given):
        translator = translator_of(document, lang)
        try:
            if isinstance(document, Refusal):
                raise document
            reply = reply_to(read_question(document), translator)
        except Refusal as refusal:
            reply, refused = write_refusal(refusal, translator), True
        if as_json:
            print_json(reply)
        elif "errors" in reply:
            if len(given) > 1:
                click.echo(translator.say("print.record_refused", number=place + 1), err=True)
            click.echo("\n".join(error["text"] for error in reply["errors"]), err=True)
        else:
            lines = [each["text"] for each in (*reply["steps"], *reply["otherwise"])]
            lines += [" ".join(trick) for trick in reply.get("line", ())]
            lines += [translator.say("ask.cites", rule=reply["rule"])] if reply["rule"] else []
            click.echo("\n" * bool(place) + "\n  ".join(lines))
    sys.exit(1 if refused else 0)
