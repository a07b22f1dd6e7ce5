"""A diwaniya: its standings, its players and its pictures."""

VIEWS = ("standings", "keeping", "crests", "posters")
