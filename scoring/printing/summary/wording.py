"""An evening in words. The page, the PDF, the picture and the short text all say these."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from referee.game import Standing
from referee.sides import SIDES, Score, Side, other
from scoring.formats.rulings import ruling_words
from scoring.play.matches.played import PlayedMatch, Session
from scoring.play.matches.story import story_of
from scoring.play.standings.highlights import highlights
from scoring.play.standings.places import Place, by_place, players_standings, teams_standings
from scoring.printing.phrases import clock, day, dotted, listed
from scoring.printing.posters.wording import Step, side_name
from scoring.printing.standings.wording import (
    MOST_LEADERS,
    Item,
    crown_line,
    cut_short,
    paragraphs,
    place_lines,
    podium_of,
)
from scoring.wording import hands
from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator

# What the short text and the picture have room for.
MOST_MATCHES = 12
_MOST_SIDES = 6


class Chart(NamedTuple):
    """Running totals in a square of side 1, from the corner where reading starts and with `y` downwards."""

    lines: dict[Side, list[tuple[float, float]]]
    target: int
    target_y: float
    zero_y: float


@dataclass(frozen=True, slots=True)
class MatchSummary:
    game: str
    title: str
    about: str
    teams: dict[Side, str]
    # Empty where the team is named by its players.
    players: dict[Side, str]
    totals: Score
    # Only the winner is known.
    scoreless: bool
    winner: Side | None
    # Empty for an ordinary win, which the totals tell.
    ending: str
    result: str
    # None if no hand scored.
    chart: Chart | None


@dataclass(frozen=True, slots=True)
class Summary:
    title: str
    date: str
    counts: str
    # The leaders and the next two places that have a win. Empty if nobody leads.
    podium: list[Step]
    # Who did it, and what.
    best_moment: Item | None
    # By the heading of their names' column.
    standings: dict[str, list[Place]]
    matches: list[MatchSummary]
    highlights: list[Item]
    rulings: list[Item]


def summarise(session: Session, lang: str, hijri: bool = False, us: Side = "a") -> Summary:
    translator, matches = Translator(lang, us=us), session.matches
    translators = [_translator_of(played, lang, us) for played in matches]
    several = len({played.table for played in matches}) > 1
    tallies = {"summary.player": players_standings(matches), "summary.team": teams_standings(matches)}
    standings = {
        translator.say(code): _named(translator, places, several) for code, places in tallies.items() if places
    }
    first = next(iter(standings.values()), [])
    stands_out = sum(place.leads for place in first) <= min(MOST_LEADERS, len(first) - 1)
    return Summary(
        title=session.name or translator.say("summary.title"),
        date=day(translator, session.began, hijri) if session.began else "",
        counts=_counts(translator, session),
        podium=podium_of(translator, first) if stands_out else [],
        best_moment=_best_moment(translators, matches),
        standings=standings,
        matches=[_match(translators[at], played, at + 1, several) for at, played in enumerate(matches)],
        highlights=list(_highlights(translator, translators, session)),
        rulings=[
            Item(_where(own, number, ruling["hand"]), ruling_words(own, played.record, ruling)[0])
            for number, (own, played) in enumerate(zip(translators, matches, strict=True), 1)
            for ruling in played.record.rulings
        ],
    )


def _translator_of(played: PlayedMatch, lang: str, us: Side) -> Translator:
    """A side without a name is called by its players, since لنا is somebody else in the next match."""
    translator = Translator.of(played.record, lang, us)
    teams = {side: side_name(translator, played, side) for side in SIDES}
    return replace(translator, teams=teams)


def _named(translator: Translator, places: Sequence[Place], several_tables: bool) -> list[Place]:
    seen: Counter[str] = Counter()
    named = []
    for place in by_place(places):
        table = translator.say("summary.table", number=place.table) if place.side and several_tables else ""
        name = dotted(translator.side(place.side) if place.side else isolated(place.name), table)
        seen[name] += 1
        named.append(replace(place, name=name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return named


def _counts(translator: Translator, session: Session) -> str:
    games = Counter(match.record.game for match in session.matches)
    words = [replace(translator, game=game).say("summary.games", n=n, game=game) for game, n in games.items()]
    played = sum(match.hands_played for match in session.matches)
    words += [translator.word(played, "#hands")] if played else []
    words += [translator.say("summary.refused", n=session.refused)] if session.refused else []
    return dotted(*words)


def _best_moment(translators: Sequence[Translator], matches: Sequence[PlayedMatch]) -> Item | None:
    """The most remarkable match's story. Of two that are as good, the later."""
    stories = [
        (story.order, -at, Item(own.side(winner, "We"), story.told(own)))
        for at, (own, played) in enumerate(zip(translators, matches, strict=True))
        if (story := story_of(played.record, played.sheet)) and story.remarkable and not played.record.friendly
        if (winner := played.sheet.standing.winner)
    ]
    return min(stories)[2] if stories else None


def _match(translator: Translator, played: PlayedMatch, number: int, several_tables: bool) -> MatchSummary:
    standing = played.sheet.standing
    unfinished = translator.say("print.unfinished")
    result = hands.result(translator, standing) if standing.over else ""
    told = _who_beat_whom(translator, standing, result) or f"{unfinished}: {hands.points(translator, standing.totals)}"
    remarks = hands.remarks(translator, played.record, standing)
    game = translator.word(played.record.game, "game")
    return MatchSummary(
        game=game,
        title=dotted(translator.say("summary.match", number=number), game),
        about=dotted(
            translator.say("summary.table", number=played.table) if several_tables else "",
            clock(translator, played.when) if played.when else "",
            translator.word(played.hands_played, "#hands") if standing.hands or not standing.over else "",
        ),
        teams={side: translator.side(side) for side in SIDES},
        players={s: listed(played.players_of(s)) if s in played.record.teams else "" for s in SIDES},
        totals=standing.totals,
        scoreless=standing.scoreless,
        winner=standing.winner,
        ending=dotted("" if standing.ending == "target" else result or unfinished, *remarks),
        result=dotted(told, *remarks),
        chart=_chart(played) if played.running[1:] else None,
    )


def _who_beat_whom(translator: Translator, standing: Standing, result: str) -> str:
    won = standing.winner
    if not won or not (beaten := translator.teams.get(other(won))):
        return result
    code, winners = f"summary.beat.{'scoreless' if standing.scoreless else standing.ending}", translator.teams.get(won)
    if not winners or not translator.has(code):
        return translator.say("summary.against", result=result, beaten=beaten)
    high, low = standing.totals.of(won), standing.totals.of(other(won))
    return translator.say(code, winners=winners, beaten=beaten, high=high, low=low)


def _chart(played: PlayedMatch) -> Chart:
    running, target = played.running, played.sheet.standing.rules["target"]
    top, bottom = max(target, *map(max, running)), min(0, *map(min, running))

    def y(points: int) -> float:
        return float((top - points) / (top - bottom))

    steps = len(running) - 1
    lines = {side: [(at / steps, y(totals.of(side))) for at, totals in enumerate(running)] for side in SIDES}
    return Chart(lines, target, y(target), y(0))


def _where(translator: Translator, match: int, hand: int | None) -> str:
    places = [translator.say("summary.match", number=match)]
    places += [translator.say("sheet.number", number=hand)] if hand else []
    return translator.word(places)


def _highlights(translator: Translator, translators: Sequence[Translator], session: Session) -> Iterator[Item]:
    kinds = defaultdict(list)
    for each in highlights(session.matches):
        kinds[each.kind].append(each)
    for kind, all_of_them in kinds.items():
        label, first = translator.say(f"summary.{kind}"), all_of_them[0]
        if translator.has(f"summary.{kind}_told"):
            own = translators[first.match - 1]
            words = own.say(f"summary.{kind}_told", side=first.side, points=first.points)
            yield Item(label, f"{words} ({_where(own, first.match, first.hand)})")
            continue
        sides = Counter(translators[each.match - 1].side(each.side) for each in all_of_them)
        most = sides.most_common(_MOST_SIDES)
        counts = [translator.say("summary.feat", n=n, side=side) if n > 1 else side for side, n in most]
        yield Item(label, dotted(*counts, "…" * (len(sides) > _MOST_SIDES)))


def short_text(summary: Summary, lang: str) -> str:
    """For a group chat."""
    translator, moment = Translator(lang), summary.best_moment

    def headed(code: str, lines: list[str]) -> list[str]:
        return [translator.say(code), *lines] if lines else []

    tables = zip(("summary.standings", "summary.team_standings"), summary.standings.values(), strict=False)
    results = [f"{number}. {match.game}: {match.result}" for number, match in enumerate(summary.matches, 1)]
    best = f"🔥 {moment.label}: {moment.words}" if moment else ""
    return paragraphs(
        [crown_line(translator.say("summary.leaders"), summary.podium), best],
        [isolated(summary.title), summary.date, summary.counts or translator.say("summary.nothing")],
        *(headed(code, place_lines(translator, places)) for code, places in tables),
        headed("summary.matches", cut_short(translator, results, MOST_MATCHES)),
        [f"{item.label}: {item.words}" for item in summary.highlights],
    )
