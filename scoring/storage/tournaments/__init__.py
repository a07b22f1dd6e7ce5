"""Stored tournaments. Each has an evening of its own, which holds its matches."""
