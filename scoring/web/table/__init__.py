"""The table screen, and every change to a match."""

VIEWS = ("screen", "rows", "agreeing", "undoing", "setup", "stopping", "printing")
