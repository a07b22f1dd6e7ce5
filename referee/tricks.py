"""Judges play in any trick game: one card against a hand, and a whole hand from its later cards."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from referee.answers import Answer, seat_at
from referee.cards import JOKERS, Card, size_faults
from referee.rulings import Fault, Step


class Duty(NamedTuple):
    """What a player may play, and the rule that says so."""

    allowed: Sequence[Card]
    reason: Step
    rule: str


class Foul(NamedTuple):
    trick: int
    seat: int
    card: Card
    proof: Card


class Review(NamedTuple):
    winners: list[int]
    fouls: list[tuple[Foul, Duty]]


def judge_play(card: Card, duty: Duty) -> Answer:
    facts = {"legal": card in duty.allowed, "allowed": list(duty.allowed)}
    if facts["legal"]:
        return Answer(facts, [Step("play_lawful", {"card": card}), duty.reason], duty.rule, [card])
    steps = [Step("play_unlawful", {"card": card}), duty.reason, Step("had_to_play", {"cards": facts["allowed"]})]
    proofs = [owed for owed in duty.allowed if owed not in JOKERS]
    return Answer(facts, steps, duty.rule, [card, *proofs[:1]], offender=1)


def holding_faults(held: Sequence[Card], card: Card, most: int) -> Iterator[Fault]:
    yield from size_faults("held", held, 1, most)
    if held and card not in held:
        yield Fault("card_not_held", "card", {"card": card})


def trick_faults(tricks: Sequence[Sequence[Card]], seats: int, most: int) -> Iterator[Fault]:
    yield from size_faults("tricks", tricks, 0, most)
    for number, trick in enumerate(tricks, 1):
        if len(trick) > seats or (len(trick) < seats and number < len(tricks)):
            yield Fault("trick_size", "tricks", {"trick": number, "given": len(trick), "seats": seats})


def number_faults(name: str, numbers: Sequence[int], most: int) -> Iterator[Fault]:
    for number in numbers:
        if not 1 <= number <= most:
            yield Fault("out_of_range", name, {"name": name, "value": number, "least": 1, "most": most})


def review(
    tricks: Sequence[Sequence[Card]],
    seats: int,
    winner: Callable[[int, Sequence[Card]], int],
    duty: Callable[[int, Sequence[Card], Sequence[Card]], Duty | None],
) -> Review:
    """`winner` takes a trick's number and cards; `duty` its number, the cards so far and the player's hand."""
    leader, winners = 1, []
    plays: list[tuple[int, int, Sequence[Card], Card]] = []
    for number, trick in enumerate(tricks, 1):
        plays += [(number, seat_at(at + 1, leader, seats), trick[:at], card) for at, card in enumerate(trick)]
        if len(trick) == seats:
            leader = seat_at(winner(number, trick), leader, seats)
            winners.append(leader)
    fouls = []
    for at, (number, seat, table, card) in enumerate(plays):
        # More cards in a hand never excuse a play, so a foul against the cards seen is a foul.
        held = [later for _, player, _, later in plays[at:] if player == seat]
        owed = duty(number, table, held)
        if owed and card not in owed.allowed:
            proof = next(later for later in held if later in owed.allowed and later not in JOKERS)
            fouls.append((Foul(number, seat, card, proof), owed))
    return Review(winners, fouls)


def judge_review(found: Review, tricks: Sequence[Sequence[Card]], rule: str) -> Answer:
    """`rule` is the section to cite when nobody fouled."""
    facts = {"winners": found.winners, "fouls": [foul._asdict() for foul, _ in found.fouls]}
    if not found.fouls:
        return Answer(facts, [Step("no_foul"), Step("proof_is_later_cards")], rule)
    first, owed = found.fouls[0]
    steps = [Step("foul_found", {"seat": first.seat, "trick": first.trick})]
    for foul, duty in found.fouls:
        later = next(number for number, trick in enumerate(tricks, 1) if foul.proof in trick)
        steps += [Step("foul_proved", {**foul._asdict(), "later": later}), duty.reason]
    if len(found.fouls) > 1:
        steps.append(Step("first_foul_counts"))
    return Answer(facts, steps, owed.rule, [first.card, first.proof], first.seat)
