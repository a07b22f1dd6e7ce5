"""Which cards a Baloot player may play."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.baloot.cards import SEATS, beats, winner
from referee.cards import Card, of_suit
from referee.rulings import Step
from referee.switches import Rules
from referee.tricks import Duty

# The only house rules that bear on play. Sun has none.
PLAY_SWITCHES = ("partner_excuses", "undertrump")


@dataclass(frozen=True, slots=True)
class Terms:
    """What holds for a whole hand. `trump` is None in sun."""

    rules: Rules
    trump: str | None
    locked: bool = False


def duty(held: Sequence[Card], table: Sequence[Card], terms: Terms, ekka: bool = False) -> Duty:
    if not table:
        return _leading(held, terms)
    led, trump = table[0][1], terms.trump
    winning = winner(table, trump)
    best, partners = table[winning - 1], winning == len(table) - 1
    following = of_suit(held, led)
    if following and led == trump:
        higher = [card for card in following if beats(card, best, trump)]
        if higher and partners:
            return Duty(following, Step("need_not_beat_partner", {"card": best}), "baloot.higher")
        if higher:
            return Duty(higher, Step("must_go_higher", {"card": best}), "baloot.higher")
    if following:
        return Duty(following, Step("must_follow", {"suit": led}), "baloot.follow")
    trumps = of_suit(held, trump)
    if not trumps:
        return Duty(held, Step("cannot_follow", {"suit": led}), "baloot.follow")
    if partners:
        return _behind_partner(held, table, terms, ekka)
    if higher := [card for card in trumps if beats(card, best, trump)]:
        code = "must_overtrump" if best[1] == trump else "must_trump"
        return Duty(higher, Step(code, {"suit": led, "card": best}), "baloot.trumping")
    code, allowed = ("must_undertrump", trumps) if terms.rules["undertrump"] else ("need_not_undertrump", held)
    return Duty(allowed, Step(code, {"card": best}, switch="undertrump"), "baloot.trumping")


def _leading(held: Sequence[Card], terms: Terms) -> Duty:
    if not (terms.locked and terms.trump):
        return Duty(held, Step("leads_freely"), "baloot.follow")
    if plain := [card for card in held if card[1] != terms.trump]:
        return Duty(plain, Step("locked_lead"), "baloot.locked")
    return Duty(held, Step("locked_only_trumps"), "baloot.locked")


def _behind_partner(held: Sequence[Card], table: Sequence[Card], terms: Terms, ekka: bool) -> Duty:
    """He has trumps and none of the suit led, and his partner is winning."""
    if terms.rules["partner_excuses"] == "always" or len(table) == SEATS - 1:
        code, allowed = "partner_excuses", held
    elif ekka or table[0][0] == "A":
        code, allowed = "ekka_excuses", held
    else:
        # The partner is winning with the plain card that he led, so every trump beats the table.
        code, allowed = "third_seat_trumps", of_suit(held, terms.trump)
    return Duty(allowed, Step(code, switch="partner_excuses"), "baloot.partner")
