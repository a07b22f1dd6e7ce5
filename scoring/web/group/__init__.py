"""A diwaniya: its standings and seasons, its players and its pictures."""

VIEWS = ("standings", "seasons", "reporting", "keeping", "crests", "posters")
