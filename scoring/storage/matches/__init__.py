"""Stored matches and their histories."""
