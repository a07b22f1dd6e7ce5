"""The sections of Kout's rulebook, in reading order."""

from referee.game import Section

SECTIONS = (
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
    Section("kout.accidents", "scoring", disputed=True),
    Section("kout.match", "match", ("target",)),
    Section("kout.shutout", "match", ("shutout",)),
    Section("kout.dealer", "match", ("next_dealer",)),
)
