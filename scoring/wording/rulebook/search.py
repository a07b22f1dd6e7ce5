"""The rulebook's search box: sections for a word or a sentence, and the words to mark in them."""

import re
from collections.abc import Iterator

from referee.sections import Section
from scoring.wording.rulebook.answers import find
from scoring.wording.rulebook.passages import sentences
from scoring.wording.rulebook.terms import words_in
from scoring.wording.translator import Translator

# Marking these would light up every line.
_SHORTEST_MARKED = 3


class Search:
    def __init__(self, query: str) -> None:
        self._query = query
        self._stems = {word.stem for word in words_in(query) if len(word.stem) >= _SHORTEST_MARKED}
        self._meanings = {word.meanings[-1] for word in words_in(query) if word.meanings}

    def sections(self, game: str) -> list[Section]:
        """The best first. Each game is searched alone."""
        return [each.section for each in find(game, self._query)] if self._query else []

    def excerpt(self, section: Section, translator: Translator) -> str:
        """The section's first paragraph or house rule that has most of the words."""
        _, *said = sentences(section, translator)
        return max(said, key=lambda text: sum(hit for _, hit in self.marked(text)))

    def marked(self, text: str) -> Iterator[tuple[str, bool]]:
        """The text in pieces, and whether each is a word that was looked for."""
        for piece in re.split(r"([\w\u064b-\u0652]+)", text):
            words = words_in(piece)
            yield piece, any(word.stem in self._stems or self._meanings & {*word.meanings[-1:]} for word in words)
