"""Disputes and the rulebooks."""

VIEWS = ("asking", "learning", "rulebook")
