"""Reads a player's sentence as words, each with its stem and the meanings that it has at the table.

In the catalogues, `synonyms.<meaning>` lists the words and phrases for one meaning, between commas.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from scoring.wording.catalogues import catalogue, listed_under
from scoring.wording.rulebook import arabizi
from scoring.wording.spellings import plain

FILLER = "nothing"
# Inside a listed phrase a word does not have these: "don't have" is no holding, and "same suit" no tie.
SWALLOWED = ("hold", "not", "tie", "marriage", "how", "lap", "suit", "higher", "khasara")
LONGEST_PHRASE = 4
SHORTEST_WITH_A_SLIP = 5
SMALLEST_TOTAL = 140
REMEMBERED = 16_384
_ALIKE = str.maketrans("ظذ", "ضد", "'’")
_WORD = re.compile(r"[ء-ي]+|[a-z\d]+|[♠♥♦♣]")
_DRAWN_OUT = re.compile(r"(\D)\1{2,}")
_DOUBLED = re.compile(r"(\D)\1")
# What Arabic joins to a word: and, with, to, the; a verb's person; pronouns and plurals.
_JOINED = ("", "ال", "و", "ب", "ل", "وال", "بال", "لل", "ف", "وب", "ول", "هال", "عال", "فال", "وبال", "ولل")
_PERSONS = ("", "ي", "ت", "ن", "ا", "ين", "تن", "ان")
_PRONOUNS = ("ه", "ي", "ها", "هم", "نا", "ك", "كم", "ني", "ته", "تي", "تها", "تنا", "تهم", "وها", "وه", "وني", "ونا")
_ENDINGS = ("", *_PRONOUNS, "ت", "وا", "و", "ون", "ين", "ات", "ان", "يت", "ينا", "ناها", "ناه", "ناهم")
_ARTICLE = re.compile("^ال(?=...)")
_ENGLISH_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
_AFFIXES = re.compile(r"^(?:و?[بفه]?ال|و?لل)(?=..)|(?<=...)(?:ها|هم|نا|وا|ون|ين|ات|ه|ي|ing|ed|s)$")
# A card as it is written in short: "AS", "10h" or "K♠". In small letters "as" and "ah" are words.
_SHORT = re.compile(r"\b(?:(10|[2-9])([SHDCshdc])|([AKQJT])([SHDC]))\b|\b([AKQJT])(?=[♠♥♦♣])")
_SPELT = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "ten"}
_SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))


class Word(NamedTuple):
    stem: str
    meanings: tuple[str, ...]


def words_in(text: str) -> list[Word]:
    """A phrase's meanings go to its first word, beside that word's own. Filler words are left out."""
    written = [part for word in _in_arabic(_written(_SHORT.sub(_spelt, text))) for part in _parted(word)]
    bases = [_base(word) for word in written]
    bare = [_stem(word) for word in written]
    words, phrase_ends = [], 0
    for at, base in enumerate(bases):
        meanings: list[str] = []
        for end in range(at + 2, min(at + LONGEST_PHRASE, len(bare)) + 1):
            phrase = " ".join(bare[at:end])
            if meant := _synonyms().get(phrase) or _synonyms().get(phrase.removeprefix("و")):
                meanings, phrase_ends = meanings + meant, max(end, phrase_ends)
        own = _synonyms().get(base) or _size_of(base)
        if base.isdecimal() and base in bases[:at]:
            own = [*own, "tie"]
        if at < phrase_ends:
            own = [meaning for meaning in own if meaning not in SWALLOWED]
        if set(meanings := meanings + own) != {FILLER}:
            words.append(Word(_stem(base), tuple(each for each in dict.fromkeys(meanings) if each != FILLER)))
    return words


def _spelt(short: re.Match[str]) -> str:
    rank, *suit = filter(None, short.groups())
    return " ".join([_SPELT.get(rank, rank), *(_SIGNS[each.upper()] for each in suit), ""])


def _written(text: str) -> list[str]:
    return [word for typed in text.split() for word in _plain_words(typed)]


@lru_cache(maxsize=REMEMBERED)
def _plain_words(typed: str) -> list[str]:
    return _WORD.findall(_DRAWN_OUT.sub(r"\1", plain(typed).translate(_ALIKE)))


@lru_cache(maxsize=REMEMBERED)
def _stem(word: str) -> str:
    return _AFFIXES.sub("", word)


def _in_arabic(words: list[str]) -> list[str]:
    latin = [word for word in words if word.isascii() and not word.isdecimal()]
    strange = [word for word in latin if word not in _english()]
    if not arabizi.is_arabizi(latin, strange):
        return words
    return [_arabic().get(arabizi.consonants(word), word) if word in strange else word for word in words]


def _parted(word: str) -> list[str]:
    """A hurried hand joins "not" to the next word."""
    rest = word.removeprefix("ما")
    return ["ما", rest] if rest != word and word not in _well_spelt() and rest in _well_spelt() else [word]


def _size_of(word: str) -> list[str]:
    """A number that is not listed is a hand's count or a match's total."""
    if not word.isdecimal() or len(word) not in (2, 3):
        return []
    return ["count_figure" if int(word) < SMALLEST_TOTAL else "total_figure"]


@cache
def _synonyms() -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for meaning, listed in listed_under("synonyms."):
        for words in map(_written, re.split("[,،]", listed)):
            key = " ".join(map(_stem, words)) if words[1:] else _ARTICLE.sub("", words[0])
            meanings.setdefault(key, []).append(meaning)
    return meanings


@cache
def _known() -> list[str]:
    """The words of the example questions and the synonyms, as often as they occur."""
    return _written(" ".join(text for _, text in (*listed_under("asked."), *listed_under("synonyms."))))


@cache
def _well_spelt() -> frozenset[str]:
    return frozenset(_known())


@cache
def _english() -> frozenset[str]:
    return frozenset(_written(" ".join(catalogue("en").values())))


@cache
def _arabic() -> dict[str, str]:
    return arabizi.by_consonants(_known())


@lru_cache(maxsize=REMEMBERED)
def _base(word: str) -> str:
    """The listed word that this is a form of, or a slip for. Otherwise the word itself."""
    if word in _synonyms():
        return word
    if _synonyms().get(word.removeprefix("و")) == [FILLER]:
        return word.removeprefix("و")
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
                if len(form) > 2 or (len(form) == 2 and (len(word) <= 4 or form == rest)) or form == word:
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
