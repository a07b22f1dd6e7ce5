"""Builds and runs the edition that needs no server: the same app, inside a phone's browser."""
