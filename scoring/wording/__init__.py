"""Turns codes and values into Arabic and English. It decides nothing about a game."""
