"""Team names cut to fit a button, so that the two can still be told apart."""

import re
from collections.abc import Mapping
from dataclasses import replace

from referee.sides import Side
from scoring.wording.translator import Translator

FITS, LONGEST = 9, 14
_TEAM = ("فريق", "team")
# Alone, these name no team.
_KINDS = ("ديوانية", "ديوانيه", "ديوان", "استراحة", "مجلس", "diwaniya", "diwaniyat")
# Each goes with the word after it: «بو خالد» is another man than «خالد».
_BOUND = re.compile("[أا]?بو|[أا]م|ا?بن|عبد|آل|و|a?bu|bo|bin|al|and|&|/|of|the", re.IGNORECASE)


def short_names(teams: Mapping[Side, str]) -> dict[Side, str]:
    """Drops the word "team", the first words that both share while either is too long, and a long name's last words."""
    words = {side: _words(name) for side, name in teams.items()}
    while len(words) == 2 and _share_a_start(*words.values()):
        words = {side: each[1:] for side, each in words.items()}
    for cut in (_beginning, " ".join):
        short = {side: cut(each) for side, each in words.items()}
        if len(set(short.values())) == len(short):
            return short
    return dict(teams)


def _words(name: str) -> list[str]:
    every, words, bound = name.split(), list[str](), False
    for word in every[1:] if every[1:] and every[0].lower() in _TEAM else every:
        words.append(f"{words.pop()} {word}" if bound else word)
        bound = bool(_BOUND.fullmatch(word))
    return words


def _share_a_start(one: list[str], another: list[str]) -> bool:
    too_long = max(len(" ".join(one)), len(" ".join(another))) > FITS
    return too_long and min(len(one), len(another)) > 1 and one[0] == another[0]


def _beginning(words: list[str]) -> str:
    whole = " ".join(words)
    if len(whole) <= LONGEST or len(words) == 1:
        return whole
    return _beginning(words[1:] if words[0].lower() in _KINDS else words[:-1])


def briefly(translator: Translator) -> Translator:
    return replace(translator, teams=short_names(translator.teams))
