"""Each game's rulebook, worded for one table."""
