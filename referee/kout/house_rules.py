"""Kout's switches. Each lists its default first."""

from referee.switches import Rules, Switch, defaults

SWITCHES = (
    Switch("players", (6, 4), fixed=True),
    Switch("target", (101, 71, 51), span=(10, 1000), agreed_first=True, ends_match=True),
    Switch("failed_malzoom", (5, 10)),
    Switch("made_bawn", (36, 9)),
    Switch("first_bawn_wins", (True, False), ends_match=True),
    Switch("shutout", (False, True), ends_match=True),
    Switch("next_dealer", ("next", "trailing", "loser"), disputed=True),
    Switch("joker_lead", ("faces", "trumps", "ace", "never", "always"), agreed_first=True),
    Switch("joker_watch", ("bidder", "table")),
    Switch("joker_leaders", ("anyone", "bidder")),
    Switch("after_joker_lead", ("trumps", "any"), disputed=True),
    Switch("joker_foul", ("penalty", "play_on"), disputed=True, before="penalty"),
)

PRESETS: dict[str, Rules] = {"diwaniya": defaults(SWITCHES)}
