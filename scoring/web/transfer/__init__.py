"""Importing, downloading and moving matches."""

VIEWS = ("importing", "downloads", "moving")
