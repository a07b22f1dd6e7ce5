"""Ranks the rulebook's subjects for a sentence, by multinomial naive Bayes over weighted terms.

A subject is a section, or one accident. It is known by its text, and by the example questions that the catalogues
list under `asked.<subject>`, one on each line. `asked.none` lists questions that no rule answers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations, pairwise, product
from math import hypot, log, log1p
from typing import NamedTuple

from referee.sections import SECTIONS
from scoring.wording.catalogues import LANGUAGES, listed_under
from scoring.wording.rulebook.passages import accidents_of, sentences, title
from scoring.wording.rulebook.terms import Word, words_in
from scoring.wording.translator import Translator

NONE = "none"
# What each kind of term weighs, beside a meaning's 1.
STEM, PAIR = 0.4, 0.5
# How much of its weight a term loses if it is spread evenly over the subjects.
SPREAD = 0.9
SMOOTHING = 0.01
# A wrong rule is worse than none, so a subject must be this much likelier than none, as a logarithm.
DOUBT = 2.0


class Index(NamedTuple):
    weights: dict[str, float]
    # For each term, how much of it each subject's examples hold.
    shares: dict[str, dict[str, float]]
    # For each subject, the log-likelihood of a term that its examples never use.
    floors: dict[str, float]


def ranked(game: str, text: str) -> list[str]:
    """The subjects that share a term with the text, best first; none if no rule answers. A section's name wins."""
    index, words = _index(game), words_in(text)
    vector = _vector(_terms(words), index.weights)
    evidence: dict[str, float] = defaultdict(float, {NONE: DOUBT})
    for term, share in vector.items():
        for subject, theirs in index.shares[term].items():
            evidence[subject] += share * log1p(theirs / SMOOTHING)
    named, length = _named(game).get(_sense(words), ()), sum(vector.values())
    likelihood = {subject: found + length * index.floors[subject] for subject, found in evidence.items()}
    best = sorted(likelihood, key=lambda subject: (subject in named, likelihood[subject]), reverse=True)
    return [] if best[0] == NONE else [subject for subject in best if subject != NONE]


def _sense(words: list[Word]) -> tuple[object, ...]:
    """It is the same for every spelling of the words."""
    return tuple(word.meanings or word.stem for word in words)


def _names(game: str) -> Iterator[tuple[str, str]]:
    """Each section's title, and the players' other names for it."""
    for translator in (Translator(lang, game) for lang in LANGUAGES):
        for section in SECTIONS[game]:
            others = re.split("[,،]", translator.say(f"rulebook.sought.{section.id}"))
            yield from ((section.id, name) for name in (title(section, translator), *others))


@cache
def _named(game: str) -> dict[tuple[object, ...], set[str]]:
    sections = defaultdict(set)
    for section, name in _names(game):
        sections[_sense(words_in(name))].add(section)
    return dict(sections)


def _terms(words: list[Word]) -> dict[str, float]:
    """Stems, meanings, meanings that come again, any two meanings, and neighbours."""
    meanings = Counter(meaning for word in words for meaning in word.meanings)
    in_order = [word.meanings[0] if word.meanings else word.stem for word in words]
    return {
        **{word.stem: STEM for word in words},
        **{f"={meaning}": 1.0 for meaning in meanings},
        **{f"{meaning}*{min(times, 3)}": 1.0 for meaning, times in meanings.items() if times > 1},
        **{f"{one}+{other}": PAIR for one, other in combinations(sorted(meanings), 2)},
        **{f"{one} {other}": PAIR for one, other in pairwise(in_order)},
    }


def _vector(terms: Mapping[str, float], weights: Mapping[str, float]) -> dict[str, float]:
    weighed = {term: share * weights[term] for term, share in terms.items() if term in weights}
    length = hypot(*weighed.values())
    return {term: share / length for term, share in weighed.items()}


def _examples(game: str) -> Iterator[tuple[str, str]]:
    yield from _names(game)
    for subject, listed in listed_under("asked."):
        if subject.partition(".")[0] in (game, NONE):
            yield from ((NONE if subject.endswith(NONE) else subject, question) for question in listed.splitlines())
    for section, lang in product(SECTIONS[game], LANGUAGES):
        if not accidents_of(section):
            yield from ((section.id, text) for text in sentences(section, Translator(lang, game)))


@cache
def _index(game: str) -> Index:
    examples = [(subject, _terms(words_in(text))) for subject, text in _examples(game)]
    totals = {subject: 0.0 for subject, _ in examples}
    users = defaultdict(list)
    for subject, terms in examples:
        for term in terms:
            users[term].append(subject)
    weights = {term: _weight(subjects, len(totals)) for term, subjects in users.items()}
    shares = {term: dict.fromkeys(subjects, 0.0) for term, subjects in users.items()}
    for subject, terms in examples:
        for term, share in _vector(terms, weights).items():
            shares[term][subject] += share
            totals[subject] += share
    floors = {subject: -log(total / SMOOTHING + len(weights)) for subject, total in totals.items()}
    return Index(weights, shares, floors)


def _weight(users: list[str], subjects: int) -> float:
    """A term counts for more if it keeps to few subjects, and if it was seen more than once."""
    seen = len(users)
    entropy = -sum(times / seen * log(times / seen) for times in map(users.count, set(users)))
    return (1 - SPREAD * entropy / log(subjects)) * seen / (seen + 0.5)
