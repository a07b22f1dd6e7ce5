"""Brings a stored match up to date with a file: carries it on with further hands, or corrects it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from referee.record import Hand, Record
from referee.rulings import Refusal
from referee.seating import lineups
from referee.sheet import Sheet
from referee.sides import Score
from scoring.play.matches.agreements import agree
from scoring.play.matches.changes import add_hand, amend_hand, remove_hand
from scoring.play.matches.entries import UNCHANGED, Change
from scoring.play.matches.match import Match
from scoring.play.matches.stopping import resume, stop
from scoring.play.matches.substitutes import Lineup, with_lineup
from scoring.storage.keepers import keeps_match
from scoring.storage.matches.store import find_match, nameless
from scoring.storage.transfer.pairing import Recognised
from scoring.storage.transfer.pending import Outdated, PendingImport

# Finds the players of a line-up by their names.
Seating = Callable[[Sequence[str]], Lineup]


def play_on(
    pending: PendingImport,
    match_id: str,
    hands: Sequence[Hand],
    running: Sequence[Score],
    seating: Seating | None = None,
) -> bool:
    """`running` has the file's totals at the start and after each hand. False if no hand could be added."""

    def changes(match: Match) -> Iterator[Change]:
        there = [at for at, totals in enumerate(running) if totals == match.standing.totals]
        if not there:
            raise Outdated
        return (_adding(hand, seating) for hand in hands[min(there, key=lambda at: abs(at - len(match.lines))) :])

    return _change(pending, match_id, changes)


def correct(pending: PendingImport, known: Recognised, record: Record, sheet: Sheet, seating: Seating) -> None:
    """Makes the match as the file has it, by the changes that a scorer would make. Other hands keep their details."""

    def changes(match: Match) -> Iterator[Change]:
        if "players" in known.differences:
            yield agree(seated=seating(lineups(record)[-1]), teams=record.teams or None)
        if "day" in known.differences:
            yield agree(played_at=record.played_at)
        if "friendly" in known.differences:
            yield agree(friendly=True)
        if "result" in known.differences:
            yield from figures(match)

    def figures(match: Match) -> Iterator[Change]:
        ours, theirs = [line.row.points for line in match.lines], [row.points for row in sheet.rows]
        first = next((at for at, pair in enumerate(zip(ours, theirs, strict=False)) if len(set(pair)) > 1), len(theirs))
        if not (ours or theirs):
            yield from _result(match, record)
            return
        yield agree(start=record.start)
        while len(ours) > len(theirs):
            del ours[first]
            yield remove_hand(number=first + 1)
        for number, (old, new, hand) in enumerate(zip(ours, theirs, record.hands, strict=False), 1):
            if old != new:
                yield amend_hand(nameless(hand), number=number)
        stopped = match.setup["stopped"] if len(theirs) > len(ours) else None
        yield from [resume] * (stopped is not None)
        yield from (_adding(hand, seating) for hand in record.hands[len(ours) :])
        if stopped is not None:
            yield stop(stopped.get("winner"), stopped.get("reason", ""))

    _change(pending, known.stored.id, changes)


def _result(match: Match, record: Record) -> Iterator[Change]:
    """Of a match with no hands: its totals, or only its winner."""
    if match.setup["stopped"] is not None:
        yield resume
    yield agree(start=record.start)
    if record.stopped is not None:
        yield stop(record.stopped.get("winner"), record.stopped.get("reason", ""))


def _adding(hand: Hand, seating: Seating | None) -> Change:
    adding = add_hand(nameless(hand))
    return with_lineup(adding, seating(hand["players"])) if seating and "players" in hand else adding


def _change(pending: PendingImport, match_id: str, changes: Callable[[Match], Iterable[Change]]) -> bool:
    if pending.phone and not keeps_match(pending.phone, match_id):
        return False
    match = before = find_match(match_id)
    if match is None or before is None:
        raise Outdated
    told = []
    for change in () if before.setup["locked"] else changes(before):
        try:
            after, entry = change(replace(match, revision=match.revision + 1))
        except Refusal:
            if not match.standing.over:
                raise
            # The file has hands after the end of the match.
            break
        if entry is not UNCHANGED:
            match = after
            told.append(entry)
    if told:
        pending.advance(before, match, told)
    return bool(told)
