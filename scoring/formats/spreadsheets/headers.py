"""Finds the header of a sheet that people kept by hand, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from referee.record import MOST_POINTS
from referee.rulings import Refusal
from referee.sides import SIDES, Side, other
from scoring.formats.documents import shown
from scoring.formats.spreadsheets.grids import GridRow, figure_in, is_ruled
from scoring.wording.spellings import plain


def _words(text: str) -> frozenset[str]:
    return frozenset(plain(word) for word in text.split())


_SIDE_WORDS: dict[Side, frozenset[str]] = {
    "a": _words("a us we our ours لنا نحن إحنا حنا فريقنا نقاطنا مجموعنا أ lana"),
    "b": _words("b them they their theirs لهم هم إهم فريقهم نقاطهم مجموعهم ب lahum"),
}
_FILLERS = _words("team side points pts score نقاط النقاط فريق الفريق")
_TOTALS = _words(
    "total totals sum subtotal running cumulative result final Σ ∑ مجموع المجموع المجاميع إجمالي الإجمالي الجملة"
    " نتيجة النتيجة الناتج تراكمي التراكمي مجموعنا مجموعهم"
)
_NUMBERS = _words("# № n no nr num number hand round deal رقم الرقم م ت جولة الجولة يد اليد تسلسل مسلسل التسلسل")
_ASIDES = _words(
    "note notes comment comments remarks dealer date time difference diff winner contract bid buyer bidder"
    " ملاحظة ملاحظات الملاحظات الموزع التاريخ الوقت الفرق الفارق الفائز المشتري الطلبة اللعب"
)
_OVERALL = _words("grand sub the الكلي النهائي النهائية العام الفرعي")
_STARTS = _words("start البداية بداية")
_NAMED_SIDE = re.compile(r"(?P<side>[^():]{1,12}?)(?:[(:]| [-–] )(?P<name>[^()]+)\)?")


@dataclass(slots=True)
class Header:
    row: GridRow
    # The column of each side's figures.
    sides: dict[Side, int]
    teams: dict[Side, str] = field(default_factory=dict)
    # The header says that the figures are running totals.
    running: bool = False
    numbers: int | None = None
    # Columns whose figures are known to be no points.
    asides: frozenset[int] = frozenset()
    totals: frozenset[int] = frozenset()


@lru_cache(maxsize=1024)
def words_of(cell: str) -> frozenset[str]:
    return frozenset(re.findall(r"[#∑]|\w+", plain(cell[:200])))


def says_total(cell: str) -> bool:
    words = words_of(cell)
    return bool(words & _TOTALS) and len(words) <= 3


def is_total_label(cell: str) -> bool:
    """Stricter than a heading: "final hand" is a note."""
    words = {word for word in words_of(cell) if not word.isdecimal()}
    return bool(words & _TOTALS) and words <= _TOTALS | _FILLERS | _OVERALL


def says_start(cell: str) -> bool:
    return bool(words_of(cell)) and words_of(cell) <= _STARTS


def _side_in(cell: str) -> tuple[Side, str] | None:
    """The side that a heading names, with the team's name if it gives one: لنا (الصقور)."""
    named = _NAMED_SIDE.fullmatch(cell)
    for said, name in ((cell, ""), *([(named["side"], named["name"].strip())] if named else [])):
        # "A-Team" is a name.
        words = words_of(said.replace("-", "")) - _FILLERS - (_TOTALS - _SIDE_WORDS["a"] - _SIDE_WORDS["b"])
        for side in SIDES:
            if len(words) == 1 and words <= _SIDE_WORDS[side]:
                return side, name
    return None


def _is_text(cell: str) -> bool:
    # "1O" is a mistyped figure, not a name.
    letters = sum(c.isalpha() for c in cell[:200])
    return not is_ruled(cell) and (letters > 1 or not any(c.isdecimal() for c in cell))


def _is_figure(cell: str) -> bool:
    return figure_in(cell) is not None and not is_ruled(cell)


def names_both_sides(row: GridRow) -> bool:
    found = {side[0] for cell in row.cells.values() if not cell.isdecimal() and (side := _side_in(cell))}
    return len(found) == 2 and not any(_is_figure(cell) for cell in row.cells.values())


def could_head(row: GridRow) -> bool:
    return len(row.cells) > 1 and all(_is_text(cell) for cell in row.cells.values())


def _heads(row: GridRow, below: GridRow | None = None) -> bool:
    """Whether it is a row of words with a hand under them."""
    under = [below.cells.get(at, "") for at in row.cells] if below else []
    figures = [figure for figure in map(figure_in, under) if figure is not None and figure <= MOST_POINTS]
    return could_head(row) and len(figures) > 1 and any(figures)


def header_at(rows: Sequence[GridRow]) -> int:
    """Where the first header is. Whatever stands above it is a title."""
    first = next((at for at, row in enumerate(rows) if sum(map(_is_figure, row.cells.values())) > 1), len(rows))
    above = range(min(first, 50))
    found = next((at for at in above if names_both_sides(rows[at]) or _heads(*rows[at : at + 2])), None)
    if found is None:
        found = next((at for at in reversed(above) if could_head(rows[at])), None)
    if found is None:
        raise Refusal(rows[first if first < len(rows) else 0].fault("csv_no_header"))
    for row in rows[:found]:
        # A year may stand alone in a title.
        if all(_is_figure(cell) and len(cell) != 4 for cell in row.cells.values()):
            raise Refusal(row.fault("csv_above_header", header=rows[found].number))
    return found


def counts_up(column: int, body: Sequence[GridRow]) -> bool:
    figures = [figure_in(cell) for row in body if _is_figure(cell := row.cells.get(column, ""))]
    return bool(figures) and figures == list(range(1, len(figures) + 1))


def read_header(row: GridRow, body: Sequence[GridRow]) -> Header:
    if sum(set(cell) <= set("? \ufffd") for cell in row.cells.values()) > 1:
        raise Refusal(row.fault("csv_lost_arabic"))
    known = {at: side for at, cell in row.cells.items() if (side := _side_in(cell))}
    rest = {at: words_of(cell) for at, cell in row.cells.items() if at not in known}
    numbered = [at for at, words in rest.items() if words and words <= _NUMBERS]
    asides = frozenset(at for at, words in rest.items() if words and words <= _ASIDES)
    totals = {at for at, cell in row.cells.items() if says_total(cell)}
    if len(row.cells) == 2 and len(totals) == 1 and not known:
        totals = {at for at in totals if is_total_label(row.cells[at])}
    wanted = [at for at in row.cells if at not in numbered and at not in asides]
    if len({side for side, _ in known.values()}) == 2:
        wanted = list(known)
    if len(set(wanted) - totals) >= 2:
        wanted = [at for at in wanted if at not in totals]
    if len(wanted) > 2:
        wanted = [at for at in wanted if at in known or any(_is_figure(each.cells.get(at, "")) for each in body)]
    if len(wanted) > 2 or all(sum(at in each.cells for each in body) > 2 for at in wanted):
        wanted = [at for at in wanted if at in known or not counts_up(at, body)]
    if len(wanted) == 4 and [known[at][0] for at in wanted if at in known] in (list("abab"), list("baba")):
        # The second pair has to prove itself the running totals of the first.
        wanted = wanted[:2]
    names = [plain(row.cells[at]) for at in wanted]
    given = [known[at][0] for at in wanted if at in known]
    if len(wanted) != 2 or len(set(names)) != 2 or len(set(given)) != len(given) or len(totals & set(wanted)) == 1:
        raise Refusal(row.fault("csv_which_columns", names=[shown(cell) for cell in row.cells.values()][:8]))
    first: Side = known[wanted[0]][0] if wanted[0] in known else other(given[0]) if given else "a"
    header = Header(row, {first: wanted[0], other(first): wanted[1]}, running=wanted[0] in totals, asides=asides)
    header.totals = frozenset(totals)
    for team, at in header.sides.items():
        if name := known[at][1] if at in known else _team_name(row.cells[at], header.running):
            header.teams[team] = name
    free = sorted({at for each in body for at in each.cells} - set(wanted) - asides - totals)
    # A column headed "hand" may describe the hands rather than number them.
    numbered = [at for at in numbered if any(re.search(r"\d", each.cells.get(at, "")) for each in body)]
    header.numbers = next(iter(numbered or [at for at in free if counts_up(at, body)]), None)
    return header


def _team_name(cell: str, running: bool) -> str:
    if running:
        return " ".join(word for word in cell.split() if not says_total(word))
    # An apostrophe is how a spreadsheet keeps such a name from being a formula.
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell
