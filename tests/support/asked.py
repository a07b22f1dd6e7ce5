"""Model-written and model-labelled questions in players' words, and how well the referee answers them."""

from pathlib import Path

from scoring.wording.rulebook.answers import find

FOLDER = Path(__file__).parents[1] / "wording" / "rulebook" / "questions"


def questions(name):
    """Each line has a game, the sections that may come first (a dash if no rule answers), and the question."""
    for line in (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines():
        game, sections, text = line.split("\t")
        yield game, {f"{game}.{each}" for each in sections.split(",") if each != "-"}, text


def shares(name):
    """Of the questions with a rule, those found first and in three; of the others, those admitted."""
    replies = [(right, [each.section.id for each in find(game, text)]) for game, right, text in questions(name)]
    marks = {
        "first": [bool(right & set(found[:1])) for right, found in replies if right],
        "in three": [bool(right & set(found)) for right, found in replies if right],
        "admitted": [not found for right, found in replies if not right],
    }
    return {name: (sum(each), len(each)) for name, each in marks.items()}
