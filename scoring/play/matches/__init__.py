"""A match, and the changes that a table makes to it."""
