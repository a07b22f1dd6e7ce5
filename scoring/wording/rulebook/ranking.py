"""Ranks the rulebook's subjects for a sentence, by TF-IDF cosine to each subject's centroid (Rocchio's method).

A subject is a section, or one accident. It is known by its text, and by the example questions that the catalogues
list under `asked.<subject>`, one on each line. `asked.none` lists questions that no rule answers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations, pairwise, product
from math import hypot, log, sqrt

from referee.sections import SECTIONS, Section
from scoring.wording.catalogues import LANGUAGES, catalogue
from scoring.wording.rulebook.passages import accidents_of, sentences, title
from scoring.wording.rulebook.terms import words_in
from scoring.wording.translator import Translator

NONE = "none"
# What each kind of term weighs, beside a meaning's 1.
STEM, TWO_MEANINGS, NEIGHBOURS = 0.5, 0.4, 0.3
# How much of its weight a term loses if it is spread evenly over the subjects.
SPREAD = 0.8


def ranked(game: str, text: str) -> list[tuple[str, float]]:
    """Each subject that shares a term with the text, and its score, best first. A section's name outranks all."""
    weights, centroids = _index(game)
    scores: dict[str, float] = defaultdict(float)
    for term, share in _vector(_terms(text), weights).items():
        for subject, theirs in centroids.get(term, ()):
            scores[subject] += share * theirs
    for subject in _names(game).get(_sense(text), ()):
        scores[subject] += 1
    return sorted(scores.items(), key=lambda each: -each[1])


def _sense(text: str) -> tuple[object, ...]:
    """It is the same for every spelling of the text."""
    return tuple(word.meanings or word.stem for word in words_in(text))


def _called(section: Section, lang: str) -> list[str]:
    return re.split("[,،]", Translator(lang).say(f"rulebook.sought.{section.id}"))


@cache
def _names(game: str) -> dict[tuple[object, ...], set[str]]:
    names = defaultdict(set)
    for section, lang in product(SECTIONS[game], LANGUAGES):
        for name in (title(section, Translator(lang, game)), *_called(section, lang)):
            names[_sense(name)].add(section.id)
    return dict(names)


def _terms(text: str) -> dict[str, float]:
    words = words_in(text)
    meanings = sorted({meaning for word in words for meaning in word.meanings})
    in_order = [word.meanings[0] if word.meanings else word.stem for word in words]
    return {
        **{word.stem: STEM for word in words},
        **{f"={meaning}": 1.0 for meaning in meanings},
        **{f"{one}+{other}": TWO_MEANINGS for one, other in combinations(meanings, 2)},
        **{f"{one} {other}": NEIGHBOURS for one, other in pairwise(in_order)},
    }


def _vector(terms: Mapping[str, float], weights: Mapping[str, float]) -> dict[str, float]:
    weighed = {term: share * weights[term] for term, share in terms.items() if term in weights}
    length = hypot(*weighed.values())
    return {term: share / length for term, share in weighed.items()}


def _examples(game: str) -> Iterator[tuple[str, str]]:
    for lang in LANGUAGES:
        for code, listed in catalogue(lang).items():
            if code.startswith((f"asked.{game}.", f"asked.{NONE}")):
                subject = NONE if code.endswith(NONE) else code.removeprefix("asked.")
                yield from ((subject, question) for question in listed.splitlines())
        translator = Translator(lang, game)
        for section in SECTIONS[game]:
            said = [] if accidents_of(section) else sentences(section, translator)
            yield from ((section.id, text) for text in (*_called(section, lang), *said))


@cache
def _index(game: str) -> tuple[dict[str, float], dict[str, list[tuple[str, float]]]]:
    """Each term's weight, and its share of each subject's centroid."""
    examples = [(subject, _terms(text)) for subject, text in _examples(game)]
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for subject, terms in examples:
        for term in terms:
            uses[term][subject] += 1
    sums: dict[str, dict[str, float]] = {subject: defaultdict(float) for subject, _ in examples}
    weights = {term: _weight(counts, len(examples), len(sums)) for term, counts in uses.items()}
    for subject, terms in examples:
        for term, share in _vector(terms, weights).items():
            sums[subject][term] += share
    centroids = defaultdict(list)
    for subject, summed in sums.items():
        # The root keeps a subject's commonest word from drowning its others.
        whole = sum(summed.values())
        for term, share in summed.items():
            centroids[term].append((subject, sqrt(share / whole)))
    return weights, dict(centroids)


def _weight(uses: Counter[str], examples: int, subjects: int) -> float:
    """A term counts for more if it is rare, if it keeps to few subjects, and if it was seen more than once."""
    seen = uses.total()
    entropy = -sum(times / seen * log(times / seen) for times in uses.values())
    return log(1 + examples / seen) * (1 - SPREAD * entropy / log(subjects)) * seen / (seen + 0.5)
