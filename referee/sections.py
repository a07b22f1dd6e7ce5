"""The sections of each game's rulebook, in reading order.

Answers and links cite these ids, so an id is never renamed or removed.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Section:
    id: str
    # `basics`, `bidding`, `play`, `projects`, `jokers`, `scoring` or `match`.
    chapter: str
    # The house rules that it covers. Each switch belongs to one section.
    switches: tuple[str, ...] = ()
    # Tables differ here, although no switch says how.
    disputed: bool = False


SECTIONS: dict[str, tuple[Section, ...]] = {
    "baloot": (
        Section("baloot.deal", "basics"),
        Section("baloot.cards", "basics"),
        Section("baloot.trick", "basics"),
        Section("baloot.bidding", "bidding"),
        Section("baloot.ashkal", "bidding"),
        Section("baloot.kawesh", "bidding"),
        Section("baloot.double", "bidding", ("sun_double",)),
        Section("baloot.follow", "play"),
        Section("baloot.higher", "play"),
        Section("baloot.trumping", "play", ("undertrump",)),
        Section("baloot.partner", "play", ("partner_excuses",)),
        Section("baloot.ekka", "play"),
        Section("baloot.locked", "play"),
        Section("baloot.sawa", "play"),
        Section("baloot.projects", "projects"),
        Section("baloot.showing", "projects"),
        Section("baloot.contest", "projects", ("higher_hundred",)),
        Section("baloot.baloot", "projects", ("baloot_in_set",)),
        Section("baloot.count", "scoring"),
        Section("baloot.rounding", "scoring", ("counter",)),
        Section("baloot.khasara", "scoring", ("level",)),
        Section("baloot.raised", "scoring", ("raised_tie", "raised_projects")),
        Section("baloot.gahwa", "scoring"),
        Section("baloot.kaboot", "scoring", ("raised_kaboot", "swept_projects")),
        Section("baloot.reverse_kaboot", "scoring", ("reverse_kaboot",)),
        Section("baloot.foul", "scoring", ("foul_projects",)),
        Section("baloot.impossible", "scoring"),
        Section("baloot.match", "match", ("target",)),
        Section("baloot.dealer", "match", ("kawesh_deal",)),
        Section("baloot.presets", "match"),
    ),
    "kout": (
        Section("kout.deal", "basics", ("players",)),
        Section("kout.cards", "basics"),
        Section("kout.trick", "basics"),
        Section("kout.bidding", "bidding"),
        Section("kout.malzoom", "bidding", ("failed_malzoom",)),
        Section("kout.follow", "play"),
        Section("kout.jokers", "jokers"),
        Section("kout.joker_lead", "jokers", ("joker_lead", "joker_watch", "joker_leaders")),
        Section("kout.joker_bids", "jokers"),
        Section("kout.after_joker", "jokers", ("after_joker_lead",)),
        Section("kout.dead_joker", "jokers", ("joker_foul",)),
        Section("kout.scoring", "scoring"),
        Section("kout.tricks", "scoring"),
        Section("kout.bawn", "scoring", ("made_bawn", "first_bawn_wins")),
        Section("kout.foul", "scoring", disputed=True),
        Section("kout.match", "match", ("target",)),
        Section("kout.shutout", "match", ("shutout",)),
        Section("kout.dealer", "match", ("next_dealer",)),
    ),
}
