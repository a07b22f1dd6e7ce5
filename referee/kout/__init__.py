"""Kout Bo 6 and Bo 4: nine tricks, two jokers."""

from referee.game import Game
from referee.kout import feats, hand, house_rules, match, scoring, sections
from referee.sides import SIDES

KOUT = Game(
    name="kout",
    switches=house_rules.SWITCHES,
    presets=house_rules.PRESETS,
    hand=hand.KoutHand,
    play_fields=hand.PLAY_FIELDS,
    declarer="bidder",
    redeals={"misdeal": False},
    seats=lambda rules: int(rules["players"]),
    faults=hand.faults,
    score=scoring.score,
    warnings=hand.warnings,
    gives=scoring.gives,
    moves_deal=match.moves_deal,
    early_win=match.early_win,
    lookup=scoring.lookup,
    prompts=scoring.prompts,
    announced=("bid", "bidder", "seat", "trump"),
    feats=feats.feats,
    feat_names=feats.NAMES,
    highlights=feats.HIGHLIGHTS,
    sections=sections.SECTIONS,
    first_hand_wins=tuple({"bid": "bawn", "bidder": side, "made": True} for side in SIDES),
)
