"""Finds sections of the rulebook, in either language and however the words are spelt.

In the catalogues, `rulebook.sought.<id>` lists what players call a section's subject, between commas.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from referee.sections import SECTIONS, Section
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.rulebook.passages import explained, paragraphs, switches_of, title
from scoring.wording.spellings import VARIANTS, plain, spellings_of
from scoring.wording.translator import Translator

LONGEST_QUERY = 80
# What Arabic joins to the front of a word: and, so, with, to, the.
_JOINED = "[وف]?(?:[بل]?ال|لل|[بل])?"
_ARTICLE = re.compile("^(?:و?ب?ال|لل)(?=..)")
# A one-letter code is not a word that anybody looks for.
_VARIANTS = {
    spelling: {each for each in spellings_of(word) if len(each) > 1}
    for word in VARIANTS
    for spelling in spellings_of(word)
    if not re.fullmatch("[a-z]", spelling)
}
# Players' words for what the book calls something else.
_BOOKS_WORD = {
    plain(word): plain(ours)
    for ours, words in {
        "revoke": ("renege", "reneging", "qata"),
        "sira": ("sera", "sara", "serra"),
        "مقفل": ("مسكر", "مغلق", "تربيع"),
        "الطلبة": ("الحاكم",),
        "بو ستة": ("بوستة",),
    }.items()
    for word in words
}
# The words that make a search a question say nothing about which rule is wanted.
_ASKING = frozenset(
    plain(
        "هل متى كيف كم ليش شلون وش شنو ايش يجوز يصير يعني في من على how what when why is are can may the a i do"
    ).split()
)
# A word in a title outweighs many in the text, and more so the shorter the title.
_IN_TITLE = 100
# What players call the subject outweighs the text too, and most when it is the whole query.
_SOUGHT, _SOUGHT_WHOLE = 12, 60


class Search:
    def __init__(self, query: str) -> None:
        whole = plain(query[:LONGEST_QUERY])
        words = [whole] if whole in _VARIANTS else [_BOOKS_WORD.get(word, word) for word in _words(whole)]
        words = [word for word in words if word not in _ASKING] or words
        self._whole = _bare(" ".join(words))
        self._terms = [term for word in dict.fromkeys(words) if (term := _term(word))]

    def sections(self, game: str) -> list[Section]:
        """The sections that have most of the words, best first."""
        weights = {section: self._weights(section) for sections in SECTIONS.values() for section in sections}
        most = max(len(found) for found in weights.values())
        best = [section for section in SECTIONS[game] if most and len(weights[section]) == most]
        return sorted(best, key=lambda each: -sum(weights[each]) - _SOUGHT_WHOLE * (self._whole in _sought(each)))

    def excerpt(self, section: Section, translator: Translator) -> str:
        """The section's first paragraph or house rule that has most of the words."""
        _, *sentences = _sentences(section, translator)
        return max(sentences, key=lambda text: sum(bool(term.search(plain(text))) for term in self._terms))

    def marked(self, text: str) -> Iterator[tuple[str, bool]]:
        """The text in pieces, and whether each is a word that was looked for."""
        for piece in re.split(r"([\w\u064b-\u0652]+)", text):
            yield piece, any(term.search(plain(piece)) for term in self._terms)

    def _weights(self, section: Section) -> list[int]:
        heading, text = _texts()[section]
        bonus = _IN_TITLE // len(_words(heading))
        sought = " ".join(_sought(section))
        weights = (
            bonus * bool(term.search(heading)) + _SOUGHT * bool(term.search(sought)) + len(term.findall(text))
            for term in self._terms
        )
        return [weight for weight in weights if weight]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _bare(phrase: str) -> str:
    return " ".join(_ARTICLE.sub("", word) for word in _words(phrase))


@cache
def _sought(section: Section) -> list[str]:
    listed = ",".join(Translator(lang).say(f"rulebook.sought.{section.id}") for lang in LANGUAGES)
    return [_bare(plain(phrase)) for phrase in re.split("[,،]", listed)]


def _term(word: str) -> re.Pattern[str] | None:
    """Matches the word's known spellings. A word that the book lacks stands for the nearest that it has."""
    term = _pattern(word)
    if any(term.search(text) for _, text in _texts().values()):
        return term
    # The players' own words are the likeliest to be spelt another way, so they are tried first.
    for known in () if word.isdecimal() else (_VARIANTS, _vocabulary()):
        if near := get_close_matches(_ARTICLE.sub("", word), known, n=1, cutoff=0.8):
            return _pattern(near[0])
    return None


def _pattern(word: str) -> re.Pattern[str]:
    stem = word if word in _VARIANTS else re.sub("(?<=[a-z]{3})s$", "", _ARTICLE.sub("", word))
    # A known word is whole; any other may be only begun.
    spellings = [re.escape(each) + r"s?\b" for each in _VARIANTS.get(stem, ())]
    spellings = spellings or [re.escape(stem) + (r"\b" if stem.isdecimal() or len(stem) < 3 else "")]
    return re.compile(rf"\b{_JOINED}(?:{'|'.join(spellings)})")


@cache
def _texts() -> dict[Section, tuple[str, str]]:
    """Each section's titles, and all its words, in both languages."""
    texts = {}
    for game, sections in SECTIONS.items():
        translators = [Translator(lang, game) for lang in LANGUAGES]
        for section in sections:
            heading = " ".join(title(section, translator) for translator in translators)
            said = [text for translator in translators for text in _sentences(section, translator)]
            texts[section] = (plain(heading), plain(" ".join([*said, *_sought(section)])))
    return texts


def _sentences(section: Section, translator: Translator) -> Iterator[str]:
    yield title(section, translator)
    yield from paragraphs(section, translator)
    for switch in switches_of(section):
        yield translator.say(f"switch.{switch.name}")
        yield from (explained(switch, choice, translator) for choice in switch.choices)


@cache
def _vocabulary() -> list[str]:
    return sorted({_ARTICLE.sub("", word) for _, text in _texts().values() for word in _words(text)})
