"""Baloot: four players, 32 cards, to 152."""

from referee.baloot import feats, hand, house_rules, lookup, possible, scoring, sections, uncounted
from referee.game import Game, Standing
from referee.rulings import Ruling
from referee.sides import Side


def _gahwa_wins(ruling: Ruling | None, standing: Standing) -> tuple[Side, str] | None:
    return (ruling.taker, "gahwa") if ruling and ruling.taker and ruling.outcome == "gahwa" else None


BALOOT = Game(
    name="baloot",
    switches=house_rules.SWITCHES,
    presets=house_rules.PRESETS,
    hand=hand.BalootHand,
    play_fields=hand.PLAY_FIELDS,
    declarer="buyer",
    redeals={"passed": True, "kawesh": False, "misdeal": False},
    seats=lambda rules: 4,
    faults=uncounted.faults,
    score=scoring.score,
    warnings=hand.warnings,
    gives=possible.gives,
    moves_deal=lambda ruling, standing: True,
    early_win=_gahwa_wins,
    lookup=lookup.lookup,
    prompts=lookup.prompts,
    short_start=house_rules.SHORT_MATCH_START,
    feats=feats.feats,
    feat_names=feats.NAMES,
    highlights=feats.HIGHLIGHTS,
    sections=sections.SECTIONS,
    punishes_false_claims=True,
)
