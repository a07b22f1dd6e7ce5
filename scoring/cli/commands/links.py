from collections.abc import Sequence
from itertools import islice

import click

from scoring.cli.address import host_option, port_option, root_url
from scoring.cli.files import reporting_in_lang
from scoring.storage.matches.search import Found, Keyed, groups_without_matches, latest_first
from scoring.web.factory import create_app
from scoring.wording import hands
from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator

LISTED = 10


@click.command("links")
@click.argument("words", nargs=-1)
@click.option("--all", "everything", is_flag=True, help=f"List every match found, not only the latest {LISTED}.")
@host_option
@port_option
@reporting_in_lang
def command(words: Sequence[str], everything: bool, host: str, port: int, lang: str) -> None:
    """Print the watch and scoring links of stored matches, and the links of their evenings and groups.

    WORDS narrow the list: a name, a date such as 2026-03-01, an id, or an old link.
    """
    app, translator = create_app(), Translator(lang)
    root = root_url(app, host, port)
    with app.app_context():
        wanted = (each for each in latest_first() if all(map(each.answers_to, words)))
        found = list(islice(wanted, None if everything else LISTED))
        more = next(wanted, None)
        idle = [group for group in groups_without_matches() if all(map(group.answers_to, words))]
    told = [
        *(_links(each, root, lang) for each in found),
        *(_keyed(translator, "group", group, root) for group in idle),
    ]
    if not told:
        raise click.ClickException(translator.say("links.none"))
    click.echo("\n\n".join(told))
    if more:
        click.echo("\n" + translator.say("links.more"), err=True)


def _keyed(translator: Translator, kind: str, keyed: Keyed, root: str) -> str:
    name = f" {isolated(keyed.name)}" if keyed.name else ""
    return f"  {translator.say(f'links.{kind}')}{name}: {root}/{kind[0]}/{keyed.id}/keep/{keyed.key}"


def _links(found: Found, root: str, lang: str) -> str:
    match = found.match
    translator = Translator(lang, match.game.name, match.setup["teams"], match.players)
    about = [f"{found.started:%Y-%m-%d %H:%M}", translator.word(match.game.name, "game")]
    about += [hands.points(translator, match.standing.totals), *(isolated(name) for name in match.players if name)]
    lines = [
        " · ".join(about),
        f"  {translator.say('links.watch')}: {root}/w/{match.id}",
        f"  {translator.say('links.keep')}: {root}/m/{match.id}/keep/{match.key}",
        _keyed(translator, "evening", found.evening, root),
        _keyed(translator, "group", found.group, root),
    ]
    return "\n".join(lines)
