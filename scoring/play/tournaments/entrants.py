"""Teams from a pasted list or a spreadsheet's rows, and from lone players by lot."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from referee.rulings import Fault, Refusal
from scoring.formats.pairs import names_in
from scoring.formats.tournaments import Team
from scoring.wording.isolation import one_line
from scoring.wording.spellings import plain

_LONGEST = 60
# WhatsApp begins each copied message with its time and its sender.
_SENDER = re.compile(r"^(?:\[[^\]]*\d:\d\d[^\]]*\]|\d+/\d+/\d+[,،] \d+:\d\d[^-]{0,6} -)[^:]{1,60}:")
_KEYCAPS = re.compile("(?:\\d\ufe0f?\u20e3)+|[🔟①-⑳❶-❿]")
_NUMBERING = re.compile(r"^(?:\(?\d{1,4}\s*(?:[-.):/_–—ـ]+\s*(?=\D|$))|[-•*·▪]\s+|•)")
_BARE_NUMBER = re.compile(r"^\d{1,4}\s+(?=\D)")
_TITLE = re.compile(r"بطول|تسجيل|مشارك|مسجل|اسماء|قايمه|قائمه|^الفرق\b|\b(?:tournament|cup|teams|entries|sign.?ups?)\b")
_MOST_WORDS = 4
_BRACKETED = re.compile(r"([^():]+)(?::(.*)|\((.*)\)\s*)")
_TEAM_WORDS = {"team", "name", "فريق", "فرق", "اسم"}
_PLAYER_WORDS = {"player", "captain", "partner", "لاعب", "لاعبين", "كابتن", "خوي", "شريك"}
_OTHER_WORDS = {"#", "no", "number", "phone", "mobile", "note", "م", "رقم", "جوال", "تلفون", "هاتف", "ملاحظات"}
_HEADING_WORDS = _TEAM_WORDS | _PLAYER_WORDS | _OTHER_WORDS | {"first", "second", "third", "اول", "ثاني", "ثالث"}
_MOST_ABOVE = 6


class Pasted(NamedTuple):
    teams: list[Team]
    # A title, a greeting, the time to come.
    left_out: list[str]


def pasted(text: str, size: int) -> Pasted:
    """One team on a line: `Falcons`, `Saad, Fahad`, or `Falcons: Saad, Fahad`."""
    entered, left_out = _listed(text, size)
    return Pasted([_on_line(line, size) for line in entered], left_out)


def with_teams(text: str, teams: Iterable[Team], size: int) -> str:
    """The list with these teams at its end. It is numbered afresh, so that none of them is taken for a title."""
    lines = [*_listed(text, size)[0], *(" \t ".join((team.name, *team.players)).strip() for team in teams)]
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def _listed(text: str, size: int) -> tuple[list[str], list[str]]:
    """The entries without their numbers, and the other lines. A numbered list leaves out what has no number."""
    lines = [line for each in text.splitlines() if (line := _cleaned(each))]
    numbering = _BARE_NUMBER if sum(map(bool, map(_BARE_NUMBER.match, lines))) > max(1, len(lines) / 2) else _NUMBERING
    numbered = sum(map(bool, map(numbering.match, lines))) > 1
    entered: list[str] = []
    left_out: list[str] = []
    for line in lines:
        rest = _NUMBERING.sub("", numbering.sub("", line)).strip(" \t*_~-–—=.")
        if not any(map(str.isalnum, rest)):
            continue
        if numbering.match(line):
            is_entry = True
        elif numbered:
            names = names_in(rest.rpartition(":")[2], size)
            is_entry = bool(entered) and len(names) == size and all(len(name.split()) < _MOST_WORDS for name in names)
        else:
            is_entry = not (rest.endswith(":") or (not entered and _TITLE.search(plain(rest))))
        (entered if is_entry else left_out).append(rest)
    return entered, left_out


def _cleaned(line: str) -> str:
    """Without its sender, its emoji and the marks that make it bold."""
    line = _KEYCAPS.sub("1. ", _SENDER.sub("", line.strip("\u200e\u200f\ufeff ")), count=1)
    kinds = ((letter, unicodedata.category(letter)) for letter in line)
    line = "".join(" " if kind in ("So", "Sk") else letter for letter, kind in kinds if kind not in ("Cf", "Me"))
    return re.sub(r"[\ufe0e\ufe0f]|\*(?=\S)|(?<=\S)\*", "", line).strip()


def _on_line(line: str, size: int) -> Team:
    if found := _BRACKETED.fullmatch(line):
        players = _names(found[2] or found[3] or "", size)
        return _team([found[1], *players] if len(players) == size else [line], size)
    names = _names(line, size)
    # `Kings & Aces` among trios is a team's name.
    return _team(names if len(names) >= size else [line], size)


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
    return [_on_line(_NUMBERING.sub("", one_line(cells[0])), size) if len(cells) == 1 else _team(cells, size)]


def teams_by_lot(text: str, size: int, chance: Random) -> list[Team]:
    lines, _ = _listed(text, 1)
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
    """A row that was copied from a spreadsheet has tabs between its cells."""
    names = [cell for cell in text.split("\t") if cell.strip()] if "\t" in text else list(names_in(text, size))
    return names[1:] if len(names) > size and names[0].strip().isdecimal() else names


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
