"""A question in the player's own words."""

from flask import Blueprint, request

from scoring.play.interview.opening import opening
from scoring.web.referee.interviews import interview, referee_page
from scoring.wording.isolation import one_line
from scoring.wording.rulebook.answers import LONGEST_QUESTION, answer_from, find
from scoring.wording.rulebook.passages import passage

pages = Blueprint("words", __name__)


@pages.get("/referee/<game>/rule")
def answer(game: str) -> str:
    talk, text = interview(game), one_line(request.args.get("q", "")[:LONGEST_QUESTION]).strip()
    found = find(game, text)
    candidates = [
        {"passage": passage(each.section, talk.rules, talk.translator.lang), "accident": each.accident}
        | {"steps": answer_from([each], talk.rules).steps, "opening": opening(talk, each, text)}
        for each in found
    ]
    steps = answer_from(found, talk.rules).steps
    return referee_page("answer", talk, text=text, steps=steps, candidates=candidates)
