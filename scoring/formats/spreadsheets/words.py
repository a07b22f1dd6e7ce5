"""The words that people write in headings and labels, in Arabic and English."""

import re
from functools import lru_cache

from referee.games import GAMES
from referee.sides import SIDES, Side
from scoring.formats.spreadsheets.grids import GridRow, is_figure, is_ruled
from scoring.wording.spellings import plain, spellings_of

_FILLERS = frozenset(("the", "is", "was", "who", "this", "هل", "من", "تم", "هذي", "هذه"))


def _words(text: str) -> frozenset[str]:
    """Without the Arabic article, so that the lists need not give each word twice."""
    found = (word for word in re.findall(r"[#∑]|[^\W_]+", plain(text)) if word not in _FILLERS)
    return frozenset(word.removeprefix("ال") if len(word) > 3 else word for word in found)


SIDE_WORDS: dict[Side, frozenset[str]] = {
    "a": _words("a us we our ours لنا نحن إحنا حنا فريقنا ربعنا نقاطنا مجموعنا نتيجتنا أ lana"),
    "b": _words("b them they their theirs لهم هم إهم فريقهم ربعهم نقاطهم مجموعهم نتيجتهم ب lahum"),
}
TEAMS = _words("team teams side pair فريق")
SCORES = _words("points pts score scores نقاط قيد")
TOTALS = _words(
    "total totals sum subtotal running cumulative result final Σ ∑ مجموع مجاميع إجمالي جملة نتيجة ناتج تراكمي"
    " مجموعنا مجموعهم"
)
NUMBERS = _words("# № n no nr num number id رقم م ت تسلسل مسلسل")
HANDS = _words("hand round deal جولة يد")
GAME = _words("game لعبة")
MATCHES = GAME | _words("match set sakka صكة نشرة مباراة قيم")
TABLES = _words("table طاولة")
DATES = _words("date day night played تاريخ يوم ليلة")
TIMES = _words("time وقت ساعة")
COUNTS = _words("count abnat tricks عد عدد أبناط بنط أكلات لطشات")
CARDS = _words("card cards raw ورق أبناطنا أبناطهم عدنا عدهم")
PLAYERS = _words(
    "player players name names partner opponent opponents p t لاعب لاعبين لاعبون لاعبو لاعبي اسم أسماء شريك"
)
PARTNERS = _words("partner شريك شريكه خوي خويه")
SEATS = _words("seat مقعد")
WINNERS = _words("winner winners winning won wins فائز فايز فائزين فايزين فائزون فاز فازوا غالب غالبين كسبان كسبانين")
_ALSO_NAMES = _words("فايز فائز غالب")
LOSERS = _words("loser losers losing lost خاسر خاسرين خاسرون خسر خسروا خسران خسرانين مغلوب مغلوبين")
OF_PEOPLE = TEAMS | PLAYERS | _words("first second third fourth one two home away أول ثاني ثالث رابع خامس سادس")
OF_A_SIDE = OF_PEOPLE - PLAYERS | SIDE_WORDS["a"] | SIDE_WORDS["b"] | WINNERS | LOSERS
CANCELLED = _words(
    "cancelled canceled cancel void voided annulled deleted exclude excluded ignore ignored"
    " ملغي ملغية ملغاة لاغي لاغية إلغاء الإلغاء إلغاؤها ألغيت انلغت كنسل مكنسلة تكنسلت محذوف محذوفة مستبعدة"
)
COUNTED = _words("counted counts valid include included محسوب محسوبة تحسب تنحسب تحتسب محتسبة")
REASONS = _words("reason سبب")
STATUS = _words("status حالة")
_NOT = _words("not لا ما غير مو مب لم")
FRIENDLY = _words("friendly ودي ودية")
REMARKS = (WINNERS | DATES | TIMES) | _words(
    "note notes comment comments remarks place venue host dealer difference diff contract bid buyer bidder minutes"
    " duration ملاحظة ملاحظات مكان ديوانية موزع فرق فارق مشتري شراء طلب طلبة لعب دقائق دقايق مدة"
)
_YES = frozenset(
    plain(
        "yes y true 1 ✓ ✔ ✅ ☑ * ok done played finished complete completed"
        " نعم إي إيه أيوه صح تم تمت انتهت منتهية مكتملة معتمدة"
    ).split()
)
_NO = frozenset(plain("no n false 0 ☐ لا كلا").split())
_CROSSES = frozenset("x×✗✘❌")
_STATISTICS = _words("average avg mean max min best wins won losses lost diff متوسط معدل فوز فرق فارق")
STANDINGS = _words("standings ranking rankings leaderboard league stats ترتيب صدارة إحصائيات إحصاءات")
RECORDS = _words("rank played wins won losses lost w l مركز ترتيب لعب فوز فاز خسارة خسر خسائر")
_OVERALL = _words("grand sub كلي نهائي نهائية عام فرعي")
_STARTS = _words("start بداية")
_NUMBERED_TEAM = re.compile(
    r"(?:team|side|فريق|\bt|^score|^points|^نقاط|^نتيجه) ?(?:(1|one|الاول)|2|two|الثاني)(?!\d)|^(?:(home)|away)\b"
)
_NAMED_SIDE = re.compile(r"(?P<side>[^():]{1,12}?)(?:[(:]| [-–] )(?P<name>[^()]+)\)?")
_NUMBERED = re.compile(r"[^\d\-−]{0,12}(\d{1,6})(?:[.)\-]|[.,]0+)?")
_SEAT_CODE = re.compile(r"[ABPT]\d")


@lru_cache(maxsize=4096)
def words_of(cell: str) -> frozenset[str]:
    return _words(cell[:200])


@lru_cache(maxsize=4096)
def bare_words(cell: str) -> frozenset[str]:
    """Without its numbers: "Player 1" and "P1" both say only that they are a player."""
    return words_of(re.sub(r"\d", " ", cell[:200]))


def says_only(cell: str, wanted: frozenset[str], also: frozenset[str] = frozenset()) -> bool:
    """Whether it has a wanted word, and no word but those and the `also`."""
    words = bare_words(cell)
    return bool(words & wanted) and words - wanted <= also


def heads_counts(heading: str) -> bool:
    """Of abnat or tricks, which are not points. A count of matches is another thing."""
    return bool(bare_words(heading) & COUNTS) and not bare_words(heading) & MATCHES and len(heading.split()) <= 3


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


def sums_up(row: GridRow) -> bool:
    return any(map(is_total_label, row.cells.values())) or is_statistic(row.cells[min(row.cells)])


def is_nameless(heading: str) -> bool:
    """Such as "Score 1", which heads points and names no team."""
    return says_only(heading, SCORES | TOTALS | WINNERS | LOSERS, OF_A_SIDE)


def names_a_man(heading: str, header: GridRow) -> bool:
    """فايز and غالب mean the winners only with their article, or beside the losers."""
    has_losers = any(bare_words(cell) & LOSERS for cell in header.cells.values())
    return not (has_losers or _ALSO_NAMES.isdisjoint(plain(heading[:200]).split()))


def opens_with(cell: str, wanted: frozenset[str]) -> bool:
    """As its first word, or as its second after "match": "not cancelled" does not."""
    if cell.isdecimal() or not words_of(cell) & wanted:
        return False
    return bool(next(filter(None, (words_of(word) - MATCHES for word in cell.split()))) & wanted)


@lru_cache(maxsize=4096)
def says_cancelled(cell: str) -> bool:
    """In any of its clauses. A cancelled project is not a cancelled row."""
    is_uncounted = says_only(cell, COUNTED, _NOT) and says_only(cell, _NOT, COUNTED)
    return is_uncounted or any(opens_with(clause, CANCELLED) for clause in re.split("[-–:,،(]", cell[:200]))


def yes_or_no(cell: str, cross: bool = True) -> bool | None:
    """`cross` is what a × means under this heading."""
    said = "no" if is_ruled(cell) else plain(cell[:20])
    return cross if said in _CROSSES else said in _YES if said in _YES | _NO else None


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


@lru_cache(maxsize=4096)
def side_said(cell: str) -> Side | None:
    """More widely than `side_in`: "Our players", "Team 2 score" and "Winners" each say one too."""
    if named := side_in(cell):
        return named[0]
    if "-" in cell.replace(" - ", "") or not says_only(cell, OF_A_SIDE | PLAYERS | SCORES | TOTALS):
        return None
    if numbered := _NUMBERED_TEAM.search(plain(cell[:200])):
        return "a" if numbered[1] or numbered[2] else "b"
    outcomes = zip(SIDES, (WINNERS, LOSERS), strict=True)
    return next((side for side, outcome in outcomes if bare_words(cell) & (SIDE_WORDS[side] | outcome)), None)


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
