"""Teams from a pasted list or a spreadsheet's rows, and from lone players by lot."""

import re
from collections.abc import Iterable, Sequence
from random import Random

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Team
from scoring.wording.isolation import one_line
from scoring.wording.spellings import plain

_LONGEST = 60
_NUMBERING = re.compile(r"^[\s\u200e\u200f\ufeff]*(?:\d{1,4}\s*[-.)–]\s*(?=\D)|[-•]\s+)?")
_BETWEEN = re.compile(r"[\t,،;؛/+&|]|\s(?:[-–—]|و|and)\s", re.IGNORECASE)
_BRACKETED = re.compile(r"([^():]+)(?::(.*)|\((.*)\)\s*)")
# A و that is joined to the next word means "and", unless that word is one of these names.
_WITH_WAW = "ليد|ائل|سام|ضاح|سيم|فاء|عد|رد|رود|ديع|جدي|هيب|حيد|ضحى|ضحة|داد|جدان|افي|جيه|اصل|سمي|سمية|ئام|لاء"
_AND = re.compile(rf"\sو(?!(?:{_WITH_WAW})(?:\s|$)|ال)(?=\S)")
_TEAM_WORDS = {"team", "name", "فريق", "فرق", "اسم"}
_PLAYER_WORDS = {"player", "captain", "partner", "لاعب", "لاعبين", "كابتن", "خوي", "شريك"}
_OTHER_WORDS = {"#", "no", "number", "phone", "mobile", "note", "م", "رقم", "جوال", "تلفون", "هاتف", "ملاحظات"}
_HEADING_WORDS = _TEAM_WORDS | _PLAYER_WORDS | _OTHER_WORDS | {"first", "second", "third", "اول", "ثاني", "ثالث"}
_MOST_ABOVE = 6


def teams_in_text(text: str, size: int) -> list[Team]:
    """One on a line: `Falcons`, `Saad, Fahad`, or `Falcons: Saad, Fahad`."""
    teams = []
    for line in (_NUMBERING.sub("", each).strip() for each in text.splitlines()):
        if found := _BRACKETED.fullmatch(line):
            players = _names(found[2] or found[3] or "", size)
            teams.append(_team([found[1], *players] if len(players) == size else [line], size))
        elif line:
            names = _names(line, size)
            # `Kings & Aces` among trios is a team's name.
            teams.append(_team(names if len(names) >= size else [line], size))
    return teams


def teams_in_rows(rows: Sequence[Sequence[str]], size: int) -> list[Team]:
    """Under a row of headings, only the columns of teams and players are read. Whatever stands above it is a title."""
    rows = [[cell.strip() for cell in row] for row in rows if any(cell.strip() for cell in row)]
    for at, row in enumerate(rows[:_MOST_ABOVE]):
        kinds = [_heading(cell) for cell in row]
        known = [kind for kind in kinds if kind]
        if {"team", "player"} & {*known} and (len(known) == sum(map(bool, row)) or ("team" in known and known[1:])):
            return [team for below in rows[at + 1 :] for team in _headed(kinds, below, size)]
    filled = [[cell for cell in row if cell] for row in rows]
    if all(len(cells) > 1 and cells[0].isdecimal() for cells in filled):
        filled = [cells[1:] for cells in filled]
    return [team for cells in filled for team in _in_cells(cells, size)]


def _headed(kinds: Sequence[str | None], row: Sequence[str], size: int) -> list[Team]:
    cells = [(kind, cell) for kind, cell in zip(kinds, row, strict=False) if cell]
    names, players = ([cell for kind, cell in cells if kind == wanted] for wanted in ("team", "player"))
    if len(players) == 1:
        players = _names(players[0], size)
    if len(names) == 1 and 0 < len(players) < size:
        raise Refusal(Fault("team_size", "players", {"team": names[0], "size": size, "given": len(players)}))
    return _in_cells(names + players, size) if names or players else []


def _in_cells(cells: Sequence[str], size: int) -> list[Team]:
    return teams_in_text(one_line(cells[0]), size) if len(cells) == 1 else [_team(cells, size)]


def teams_by_lot(text: str, size: int, chance: Random) -> list[Team]:
    lines = (_NUMBERING.sub("", line) for line in text.splitlines())
    players = _checked(name for line in lines for name in re.split("[,،\t]", line))
    if len(players) % size:
        raise Refusal(Fault("lone_left_over", "lone", {"given": len(players), "size": size}))
    chance.shuffle(players)
    return [Team("", tuple(players[first : first + size])) for first in range(0, len(players), size)]


def _heading(cell: str) -> str | None:
    """`team`, `player`, `other`, or None for a cell that is no heading."""
    words = [word.removeprefix("ال").removesuffix("s") for word in re.findall(r"[^\W\d_]+|\d+|#", plain(cell))]
    if not words or not {*words} <= _HEADING_WORDS | {word for word in words if word.isdecimal()}:
        return None
    if _OTHER_WORDS.intersection(words):
        return "other"
    if _PLAYER_WORDS.intersection(words):
        return "player"
    if _TEAM_WORDS.issuperset(words):
        return "team"
    # `Name 1` is a heading, but `Team 1` is a team.
    return "player" if words[0] in ("name", "اسم") else None


def _names(text: str, size: int) -> list[str]:
    names = [name for name in _BETWEEN.split(text) if name.strip()]
    if len(names) > size and names[0].strip().isdecimal():
        del names[0]
    joined = [part for name in names for part in _AND.split(name)]
    return joined if len(names) < size == len(joined) else names


def _checked(cells: Iterable[str]) -> list[str]:
    names = [name for cell in cells if (name := " ".join(one_line(cell).split()))]
    if long := next((name for name in names if len(name) > _LONGEST), None):
        raise Refusal(Fault("name_too_long", "teams", {"name": long[:30] + "…", "most": _LONGEST}))
    return names


def _team(cells: Sequence[str], size: int) -> Team:
    names = _checked(cells)
    if len(names) == size:
        return Team("", tuple(names))
    if len(names) in (1, size + 1):
        return Team(names[0], tuple(names[1:]))
    raise Refusal(Fault("line_not_a_team", "teams", {"line": " · ".join(names)[:80], "size": size}))
