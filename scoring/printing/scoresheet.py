"""A match's printed scoresheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from referee.game import Standing
from referee.games import GAMES
from referee.record import Hand
from referee.seating import lineups
from referee.sheet import Row, agreed
from referee.sides import NOTHING, SIDES, Score, Side
from scoring.formats.rulings import ruling_words
from scoring.play.matches.played import PlayedMatch
from scoring.printing.paper import Options
from scoring.printing.pdf.blocks import Cell, Table, heading, masthead, paragraph
from scoring.printing.pdf.flow import Block, Page, Part, draw_down, height_of, paged, pdf
from scoring.printing.pdf.names import name_blocks
from scoring.printing.pdf.pen import GOLD_WASH, INK, RULE, SIDE_INK, SOFT, WASH, WHITE, Pen, Text
from scoring.printing.phrases import clock, day, dotted, listed
from scoring.wording import hands
from scoring.wording.isolation import figure, isolated
from scoring.wording.translator import Translator

# The columns that open each side's points and total.
BARS = (3, 5)


def scoresheets(matches: Sequence[PlayedMatch], options: Options) -> bytes:
    parts = [scoresheet_part(played, options) for played in matches]
    return pdf(parts[0].footer, parts, options)


def scoresheet_part(played: PlayedMatch, options: Options) -> Part:
    record, page = played.record, Page.of(options)
    translator = Translator.of(record, options.lang, options.us)
    title = translator.say("print.scoresheet", game=record.game)
    when = [day(translator, played.when, options.hijri), clock(translator, played.when)] if played.when else []
    standing = _standing(played)
    target = translator.say("sheet.target", target=standing.rules["target"])
    said = hands.result(translator.seating(lineups(record)[-1]), standing)
    unfinished = "" if standing.over else translator.say("print.unfinished")
    result = dotted(unfinished, said, *hands.remarks(translator, record, standing))
    note = Text(isolated(record.note), 9, ink=SOFT, align="centre", most_lines=14)
    blocks = [
        masthead(page, title, dotted(*when, target)),
        _scoreboard(page, played, translator),
        paragraph(page, Text(result, 12, True, align="centre"), 6),
        *([paragraph(page, note, 4)] if record.note else []),
        Block(8),
        *([] if standing.over and not record.hands else _hands(page, played, translator)),
        *_corrections(page, played, translator),
        *_rulings(page, played, translator),
    ]
    # The rules run on as one paragraph where that saves a page.
    blocks += min(_house_rules(page, played, translator), key=lambda rules: len(paged(blocks + rules, page.height)))
    return Part(blocks, dotted(title, *when[:1], translator.say("print.versus", a="a", b="b")))


def _standing(played: PlayedMatch) -> Standing:
    """With the rules and dealer agreed for the next hand, if there is to be one."""
    standing = played.sheet.standing
    return standing if standing.over else agreed(standing, played.record.upcoming)


def _scoreboard(page: Page, played: PlayedMatch, translator: Translator) -> Block:
    standing, width = played.sheet.standing, (page.width - 12) / 2
    room = width - 104

    def names(side: Side) -> list[Block]:
        column = replace(page, width=room)
        name = Text(translator.side(side), 16, True, SIDE_INK[side], most_lines=2, display=True, leading=1.4)
        team = paragraph(column, name)
        if played.crests:
            return [team, *name_blocks(column, played.crested(side), Text("", 10))]
        return [team, paragraph(column, Text(listed(played.players_of(side)), 10))]

    tall = {side: height_of(names(side)) for side in SIDES}
    height = max(48, *tall.values()) + 20

    def draw(pen: Pen, y: float) -> None:
        for side, x in zip(translator.sides, (0, width + 12), strict=True):
            won = standing.winner == side
            pen.box((x, y + 6), (width, height), None, INK if won else RULE, 1.8 if won else 0.7, 9)
            draw_down(pen.moved(x + 12), names(side), y + 6 + (height - tall[side]) / 2)
            points = "" if standing.scoreless else figure(standing.totals.of(side))
            total = Text(points, 36, True, SIDE_INK[side], "end", 1)
            pen.write_around([total], x + width - 88, y + 6 + height / 2, 76)
            if won:
                pen.box((x + 12, y - 1), (56, 14), INK, bend=7)
                pen.write(Text(translator.say("print.winner"), 8.5, True, WHITE, "centre"), x + 12, y - 0.5, 56)

    return Block(height + 8, draw)


def _hands(page: Page, played: PlayedMatch, translator: Translator) -> Iterator[Block]:
    table = Table(page, (38, 0, 58, 38, 46, 38, 46), padding=1.5, bars=BARS)
    yield _head(table, translator)
    if played.record.start != NOTHING:
        start = [Text(translator.say("sheet.start"), bold=True)]
        yield table.row([], start, [], *_figures(translator, None, played.record.start))
    ruled = {ruling["hand"] for ruling in played.record.rulings}
    sat = [played.record.players, *lineups(played.record)]
    swaps = [hands.substitutions(translator, *pair) for pair in pairwise(sat)]
    marked = ruled.union(played.changed, (number for number, words in enumerate(swaps, 1) if words))
    numbered = enumerate(zip(played.record.hands, played.sheet.rows, strict=True), 1)
    for folded, run in groupby(numbered, lambda each: _folds(each[1][0]) and each[0] not in marked):
        rows = list(run)
        if folded:
            yield _redeals(table, translator, rows[0][0], [hand for _, (hand, _) in rows])
        else:
            for n, (hand, row) in rows:
                yield from (_notice(table, translator.say("substitute.mark", who=who)) for who in swaps[n - 1])
                yield _hand(table, translator.seating(sat[n]), n, hand, row, n in played.changed, n in ruled)
    if not played.record.hands:
        yield table.row([], [Text(translator.say("print.no_hands"), ink=SOFT)])
    if not played.sheet.standing.over:
        agreed_rules = hands.rule_changes(translator, played.record.upcoming.get("rules", {}))
        yield from (_notice(table, translator.say("print.next_rule", rule=rule)) for rule in agreed_rules)
        yield from (_notice(table, translator.say("print.next_players", who=who)) for who in swaps[-1])
    figures = _figures(translator, None, played.sheet.standing.totals, 13)
    yield table.row([], [Text(translator.say("sheet.total"), 11, True)], [], *figures, fill=WASH, under=INK)


def _notice(table: Table, words: str) -> Block:
    """What the table agreed between two hands."""
    return table.row([], [Text(words, 8.5, True, most_lines=4)], fill=WASH)


def _head(table: Table, translator: Translator) -> Block:
    teams = Table(table.page, (0, 84, 84), padding=2, bars=(1, 2))
    names = ([Text(translator.side(side), 11, True, SIDE_INK[side], "centre", 2)] for side in translator.sides)
    top = teams.row([], *names, fill=WASH, under=None)
    codes = ("print.number", "sheet.hand", "dealer", *("print.points", "sheet.total") * 2)
    labels = [Text(translator.say(code), 8, ink=SOFT, align="centre", most_lines=1) for code in codes]
    labels[1] = replace(labels[1], align="start")
    bottom = table.row(*([label] for label in labels), fill=WASH, under=INK)

    def draw(pen: Pen, y: float) -> None:
        top.draw(pen, y + 0.5)
        bottom.draw(pen, y + top.height)

    table.header = Block(top.height + bottom.height, draw, keeps_next=True)
    return table.header


def _folds(hand: Hand) -> bool:
    return "redeal" in hand and "note" not in hand and "rules" not in hand


def _redeals(table: Table, translator: Translator, first: int, run: Sequence[Hand]) -> Block:
    """Redeals in a row share one faint line."""
    kinds = Counter(hands.title(translator, hand) for hand in run)
    words = dotted(*(translator.say("print.times", what=kind, n=n) if n > 1 else kind for kind, n in kinds.items()))
    numbers = str(first) if len(run) == 1 else f"{first}–{first + len(run) - 1}"
    cells = [Text(numbers, 7, ink=SOFT, align="centre")], [Text(words, 7, ink=SOFT)]
    thin = Table(table.page, table.widths, padding=1, bars=BARS)
    return replace(thin.row(*cells), header=table.header)


def _hand(table: Table, translator: Translator, number: int, hand: Hand, row: Row, changed: bool, ruled: bool) -> Block:
    title = dotted(hands.row_title(translator, hand), hands.outcome(translator, hand, row.ruling))
    new_rules = hands.rule_changes(translator, hand.get("rules", {}))
    remarks = [
        dotted(*hands.details(translator, hand)),
        *(translator.say("print.new_rule", rule=rule) for rule in new_rules),
        *(f"{translator.say('sheet.warning')}: {translator.step(step)}" for step in row.warnings),
        isolated(hand["note"]) if "note" in hand else "",
        translator.say("print.ruled") if ruled else "",
        "" if row.counted else translator.say("sheet.not_counted"),
    ]
    small = (Text(each, 7.5, ink=SOFT, most_lines=14) for each in remarks)
    figures = _figures(translator, None if "redeal" in hand else row.points, row.totals if row.counted else None)
    return table.row(
        [Text(f"{number}{'*' * changed}", 9, changed, align="centre")],
        [Text(title, 9.5, True, INK if row.counted else SOFT), *small],
        [Text(translator.seat(row.dealer), 8, ink=SOFT, align="centre", most_lines=1)],
        *figures,
        fill=GOLD_WASH if changed else None,
    )


def _figures(translator: Translator, points: Score | None, totals: Score | None, size: float = 11) -> Iterator[Cell]:
    for side in translator.sides:
        yield [Text(figure(points.of(side)), 10, align="centre", most_lines=1)] if points else []
        yield [Text(figure(totals.of(side)), size, True, SIDE_INK[side], "centre", 1)] if totals else []


def _corrections(page: Page, played: PlayedMatch, translator: Translator) -> Iterator[Block]:
    if played.corrections:
        yield heading(page, translator.say("print.corrections") + " *" * bool(played.changed))
        table = Table(page, (0,))
        yield from (table.row([Text(line, 8.5, most_lines=30)]) for line in played.corrections)


def _rulings(page: Page, played: PlayedMatch, translator: Translator) -> Iterator[Block]:
    if played.record.rulings:
        yield heading(page, translator.say("print.rulings"))
    table = Table(page, (64, 0))
    for ruling in played.record.rulings:
        verdict, *reasons = ruling_words(translator, played.record, ruling)
        # A block cannot run over a page.
        words = [Text(verdict, 9.5, True, most_lines=6), Text(" ".join(reasons), 8, ink=SOFT, most_lines=30)]
        yield table.row([Text(translator.say("sheet.number", number=ruling["hand"]), 8.5)], words)


def _house_rules(page: Page, played: PlayedMatch, translator: Translator) -> Iterator[list[Block]]:
    """The rules that apply from now, or that stood last, as a table and then as a paragraph."""
    game, rules = GAMES[played.record.game], _standing(played).rules
    rules = {switch.name: rules[switch.name] for switch in game.switches if switch.name in rules}
    preset = game.preset_of({**game.presets[game.default_preset], **rules})
    preset_name = translator.word(preset, "preset") if preset else ""
    title = heading(page, dotted(translator.say("print.house_rules"), preset_name))
    cells: list[Cell] = []
    for name, value in rules.items():
        cells += [Text(translator.say(f"switch.{name}"), 7.5, ink=SOFT)], [Text(translator.choice(name, value), 7.5)]
    table = Table(page, (0, 0, 0, 0), padding=1.2)
    rows = [replace(table.row(*cells[at : at + 4], under=WASH), keeps_next=True) for at in range(0, len(cells), 4)]
    yield [title, *rows]
    yield [title, paragraph(page, Text(dotted(*hands.rule_changes(translator, rules)), 7.5, ink=SOFT))]
