"""From words to cards: the topic that settles a question, and an address with what the question named."""

from referee.questions import ACCIDENTS
from scoring.play.interview.games import GAME_TOPICS
from scoring.play.interview.screens import Interview
from scoring.wording.rulebook.answers import Found
from scoring.wording.rulebook.naming import named_in


def opening(talk: Interview, found: Found, text: str) -> tuple[str, dict[str, str]] | None:
    """None where no cards would settle it. Cards open in the picker, so that the asker sees what was understood."""
    game, subject = GAME_TOPICS[talk.game.name], found.section.id.partition(".")[2]
    name = next((name for name, topic in game.TOPICS.items() if subject in topic.settles), None)
    accident = ACCIDENTS[talk.game.name].get(found.accident)
    # An accident's page adds only the buttons that put its remedy on a sheet.
    if name is None or (accident and not (talk.match and (accident.remedy or accident.elsewhere))):
        return None
    named, pack, field = named_in(text), game.deck(talk), game.TOPICS[name].named_cards
    played, held = ([card for card in pile if card in pack] for pile in (named.played, named.held))
    facts = {"accident": found.accident}
    if game.PLAYS_SUN:
        facts |= {"contract": named.contract or "", "trump": "sun" if named.contract == "sun" else ""}
    facts |= {"trump": named.trump} if named.trump else {}
    if name == "play":
        facts["later"], held = ".".join(held), []
    if field and (cards := [*played, *held]):
        facts |= {field: cards[0]} if field == "card" else {field: ".".join(cards), "edit": field}
    return name, {fact: value for fact, value in facts.items() if value}
