"""Team names cut to fit a button, so that the two can still be told apart."""

from collections.abc import Mapping
from dataclasses import replace

from referee.sides import Side
from scoring.wording.translator import Translator

FITS = 9
_TEAM = ("فريق", "team")


def short_names(teams: Mapping[Side, str]) -> dict[Side, str]:
    """Drops the word "team", and then any first words that both names share while either is too long."""
    words = {side: name.split() for side, name in teams.items()}
    words = {side: each[1:] if each[1:] and each[0].lower() in _TEAM else each for side, each in words.items()}
    while len(words) == 2 and _share_a_start(*words.values()):
        words = {side: each[1:] for side, each in words.items()}
    short = {side: " ".join(each) for side, each in words.items()}
    return short if len(set(short.values())) == len(short) else dict(teams)


def _share_a_start(one: list[str], another: list[str]) -> bool:
    too_long = max(len(" ".join(one)), len(" ".join(another))) > FITS
    return too_long and min(len(one), len(another)) > 1 and one[0] == another[0]


def briefly(translator: Translator) -> Translator:
    return replace(translator, teams=short_names(translator.teams))
