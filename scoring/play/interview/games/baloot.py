"""Baloot's topics."""

from collections.abc import Sequence
from typing import Any, get_args

from referee.baloot.calls import KAWESH_CARDS, above
from referee.baloot.cards import PACK, SEATS, TRICKS, winner
from referee.baloot.contracts import MOST_PROJECTS, Project, Raise
from referee.baloot.sawa import MOST_CARDS
from referee.cards import Card
from referee.sides import SIDES, side_of
from scoring.play.interview import topics
from scoring.play.interview.screens import Field, Interview, Option, Pile
from scoring.play.interview.topics import Case, Row, Topic, ask_first, ask_trump, side_options, word_options


def _bought(trump: str | None) -> dict[str, Any]:
    return {"contract": "hokum" if trump else "sun"}


def _matters(talk: Interview, ask: str, facts: dict[str, Any], verdict: str, **change: Any) -> bool:
    return bool(talk.answer(ask, **facts).facts[verdict] != talk.answer(ask, **facts | change).facts[verdict])


def _with_lock(talk: Interview, ask: str, facts: dict[str, Any], verdict: str) -> dict[str, Any]:
    locked = _matters(talk, ask, facts, verdict, locked=True) and talk.whether("locked", "locked")
    return facts | {"locked": True} if locked else facts


def _raise_field(talk: Interview) -> Field:
    options = [Option("none", talk.say("none")), *word_options(talk, "raised", get_args(Raise))]
    return Field("raised", talk.say("raised"), options, "none")


def foul_fields(talk: Interview, hand: dict[str, Any]) -> list[Field]:
    if "contract" not in hand:
        return []
    raised = _raise_field(talk)
    if hand["contract"] == "sun":
        raised = raised._replace(options=raised.options[:2])
    elif talk.args.get("locked") == "yes":
        # Only a raised hand can be locked.
        raised = raised._replace(options=raised.options[1:], value="")
    return [Field("buyer", talk.say("buyer"), side_options(talk, who=True)), raised]


def trick(talk: Interview) -> Case:
    trump, cards = ask_trump(talk, sun=True), topics.ask_trick(talk, PACK)
    return Case(talk.asked("trick", trump=trump, cards=cards), [Row("", cards)])


def play(talk: Interview) -> Case:
    trump = ask_trump(talk, sun=True)
    facts, rows = topics.ask_disputed(talk, PACK)
    facts = _with_lock(talk, "play", facts | {"trump": trump}, "legal")
    if _matters(talk, "play", facts, "legal", ekka=True):
        facts["ekka"] = talk.whether("ekka", "ekka_called", card=facts["table"][0])
    return Case(talk.asked("play", **facts), rows, hand=_bought(trump))


def review(talk: Interview) -> Case:
    trump = ask_trump(talk, sun=True)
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


def count(talk: Interview) -> Case:
    trump = ask_trump(talk, sun=True)
    cards = talk.cards("cards", "pick.pile", [Pile("", len(PACK))], PACK)[0]
    facts = {"trump": trump, "cards": cards, "last_trick": talk.whether("last_trick", "last_trick")}
    fill = _bought(trump) | {"count": talk.answer("count", **facts).facts["abnat"]}
    whose = Field("counted", talk.say("whose_pile"), side_options(talk))
    return Case(talk.asked("count", **facts), [Row("", cards)], fill, [whose], dispute=False)


def projects(talk: Interview) -> Case:
    trump = ask_trump(talk, sun=True)
    ask_first(talk, "first_leader", topics.after_dealer(talk))
    piles = [talk.player(position, TRICKS) for position in range(1, SEATS + 1)]
    hands = talk.cards("hands", "pick.projects", piles, PACK, least=2)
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
    rows = [Row(pile.label, sorted(hand, key=order.index)) for pile, hand in zip(piles, hands, strict=True) if hand]
    return Case(talk.asked("projects", **facts), rows, fill)


def sawa(talk: Interview) -> Case:
    trump = ask_trump(talk, sun=True)
    ask_first(talk, "claimant")
    sizes = [Option(str(size), str(size)) for size in range(1, MOST_CARDS + 1)]
    size = int(talk.choice("size", talk.say("size"), sizes, told=talk.say("size.told")))
    piles = [talk.player(position, size) for position in range(1, SEATS + 1)]
    hands = talk.cards("hands", "pick.sawa", piles, PACK, least=size * SEATS)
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
    facts = {
        "contract": talk.choice("contract", talk.say("contract"), word_options(talk, "contract", ("sun", "hokum")))
    }
    if facts["contract"] == "sun" and talk.rules["sun_double"] in ("over_100", "from_100"):
        buyer = "a" if talk.choice("buyer", talk.say("buyer"), side_options(talk, who=True)) == "a" else "b"
        totals = topics.ask_totals(talk)
        facts |= {"buyer_total": totals[buyer], "doubler_total": totals["b" if buyer == "a" else "a"]}
    return Case(talk.asked("double", **facts))


def ashkal(talk: Interview) -> Case:
    known = talk.match.agreed.dealer if talk.match and talk.match.agreed.dealer_named else None
    if known or (talk.match and any(talk.match.players)):
        seats = topics.seat_options(talk)
        dealer = int(talk.choice("dealer", talk.say("dealer"), seats, known, talk.translator.say("dealer")))
    else:
        # Unnamed players are told apart only by where they sit from the dealer.
        seats, dealer = [Option(str(seat), talk.say(f"from_dealer.{seat}")) for seat in range(1, SEATS + 1)], SEATS
    seat = int(talk.choice("seat", talk.say("ashkal_caller"), seats))
    talk.first = seat if seats[0].side else None
    return Case(talk.asked("ashkal", seat=seat, dealer=dealer), hand={})


def ekka(talk: Interview) -> Case:
    trump = ask_trump(talk, sun=True)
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
    nobody, sides = Option("none", talk.say("none")), side_options(talk)
    times = [Option(str(n), str(n)) for n in range(MOST_PROJECTS + 1)]
    fields = [
        Field("contract", talk.say("contract"), word_options(talk, "contract", ("sun", "hokum"))),
        Field("buyer", talk.say("buyer"), side_options(talk, who=True)),
        Field("holders", talk.say("holders"), [nobody, *sides], "none"),
        *(Field(name, talk.translator.say(f"project.{name}"), times, "0") for name in get_args(Project)),
        Field("baloot", talk.translator.say("project.baloot"), [nobody, *sides], "none"),
        _raise_field(talk),
    ]
    said = talk.form("bought", fields)
    facts: dict[str, Any] = {k: said[k] for k in ("contract", "buyer", "baloot", "raised") if said[k] != "none"}
    held = [name for name in get_args(Project) for _ in range(int(said[name]))]
    if held:
        holders = said["holders"]
        facts["projects"] = {holders if holders != "none" else talk.choice("whose", talk.say("holders"), sides): held}
    if talk.match and not talk.match.standing.over:
        facts["totals"] = talk.match.standing.totals.as_dict()
    return Case(talk.asked("need", **facts), dispute=False)


TOPICS = {
    "play": Topic(play, ("AH", "7C")),
    "trick": Topic(trick, ("AS", "9H")),
    "projects": Topic(projects, ("JD", "QD", "KD")),
    "sawa": Topic(sawa, ("AC", "AH")),
    "count": Topic(count, ("TS", "JH")),
    "review": Topic(review, ("8D", "QS", "KH")),
    "need": Topic(need),
    "double": Topic(double),
    "ashkal": Topic(ashkal),
    "ekka": Topic(ekka),
    "kawesh": Topic(kawesh),
}
