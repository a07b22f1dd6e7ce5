"""Arabic typed in Latin letters and digits ("lazm adeg b 7okm") is matched to known words by its consonants."""

import re
from collections import Counter
from collections.abc import Iterable

_DIGIT_AS_LETTER = re.compile(r"[a-wyz][235-9]|[235-9](?!(?:nd|rd|th|[shdc])$)[a-z]")
# Letters that people write alike share one sign, and vowels have none.
_PAIRS = {"kh": "خ", "sh": "ش", "ch": "ج", "gh": "غ", "th": "د", "dh": "د"}
_LATIN = str.maketrans("bptjd5rzs963fvgq8kclmnh7", "ببتجدخرزسستعففقققككلمنهه", "aeiouwyx2")
_ARABIC = str.maketrans("ثضصطح", "ددسته", "اوي")


def consonants(word: str) -> str:
    """The same for both ways of writing a word. A first vowel is kept, since it tells a verb's person."""
    first = "ا" if word[0] in "aeiou2ا" else "ي" if word[0] in "yي" else "و" if word[0] in "wو" else ""
    paired = re.sub("|".join(_PAIRS), lambda pair: _PAIRS[pair[0]], re.sub("[hه]$", "", word))
    return first + re.sub(r"(.)\1", r"\1", paired.translate(_LATIN).translate(_ARABIC))


def by_consonants(words: Iterable[str]) -> dict[str, str]:
    """The commonest Arabic word for each run of consonants."""
    return {consonants(word): word for word, _ in reversed(Counter(words).most_common()) if not word.isascii()}


def is_arabizi(latin: list[str], strange: list[str]) -> bool:
    """`strange` are those of the Latin words that are not known as English."""
    return any(map(_DIGIT_AS_LETTER.search, latin)) or len(strange) > max(1, len(latin) / 2)
