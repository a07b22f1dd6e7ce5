"""Baloot's topics."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, get_args

from referee.baloot.calls import KAWESH_CARDS, above
from referee.baloot.cards import LAST_TRICK, PACK, PLAIN_ABNAT, SEATS, TRICKS, abnat, winner
from referee.baloot.contracts import HOKUM, MOST_PROJECTS, SUN, Project, Raise
from referee.baloot.sawa import MOST_CARDS
from referee.cards import SUITS, Card
from referee.sides import SIDES, Side, other, side_of
from scoring.play.interview import topics
from scoring.play.interview.screens import Field, Interview, Key, Option, Pile
from scoring.play.interview.topics import Case, Row, Topic, ask_first, ask_trump, word_options


def _bought(trump: str | None) -> dict[str, Any]:
    return {"contract": "hokum" if trump else "sun"}


def _matters(talk: Interview, ask: str, facts: dict[str, Any], verdict: str, **change: Any) -> bool:
    return bool(talk.answer(ask, **facts).facts[verdict] != talk.answer(ask, **facts | change).facts[verdict])


def _with_lock(talk: Interview, ask: str, facts: dict[str, Any], verdict: str) -> dict[str, Any]:
    locked = _matters(talk, ask, facts, verdict, locked=True) and talk.whether("locked", "locked")
    return facts | {"locked": True} if locked else facts


def _contract_tapped(talk: Interview) -> str:
    return str(talk.draft.get("contract", "")).replace("ashkal", "sun")


def _ask_contract(talk: Interview, known: str, *more: Option) -> str:
    options = [*word_options(talk, "contract", ("sun", "hokum")), *more]
    return talk.choice("contract", talk.say("contract"), options, known)


def _trump(talk: Interview) -> str | None:
    return ask_trump(talk, sun=True, known="sun" if _contract_tapped(talk) == "sun" else talk.draft.get("trump"))


def _extra_fields(talk: Interview, sides: Sequence[Option], contract: str | None = None) -> list[Field]:
    """The projects, baloot and raise that this contract can have, as far as the scorer has tapped them."""
    draft, nobody = talk.draft, Option("none", talk.say("none"))
    holders, held = next(((side, held) for side, held in draft.get("projects", {}).items() if held), ("none", []))
    times = [Option(str(n), str(n)) for n in range(MOST_PROJECTS + 1)]
    names = [name for name in get_args(Project) if (name, contract) != ("four_hundred", "hokum")]
    raises = [nobody, *word_options(talk, "raised", ["double"] if contract == "sun" else get_args(Raise))]
    baloot = Field("baloot", talk.say("whose_baloot"), [nobody, *sides], draft.get("baloot", "none"))
    # Only a raised hand can be locked.
    locked = talk.args.get("locked") == "yes" and contract == "hokum"
    return [
        Field("holders", talk.say("holders"), [nobody, *sides], holders),
        *(Field(name, talk.translator.say(f"project.{name}"), times, str(held.count(name))) for name in names),
        *[baloot] * (contract != "sun"),
        Field("raised", talk.say("raised"), raises[locked:], draft.get("raised", "none")),
    ]


def _extras(said: Mapping[str, str]) -> dict[str, Any]:
    extras: dict[str, Any] = {name: said[name] for name in ("baloot", "raised") if said.get(name, "none") != "none"}
    held = [name for name in get_args(Project) for _ in range(int(said.get(name, 0)))]
    return extras | ({"projects": {said["holders"]: held}} if held and said["holders"] != "none" else {})


def deck(talk: Interview) -> Sequence[Card]:
    return PACK


def drill_hand(random: Random) -> dict[str, Any]:
    contract, buyer = random.choice((SUN, HOKUM)), random.choice(SIDES)
    counted = random.randint(contract.abnat // 3, contract.abnat * 4 // 5)
    hand: dict[str, Any] = {"contract": contract.name, "buyer": buyer, "count": {buyer: counted}}
    held = random.choice([None, None, "sira", "fifty", "hundred"])
    return hand | ({"projects": {random.choice(SIDES): [held]}} if held else {})


def fouled_hand(talk: Interview, case: Case, side: Side) -> dict[str, Any]:
    hand, draft = dict(case.hand or {}), talk.draft
    if case.remedies:
        contract = _ask_contract(talk, _contract_tapped(talk), Option("none", talk.say("not_bought")))
        hand |= {} if contract == "none" else {"contract": contract}
    if "contract" not in hand:
        return hand
    # Who bought changes nothing in the price, so it is asked only for a sheet.
    hand["buyer"] = talk.side("buyer", "buyer", draft.get("buyer")) if talk.match else side
    rivals = [Option(side, talk.say("offenders")), Option(other(side), talk.say("wronged"))]
    fields = _extra_fields(talk, talk.sides() if talk.match else rivals, hand["contract"])
    if (hand["contract"], draft.get("contract")) == ("sun", "ashkal"):
        hand["contract"] = "ashkal"
    if "trump" in draft and "trump" in case.asked.facts:
        hand["trump"] = case.asked.facts["trump"]
    # Projects that were not tapped may only have been left for later, so the table is always asked.
    begun = draft.keys() & {"projects", "baloot", "raised"} or talk.args.get("locked") == "yes"
    if begun or talk.whether("any_extras", "any_extras"):
        hand |= _extras(talk.form("extras", fields, known=bool(draft.get("projects"))))
    return hand


def trick(talk: Interview) -> Case:
    trump, cards = _trump(talk), topics.ask_trick(talk, PACK)
    return Case(talk.asked("trick", trump=trump, cards=cards), [Row("", cards)])


def play(talk: Interview) -> Case:
    trump = _trump(talk)
    facts, rows = topics.ask_disputed(talk, PACK)
    facts = _with_lock(talk, "play", facts | {"trump": trump}, "legal")
    if _matters(talk, "play", facts, "legal", ekka=True):
        facts["ekka"] = talk.whether("ekka", "ekka_called", card=facts["table"][0])
    return Case(talk.asked("play", **facts), rows, hand=_bought(trump))


def review(talk: Interview) -> Case:
    trump = _trump(talk)
    ask_first(talk, "first_leader", topics.after_dealer(talk))
    tricks = topics.ask_tricks(talk, PACK, TRICKS)
    facts = _with_lock(talk, "review", {"trump": trump, "tricks": tricks}, "fouls")
    facts["ekka"] = [
        number
        for number, cards in enumerate(tricks, 1)
        if _matters(talk, "review", facts, "fouls", ekka=[number])
        and talk.whether(f"ekka_{cards[0]}", "ekka_called", card=cards[0])
    ]
    given, fill = talk.answer("review", **facts), {}
    if sweepers := given.facts["kaboot"]:
        fill = _bought(trump) | {"kaboot": side_of(talk.seat(SIDES.index(sweepers) + 1))}
    elif len(given.facts["winners"]) == TRICKS:
        fill = _bought(trump) | {"count": {side_of(talk.seat(1)): given.facts["abnat"]["a"]}}
    return Case(talk.asked("review", **facts), topics.trick_rows(talk, tricks, given), fill, hand=_bought(trump))


def _keys(talk: Interview, trump: str | None) -> list[Key]:
    """A key for each rank that scores. The trumps' jack and nine have their own."""
    apart = [rank + trump for rank in "J9"] if trump else []
    keys = [Key(f"trump{card[0]}", talk.say("of_trumps", rank=card[0]), [card], abnat([card], trump)) for card in apart]
    for rank, worth in PLAIN_ABNAT.items():
        cards = [card for card in reversed(PACK) if card[0] == rank and card not in apart]
        keys.append(Key(rank, talk.translator.word(rank, "card_rank").capitalize(), cards, worth))
    return [*keys, Key("last", talk.say("last_trick.told"), ["last_trick"], LAST_TRICK)]


def count(talk: Interview) -> Case:
    named, draft = talk.args.get("trump", ""), talk.draft
    known = "hokum" if named in SUITS else named or _contract_tapped(talk)
    contract = _ask_contract(talk, known)
    # A count is the same whichever suit is trumps, so the suit is not asked for.
    trump = None if contract == "sun" else named if named in SUITS else SUITS[0]
    cards = talk.cards("cards", "pick.pile", [Pile("", len(PACK))], PACK, keys=_keys(talk, trump))[0]
    facts = {"trump": trump, "cards": cards, "last_trick": talk.args.get("last_trick") == "yes"}
    counted = talk.answer("count", **facts).facts["abnat"]
    endings = ("count", "rounded", "made", "kaboot", "reverse", "foul")
    tapped = {name: value for name, value in draft.items() if name not in endings}
    ready = "buyer" in draft and contract == _contract_tapped(talk)
    asked, fill = talk.asked("count", **facts), {"contract": contract}
    return Case(asked, fill=fill, counted=counted, dispute=False, tapped=tapped if ready else None)


def projects(talk: Interview) -> Case:
    trump = _trump(talk)
    ask_first(talk, "first_leader", topics.after_dealer(talk))
    hands = topics.ask_hands(talk, "pick.projects", TRICKS, PACK, least=2)
    facts: dict[str, Any] = {"trump": trump, "hands": hands}
    found, fields = talk.answer("projects", **facts).facts, []
    for each in found["found"]:
        label = talk.say("shown", seat=talk.seat(each["seat"]), project=each["project"])
        fields.append(Field(f"shown_{each['cards'][0]}", label, talk.yes_or_no(), "yes", each["cards"]))
    # A baloot that four kings or queens would cancel comes back if they were not shown.
    if holder := talk.answer("projects", **facts, lapsed=list(PACK)).facts["baloot"]:
        label = talk.say("baloot_called", seat=talk.seat(holder))
        fields.append(Field("called", label, talk.yes_or_no(), "yes"))
    said = talk.form("in_time", fields) if fields else {}
    facts["lapsed"] = [each.cards[0] for each in fields if each.cards and said[each.name] == "no"]
    facts["baloot_called"] = said.get("called") != "no"
    judged = talk.answer("projects", **facts)
    given, fill = judged.facts, _bought(trump)
    fill["projects"] = {side_of(talk.seat(given["winner"])): given["scoring"]} if given["winner"] else {}
    if given["baloot"]:
        fill["baloot"] = side_of(talk.seat(given["baloot"]))
    elif any(step.code in ("baloot_lost_in_set", "baloot_not_called") for step in judged.steps):
        # It was ruled out, so it must leave the form. A baloot that was merely not shown here stays.
        fill["baloot"] = None
    # Each project's cards lie together.
    order = [*(card for each in given["found"] for card in each["cards"]), *PACK]
    held = {talk.seat(position): sorted(hand, key=order.index) for position, hand in enumerate(hands, 1) if hand}
    rows = [Row(talk.translator.seat(seat), cards) for seat, cards in held.items()]
    return Case(talk.asked("projects", **facts), rows, fill)


def sawa(talk: Interview) -> Case:
    trump = _trump(talk)
    ask_first(talk, "claimant")
    sizes = [Option(str(size), str(size)) for size in range(1, MOST_CARDS + 1)]
    size = int(talk.choice("size", talk.say("size"), sizes, told=talk.say("size.told")))
    hands = topics.ask_hands(talk, "pick.sawa", size, PACK, least=size * SEATS)
    facts = _with_lock(talk, "sawa", {"trump": trump, "hands": hands}, "verdict")
    given = talk.answer("sawa", **facts).facts

    def rows(code: str, line: Sequence[Sequence[Card]]) -> list[Row]:
        seat = {card: talk.seat(position) for position, hand in enumerate(hands, 1) for card in hand}
        return [
            Row(talk.say(code, number=number), cards, [seat[card] for card in cards], cards[winner(cards, trump) - 1])
            for number, cards in enumerate(line, 1)
        ]

    lines = rows("trick_number", given["line"]) + rows("trap_number", given["trap"] or ())
    return Case(talk.asked("sawa", **facts), lines, hand=_bought(trump))


def double(talk: Interview) -> Case:
    facts = {"contract": _ask_contract(talk, _contract_tapped(talk))}
    if facts["contract"] == "sun" and talk.rules["sun_double"] not in ("always", "never"):
        buyer = talk.side("buyer", "buyer", talk.draft.get("buyer"))
        totals = topics.ask_totals(talk)
        facts |= {"buyer_total": totals[buyer], "doubler_total": totals[other(buyer)]}
    return Case(talk.asked("double", **facts))


def ashkal(talk: Interview) -> Case:
    if talk.dealer or (talk.match and any(talk.match.players)):
        seats = topics.seat_options(talk)
        dealer = int(talk.choice("dealer", talk.say("dealer"), seats, talk.dealer, talk.translator.say("dealer")))
    else:
        # Unnamed players are told apart only by where they sit from the dealer.
        seats, dealer = [Option(str(seat), talk.say(f"from_dealer.{seat}")) for seat in range(1, SEATS + 1)], SEATS
    seat = int(talk.choice("seat", talk.say("ashkal_caller"), seats))
    if seats[0].side:
        talk.first, talk.seat_known = seat, True
    return Case(talk.asked("ashkal", seat=seat, dealer=dealer), hand={})


def ekka(talk: Interview) -> Case:
    trump = _trump(talk)
    card = talk.cards("card", "pick.ekka", [Pile("", 1)], PACK, least=1)[0][0]
    facts: dict[str, Any] = {"trump": trump, "card": card, "played": list(above(card))}
    if talk.answer("ekka", **facts).facts["legal"]:
        fields = [Field("leading", talk.say("leading"), talk.yes_or_no(), "yes")]
        fields += [
            Field(each, talk.say("was_played", card=each), talk.yes_or_no(), cards=[each]) for each in above(card)
        ]
        said = talk.form("before_ekka", fields)
        facts |= {"leading": said["leading"], "played": [each for each in above(card) if said[each] == "yes"]}
    return Case(talk.asked("ekka", **facts), [Row("", [*above(card) * (card[1] != trump), card])], hand=_bought(trump))


def kawesh(talk: Interview) -> Case:
    cards = talk.cards("cards", "pick.kawesh", [Pile("", KAWESH_CARDS)], PACK, least=KAWESH_CARDS)[0]
    return Case(talk.asked("kawesh", cards=cards), [Row("", cards)], hand={})


def need(talk: Interview) -> Case:
    contracts = word_options(talk, "contract", ("sun", "hokum"))
    fields = [
        Field("contract", talk.say("contract"), contracts, _contract_tapped(talk)),
        Field("buyer", talk.say("buyer"), talk.sides(who=True), talk.draft.get("buyer", "")),
        *_extra_fields(talk, talk.sides()),
    ]
    said = talk.form("bought", fields)
    facts = {"contract": said["contract"], "buyer": said["buyer"], **_extras(said)}
    if talk.match:
        facts["totals"] = talk.standing.totals.as_dict()
    return Case(talk.asked("need", **facts), dispute=False)


PLAYS_SUN = True
STAGES = {
    "buying": ("shown_in_deal", "miscount_in_deal", "bid_out_of_turn", "changed_bid"),
    "play": ("out_of_turn", "shown_in_play", "signal", "miscount_in_play", "looked_back", "gathered"),
    "calls": ("project_not_held", "project_not_shown", "false_ekka", "unproved_call"),
    "after": ("late_call", "counts_disagree", "unpublished"),
}
TOPICS = {
    "play": Topic(
        play, ("AH", "7C"), settles=("follow", "higher", "trumping", "partner", "locked"), named_cards="cards"
    ),
    "trick": Topic(trick, ("AS", "9H"), settles=("trick", "cards"), named_cards="cards"),
    "projects": Topic(
        projects, ("JD", "QD", "KD"), settles=("projects", "showing", "contest", "baloot"), named_cards="seats"
    ),
    "sawa": Topic(sawa, ("AC", "AH"), settles=("sawa",), named_cards="seats"),
    "count": Topic(count, ("TS", "JH"), settles=("count", "rounding"), named_cards="cards"),
    "review": Topic(review, ("8D", "QS", "KH"), settles=("foul",), named_cards="tricks"),
    "accident": Topic(partial(topics.accident, stages=STAGES), settles=("accidents",)),
    "need": Topic(need, settles=("khasara",)),
    "double": Topic(double, settles=("double",)),
    "ashkal": Topic(ashkal, settles=("ashkal",)),
    "ekka": Topic(ekka, settles=("ekka",), named_cards="card"),
    "kawesh": Topic(kawesh, settles=("kawesh",), named_cards="cards"),
}
