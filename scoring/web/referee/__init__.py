"""Disputes and the rulebooks."""

VIEWS = ("asking", "rulebook")
