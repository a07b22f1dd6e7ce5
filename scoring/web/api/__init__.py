"""The routes that programs use."""

VIEWS = ("matches", "events", "questions", "tournaments", "health")
