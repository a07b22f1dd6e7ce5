"""The referee's questions as players put them: what each page asks, shows and hands to the sheet."""

from scoring.play.interview.games import baloot, kout

TOPICS = {"baloot": baloot.TOPICS, "kout": kout.TOPICS}
# What must be known of a hand before a foul in it can be scored.
FOUL_FIELDS = {"baloot": baloot.foul_fields, "kout": kout.foul_fields}
