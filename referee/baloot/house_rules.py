"""Baloot's switches and presets. Each switch lists its `majlis` value first."""

from referee.switches import Rules, Switch, defaults

SWITCHES = (
    Switch("target", (152,), span=(10, 1000), ends_match=True),
    Switch("counter", ("buyer", "defenders")),
    Switch("level", ("stands", "abnat", "strict")),
    Switch("raised_tie", ("defenders", "last_raiser"), disputed=True),
    Switch("raised_projects", ("double", "full", "single"), disputed=True),
    Switch("raised_kaboot", ("flat", "multiplied")),
    Switch("swept_projects", ("void", "taken"), disputed=True),
    Switch("reverse_kaboot", (False, True), disputed=True),
    Switch("foul_projects", ("void", "taken")),
    Switch("sun_double", ("over_100", "from_100", "always", "never")),
    Switch("kawesh_deal", ("stays", "moves"), before="stays"),
    Switch("higher_hundred", ("set", "run")),
    Switch("baloot_in_set", (True, False)),
    Switch("partner_excuses", ("always", "ekka")),
    Switch("undertrump", (True, False)),
)

PRESETS: dict[str, Rules] = {
    "majlis": defaults(SWITCHES),
    "abnat": defaults(SWITCHES)
    | {
        "counter": "defenders",
        "level": "abnat",
        "higher_hundred": "run",
        "baloot_in_set": False,
        "partner_excuses": "ekka",
        "undertrump": False,
    },
}

# مشدود: both sides start here.
SHORT_MATCH_START = 52
SUN_DOUBLE_LINE = 100


def may_double_sun(rules: Rules, buyer_total: int, doubler_total: int) -> bool:
    if rules["sun_double"] == "over_100":
        return buyer_total > SUN_DOUBLE_LINE >= doubler_total
    if rules["sun_double"] == "from_100":
        return buyer_total >= SUN_DOUBLE_LINE > doubler_total
    return bool(rules["sun_double"] == "always")
