"""Stored groups, their players and their standings."""
