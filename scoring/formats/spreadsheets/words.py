"""The words that people write in headings and labels, in Arabic and English."""

import re
from functools import lru_cache

from referee.games import GAMES
from referee.sides import SIDES, Side
from scoring.formats.spreadsheets.grids import GridRow, is_figure, is_ruled
from scoring.wording.spellings import plain, spellings_of


def _words(text: str) -> frozenset[str]:
    return frozenset(plain(word) for word in text.split())


SIDE_WORDS: dict[Side, frozenset[str]] = {
    "a": _words("a us we our ours لنا نحن إحنا حنا فريقنا نقاطنا مجموعنا نتيجتنا أ lana"),
    "b": _words("b them they their theirs لهم هم إهم فريقهم نقاطهم مجموعهم نتيجتهم ب lahum"),
}
TEAMS = _words("team teams side pair فريق الفريق")
SCORES = _words("points pts score scores نقاط النقاط قيد القيد")
TOTALS = _words(
    "total totals sum subtotal running cumulative result final Σ ∑ مجموع المجموع المجاميع إجمالي الإجمالي الجملة"
    " نتيجة النتيجة الناتج تراكمي التراكمي مجموعنا مجموعهم"
)
NUMBERS = _words("# № n no nr num number id رقم الرقم م ت تسلسل مسلسل التسلسل")
HANDS = _words("hand round deal جولة الجولة يد اليد")
MATCHES = _words("match game set sakka صكة الصكة نشرة النشرة مباراة المباراة قيم القيم لعبة اللعبة")
TABLES = _words("table طاولة الطاولة")
DATES = _words("date day played تاريخ التاريخ يوم اليوم")
TIMES = _words("time الوقت وقت الساعة")
COUNTS = _words("count counts abnat tricks عد العد عدد العدد أبناط الأبناط بنط أكلات الأكلات لطشات")
CARDS = _words("card cards raw ورق الورق أبناطنا أبناطهم عدنا عدهم")
PLAYERS = _words(
    "player players name names partner p لاعب اللاعب لاعبين اللاعبين لاعبون اللاعبون لاعبو لاعبي الأسماء شريك"
)
SEATS = _words("seat مقعد المقعد")
ORDINALS = _words("first second third fourth one two home away الأول الثاني الثالث الرابع الخامس السادس")
WINNERS = _words("winner winners won wins الفائز الفايز فائز فاز فازوا")
LOSERS = _words("loser losers الخاسر خاسر")
ASIDES = (
    WINNERS
    | DATES
    | TIMES
    | _words(
        "note notes comment comments remarks dealer difference diff contract bid buyer bidder"
        " ملاحظة ملاحظات الملاحظات الموزع الفرق الفارق المشتري الشراء الطلب الطلبة اللعب"
    )
)
_STATISTICS = _words(
    "average avg mean max min best wins won losses lost diff المتوسط متوسط المعدل معدل الفوز فوز الفرق الفارق"
)
_OVERALL = _words("grand sub the الكلي النهائي النهائية العام الفرعي")
_STARTS = _words("start البداية بداية")
_NAMED_SIDE = re.compile(r"(?P<side>[^():]{1,12}?)(?:[(:]| [-–] )(?P<name>[^()]+)\)?")
_NUMBERED = re.compile(r"[^\d\-−]{0,12}(\d{1,6})(?:[.)\-]|[.,]0+)?")
_SEAT_CODE = re.compile(r"[ABPT]\d")


@lru_cache(maxsize=4096)
def words_of(cell: str) -> frozenset[str]:
    return frozenset(re.findall(r"[#∑]|\w+", plain(cell[:200])))


@lru_cache(maxsize=4096)
def bare_words(cell: str) -> frozenset[str]:
    """Without its numbers: "Player 1" and "P1" both say only that they are a player."""
    return words_of(re.sub(r"\d", " ", cell[:200]))


def says_only(cell: str, wanted: frozenset[str], also: frozenset[str] = frozenset()) -> bool:
    """Whether it has a wanted word, and no word but those and the `also`."""
    words = bare_words(cell)
    return bool(words & wanted) and words - wanted <= also


def says_total(cell: str) -> bool:
    words = words_of(cell)
    return bool(words & TOTALS) and len(words) <= 3


_BESIDE_TOTAL = TEAMS | SCORES | _OVERALL


def is_total_label(cell: str) -> bool:
    """Stricter than a heading: "final hand" is a note."""
    return not cell.isdecimal() and not cell.startswith("=") and says_only(cell, TOTALS, _BESIDE_TOTAL)


def is_statistic(cell: str) -> bool:
    """Whether it labels figures that were worked out from the rows above."""
    return says_only(cell, _STATISTICS, SCORES)


def says_start(cell: str) -> bool:
    return not cell.isdecimal() and bool(words_of(cell)) and words_of(cell) <= _STARTS


def number_in(label: str) -> int | None:
    """3 for "3", "3." or "Hand 3"."""
    found = _NUMBERED.fullmatch(label)
    return int(found[1]) if found else None


@lru_cache(maxsize=4096)
def game_in(cell: str) -> str | None:
    return next((name for name in GAMES if plain(cell[:200]).removeprefix("ال") in spellings_of(name)), None)


@lru_cache(maxsize=4096)
def side_in(cell: str) -> tuple[Side, str] | None:
    """The side that a heading names, with the team's name if it gives one: لنا (الصقور)."""
    named = _NAMED_SIDE.fullmatch(cell)
    if named and "(" not in cell and is_figure(named["name"].strip()):
        # "Us: 14" gives points, not a name.
        return None
    for said, name in ((cell, ""), *([(named["side"], named["name"].strip())] if named else [])):
        # "A-Team" is a name.
        words = words_of(said.replace("-", "")) - TEAMS - SCORES - (TOTALS - SIDE_WORDS["a"] - SIDE_WORDS["b"])
        for side in SIDES:
            if len(words) == 1 and words <= SIDE_WORDS[side]:
                return side, name
    return None


def is_text(cell: str) -> bool:
    if cell.isdecimal():
        return False
    # "1O" is a mistyped figure, not a name.
    letters = sum(c.isalpha() for c in cell[:200])
    return not is_ruled(cell) and (
        letters > 1 or not any(c.isdecimal() for c in cell) or bool(_SEAT_CODE.fullmatch(cell))
    )


def names_both_sides(row: GridRow) -> bool:
    if any(map(is_figure, row.cells.values())):
        return False
    return len({side[0] for cell in row.cells.values() if (side := side_in(cell))}) == 2


def could_head(row: GridRow) -> bool:
    return len(row.cells) > 1 and all(map(is_text, row.cells.values()))
