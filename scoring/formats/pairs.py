"""The names of partners who were written together, as in سعد وفهد."""

import re

from scoring.wording.spellings import plain

_BETWEEN = re.compile(r"[&+/\\,،;؛·\n]|\s(?:and|و|مع|ويا|[-–—ـ])(?=\s)", re.IGNORECASE)
# Not the hyphen of Al-Sabah, Abdul-Aziz or A-Team.
_DASH = re.compile(r"(?<=\S\S)(?<!\b[ae]l)(?<!\bab[ud])(?<!\babd[ue]l)(?<!\bbin)(?<!\bb[ou]) ?[-–—] ?", re.IGNORECASE)
# In سعد وفهد the waw means "and". In these it is the name's own first letter.
_WAW_NAMES = (
    "وليد وائل وايل وسام وسيم وسمي وهيب وهاب وهبي واصل وافي وضاح وديع وجدي وجيه وحيد ورد وصفي وداد وفاء وعد وضحى وردة"
)
_OWN_WAW = frozenset(plain(_WAW_NAMES).split())
# No name ends with these.
_HALVES = frozenset(plain("بو أبو أم بن ابن آل").split())


def names_in(cell: str, size: int = 2) -> tuple[str, ...]:
    """`size` is how many a team may have. The surest marks go first, and the others only while names are lacking."""
    names = [" ".join(words) for part in _BETWEEN.split(cell) if (words := part.strip("?؟-–— ").split())]
    if len(names) < size:
        names = [name for part in names for name in _parted_at_waw(part)]
    if len(names) == 1:
        names = [name for part in _DASH.split(names[0]) if (name := part.strip())]
    return tuple(names)


def _parted_at_waw(part: str) -> list[str]:
    first, *rest = part.split()
    names = [first]
    for word in rest:
        if word.startswith("و") and len(word) > 2 and plain(word) not in _OWN_WAW and plain(names[-1]) not in _HALVES:
            names.append(word[1:])
        else:
            names[-1] += f" {word}"
    return names
