"""One module for each game, named after it, with its `TOPICS` and `foul_fields`."""
