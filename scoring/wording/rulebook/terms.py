"""Reads a player's sentence as words, each with its stem and the meanings that it has at the table.

In the catalogues, `synonyms.<meaning>` lists the words and phrases for one meaning, between commas.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from scoring.wording.catalogues import LANGUAGES, catalogue
from scoring.wording.spellings import plain

FILLER = "nothing"
# Inside a listed phrase a word does not have these: "don't have" is no holding, and "same suit" no tie.
SWALLOWED = ("hold", "not", "tie", "baloot", "how", "lap", "suit", "higher", "khasara")
LONGEST_PHRASE = 4
SHORTEST_WITH_A_SLIP = 5
_ALIKE = str.maketrans("ظذ", "ضد", "'’")
_WORD = re.compile(r"[ء-ي]+|[a-z\d]+|[♠♥♦♣]")
_DRAWN_OUT = re.compile(r"(\D)\1{2,}")
_DOUBLED = re.compile(r"(\D)\1")
# What Arabic joins to a word: and, with, to, the; a verb's person; pronouns and plurals.
_JOINED = ("", "ال", "و", "ب", "ل", "وال", "بال", "لل", "ف", "وب", "ول", "هال", "عال", "فال", "وبال", "ولل")
_PERSONS = ("", "ي", "ت", "ن", "ا", "ين", "تن", "ان")
_ENDINGS = ("", "ه", "ي", "ت", "ها", "هم", "نا", "ك", "وا", "و", "ون", "ين", "ات", "ني", "ته", "تي", "تها", "تنا")
_ENDINGS += ("تهم", "وها", "وه", "ناها", "ناه", "ناهم", "وني", "ونا", "ان", "يت", "ينا", "كم")
_ARTICLE = re.compile("^ال(?=...)")
_ENGLISH_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
_AFFIXES = re.compile(r"^(?:و?[بفه]?ال|و?لل)(?=..)|(?<=...)(?:ها|هم|نا|وا|ون|ين|ات|ه|ي|ing|ed|s)$")


class Word(NamedTuple):
    stem: str
    meanings: tuple[str, ...]


def words_in(text: str) -> list[Word]:
    """A phrase's meanings go to its first word, beside that word's own. Filler words are left out."""
    written = _written(text)
    bases = [_base(word) for word in written]
    bare = [_AFFIXES.sub("", word) for word in written]
    words, phrase_ends = [], 0
    for at, base in enumerate(bases):
        meanings = []
        for end in range(at + 2, min(at + LONGEST_PHRASE, len(bare)) + 1):
            phrase = " ".join(bare[at:end])
            if meant := _synonyms().get(phrase) or _synonyms().get(phrase.removeprefix("و")):
                meanings, phrase_ends = meanings + meant, max(end, phrase_ends)
        own = _synonyms().get(base, [])
        if at < phrase_ends:
            own = [meaning for meaning in own if meaning not in SWALLOWED]
        if set(meanings := meanings + own) != {FILLER}:
            words.append(Word(_AFFIXES.sub("", base), tuple(each for each in dict.fromkeys(meanings) if each != FILLER)))
    return words


def _written(text: str) -> list[str]:
    return _WORD.findall(_DRAWN_OUT.sub(r"\1", plain(text).translate(_ALIKE)))


@cache
def _synonyms() -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for lang in LANGUAGES:
        for code, listed in catalogue(lang).items():
            for phrase in re.split("[,،]", listed) if code.startswith("synonyms.") else ():
                words = _written(phrase)
                key = " ".join(_AFFIXES.sub("", word) for word in words) if words[1:] else _ARTICLE.sub("", words[0])
                meanings.setdefault(key, []).append(code.removeprefix("synonyms."))
    return meanings


@cache
def _well_spelt() -> frozenset[str]:
    """The words of the example questions, none of which is a slip."""
    asked = (text for lang in LANGUAGES for code, text in catalogue(lang).items() if code.startswith("asked."))
    return frozenset(_written(" ".join(asked)))


@lru_cache(maxsize=8192)
def _base(word: str) -> str:
    """The listed word that this is a form of, or a slip for. Otherwise the word itself."""
    if word in _synonyms():
        return word
    forms = sorted(_forms(word), key=len, reverse=True)
    forms += [] if word in _well_spelt() else sorted(_forms(_DOUBLED.sub(r"\1", word)), key=len, reverse=True)
    listed = next((form for form in forms if _synonyms().get(form, [FILLER]) != [FILLER]), None)
    if listed or word in _well_spelt():
        return listed or word
    slips = (_slips().get(each) for form in forms[:3] for each in _short_of_a_letter(form))
    return next(filter(None, slips), word)


def _forms(word: str) -> Iterator[str]:
    if word.isascii():
        yield from (word.removesuffix(end) + back for end, back in _ENGLISH_ENDINGS if word.endswith(end))
        return
    for joined in filter(word.startswith, _JOINED):
        rest = word.removeprefix(joined)
        for person in filter(rest.startswith, ("",) if joined.endswith(("ال", "لل")) else _PERSONS):
            for ending in filter(rest.endswith, _ENDINGS):
                form = rest.removeprefix(person).removesuffix(ending)
                # Too many words end in two letters that are a word themselves.
                if len(form) > 2 or (len(form) == 2 and len(word) <= 4) or form == word:
                    yield form
                # The feminine ending turns into a ta before a pronoun.
                if ending[:1] == "ت" and ending[1:] and len(form) > 1:
                    yield form + "ه"


def _short_of_a_letter(word: str) -> list[str]:
    """Two words that are one slip apart share one of these."""
    if len(word) < SHORTEST_WITH_A_SLIP or word.isdecimal():
        return []
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))]


@cache
def _slips() -> dict[str, str]:
    return {slip: word for word in _synonyms() if " " not in word for slip in _short_of_a_letter(word)}
