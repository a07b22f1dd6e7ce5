"""The rules of play written a second time, slowly and by numbers, to check the referee against."""

BALOOT_PACK = [rank + suit for suit in "SHDC" for rank in "789TJQKA"]
JOKERS = ["jeker", "meker"]


def baloot_power(card, led, trump):
    if card[1] == trump:
        return 100 + "78QKTA9J".index(card[0])
    return "789JQKTA".index(card[0]) if card[1] == led else -1


def baloot_taker(trick, trump):
    return max(range(len(trick)), key=lambda at: baloot_power(trick[at], trick[0][1], trump))


def baloot_lawful(hand, table, trump, rules, locked=False, ekka=False):
    if not table:
        return [card for card in hand if not (locked and card[1] == trump)] or hand
    led, top = table[0][1], baloot_taker(table, trump)
    partner = (len(table) - top) % 2 == 0
    same, trumps = ([card for card in hand if card[1] == suit] for suit in (led, trump))
    over = [card for card in trumps if baloot_power(card, led, trump) > baloot_power(table[top], led, trump)]
    if same:
        return over if led == trump and over and not partner else same
    if partner and (rules["partner_excuses"] == "always" or len(table) == 3 or ekka or table[0][0] == "A"):
        return hand
    return over or (trumps if rules["undertrump"] else []) or hand


def kout_pack(players):
    ranks = "23456789TJQKA" if players == 6 else "789TJQKA"
    return [rank + suit for suit in "SHDC" for rank in ranks] + JOKERS + ["6H", "6S"] * (players == 4)


def kout_taker(trick, trump, dead):
    first = next(at for at, card in enumerate(trick) if card not in JOKERS)

    def power(at):
        card = trick[at]
        if card in JOKERS:
            return -2 if dead and at < first else 200 if card == "jeker" else 111.5
        rank = "23456789TJQKA".index(card[0])
        return 100 + rank if card[1] == trump else rank if card[1] == trick[first][1] else -1

    return max(range(len(trick)), key=power)


def kout_lawful(hand, table, trump, dead, rules):
    suits = [card[1] for card in table if card not in JOKERS]
    if table and table[0] in JOKERS and not dead:
        suits = [trump] if rules["after_joker_lead"] == "trumps" else []
    same = [card for card in hand if suits and card not in JOKERS and card[1] == suits[0]]
    return same + [card for card in hand if card in JOKERS] if same else hand


def sawa_holds(hands, trump, rules, locked, choose, leader=0, table=()):
    """`choose` is `any` for a claimant who plays his best, and `all` for one who plays anything."""
    if len(table) == 4:
        leader = (leader + baloot_taker(table, trump)) % 4
        return leader % 2 == 0 and (not hands[0] or sawa_holds(hands, trump, rules, locked, choose, leader))
    seat = (leader + len(table)) % 4
    return (choose if seat == 0 else all)(
        sawa_holds(
            [[c for c in hand if c != card] for hand in hands], trump, rules, locked, choose, leader, (*table, card)
        )
        for card in baloot_lawful(hands[seat], table, trump, rules, locked)
    )
