"""A tournament: its desk, its tables and its hall."""

VIEWS = ("making", "desk", "teams", "fixtures", "table", "team", "hall", "sharing")
