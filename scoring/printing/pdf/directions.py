"""The Unicode bidirectional algorithm (UAX #9), as far as each character's level. Comments name its rules.

The libraries that know isolates and bracket pairs are compiled, and do not run in a browser.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

_ISOLATES = frozenset(("LRI", "RLI", "FSI"))
_EMBEDDINGS = frozenset(("LRE", "RLE", "LRO", "RLO"))
_REMOVED = _EMBEDDINGS | {"PDF", "BN"}
_NEUTRAL = _ISOLATES | {"B", "S", "WS", "ON", "PDI"}
_STRONG = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
_DEEPEST, _MOST_BRACKETS = 125, 63


@dataclass(slots=True)
class _Character:
    text: str
    kind: str
    level: int


def levels(text: str, rtl: bool) -> list[int]:
    """Each character's embedding level in one paragraph. Odd levels run right to left."""
    if text.isascii() and (not rtl or text.isdigit()):
        return [2 * rtl] * len(text)
    characters = [_Character(each, unicodedata.bidirectional(each) or "L", int(rtl)) for each in text]
    kinds = [each.kind for each in characters]
    ends = _isolate_ends(kinds)
    _embed(characters, ends, int(rtl))
    for sequence, start, end in list(_sequences(characters, kinds, ends, int(rtl))):
        _resolve_weak(sequence, start)
        _resolve_brackets(sequence, start)
        _resolve_neutral(sequence, start, end)
        for each in sequence:  # I1, I2
            each.level += each.kind != "R" if each.level % 2 else {"L": 0, "R": 1}.get(each.kind, 2)
    for place, kind in enumerate(kinds):
        if place and kind in _REMOVED:
            characters[place].level = characters[place - 1].level
    return [each.level for each in characters]


def _direction(level: int) -> str:
    return "R" if level % 2 else "L"


def _isolate_ends(kinds: list[str]) -> dict[int, int]:
    """BD9: the place of each isolate's start, with that of its end."""
    ends, opened = {}, []
    for place, kind in enumerate(kinds):
        if kind in _ISOLATES:
            opened.append(place)
        elif kind == "PDI" and opened:
            ends[opened.pop()] = place
    return ends


def _starts_from_right(characters: list[_Character], ends: dict[int, int], isolate: int) -> bool:
    """P2, P3."""
    place = isolate + 1
    while place < ends.get(isolate, len(characters)):
        kind = characters[place].kind
        if kind in ("L", "R", "AL"):
            return kind != "L"
        place = ends.get(place, len(characters)) if kind in _ISOLATES else place + 1
    return False


def _embed(characters: list[_Character], ends: dict[int, int], base: int) -> None:
    """X1 to X8. Each entry of the stack is a level, and the control that opened it."""
    stack, closers = [(base, "")], set(ends.values())
    for place, each in enumerate(characters):
        kind = each.kind
        if place in closers:
            while stack.pop()[1] not in _ISOLATES:
                pass
        elif kind == "PDF" and stack[-1][1] in _EMBEDDINGS:
            stack.pop()
        level, opener = stack[-1]
        each.level = level
        if opener in ("LRO", "RLO") and kind not in _REMOVED:
            each.kind = opener[0]
        if kind in _ISOLATES or kind in _EMBEDDINGS:
            odd = _starts_from_right(characters, ends, place) if kind == "FSI" else kind[0] == "R"
            deeper = (level + 1) | 1 if odd else (level + 2) & ~1
            stack.append((deeper if deeper <= _DEEPEST else level, kind))


def _sequences(
    characters: list[_Character], kinds: list[str], ends: dict[int, int], base: int
) -> Iterator[tuple[list[_Character], str, str]]:
    """X9, X10: runs of one level, joined across isolates, with the directions before and after them."""
    kept = [place for place, kind in enumerate(kinds) if kind not in _REMOVED]
    around = [base, *(characters[place].level for place in kept), base]
    order = {place: number for number, place in enumerate(kept)}
    runs = [list(run) for _, run in groupby(kept, lambda place: characters[place].level)]
    left = {run[0]: run for run in runs}
    for run in runs:
        if left.pop(run[0], None) is None:
            continue
        while ends.get(run[-1]) in left:
            run += left.pop(ends[run[-1]])
        level, before = characters[run[0]].level, around[order[run[0]]]
        after = base if kinds[run[-1]] in _ISOLATES else around[order[run[-1]] + 2]
        yield [characters[place] for place in run], _direction(max(level, before)), _direction(max(level, after))


def _resolve_weak(sequence: list[_Character], start: str) -> None:
    previous = strong = start
    for each in sequence:  # W1 to W3
        if each.kind == "NSM":
            each.kind = "ON" if previous in _ISOLATES or previous == "PDI" else previous
        previous = each.kind
        if each.kind in ("L", "R", "AL"):
            strong, each.kind = each.kind, "L" if each.kind == "L" else "R"
        elif each.kind == "EN" and strong == "AL":
            each.kind = "AN"
    for before, each, after in zip(sequence, sequence[1:], sequence[2:], strict=False):  # W4
        if before.kind == after.kind and (before.kind, each.kind) in (("EN", "ES"), ("EN", "CS"), ("AN", "CS")):
            each.kind = before.kind
    for way in (sequence, sequence[::-1]):  # W5
        for place in range(1, len(way)):
            if (way[place - 1].kind, way[place].kind) == ("EN", "ET"):
                way[place].kind = "EN"
    strong = start
    for each in sequence:  # W6, W7
        if each.kind in ("ES", "ET", "CS"):
            each.kind = "ON"
        elif each.kind in ("L", "R"):
            strong = each.kind
        elif each.kind == "EN" and strong == "L":
            each.kind = "L"


def _bracket_pairs(sequence: list[_Character]) -> list[tuple[int, int]]:
    """BD16. A bracket's closing twin follows it in Unicode, next or next but one."""
    pairs, opened = [], list[int]()
    for place, each in enumerate(sequence):
        if each.kind != "ON" or not unicodedata.mirrored(each.text):
            continue
        category = unicodedata.category(each.text)
        if category == "Ps":
            if len(opened) == _MOST_BRACKETS:
                break
            opened.append(place)
        elif category == "Pe":
            for depth in reversed(range(len(opened))):
                if ord(each.text) - ord(sequence[opened[depth]].text) in (1, 2):
                    pairs.append((opened[depth], place))
                    del opened[depth:]
                    break
    return sorted(pairs)


def _resolve_brackets(sequence: list[_Character], start: str) -> None:
    """N0."""
    own = _direction(sequence[0].level)
    for first, last in _bracket_pairs(sequence):
        inside = {_STRONG[each.kind] for each in sequence[first:last] if each.kind in _STRONG}
        if not inside:
            continue
        before = next((_STRONG[each.kind] for each in reversed(sequence[:first]) if each.kind in _STRONG), start)
        for place in (first, last):
            sequence[place].kind = kind = own if own in inside else before
            for mark in sequence[place + 1 :]:
                if unicodedata.bidirectional(mark.text) != "NSM":
                    break
                mark.kind = kind


def _resolve_neutral(sequence: list[_Character], start: str, end: str) -> None:
    """N1, N2."""
    stretches = [list(each) for _, each in groupby(sequence, lambda each: each.kind in _NEUTRAL)]
    for number, stretch in enumerate(stretches):
        if stretch[0].kind in _NEUTRAL:
            before = _STRONG[stretches[number - 1][-1].kind] if number else start
            after = _STRONG[stretches[number + 1][0].kind] if number + 1 < len(stretches) else end
            for each in stretch:
                each.kind = before if before == after else _direction(each.level)
